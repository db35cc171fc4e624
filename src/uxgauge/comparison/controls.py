"""What became of the controls that both runs have tried."""

from collections.abc import Iterator

from msgspec.structs import replace

from uxgauge.model.scores import CellScore, Defect
from uxgauge.model.states import StateRecord, tries_of

DEAD_CONTROL = "dead-control"
_NO_EFFECT = (None, "idle", "nothing")


def with_past(defect: Defect, base: CellScore, candidate: CellScore) -> Defect:
    """A control that does nothing is broken if it did something in the base."""
    if defect.rule != DEAD_CONTROL or (own := _record_of(defect, candidate)) is None:
        return defect
    if all(each.outcome in _NO_EFFECT for each in tries_of(own, candidate.states, base.states)):
        return defect
    return replace(defect, level="broken", message=f"{defect.message} It worked in the base.")


def is_out_of_reach(defect: Defect, base: CellScore, candidate: CellScore) -> bool:
    """Whether a defect of the base is only gone because its state is, which is no repair."""
    if defect.rule == DEAD_CONTROL or (own := _record_of(defect, base)) is None or not own.is_a_use:
        return False
    return all(each.outcome in ("idle", "nothing", "threw") for each in tries_of(own, base.states, candidate.states))


def gone_from_states(base: CellScore, candidate: CellScore) -> Iterator[str]:
    """The ways to the controls that a menu or a dialog has lost. Where it has gained one, that may be a rewording."""
    before, after = (
        [(each, each.control.key) for each in cell.states if each.is_a_use and each.control]
        for cell in (base, candidate)
    )
    known, kept = ({key for _, key in own} for own in (before, after))
    opened = {each.state.label for each, _ in after if each.outcome == "opened"}
    with_no_gain = opened - {each.way_there for each, key in after if key not in known}
    return (each.state.label for each, key in before if each.way_there in with_no_gain and key not in kept)


def _record_of(defect: Defect, cell: CellScore) -> StateRecord | None:
    own = [each for each in cell.states if each.control and each.state == defect.state]
    return next((each for each in own if each.outcome == "nothing"), own[0] if own else None)
