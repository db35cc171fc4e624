"""Whether the spacing is generous enough, even, and taken from one scale.

The scale is the page's own: the 8 pt grid is one good scale, and so is a step of 5 or 6. It looks at the paddings,
margins and gaps of all rendered elements, or in the source code, and at the gaps that really show between blocks. Rows
and controls with no space between them cost most. Peers should follow each other at one distance, and a heading or a
label should be nearest to its own content.
"""

from uxgauge.model.scores import CategoryScore
from uxgauge.model.screen import Screen
from uxgauge.reward.context import Context
from uxgauge.reward.pricing import Each, Scorecard, Share
from uxgauge.rules import space, spacing
from uxgauge.rules.tidiness import proximity

NAME = "rhythm"
CATEGORY = "C"
WEIGHT = 0.04
VERSION = 4

CARD = Scorecard[Screen](
    NAME,
    CATEGORY,
    WEIGHT,
    [
        Share(spacing.no_spacing, 0.85),
        Share(space.cramped_text, 0.5),
        Share(spacing.off_grid_spacing, 0.5),
        Each({proximity.uneven_gaps: 1, proximity.detached_heading: 1.5, proximity.loose_group: 1}, half=3, tail=1),
    ],
)


def score(ctx: Context) -> CategoryScore:
    return CARD.graded(ctx.screen)
