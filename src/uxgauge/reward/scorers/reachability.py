"""Whether the primary action lies where a thumb reaches it.

The primary action is the target of the most used flow that has one on this screen.
Without one, it is the most salient control anywhere on the page: a filled one before an outlined one, a large one
before a small one, a near one before one far down. Controls that are nearly as salient share the role. A thumb is at
ease in the lower half of the screen and strains toward the top and the far side; the better hand counts for two thirds
and the other for one, so that left and right are equals. An action that needs scrolling loses more with the distance.

It is not measured under a pointer. A screen without a usable control is a dead end and scores 0. Without flows, one
that has only fields, or under 20 words and controls, loses much of it.
"""

import math

from msgspec.structs import replace

from uxgauge.measure.content import is_dead_end
from uxgauge.measure.curves import ramp
from uxgauge.measure.salience import Action, actions, most_used_action
from uxgauge.measure.targets import hit_box
from uxgauge.model.scores import CategoryScore
from uxgauge.model.screen import Viewport
from uxgauge.reward.context import Context
from uxgauge.reward.grading import Scorecard, dead_end, defect, named, shortfall, way_on

NAME = "reachability"
CATEGORY = "B"
WEIGHT = 0.08
CARD = Scorecard(NAME, CATEGORY, WEIGHT)

# After Hoober's 2013 study of grips. Lengths are shares of the screen's height, from where the thumb rests.
THUMB_SIDE, THUMB_HEIGHT = 0.7, 0.78
EASY, FARTHEST = 0.28, 0.85
LEAST_COMFORT = 0.2
AFTER_SCROLLING = 0.45
"""The comfort of an action just out of sight. It is below that of most places on the screen: it must first be found."""


def score(ctx: Context) -> CategoryScore:
    screen = ctx.screen
    if not screen.viewport.touch:
        return CARD.unavailable("A pointer has no thumb zone.")
    if not (found := actions(screen)):
        return CARD.graded([dead_end()] if is_dead_end(screen) else [], mode=screen.kind, primary=None)

    used = most_used_action(screen)
    found = [replace(used, odds=1.0)] if used else found
    comforts = [_comfort(action, screen.viewport) for action in found]
    comfort = sum(action.odds * each for action, each in zip(found, comforts, strict=True))
    culprit = max(zip(found, comforts, strict=True), key=lambda pair: pair[0].odds * (1 - pair[1]))[0]
    view = screen.viewport.box
    if culprit.scroll:
        place = f"is {culprit.scroll:.0f} pt of scrolling away"
    else:
        place = f"sits {(hit_box(culprit.control).centre[1] - view.y) / view.height:.0%} of the way down the screen"
    message = f"{named(culprit.element)}, the likely primary action, {place}; thumbs are at ease in the lower half."
    fix = "Move the main action into the lower half of the first screen, or pin it in a bottom bar."
    return CARD.graded(
        [
            shortfall(1 - comfort, defect("hard-to-reach", culprit.element, message, fix)),
            *([] if used else way_on(screen)),
        ],
        mode=screen.kind,
        primary=found[0].element.locator,
        primary_from="flows" if used else "salience",
        primary_odds=found[0].odds,
        primary_comfort=comforts[0],
    )


def _comfort(action: Action, viewport: Viewport) -> float:
    view, box = viewport.box, hit_box(action.control)
    if action.scroll:
        return AFTER_SCROLLING / (1 + action.scroll / view.height)
    inner = box.grown(-min(box.width / 2, 22), 0)  # a wide control can be tapped at its nearer end
    hands = []
    for side in (THUMB_SIDE, 1 - THUMB_SIDE):
        x, y = view.x + side * view.width, view.y + THUMB_HEIGHT * view.height
        reach = math.hypot(min(max(x, inner.x), inner.right) - x, box.centre[1] - y) / view.height
        hands.append(LEAST_COMFORT + (1 - LEAST_COMFORT) * ramp(reach, FARTHEST, EASY))
    return (2 * max(hands) + min(hands)) / 3
