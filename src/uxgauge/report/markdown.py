"""A run or a comparison as Markdown, short enough for a pull request's comment."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence

from uxgauge.model.comparison import CellChange, Change, Comparison
from uxgauge.model.scores import WHOLE_SCREEN, Defect, FindingRef, Reward
from uxgauge.model.wording import counted, shortened
from uxgauge.report.causes import by_cause
from uxgauge.report.changes import by_cell, moved, tally
from uxgauge.report.figures import cell_name, group_means, group_name, stale_waivers

MOST_ROWS, MOST_FIXES = 20, 10
_ENTITIES = {"&": "&amp;", "<": "&lt;", ">": "&gt;"}


def escaped(text: str, limit: int = 300) -> str:
    """Text that stays text: no markup, no link, no mention and no reference to an issue."""
    plain = re.sub(r"[\\`*_\[\]|~$!&<>]", lambda sign: _ENTITIES.get(sign[0], f"\\{sign[0]}"), shortened(text, limit))
    return re.sub(r"(@|#(?=\d+\b)|:(?=//|\w+:)|(?i:www)(?=\.))", r"\1&#8203;", plain)


def as_markdown(report: Reward) -> str:
    headline = (
        "not scored"
        if not (report.cells or report.errors)
        else "no reward"
        if report.reward is None
        else f"{report.reward:.1f} / 100"
    )
    parts = [
        f"## uxgauge: {headline}",
        *_list(f"{escaped(each.cell)}: {escaped(each.error)}" for each in report.errors),
    ]
    if worst := report.worst_cell:
        means = group_means(report)
        parts += _table(
            [escaped(group_name(each)) for each in means],
            [["n/a" if mean is None else f"{mean:.0f}" for mean in means.values()]],
        )
        parts.append(
            f"The worst of {counted(len(report.cells), 'cell')} is {escaped(cell_name(worst))}, at {worst.reward:.1f}."
        )
    parts += [*_defects("Fix first", report.defects), *_findings("Findings", report.findings), *_waivers(report)]
    return "\n\n".join(parts) + "\n"


def comparison_as_markdown(comparison: Comparison, candidate: Reward) -> str:
    parts = [f"## uxgauge: {comparison.verdict} ({comparison.delta:+.1f})", escaped(comparison.summary, 500)]
    parts += _list(f"The gate also fails: {escaped(each.message)}" for each in comparison.failures[1:])
    parts += _list(map(escaped, comparison.notes))
    parts += [*_changes("Scorer", comparison.by_category), *_changes("Cell", by_cell(comparison))]
    parts += _list([f"Findings: {tally(comparison.findings)}", f"Defects: {tally(comparison.defects)}"])
    parts += [*_findings("New findings", comparison.findings.new), *_defects("New defects", comparison.defects.new)]
    parts += _defects("Removed, not fixed", comparison.defects.removed, with_fix=False)
    parts += [*_defects("Fixed", comparison.defects.fixed, with_fix=False), *_waivers(candidate)]
    return "\n\n".join(parts) + "\n"


def _list(items: Iterable[str]) -> list[str]:
    return ["\n".join(lines)] if (lines := [f"- {item}" for item in items][:MOST_ROWS]) else []


def _table(head: Sequence[str], rows: Sequence[Sequence[str]], limit: int = MOST_ROWS) -> Iterator[str]:
    if rows:
        yield "\n".join(f"| {' | '.join(row)} |" for row in (head, ["---"] * len(head), *rows[:limit]))
    if len(rows) > limit:
        yield f"And {len(rows) - limit} more."


def _changes(title: str, changes: Mapping[str, Change | CellChange]) -> Iterator[str]:
    rows = [
        [escaped(name), f"{each.base:.1f}", f"{each.candidate:.1f}", f"{each.delta:+.1f}"]
        for name, each in moved(changes)
    ]
    return _table([title, "Before", "After", "Change"], rows)


def _defects(title: str, defects: Iterable[Defect], *, with_fix: bool = True) -> Iterator[str]:
    rows = []
    for cause in by_cause(defects):
        first, others = cause.defects[0], len(cause.places) - 1
        where = (
            "" if first.locator == WHOLE_SCREEN else escaped(first.locator, 80) + f" and {others} more" * bool(others)
        )
        said = escaped(first.message) + " (estimated)" * first.estimated
        rows.append([f"{cause.gain:.1f}", escaped(first.rule), where, said, *[escaped(first.fix)] * with_fix])
    if rows:
        yield f"### {title}"
        yield from _table(["Points", "Rule", "Where", "What", *["Fix"] * with_fix], rows, MOST_FIXES)


def _findings(title: str, findings: Sequence[FindingRef]) -> Iterator[str]:
    if findings:
        yield f"### {title}"
        rows = [[each.severity.upper() + " (waived)" * bool(each.waived), escaped(each.title)] for each in findings]
        yield from _table(["Severity", "Finding"], rows)


def _waivers(report: Reward) -> Iterator[str]:
    if report.waivers:
        yield "### Waivers"
        rows = [
            [*map(escaped, (each.rule, each.locator or "anywhere", each.reason)), str(each.matched)]
            for each in report.waivers
        ]
        yield from _table(["Rule", "Where", "Reason", "Matches"], rows)
        yield from _list(map(escaped, stale_waivers(report)))
