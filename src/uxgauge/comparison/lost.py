"""What the base shows and the candidate lacks."""

import hashlib
import math
from collections import defaultdict
from collections.abc import Container, Iterator, Sequence
from typing import NamedTuple

from uxgauge.comparison.accidents import Accidents
from uxgauge.comparison.pairing import CellPair
from uxgauge.measure.counterparts import is_another_control, lost_items, still_shows
from uxgauge.measure.text_damage import Change, Harm
from uxgauge.model.census import Census, KeySet
from uxgauge.model.content import ContentItem, unpacked
from uxgauge.model.geometry import Box
from uxgauge.model.scores import FAILED_REQUEST, LOST_CONTENT, CellScore, Defect, FindingRef
from uxgauge.model.wording import shortened

_ORDER = ("button", "field", "picture", "toggle", "link", "heading", "passage")
"""The loss that says most comes first."""
_BRING_BACK = "Bring it back. If it is meant to go, use --allow-removal."
_IF_MEANT = "If it was meant to go, there is nothing to do."
_FIX_THE_ERROR = "Fix the error, which may bring it back."
_WITH_ERROR = "It went with a new error: "
BLOCK_GAP = 64
"""Lost items with no more than this many points between their rows are taken to have gone together."""
_NO_TRUE_CONTROL = ("missing-role", "hidden-from-tree")


class _Sighting(NamedTuple):
    cell: str
    item: ContentItem
    block: str
    reason: str | None
    """Why it counts as lost, which may go without saying. None for a removal that passes."""


class Losses(NamedTuple):
    lost: tuple[Defect, ...]
    removals: tuple[Defect, ...]
    in_doubt: list[CellPair]
    """These have no inventory, or lack what only a screenshot's pixels showed."""
    with_error: bool
    """The first of the lost went with a new error."""
    places: dict[str, list[Box]]
    """Where the base shows all that is lost or removed, by the id of the candidate's cell."""


def lost_content(pairs: Sequence[CellPair], errors: Sequence[FindingRef], *, strict: Container[str]) -> Losses:
    """A defect for each missing item. ``errors`` are the new ones. In the ``strict`` cells, every removal is a loss."""
    seen: dict[str, list[_Sighting]] = defaultdict(list)
    names: dict[tuple[str, str, str], str] = {}
    in_doubt = []
    for old, now in pairs:
        if old.content is None or now.content is None:
            in_doubt.append((old, now))
            continue
        if old.content == now.content:
            continue
        before, after = unpacked(old.content), unpacked(now.content)
        missing = _missing(old, now, before, after)
        in_doubt += [(old, now)] * any(each.estimated for each in missing)
        missing = [each for each in missing if not each.estimated]
        accidents, error = Accidents((old, now), before, after, missing), _new_error(old, now, errors)
        for block, item in _in_blocks(missing):
            is_strict = now.id in strict or now.unseen is None
            reason = error or accidents.reason(item) or ("" if is_strict else None)
            # A chart has other labels on a phone, and so another key, but it is lost only once.
            place, name = (old.scenario, item.kind, item.locator), f"{LOST_CONTENT}\n{item.kind}\n{item.key}"
            seen[names.setdefault(place, name)].append(_Sighting(now.id, item, f"{now.id} {block}", reason))
    lost = {name: own for name, all_ in seen.items() if (own := [each for each in all_ if each.reason is not None])}
    blocks = {each.block for own in lost.values() for each in own}
    for name, own in seen.items():  # what went with a lost item is lost too
        if name not in lost and (along := [each._replace(reason="") for each in own if each.block in blocks]):
            lost[name] = along
    ranked = sorted(lost, key=lambda name: _rank(lost[name][0]))
    removed = sorted(seen.keys() - lost.keys(), key=lambda name: (_rank(seen[name][0]), name))
    places = defaultdict(list)
    for sighting in (each for own in seen.values() for each in own):
        places[sighting.cell].append(sighting.item.box)
    return Losses(
        tuple(_defect(name, lost[name]) for name in ranked),
        tuple(_defect(name, seen[name]) for name in removed),
        in_doubt,
        with_error=bool(ranked) and _has_error(lost[ranked[0]][0]),
        places=dict(places),
    )


def _has_error(sighting: _Sighting) -> bool:
    return (sighting.reason or "").startswith(_WITH_ERROR)


def _rank(sighting: _Sighting) -> tuple[bool, bool, int, float]:
    return not _has_error(sighting), not sighting.reason, _ORDER.index(sighting.item.kind), sighting.item.box.y


def _new_error(old: CellScore, now: CellScore, errors: Sequence[FindingRef]) -> str:
    """A sentence about the first new error of this cell, if it has one."""
    own = [each.title for each in errors if now.id in each.cells or not each.cells]
    if not any(each.startswith(FAILED_REQUEST) for each in old.notes):
        own += [each for each in now.notes if each.startswith(FAILED_REQUEST)]
    return f"{_WITH_ERROR}{shortened(own[0], 120).rstrip('.')}." if own else ""


def _missing(
    old: CellScore, now: CellScore, before: Sequence[ContentItem], after: Sequence[ContentItem]
) -> list[ContentItem]:
    """What only seemed to be a control is not lost while it still shows. Nor is what has become another control."""
    census = Census(now.elements)
    doubtful = {each.key for result in old.categories for each in result.defects if each.rule in _NO_TRUE_CONTROL}

    def is_kept(item: ContentItem) -> bool:
        if item.key in doubtful:
            return census.has(item.key) or still_shows(item, after)
        return is_another_control(item, after)

    was_unseen, unseen = KeySet(old.unseen or ""), KeySet(now.unseen or "")
    hidden = unseen if old.unseen is not None and len(unseen) > len(was_unseen) else ()
    return [each for each in lost_items(before, after, hidden) if not is_kept(each)]


def damaged_text(pairs: Sequence[CellPair]) -> tuple[Defect, ...]:
    """The text of screenshots that the base shows whole, and the candidate overprinted, cut or not at all."""
    found = []
    for old, now in pairs:
        if old.content and now.content and old.content != now.content:
            own = [each for result in now.categories for each in result.defects if each.level != "advice" and each.box]
            for harm in Change(unpacked(old.content), unpacked(now.content)).harms():
                if not any(each.rule == harm.rule != LOST_CONTENT and each.box == harm.item.box for each in own):
                    found.append(_harm_defect(harm, now.id))
    return tuple(found)


def _harm_defect(harm: Harm, cell: str) -> Defect:
    item = harm.item
    return Defect(
        id=hashlib.sha256(f"{harm.rule}\n{cell}\n{item.key}\n{item.box}".encode()).hexdigest()[:16],
        scorer="content_safety",
        rule=harm.rule,
        level="broken" if harm.is_broken else "fault",
        locator=item.locator,
        key=item.key,
        box=item.box,
        cells=(cell,),
        cause=f"{cell} {harm.kind}",
        estimated=item.estimated,
        message=harm.described("The base", "the candidate"),
        fix=_BRING_BACK if harm.kind == "lost" else "Give the text room to show whole.",
    )


def _in_blocks(items: Sequence[ContentItem]) -> Iterator[tuple[int, ContentItem]]:
    """Numbers the items, which are in reading order, so that all of one deleted card or table is one cause."""
    block, bottom = 0, -math.inf
    for item in items:
        block += item.box.y - bottom > BLOCK_GAP
        bottom = max(bottom, item.box.bottom)
        yield block, item


def _defect(name: str, sightings: Sequence[_Sighting]) -> Defect:
    _, item, block, reason = first = sightings[0]
    return Defect(
        id=hashlib.sha256(name.encode()).hexdigest()[:16],
        rule=LOST_CONTENT,
        level="advice" if reason is None else "broken",
        locator=item.locator,
        key=item.key,
        box=item.box,
        cells=tuple(dict.fromkeys(each.cell for each in sightings)),
        cause=reason if reason and _has_error(first) else block,
        message=f"The base shows {item.named}, and the candidate does not. {reason or ''}".strip(),
        fix=_IF_MEANT if reason is None else _FIX_THE_ERROR if _has_error(first) else _BRING_BACK,
    )
