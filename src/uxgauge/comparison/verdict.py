"""Compares two rewards, and decides whether the gate passes."""

import math
from collections.abc import Collection, Iterator, Sequence
from statistics import fmean

from msgspec.structs import replace

from uxgauge.comparison import failures as reasons
from uxgauge.comparison.added import AddedCells
from uxgauge.comparison.coverage import Coverage, changed_scorers
from uxgauge.comparison.defects import cell_outcomes, defects_by_cell, merged
from uxgauge.comparison.findings import finding_changes
from uxgauge.comparison.pairing import CellPair, paired_cells
from uxgauge.comparison.site import KnownSite
from uxgauge.comparison.steady import INTACT, cell_change, factors, not_alike
from uxgauge.comparison.waivers import waived
from uxgauge.model.comparison import Change, Comparison, DefectChanges, GateFailure, Verdict
from uxgauge.model.errors import InputError
from uxgauge.model.scores import LOST_CONTENT, NOISY, SPREAD, Defect, Reward
from uxgauge.model.tried import controls_in
from uxgauge.model.wording import counted

TOLERANCE = 0.5
NOTABLE_TIMING = 25
NOTABLE_GAP = 0.1
"""The steady change is shown where it differs this much from the plain one."""
MOST_NAMED = 5


def weights_of(report: Reward) -> dict[str, float]:
    return {each.name: each.weight for cell in report.cells[:1] for each in cell.categories}


def why_scored_differently(base: Reward, candidate: Reward) -> str | None:
    for what, (ours, theirs) in (
        ("version", (base.scorer_versions, candidate.scorer_versions)),
        ("weight", (weights_of(base), weights_of(candidate))),
    ):
        if name := next((name for name in ours if ours[name] != theirs.get(name, ours[name])), None):
            return f"the {what} of {name} differs ({ours[name]} and {theirs[name]})"
    return None if set(base.rules) == set(candidate.rules) else "they were checked by different rules"


def check_tolerance(tolerance: float) -> None:
    if not (math.isfinite(tolerance) and 0 <= tolerance <= 100):
        raise InputError(f"The tolerance must be from 0 to 100, not {tolerance:g}.")


def compare_rewards(
    base: Reward, candidate: Reward, *, tolerance: float = TOLERANCE, allow_removal: bool = False, is_part: bool = False
) -> Comparison:
    """Both must have a reward. They are compared on what they measured alike, and the notes say what was left out.

    With ``is_part``, the candidate has only some of the base's cells on purpose, and is held to those.
    """
    from uxgauge.comparison.compression import Compression  # these need numpy, which `--help` does not
    from uxgauge.comparison.lost import damaged_text, lost_content

    assert base.reward is not None and candidate.reward is not None
    pairs = paired_cells(base.cells, candidate.cells)
    same_matrix = len(pairs) == len(base.cells) == len(candidate.cells)
    before, after = defects_by_cell(base), defects_by_cell(candidate)
    site = KnownSite(base.crawl, candidate.crawl)
    added = AddedCells(base, candidate, pairs, site)
    new_pages = {cell.id: cell.scenario for cell in added.new}
    outcomes = list(added.outcomes(before, after))
    cells, left_out, lossy = [], set(), []
    for pair in pairs:
        old, now = Coverage(pair[0], base, candidate, site), Coverage(pair[1], candidate, base)
        compression = Compression(pair)
        own = list(compression.corrected(cell_outcomes(before[pair[0].id], after[pair[1].id], old, now)))
        outcomes += own
        skipped = not_alike(old, now, before[pair[0].id], after[pair[1].id])
        if skipped or not same_matrix:
            skipped |= {SPREAD} & old.scorers & now.scorers  # it is the spread of the rest over the cells
        left_out |= skipped
        if noisy := compression.left_out():
            skipped |= noisy | {SPREAD}
            lossy.append(pair[1].id)
        cells.append(cell_change(pair, own, (old.scorers & now.scorers) - {NOISY}, skipped))
    steady = round(fmean(cell.steady_delta for cell in cells), 4) + 0.0 if cells else 0.0
    defects, worsening = merged(outcomes, base, candidate)
    findings = finding_changes(
        base.findings, candidate.findings, defects, new_pages, {each.id for each in added.unchecked}
    )
    lost, in_doubt = lost_content(pairs)
    harmed = [waived(each, candidate.waivers) for each in damaged_text(pairs)]
    lost = (
        *(waived(each, candidate.waivers) for each in lost),
        *(each for each in harmed if each.rule == LOST_CONTENT),
    )
    defects = replace(defects, new=(*defects.new, *(each for each in harmed if each.rule != LOST_CONTENT)))
    failures = (
        *reasons.new_defects(defects, new_pages),
        *reasons.broken_pages(site.newly_broken()),
        *(() if allow_removal else reasons.lost_content(lost)),
        *reasons.worsened_defects(defects, worsening),
        *reasons.new_findings(findings, defects, new_pages),
        *reasons.drops(steady, cells, tolerance),
        *reasons.lost_measurements(base, pairs, is_part=is_part),
        *(() if allow_removal else reasons.removals([Compression(each).with_untouched_amounts() for each in in_doubt])),
    )
    overall = Change.of(fmean(cell.base for cell in cells) if is_part else base.reward, candidate.reward)
    both = {} if is_part else factors(base, candidate)
    verdict: Verdict = "worse" if failures else "better" if steady > tolerance else "unchanged"
    unjudged = reasons.unjudged(defects, findings)
    comparison = Comparison(
        verdict=verdict,
        passed=not failures,
        summary=_summary(verdict, failures, overall, steady, defects, unjudged),
        base=overall.base,
        candidate=overall.candidate,
        delta=overall.delta,
        steady_delta=steady,
        tolerance=tolerance,
        failures=failures,
        unjudged=unjudged,
        by_category={
            name: Change.of(base.by_category[name].mean, mean.mean)
            for name, mean in candidate.by_category.items()
            if name in base.by_category and name not in changed_scorers(base, candidate)
        },
        cells=tuple(cells),
        new_pages=tuple(dict.fromkeys(new_pages.values())),
        findings=findings,
        defects=defects,
        worsening=worsening,
        lost_content=lost,
        left_out=tuple(sorted(left_out)),
        intact=both.get(INTACT),
        weighted_mean=both.get("weighted_mean"),
    )
    notes = [*_notes(comparison, base, candidate, pairs, added)]
    if lossy:
        notes.append(f"What only lossy compression changed is left out in {counted(len(lossy), 'screenshot')}.")
    return replace(comparison, notes=tuple(notes))


def _summary(
    verdict: Verdict,
    failures: Sequence[GateFailure],
    overall: Change,
    steady: float,
    defects: DefectChanges[Defect],
    unjudged: str,
) -> str:
    passes = (
        f", but it cannot judge {unjudged} that the base was not checked for" if unjudged else ": nothing new is broken"
    )
    gate = f"The gate fails: {failures[0].message}" if failures else f"The gate passes{passes}."
    shown = round(round(overall.candidate, 1) - round(overall.base, 1), 1)  # so that the three figures add up
    rewards = f"{overall.base:.1f} " + (f"to {overall.candidate:.1f} ({shown:+.1f})" if shown else "in both")
    if abs(steady - overall.delta) >= NOTABLE_GAP:
        rewards += f", or {round(steady, 1) + 0.0:+.1f} on what the gate judges"
    counts = [
        f"{len(found)} {state.replace('_', ' ')}"
        for state in ("fixed", "new", "worsened", "removed", "newly_checked")
        if (found := getattr(defects, state)) or state in ("fixed", "new")
    ]
    return f"{verdict.capitalize()}. {gate} Reward {rewards}; defects: {', '.join(counts)}."


def _notes(
    comparison: Comparison, base: Reward, candidate: Reward, pairs: Sequence[CellPair], added: AddedCells
) -> Iterator[str]:
    changed = changed_scorers(base, candidate)
    if changed:
        yield (
            "Left out, because their versions differ and a bare reward.json cannot be scored again: "
            f"{', '.join(changed)}. Make a new baseline to gate on them."
        )
    if others := [name for name in comparison.left_out if name not in changed]:
        yield f"Left out of the reward's change where the two runs were not checked alike: {', '.join(others)}."
    if weights_of(base) != (weights := weights_of(candidate)) and weights_of(base).keys() == weights.keys():
        yield "The weights differ. The gate uses the candidate's for both runs."
    if pages := comparison.new_pages:
        yield f"The gate judges the defects of {counted(len(pages), 'new page')}, and not the reward: {_some(pages)}."
    if cells := [each.id for each in added.unchecked]:
        yield f"The base did not measure {counted(len(cells), 'cell')}, which the gate leaves out: {_some(cells)}."
    if found := [each for each in comparison.defects.newly_checked if each.rule != LOST_CONTENT]:
        rules = _some({each.rule for each in found})
        yield f"The base was not checked for {counted(len(found), 'defect')}, which cannot fail the gate: {rules}."
    unchecked = {rule for old, now in pairs for rule in now.not_checked.keys() - old.not_checked}
    if skipped := unchecked.intersection(base.rules) - {LOST_CONTENT}:
        yield f"The base was checked for these, and the candidate was not: {_some(skipped)}."
    if left_out := controls_in(candidate.cells).not_tried:
        yield f"{counted(left_out, 'control')} of the candidate could not be tried, so the gate says nothing of that."
    if (change := comparison.by_category.get(NOISY)) and change.delta < -NOTABLE_TIMING:
        yield f"{NOISY} fell from {change.base:.0f} to {change.candidate:.0f}. The gate leaves it out."


def _some(names: Collection[str]) -> str:
    more = len(names) - MOST_NAMED
    return ", ".join(sorted(names)[:MOST_NAMED]) + (f" and {more} more" if more > 0 else "")
