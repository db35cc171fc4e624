"""Whether the design holds across the matrix, or only on one lucky screen.

It takes each cell's reward without `perf`, and loses 5 points for each point by which a cell lies from the mean, on
average. That slope is low enough that a better cell never lowers the total. A layout that survives enlarged text only
because its text ignores the setting has shown nothing, so it also loses up to half for such text.

Every cell gets the same value. It is not measured for a single cell.
"""

from statistics import fmean, pstdev

from uxgauge.model.scores import NOISY, CategoryScore
from uxgauge.model.weights import weighted_mean
from uxgauge.reward.context import Context, Peer
from uxgauge.reward.grading import Part, Scorecard, defect, shortfall

NAME = "layout_robustness"
CATEGORY = "E"
WEIGHT = 0.05
ACROSS_CELLS = True
CARD = Scorecard(NAME, CATEGORY, WEIGHT)

# Among n cells, one point more in one cell moves the mean deviation by under 2/n, and so this score by under 10/n.
# At this scorer's weight that takes under 0.6/n from the total, while the point itself adds over 0.9/n.
SLOPE = 5
PINNED_TEXT = 0.5
EVEN = 1


def score(ctx: Context) -> CategoryScore:
    if len(ctx.peers) < 2:
        return CARD.unavailable("It needs at least two cells.")
    rewards = [weighted_mean([result for result in peer.categories if result.name != NOISY]) for peer in ctx.peers]
    mean = fmean(rewards)
    deviation = fmean(abs(reward - mean) for reward in rewards)
    worst, best = (ctx.peers[rewards.index(pick(rewards))] for pick in (min, max))
    message = (
        f"Cells score from {min(rewards):.1f} ({worst.cell.id}) to {max(rewards):.1f} ({best.cell.id}), "
        f"{deviation:.1f} from their mean on average; under {EVEN} is even."
    )
    fix = f"Fix {worst.cell.id} first. It falls behind most in {_weakest(worst, best)}."
    uneven = shortfall(min(1.0, SLOPE * deviation / 100), defect("uneven-cells", None, message, fix))
    parts = [uneven if deviation >= EVEN else Part(uneven.kept)]
    if pinned := fmean([peer.amounts.pinned_text or 0.0 for peer in ctx.peers if peer.cell.enlarged] or [0.0]):
        message = f"{pinned:.0%} of the text ignores the enlarged text size, so the layout is untried at that size."
        why = defect("fixed-text-size", None, message, "Let the text follow the user's setting.", cause="size")
        parts.append(shortfall(PINNED_TEXT * pinned, why))
    return CARD.graded(parts, cells=len(rewards), mean_deviation=deviation, stdev=pstdev(rewards), worst=worst.cell.id)


def _weakest(worst: Peer, best: Peer) -> str:
    behind = {
        mine.name: mine.weight * ((theirs.value if theirs.available else 100) - mine.value)
        for mine, theirs in zip(worst.categories, best.categories, strict=True)
        if mine.available and mine.name != NOISY
    }
    return max(behind, key=lambda name: behind[name], default="no single scorer")
