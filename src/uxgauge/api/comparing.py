"""Two runs to a verdict, and one run to a pass or a failure."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from msgspec.structs import replace

from uxgauge.api.results import Results, evaluate, first_error
from uxgauge.comparison.gates import Limits, apply_gates
from uxgauge.comparison.verdict import TOLERANCE, check_tolerance, compare_rewards, why_scored_differently
from uxgauge.comparison.waivers import with_waivers
from uxgauge.comparison.weights import weights_of, with_weights
from uxgauge.config.load import DEFAULT_NAME, Settings, project_settings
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
    """Compares run folders or ``reward.json`` files, and changes neither.

    The waivers and weights of ``./uxgauge.toml`` apply.
    """
    from uxgauge.reward.discovery import discover

    found = discover(scorers)
    baseline = Baseline(Results.stored(base, found), tolerance, allow_removal, found)
    return baseline.judge(Results.stored(candidate, found), project_settings())[2]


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
    strict: bool = False
    """Every removal is lost content, since a program may delete to gain."""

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

    def judge(self, candidate: Results, settings: Settings | None = None) -> tuple[Results, Results, Comparison]:
        """The two as they were compared. A run folder is scored again where that makes them more alike.

        ``settings`` are for a stored candidate, which may have been scored without them.
        """
        _require_reward(candidate)
        base, settings, waivers = self.base, settings or Settings(), candidate.report.waivers
        notes, reason = [*settings.notes], why_scored_differently(base.report, candidate.report)
        weights = {each.name: weights_of(candidate.report).get(each.name, each.weight) for each in self.scorers}
        if settings.weights and (wanted := self._weights_with(settings, candidate.report)) != weights:
            weights, reason = wanted, reason or f"{DEFAULT_NAME} has other weights"
            base, candidate = (
                each if each.folder else replace(each, report=with_weights(each.report, weights))
                for each in (base, candidate)
            )
        if reason and all(each.folder or self._is_current(each.report) for each in (base, candidate)):
            stored = {"base": base, "candidate": candidate}
            base, candidate = (self._again(each, weights) for each in stored.values())
            again = (name for name, now in zip(stored, (base, candidate), strict=True) if now is not stored[name])
            notes += [f"The {name} was scored again, because {reason}." for name in again]
        candidate = replace(candidate, report=with_waivers(candidate.report, (*waivers, *settings.waivers), {}))
        found = compare_rewards(
            base.report,
            candidate.report,
            tolerance=self.tolerance,
            allow_removal=self.allow_removal,
            strict=self.strict,
        )
        names = {"base_name": str(base.name), "candidate_name": str(candidate.name)}
        return base, candidate, replace(found, notes=(*notes, *found.notes), **names)

    def _weights_with(self, settings: Settings, report: Reward) -> dict[str, float]:
        """A weight may name a scorer that only the stored run has."""
        from uxgauge.reward.discovery import reweighted

        stored = report.scorer_versions.keys() - {each.name for each in self.scorers}
        own = {name: weight for name, weight in settings.weights.items() if name not in stored}
        return {each.name: each.weight for each in reweighted(self.scorers, own)}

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
