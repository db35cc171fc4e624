"""A comparison for the terminal."""

from collections.abc import Iterator, Mapping
from typing import Any

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from uxgauge.model.comparison import CellChange, Change, Comparison, Fates
from uxgauge.model.scores import WHOLE_SCREEN
from uxgauge.model.wording import one_line, shortened
from uxgauge.report.causes import by_cause

MOST_ROWS, MOST_CAUSES = 8, 3
NOTICEABLE = 0.05
_COLORS = {"better": "green", "worse": "red", "unchanged": "none"}


def moved(changes: Mapping[str, Change | CellChange]) -> list[tuple[str, Change | CellChange]]:
    """Those that changed, the largest drop first."""
    return sorted(
        ((name, each) for name, each in changes.items() if abs(each.delta) >= NOTICEABLE), key=lambda row: row[1].delta
    )


def by_cell(comparison: Comparison) -> dict[str, CellChange]:
    return {cell.id: cell for cell in comparison.cells}


def tally(fates: Fates[Any]) -> str:
    return ", ".join(f"{len(getattr(fates, fate))} {fate}" for fate in Fates.__struct_fields__)


def verdict(comparison: Comparison) -> Text:
    return Text(one_line(comparison.summary), f"bold {_COLORS[comparison.verdict]}".removesuffix(" none"))


def comparison_summary(comparison: Comparison) -> RenderableType:
    tables = (_table("Scorer", comparison.by_category), _table("Cell", by_cell(comparison)))
    return Group(
        verdict(comparison),
        Text(),
        *(part for table in tables if table.row_count for part in (table, Text())),
        Text.assemble(("Findings  ", "bold"), tally(comparison.findings)),
        Text.assemble(("Defects   ", "bold"), tally(comparison.defects)),
        *_causes(comparison),
        *(Text.assemble(("Note  ", "bold yellow"), one_line(note)) for note in comparison.notes),
    )


def _table(title: str, changes: Mapping[str, Change | CellChange]) -> Table:
    rows = moved(changes)
    largest = sorted(rows, key=lambda row: -abs(row[1].delta))[:MOST_ROWS]
    table = Table(box=None, padding=(0, 2, 0, 0), header_style="bold")
    table.add_column(title + (f" ({len(rows) - len(largest)} more)" if len(rows) > MOST_ROWS else ""))
    for heading in ("Before", "After", "Change"):
        table.add_column(heading, justify="right")
    for name, each in (row for row in rows if row in largest):
        change = Text(f"{each.delta:+.1f}", "green" if each.delta > 0 else "red")
        table.add_row(Text(shortened(name, 60)), f"{each.base:.1f}", f"{each.candidate:.1f}", change)
    return table


def _causes(comparison: Comparison) -> Iterator[Text]:
    for fate, color in (("new", "red"), ("removed", "yellow"), ("fixed", "green")):
        for cause in by_cause(getattr(comparison.defects, fate))[:MOST_CAUSES]:
            first, others = cause.defects[0], len(cause.places) - 1
            where = "" if first.locator == WHOLE_SCREEN else f"  {shortened(first.locator, 60)}"
            yield Text.assemble(
                (f"  {fate:8}", color), one_line(first.rule), (where + f" and {others} more" * bool(others), "cyan")
            )
