"""Defects grouped by the one change that fixes them."""

import math
from collections.abc import Iterable, Sequence

from msgspec import Struct

from uxgauge.model.keyboard import FOCUS_RULES
from uxgauge.model.scores import LEVELS, SPREAD, Defect, Level
from uxgauge.model.screen import Cell
from uxgauge.model.wording import counted
from uxgauge.rules.causes import Group, causes_of, in_places, places_of

WORTH_FIXING = 4.0
"""Advice that costs its scorers fewer points than this moves a cell's reward by less than the gate's tolerance."""


class Cause(Struct, frozen=True):
    defects: tuple[Defect, ...]
    """The one that speaks for the others comes first: the gravest, then the costliest."""
    gain: float

    @property
    def level(self) -> Level:
        return min((each.level for each in self.defects), key=LEVELS.index)

    @property
    def cells(self) -> set[str]:
        return {cell for each in self.defects for cell in each.cells}

    @property
    def scenarios(self) -> list[str]:
        """Those that have it. A device's name may hold a slash, and the rest of a cell's id may not."""
        return sorted({name for cell in self.cells for name in cell.split("/")[-3:-2]})

    @property
    def pages(self) -> int:
        return len(self.scenarios)

    @property
    def on_pages(self) -> str:
        """Such as ``on 38 pages``. Empty where only one scenario has it."""
        return f"on {self.pages} pages" if self.pages > 1 else ""

    @property
    def setting(self) -> str:
        """What a user must switch on to see it, such as ``with enlarged text``. Empty if it shows without."""
        cells = [Cell("", "", *cell.split("/")[-2:]) for cell in self.cells]
        settings = ["with enlarged text"] * all(cell.enlarged for cell in cells)
        settings += ["in the dark theme"] * all(cell.theme == "dark" for cell in cells)
        return " ".join(settings) if cells else ""

    @property
    def places(self) -> list[Defect]:
        """One defect for each element."""
        return places_of(self.defects)

    @property
    def widths(self) -> str:
        """Such as ``from 700 to 900 px``. Empty unless only the sweep of widths found it."""
        ranges = [each.widths for each in self.defects if each.widths and each.scorer == SPREAD]
        if len(ranges) < len(self.defects):
            return ""
        first, last = min(each[0] for each in ranges), max(each[1] for each in ranges)
        return f"at {first} px" if first == last else f"from {first} to {last} px"


def by_cause(defects: Iterable[Defect], *, with_waived: bool = False) -> list[Cause]:
    """The groups by level, then by gain."""
    groups = causes_of(each for each in defects if with_waived or not each.waived)
    return [Cause(_pictured_first(group), math.fsum(each.gain for each in group)) for group in groups]


def _pictured_first(group: Group) -> Group:
    """Of the stops that look alike, only some were pictured with focus."""
    if group[0].rule not in FOCUS_RULES:
        return group
    return tuple(sorted(group, key=lambda each: not (each.picture and each.rule == group[0].rule)))


def amount(causes: Sequence[Cause]) -> str:
    """Such as ``3 causes in 22 places``. Every format counts so."""
    return counted(len(causes), "cause") + places(causes)


def places(causes: Sequence[Cause]) -> str:
    return in_places([each.defects for each in causes])


def fix_first(causes: Iterable[Cause]) -> list[Cause]:
    """Without the advice that would gain next to nothing, such as a wide button that is 4 pt short.

    What differs from its peers always stays. It gains little only where there is much more of its kind.
    """
    return [
        each
        for each in causes
        if each.level != "advice" or each.defects[0].peers or sum(d.points for d in each.defects) >= WORTH_FIXING
    ]
