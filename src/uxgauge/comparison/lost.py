"""What the base shows and the candidate lacks."""

import hashlib
import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from uxgauge.comparison.pairing import CellPair
from uxgauge.measure.counterparts import is_another_control, lost_items, still_shows
from uxgauge.measure.text_damage import Change, Harm
from uxgauge.model.census import Census
from uxgauge.model.content import ContentItem, unpacked
from uxgauge.model.scores import LOST_CONTENT, CellScore, Defect

_ORDER = ("button", "field", "picture", "toggle", "link", "heading", "passage")
"""The loss that says most comes first."""
_BRING_BACK = "Bring it back. If it is meant to go, use --allow-removal."
BLOCK_GAP = 64
"""Lost items with no more than this many points between their rows are taken to have gone together."""
_NO_TRUE_CONTROL = ("missing-role", "hidden-from-tree")


class _Sighting(NamedTuple):
    cell: str
    item: ContentItem
    block: str


def lost_content(pairs: Sequence[CellPair]) -> tuple[tuple[Defect, ...], list[CellPair]]:
    """A defect for each lost item, and the pairs that cannot be trusted to have lost nothing.

    That is not known of a cell that has no inventory, or one that was made from a screenshot's pixels alone.
    """
    seen: dict[str, list[_Sighting]] = defaultdict(list)
    names: dict[tuple[str, str, str], str] = {}
    in_doubt = []
    for old, now in pairs:
        if old.content is None or now.content is None:
            in_doubt.append((old, now))
        elif old.content != now.content and (lost := _lost_between(old, now)):
            in_doubt.append((old, now))
            for block, item in _in_blocks([each for each in lost if not each.estimated]):
                # A chart has other labels on a phone, and so another key, but it is lost only once.
                place, name = (old.scenario, item.kind, item.locator), f"{LOST_CONTENT}\n{item.kind}\n{item.key}"
                seen[names.setdefault(place, name)].append(_Sighting(now.id, item, f"{now.id} {block}"))
    ranked = sorted(seen, key=lambda name: _ORDER.index(seen[name][0].item.kind))
    return tuple(_defect(name, seen[name]) for name in ranked), in_doubt


def _lost_between(old: CellScore, now: CellScore) -> list[ContentItem]:
    """What only seemed to be a control is not lost while it still shows. Nor is what has become another control."""
    assert old.content is not None and now.content is not None
    after, census = unpacked(now.content), Census(now.elements)
    doubtful = {each.key for result in old.categories for each in result.defects if each.rule in _NO_TRUE_CONTROL}

    def is_kept(item: ContentItem) -> bool:
        if item.key in doubtful:
            return census.has(item.key) or still_shows(item, after)
        return is_another_control(item, after)

    return [each for each in lost_items(unpacked(old.content), after) if not is_kept(each)]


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
    _, item, block = sightings[0]
    return Defect(
        id=hashlib.sha256(name.encode()).hexdigest()[:16],
        rule=LOST_CONTENT,
        level="broken",
        locator=item.locator,
        key=item.key,
        box=item.box,
        cells=tuple(dict.fromkeys(each.cell for each in sightings)),
        cause=block,
        message=f"The base shows {item.named}, and the candidate does not.",
        fix=_BRING_BACK,
    )
