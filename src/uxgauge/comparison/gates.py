"""All the gates of a run, for the command line and for Python alike."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence

from msgspec import Struct

from uxgauge.comparison.failures import FIX_OR_WAIVE, described, gating, ids, members, ranked
from uxgauge.comparison.waivers import WaiverWriter
from uxgauge.model.comparison import Comparison, GateFailure, GateResult
from uxgauge.model.errors import BLANK, InputError
from uxgauge.model.findings import SEVERITIES, Finding, Findings, Severity, at_least
from uxgauge.model.scores import FAILED_REQUEST, LEVELS, Failure, FindingRef, Level, Reward, axe_rule_of
from uxgauge.model.weights import steady_reward
from uxgauge.model.wording import counted
from uxgauge.upgrade.waivers import stale_waivers

GATING_LEVELS = LEVELS[:2]


class Limits(Struct, frozen=True):
    """The gates that need no baseline: the least reward, and the severity or the level that fails."""

    min: float | None = None
    severity: Severity | None = None
    level: Level | None = None

    @classmethod
    def of(cls, min: float | None = None, fail_on: str | None = None, *, scored: bool = True) -> "Limits":
        """Findings alone, which are not ``scored``, have neither a reward nor levels."""
        if min is not None and not (math.isfinite(min) and 0 <= min <= 100):
            raise InputError(f"--min must be from 0 to 100, not {min:g}.")
        word = (fail_on or "").lower()
        if not scored and (min is not None or word in GATING_LEVELS):
            raise InputError("Findings have a severity, but no level and no reward. For those, use `score` or `audit`.")
        if fail_on is not None and word not in (known := (*SEVERITIES, *(GATING_LEVELS if scored else ()))):
            raise InputError(f"--fail-on must be one of {', '.join(known)}, not {fail_on!r}.")
        severity = next((each for each in SEVERITIES if each == word), None)
        return cls(min, severity, next((each for each in GATING_LEVELS if each == word), None))


def apply_gates(
    limits: Limits,
    report: Reward | None = None,
    findings: Findings | None = None,
    comparison: Comparison | None = None,
    base: Reward | None = None,
) -> GateResult:
    """A cell that was not measured passes no gate, and a file that was not checked does not pass ``fail_on``."""
    unreadable = findings.unreadable if findings else ()
    items = [each for each in report.findings if not each.waived] if report else findings.items if findings else ()
    blank = gone_blank(base, report) if base and report else []
    failures = (
        *(
            GateFailure("broken-page", f"a page of the base has gone blank. {line}", (), "Make the page show again.")
            for line in failure_lines(blank)
        ),
        *_grave_findings(items, limits.severity, report),
        *(_grave_defects(report, limits.level) if report else ()),
        *(comparison.failures if comparison else ()),
        *(_low_reward(report, limits.min) if report else ()),
    )
    errors = list(failure_lines([each for each in report.errors if each not in blank] if report else ()))
    if limits.severity and unreadable:
        errors.append(f"{counted(len(unreadable), 'file')} could not be checked, so --fail-on cannot pass.")
    warnings = (*(stale_waivers(report) if report else ()), *unreadable, *(findings.warnings if findings else ()))
    return GateResult(failures=failures, errors=tuple(errors), warnings=warnings)


def gone_blank(base: Reward, report: Reward) -> list[Failure]:
    """The cells that the base measured. Where a real request failed too, the fault may be the server's."""
    measured = {cell.id for cell in base.cells}
    blank = (each for each in report.errors if each.error.startswith(BLANK) and FAILED_REQUEST not in each.error)
    return [each for each in blank if each.cell in measured]


def _grave_findings(
    findings: Sequence[Finding | FindingRef], floor: Severity | None, report: Reward | None
) -> Iterator[GateFailure]:
    """Findings alone, without a ``report``, know no waivers."""
    if found := [each for each in findings if floor and at_least(each.severity, floor)]:
        message = f"{counted(len(found), 'finding')} at {floor} or worse, such as: {found[0].title}"
        if report is None:
            yield GateFailure("fail-on", message)
            return
        writer, rules = WaiverWriter(report), {each.check_id for each in found}
        nodes = [each for each in report.defects if axe_rule_of(each) in rules and not each.waived]
        others = (each for each in found if each.check_id not in set(map(axe_rule_of, nodes)))
        waiver = "\n\n".join(filter(None, (writer.of_defects(nodes), writer.of_findings(others))))
        yield GateFailure("fail-on", message, (), FIX_OR_WAIVE, waiver)


def _grave_defects(report: Reward, floor: Level | None) -> Iterator[GateFailure]:
    if floor and (causes := ranked(gating(report.defects, floor))):
        found = members(causes)
        yield GateFailure(
            "fail-on", described(causes), ids(found), FIX_OR_WAIVE, WaiverWriter(report).of_defects(found)
        )


def _low_reward(report: Reward, least: float | None) -> Iterator[GateFailure]:
    """Slow timings alone must not fail a gate, so the reward without them may pass it too."""
    if least is not None and report.reward is not None and max(report.reward, steady_reward(report.cells)) < least:
        step = "Fix the first defects of the summary, or lower --min. A waiver does not raise the reward."
        yield GateFailure("min", f"The reward, {report.reward:g}, is under --min {least:g}.", (), step)


def failure_lines(errors: Sequence[Failure]) -> Iterator[str]:
    """One line for each reason, with the scenario or the cell that it stopped."""
    cells: dict[str, list[str]] = defaultdict(list)
    for failure in errors:
        cells[failure.error].append(failure.cell)
    for error, where in cells.items():
        others = f" and {counted(len(where) - 1, 'more cell')}" if len(where) > 1 else ""
        yield f"{error} ({where[0]}{others})"
