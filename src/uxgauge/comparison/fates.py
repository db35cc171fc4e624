"""What became of each defect and finding: new, fixed, removed or unchanged."""

import re
from collections import defaultdict
from collections.abc import Callable, Hashable, Mapping, Sequence
from functools import cache
from typing import TypeVar

from uxgauge.model.census import Census
from uxgauge.model.comparison import Fates
from uxgauge.model.scores import NOISY, CellScore, Defect, FindingRef

T = TypeVar("T")
_BUILD_MARKS = re.compile(r"(?<=[.-])(?=[\w-]*[\dA-Z])[\w-]{6,}(?=\.(?:[cm]?js|css)\b)|:\d+\b")
"""The hash in a bundle's name, and line numbers."""


def _paired(
    before: Sequence[T], after: Sequence[T], *identities: Callable[[T], Hashable]
) -> tuple[list[T], list[T], list[T]]:
    """What is only before, in both, and only after. Each identity in turn pairs what is left."""
    gone, came, kept = list(before), list(after), []
    for identity in identities:
        waiting: dict[Hashable, list[T]] = defaultdict(list)
        for each in reversed(gone):
            waiting[identity(each)].append(each)
        met, left = set(), []
        for each in came:
            if twins := waiting[identity(each)]:
                met.add(id(twins.pop()))
                kept.append(each)
            else:
                left.append(each)
        gone, came = [each for each in gone if id(each) not in met], left
    return gone, kept, came


def defect_fates(
    before: Sequence[Defect], after: Sequence[Defect], cells: Mapping[str, tuple[CellScore, CellScore]]
) -> Fates[Defect]:
    """``cells`` has each pair of cells by the base's id. A defect whose words changed is still known by its locator."""

    @cache
    def censuses(cell: str) -> tuple[Census, Census]:
        return Census(cells[cell][0].elements), Census(cells[cell][1].elements)

    def is_removed(defect: Defect) -> bool:
        places = [censuses(cell) for cell in defect.cells if cell in cells]
        return not places or any(
            base.lost(defect.key or defect.locator, defect.locator, later) for base, later in places
        )

    gone, kept, came = _paired(
        [each for each in before if each.scorer != NOISY],
        [each for each in after if each.scorer != NOISY],
        lambda each: each.id,
        lambda each: (each.scorer, each.rule, each.locator),
        # Such a defect is of the whole screen. Its locator is only an example, which may differ between two runs.
        lambda each: (each.scorer, each.rule) if not each.cause and each.rule != "overlap" else each.id,
    )
    return Fates(
        new=tuple(came),
        fixed=tuple(each for each in gone if not is_removed(each)),
        removed=tuple(filter(is_removed, gone)),
        unchanged=tuple(kept),
    )


def finding_fates(
    before: Sequence[FindingRef], after: Sequence[FindingRef], defects: Fates[Defect]
) -> Fates[FindingRef]:
    """An axe finding names only its rule's first node, so it goes by the defects, which have every node."""
    new, fixed, removed, unchanged = (
        {each.rule for each in group if each.severity}
        for group in (defects.new, defects.fixed, defects.removed, defects.unchanged)
    )
    by_node = new | fixed | removed | unchanged
    gone, kept, came = _paired(
        [each for each in before if each.check_id not in by_node],
        [each for each in after if each.check_id not in by_node],
        lambda each: (each.fingerprint, each.severity),
        lambda each: (each.check_id, each.severity, _BUILD_MARKS.sub("", each.title)),
    )
    # One that became less grave is not new; one that became graver is.
    graver = {each.fingerprint for each in gone if each.severity == "critical"}
    kept += [each for each in came if each.fingerprint in graver]
    came = [each for each in came if each.fingerprint not in graver]
    present = {each.fingerprint for each in after}
    gone = [each for each in gone if each.fingerprint not in present]
    known = {each.fingerprint for each in before}
    for finding in (each for each in after if each.check_id in by_node):
        is_new = finding.check_id in new and (finding.check_id not in unchanged or finding.fingerprint not in known)
        (came if is_new else kept).append(finding)
    gone += [each for each in before if each.check_id in by_node - new - unchanged]
    return Fates(
        new=tuple(came),
        fixed=tuple(each for each in gone if each.check_id not in removed - fixed),
        removed=tuple(each for each in gone if each.check_id in removed - fixed),
        unchanged=tuple(kept),
    )
