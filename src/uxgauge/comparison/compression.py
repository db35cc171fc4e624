"""Keeps from the gate what only lossy compression has changed between two screenshots."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from uxgauge.comparison.defects import Outcome
from uxgauge.comparison.pairing import CellPair
from uxgauge.comparison.steady import INTACT
from uxgauge.measure.thumbnails import Difference
from uxgauge.model.content import ContentItem, unpacked
from uxgauge.model.scores import Amounts, Defect

READS_COLORS = "contrast"
"""This scorer reads the pixels even where a tree gives the elements."""
_CONTROLS = frozenset({"button", "link", "field", "toggle"})


class Compression:
    """For one pair of cells. It changes nothing unless they are screenshots, of which one is lossy."""

    def __init__(self, pair: CellPair) -> None:
        self._pair = old, now = pair
        is_comparable = old.content and now.content and old.content != now.content
        self._items = unpacked(old.content or "") if is_comparable else ()
        has_thumbnail = any(each.thumbnail for each in self._items)
        self._difference = Difference.of(self._items, unpacked(now.content or "")) if has_thumbnail else None

    def _explains(self, defect: Defect) -> bool:
        is_from_pixels = defect.estimated or defect.scorer == READS_COLORS
        return self._difference is not None and is_from_pixels and self._difference.spares(defect.box)

    def corrected(self, outcomes: Iterable[Outcome]) -> Iterator[Outcome]:
        """Where the pixels are the same, a defect that only one reading found is neither new nor fixed."""
        for each in outcomes:
            if each.state == "newly_checked" or not self._explains(each.defect):
                yield each
            else:
                yield each._replace(state="kept" if each.state in ("kept", "fixed", "removed") else "unchanged")

    def left_out(self) -> set[str]:
        """The scorers, and ``intact``, that have no other reason to differ."""
        if self._difference is None:
            return set()
        results = [each for cell in self._pair for each in cell.categories if each.available]
        defects = [defect for each in results for defect in each.defects]
        groups = {each.name: [defect for defect in defects if defect.scorer == each.name] for each in results}
        groups[INTACT] = [each for each in defects if each.level == "broken"]
        if not self._difference.spares(None):
            return {name for name, own in groups.items() if own and all(map(self._explains, own))}
        ours, theirs = ({d.id for each in cell.categories for d in each.defects} for cell in self._pair)
        real = {each.id for each in defects if not self._explains(each)} & (ours ^ theirs)
        return {name for name, own in groups.items() if real.isdisjoint(each.id for each in own)}

    def with_untouched_amounts(self) -> CellPair:
        """The candidate still has the text and the controls of the base whose pixels are the same."""
        old, now = self._pair
        if self._difference is None:
            return old, now
        texts = [each for each in self._items if each.characters]
        controls = [each for each in self._items if each.kind in _CONTROLS]
        amounts = Amounts(
            characters=max(
                now.amounts.characters, old.amounts.characters - sum(e.characters for e in self._at_risk(texts))
            ),
            controls=max(now.amounts.controls, old.amounts.controls - len(self._at_risk(controls))),
        )
        return old, replace(now, amounts=amounts)

    def _at_risk(self, items: Iterable[ContentItem]) -> list[ContentItem]:
        return [
            each for each in items if not (each.estimated and self._difference and self._difference.spares(each.box))
        ]
