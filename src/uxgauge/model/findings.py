"""The records of ``findings.jsonl``."""

from typing import Literal, get_args

from msgspec import Struct, field

Severity = Literal["critical", "high", "medium", "low"]
SEVERITIES: tuple[Severity, ...] = get_args(Severity)
RUBRIC_VERSION = "v1"


class Finding(Struct, frozen=True, kw_only=True):
    run_id: str
    rubric_version: str
    severity: Severity
    check: str
    fingerprint: str
    evidence_path: str
    suggested_priority: Severity
    scope: str
    check_id: str = field(name="checkId")
    locator: str
    title: str
    description: str
    recommendation: str


class Findings(Struct, frozen=True, kw_only=True):
    """The outcome of the rubric for one run."""

    run_id: str
    evaluated_at: str
    items: tuple[Finding, ...]
    applied: tuple[str, ...]
    skipped: dict[str, str]
    """Each check that did not run, with the reason."""
    collisions: int = 0
    warnings: tuple[str, ...] = ()
    unreadable: tuple[str, ...] = ()
    """What is wrong with each file that could not be checked."""
    cells: dict[str, tuple[str, ...]] = field(default_factory=dict)
    """By a console finding's fingerprint, the cells and flows that logged it."""


def at_least(severity: Severity, floor: Severity) -> bool:
    return SEVERITIES.index(severity) <= SEVERITIES.index(floor)
