"""Groups defects by the one change that fixes them. The gate's messages and all reports count these groups."""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence

from uxgauge.model.scores import LEVELS, TWINS, Defect
from uxgauge.model.wording import counted

Group = tuple[Defect, ...]


def causes_of(defects: Iterable[Defect]) -> list[Group]:
    """By level, then by gain. In each, the defect that speaks for the others comes first.

    Defects have one cause if they come from one changed declaration, or if their rule says so. A fault that two rules
    name on one element is in one group.
    """
    groups: dict[object, list[Defect]] = defaultdict(list)
    homes: dict[tuple[str, str], object] = {}
    for defect in sorted(defects, key=lambda each: (bool(leader_of(each)), LEVELS.index(each.level), -each.gain)):
        own: object = defect.changed.identity if defect.changed else (defect.rule, defect.cause or defect.id)
        leader = leader_of(defect)
        places = [(leader or defect.rule, name) for name in (defect.key, defect.locator) if name]
        home = next((homes[place] for place in places if place in homes and leader), own)
        homes |= dict.fromkeys(places, home) if not leader else {}
        groups[home].append(defect)
    return sorted(map(tuple, groups.values()), key=_rank)


def _rank(group: Group) -> tuple[int, float]:
    return min(LEVELS.index(each.level) for each in group), -math.fsum(each.gain for each in group)


def leader_of(defect: Defect) -> str:
    """The rule whose fix on the same element mends this defect too. Empty if there is none."""
    from uxgauge.rules.catalog import find_rule  # rules need numpy, which `check` does not

    return TWINS.get(defect.rule) or (rule.follows if (rule := find_rule(defect.rule)) else "")


def places_of(defects: Iterable[Defect]) -> list[Defect]:
    """The first defect of each element, however many rules and cells name it."""
    seen: set[tuple[str, str]] = set()
    places = []
    for each in defects:
        element = each.key or each.locator
        if seen.isdisjoint({("", element), (each.rule, each.locator), (leader_of(each) or each.rule, each.locator)}):
            places.append(each)
        seen |= {("", element), (each.rule, each.locator)}
    return places


def in_places(causes: Sequence[Group]) -> str:
    """Such as `` in 22 places``, after the number of causes. Empty where that would only repeat the number."""
    places = len(places_of(each for group in causes for each in group))
    return f" in {counted(places, 'place')}" if places != len(causes) else ""
