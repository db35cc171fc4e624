"""Compares two rewards, and decides whether the gate passes."""

import math
from collections.abc import Collection, Iterator, Sequence
from statistics import fmean

from uxgauge.comparison.fates import defect_fates, finding_fates
from uxgauge.model.comparison import CellChange, Change, Comparison, Fates, GateFailure, Verdict
from uxgauge.model.errors import InputError
from uxgauge.model.findings import at_least
from uxgauge.model.scores import NOISY, SPREAD, CellScore, Defect, FindingRef, Reward
from uxgauge.model.weights import weighted_mean
from uxgauge.model.wording import counted, shortened

TOLERANCE = 0.5
CELL_MARGIN = 2.5
"""One cell may drop by this much more than the tolerance."""
MOST_REMOVED = 0.25
NOTABLE_TIMING = 25

Pair = tuple[CellScore, CellScore]


def weights_of(report: Reward) -> dict[str, float]:
    return {each.name: each.weight for cell in report.cells[:1] for each in cell.categories}


def why_incomparable(base: Reward, candidate: Reward) -> str | None:
    if base.format != candidate.format:
        return f"their formats differ ({base.format} and {candidate.format})"
    for what, (ours, theirs) in (
        ("version", (base.scorer_versions, candidate.scorer_versions)),
        ("weight", (weights_of(base), weights_of(candidate))),
    ):
        if name := next((name for name in ours if ours[name] != theirs.get(name, ours[name])), None):
            return f"the {what} of {name} differs ({ours[name]} and {theirs[name]})"
    return None


def check_tolerance(tolerance: float) -> None:
    if not (math.isfinite(tolerance) and 0 <= tolerance <= 100):
        raise InputError(f"The tolerance must be from 0 to 100, not {tolerance:g}.")


def compare_rewards(
    base: Reward, candidate: Reward, *, tolerance: float = TOLERANCE, allow_removal: bool = False
) -> Comparison:
    """Both must have a reward, and be comparable."""
    assert base.reward is not None and candidate.reward is not None
    pairs = _pairs(base.cells, candidate.cells)
    same_matrix = len(pairs) == len(base.cells) == len(candidate.cells)
    left_out = {NOISY} if same_matrix else {NOISY, SPREAD}
    cells = tuple(_cell_change(pair, left_out) for pair in pairs)
    steady = round(fmean(cell.steady_delta for cell in cells), 4) + 0.0 if cells else 0.0
    defects = defect_fates(base.defects, candidate.defects, {pair[0].id: pair for pair in pairs})
    findings = finding_fates(base.findings, candidate.findings, defects)
    failures = (
        *_drops(steady, cells, tolerance),
        *_new_findings(findings, defects),
        *_lost(base, pairs),
        *(() if allow_removal else _removals(pairs)),
    )
    overall = Change.of(base.reward, candidate.reward)
    by_category = {
        name: Change.of(base.by_category[name].mean, mean.mean)
        for name, mean in candidate.by_category.items()
        if name in base.by_category
    }
    verdict: Verdict = "worse" if failures else "better" if steady > tolerance else "unchanged"
    outcome = f"{len(defects.fixed)} fixed, {len(defects.new)} new" + f", {len(defects.removed)} removed" * bool(
        defects.removed
    )
    rewards = f"{overall.base:.1f} to {overall.candidate:.1f} ({overall.delta:+.1f})"
    gate = f"The gate fails: {failures[0].message}" if failures else "The gate passes."
    return Comparison(
        verdict=verdict,
        passed=not failures,
        summary=f"{verdict.capitalize()}: {rewards}; defects: {outcome}. {gate}",
        base=overall.base,
        candidate=overall.candidate,
        delta=overall.delta,
        steady_delta=steady,
        tolerance=tolerance,
        failures=failures,
        notes=tuple(_notes(by_category, len(candidate.cells) - len(pairs))),
        by_category=by_category,
        cells=cells,
        findings=findings,
        defects=defects,
    )


def _pairs(base: Sequence[CellScore], candidate: Sequence[CellScore]) -> list[Pair]:
    """By id. A screenshot's theme is only detected and its name only a file's, so a lone cell may differ in those."""
    if len(base) == len(candidate) == 1 and base[0].device == candidate[0].device:
        return [(base[0], candidate[0])] if base[0].content_size == candidate[0].content_size else []
    by_id = {cell.id: cell for cell in candidate}
    return [(cell, by_id[cell.id]) for cell in base if cell.id in by_id]


def _measured(cell: CellScore) -> set[str]:
    return {each.name for each in cell.categories if each.available}


def _cell_change(pair: Pair, left_out: Collection[str]) -> CellChange:
    shared = (_measured(pair[0]) & _measured(pair[1])).difference(left_out)
    before, after = (weighted_mean([each for each in cell.categories if each.name in shared]) for cell in pair)
    change = Change.of(pair[0].reward, pair[1].reward)
    return CellChange(
        id=pair[1].id,
        base_id=pair[0].id,
        base=change.base,
        candidate=change.candidate,
        delta=change.delta,
        steady_delta=Change.of(before, after).delta,
    )


def _drops(steady: float, cells: Sequence[CellChange], tolerance: float) -> Iterator[GateFailure]:
    if steady < -tolerance:
        yield GateFailure("reward-drop", f"the reward fell by {-steady:.2f}, and the tolerance is {tolerance:g}.")
    elif (worst := min(cells, key=lambda cell: cell.steady_delta, default=None)) and worst.steady_delta < -(
        limit := tolerance + CELL_MARGIN
    ):
        yield GateFailure(
            "cell-drop", f"{worst.id} fell by {-worst.steady_delta:.1f}, and one cell may fall by {limit:g}."
        )


def _new_findings(findings: Fates[FindingRef], defects: Fates[Defect]) -> Iterator[GateFailure]:
    nodes = [each for each in defects.new if each.severity]
    named = [(each.severity, f"{each.rule} on {each.locator}") for each in nodes if not each.waived]
    rules = {each.rule for each in nodes}
    named += [(each.severity, each.title) for each in findings.new if not (each.waived or each.check_id in rules)]
    if grave := [title for severity, title in named if severity and at_least(severity, "high")]:
        count = counted(len(grave), "new critical or high finding")
        yield GateFailure("new-finding", f"{count}, such as {shortened(grave[0], 140)}.")


def _lost(base: Reward, pairs: Sequence[Pair]) -> Iterator[GateFailure]:
    kept = {before.id for before, _ in pairs}
    if cells := [cell.id for cell in base.cells if cell.id not in kept]:
        yield GateFailure(
            "lost-cell", f"the candidate lacks {counted(len(cells), 'cell')} of the base, such as {cells[0]}."
        )
    lost = {name for before, after in pairs for name in _measured(before) - _measured(after)}
    if scorers := sorted(lost - {SPREAD} if cells else lost):
        yield GateFailure("lost-scorer", f"the candidate was not measured by {', '.join(scorers)}, and the base was.")


def _removals(pairs: Sequence[Pair]) -> Iterator[GateFailure]:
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


def _notes(by_category: dict[str, Change], added: int) -> Iterator[str]:
    if added:
        yield f"The candidate has {counted(added, 'cell')} that the base lacks. The gate judges the others."
    if NOISY in by_category and (change := by_category[NOISY]).delta < -NOTABLE_TIMING:
        yield f"{NOISY} fell from {change.base:.0f} to {change.candidate:.0f}. The gate leaves it out."
