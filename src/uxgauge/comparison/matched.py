"""The cells that both runs have, each with what became of its defects."""

from collections.abc import Collection, Iterator, Mapping, Sequence

from msgspec.structs import replace

from uxgauge.comparison.accidents import HIDDEN
from uxgauge.comparison.compression import Compression
from uxgauge.comparison.coverage import Coverage
from uxgauge.comparison.declarations import StyleChanges
from uxgauge.comparison.defects import cell_outcomes, defects_by_cell, without_credit
from uxgauge.comparison.pairing import CellPair
from uxgauge.comparison.site import KnownSite
from uxgauge.comparison.steady import REMOVALS, JudgedCell, not_alike, with_steady_spread
from uxgauge.comparison.waivers import waived
from uxgauge.comparison.weights import weights_of
from uxgauge.model.geometry import Box
from uxgauge.model.scores import NOISY, SPREAD, Defect, Reward


class MatchedCells:
    def __init__(
        self, base: Reward, candidate: Reward, pairs: Sequence[CellPair], site: KnownSite, styles: StyleChanges
    ) -> None:
        self._base, self._candidate, self._styles = base, candidate, styles
        self._same_matrix = len(pairs) == len(base.cells) == len(candidate.cells)
        self._with_new_content: set[str] = set()
        self.before, self.after = defects_by_cell(base), defects_by_cell(candidate)
        self.left_out: set[str] = set()
        """The scorers, and ``intact``, for which some cells were not checked alike."""
        self.lossy = 0
        self.cells = [self._matched(pair, site) for pair in pairs]

    def _matched(self, pair: CellPair, site: KnownSite) -> JudgedCell:
        old, now = Coverage(pair[0], self._base, self._candidate, site), Coverage(pair[1], self._candidate, self._base)
        before, after, compression = self.before[pair[0].id], self.after[pair[1].id], Compression(pair)
        if now.items.keys() - old.items.keys():
            self._with_new_content.add(pair[1].id)
        outcomes = [
            each._replace(defect=self._blamed(each.defect, pair[1].id)) if each.is_news else each
            for each in compression.corrected(cell_outcomes(before, after, old, now))
        ]
        skipped = not_alike(old, now, before, after)
        if skipped or not self._same_matrix:
            skipped |= {SPREAD} & old.scorers & now.scorers  # it is the spread of the rest over the cells
        self.left_out |= skipped
        if noisy := compression.left_out():
            skipped |= noisy | {SPREAD}
            self.lossy += 1
        # A few rows fewer are no removal to list, but their defects are no more mended for that.
        has_less = len(now.items) < len(old.items) and any(each.state == "removed" for each in outcomes)
        shared = (old.scorers & now.scorers) - {NOISY}
        return JudgedCell(pair=pair, outcomes=outcomes, scorers=shared, left_out=skipped, has_less=has_less)

    def deny_credit(self, places: Mapping[str, Sequence[Box]]) -> None:
        """``places`` has where the base shows the content that each cell lacks."""
        self.cells = [
            replace(cell, outcomes=[without_credit(each, places.get(cell.pair[1].id, ())) for each in cell.outcomes])
            for cell in self.cells
        ]

    def _blamed(self, defect: Defect, cell: str) -> Defect:
        return self._styles.blamed(defect, has_same_content=cell not in self._with_new_content)

    def explained(self, lost: Defect) -> Defect:
        """A lost item with its changed declaration, and with its waiver: its own, or that of its element's defect."""
        own = (each for cell in self.cells if cell.pair[1].id in lost.cells for each in cell.outcomes)
        accepted = (each.defect.waived for each in own if each.is_news and each.defect.key == lost.key)
        lost = self._blamed(lost, lost.cells[0]) if lost.message.endswith(HIDDEN) else lost
        lost = waived(lost, self._candidate.waivers)
        return replace(lost, waived=lost.waived or max(accepted, default=""))

    def judged(self, with_removals: Collection[str]) -> list[JudgedCell]:
        """``with_removals`` are the ids of the cells that lack some of the base's content."""
        cells = [replace(each, has_less=each.has_less or each.pair[1].id in with_removals) for each in self.cells]
        return with_steady_spread(cells)

    def left_out_of_steady(self, cells: Sequence[JudgedCell]) -> Iterator[str]:
        """What makes the steady change differ from the plain one in this comparison."""
        timings = [each.by_category.get(NOISY) for each in (self._base, self._candidate)]
        if timings[0] != timings[1]:
            yield "timings"
        if not self._same_matrix:
            yield "the cells that only one run has"
        elif self.left_out or self._base.by_category.keys() - {NOISY} != self._candidate.by_category.keys() - {NOISY}:
            yield "what the two runs were not checked alike for"
        if weights_of(self._base) != weights_of(self._candidate):
            yield "the change of weights"
        if self.lossy:
            yield "what compression changed"
        excuses = [reason for cell in cells for reason in cell.excuses().values()]
        yield from dict.fromkeys([*excuses, *[REMOVALS] * any(each.has_less for each in cells)])
