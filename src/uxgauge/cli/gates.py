"""The gates that turn a result into an exit code."""

from collections.abc import Sequence

from uxgauge.cli.output import complain
from uxgauge.model.comparison import Comparison
from uxgauge.model.errors import InputError, MeasureError
from uxgauge.model.findings import SEVERITIES, Finding, Findings, Severity, at_least
from uxgauge.model.scores import Failure, FindingRef
from uxgauge.model.wording import counted
from uxgauge.report import terminal

GATE_FAILED = 1
MOST_WARNINGS = 10


def check_severity(given: str | None) -> Severity | None:
    floor = next((severity for severity in SEVERITIES if severity == (given or "").lower()), None)
    if given is not None and floor is None:
        raise InputError(f"--fail-on must be one of {', '.join(SEVERITIES)}, not {given!r}.")
    return floor


def failed_comparison(comparison: Comparison | None) -> list[str]:
    return [each.message for each in comparison.failures] if comparison else []


def failed_findings(findings: Sequence[Finding | FindingRef], floor: Severity | None) -> list[str]:
    found = [each for each in findings if floor and at_least(each.severity, floor)]
    return [f"{counted(len(found), 'finding')} at {floor} or worse, such as: {found[0].title}"] if found else []


def exit_code(findings: Findings, floor: Severity | None, failed: Sequence[str], errors: Sequence[Failure] = ()) -> int:
    """Says what went wrong. A file that could not be checked cannot pass ``--fail-on``."""
    for warning in (*findings.unreadable, *findings.warnings[:MOST_WARNINGS]):
        complain(warning, label="warning")
    if len(findings.warnings) > MOST_WARNINGS:
        complain(f"And {len(findings.warnings) - MOST_WARNINGS} more, which `check --json` lists.", label="warning")
    for reason in failed:
        complain(reason, label="gate failed")
    if floor and findings.unreadable:
        complain(f"{counted(len(findings.unreadable), 'file')} could not be checked, so --fail-on cannot pass.")
        return unmeasured(errors) or MeasureError.exit_code
    return unmeasured(errors) or (GATE_FAILED if failed else 0)


def unmeasured(errors: Sequence[Failure]) -> int:
    for line in terminal.failures(errors):
        complain(line)
    return MeasureError.exit_code if errors else 0
