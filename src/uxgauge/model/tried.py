"""How many of a run's controls were tried."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from msgspec import Struct

from uxgauge.model.scores import CellScore
from uxgauge.model.states import SHARED, StateRecord


class Tally(Struct, frozen=True):
    tried: int
    opened: int
    held: int
    """Those whose only effect was a write that was held back."""
    reasons: Counter[str]
    """How many were not tried, by why."""

    @property
    def not_tried(self) -> int:
        return self.reasons.total()


def controls_in(cells: Iterable[CellScore]) -> Tally:
    """A control counts once for its page, on however many devices and in however many ways it was tried."""
    tries: dict[object, list[StateRecord]] = defaultdict(list)
    for cell in cells:
        for each in (each for each in cell.states if each.state.kind == "opened" and each.not_tried != SHARED):
            tries[cell.scenario, each.way_there, each.control and each.control.key].append(each)
    outcomes = [{each.outcome for each in own} - {None} for own in tries.values()]
    return Tally(
        tried=sum(map(bool, outcomes)),
        opened=sum("opened" in each for each in outcomes),
        held=sum("held" in each and "opened" not in each for each in outcomes),
        reasons=Counter(own[0].not_tried for own, known in zip(tries.values(), outcomes, strict=True) if not known),
    )
