"""Two runs to a verdict, and one run to a pass or a failure."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from msgspec.structs import replace

from uxgauge.api.results import Results, evaluate, first_error
from uxgauge.comparison.gates import Limits, apply_gates
from uxgauge.comparison.verdict import TOLERANCE, check_tolerance, compare_rewards, weights_of, why_scored_differently
from uxgauge.config.targets import Target
from uxgauge.model.comparison import Comparison, GateResult
from uxgauge.model.errors import InputError, MeasureError
from uxgauge.model.findings import Findings
from uxgauge.model.scores import Reward

if TYPE_CHECKING:
    from uxgauge.reward.discovery import Scorer


def compare(
    base: Target,
    candidate: Target,
    *,
    tolerance: float = TOLERANCE,
    allow_removal: bool = False,
    scorers: Iterable[Target] = (),
) -> Comparison:
    """Compares run folders or ``reward.json`` files, and changes neither."""
    from uxgauge.reward.discovery import discover

    found = discover(scorers)
    baseline = Baseline(Results.stored(base, found), tolerance, allow_removal, found)
    return baseline.judge(Results.stored(candidate, found))[2]


def gate(result: Reward | Findings, *, min: float | None = None, fail_on: str | None = None) -> GateResult:
    """Applies the gates that need no baseline to a reward, or to the findings of ``check``."""
    if isinstance(result, Findings):
        return apply_gates(Limits.of(min, fail_on, scored=False), findings=result)
    return apply_gates(Limits.of(min, fail_on), result)


@dataclass(frozen=True)
class Baseline:
    base: Results
    tolerance: float
    allow_removal: bool
    scorers: Sequence[Scorer]

    def __post_init__(self) -> None:
        check_tolerance(self.tolerance)
        _require_reward(self.base)

    @classmethod
    def of(
        cls,
        baseline: Target | None,
        tolerance: float,
        allow_removal: bool,
        scorers: Sequence[Scorer],
    ) -> Baseline | None:
        """It is read before the new run is placed, which would become ``latest``."""
        return None if baseline is None else cls(Results.stored(baseline, scorers), tolerance, allow_removal, scorers)

    def judge(self, candidate: Results) -> tuple[Results, Results, Comparison]:
        """The two as they were compared. A run folder is scored again where that makes them more alike."""
        _require_reward(candidate)
        base, notes = self.base, []
        reason = why_scored_differently(base.report, candidate.report)
        if reason and all(each.folder or self._is_current(each.report) for each in (base, candidate)):
            weights = {each.name: weights_of(candidate.report).get(each.name, each.weight) for each in self.scorers}
            stored = {"base": base, "candidate": candidate}
            base, candidate = (self._again(each, weights) for each in stored.values())
            again = (name for name, now in zip(stored, (base, candidate), strict=True) if now is not stored[name])
            notes += [f"The {name} was scored again, because {reason}." for name in again]
        found = compare_rewards(
            base.report, candidate.report, tolerance=self.tolerance, allow_removal=self.allow_removal
        )
        names = {"base_name": str(base.name), "candidate_name": str(candidate.name)}
        return base, candidate, replace(found, notes=(*notes, *found.notes), **names)

    def _is_current(self, report: Reward) -> bool:
        """Whether this release would have scored it so."""
        versions = report.scorer_versions
        same_rules = set(report.rules) == {rule.id for each in self.scorers for rule in each.rules}
        return same_rules and all(versions.get(each.name, each.version) == each.version for each in self.scorers)

    def _again(self, results: Results, weights: dict[str, float]) -> Results:
        if results.folder is None or (self._is_current(results.report) and weights_of(results.report) == weights):
            return results
        if missing := results.report.scorer_versions.keys() - weights.keys():
            raise InputError(
                f"{results.name} must be scored again, and needs --scorers for {', '.join(sorted(missing))}."
            )
        again = replace(results, report=evaluate(results.folder, self.scorers, weights=weights)[0])
        _require_reward(again)
        return again


def _require_reward(results: Results) -> None:
    if results.report.reward is None:
        raise MeasureError(f"{results.name} has no reward, so it cannot be compared.{first_error(results.report)}")
