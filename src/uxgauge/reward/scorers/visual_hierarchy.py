"""Whether the screen has a clear place for the eye to start, and whether its main action stands out.

One text should be a quarter stronger than the body, by size or by weight. The main action should be filled, where it is
known; it is never guessed. No more than two filled buttons should stand side by side. No picture is owed. In an empty
state (`mode: empty`), the one obvious action counts for most, and the heading for little. Each heading should lead its
own text and step down by level, and most text should be neither bold, underlined nor boxed.
"""

from uxgauge.model.scores import CategoryScore
from uxgauge.model.screen import Screen
from uxgauge.reward.context import Context
from uxgauge.reward.pricing import Each, Scorecard, Share
from uxgauge.rules import hierarchy
from uxgauge.rules.tidiness import emphasis

NAME = "visual_hierarchy"
CATEGORY = "C"
WEIGHT = 0.04
VERSION = 4

CARD = Scorecard[Screen](
    NAME,
    CATEGORY,
    WEIGHT,
    [
        Share(hierarchy.flat_type, lambda screen: 0.15 if screen.kind == "empty" else 0.75),
        Share(hierarchy.weak_action, lambda screen: 0.6 if screen.kind == "empty" else 0.4),
        Share(hierarchy.competing_actions, 0.5),
        Each(
            {emphasis.weak_heading: 1.5, emphasis.inverted_headings: 1.5, emphasis.overused_emphasis: 4}, half=3, tail=1
        ),
    ],
)


def score(ctx: Context) -> CategoryScore:
    return CARD.graded(
        ctx.screen,
        mode="empty" if ctx.screen.kind == "empty" else "content",
        lead=hierarchy.leading_text(ctx.screen)[1],
    )
