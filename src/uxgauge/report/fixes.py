"""The outcome of ``fix``, in words and for the terminal."""

import shlex
from collections.abc import Iterator, Sequence
from pathlib import Path

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from uxgauge.model.fixes import Fix, Fixes, ManualFix
from uxgauge.model.locations import SourceLocation
from uxgauge.model.scores import Reward
from uxgauge.model.wording import counted, one_line, shortened
from uxgauge.report import figures
from uxgauge.report.causes import by_cause
from uxgauge.report.sources import place
from uxgauge.rules.causes import places_of

MOST_FIXES, MOST_MANUAL, MOST_SOURCES = 8, 5, 3
LONGEST_SUMMARY = 220


def headline(fixes: Fixes, report: Reward) -> str:
    if not fixes.fixes:
        return "No repair could be proven." if fixes.dropped else "Found nothing that CSS would mend."
    mended = {name for each in fixes.fixes for name in each.defects}
    grave = by_cause(each for each in report.defects if each.level != "advice")
    outcomes = [[each.id in mended for each in cause.defects] for cause in grave]
    whole, partly = sum(map(all, outcomes)), sum(any(each) and not all(each) for each in outcomes)
    share = f", and mend {whole} of {counted(len(grave), 'cause')} of broken defects and faults" * bool(grave)
    share += f", and {partly} in part" * bool(partly)
    count = "The proven fix raises" if len(fixes.fixes) == 1 else f"The {len(fixes.fixes)} proven fixes raise"
    share = share.replace("mend", "mends") if len(fixes.fixes) == 1 else share
    return f"{count} the reward from {fixes.base:.1f} to {fixes.reward:.1f}{share}. The gate passes."


def places(sources: Sequence[SourceLocation]) -> str:
    return files(list(dict.fromkeys(map(place, sources))))


def files(names: Sequence[str]) -> str:
    more = len(names) - MOST_SOURCES
    return one_line(", ".join(names[:MOST_SOURCES])) + f" and {more} more" * (more > 0)


def extent(fix: Fix, report: Reward) -> str:
    return counted(len(places_of(each for each in report.defects if each.id in fix.defects)), "place")


def where(manual: ManualFix) -> str:
    others = len(manual.locators) - 1
    return places(manual.sources) or shortened(manual.locators[0], 80) + f" and {others} more" * bool(others)


def summary(fixes: Fixes, report: Reward) -> RenderableType:
    notes = (Text.assemble(("Note  ", "bold yellow"), one_line(each)) for each in fixes.notes)
    return Group(Text(headline(fixes, report), "bold"), Text(), *_kept(fixes, report), *_manual(fixes), *notes)


def apply_line(patch: Path, project: Path | None) -> Text:
    """The patch's paths start at the project's folder."""
    is_here = project is None or project.resolve() == Path.cwd()
    command = ["git", "apply", str(patch)] if is_here else ["git", "-C", str(project), "apply", str(patch.resolve())]
    return Text.assemble(("Apply  ", "bold"), one_line(shlex.join(command)))


def _kept(fixes: Fixes, report: Reward) -> Iterator[RenderableType]:
    table = Table.grid(padding=(0, 1))
    table.add_column(justify="right", style="green", no_wrap=True)
    table.add_column(overflow="fold")
    for each in fixes.fixes[:MOST_FIXES]:
        about = f" {extent(each, report)}"
        line = Text.assemble(
            shortened(each.summary, LONGEST_SUMMARY),
            (about, "dim"),
            (f" {places((*each.sources, *each.added))}", "cyan"),
        )
        table.add_row(figures.gain(each.gain), line)
    rest = {"more": len(fixes.fixes) - MOST_FIXES, "that were dropped": len(fixes.dropped)}
    if others := " and ".join(f"{count} {what}" for what, count in rest.items() if count > 0):
        table.add_row("", Text(f"fixes.json has {others}.".replace("1 that were", "1 that was"), "dim"))
    yield from (table, Text()) if table.rows else ()


def _manual(fixes: Fixes) -> Iterator[RenderableType]:
    if fixes.manual:
        yield Text.assemble(("Left to you", "bold"), (f"  {counted(len(fixes.manual), 'cause')}", "dim"))
        table = Table.grid(padding=(0, 1))
        table.add_column(overflow="fold")
        for each in fixes.manual[:MOST_MANUAL]:
            table.add_row(Text.assemble((one_line(each.rules[0]), "bold"), (f"  {where(each)}", "cyan")))
            table.add_row(Text(f"  {shortened(each.summary, LONGEST_SUMMARY)}"))
        yield from (table, Text())
