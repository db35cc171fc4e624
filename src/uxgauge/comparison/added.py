"""The cells that only the candidate has: those of new pages, and those that the base did not measure."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from uxgauge.comparison.coverage import Coverage
from uxgauge.comparison.defects import Outcome
from uxgauge.comparison.pairing import CellPair
from uxgauge.comparison.precedents import Precedents
from uxgauge.comparison.site import KnownSite
from uxgauge.model.census import Census
from uxgauge.model.scores import CellScore, Defect, Reward
from uxgauge.model.screen import screen_and_locale


class AddedCells:
    def __init__(self, base: Reward, candidate: Reward, pairs: Sequence[CellPair], site: KnownSite) -> None:
        self._coverages: dict[tuple[str | None, ...], list[Coverage]] = defaultdict(list)
        for cell in base.cells:
            self._coverages[_setup(cell)].append(Coverage(cell, base, candidate, site))
        paired = {now.id for _, now in pairs}
        old_pages = {_page(cell) for cell in (*base.cells, *(now for _, now in pairs))}
        self.new: list[CellScore] = []
        """Those of new pages, with a device, a text size, a theme and a language that the base has too."""
        self.unchecked: list[CellScore] = []
        for cell in (each for each in candidate.cells if each.id not in paired):
            is_old = _page(cell) in old_pages or site.may_have_had(cell.scenario)
            (self.unchecked if is_old or _setup(cell) not in self._coverages else self.new).append(cell)

    def outcomes(
        self, before: Mapping[str, Sequence[Defect]], after: Mapping[str, Sequence[Defect]]
    ) -> Iterator[Outcome]:
        """Both have each cell's defects by the cell's id."""
        for cell in self.unchecked:
            yield from (Outcome("newly_checked", each) for each in after[cell.id])
        precedents = Precedents(each for own in before.values() for each in own)
        for cell in self.new:
            shown, coverages = Census(cell.elements), self._coverages[_setup(cell)]
            for defect in after[cell.id]:
                old = precedents.of(defect, shown)
                if old or coverages[0].has_as_dead(defect):
                    yield Outcome("unchanged", defect, old if old and old.id == defect.id else None)
                elif any(each.would_report(defect) for each in coverages):
                    yield Outcome("new", defect)
                else:
                    yield Outcome("newly_checked", defect)


def _page(cell: CellScore) -> str:
    return screen_and_locale(cell.scenario)[0]


def _setup(cell: CellScore) -> tuple[str | None, ...]:
    return cell.device, cell.content_size, cell.theme, screen_and_locale(cell.scenario)[1]
