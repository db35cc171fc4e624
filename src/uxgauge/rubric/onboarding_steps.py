"""An onboarding of more than seven steps, which is more than people keep in mind.

Eight or nine steps are a high finding, and ten or more a critical one. Incomplete evidence gives a warning instead.

For a flow with `onboarding = true`, it counts the distinct screens that the flow had to act on. Dialogs, steps marked
`optional` and the screen that the flow ends on are left out. Two screens differ by their address, their headings, a
counter such as "Step 2 of 9", or by losing a quarter of their words.

In the run folder of another harness, the steps are the snapshots named onboarding* or wizard*, or headed "Step N of M".
They differ by their primary heading and their counter. Dialogs, and steps whose heading or file name says "optional",
are left out. A number that is missing among the counters or the file names is a gap.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from pathlib import PurePosixPath

from uxgauge.model.evidence import Snapshot
from uxgauge.model.flows import FlowRun, Scene, StepRecord
from uxgauge.model.wording import shortened
from uxgauge.rubric.findings import Observation, Skipped

NAME = "onboarding-step-count"
LIMIT, CRITICAL_FROM = 7, 10
REPLACED = 0.25
_COUNTER = re.compile(r"\bstep \d+|^\d+ ?(?:of|/) ?\d+$", re.IGNORECASE)
_POSITION = re.compile(r"\bstep\s+(\d{1,3})\s*(?:of|/)\s*(\d{1,3})\b", re.IGNORECASE)
_NAMED = re.compile(r"(?:^|/)(?:onboarding|wizard)", re.IGNORECASE)
_OPTIONAL = re.compile(r"(?<![a-z])optional(?![a-z])", re.IGNORECASE)

Warn = Callable[[str], None]


def check(flows: Sequence[FlowRun], warn: Warn) -> list[Observation]:
    """A flow counts as on the device where it is longest."""
    if not (onboardings := [flow for flow in flows if flow.onboarding]):
        raise Skipped("the run has no onboarding flow")
    longest: dict[str, tuple[FlowRun, list[StepRecord]]] = {}
    for flow in onboardings:
        if flow.error:
            warn(f"The onboarding flow {flow.name} could not finish on {flow.device}, so its steps are not counted.")
        else:
            seen = (flow, first_steps(flow))
            longest[flow.name] = max(longest.get(flow.name, seen), seen, key=lambda each: len(each[1]))
    return [
        _observation(flow.path, [_title(step) for step in steps], steps[LIMIT].shot)
        for flow, steps in longest.values()
        if len(steps) > LIMIT
    ]


def _title(step: StepRecord) -> str:
    return step.scene.headings[-1] if step.scene and step.scene.headings else step.target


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


def check_snapshots(snapshots: Sequence[Snapshot], warn: Warn) -> list[Observation]:
    if not (sequences := _sequences(snapshots)):
        raise Skipped('no snapshot is named onboarding* or wizard*, or headed "Step N of M"')
    found = []
    for total, sequence in sequences.items():
        steps = _distinct(sequence)
        if missing := _missing(sequence, total):
            listed = shortened(", ".join(map(str, missing)), 80)
            warn(f"The onboarding that has {sequence[0].path} lacks a snapshot of step {listed}, so it is not counted.")
        elif len(steps) > LIMIT:
            entry, evidence = steps[0].route or steps[0].heading, steps[LIMIT].shot or steps[LIMIT].path
            found.append(_observation(entry, [step.heading for step in steps], evidence))
    return found


def _position(snapshot: Snapshot) -> tuple[int, int]:
    """N and M of "Step N of M", in a heading or in a text that starts so; else zeros."""
    for at, text in enumerate(snapshot.texts):
        if match := (_POSITION.search if at < snapshot.headings else _POSITION.match)(text):
            return int(match[1]), int(match[2])
    return 0, 0


def _sequences(snapshots: Sequence[Snapshot]) -> dict[int, list[Snapshot]]:
    """The snapshots in order, by the M of their counter. Those without one belong to the named, else the longest."""
    by_total: dict[int, list[Snapshot]] = defaultdict(list)
    for snapshot in snapshots:
        if (total := _position(snapshot)[1]) or _NAMED.search(snapshot.path):
            by_total[total].append(snapshot)
    named = [total for total, group in by_total.items() if total and any(_NAMED.search(each.path) for each in group)]
    if 0 in by_total and (totals := named or [total for total in by_total if total > len(by_total[total])]):
        by_total[max(totals)] += by_total.pop(0)
    return {total: _in_order(group) for total, group in by_total.items()}


def _in_order(group: list[Snapshot]) -> list[Snapshot]:
    if all(_position(each)[0] for each in group):
        return sorted(group, key=_position)
    return sorted(group, key=lambda each: re.sub(r"\d+", lambda digits: digits[0].zfill(20), each.path.lower()))


def _distinct(sequence: list[Snapshot]) -> list[Snapshot]:
    """A wizard may live in a dialog itself."""
    in_dialog = all(each.only_dialog for each in sequence)
    steps: dict[tuple[str, int], Snapshot] = {}
    for each in sequence:
        number = _position(each)[0]
        if not (_OPTIONAL.search(f"{each.path} {each.heading}") or (each.only_dialog and not (in_dialog or number))):
            steps.setdefault((each.heading.casefold(), number), each)
    return list(steps.values())


def _missing(sequence: list[Snapshot], total: int) -> list[int]:
    """A step without a counter, such as a welcome, may stand in for a number at either end."""
    numbers = {_position(each)[0] if total else _file_number(each.path) for each in sequence} - {None}
    unnumbered = {each.heading for each in sequence if not _position(each)[0] and not each.only_dialog}
    present = {number for number in numbers if number}
    missing = [number for number in range(1, max(total, *present, 0) + 1) if number not in present]
    if total and set(missing) <= {1, total} and len(missing) <= len(unnumbered):
        return []
    return [] if missing == [1] and not total and any(_file_number(s.path) is None for s in sequence) else missing


def _file_number(path: str) -> int | None:
    """The number after "step", else the first short one. A time stamp or a screen's size is none."""
    stem = re.sub(r"\d{4}-\d\d-\d\d[\dTZ:_.-]*|\d+x\d+", "", PurePosixPath(path).stem)
    match = re.search(r"(?i)step[\W_]?(\d{1,2})(?!\d)", stem) or re.search(r"(?<![\dv])(\d{1,2})(?!\d)", stem)
    return int(match[1]) if match else None


def _observation(entry: str, headings: list[str], evidence: str) -> Observation:
    titles = [shortened(heading, 40) for heading in headings[:30]]
    surplus = ", ".join(f'"{title}"' for title in titles[LIMIT:])
    return Observation(
        severity="critical" if len(headings) >= CRITICAL_FROM else "high",
        scope="onboarding",
        check_id="step-count-over-7",
        locator=entry,
        evidence_path=evidence,
        title=f"Onboarding at {shortened(entry, 120)} has {len(headings)} steps (limit: {LIMIT})",
        description=(
            f"A new user has to pass {len(headings)} screens: {'; '.join(titles)}. {evidence} shows the first one too "
            f"many. Rubric v1, check 1, allows {LIMIT}, after Miller's limit of short-term memory."
        ),
        recommendation=f"Get down to {LIMIT} steps: merge {surplus} into earlier ones, or defer them until later.",
    )
