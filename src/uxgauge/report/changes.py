"""A comparison for the terminal. Each failure's next step and waiver go to standard error, with the exit code."""

from collections.abc import Iterator, Mapping

from msgspec.structs import replace
from rich.console import Group, RenderableType
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from uxgauge.model.comparison import CellChange, Change, Comparison, GateResult
from uxgauge.model.wording import counted, in_words, one_line, shortened
from uxgauge.report import story
from uxgauge.report.causes import Cause
from uxgauge.report.terminal import cause_title, source_line

MOST_ROWS, MOST_CAUSES, LONGEST_LINE = 8, 3, 220
_COLORS = {"better": "bold green", "worse": "bold red", "unchanged": "bold"}
_SECTION_COLORS = {"failing": "bold red", "fixed": "bold green"}


def with_all_gates(comparison: Comparison, gate: GateResult) -> Comparison:
    """For a reader, who must not be told that the gate passes where ``--min`` or ``--fail-on`` fails."""
    whole = replace(comparison, failures=gate.failures, passed=gate.passed, notes=(*gate.errors, *comparison.notes))
    if gate.passed or not comparison.passed:
        return whole
    why = next(iter((*(each.message for each in gate.failures), *gate.errors)))
    return replace(
        whole, summary=f"The gate fails: {why} The comparison with the base alone would pass.", why_passed=""
    )


def comparison_summary(comparison: Comparison) -> RenderableType:
    tables = (_table("Scorer", comparison.by_category), _table("Cell", story.by_cell(comparison)))
    said = [*story.gone_pages(comparison), story.base_account(comparison), story.reward_change(comparison)]
    return Group(
        Text(one_line(comparison.summary), _COLORS[comparison.verdict if comparison.passed else "worse"]),
        *(line for section in story.sections(comparison) for line in _section(section, comparison)),
        Text(),
        *(Text(shortened(each, 600)) for each in said),
        *(Text.assemble(("Note  ", "bold yellow"), one_line(note)) for note in comparison.notes),
        *(part for table in tables if table.row_count for part in (Text(), table)),
    )


def _section(section: story.Section, comparison: Comparison) -> Iterator[RenderableType]:
    """An error comes before the defects that it may have caused."""
    yield Text()
    yield Text.assemble((section.title, _SECTION_COLORS.get(section.key, "bold")), (f"  {section.amount}", "dim"))
    for finding in section.findings[:MOST_CAUSES]:
        yield _indented(Text(shortened(finding.title, LONGEST_LINE)), 2)
    if (more := len(section.findings) - MOST_CAUSES) > 0:
        yield Text(f"  and {counted(more, 'more finding')}", "dim")
    for cause in section.causes[:MOST_CAUSES]:
        if section.key == "removals":
            more = len(cause.places) - 1
            yield _indented(
                Text(
                    shortened(cause.defects[0].message, LONGEST_LINE)
                    + f" And {counted(more, 'more place')}." * bool(more)
                ),
                2,
            )
            continue
        yield _indented(cause_title(cause), 2)
        if section.key not in story.OF_THE_BASE:
            yield from (_indented(line, 4) for line in _details(cause, section.key, comparison))
    if others := section.causes[MOST_CAUSES:]:
        rules = in_words(list(dict.fromkeys(each.defects[0].rule for each in others)))
        yield Text(f"  and {counted(len(others), 'more cause')}: {shortened(rules, 80)}", "dim")


def _details(cause: Cause, key: str, comparison: Comparison) -> Iterator[Text]:
    first = cause.defects[0]
    yield Text(shortened(first.message, LONGEST_LINE))
    if worsening := comparison.worsening.get(first.id):
        yield Text(shortened(worsening.reason, LONGEST_LINE))
    yield from [Text(one_line(origin))] if (origin := story.origin(cause)) else source_line(cause)
    if key == "failing":
        yield Text.assemble(("Fix: ", "bold"), shortened(first.fix, LONGEST_LINE))
    elif first.waived:
        yield Text.assemble(("Waived: ", "bold"), shortened(first.waived, LONGEST_LINE))


def _indented(text: Text, columns: int) -> Padding:
    return Padding(text, (0, 0, 0, columns), expand=False)


def _table(title: str, changes: Mapping[str, Change | CellChange]) -> Table:
    rows = story.moved(changes)
    largest = sorted(rows, key=lambda row: -abs(row[1].delta))[:MOST_ROWS]
    table = Table(box=None, padding=(0, 2, 0, 0), header_style="bold")
    table.add_column(title + (f" ({len(rows) - len(largest)} more)" if len(rows) > MOST_ROWS else ""))
    for heading in ("Before", "After", "Change"):
        table.add_column(heading, justify="right")
    for name, each, parts in (row for row in rows if row in largest):
        change = Text(f"{each.delta:+.1f}", "green" if each.delta > 0 else "red")
        table.add_row(
            Text(shortened(name, 60)),
            f"{each.base:.1f}",
            f"{each.candidate:.1f}",
            change,
            *[Text(parts, "dim")] * bool(parts),
        )
    return table
