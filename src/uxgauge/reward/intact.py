"""How much of a screen its ``broken`` defects leave: the factor by which a cell's weighted mean is multiplied."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from msgspec import Struct

from uxgauge.measure.controls import controls
from uxgauge.model.geometry import Box
from uxgauge.model.scores import LOST_CONTENT, Defect
from uxgauge.model.screen import Screen
from uxgauge.reward.pricing import IN_A_STATE
from uxgauge.reward.reference import ReferenceCell
from uxgauge.reward.sweep import by_their_widths
from uxgauge.rules.catalog import find_rule
from uxgauge.rules.traits import USUAL_LOSS

ON_A_CONTROL_OR_HEADING = 2.0
"""Users find their way by controls and headings, so a broken one counts this many times."""
WHOLE_SCREEN_WORTH = 4.0
"""An element as large as the screen counts this many times more than a small one."""
OUT_OF_SIGHT = 0.7
"""What counts of a defect that the user has to scroll to."""
SWEPT_WIDTHS = 1440 - 320 + 1
AT_OTHER_WIDTHS = 0.5
"""What counts in a cell of a defect that the sweep finds at every width."""
REPEATS = 0.7
"""Defects with one cause count as their number to this power, since a user who has seen one expects the next."""


class ScreenSummary(Struct, frozen=True):
    """What is needed of a screen to say what a defect takes, so that the screen itself need not be kept."""

    view: Box
    prominent: frozenset[str]
    """The keys of its controls and headings, and of what they hold."""
    reference: ReferenceCell | None = None

    @classmethod
    def of(cls, screen: Screen, reference: ReferenceCell | None = None) -> "ScreenSummary":
        prominent = {id(element) for element, _ in controls(screen)}
        prominent |= {id(each) for each in screen.elements if each.role == "heading"}
        parents = ((each, each if each.parent is None else screen.elements[each.parent]) for each in screen.elements)
        keys = {each.identity for each, parent in parents if each.control or prominent & {id(each), id(parent)}}
        return cls(screen.viewport.box, frozenset(keys), reference)


def share_lost(defect: Defect, summary: ScreenSummary) -> float:
    """By its rule and extent, its share of the screen, and what it is on."""
    rule = find_rule(defect.rule)
    stated = (rule.intact if rule else None) or USUAL_LOSS  # a user's scorer has rules of its own
    share = stated.share * (1.0 if defect.extent is None else defect.extent)
    if not stated.is_of_whole_screen:
        share *= ON_A_CONTROL_OR_HEADING if (defect.key or defect.locator) in summary.prominent else 1
        if box := defect.box:
            share *= 1 + WHOLE_SCREEN_WORTH * min(1.0, box.area / summary.view.area)
            share *= OUT_OF_SIGHT if box.y >= summary.view.bottom else 1
    return share * (AT_OTHER_WIDTHS if defect.widths else IN_A_STATE if defect.state else 1)


class _Lost(Struct, frozen=True):
    share: float
    cause: str


def _kept(losses: Iterable[_Lost]) -> float:
    """What one rule's defects leave, which is never 0. The worst of each cause counts in full, the others for less."""
    seen: Counter[str] = Counter()
    shares = []
    for each in sorted(losses, key=lambda each: -each.share):
        seen[each.cause] += 1
        shares.append(each.share * (seen[each.cause] ** REPEATS - (seen[each.cause] - 1) ** REPEATS))
    return (1 + math.fsum(shares) / 2) ** -2


class Damage:
    """The ``broken`` defects of one cell. One that two scorers name counts once.

    The sweep's count apart from the cell's own, and as one cause for each rule. Otherwise a repair in the cell, or in
    part of a range, could raise the price of what is left.
    """

    def __init__(self, defects: Iterable[Defect], summary: ScreenSummary) -> None:
        self._losses: dict[str, dict[str, _Lost]] = defaultdict(dict)
        owners: dict[tuple[str, str, bool], str] = {}
        lost = []
        broken = [(each, share_lost(each, summary)) for each in defects if each.level == "broken"]
        for defect, share in by_their_widths(broken, SWEPT_WIDTHS):
            place = (defect.rule, defect.key or defect.locator, bool(defect.widths))
            if owners.setdefault(place, defect.scorer) == defect.scorer:
                self._losses[defect.rule][defect.id] = _Lost(share, defect.scorer if defect.widths else defect.cause)
                lost += [defect] if defect.rule == LOST_CONTENT else []
        self._forfeits = summary.reference.forfeits(lost) if summary.reference else {}
        self._by_rule = {rule: _kept(found.values()) for rule, found in self._losses.items()}
        self.intact = math.prod(self._by_rule.values()) / math.prod(1 + each for each in self._forfeits.values())

    def of(self, defect: Defect) -> float:
        own = self._losses.get(defect.rule, {}).get(defect.id)
        return (own.share if own else 0.0) + self._forfeits.get(defect.id, 0.0)

    def without(self, mended: Sequence[Defect]) -> float:
        """What ``intact`` would be once these are mended."""
        intact, gone = self.intact, {each.id for each in mended}
        for rule in sorted({each.rule for each in mended if self.of(each)}):
            intact *= _kept(each for id, each in self._losses[rule].items() if id not in gone) / self._by_rule[rule]
        return intact * math.prod(1 + self._forfeits.get(each.id, 0.0) for each in mended)
