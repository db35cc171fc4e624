"""Defects grouped by the one change that fixes them."""

import math
from collections import defaultdict
from collections.abc import Iterable

from msgspec import Struct

from uxgauge.model.scores import Defect


class Cause(Struct, frozen=True):
    defects: tuple[Defect, ...]
    """The costliest first."""
    gain: float


def by_cause(defects: Iterable[Defect]) -> list[Cause]:
    """The groups, from the largest gain down. A cause that two scorers name is one group."""
    groups: dict[tuple[str, str], list[Defect]] = defaultdict(list)
    for defect in sorted(defects, key=lambda each: -each.gain):
        groups[defect.rule, defect.cause or defect.id].append(defect)
    causes = (Cause(tuple(group), math.fsum(defect.gain for defect in group)) for group in groups.values())
    return sorted(causes, key=lambda cause: -cause.gain)
