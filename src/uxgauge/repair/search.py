"""Tries all the repairs at once, takes out those that fail, and tries again until a set is proven together."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Protocol

from msgspec import Struct
from msgspec.structs import replace

from uxgauge.comparison.failures import gating
from uxgauge.model.comparison import Comparison
from uxgauge.model.errors import BrowserLost, MeasureError
from uxgauge.model.wording import shortened
from uxgauge.repair.changes import Repair
from uxgauge.repair.facts import RunFacts
from uxgauge.repair.review import Review

USUAL_TRIALS, MOST_TRIALS = 3, 6
"""It goes past the first number only while nothing at all is proven."""
LONGEST_QUOTE = 200

Try = Callable[[Sequence[Repair]], tuple[RunFacts, Comparison]]
"""Captures the whole matrix with these repairs. It raises ``MeasureError`` if the app can then not be measured."""


class Propose(Protocol):
    def __call__(self, run: RunFacts, /, *, may_edit: bool) -> list[Repair]:
        """The repairs for what a run still shows."""


class Found(Struct, frozen=True):
    proof: Review | None
    trial: int
    """Which trial is the proof, from 1."""
    trials: int
    dropped: list[tuple[Repair, str]]
    """Each with the reason."""


def search(original: RunFacts, attempt: Try, propose: Propose) -> Found:
    return _Search(original, attempt, propose).run()


class _Search:
    def __init__(self, original: RunFacts, attempt: Try, propose: Propose) -> None:
        self._original, self._attempt, self._propose = original, attempt, propose
        self._dropped: dict[Repair, str] = {}
        self._trusted: set[Repair] = set()
        self._tried: set[str] = set()
        self._set_aside: list[list[Repair]] = []
        """The halves that were dropped on suspicion alone."""

    def run(self) -> Found:
        repairs, best, proven_in, turn = self._propose(self._original, may_edit=True), None, 0, 0
        while turn < (USUAL_TRIALS if best else MOST_TRIALS):
            if not (repairs := repairs or ([] if best else self._second_chance())):
                break
            turn += 1
            self._tried |= {each.summary for each in repairs}
            try:
                review = Review(self._original, *self._attempt(repairs), repairs, frozenset(self._trusted))
            except BrowserLost:
                raise
            except MeasureError as error:
                repairs = self._halved(repairs, dict.fromkeys(repairs, 0.0), str(error))
                continue
            if review.is_proof and not (best and best.comparison.delta >= review.comparison.delta):
                best, proven_in = review, turn
            if best and turn >= USUAL_TRIALS:
                self._revised(review, turn)  # for its reasons
                break
            repairs = self._revised(review, turn)
            if best and set(repairs) == set(best.repairs):
                break
        kept = best.repairs if best else ()
        unproven = dict.fromkeys(repairs, "It was not part of the best set that the trials proved.")
        return Found(
            best, proven_in, turn, [each for each in (unproven | self._dropped).items() if each[0] not in kept]
        )

    def _revised(self, review: Review, turn: int) -> list[Repair]:
        """The set to try next. New repairs join only while a trial is left in which to drop them again."""
        may_add = turn == 1 or (turn < USUAL_TRIALS and review.is_proof)
        more = (
            [each for each in self._propose(review.trial, may_edit=False) if each.summary not in self._tried]
            if may_add
            else []
        )
        known = self._original.report.defects
        wanted = {each.id for each in (gating(known) if review.is_proof else known)}
        for_original = [each for each in more if each.defects & wanted]
        revised: list[Repair] = []
        for repair in review.repairs:
            if harms := review.harms[repair]:
                cures = [each for each in more if any(harm.id in each.defects for harm in harms)]
                if all(any(harm.id in each.defects for each in cures) for harm in harms) and not repair.fallback:
                    joining = [each for each in cures if each.summary not in self._tried and each not in for_original]
                    self._tried |= {each.summary for each in joining}
                    revised.append(_together(repair, joining))
                    continue
                said = shortened(harms[0].message, LONGEST_QUOTE)
                self._dropped[repair] = f"With it, the gate failed on {harms[0].rule} at {harms[0].locator}: {said}"
                revised += [repair.fallback] if repair.fallback and turn < USUAL_TRIALS else []
            elif not review.mended[repair] and not any(each.defects & repair.defects for each in for_original):
                self._dropped[repair] = "Its defects were still there."
            elif review.mended[repair] and not review.pays(repair):
                self._dropped[repair] = "It cost as many points as it gained."
            else:
                self._trusted.add(repair)
                revised.append(repair)
        if not review.passed and revised == list(review.repairs) and not any(review.harms.values()):
            return self._halved(revised, review.gains, _failure(review.comparison))
        if turn >= USUAL_TRIALS and not review.passed:
            revised = self._without_layout(revised, review)
        return [*revised, *for_original]

    def _without_layout(self, repairs: Sequence[Repair], review: Review) -> list[Repair]:
        """Blame has missed twice by now, so all that moves anything in a failing cell goes."""
        cells = {cell for each in review.comparison.failing for cell in each.cells[:1]}
        for each in repairs:
            if each.kind == "layout" and cells and (each.cells is None or each.cells & cells):
                self._dropped[each] = f"It may share the blame. {_failure(review.comparison)}"
        return [each for each in repairs if each not in self._dropped]

    def _halved(self, repairs: Sequence[Repair], gains: dict[Repair, float], reason: str) -> list[Repair]:
        """Where nothing points to a culprit: the half that moves things, and then gains least, goes."""
        ranked = sorted(repairs, key=lambda each: (each.kind != "layout", gains[each]))
        half = ranked[: (len(ranked) + 1) // 2]
        self._set_aside += [half] if len(ranked) > 1 else []
        for each in half:
            self._dropped[each] = f"It was among the repairs of a trial that failed. {reason}"
        return [each for each in repairs if each not in self._dropped]

    def _second_chance(self) -> list[Repair]:
        """Nothing is left of the half that stayed, so the culprit may have been there."""
        half = self._set_aside.pop() if self._set_aside else []
        for each in half:
            del self._dropped[each]
        return half


def _failure(comparison: Comparison) -> str:
    return f"The gate failed: {comparison.failures[0].message}" if comparison.failures else "The reward did not rise."


def _together(repair: Repair, cures: Sequence[Repair]) -> Repair:
    """One repair with those that mend what it would break."""
    every = (repair, *cures)
    return replace(
        repair,
        summary=" ".join(each.summary for each in every),
        changes=tuple(change for each in every for change in each.changes),
        edits=tuple(edit for each in every for edit in each.edits),
        places=frozenset().union(*(each.places for each in every)),
        cells=None
        if any(each.cells is None for each in every)
        else frozenset().union(*(each.cells or () for each in every)),
    )
