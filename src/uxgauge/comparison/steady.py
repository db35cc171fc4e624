"""The change of one cell's reward, without all that the gate must not judge."""

import math
from collections.abc import Callable, Collection, Iterable, Sequence
from statistics import fmean

from msgspec import Struct
from msgspec.structs import replace

from uxgauge.comparison.coverage import Coverage
from uxgauge.comparison.defects import Outcome, is_of_whole_screen
from uxgauge.comparison.pairing import CellPair
from uxgauge.model.comparison import CellChange, Change
from uxgauge.model.scores import LOST_CONTENT, NOISY, SPREAD, CategoryScore, CellScore, Defect, Reward
from uxgauge.model.weights import weighted_mean
from uxgauge.model.wording import shortened

INTACT = "intact"
WAIVED, ON_NEW_ELEMENTS = "waived defects", "advice on new elements"
KNOWN_FAULTS, UNCHECKED = "new elements that repeat a known defect", "what the base was not checked for"
REMOVALS = "the effects of removals"
OF_COLOR = ("ai_patterns", "contrast", "styling", "visual_hierarchy")
MOST_EXCUSED = 4
"""A defect's points are what mending it alone would bring back. With its like, it may cost this many times more."""


def not_alike(old: Coverage, now: Coverage, before: Sequence[Defect], after: Sequence[Defect]) -> set[str]:
    """The scorers, and ``intact``, whose values may differ only because the two cells were checked differently."""
    one_sided = [each for each in after if not old.would_find(each)]
    one_sided += [each for each in before if not now.would_find(each)]
    scorers = {*old.changed_scorers, *(each.scorer for each in one_sided)} & old.scorers & now.scorers
    is_intact_alike = factors(old.cell, now.cell) and not any(each.level == "broken" for each in one_sided)
    return (scorers - {NOISY}) | (set() if is_intact_alike else {INTACT})


class JudgedCell(Struct, frozen=True, kw_only=True):
    """A pair of cells, and all that decides which part of their difference the gate judges."""

    pair: CellPair
    outcomes: Sequence[Outcome]
    scorers: Collection[str]
    """Those that both have."""
    left_out: Collection[str]
    """These count as unchanged."""
    has_less: bool
    """Content was removed. That neither earns nor costs, so only what became of single elements counts."""

    def excuses(self) -> dict[str, str]:
        """For each defect whose cost is left out, by its id, why."""
        waived = [each.defect for each in self.outcomes if each.is_news and each.defect.waived]
        accepted = {name for each in waived for name in _origins(each)}
        reasons = ((each.defect.id, self._excuse(each, accepted)) for each in self.outcomes)
        return {id: reason for id, reason in reasons if reason}

    def _excuse(self, outcome: Outcome, accepted: Collection[object]) -> str:
        defect = outcome.defect
        if not outcome.is_news:
            is_added = outcome.before is None and outcome.state in ("unchanged", "newly_checked")
            return "" if not is_added else KNOWN_FAULTS if outcome.state == "unchanged" else UNCHECKED
        if defect.waived or (defect.level == "advice" and any(each in accepted for each in _origins(defect))):
            return WAIVED
        if defect.rule == LOST_CONTENT or (self.has_less and _follows_the_amount(defect)):
            return REMOVALS  # what a reference misses is judged against the base
        return ON_NEW_ELEMENTS if defect.level == "advice" and outcome.is_on_new_element else ""

    def charged(self) -> list[Defect]:
        """The new and the worsened defects that count against the steady change."""
        excused, judged = self.excuses(), set(self.scorers).difference(self.left_out)
        news = (each.defect for each in self.outcomes if each.is_news)
        return [each for each in news if each.id not in excused and each.scorer in judged]

    def change(self) -> CellChange:
        """The steady change is over the shared scorers, with the candidate's weights."""
        old, now = self.pair
        before, after = map(weighted_mean, self._results())
        if INTACT not in self.left_out:
            before, after = before * old.intact, after * (old.intact + self._judged_intact(self.excuses()))
        change = Change.of(old.reward, now.reward)
        return CellChange(
            id=now.id,
            base_id=old.id,
            base=change.base,
            candidate=change.candidate,
            delta=change.delta,
            steady_delta=Change.of(before, after).delta,
            **factors(old, now),
        )

    def largest_fall(self) -> str:
        """A sentence on the scorer that lost most, for a fall that no listed defect explains."""
        changes = (
            (end.weight * (end.value - start.value), start, end) for start, end in zip(*self._results(), strict=True)
        )
        fall, start, end = min(changes, key=lambda each: each[0])
        if fall >= 0:
            return ""
        known = next(each.evidence.get("reasons", ()) for each in self.pair[0].categories if each.name == end.name)
        reason = next((each for each in end.evidence.get("reasons", ()) if each not in known), "")
        return f"{end.name} fell most, by {start.value - end.value:.0f} of 100. {shortened(str(reason), 200)}"

    def _results(self) -> tuple[list[CategoryScore], list[CategoryScore]]:
        """The candidate's results, with the base's values and with those that the gate judges."""
        old, now = self.pair
        results = [each for each in now.categories if each.name in self.scorers]
        earlier = {each.name: each.value for each in old.categories if each.name not in self.left_out}
        excuses = self.excuses()
        starts = [replace(each, value=earlier.get(each.name, each.value)) for each in results]
        return starts, [
            replace(end, value=start.value + self._judged(end.name, end.value - start.value, excuses))
            for start, end in zip(starts, results, strict=True)
        ]

    def _judged(self, scorer: str, change: float, excuses: dict[str, str]) -> float:
        """The part of one scorer's change that counts. Its defects share the change by their points."""
        own = [each for each in self.outcomes if each.defect.scorer == scorer]
        charged = [each for each in own if each.is_news and each.defect.id not in excuses]
        excused = [each for each in own if each.defect.id in excuses]
        if change >= 0:
            judged = change * self._earned(own)
        else:
            share = _points(excused) / (_points(excused) + _points(charged)) if _points(charged) else 1.0
            is_unbounded = self.has_less or any(excuses[each.defect.id] == WAIVED for each in excused)
            judged = change + min(-change * share, math.inf if is_unbounded else MOST_EXCUSED * _points(excused))
        if self.has_less and scorer not in self.left_out and (new := _points(e for e in charged if e.state == "new")):
            return min(judged, _repairs(own) - new)  # what was removed does not pay for what is new
        return judged

    def _judged_intact(self, excuses: dict[str, str]) -> float:
        change = self.pair[1].intact - self.pair[0].intact
        broken = [each for each in self.outcomes if each.defect.level == "broken"]
        if change >= 0:
            return change * self._earned(broken)
        return change if any(each.is_news and each.defect.id not in excuses for each in broken) else 0.0

    def _earned(self, outcomes: Sequence[Outcome]) -> float:
        """The share of a gain that comes from repairs."""
        if not self.has_less:
            return 1.0
        repairs = _repairs(outcomes)
        return repairs / _points(each for each in outcomes if each.state in ("fixed", "removed")) if repairs else 0.0

    def as_if_waived(self, is_chosen: Callable[[Defect], bool]) -> "JudgedCell":
        def waived(outcome: Outcome) -> Outcome:
            return outcome._replace(defect=replace(outcome.defect, waived="yes"))

        return replace(self, outcomes=[waived(each) if is_chosen(each.defect) else each for each in self.outcomes])


def with_steady_spread(cells: Sequence[JudgedCell]) -> list[JudgedCell]:
    """The spread of the rewards over the cells would bring back what one of them leaves out."""
    if not any(each.has_less or each.excuses() for each in cells):
        return list(cells)
    return [each if _has_news_at_widths(each) else replace(each, left_out={*each.left_out, SPREAD}) for each in cells]


def is_better(cells: Sequence[JudgedCell], tolerance: float) -> bool:
    """Another brand colour moves the scorers of colour a little, and is no repair. Theirs must show in a defect."""
    if not any(each.is_repair for cell in cells for each in cell.outcomes):
        cells = [replace(each, left_out={*each.left_out, *OF_COLOR, SPREAD}) for each in cells]
    return steady_delta([each.change() for each in cells]) > tolerance


def steady_delta(cells: Sequence[CellChange]) -> float:
    return round(fmean(cell.steady_delta for cell in cells), 4) + 0.0 if cells else 0.0


def _has_news_at_widths(cell: JudgedCell) -> bool:
    excused = cell.excuses()
    swept = (each for each in cell.outcomes if each.defect.scorer == SPREAD and each.defect.widths)
    return any(each.state == "fixed" or (each.is_news and each.defect.id not in excused) for each in swept)


def _follows_the_amount(defect: Defect) -> bool:
    """Advice on the screen as a whole comes and goes with how much the screen holds."""
    return is_of_whole_screen(defect) or (defect.level == "advice" and not defect.key)


def _origins(defect: Defect) -> set[object]:
    """Its element and its changed declaration, as far as it has them."""
    return {*[defect.key] * bool(defect.key), *([defect.changed.identity] if defect.changed else ())}


def _repairs(outcomes: Iterable[Outcome]) -> float:
    return _points(each for each in outcomes if each.state == "fixed" and not _follows_the_amount(each.defect))


def _points(outcomes: Iterable[Outcome]) -> float:
    return math.fsum(each.defect.points for each in outcomes)


def factors(old: CellScore | Reward, now: CellScore | Reward) -> dict[str, Change | None]:
    """The changes of the reward's two factors, where both runs know them."""
    if old.weighted_mean is None or now.weighted_mean is None:
        return {}
    mean = Change.of(old.weighted_mean, now.weighted_mean)
    return {"weighted_mean": mean, INTACT: Change.of(old.intact, now.intact)}
