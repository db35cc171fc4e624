"""Defects grouped by the one change that fixes them."""

import math
from collections import defaultdict
from collections.abc import Iterable

from msgspec import Struct

from uxgauge.model.scores import LEVELS, TWINS, Defect, Level
from uxgauge.model.screen import Cell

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
    def pages(self) -> int:
        """The scenarios that have it. A device's name may hold a slash, and the rest of a cell's id may not."""
        return len({tuple(cell.split("/")[-3:-2]) for cell in self.cells})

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
        places: dict[str, Defect] = {}
        for each in self.defects:
            if each.rule == self.defects[0].rule:
                places.setdefault(each.locator, each)
        return list(places.values())


def by_cause(defects: Iterable[Defect]) -> list[Cause]:
    """The groups by level, then by gain, without what is waived. A fault that two scorers name is in one group."""
    groups: dict[tuple[str, str], list[Defect]] = defaultdict(list)
    ranked = sorted(
        (each for each in defects if not each.waived),
        key=lambda each: (bool(_leader(each)), LEVELS.index(each.level), -each.gain),
    )
    homes: dict[tuple[str, str], tuple[str, str]] = {}
    for defect in ranked:
        own, leader = (defect.rule, defect.cause or defect.id), _leader(defect)
        places = [(leader or defect.rule, name) for name in (defect.key, defect.locator) if name]
        home = next((homes[place] for place in places if place in homes and leader), own)
        homes |= dict.fromkeys(places, home) if not leader else {}
        groups[home].append(defect)
    causes = (Cause(tuple(group), math.fsum(defect.gain for defect in group)) for group in groups.values())
    return sorted(causes, key=lambda cause: (LEVELS.index(cause.level), -cause.gain))


def _leader(defect: Defect) -> str:
    """The rule whose fix on the same element mends this defect too. Empty if there is none."""
    from uxgauge.rules.catalog import find_rule  # rules need numpy, which `check` does not

    return TWINS.get(defect.rule) or (rule.follows if (rule := find_rule(defect.rule)) else "")


def fix_first(causes: Iterable[Cause]) -> list[Cause]:
    """Without the advice that would gain next to nothing, such as a wide button that is 4 pt short.

    What differs from its peers always stays. It gains little only where there is much more of its kind.
    """
    return [
        each
        for each in causes
        if each.level != "advice" or each.defects[0].peers or sum(d.points for d in each.defects) >= WORTH_FIXING
    ]
