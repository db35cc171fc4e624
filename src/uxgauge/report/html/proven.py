"""The fixes that were proven, each with a picture of its worst defect before and after."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache

from msgspec.structs import replace

from uxgauge.model.fixes import Fix, Fixes
from uxgauge.model.keyboard import FOCUS_RULES
from uxgauge.model.scores import LEVELS, CellScore, Defect, Reward
from uxgauge.report.causes import Cause
from uxgauge.report.html.album import Picture
from uxgauge.report.html.cells import CellView
from uxgauge.report.html.panels import Panel, before_and_after, with_focus
from uxgauge.report.html.run import ShownRun
from uxgauge.report.html.screens import CellPictures, Spot

MOST_PICTURED, MOST_SCREENS = 40, 8


@dataclass(frozen=True)
class ShownFixes:
    fixes: Fixes
    fixed: ShownRun | None
    """The trial that proved them."""
    project: str | None = None
    """The folder at which the patch's paths start, from the root of its repository."""


@dataclass(frozen=True)
class Pair:
    """A cell's first screen."""

    cell: CellScore
    fixed: CellScore
    before: Picture
    after: Picture


class ProvenView:
    def __init__(self, shown: ShownFixes, report: Reward, cells: Mapping[str, CellView]) -> None:
        self.fixes, self.project, self._cells = shown.fixes, shown.project, cells
        self._defects = {each.id: each for each in report.defects}
        self._fixed = {each.id: each for each in shown.fixed.report.cells} if shown.fixed else {}
        source = shown.fixed and shown.fixed.pictures
        self._after = cache(lambda cell: CellPictures(source, self._fixed[cell]) if source else None)
        self._numbers: dict[str, set[int]] = defaultdict(set)
        for number, fix in enumerate(self.fixes.fixes, 1):
            for name in fix.defects:
                self._numbers[name].add(number)

    def mending(self, cause: Cause) -> list[int]:
        """The numbers, from 1, of the fixes that mend any of its defects."""
        return sorted({number for each in cause.defects for number in self._numbers[each.id]})

    def with_measured_gains(self, causes: Sequence[Cause]) -> list[Cause]:
        """A cause that is one proven fix has that fix's gain. One that only shares a fix has no figure of its own."""
        shared = [number for each in causes for number in self.mending(each)]

        def gain(cause: Cause) -> float:
            numbers = self.mending(cause)
            is_one_fix = len(numbers) == 1 and shared.count(numbers[0]) == 1
            return self.fixes.fixes[numbers[0] - 1].gain if is_one_fix else 0.0 if numbers else cause.gain

        ranked = sorted(causes, key=lambda each: (LEVELS.index(each.level), -(gain(each) or each.gain)))
        return [replace(each, gain=gain(each)) for each in ranked]

    def screens(self) -> list[Pair]:
        """Those that gained most, in the matrix's order."""
        gains = {
            name: self._fixed[name].reward - view.cell.reward
            for name, view in self._cells.items()
            if name in self._fixed
        }
        chosen = sorted(gains, key=lambda name: -gains[name])[:MOST_SCREENS]
        views = (view for name, view in self._cells.items() if name in chosen)
        return [
            Pair(view.cell, self._fixed[view.cell.id], view.first, after.first)
            for view in views
            if view.first and (after := self._after(view.cell.id))
        ]

    def rows(self) -> Iterator[tuple[Fix, list[Panel]]]:
        for number, fix in enumerate(self.fixes.fixes):
            defects = (self._defects[name] for name in fix.defects if name in self._defects and number < MOST_PICTURED)
            yield fix, next(filter(None, map(self._panels, defects)), [])

    def _panels(self, defect: Defect) -> list[Panel]:
        """Both are taken alike: in one cell, at one width, in one state, and with focus if the defect needs it."""
        for name in (each for each in defect.cells if each in self._fixed):
            row, after = self._cells[name].rows.get(defect.id), self._after(name)
            if not (row and row.spot and after):
                continue
            if defect.rule in FOCUS_RULES:
                if row.spot.picture.own and (spot := after.focused(defect)):
                    return with_focus(row.spot, spot)
            elif spot := after.retake_of(row.defect) if row.defect.picture else _at_rest(row.defect, after):
                return before_and_after(row.spot, spot, ("defect", "mended"))
        return []


def _at_rest(defect: Defect, after: CellPictures) -> Spot | None:
    if element := after.element_of(defect):
        return after.of_box(element.box_like(defect.box), element)
    return after.of_box(defect.box) if defect.box else None
