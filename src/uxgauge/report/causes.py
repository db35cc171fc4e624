"""Defects grouped by the one change that fixes them."""

import math
from collections import defaultdict
from collections.abc import Iterable

from msgspec import Struct

from uxgauge.model.scores import TWINS, Defect

_FOLLOWS = TWINS | {"far-control": "hard-to-reach"}
"""Rules whose defect goes away when another rule's defect on the same element is fixed."""


class Cause(Struct, frozen=True):
    defects: tuple[Defect, ...]
    """The costliest first."""
    gain: float

    @property
    def places(self) -> list[Defect]:
        """One defect for each element."""
        first = self.defects[0]
        return list({each.locator: each for each in reversed(self.defects) if each.rule == first.rule}.values())[::-1]


def by_cause(defects: Iterable[Defect]) -> list[Cause]:
    """The groups, from the largest gain down, without what is waived. A fault that two scorers name is in one group."""
    groups: dict[tuple[str, str], list[Defect]] = defaultdict(list)
    ranked = sorted((each for each in defects if not each.waived), key=lambda each: (each.rule in _FOLLOWS, -each.gain))
    homes: dict[tuple[str, str], tuple[str, str]] = {}
    for defect in ranked:
        own = (defect.rule, defect.cause or defect.id)
        places = [(_FOLLOWS.get(defect.rule, defect.rule), name) for name in (defect.key, defect.locator) if name]
        home = next((homes[place] for place in places if place in homes and defect.rule in _FOLLOWS), own)
        homes |= dict.fromkeys(places, home) if defect.rule not in _FOLLOWS else {}
        groups[home].append(defect)
    causes = (Cause(tuple(group), math.fsum(defect.gain for defect in group)) for group in groups.values())
    return sorted(causes, key=lambda cause: -cause.gain)
