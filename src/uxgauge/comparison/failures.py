"""The reasons for which a comparison fails its gate. Each counts causes and then places, and has its next step."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence

from msgspec.structs import replace

from uxgauge.comparison.accidents import MOST_REMOVED
from uxgauge.comparison.findings import is_error
from uxgauge.comparison.pairing import CellPair
from uxgauge.comparison.steady import JudgedCell, steady_delta, with_steady_spread
from uxgauge.comparison.waivers import WaiverWriter
from uxgauge.model.comparison import DefectChanges, GateFailure, Worsening
from uxgauge.model.crawl import CrawledPage
from uxgauge.model.findings import at_least
from uxgauge.model.scores import LEVELS, LOST_CONTENT, SPREAD, CellScore, Defect, FindingRef, Level, Reward, axe_rule_of
from uxgauge.model.wording import counted, in_words, shortened
from uxgauge.rules.causes import Group, causes_of, in_places

CELL_MARGIN = 2.5
"""One cell may drop by this much more than the tolerance."""
LONGEST_QUOTE = 160
FIX_OR_WAIVE = "Fix it, or accept it with this waiver in uxgauge.toml."
ALLOW_REMOVAL = "If it is meant to go, use --allow-removal."
_NOUNS: dict[Level, str] = {"broken": "broken defect", "fault": "fault", "advice": "piece"}


def gating(defects: Iterable[Defect], floor: Level = "fault") -> list[Defect]:
    """Those of this level or worse that are not waived."""
    return [each for each in defects if not each.waived and LEVELS.index(each.level) <= LEVELS.index(floor)]


def ranked(defects: Iterable[Defect]) -> list[Group]:
    """An error before what it may have caused, then the gravest, and our own words before axe's."""
    return sorted(
        causes_of(defects), key=lambda own: (not _throws(own), LEVELS.index(_level(own)), bool(own[0].severity))
    )


def _throws(cause: Group) -> bool:
    return any(source.kind == "script" for source in cause[0].sources) or cause[0].rule == "control-throws"


def _level(cause: Group) -> Level:
    return min((each.level for each in cause), key=LEVELS.index)


def amounts(causes: Sequence[Group], adjective: str = "") -> str:
    """Such as "1 new broken defect and 2 new faults in 14 places"."""
    counts = {level: sum(_level(each) == level for each in causes) for level in LEVELS}
    named = [
        counted(count, f"{adjective} {_NOUNS[level]}".strip()) + " of advice" * (level == "advice")
        for level, count in counts.items()
        if count
    ]
    return in_words(named) + in_places(causes)


def described(causes: Sequence[Group], adjective: str = "") -> str:
    """The amounts, ending in the first cause's message and in the declaration that changed."""
    first = causes[0][0]
    example = f"{first.rule}: {shortened(first.message, LONGEST_QUOTE)}"
    return f"{amounts(causes, adjective)}, {'such as ' * (len(causes) > 1)}{example}{_origin(first)}"


def _origin(defect: Defect) -> str:
    return f" It comes from {defect.changed.named}." if defect.changed else ""


def members(causes: Iterable[Group]) -> list[Defect]:
    return [each for cause in causes for each in cause]


def ids(defects: Iterable[Defect]) -> tuple[str, ...]:
    return tuple(each.id for each in defects)


def _is_grave(each: Defect | FindingRef) -> bool:
    return each.severity is not None and at_least(each.severity, "high") and not each.waived


def unjudged(defects: DefectChanges[Defect], findings: DefectChanges[FindingRef]) -> str:
    """How much of what the base was not checked for would fail the gate if it were new, such as "2 faults"."""
    found = gating(each for each in defects.newly_checked if each.rule != LOST_CONTENT)
    rules = {each.rule for each in found}
    grave = sum(_is_grave(each) and each.check_id not in rules for each in findings.newly_checked)
    return in_words(
        list(filter(None, (amounts(causes_of(found)), counted(grave, "critical or high finding") * bool(grave))))
    )


class Reasons:
    """Words the failures of one comparison. ``new_pages`` has the scenario of each cell of a new page."""

    def __init__(
        self,
        candidate: Reward,
        defects: DefectChanges[Defect],
        findings: DefectChanges[FindingRef],
        new_pages: Mapping[str, str],
    ) -> None:
        self._defects, self._new_pages, self._waivers = defects, new_pages, WaiverWriter(candidate)
        by_node, grave = set(map(axe_rule_of, defects.new)), list(filter(_is_grave, findings.new))
        self._findings = [each for each in grave if each.check_id not in by_node]
        self._axe_rules = [each.check_id for each in grave if each.check_id in by_node]
        # What a reference misses is left to `lost_content`.
        self._new = ranked(e for e in defects.new if (_is_grave(e) or gating([e])) and e.rule != LOST_CONTENT)

    def errors(self) -> Iterator[GateFailure]:
        if found := list(filter(is_error, self._findings)):
            yield self._of_findings(found, "new error")

    def new_defects(self) -> Iterator[GateFailure]:
        """A cause that only axe's grave nodes show is left to ``new_findings``."""
        if causes := [each for each in self._new if not all(map(_is_grave, each))]:
            message = described(causes, "new") + self._on_new_page(causes[0][0].cells)
            yield self._of_defects(GateFailure("new-defect", message), members(causes))

    def worsened_defects(self, worsening: Mapping[str, Worsening]) -> Iterator[GateFailure]:
        if causes := ranked(gating(self._defects.worsened)):
            reason = shortened(worsening[causes[0][0].id].reason, LONGEST_QUOTE)
            yield self._of_defects(
                GateFailure("worsened", f"{described(causes, 'worsened')} {reason}"), members(causes)
            )

    def new_findings(self) -> Iterator[GateFailure]:
        nodes = list(filter(_is_grave, members(self._new)))
        if own := [each for each in self._new if all(map(_is_grave, each))]:
            first, count = own[0][0], counted(len(own), "new critical or high finding") + in_places(own)
            title = shortened(f"{first.rule} on {first.locator}", LONGEST_QUOTE)
            message = f"{count}, such as {title}.{_origin(first)}{self._on_new_page(first.cells)}"
            yield self._of_defects(GateFailure("new-finding", message), nodes)
        elif rules := list(dict.fromkeys([*(each.rule for each in nodes), *self._axe_rules])):
            message = f"axe reports the same as critical or high, under {shortened(in_words(rules), LONGEST_QUOTE)}."
            yield self._of_defects(GateFailure("new-finding", message), nodes)
        if found := [each for each in self._findings if not is_error(each)]:
            yield self._of_findings(found, "new critical or high finding")

    def lost_content(self, lost: Sequence[Defect], *, with_error: bool = False) -> Iterator[GateFailure]:
        if causes := causes_of(found := [each for each in lost if not each.waived]):
            first, places = found[0], f" ({counted(len(causes), 'part')} of the page{in_places(causes)})"
            message = f"content is lost{places * (len(found) > 1)}. {first.message}{_origin(first)}"
            if with_error:
                yield GateFailure("lost-content", message, ids(found), "Fix the error, which may bring it back.")
            else:
                step = "Bring it back. If it is meant to go, use --allow-removal, or this waiver in uxgauge.toml."
                yield GateFailure("lost-content", message, ids(found), step, self._waivers.of_defects(found))

    def drops(self, judged: Sequence[JudgedCell], tolerance: float) -> Iterator[GateFailure]:
        cells = [each.change() for each in judged]
        steady, worst = steady_delta(cells), min(cells, key=lambda cell: cell.steady_delta, default=None)
        if steady < -tolerance:
            drop = GateFailure("reward-drop", f"the reward fell by {-steady:.2f}, and the tolerance is {tolerance:g}.")
        elif worst and worst.steady_delta < -(limit := tolerance + CELL_MARGIN):
            message = f"{worst.id} fell by {-worst.steady_delta:.1f}, and one cell may fall by {limit:g}."
            drop = GateFailure("cell-drop", message)
        else:
            return
        rest = with_steady_spread([each.as_if_waived(_fails_alone) for each in judged])
        if _least_tolerance(rest) <= tolerance:
            yield replace(drop, next_step="Fix or waive the failures above.")
            return
        charged = {each.id for cell in rest for each in cell.charged()}
        advice = causes_of(each for each in (*self._defects.new, *self._defects.worsened) if each.id in charged)
        message = drop.message + (f" It counts {described(advice, 'new')}" if advice else "")
        if (
            advice
            and _least_tolerance(with_steady_spread([each.as_if_waived(lambda _: True) for each in rest])) <= tolerance
        ):
            step = "Undo what caused it, or accept the advice with this waiver in uxgauge.toml."
            yield GateFailure(drop.rule, message, ids(members(advice)), step, self._waivers.of_defects(members(advice)))
        else:
            message += f" {min(rest, key=lambda each: each.change().steady_delta).largest_fall()}".rstrip()
            step = (
                f"Undo what caused it, or accept it with --tolerance {math.ceil(10 * _least_tolerance(rest)) / 10:g}."
            )
            yield GateFailure(drop.rule, message, ids(members(advice)), step)

    def _of_defects(self, failure: GateFailure, defects: Sequence[Defect]) -> GateFailure:
        waiver = self._waivers.of_defects(defects)
        step = FIX_OR_WAIVE if waiver else "Fix or waive the failures above."
        return GateFailure(failure.rule, failure.message, ids(defects), step, waiver)

    def _of_findings(self, found: Sequence[FindingRef], noun: str) -> GateFailure:
        title = shortened(found[0].title, LONGEST_QUOTE).rstrip(".")
        message = f"{counted(len(found), noun)}, {'such as ' * (len(found) > 1)}{title}."
        waiver = self._waivers.of_findings(found)
        return GateFailure("new-finding", message + self._on_new_page(found[0].cells), (), FIX_OR_WAIVE, waiver)

    def _on_new_page(self, cells: Sequence[str]) -> str:
        page = self._new_pages.get(cells[0]) if cells else None
        return f" It is on the new page {shortened(page, 60)}." if page else ""


def _fails_alone(defect: Defect) -> bool:
    return defect.level != "advice" or _is_grave(defect)


def _least_tolerance(judged: Sequence[JudgedCell]) -> float:
    """With which these cells would pass."""
    cells = [each.change() for each in judged]
    return max(-steady_delta(cells), *(-cell.steady_delta - CELL_MARGIN for cell in cells))


def broken_pages(pages: Sequence[CrawledPage]) -> Iterator[GateFailure]:
    if pages:
        first = f"{shortened(pages[0].address, LONGEST_QUOTE)}. {shortened(pages[0].reason, LONGEST_QUOTE)}"
        message = f"{counted(len(pages), 'page')} newly failed to load, such as {first}"
        yield GateFailure("broken-page", message, (), "Fix the page, or leave it out with --exclude.")


def gone_pages(pages: Sequence[str]) -> Iterator[GateFailure]:
    if pages:
        message = f"the candidate lacks {counted(len(pages), 'page')} of the base, such as {shortened(pages[0], 80)}."
        yield GateFailure("lost-cell", message, (), f"Bring it back. {ALLOW_REMOVAL}")


def lost_measurements(lost: Sequence[CellScore], pairs: Sequence[CellPair], *, is_whole: bool) -> Iterator[GateFailure]:
    """``lost`` are the base's cells whose pages are still there. ``is_whole`` says that no cell at all is missing."""

    def measured(cell: CellScore) -> set[str]:
        return {each.name for each in cell.categories if each.available}

    step = "Measure the candidate as the base was measured, or make a new baseline."
    if lost:
        message = f"the candidate lacks {counted(len(lost), 'cell')} of the base, such as {lost[0].id}."
        yield GateFailure("lost-cell", message, (), step)
    names = {name for before, after in pairs for name in measured(before) - measured(after)}
    if scorers := sorted(names if is_whole else names - {SPREAD}):
        message = f"the candidate was not measured by {', '.join(scorers)}, and the base was."
        yield GateFailure("lost-scorer", message, (), step)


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
        yield GateFailure("removal", f"{cell} lost {share:.0%} of its {what}.", (), f"Bring it back. {ALLOW_REMOVAL}")
