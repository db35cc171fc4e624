"""A comparison in words, which every format shows alike, and its summary for the terminal."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from msgspec.structs import replace
from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from uxgauge.model.comparison import CellChange, Change, Comparison, DefectChanges, GateResult
from uxgauge.model.findings import at_least
from uxgauge.model.scores import NOISY, SPREAD, CellScore, Defect, FindingRef, Reward
from uxgauge.model.wording import counted, in_words, one_line, shortened
from uxgauge.report.causes import Cause, by_cause
from uxgauge.report.figures import cell_name, intact
from uxgauge.report.terminal import cause_title, source_line

MOST_ROWS, MOST_CAUSES = 8, 3
NOTICEABLE = 0.05
"""A smaller change would be shown as 0.0."""
TITLES = {
    "new": "New defects",
    "worsened": "Worsened defects",
    "lost": "Lost content",
    "newly_checked": "Defects that the base was not checked for",
    "removed": "Removed with their element, not fixed",
    "fixed": "Fixed defects",
}
FINDING_TITLES = {
    "new": "New findings",
    "newly_checked": "Findings that the base was not checked for",
    "removed": "Removed findings",
    "fixed": "Fixed findings",
}
_STATES = ("new", "worsened", "newly_checked", "fixed", "removed", "unchanged")
_COLORS = {"better": "green", "worse": "red", "unchanged": "none"}
_STATE_COLORS = {"new": "red", "worsened": "red", "lost": "red", "removed": "yellow", "fixed": "green"}


def with_all_gates(comparison: Comparison, gate: GateResult) -> Comparison:
    """For a page or a comment, which must not say that the gate passes where ``--min`` or ``--fail-on`` fails."""
    return replace(comparison, failures=gate.failures, passed=gate.passed)


def headline(comparison: Comparison) -> str:
    if not comparison.passed:
        return "The gate fails"
    return "The gate passes" + ", and the reward is higher" * (comparison.verdict == "better")


def why_passed(comparison: Comparison) -> str:
    if comparison.unjudged:
        return f"The gate cannot judge {comparison.unjudged} that the base was not checked for. All else passes."
    return "Nothing new is broken, no fault is new or worse, and the reward is within its tolerance."


def as_shown(change: Change | CellChange | Comparison) -> Change:
    """With one decimal, and the difference of those two figures, so that a row adds up for its reader."""
    return Change.of(round(change.base, 1), round(change.candidate, 1))


def factors(change: Change | CellChange | Comparison) -> str:
    """How the two figures behind a reward changed, where something is broken in either run."""
    if isinstance(change, Change) or not (change.weighted_mean and change.intact):
        return ""
    mean, share = change.weighted_mean, change.intact
    if min(share.base, share.candidate) >= 1:
        return ""
    means = f"{mean.base:.1f} to {mean.candidate:.1f}"
    return f"weighted mean {means}, intact {intact(share.base)} to {intact(share.candidate)}"


def moved(changes: Mapping[str, Change | CellChange]) -> list[tuple[str, Change, str]]:
    """Those that changed, the largest drop first: each one's name, its change as it is shown, and its factors."""
    rows = ((name, as_shown(each), factors(each)) for name, each in changes.items() if abs(each.delta) >= NOTICEABLE)
    return sorted((row for row in rows if row[1].delta), key=lambda row: row[1].delta)


def by_cell(comparison: Comparison, candidate: Reward | None = None) -> dict[str, CellChange]:
    """By the cells' names where the candidate is at hand, else by their ids."""
    names = {cell.id: cell_name(cell) for cell in candidate.cells} if candidate else {}
    return {names.get(cell.id, cell.id): cell for cell in comparison.cells}


def defects_in(comparison: Comparison, state: str) -> Sequence[Defect]:
    """``state`` is a key of ``TITLES``."""
    return comparison.lost_content if state == "lost" else getattr(comparison.defects, state)


def state_of(defect: Defect, comparison: Comparison) -> str:
    """Of a defect that fails the gate."""
    return "worsened" if defect.id in comparison.worsening else "lost" if defect in comparison.lost_content else "new"


def where(cause: Cause, cell: CellScore) -> str:
    """``cell`` is one that has it. What the sweep found belongs to a range of widths, and to no device."""
    first, others = cause.defects[0], len(cause.cells) - 1
    if first.widths and first.scorer == SPREAD:
        return f"{one_line(cell.scenario)}, {' to '.join(map(str, dict.fromkeys(first.widths)))} px wide"
    return cell_name(cell) + f" and {counted(others, 'other cell')}" * bool(others)


def failing_findings(comparison: Comparison) -> list[FindingRef]:
    """Those that fail the gate by themselves. An axe finding does so through its defects."""
    if all(each.rule != "new-finding" for each in comparison.failures):
        return []
    by_node = {each.rule for each in comparison.defects.new}
    new = (each for each in comparison.findings.new if not (each.waived or each.check_id in by_node))
    return [each for each in new if at_least(each.severity, "high")]


def extent(cause: Cause, state: str) -> str:
    """How many defects a cause stands for, so that the lists add up to the tally."""
    others = Counter(each.rule for each in cause.defects if each.rule != cause.defects[0].rule)
    twins = f", counting {in_words([f'{count} of {rule}' for rule, count in others.items()])}" if others else ""
    noun = {"lost": "lost element", "newly_checked": "defect"}.get(state, f"{state} defect")
    return counted(len(cause.defects), noun) + twins


def tally(changes: DefectChanges[Any]) -> str:
    counts = ((len(getattr(changes, state)), state.replace("_", " ")) for state in _STATES)
    return ", ".join(f"{count} {state}" for count, state in counts if count or state in ("new", "fixed"))


def defect_tally(comparison: Comparison) -> str:
    lost = f" Lost content: {counted(len(comparison.lost_content), 'element')}." if comparison.lost_content else ""
    return f"Defects, each counted once however many cells show it: {tally(comparison.defects)}.{lost}"


def finding_tally(comparison: Comparison) -> str:
    return f"Findings of the rubric: {tally(comparison.findings)}."


def reward_change(comparison: Comparison) -> str:
    """The gate judges another figure than the reward's own, so this says what each covers."""
    shown, steady = as_shown(comparison), round(comparison.steady_delta, 1)
    said = (
        f"The reward went from {shown.base:.1f} to {shown.candidate:.1f} ({shown.delta:+.1f})."
        if shown.delta
        else f"The reward stayed at {shown.candidate:.1f}."
    )
    if parts := factors(comparison):
        said += f" Its factors: {parts}."
    if abs(comparison.delta - comparison.steady_delta) >= NOTICEABLE:
        judged = f"changed by {steady:+.1f}" if steady else "did not change"
        said += f" Over the cells and scorers that both runs share, without {NOISY}, it {judged}: the gate judges that."
    elif steady != shown.delta and any(each.rule == "reward-drop" for each in comparison.failures):
        said += f" Before rounding, the gate judges a change of {comparison.steady_delta:+.2f}."
    return f"{said} The gate allows a fall of {comparison.tolerance:g}."


def verdict(comparison: Comparison) -> Text:
    return Text(one_line(comparison.summary), f"bold {_COLORS[comparison.verdict]}".removesuffix(" none"))


def comparison_summary(comparison: Comparison) -> RenderableType:
    tables = (_table("Scorer", comparison.by_category), _table("Cell", by_cell(comparison)))
    return Group(
        verdict(comparison),
        Text(),
        *(Text.assemble(("Reward    ", "bold"), parts) for parts in [factors(comparison)] if parts),
        Text.assemble(("Defects   ", "bold"), tally(comparison.defects)),
        *_causes(comparison),
        Text.assemble(("Findings  ", "bold"), tally(comparison.findings)),
        *(Text.assemble(("Note  ", "bold yellow"), one_line(note)) for note in comparison.notes),
        *(part for table in tables if table.row_count for part in (Text(), table)),
    )


def _table(title: str, changes: Mapping[str, Change | CellChange]) -> Table:
    rows = moved(changes)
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


def _causes(comparison: Comparison) -> Iterator[Text]:
    failing = {each.id for each in comparison.failing}
    for state, color in _STATE_COLORS.items():
        causes = by_cause(defects_in(comparison, state))
        for cause in causes[:MOST_CAUSES]:
            is_allowed = state == "lost" and failing.isdisjoint(each.id for each in cause.defects)
            yield Text.assemble((f"  {state:9}", color), cause_title(cause), ("  (allowed)" * is_allowed, "dim"))
            if state in ("new", "worsened"):
                yield from (Text(" " * 11) + line for line in source_line(cause))
        if others := causes[MOST_CAUSES:]:
            rules = in_words(list(dict.fromkeys(each.defects[0].rule for each in others)))
            yield Text(f"{'':11}and {counted(len(others), 'more cause')}: {shortened(rules, 80)}", "dim")
