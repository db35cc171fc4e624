"""The seconds that an action is expected to take, by the Keystroke-Level Model and Fitts's law.

Each usable control is priced: deciding (1.35 s), scrolling to it, pointing at it (0.144 s a bit), repeats after a
miss, and the tap (0.28 s). A control with neither a label nor a name needs half a decision more, to guess what it does.
The primary action counts for three quarters of the expected time and all controls evenly for the rest. A log-normal
curve gives 90 at 2.2 s and 50 at 3.4 s.

`mode` is `screen`: the cost comes from the screen's own controls. A screen without a usable control is a dead end and
scores 0.
"""

from uxgauge.measure.content import is_dead_end
from uxgauge.measure.curves import log_normal
from uxgauge.measure.klm import MENTAL, PRESS, cost_of_tap
from uxgauge.measure.salience import Action, actions
from uxgauge.measure.targets import hit_box
from uxgauge.model.scores import CategoryScore
from uxgauge.reward.context import Context
from uxgauge.reward.grading import Part, Scorecard, dead_end, defect, named, shortfall

NAME = "interaction_cost"
CATEGORY = "B"
WEIGHT = 0.12
CARD = Scorecard(NAME, CATEGORY, WEIGHT)

GOOD_SECONDS, MEDIAN_SECONDS = 2.2, 3.4
PRIMARY_SHARE = 0.75
GUESSING = MENTAL / 2

_ADVICE = {
    "slow-to-hit": ("to aim at", "Make the main controls larger, and bring them closer to where the hand rests."),
    "far-control": ("of scrolling", "Bring the main controls onto the first screen, or pin them in a bar."),
    "unlabelled-control": ("to guess what it does", "Give each control a visible label, or at least a name."),
}


def score(ctx: Context) -> CategoryScore:
    screen = ctx.screen
    if not (found := actions(screen)):
        return CARD.graded([dead_end()] if is_dead_end(screen) else [], mode="screen", controls=0)

    weights = [PRIMARY_SHARE * action.odds + (1 - PRIMARY_SHARE) / len(found) for action in found]
    costs = [cost_of_tap(hit_box(action.control), action.scroll, screen.viewport) for action in found]
    causes = {
        "slow-to-hit": [cost.aim for cost in costs],
        "far-control": [cost.scroll for cost in costs],
        "unlabelled-control": [GUESSING if _is_unlabelled(action) else 0.0 for action in found],
    }
    seconds = MENTAL + PRESS
    parts: list[Part] = []
    for rule, times in causes.items():
        before, seconds = seconds, seconds + sum(weight * time for weight, time in zip(weights, times, strict=True))
        worst = max(range(len(found)), key=lambda at: weights[at] * times[at])
        spent, fix = _ADVICE[rule]
        message = (
            f"{named(found[worst].element)} takes {times[worst]:.1f} s {spent}. Over all controls this adds "
            f"{seconds - before:.2f} s to an action, which should take under {GOOD_SECONDS:g} s in all."
        )
        parts.append(
            shortfall(1 - _credit(seconds) / _credit(before), defect(rule, found[worst].element, message, fix))
        )
    return CARD.graded(parts, mode="screen", controls=len(found), seconds=seconds, primary=found[0].element.locator)


def _credit(seconds: float) -> float:
    return max(log_normal(seconds, GOOD_SECONDS, MEDIAN_SECONDS), 1e-9)


def _is_unlabelled(action: Action) -> bool:
    """A name that is not known, as where the control is hidden from the accessibility tree, is no help either."""
    no_name = action.element.name == "" or (action.element.name is None and action.element.exposed is False)
    return no_name and not any(map(str.isalnum, action.control.label))
