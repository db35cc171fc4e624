"""What the search found, as ``fixes.json`` has it."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any

from uxgauge.model.fixes import DroppedFix, Fix, Fixes
from uxgauge.model.scores import LEVELS, Defect
from uxgauge.repair.changes import Repair
from uxgauge.repair.facts import RunFacts
from uxgauge.repair.manual import manual_fixes
from uxgauge.repair.patch.added import added_at
from uxgauge.repair.patch.assemble import Patch
from uxgauge.repair.search import Found
from uxgauge.repair.stylesheet import as_css

DIGITS = 4


def fixes_of(original: RunFacts, found: Found, patch: Patch, notes: Sequence[str]) -> Fixes:
    report, proof = original.report, found.proof
    shares = proof.shares() if proof else {}
    kept = [_fix(each, proof.mended[each], shares[each], patch) for each in proof.repairs] if proof else []
    aimed = [
        (repair, why, [each for each in report.defects if each.id in repair.defects]) for repair, why in found.dropped
    ]
    return Fixes(
        base=report.reward,
        reward=proof.trial.report.reward if proof else report.reward,
        gain=proof.comparison.delta if proof else 0.0,
        trials=found.trials,
        fixes=tuple(sorted(kept, key=lambda each: (LEVELS.index(each.level), -each.gain))),
        dropped=tuple(DroppedFix(**_about(repair, own), reason=why) for repair, why, own in aimed if own),
        manual=tuple(manual_fixes(report.defects, proof.gone if proof else ())),
        patched=tuple(sorted(patch.drafts)),
        notes=tuple(notes),
    )


def _fix(repair: Repair, mended: Sequence[Defect], gain: float, patch: Patch) -> Fix:
    is_in_place = all(each in patch.in_place for each in repair.changes)
    return Fix(
        **_about(repair, mended),
        gain=round(gain, DIGITS),
        patch="in-place" if is_in_place else "added" if patch.has_the_rest else "none",
        sources=tuple(dict.fromkeys(place for each in repair.changes for place in patch.in_place.get(each, ()))),
        added=tuple(
            place for each in repair.changes if each not in patch.in_place for place in added_at(each, patch.drafts)
        ),
    )


def _about(repair: Repair, defects: Iterable[Defect]) -> dict[str, Any]:
    """The gravest defect comes first, and then the costliest."""
    ranked = sorted(defects, key=lambda each: (LEVELS.index(each.level), -each.gain, each.id))
    return {
        "summary": repair.summary,
        "level": ranked[0].level,
        "rules": tuple(dict.fromkeys(each.rule for each in ranked)),
        "defects": tuple(each.id for each in ranked),
        "css": as_css(repair.changes),
    }
