"""Gives a ``reward.json`` of 0.1 what that release did not record: its rules, and the levels of its defects."""

from msgspec.structs import replace

from uxgauge.model.scores import CellScore, Defect, Reward

RULES_OF_0_1 = frozenset(
    """
    axe-* blind-target blocked-main-thread broken-words busy-empty-state capped-text-size card-in-card
    clipped-text competing-actions cramped-text crowded-target damaged-text dead-end dead-zone decorative-badges
    deep-nesting deep-view distorted-text emoji-as-ui empty-block far-control filler fixed-text-size flat-type
    flow-failed generic-font glassmorphism gradient-text hard-to-reach heavy-chrome hidden-from-tree
    horizontal-overflow ignores-reduced-motion invisible-text junk-name late-start layout-shift literal-values
    low-contrast many-colors many-font-sizes many-primitives many-radii many-shadows many-typefaces misaligned
    missing-name missing-role muddled-type-scale no-accent no-anchor no-dominant-color no-focal-point
    no-negative-space no-spacing no-start no-text no-type-scale off-grid-gap off-grid-spacing one-off-values
    overfilled overlap oversized-radius overused-accent padded-reach rainbow scroll-hitches scroll-jank
    slop-gradient slop-palette slow-first-frame slow-first-paint slow-flow slow-largest-paint slow-launch
    slow-to-hit small-target thin-content tiny-text too-little-content truncated-text unbalanced unclear-action
    under-chrome underfilled uneven-cells uniform-shadows unlabelled-control unlabelled-icon
    weak-action
    """.split()  # noqa: SIM905
)
_NEW_SCORE = "a new score (an earlier release scored this run)"


def upgraded(report: Reward) -> Reward:
    """Its weighted mean stays unknown, so that no comparison takes its ``intact`` for a measured one."""
    if report.rules or report.weighted_mean is not None:
        return report
    defects, cells = tuple(map(_levelled, report.defects)), tuple(map(_upgraded_cell, report.cells))
    return replace(report, rules=tuple(sorted(RULES_OF_0_1)), defects=defects, cells=cells)


def _upgraded_cell(cell: CellScore) -> CellScore:
    from uxgauge.rules.catalog import all_rules  # it loads numpy, which `check` does without

    newer = (each.id for each in all_rules() if each.id not in RULES_OF_0_1 and "*" not in each.id)
    categories = tuple(replace(each, defects=tuple(map(_levelled, each.defects))) for each in cell.categories)
    return replace(cell, not_checked=dict.fromkeys(newer, _NEW_SCORE), categories=categories)


def _levelled(defect: Defect) -> Defect:
    """It takes its rule's level, but for a target that is large enough for WCAG."""
    from uxgauge.rules.catalog import find_rule
    from uxgauge.rules.targets import LEAST_SIDE

    is_target = defect.rule in ("small-target", "crowded-target")
    if not (rule := find_rule(defect.rule)) or (is_target and defect.box and defect.box.short_side >= LEAST_SIDE):
        return defect
    return replace(defect, level=rule.estimated_level if defect.estimated else rule.level)
