"""Two runs to a verdict."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec.structs import replace

from uxgauge.api.results import Results, evaluate
from uxgauge.comparison.verdict import TOLERANCE, check_tolerance, compare_rewards, weights_of, why_incomparable
from uxgauge.config.targets import Target
from uxgauge.model.comparison import Comparison
from uxgauge.model.errors import InputError, MeasureError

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
    gate = Gate(Results.stored(base, found), tolerance, allow_removal, found)
    return gate.judge(Results.stored(candidate, found))[2]


@dataclass(frozen=True)
class Gate:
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
        out: Target | None,
    ) -> Gate | None:
        """It is read before the new run is made, which would become ``latest``, or may replace it at ``out``."""
        if baseline is None:
            return None
        base = Results.stored(baseline, scorers)
        replaced = out is not None and base.name.resolve() == Path(out).resolve()
        return cls(replace(base, folder=None) if replaced else base, tolerance, allow_removal, scorers)

    def judge(self, candidate: Results) -> tuple[Results, Results, Comparison]:
        """The two as they were compared. If need be, both are scored again with the candidate's weights."""
        _require_reward(candidate)
        base, notes = self.base, []
        if reason := why_incomparable(base.report, candidate.report):
            weights = {each.name: weights_of(candidate.report).get(each.name, each.weight) for each in self.scorers}
            base, candidate = (self._again(each, weights, reason) for each in (base, candidate))
            notes.append(f"Both runs were scored again, because {reason}.")
        found = compare_rewards(
            base.report, candidate.report, tolerance=self.tolerance, allow_removal=self.allow_removal
        )
        return base, candidate, replace(found, notes=(*notes, *found.notes))

    def _again(self, results: Results, weights: dict[str, float], reason: str) -> Results:
        if results.folder is None:
            raise InputError(
                f"The two runs cannot be compared, because {reason}, and {results.name} is a bare report that cannot "
                "be scored again. Make a new one, or give its run folder."
            )
        if missing := results.report.scorer_versions.keys() - weights.keys():
            raise InputError(
                f"{results.name} must be scored again, and needs --scorers for {', '.join(sorted(missing))}."
            )
        again = replace(results, report=evaluate(results.folder, self.scorers, weights=weights)[0])
        _require_reward(again)
        return again


def _require_reward(results: Results) -> None:
    if results.report.reward is None:
        why = "".join(f" {each.cell}: {each.error}" for each in results.report.errors[:1])
        raise MeasureError(f"{results.name} has no reward, so it cannot be compared.{why}")
