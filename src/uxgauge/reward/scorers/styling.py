"""Whether the look is one coherent choice.

Text in the browser's default typeface is no choice at all. Beyond that, a design may have four families of hue, eight
font sizes, three typefaces, five corner radii and four shadows, and its running text is not vivid. Pictures and
highlighted code are left out. No accent colour is owed. Source code gives these values where there is some. Large areas
should not glare or clash, and pictures should be neither stretched nor blurred.
"""

from uxgauge.measure.color import hex_of
from uxgauge.measure.palette import hue_families, interface_colors
from uxgauge.measure.tokens import values_of
from uxgauge.model.scores import CategoryScore
from uxgauge.model.screen import Screen
from uxgauge.reward.context import Context
from uxgauge.reward.pricing import Each, Scorecard, Share
from uxgauge.rules import color, tokens, unstyled
from uxgauge.rules.tidiness import surfaces

NAME = "styling"
CATEGORY = "F"
WEIGHT = 0.04
VERSION = 4

CARD = Scorecard[Screen](
    NAME,
    CATEGORY,
    WEIGHT,
    [
        Share(unstyled.default_font, 0.95),
        Each(
            {surfaces.glaring_colors: 6, surfaces.stretched_picture: 1.5, surfaces.blurred_picture: 1.5}, half=3, tail=1
        ),
        Share(color.rainbow, 0.6),
        Share(color.overused_accent, 0.4),
        Share(tokens.many_font_sizes, 0.4),
        Share(tokens.many_typefaces, 0.5),
        Share(tokens.many_radii, 0.35),
        Share(tokens.many_shadows, 0.3),
    ],
)


def score(ctx: Context) -> CategoryScore:
    return CARD.graded(
        ctx.screen,
        accents=list(map(hex_of, hue_families(interface_colors(ctx.screen)))),
        radii=len(values_of(ctx.screen, "radius")),
        shadows=len(values_of(ctx.screen, "shadow")),
    )
