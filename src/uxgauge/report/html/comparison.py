"""What the comparison page shows: each failing defect and each changed region, before and after."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from uxgauge.model.comparison import Comparison
from uxgauge.model.geometry import Box
from uxgauge.model.scores import Defect
from uxgauge.report.causes import Cause
from uxgauge.report.html.cells import CellView
from uxgauge.report.html.diff.elements import Pairing
from uxgauge.report.html.diff.regions import Area, Region, changed_regions
from uxgauge.report.html.run import ShownRun
from uxgauge.report.html.screens import CROP, CellPictures, Spot

MOST_REGIONS = 8


@dataclass(frozen=True)
class Side:
    spot: Spot
    window: Box
    marked: bool
    """The change is in this run's page. Otherwise it is only the same place."""


Sides = tuple[Side | None, Side | None]
"""The base's and the candidate's."""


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
    def shown_regions(self) -> list[tuple[Region, Sides]]:
        """The largest of those that can be named, then of the others, in the page's order."""
        kept = sorted(self.regions, key=lambda each: (not each.events, -each.area))[:MOST_REGIONS]
        return [(each, self._sides(each)) for each in self.regions if each in kept]

    def of_defect(self, defect: Defect, before: Defect | None) -> Sides:
        """A defect of the candidate, with the base's if it had one. A defect's own picture has no other counterpart."""
        candidate = self.candidate
        if candidate and defect.picture:
            earlier = self.base.of_defect(before) if self.base and before and before.picture else None
            return _equal_crops(earlier, candidate.of_defect(defect), marked=(True, True))
        if defect.box is None or candidate is None:
            return None, None
        element = candidate.element_of(defect)
        old = element and self._pairing.in_base(element)
        place = Area(old.box, old) if old else None
        return self._sides(Region(place, Area(defect.box, element)), marked=(before is not None, True))

    def of_lost(self, defects: Sequence[Defect]) -> Sides:
        """What was lost together. The boxes are on the base's page."""
        placed = sorted(((each.box, each) for each in defects if each.box), key=lambda pair: pair[0].y)
        if not placed or self.base is None:
            return None, None
        return self._sides(Region(Area(Box.around(box for box, _ in placed), self.base.element_of(placed[0][1])), None))

    def _sides(self, region: Region, marked: tuple[bool, bool] | None = None) -> Sides:
        old, new = region.places(self._pairing)
        marked = marked or (region.before is not None, region.after is not None)
        return _equal_crops(_spot(self.base, old), _spot(self.candidate, new), marked)


def _spot(pictures: CellPictures | None, place: Area) -> Spot | None:
    """What lay past the end of a page that is now shorter is shown at that end."""
    if pictures is None:
        return None
    box, element = place.box, place.element
    top = Box(box.x, box.y, box.width, min(box.height, CROP.height))  # so that both sides of a tall place show its top
    spots = [pictures.of_box(top, element)]
    if element and element.scroller is None and element.anchor is None:
        spots.append(pictures.of_box(top))  # the place may be larger than its first element
    if spot := max(filter(None, spots), key=lambda each: each.box.height, default=None):
        frame = spot.picture.box
        return Spot(
            spot.picture, ((box & frame) or spot.box.moved(frame.x, frame.y)).moved(-frame.x, -frame.y).rounded()
        )
    return pictures.of_box(box.moved(0, -max(0.0, box.bottom - pictures.layout.viewport.page.bottom)))


def _equal_crops(before: Spot | None, after: Spot | None, marked: tuple[bool, bool]) -> Sides:
    """Both at one scale, so that a change of size can be seen."""
    boxes = [each.box for each in (before, after) if each]

    def side(spot: Spot | None, is_marked: bool) -> Side | None:
        if spot is None:
            return None
        shared = Box(spot.box.x, spot.box.y, max(box.width for box in boxes), max(box.height for box in boxes))
        return Side(spot, Spot(spot.picture, shared).crop, is_marked)

    return side(before, marked[0]), side(after, marked[1])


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

    @property
    def has_pictures(self) -> bool:
        return any(each.base and each.candidate for each in self.cells.values())

    def cell_of(self, defect: Defect) -> ComparedCell | None:
        """The cell in which a defect of the candidate is new or worse."""
        return next((self._all[each] for each in defect.cells if each in self._all), None)

    def anchor_of(self, defect: Defect) -> str:
        """That of the defect's own row, in that cell."""
        cell = self.cell_of(defect)
        return row.anchor if cell and (row := cell.view.rows.get(defect.id)) else ""

    def sides_of(self, cause: Cause) -> Sides:
        defect = cause.defects[0]
        if (cell := self.cell_of(defect)) is None:
            return None, None
        if defect in self._comparison.lost_content:
            return cell.of_lost(cause.defects)
        worsening = self._comparison.worsening.get(defect.id)
        return cell.of_defect(defect, worsening.before if worsening else None)
