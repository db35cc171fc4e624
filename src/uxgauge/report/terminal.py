"""The summary of a run, on one screen. Everything from a page goes in as ``Text``, which rich never reads as markup."""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from uxgauge.model.comparison import Comparison
from uxgauge.model.findings import Findings
from uxgauge.model.scores import FAILED_REQUEST, GROUPS, WHOLE_SCREEN, CellScore, Reward
from uxgauge.model.wording import counted, one_line, shortened
from uxgauge.report import controls, figures, pages, sources, story
from uxgauge.report.causes import Cause, by_cause, fix_first
from uxgauge.report.figures import cell_name, group_means, setup_name
from uxgauge.report.findings import severity_line
from uxgauge.report.flows import flows_in
from uxgauge.report.requests import MOST_REQUESTS, failed_requests
from uxgauge.report.unchecked import main_gaps

TOP_FIXES = 3
MOST_ROWS, MOST_COLUMNS = 5, 4
NAME_WIDTH = 24
MOST_NOTES, MOST_PROBLEMS = 2, 5
LONGEST_SELECTOR = 44
_COLORS = {"good": "green", "fair": "yellow", "poor": "red", "broken": "red", "fault": "yellow", "advice": "blue"}


def summary(report: Reward, findings: Findings, comparison: Comparison | None = None) -> RenderableType:
    """Where a comparison fails, that has said what to fix first."""
    report = story.with_changes(report, comparison)
    repeated = len(report.findings) - len(story.beyond_defects(report.findings, report.defects))
    parts: list[RenderableType] = [*_failed_requests(report), _headline(report), *_crawl(report)]
    if report.cells:
        parts += [Text(), _scorers(report), Text(), _cells(report), *_worst(report), *_flows(report), _levels(report)]
    parts += [severity_line(findings, names_skipped=True, repeated=repeated), *_not_checked(report), *_notes(report)]
    if any(not each.waived for each in report.defects) and not (comparison and comparison.failing):
        parts += [Text(), _fixes(report)]
    return Group(*parts, Text())


def files(folder: Path, names: str) -> Text:
    return Text.assemble(("Files  ", "bold"), one_line(str(folder)), (f"  {names}", "dim"))


def report_line(path: Path) -> Text:
    return Text.assemble(("Report  ", "bold"), one_line(str(path)))


def cause_title(cause: Cause) -> Text:
    first, others = cause.defects[0], len(cause.places) - 1
    where = "" if first.locator == WHOLE_SCREEN else f"  {_tail(first.locator)}"
    return Text.assemble(
        (f"{cause.level} ", _COLORS[cause.level]),
        (one_line(first.rule), "bold"),
        (where + f" and {others} more" * bool(others), "cyan"),
        f"  {' '.join(filter(None, (cause.widths, cause.on_pages, cause.setting)))}".rstrip(),
    )


def source_line(cause: Cause) -> Iterator[Text]:
    """Only the place to change, and what stands there."""
    if source := sources.to_change(cause):
        more = f" and {counted(others, 'more place')}" if (others := sources.other_places(cause)) else ""
        place, what = shortened(sources.place(source), 220), shortened(sources.what(source), 80)
        yield Text.assemble(("Source: ", "bold"), (place, "cyan"), f" ({what}){more}")


def _tail(locator: str) -> str:
    """Selectors differ at their ends."""
    return shortened(locator[::-1], LONGEST_SELECTOR)[::-1]


def _number(value: float, digits: int = 0) -> Text:
    return Text(f"{value:.{digits}f}", _COLORS[figures.grade(value)])


def _factors(score: Reward | CellScore) -> Text:
    return Text(f" ({factors})" if (factors := figures.factors(score)) else "", "not bold")


def _cell_value(cell: CellScore) -> Text:
    broken = f"({cell.weighted_mean:.1f} x {figures.intact(cell.intact)}) " if figures.factors(cell) else ""
    return Text.assemble((broken, "dim"), _number(cell.reward, 1))


def _failed_requests(report: Reward) -> Iterator[Text]:
    requests = failed_requests(report)
    for request in requests[:MOST_REQUESTS]:
        yield Text.assemble(("Failed request  ", "bold red"), one_line(request))
    if len(requests) > MOST_REQUESTS:
        yield Text(f"  and {len(requests) - MOST_REQUESTS} more in reward.json", "dim")


def _headline(report: Reward) -> Text:
    if report.reward is None:
        return Text(f"No reward: {counted(len(report.errors), 'cell')} could not be measured", "bold red")
    scorers = f"{len(report.by_category)} of {len(report.scorer_versions)} scorers measured"
    facts = f"  {counted(len(report.cells), 'cell')}, {scorers}"
    return Text.assemble(
        "Reward ", _number(report.reward, 1), " / 100", _factors(report), (facts, "not bold dim"), style="bold"
    )


def _crawl(report: Reward) -> Iterator[Text]:
    if report.crawl:
        yield Text.assemble(("Pages  ", "bold"), pages.tally(report.crawl))
        problems = pages.problems(report.crawl)
        for label, problem in problems[:MOST_PROBLEMS]:
            yield Text.assemble((f"{label}  ", "bold yellow"), problem)
        if len(problems) > MOST_PROBLEMS:
            yield Text(f"  and {len(problems) - MOST_PROBLEMS} more in the report", "dim")


def _scorers(report: Reward) -> Table:
    table = Table.grid(padding=(0, 1))
    groups: dict[str, list[Text]] = defaultdict(list)
    for result in report.cells[0].categories:
        mean = report.by_category.get(result.name)
        groups[result.category].append(
            Text.assemble(f"{one_line(result.name)} ", _number(mean.mean) if mean else ("n/a", "dim"))
        )
    for (letter, scorers), mean_of_group in zip(groups.items(), group_means(report).values(), strict=True):
        value = Text("n/a", "dim") if mean_of_group is None else _number(mean_of_group)
        value.justify = "right"
        table.add_row(
            Text(f"{one_line(letter)} {GROUPS.get(letter, '')}", "bold"), value, Text(" ") + Text("  ").join(scorers)
        )
    return table


def _cells(report: Reward) -> RenderableType:
    """Scenarios down and devices across. A large matrix shows its lowest rows and columns."""
    rewards = {(cell.scenario, setup_name(cell)): cell for cell in report.cells}
    lowest_first = sorted(rewards, key=lambda place: rewards[place].reward)
    rows, columns = (
        [name for name in dict.fromkeys(place[axis] for place in rewards) if name in kept]
        for axis, limit in enumerate((MOST_ROWS, MOST_COLUMNS))
        for kept in [list(dict.fromkeys(place[axis] for place in lowest_first))[:limit]]
    )
    hidden = sum(scenario not in rows or setup not in columns for scenario, setup in rewards)
    table = Table(box=None, padding=(0, 2, 0, 0), header_style="bold")
    table.add_column(f"Cells ({hidden} more)" if hidden else "Cells")
    for setup in columns:
        table.add_column(Text(setup), justify="right")
    for scenario in rows:
        values = (_cell_value(rewards[scenario, setup]) if (scenario, setup) in rewards else "-" for setup in columns)
        name = one_line(scenario)  # long names, such as those of one test suite, differ at their ends
        table.add_row(Text(name if len(name) <= NAME_WIDTH else f"…{name[1 - NAME_WIDTH :]}"), *values)
    return table


def _worst(report: Reward) -> Iterator[Text]:
    if (cell := figures.worst_cell(report)) and report.worst_category:
        worst = ("Worst cell  ", "bold"), f"{cell_name(cell)} ", _number(cell.reward, 1), _factors(cell), "  "
        scorer = ("Worst scorer  ", "bold"), one_line(report.worst_category)
        yield Text.assemble(*(worst if len(report.cells) > 1 else ()), *scorer)


def _flows(report: Reward) -> Iterator[Text]:
    """Each flow's seconds on the device where it takes longest, and each failure."""
    seconds: dict[str, float] = {}
    failed: dict[str, str] = {}
    for device, flow in flows_in(report):
        if flow.seconds is None:
            failed.setdefault(flow.name, f"on {device}, {flow.error}. See {flow.shot}")
        else:
            seconds[flow.name] = max(seconds.get(flow.name, 0.0), flow.seconds)
    if seconds:
        yield Text.assemble(
            ("Flows  ", "bold"), "  ".join(f"{one_line(name)} {time:.1f} s" for name, time in seconds.items())
        )
    for name, reason in failed.items():
        yield Text.assemble((f"Flow {one_line(name)} failed ", "bold red"), one_line(reason))


def _notes(report: Reward) -> Iterator[Text]:
    notes = [*(report.crawl.notes if report.crawl else ())]
    notes += dict.fromkeys(note for cell in report.cells for note in cell.notes if FAILED_REQUEST not in note)
    for note in notes[:MOST_NOTES]:
        yield Text.assemble(("Note  ", "bold yellow"), one_line(note))
    if len(notes) > MOST_NOTES:
        yield Text(f"  and {counted(len(notes) - MOST_NOTES, 'more note')} in reward.json", "dim")


def _levels(report: Reward) -> Text:
    found = figures.by_level(report.defects).items()
    levels = [Text(figures.level_amount(level, own), _COLORS[level] if own else "dim") for level, own in found]
    levels += [Text(waived, "dim")] if (waived := figures.waived_amount(report.defects)) else []
    tried = Text.assemble(("  Controls  ", "bold"), said) if (said := controls.tally(report)) else ""
    return Text.assemble(("Defects  ", "bold"), Text("  ").join(levels), tried)


def _not_checked(report: Reward) -> Iterator[Text]:
    if gap := main_gaps(report):
        yield Text.assemble(("Not checked  ", "bold yellow"), shortened(gap, 220))


def _fixes(report: Reward) -> RenderableType:
    table = Table.grid(padding=(0, 1))
    table.add_column(justify="right", style="green", no_wrap=True)
    table.add_column(overflow="fold")
    causes = fix_first(every := by_cause(report.defects))
    if not causes:
        return Text.assemble(("Fix first", "bold"), "  Nothing that would gain much.")
    for cause in causes[:TOP_FIXES]:
        first, title = cause.defects[0], cause_title(cause)
        table.add_row(figures.gain(cause.gain), Text("\n").join((title, Text(shortened(first.message, 220)))))
        fix = Text.assemble(("Fix: ", "bold"), shortened(first.fix, 220))
        table.add_row("", Text("\n").join((fix, *source_line(cause))))
    return Group(Text.assemble(("Fix first", "bold"), (f"  of {counted(len(every), 'cause')}", "dim")), table)
