"""An onboarding of more than seven steps, which is more than people keep in mind.

It counts the distinct screens that a flow with `onboarding = true` had to act on. Dialogs, steps marked `optional` and
the screen that the flow ends on are left out. Two screens differ by their address, their headings, a counter such as
"Step 2 of 9", or by losing a quarter of their words. Eight or nine steps are a high finding, and ten or more a critical
one. A flow that could not finish gives no finding.
"""

import re
from collections.abc import Iterator, Sequence

from uxgauge.model.flows import FlowRun, Scene, StepRecord
from uxgauge.model.wording import shortened
from uxgauge.rubric.findings import Observation

NAME = "onboarding-step-count"
LIMIT, CRITICAL_FROM = 7, 10
REPLACED = 0.25
_COUNTER = re.compile(r"\bstep \d+|^\d+ ?(?:of|/) ?\d+$", re.IGNORECASE)


def why_skipped(flows: Sequence[FlowRun]) -> str | None:
    onboardings = [flow for flow in flows if flow.onboarding]
    if not onboardings:
        return "the run has no onboarding flow"
    return f"the flow {onboardings[0].name} could not finish" if all(flow.error for flow in onboardings) else None


def check(flows: Sequence[FlowRun]) -> Iterator[Observation]:
    """A flow counts as on the device where it is longest."""
    longest: dict[str, tuple[FlowRun, list[StepRecord]]] = {}
    for flow in flows:
        if flow.onboarding and not flow.error:
            seen = (flow, first_steps(flow))
            longest[flow.name] = max(longest.get(flow.name, seen), seen, key=lambda each: len(each[1]))
    for flow, steps in longest.values():
        if len(steps) > LIMIT:
            yield _observation(flow, steps)


def first_steps(flow: FlowRun) -> list[StepRecord]:
    """The first required step on each distinct screen."""
    firsts: list[StepRecord] = []
    seen = [flow.end] if flow.end else []
    for step in flow.steps:
        required = step.action not in ("wait", "scroll") and not step.optional
        if required and step.scene and not step.scene.in_dialog and not any(_same(step.scene, other) for other in seen):
            seen.append(step.scene)
            firsts.append(step)
    return firsts


def _same(one: Scene, other: Scene) -> bool:
    """A screen that only gains words, such as a hint or a further field, is still the same one."""
    counters = [[match[0] for name in scene.names if (match := _COUNTER.search(name))] for scene in (one, other)]
    if (one.route, one.headings, counters[0]) != (other.route, other.headings, counters[1]):
        return False
    return min(_share_missing(one, other), _share_missing(other, one)) < REPLACED


def _share_missing(scene: Scene, other: Scene) -> float:
    return sum(len(name) for name in scene.names if name not in other.names) / max(1, sum(map(len, scene.names)))


def _observation(flow: FlowRun, steps: list[StepRecord]) -> Observation:
    titles = [
        shortened(step.scene.headings[-1] if step.scene and step.scene.headings else step.target, 40) for step in steps
    ]
    surplus = ", ".join(f'"{title}"' for title in titles[LIMIT:])
    return Observation(
        severity="critical" if len(steps) >= CRITICAL_FROM else "high",
        scope="onboarding",
        check_id="step-count-over-7",
        locator=flow.path,
        evidence_path=steps[LIMIT].shot,
        title=f"Onboarding at {flow.path} has {len(steps)} steps (limit: {LIMIT})",
        description=(
            f"On {flow.device}, the flow {flow.name} had to pass {len(steps)} screens: {'; '.join(titles)}. "
            f"{steps[LIMIT].shot} shows the first one too many. Rubric v1, check 1, allows {LIMIT}, after Miller's "
            "limit of short-term memory."
        ),
        recommendation=f"Get down to {LIMIT} steps: merge {surplus} into earlier ones, or defer them until later.",
    )
