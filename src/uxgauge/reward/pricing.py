"""How the built-in scorers turn what their rules find into a value, and the lost points into priced defects.

A score is 100 times the product of its parts. Each part keeps a share of the credit and says what lost the rest. No
price depends on how many elements are sound, so adding sound ones never dilutes a fault.
"""

from __future__ import annotations

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise
from typing import Any, Generic, Protocol

from msgspec import Struct
from msgspec.structs import replace

from uxgauge.model.scores import WHOLE_SCREEN, CategoryScore, Defect
from uxgauge.model.wording import counted
from uxgauge.rules.rule import Hit, Rule, S
from uxgauge.rules.samples import hits_with_states

NEGLIGIBLE = 0.015
"""Advice about the screen as a whole that costs less than this share of its scorer names no defect."""
TAIL = 0.55
"""The power of the burden in ``fault_credit``. Under 1, the first faults cost most, and the hundredth still costs."""
SEVERE = 2
"""The power of a hit's extent in its severity, so that a near miss counts for little beside a total failure."""
FAULT_OVER_ADVICE = 2.5
"""Where one rule gives both levels, this is how many times as much the higher one counts."""
IN_A_STATE = 0.5
"""What counts of a defect that a user meets only in a state of the page."""


class Part(Struct, frozen=True):
    kept: float
    reason: str
    """What lost the rest, as a sentence."""
    defects: tuple[Defect, ...] = ()
    """Their ``points`` are shares of this part's credit."""


class Price(Protocol[S]):
    """What the hits of some rules cost."""

    @property
    def rules(self) -> Collection[Rule[S]]: ...

    def parts(self, subject: S) -> Iterable[Part]: ...


def shortfall(lost: float, rule: Rule[S], hit: Hit, subject: S) -> Part:
    """A part that loses the share ``lost`` of its credit for one hit."""
    defect = replace(rule.defect(hit, subject), points=lost)
    is_listed = rule.listed and (lost >= NEGLIGIBLE or defect.level != "advice")
    place = "" if defect.locator == WHOLE_SCREEN else f" See {defect.locator}."
    return Part(1 - lost, defect.message + place, (defect,) if is_listed else ())


def _share(hit: Hit) -> float:
    return IN_A_STATE if hit.state else 1.0


def fault_credit(burden: float, half: float, tail: float = TAIL) -> float:
    """What is left after faults whose severities add up to ``burden``: one half at ``half``, and never 0."""
    return 1 / (1 + math.pow(max(burden, 0.0) / half, tail))


def faults_part(
    severities: Sequence[tuple[Defect, float]], half: float, reason: str, unlisted: float = 0.0, tail: float = TAIL
) -> Part:
    """A part that ``fault_credit`` prices. Defects with one cause share what fixing them all would bring back."""
    causes: dict[object, list[tuple[Defect, float]]] = defaultdict(list)
    for at, (defect, severity) in enumerate(severities):
        causes[(defect.rule, defect.cause) if defect.cause else at].append((defect, severity))
    burden = unlisted + math.fsum(severity for _, severity in severities)
    kept, defects = fault_credit(burden, half, tail), []
    for group in causes.values():
        own = math.fsum(severity for _, severity in group)
        regained = fault_credit(burden - own, half, tail) - kept
        defects += [replace(defect, points=regained * severity / (own or 1)) for defect, severity in group]
    return Part(kept, reason, tuple(defects))


@dataclass(frozen=True)
class Share(Generic[S]):
    """For a rule about the screen as a whole: a hit takes up to the share ``most`` of the score, by its extent."""

    rule: Rule[S]
    most: float | Callable[[S], float]

    @property
    def rules(self) -> Collection[Rule[S]]:
        return (self.rule,)

    def parts(self, subject: S) -> Iterable[Part]:
        most = self.most(subject) if callable(self.most) else self.most
        hits = hits_with_states(self.rule, subject)
        return [shortfall(most * min(hit.extent, 1.0) * _share(hit), self.rule, hit, subject) for hit in hits]


@dataclass(frozen=True)
class Each(Generic[S]):
    """For rules that judge element by element. Hits with one cause share what fixing them all would bring back."""

    rules: Mapping[Rule[S], float]
    """What a total failure at each rule's own level counts for, where 1 is ordinary."""
    half: float
    """So many total failures halve the score."""
    tail: float = TAIL
    """1 for a heuristic, whose first hit should cost little more than its second."""

    def parts(self, subject: S) -> Iterable[Part]:
        listed: list[tuple[Defect, float]] = []
        counts: Counter[str] = Counter()
        unlisted = 0.0
        for rule, price in self.rules.items():
            for hit in hits_with_states(rule, subject):
                defect = rule.defect(hit, subject)
                severity = price * hit.weight * hit.extent**SEVERE * _share(hit)
                severity /= FAULT_OVER_ADVICE if defect.level != rule.level else 1
                counts[hit.summary or _sentence(rule)] += severity > 0
                if rule.listed:
                    listed.append((defect, severity))
                else:
                    unlisted += severity
        reason = " ".join(f"{said} ({counted(n, 'place')})." for said, n in counts.most_common() if n)
        return [faults_part(listed, self.half, reason, unlisted, self.tail)] if counts else []


def _reasons(parts: Sequence[Part], value: float) -> list[str]:
    """The parts multiply, so each gets a share of the loss, by what it alone would take. The tenths add up too."""
    losing = sorted((part for part in parts if part.kept < 1 - 1e-6), key=lambda part: part.kept)
    alone = list(accumulate(1 - part.kept for part in losing))
    marks = [0, *(round(10 * (100 - round(value, 1)) * each / alone[-1]) for each in alone)]
    costs = (f"{(end - start) / 10:.1f}" if end > start else "under 0.1" for start, end in pairwise(marks))
    return [f"{part.reason} This takes {cost} points." for part, cost in zip(losing, costs, strict=True)]


def _sentence(rule: Rule[S]) -> str:
    return rule.summary.partition(". ")[0].rstrip(".").replace("`", "")


@dataclass(frozen=True)
class Curve(Generic[S]):
    """For a score that follows a measure along a curve of its own, where the rules name the notable losses."""

    rules: Collection[Rule[S]]
    parts: Callable[[S], Iterable[Part]]


@dataclass(frozen=True)
class Scorecard(Generic[S]):
    """One scorer's price list."""

    name: str
    category: str
    weight: float
    prices: Sequence[Price[S]]

    @property
    def rules(self) -> tuple[Rule[S], ...]:
        return tuple(dict.fromkeys(rule for price in self.prices for rule in price.rules))

    def graded(self, subject: S, /, **evidence: Any) -> CategoryScore:
        """The evidence gets ``reasons``: what each part lost, in words, from the largest loss down."""
        parts = [part for price in self.prices for part in price.parts(subject)]
        defects = []
        for at, part in enumerate(parts):
            others = math.prod(other.kept for index, other in enumerate(parts) if index != at)
            defects += [replace(each, points=100 * others * each.points) for each in part.defects]
        value = 100 * math.prod(part.kept for part in parts)
        evidence = {name: round(fact, 3) if isinstance(fact, float) else fact for name, fact in evidence.items()}
        evidence["reasons"] = _reasons(parts, value)
        return CategoryScore(self.name, self.category, self.weight, value, evidence, True, tuple(defects))

    def unavailable(self, reason: str) -> CategoryScore:
        return CategoryScore(self.name, self.category, self.weight, 0.0, {"reason": reason}, available=False)
