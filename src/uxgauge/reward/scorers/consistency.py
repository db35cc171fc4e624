"""Whether things of one role look alike and stand in line, and the screen keeps to a few shared values.

Each text, card, button or field costs that differs from its peers for no reason, or that just misses their line. Links,
buttons and fields that keep the browser's default look belong to no design. Each colour of text or surface beyond ten
costs. Given source code, a fifth of its design values may be literals.
"""

from uxgauge.measure.palette import interface_colors
from uxgauge.model.scores import CategoryScore
from uxgauge.model.screen import Screen
from uxgauge.reward.context import Context
from uxgauge.reward.pricing import Each, Scorecard, Share
from uxgauge.rules import color, tokens, unstyled
from uxgauge.rules.tidiness import alignment, repetition

NAME = "consistency"
CATEGORY = "C"
WEIGHT = 0.04
VERSION = 4

CARD = Scorecard[Screen](
    NAME,
    CATEGORY,
    WEIGHT,
    [
        Share(unstyled.default_controls, 0.9),
        Each({repetition.unlike_text: 1, repetition.unlike_boxes: 1}, half=3, tail=1),
        Each({alignment.misaligned: 1, alignment.mixed_alignment: 1}, half=3, tail=1),
        Share(color.many_colors, 0.6),
        Share(tokens.literal_values, 0.5),
    ],
)


def score(ctx: Context) -> CategoryScore:
    return CARD.graded(ctx.screen, colors=len(interface_colors(ctx.screen)))
