"""What the search found, as ``fixes.json`` has it."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from uxgauge.model.fixes import DroppedFix, Fix, Fixes, Proof
from uxgauge.model.scores import LEVELS, Defect
from uxgauge.repair.changes import Repair
from uxgauge.repair.facts import RunFacts
from uxgauge.repair.manual import manual_fixes
from uxgauge.repair.patch.added import added_at
from uxgauge.repair.patch.diff import Draft
from uxgauge.repair.search import Found
from uxgauge.repair.stylesheet import as_css

DIGITS = 4
ONLY_AS_A_PATCH = "/* Only a patch can make this change. */\n"


def fixes_of(
    original: RunFacts, found: Found, drafts: Mapping[str, Draft], proven_as: tuple[Proof, str] | None
) -> Fixes:
    """``proven_as`` is what the proof ran, with a note that says so."""
    report, proof = original.report, found.proof
    shares = proof.shares() if proof else {}
    kept = [_fix(each, proof.mended[each], shares[each], drafts) for each in proof.repairs] if proof else []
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
        patched=tuple(sorted(drafts)),
        proof=proven_as[0] if proven_as else "css",
        notes=proven_as[1:] if proven_as else (),
    )


def _fix(repair: Repair, mended: Sequence[Defect], gain: float, drafts: Mapping[str, Draft]) -> Fix:
    is_in_place = all(each.source for each in repair.edits)
    return Fix(
        **_about(repair, mended),
        gain=round(gain, DIGITS),
        patch="none" if not repair.edits else "in-place" if is_in_place else "added",
        sources=tuple(dict.fromkeys(each.source for each in repair.edits if each.source)),
        added=tuple(place for each in repair.changes if not is_in_place for place in added_at(each, drafts)),
    )


def _about(repair: Repair, defects: Iterable[Defect]) -> dict[str, Any]:
    """The gravest defect comes first, and then the costliest."""
    ranked = sorted(defects, key=lambda each: (LEVELS.index(each.level), -each.gain, each.id))
    return {
        "summary": repair.summary,
        "level": ranked[0].level,
        "rules": tuple(dict.fromkeys(each.rule for each in ranked)),
        "defects": tuple(each.id for each in ranked),
        "css": as_css(repair.changes) or ONLY_AS_A_PATCH,
    }
