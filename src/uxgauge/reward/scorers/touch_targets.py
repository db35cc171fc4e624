"""Whether each control is large enough to hit, and far enough from the next.

The target is the real hit area. It needs 44 x 44 pt on a touch screen and 24 x 24 px under a pointer. The further one
falls short, the more it costs, and one that fails WCAG costs two and a half times as much as one that is only small for
a finger. Crowded and overlapping targets cost too, as does a large hit area that nothing shows. Links in a sentence,
and controls that keep the system's size, are exempt. A dead end scores 0.
"""

from uxgauge.measure.controls import controls
from uxgauge.model.scores import CategoryScore
from uxgauge.model.screen import Screen
from uxgauge.reward.context import Context
from uxgauge.reward.pricing import Each, Scorecard, Share
from uxgauge.rules import emptiness, targets

NAME = "touch_targets"
CATEGORY = "B"
WEIGHT = 0.10
VERSION = 4

CARD = Scorecard[Screen](
    NAME,
    CATEGORY,
    WEIGHT,
    [
        Each({targets.small_target: 2.5, targets.crowded_target: 1, targets.blind_target: 1}, half=55),
        Share(emptiness.dead_end, 1),
    ],
)


def score(ctx: Context) -> CategoryScore:
    screen = ctx.screen
    judged = len(targets.judged_targets(screen))
    return CARD.graded(
        screen,
        mode="touch" if screen.viewport.touch else "pointer",
        minimum=float(targets.required_side(screen.viewport)),
        targets=judged,
        exempt=len(controls(screen)) - judged,
        small=len(targets.small_target.hits(screen)),
        crowded=len(targets.crowded_target.hits(screen)),
    )
