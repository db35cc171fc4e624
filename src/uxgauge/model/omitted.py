"""Keeps ``reward.json`` small where one rule has thousands of defects, with all that a gate needs of each."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import asdict, replace

from uxgauge.model.scores import Defect, Reward

MOST_OF_A_RULE = 500
"""Nobody reads on past that many, and a change that fixes them is found in the first few."""
_MESSAGE = f"This rule has over {MOST_OF_A_RULE} defects, and reward.json does not describe this one."
_FIX = "Fix the first defects of this rule, which are described."
_DETAILS = {"box", "peers", "picture", "picture_box", "sources"}

ListKey = tuple[str | None, str | None]
"""A cell and a scorer, or neither for the list over all cells."""


class Row(Struct, frozen=True, array_like=True):
    index: int
    """Where it stood in its list."""
    id: str
    key: str
    locator: str
    cause: str
    points: float
    gain: float
    extent: float | None


class Omitted(Struct, frozen=True, kw_only=True):
    """Defects that were left out of one list."""

    cell: str | None
    scorer: str | None
    shared: Defect
    """The fields that they have in common."""
    rows: tuple[Row, ...]


class StoredReward(Reward, frozen=True, kw_only=True):
    defects_omitted: int = 0
    omitted: tuple[Omitted, ...] = ()


_OWN = Row.__struct_fields__[1:]
_BLANK = Defect(rule="", message=_MESSAGE, fix=_FIX)
_NOT_SHARED = {name: value for name, value in asdict(_BLANK).items() if name in {*_OWN, *_DETAILS, "message", "fix"}}


def cut(report: Reward) -> StoredReward:
    """The report with the first defects of each rule in full, and a short row for each of the others."""
    seen: Counter[str] = Counter()
    left_out = set()
    for defect in report.defects:
        seen[defect.rule] += 1
        if seen[defect.rule] > MOST_OF_A_RULE:
            left_out.add(defect.id)
    omitted: list[Omitted] = []

    def kept(list_key: ListKey, defects: Sequence[Defect]) -> tuple[Defect, ...]:
        rows = defaultdict(list)
        for index, defect in enumerate(defects):
            if defect.id in left_out:
                rows[replace(defect, **_NOT_SHARED)].append(Row(index, *(getattr(defect, name) for name in _OWN)))
        omitted.extend(
            Omitted(cell=list_key[0], scorer=list_key[1], shared=key, rows=tuple(own)) for key, own in rows.items()
        )
        return tuple(defect for defect in defects if defect.id not in left_out)

    fields = _with_lists(report, kept)
    return StoredReward(**fields, defects_omitted=len(left_out), omitted=tuple(omitted))


def restored(stored: StoredReward) -> Reward:
    """The report with every defect in its list_key again. Those that were left out have no wording and no box."""
    groups: dict[ListKey, list[Omitted]] = defaultdict(list)
    for group in stored.omitted:
        groups[group.cell, group.scorer].append(group)

    def whole(list_key: ListKey, defects: Sequence[Defect]) -> tuple[Defect, ...]:
        rows = ((row, group.shared) for group in groups[list_key] for row in group.rows)
        listed = list(defects)
        for row, shared in sorted(rows, key=lambda each: each[0].index):
            listed.insert(row.index, replace(shared, **{name: getattr(row, name) for name in _OWN}))
        return tuple(listed)

    return Reward(**_with_lists(stored, whole))


def _with_lists(report: Reward, change: Callable[[ListKey, Sequence[Defect]], tuple[Defect, ...]]) -> dict[str, Any]:
    """The fields of a Reward, with each list of defects changed."""
    fields = {name: getattr(report, name) for name in Reward.__struct_fields__}
    fields["defects"] = change((None, None), report.defects)
    fields["cells"] = tuple(
        replace(
            cell,
            categories=tuple(
                replace(each, defects=change((cell.id, each.name), each.defects)) for each in cell.categories
            ),
        )
        for cell in report.cells
    )
    return fields
