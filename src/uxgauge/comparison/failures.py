"""The reasons for which a comparison fails its gate."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from uxgauge.comparison.pairing import CellPair
from uxgauge.model.comparison import CellChange, DefectChanges, GateFailure, Worsening
from uxgauge.model.crawl import CrawledPage
from uxgauge.model.findings import at_least
from uxgauge.model.scores import LEVELS, LOST_CONTENT, SPREAD, CellScore, Defect, FindingRef, Level, Reward
from uxgauge.model.wording import counted, in_words, shortened

CELL_MARGIN = 2.5
"""One cell may drop by this much more than the tolerance."""
MOST_REMOVED = 0.25
LONGEST_QUOTE = 160
_NOUNS: dict[Level, str] = {"broken": "broken defect", "fault": "fault"}


def gating(defects: Iterable[Defect], floor: Level = "fault") -> list[Defect]:
    """Those of this level or worse that are not waived: the gravest first, and our own words before axe's."""
    found = (each for each in defects if not each.waived and LEVELS.index(each.level) <= LEVELS.index(floor))
    return sorted(found, key=lambda each: (LEVELS.index(each.level), bool(each.severity), -each.gain))


def described(defects: Sequence[Defect], adjective: str = "") -> str:
    """Such as "1 new broken defect and 2 new faults, such as overlap: ...", ending in the first one's message."""
    amounts = " and ".join(_amounts(defects, adjective))
    example = f"{defects[0].rule}: {shortened(defects[0].message, LONGEST_QUOTE)}"
    return f"{amounts}, {'such as ' * (len(defects) > 1)}{example}"


def _amounts(defects: Sequence[Defect], adjective: str = "") -> list[str]:
    counts = {noun: sum(each.level == level for each in defects) for level, noun in _NOUNS.items()}
    return [counted(count, f"{adjective} {noun}".strip()) for noun, count in counts.items() if count]


def ids(defects: Iterable[Defect]) -> tuple[str, ...]:
    return tuple(each.id for each in defects)


def _is_grave(each: Defect | FindingRef) -> bool:
    return each.severity is not None and at_least(each.severity, "high") and not each.waived


def unjudged(defects: DefectChanges[Defect], findings: DefectChanges[FindingRef]) -> str:
    """How much of what the base was not checked for would fail the gate if it were new, such as "2 faults"."""
    found = gating(each for each in defects.newly_checked if each.rule != LOST_CONTENT)
    rules = {each.rule for each in found}
    grave = sum(_is_grave(each) and each.check_id not in rules for each in findings.newly_checked)
    return in_words([*_amounts(found), *[counted(grave, "critical or high finding")] * bool(grave)])


def _on_new_page(cells: Sequence[str], new_pages: Mapping[str, str]) -> str:
    return f" It is on the new page {shortened(new_pages[cells[0]], 60)}." if cells and cells[0] in new_pages else ""


def new_defects(defects: DefectChanges[Defect], new_pages: Mapping[str, str]) -> Iterator[GateFailure]:
    """axe's grave nodes are left to ``new_findings``, and what a reference misses to ``lost_content``.

    ``new_pages`` has the scenario of each cell of a new page.
    """
    if found := gating(each for each in defects.new if not _is_grave(each) and each.rule != LOST_CONTENT):
        yield GateFailure("new-defect", described(found, "new") + _on_new_page(found[0].cells, new_pages), ids(found))


def broken_pages(pages: Sequence[CrawledPage]) -> Iterator[GateFailure]:
    if pages:
        first = f"{shortened(pages[0].address, LONGEST_QUOTE)}. {shortened(pages[0].reason, LONGEST_QUOTE)}"
        yield GateFailure("broken-page", f"{counted(len(pages), 'page')} newly failed to load, such as {first}")


def lost_content(lost: Sequence[Defect]) -> Iterator[GateFailure]:
    if found := [each for each in lost if not each.waived]:
        others = f" It lacks {counted(len(found) - 1, 'more thing')} too." * (len(found) > 1)
        message = f"content is lost. {found[0].message}{others} If that is meant, use --allow-removal."
        yield GateFailure("lost-content", message, ids(found))


def worsened_defects(defects: DefectChanges[Defect], worsening: Mapping[str, Worsening]) -> Iterator[GateFailure]:
    if found := gating(defects.worsened):
        reason = shortened(worsening[found[0].id].reason, LONGEST_QUOTE)
        yield GateFailure("worsened", f"{described(found, 'worsened')} {reason}", ids(found))


def new_findings(
    findings: DefectChanges[FindingRef], defects: DefectChanges[Defect], new_pages: Mapping[str, str]
) -> Iterator[GateFailure]:
    nodes = list(filter(_is_grave, defects.new))
    rules = {each.rule for each in defects.new if each.severity}
    found = [(f"{each.rule} on {each.locator}", each.cells) for each in nodes]
    found += [(each.title, each.cells) for each in findings.new if _is_grave(each) and each.check_id not in rules]
    if found:
        count, (title, cells) = counted(len(found), "new critical or high finding"), found[0]
        message = f"{count}, such as {shortened(title, LONGEST_QUOTE)}.{_on_new_page(cells, new_pages)}"
        yield GateFailure("new-finding", message, ids(nodes))


def drops(steady: float, cells: Sequence[CellChange], tolerance: float) -> Iterator[GateFailure]:
    worst, limit = min(cells, key=lambda cell: cell.steady_delta, default=None), tolerance + CELL_MARGIN
    if steady < -tolerance:
        yield GateFailure("reward-drop", f"the reward fell by {-steady:.2f}, and the tolerance is {tolerance:g}.")
    elif worst and worst.steady_delta < -limit:
        message = f"{worst.id} fell by {-worst.steady_delta:.1f}, and one cell may fall by {limit:g}."
        yield GateFailure("cell-drop", message)


def lost_measurements(base: Reward, pairs: Sequence[CellPair], *, is_part: bool = False) -> Iterator[GateFailure]:
    def measured(cell: CellScore) -> set[str]:
        return {each.name for each in cell.categories if each.available}

    kept = {before.id for before, _ in pairs}
    if (cells := [cell.id for cell in base.cells if cell.id not in kept]) and not is_part:
        yield GateFailure(
            "lost-cell", f"the candidate lacks {counted(len(cells), 'cell')} of the base, such as {cells[0]}."
        )
    lost = {name for before, after in pairs for name in measured(before) - measured(after)}
    if scorers := sorted(lost - {SPREAD} if cells else lost):
        yield GateFailure("lost-scorer", f"the candidate was not measured by {', '.join(scorers)}, and the base was.")


def removals(pairs: Sequence[CellPair]) -> Iterator[GateFailure]:
    losses = [
        (1 - now / then, what, after.id)
        for before, after in pairs
        for what, then, now in (
            ("text", before.amounts.characters, after.amounts.characters),
            ("controls", before.amounts.controls, after.amounts.controls),
        )
        if then
    ]
    share, what, cell = max(losses, default=(0.0, "", ""))
    if share > MOST_REMOVED:
        yield GateFailure("removal", f"{cell} lost {share:.0%} of its {what}. If that is meant, use --allow-removal.")
