"""Compares two rewards, and decides whether the gate passes."""

import math
from collections.abc import Collection, Iterator, Sequence
from functools import partial
from statistics import fmean

from msgspec.structs import replace

from uxgauge.comparison.accounting import base_causes
from uxgauge.comparison.added import AddedCells
from uxgauge.comparison.controls import gone_from_states
from uxgauge.comparison.coverage import changed_scorers
from uxgauge.comparison.declarations import StyleChanges
from uxgauge.comparison.defects import merged
from uxgauge.comparison.failures import (
    Reasons,
    broken_pages,
    gone_pages,
    lost_measurements,
    removals,
    unjudged,
)
from uxgauge.comparison.findings import finding_changes, is_error
from uxgauge.comparison.missing import MissingCells
from uxgauge.comparison.pairing import CellPair, paired_cells
from uxgauge.comparison.site import KnownSite
from uxgauge.comparison.steady import INTACT, factors, is_better, steady_delta
from uxgauge.comparison.summary import NOTABLE_GAP, summary, why_passed
from uxgauge.comparison.waivers import waived
from uxgauge.comparison.weights import weights_of
from uxgauge.model.comparison import Change, Comparison, DefectChanges
from uxgauge.model.errors import InputError
from uxgauge.model.scores import LOST_CONTENT, NOISY, Reward
from uxgauge.model.tried import controls_in
from uxgauge.model.wording import counted

TOLERANCE = 0.5
NOTABLE_TIMING = 25
MOST_NAMED = 5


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
    base: Reward,
    candidate: Reward,
    *,
    tolerance: float = TOLERANCE,
    allow_removal: bool = False,
    is_part: bool = False,
    strict: bool = True,
) -> Comparison:
    """Both must have a reward. They are compared on what they measured alike, and the notes say what was left out.

    With ``is_part``, the candidate has only some of the base's cells on purpose, and is held to those. ``strict`` is
    for a program, which may delete to gain: every removal is then lost content. So it is in a cell with a reference.
    """
    from uxgauge.comparison.compression import Compression  # these need numpy, which `--help` does not
    from uxgauge.comparison.lost import damaged_text, lost_content
    from uxgauge.comparison.matched import MatchedCells

    assert base.reward is not None and candidate.reward is not None
    pairs = paired_cells(base.cells, candidate.cells)
    site, styles = KnownSite(base.crawl, candidate.crawl), StyleChanges(base, candidate)
    added, missing = AddedCells(base, candidate, pairs, site), MissingCells.of(base, candidate, pairs, site, is_part)
    new_pages = {cell.id: cell.scenario for cell in added.new}
    matched = MatchedCells(base, candidate, pairs, site, styles)
    unchecked = {each.id for each in added.unchecked}
    changes_of_findings = partial(
        finding_changes,
        base.findings,
        candidate.findings,
        new_cells=new_pages,
        unchecked_cells=unchecked,
        gone_cells=missing.gone,
    )
    errors = [each for each in changes_of_findings(DefectChanges()).new if is_error(each) and not each.waived]
    held = {
        now.id
        for _, now in pairs
        if strict or (LOST_CONTENT in candidate.rules and LOST_CONTENT not in now.not_checked)
    }
    losses = lost_content(pairs, errors, strict=held)
    matched.deny_credit(losses.places)

    outcomes = [
        *added.outcomes(matched.before, matched.after),
        *(each for own in matched.cells for each in own.outcomes),
    ]
    defects, worsening = merged(outcomes, base, candidate, missing.gone)
    findings = changes_of_findings(defects)
    harmed = [waived(each, candidate.waivers) for each in damaged_text(pairs)]
    lost = (*map(matched.explained, losses.lost), *(each for each in harmed if each.rule == LOST_CONTENT))
    defects = replace(defects, new=(*defects.new, *(each for each in harmed if each.rule != LOST_CONTENT)))

    judged = matched.judged({cell for each in (*lost, *losses.removals) for cell in each.cells})
    cells = [each.change() for each in judged]
    steady = steady_delta(cells)
    reasons = Reasons(candidate, defects, findings, new_pages)
    lost_failures = () if allow_removal else tuple(reasons.lost_content(lost, with_error=losses.with_error))
    failures = (
        *reasons.errors(),
        *(lost_failures if losses.with_error else ()),
        *reasons.new_defects(),
        *broken_pages(site.newly_broken()),
        *(() if losses.with_error else lost_failures),
        *reasons.worsened_defects(worsening),
        *reasons.new_findings(),
        *(() if allow_removal else gone_pages(missing.gone_pages)),
        *reasons.drops(judged, tolerance),
        *lost_measurements(missing.lost, pairs, is_whole=len(pairs) == len(base.cells)),
        *(() if allow_removal else removals([Compression(each).with_untouched_amounts() for each in losses.in_doubt])),
    )
    overall = Change.of(fmean(cell.base for cell in cells) if is_part else base.reward, candidate.reward)
    both = {} if is_part else factors(base, candidate)
    has_gained = steady > tolerance and is_better(judged, tolerance)
    is_less = bool(lost or losses.removals or missing.gone)
    comparison = Comparison(
        verdict="worse" if failures else "better" if has_gained else "unchanged",
        passed=not failures,
        summary="",
        base=overall.base,
        candidate=overall.candidate,
        delta=overall.delta,
        steady_delta=steady,
        steady_without=tuple(matched.left_out_of_steady(judged)) if abs(steady - overall.delta) >= 0.005 else (),
        tolerance=tolerance,
        failures=failures,
        reward_misleads=is_less and overall.delta >= max(steady, 0) + NOTABLE_GAP and not has_gained,
        unjudged=unjudged(defects, findings),
        by_category={
            name: Change.of(base.by_category[name].mean, mean.mean)
            for name, mean in candidate.by_category.items()
            if name in base.by_category and name not in changed_scorers(base, candidate)
        },
        cells=tuple(cells),
        new_pages=tuple(dict.fromkeys(new_pages.values())),
        gone_pages=missing.gone_pages,
        findings=findings,
        defects=defects,
        base_causes=base_causes(base, defects),
        base_defects=sum(each.scorer != NOISY for each in base.defects),
        worsening=worsening,
        lost_content=lost,
        removals=losses.removals,
        left_out=tuple(sorted(matched.left_out)),
        intact=both.get(INTACT),
        weighted_mean=both.get("weighted_mean"),
    )
    notes = [*_notes(comparison, base, candidate, pairs, added)]
    if matched.lossy:
        notes.append(f"What only lossy compression changed is left out in {counted(matched.lossy, 'screenshot')}.")
    return replace(comparison, summary=summary(comparison), why_passed=why_passed(comparison), notes=tuple(notes))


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
    if gone := sorted({way for old, now in pairs for way in gone_from_states(old, now)}):
        yield (
            f"The candidate's menus and dialogs lack {counted(len(gone), 'control')} of the base's, "
            f"which fails no gate. {gone[0]}." + f" And {len(gone) - 1} more." * (len(gone) > 1)
        )
    if left_out := controls_in(candidate.cells).not_tried:
        yield f"{counted(left_out, 'control')} of the candidate could not be tried, so the gate says nothing of that."
    if (change := comparison.by_category.get(NOISY)) and change.delta < -NOTABLE_TIMING:
        yield f"{NOISY} fell from {change.base:.0f} to {change.candidate:.0f}. The gate leaves it out."


def _some(names: Collection[str]) -> str:
    more = len(names) - MOST_NAMED
    return ", ".join(sorted(names)[:MOST_NAMED]) + (f" and {more} more" if more > 0 else "")
