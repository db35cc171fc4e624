"""Flows that fail, or that take long."""

from collections.abc import Iterator

from msgspec.structs import replace

from uxgauge.measure.curves import log_normal
from uxgauge.measure.klm import price_flow
from uxgauge.model.flows import FlowRun, StepRecord
from uxgauge.model.geometry import Box
from uxgauge.model.screen import Screen
from uxgauge.model.wording import counted
from uxgauge.rules.example_screens import on
from uxgauge.rules.facts import FLOWS
from uxgauge.rules.rule import Hit, Location, Threshold, rule
from uxgauge.rules.traits import Loss, NoneBecause

QUICK_FLOW = Threshold(5, "The seconds of a quick flow, which scores 90")
SLOW_FLOW = Threshold(20, "The seconds of a flow that scores 50")
FORM_FIELDS = Threshold(3, "A flow that fills in so many fields may ask for too much typing")
_FIXES = {
    "deciding": "Take out a step: merge screens, or drop a confirmation.",
    "scrolling": "Bring its targets onto the first screen.",
    "pointing": "Make its targets larger, and put them closer together.",
    "typing": "Ask for less typing: offer defaults, suggestions or autofill.",
}


def usage_share(screen: Screen, flow: FlowRun) -> float:
    total = sum(each.weight for each in screen.flows)
    return flow.weight / total if total else 1 / len(screen.flows)


def flow_credit(seconds: float) -> float:
    return log_normal(seconds, QUICK_FLOW, SLOW_FLOW)


def _with_flow(taps: int, error: str | None = None, fields: int = 0) -> Screen:
    tap = StepRecord(action="tap", target="Next", box=Box(16, 700, 368, 48))
    steps = (replace(tap, action="fill", characters=40),) * fields + (tap,) * taps
    return on(flows=(FlowRun(name="send", device="phone", path="/", steps=steps, error=error),))


@rule(
    "flow-failed",
    "broken",
    needs=[FLOWS],
    fix="Make that step work, or correct the flow.",
    sources=NoneBecause("It belongs to a flow of the config, and to no element."),
    repair=NoneBecause("It takes a change to the app or to the flow."),
    intact=Loss(0.5, is_of_whole_screen=True),
    decided_by="capture",
    fires={"A step's target is not on the page": lambda: _with_flow(1, 'nothing is named "Send"')},
    passes={"Each step is taken": lambda: _with_flow(2)},
)
def flow_failed(screen: Screen) -> Iterator[Hit]:
    """A flow of the config cannot be finished on this device."""
    for flow in screen.flows:
        if flow.error:
            message = f"The flow {flow.name} cannot finish on {flow.device}: {flow.error}."
            fix = f"Make that step work, or correct the flow. {flow.shot or 'The run folder'} shows where it stopped."
            yield Hit(Location(f"flows.{flow.name}"), message, weight=usage_share(screen, flow), fix=fix)


@rule(
    "slow-flow",
    "advice",
    needs=[FLOWS],
    thresholds=[QUICK_FLOW, SLOW_FLOW, FORM_FIELDS],
    fix=_FIXES["deciding"],
    fires={"A flow of six taps": lambda: _with_flow(6), "A form of three long fields": lambda: _with_flow(1, fields=3)},
    passes={
        "A flow of two taps": lambda: _with_flow(2),
        "A message is typed and sent": lambda: _with_flow(1, fields=1),
    },
)
def slow_flow(screen: Screen) -> Iterator[Hit]:
    """A flow takes long, by the Keystroke-Level Model and Fitts's law.

    The fix is for what takes most of its time. What a user types into one or two fields, such as a message or a login,
    is their own and cannot be shortened. It counts in the score, but a flow that is slow only for that is no defect.
    """
    for flow in screen.flows:
        costs = price_flow(flow.steps, screen.viewport)
        if flow.error or (seconds := sum(cost.seconds for cost in costs)) <= QUICK_FLOW:
            continue
        spent = {part: sum(getattr(cost, part) for cost in costs) for part in _FIXES}
        is_form = sum(step.action == "fill" for step in flow.steps) >= FORM_FIELDS
        if not is_form and seconds - spent.pop("typing") <= QUICK_FLOW:
            continue
        slowest = max(costs, key=lambda cost: cost.seconds - (0 if is_form else cost.typing))
        message = (
            f"The flow {flow.name} takes {seconds:.1f} s in {counted(len(costs), 'step')}; a quick one takes under "
            f'{QUICK_FLOW:g} s. The slowest step is {slowest.step.action} "{slowest.step.target}", '
            f"at {slowest.seconds:.1f} s."
        )
        fix = _FIXES[max(spent, key=lambda part: spent[part])]
        yield Hit(Location(f"flows.{flow.name}"), message, 1 - flow_credit(seconds), usage_share(screen, flow), fix=fix)
