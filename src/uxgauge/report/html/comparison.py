"""What the comparison page shows: each cause and each changed region, before and after."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from uxgauge.model.comparison import Comparison
from uxgauge.model.geometry import Box
from uxgauge.model.keyboard import FOCUS_RULES
from uxgauge.model.scores import Defect
from uxgauge.report.causes import Cause
from uxgauge.report.html import panels
from uxgauge.report.html.cells import CellView
from uxgauge.report.html.diff.elements import Pairing
from uxgauge.report.html.diff.regions import Area, Region, changed_regions
from uxgauge.report.html.panels import Mark, Panel, before_and_after
from uxgauge.report.html.run import ShownRun
from uxgauge.report.html.screens import CROP, CellPictures, Spot

MOST_REGIONS, MOST_PARTS = 8, 60


@dataclass(frozen=True)
class ComparedCell:
    view: CellView
    base: CellPictures | None
    candidate: CellPictures | None

    @cached_property
    def _pairing(self) -> Pairing:
        base, candidate = (each.layout.elements if each else () for each in (self.base, self.candidate))
        return Pairing(base, candidate)

    @cached_property
    def regions(self) -> list[Region]:
        return changed_regions(self.base, self.candidate, self._pairing) if self.base and self.candidate else []

    @property
    def shown_regions(self) -> list[tuple[Region, list[Panel]]]:
        """The largest of those that can be named, then of the others, in the page's order."""
        kept = sorted(self.regions, key=lambda each: (not each.events, -each.area))[:MOST_REGIONS]
        return [(each, self._panels(each)) for each in self.regions if each in kept]

    def of_defect(self, defect: Defect, before: Defect | None) -> list[Panel]:
        """A defect of the candidate, with the base's if it had one."""
        base, candidate = self.base, self.candidate
        if candidate is None or (spot := candidate.of_defect(defect)) is None:
            return []
        marks: tuple[Mark, Mark] = ("defect" if before else "same", "defect")
        if defect.rule in FOCUS_RULES:
            own = panels.of_defect(defect, spot)
            if not (base and spot.picture.own and (earlier := base.focused(defect))):
                return own
            pair = panels.with_focus(earlier, spot)
            return [*pair, *(replace(pair[1], label="After, without focus") for _ in own[1:])]
        if defect.picture or defect.box is None:
            earlier = (
                None
                if base is None
                else base.of_defect(before)
                if before and before.picture
                else base.in_state_of(defect)
            )
            return before_and_after(earlier, spot, marks)[not earlier :]
        element = candidate.element_of(defect)
        old = element and self._pairing.in_base(element)
        place = None
        if old and element:  # the defect's box may be only a part of its element's, or reach out of it
            moved = defect.box.moved(old.box.x - element.box.x, old.box.y - element.box.y)
            place = Area(old.box if defect.box == element.box else moved, old)
        return self._panels(Region(place, Area(defect.box, element)), marks)

    def of_lost(self, defects: Sequence[Defect]) -> list[Panel]:
        """What was lost together. The boxes are on the base's page."""
        own = (each for each in defects if each.cells[:1] == defects[0].cells[:1])
        placed = sorted(((each.box, each) for each in own if each.box), key=lambda pair: pair[0].y)
        if not placed or self.base is None:
            return []
        whole = Box.around(box for box, _ in placed)
        before, after = self._panels(Region(Area(whole, self.base.element_of(placed[0][1])), None))
        if spot := before.spot:
            parts = (box.moved(spot.box.x - whole.x, spot.box.y - whole.y) for box, _ in placed[:MOST_PARTS])
            before = replace(before, spot=replace(spot, parts=tuple(parts)))
        return [before, after]

    def _panels(self, region: Region, marks: tuple[Mark, Mark] | None = None) -> list[Panel]:
        old, new = region.places(self._pairing)
        marks = marks or ("defect" if region.before else "same", "defect" if region.after else "same")
        return before_and_after(_spot(self.base, old), _spot(self.candidate, new), marks)


def _spot(pictures: CellPictures | None, place: Area) -> Spot | None:
    """Its box is whole, also where that reaches past the picture, as it does past the end of a page that is shorter."""
    if pictures is None:
        return None
    box, element = place.box, place.element
    top = Box(box.x, box.y, box.width, min(box.height, CROP.height))  # so that both sides of a tall place show its top
    spots = [pictures.of_box(top, element)] if element else []
    moves_with = element or place.neighbour
    if moves_with and moves_with.anchor is not None and moves_with.shown:
        spots.append(Spot(pictures.first, top))
    elif moves_with and moves_with.scroller is not None:
        spots.append(pictures.of_box(top, moves_with, is_its_own=False))
    else:
        spots.append(pictures.of_box(top))  # the place may be larger than its first element
    spot = max(filter(None, spots), key=lambda each: each.box.height, default=None)
    if spot is None and place.neighbour and place.neighbour.box.gap_to(box) < CROP.height / 2:
        spot = pictures.of_box(place.neighbour.box, place.neighbour)
    spot = spot or pictures.of_box(top.grown(0, CROP.height / 4))
    return spot and Spot(spot.picture, box.moved(-spot.picture.box.x, -spot.picture.box.y).rounded())


def _pictures_by_cell(run: ShownRun) -> dict[str, CellPictures]:
    return {cell.id: CellPictures(run.pictures, cell) for cell in run.report.cells} if run.pictures else {}


class ComparisonView:
    def __init__(
        self, comparison: Comparison, base: ShownRun, candidate: ShownRun, views: Mapping[str, CellView]
    ) -> None:
        self._comparison = comparison
        before, after = _pictures_by_cell(base), _pictures_by_cell(candidate)
        self.cells = {
            each.id: ComparedCell(views[each.id], before.get(each.base_id), after.get(each.id))
            for each in sorted(comparison.cells, key=lambda each: each.steady_delta)
        }
        self._all = {name: ComparedCell(view, None, after.get(name)) for name, view in views.items()} | self.cells
        self._gone = {each.id for each in (*comparison.lost_content, *comparison.removals)}

    @property
    def has_pictures(self) -> bool:
        return any(each.base and each.candidate for each in self.cells.values())

    def cell_of(self, defect: Defect) -> ComparedCell | None:
        """The cell in which a defect of the candidate is new or worse. Its own picture may be from another."""
        cells = [self._all[each] for each in defect.cells if each in self._all]
        taken_in = (each for each in cells if each.candidate and each.candidate.took(defect.picture))
        return next(taken_in, next(iter(cells), None))

    def anchor_of(self, defect: Defect) -> str:
        """That of the defect's own row, in that cell."""
        cell = self.cell_of(defect)
        return row.anchor if cell and (row := cell.view.rows.get(defect.id)) else ""

    def best_pictured(self, cause: Cause) -> Cause:
        """Of the stops that lost their ring, one speaks that the base has pictured with it."""

        def has_both(defect: Defect) -> bool:
            cell = self.cell_of(defect) if defect.rule == cause.defects[0].rule in FOCUS_RULES else None
            return bool(defect.picture and cell and cell.base and cell.base.focused(defect))

        return Cause(tuple(sorted(cause.defects, key=lambda each: not has_both(each))), cause.gain)

    def panels_of(self, cause: Cause) -> list[Panel]:
        defect = cause.defects[0]
        if (cell := self.cell_of(defect)) is None:
            return []
        if defect.id in self._gone:
            return cell.of_lost([each for each in cause.defects if each.id in self._gone])
        worsening = self._comparison.worsening.get(defect.id)
        shown = cell.of_defect(defect, worsening.before if worsening else None)
        is_new_page = cell.view.cell.scenario in self._comparison.new_pages
        return [each for each in shown if each.spot or not is_new_page]
