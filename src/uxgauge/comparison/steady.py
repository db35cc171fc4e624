"""The change of one cell's reward, without all that the gate must not judge."""

import math
from collections.abc import Collection, Sequence

from msgspec.structs import replace

from uxgauge.comparison.coverage import Coverage
from uxgauge.comparison.defects import Outcome
from uxgauge.comparison.pairing import CellPair
from uxgauge.model.comparison import CellChange, Change
from uxgauge.model.scores import LOST_CONTENT, NOISY, CellScore, Defect, Reward
from uxgauge.model.weights import measured_weight, weighted_mean

INTACT = "intact"


def not_alike(old: Coverage, now: Coverage, before: Sequence[Defect], after: Sequence[Defect]) -> set[str]:
    """The scorers, and ``intact``, whose values may differ only because the two cells were checked differently."""
    one_sided = [each for each in after if not old.would_find(each)]
    one_sided += [each for each in before if not now.would_find(each)]
    scorers = {*old.changed_scorers, *(each.scorer for each in one_sided)} & old.scorers & now.scorers
    is_intact_alike = factors(old.cell, now.cell) and not any(each.level == "broken" for each in one_sided)
    return (scorers - {NOISY}) | (set() if is_intact_alike else {INTACT})


def cell_change(
    pair: CellPair, outcomes: Sequence[Outcome], scorers: Collection[str], left_out: Collection[str]
) -> CellChange:
    """The steady change is over these scorers, with the candidate's weights. What is left out counts as unchanged.

    A waived defect, and one more row with its siblings' fault, lower the reward but must not fail the gate that way.
    """
    old, now = pair
    results = [each for each in now.categories if each.name in scorers]
    earlier = {each.name: each.value for each in old.categories if each.name not in left_out}
    before = weighted_mean([replace(each, value=earlier.get(each.name, each.value)) for each in results])
    after = weighted_mean(results)
    weights = {each.name: each.weight for each in results if each.name not in left_out}
    excused = [each.defect for each in outcomes if _is_excused(each)]
    cost = math.fsum(each.points * weights.get(each.scorer, 0.0) for each in excused) / (measured_weight(results) or 1)
    after = max(after, min(before, after + cost))
    if INTACT not in left_out:
        changed = (each.defect for each in outcomes if each.state in ("new", "worsened") and not _is_excused(each))
        has_broken = any(each.level == "broken" for each in changed)
        before, after = before * old.intact, after * (now.intact if has_broken else max(now.intact, old.intact))
    change = Change.of(old.reward, now.reward)
    return CellChange(
        id=now.id,
        base_id=old.id,
        base=change.base,
        candidate=change.candidate,
        delta=change.delta,
        steady_delta=Change.of(before, after).delta,
        **factors(old, now),
    )


def factors(old: CellScore | Reward, now: CellScore | Reward) -> dict[str, Change | None]:
    """The changes of the reward's two factors, where both runs know them."""
    if old.weighted_mean is None or now.weighted_mean is None:
        return {}
    mean = Change.of(old.weighted_mean, now.weighted_mean)
    return {"weighted_mean": mean, INTACT: Change.of(old.intact, now.intact)}


def _is_excused(outcome: Outcome) -> bool:
    """What a reference misses is excused too, since the comparison judges lost content against the base."""
    if outcome.state in ("new", "worsened"):
        return bool(outcome.defect.waived) or outcome.defect.rule == LOST_CONTENT
    return outcome.state in ("unchanged", "newly_checked") and outcome.before is None
