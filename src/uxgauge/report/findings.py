"""The rubric's outcome for the terminal, by severity and by check."""

from collections.abc import Sequence

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from uxgauge.model.findings import SEVERITIES, Finding, Findings
from uxgauge.model.wording import one_line, shortened

MOST_FINDINGS = 10
_COLORS = dict(zip(SEVERITIES, ("red", "red", "yellow", "yellow"), strict=True))


def counts_by_severity(items: Sequence[Finding]) -> dict[str, int]:
    return {severity: sum(each.severity == severity for each in items) for severity in SEVERITIES}


def counts_by_check(findings: Findings) -> dict[str, int]:
    return {check: sum(each.check == check for each in findings.items) for check in findings.applied}


def severity_line(findings: Findings, *, names_skipped: bool = False, repeated: int = 0) -> Text:
    """``repeated`` of them are axe's words for defects that are counted already."""
    counts = counts_by_severity(findings.items)
    levels = (Text(f"{counts[each]} {each.upper()}", _COLORS[each] if counts[each] else "dim") for each in SEVERITIES)
    checks = f"{len(findings.applied)} of {len(findings.applied) + len(findings.skipped)} checks ran"
    if names_skipped and findings.applied and findings.skipped:
        checks = f"skipped: {', '.join(findings.skipped)}"
    aside = f"{repeated} in Defects; " * bool(repeated) + checks
    return Text.assemble(("Findings  ", "bold"), Text("  ").join(levels), (f"  ({aside})", "dim"))


def findings_summary(findings: Findings) -> RenderableType:
    checks = Table.grid(padding=(0, 2))
    for check, count in counts_by_check(findings).items():
        checks.add_row(check, str(count))
    for check, reason in findings.skipped.items():
        checks.add_row(check, Text(f"skipped: {one_line(reason)}"), style="dim")
    titles = Table.grid(padding=(0, 2))
    titles.add_column(no_wrap=True)
    titles.add_column(overflow="fold")
    for each in findings.items[:MOST_FINDINGS]:
        titles.add_row(Text(each.severity.upper(), _COLORS[each.severity]), Text(shortened(each.title, 200)))
    if (more := len(findings.items) - MOST_FINDINGS) > 0:
        titles.add_row("", f"and {more} more", style="dim")
    listed = Group(titles, Text()) if findings.items else Group()
    return Group(severity_line(findings), Text(), checks, Text(), listed)
