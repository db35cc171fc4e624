"""A comparison's verdict in words. Each says only what is true of this comparison."""

from uxgauge.comparison.failures import amounts
from uxgauge.model.comparison import Change, Comparison
from uxgauge.model.scores import LOST_CONTENT, axe_rule_of
from uxgauge.model.wording import counted, in_words
from uxgauge.rules.causes import causes_of

NOTABLE_GAP = 0.1
"""The steady change is shown where it differs this much from the plain one."""


def why_passed(comparison: Comparison) -> str:
    if not comparison.passed:
        return ""
    unjudged, let_through = comparison.unjudged, _let_through(comparison)
    said = f"The gate cannot judge {unjudged} that the base was not checked for. " * bool(unjudged)
    said += f"It lets through {let_through}. " * bool(let_through)
    rest = "Nothing else is newly broken or at fault" if said else "Nothing new is broken, no fault is new or worse"
    return f"{said}{rest}, and the reward is within its tolerance."


def summary(comparison: Comparison) -> str:
    defects = comparison.defects
    counts = [
        f"{len(causes_of(found))} {state.replace('_', ' ')}"
        for state in ("fixed", "new", "worsened", "removed", "newly_checked", "not_checked")
        if (found := getattr(defects, state)) or state in ("fixed", "new")
    ]
    return (
        f"{comparison.verdict.capitalize()}. {_gate(comparison)} {_rewards(comparison)}; causes: {', '.join(counts)}."
    )


def _gate(comparison: Comparison) -> str:
    if comparison.failures:
        return f"The gate fails: {comparison.failures[0].message}"
    let_through = _let_through(comparison)
    passes = f"The gate passes, with {let_through}" if let_through else "The gate passes"
    if comparison.unjudged:
        return f"{passes}, but it cannot judge {comparison.unjudged} that the base was not checked for."
    return f"{passes}." if let_through else f"{passes}: nothing new is broken."


def _let_through(comparison: Comparison) -> str:
    waived = causes_of(each for each in comparison.waived if each.rule != LOST_CONTENT)
    rules = set(map(axe_rule_of, comparison.waived))
    findings = [each for each in comparison.findings.new if each.waived and each.check_id not in rules]
    removed = causes_of((*comparison.lost_content, *comparison.removals))
    counts = {"waived finding": len(findings), "removal": len(removed), "deleted page": len(comparison.gone_pages)}
    others = [counted(count, noun) for noun, count in counts.items() if count]
    return in_words([*[amounts(waived, "waived")] * bool(waived), *others])


def _rewards(comparison: Comparison) -> str:
    if comparison.reward_misleads:
        return "The reward is left out, since what is gone would raise it"
    shown = Change.of(round(comparison.base, 1), round(comparison.candidate, 1))  # so that the three figures add up
    said = f"Reward {shown.base:.1f} " + (
        f"to {shown.candidate:.1f} ({shown.delta:+.1f})" if shown.delta else "in both"
    )
    if abs(comparison.steady_delta - comparison.delta) >= NOTABLE_GAP:
        said += f", or {round(comparison.steady_delta, 1) + 0.0:+.1f} on what the gate judges"
    return said
