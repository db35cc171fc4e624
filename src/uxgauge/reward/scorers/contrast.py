"""Whether the text can be read against what is really behind it.

Each line is measured in the rendered pixels, against a picture of the same screen without its text, so gradients,
photos, opacity and shadows are all decided. A line that no picture shows is judged by its declared colours. WCAG AA
asks for 4.5:1, or 3:1 from 24 pt (18.66 pt in bold). The further a text falls short and the longer it is, the more it
costs; text under 11 pt costs too. Passing text under AAA (7:1, or 4.5:1 when large) loses up to 4 points in all.

Disabled text, hidden text and lone symbols are exempt. Text that takes up room in its background's own colour is no
`low-contrast` but `invisible-text`, so that fading text all the way never pays. A screen without text scores 0.

The edges of fields, checkboxes, icon buttons and the marks of charts need 3:1 (`low-contrast-control`).
"""

from uxgauge.measure.contrast import readings
from uxgauge.measure.curves import excess, ramp
from uxgauge.model.scores import CategoryScore
from uxgauge.model.screen import Screen
from uxgauge.reward.context import Context
from uxgauge.reward.pricing import Curve, Each, Part, Scorecard, Share
from uxgauge.rules import contrast, emptiness, marks

NAME = "contrast"
CATEGORY = "D"
WEIGHT = 0.14
VERSION = 4

ENHANCED_RATIO, ENHANCED_LARGE_RATIO = 7.0, 4.5
"""WCAG 2.2, 1.4.6 Contrast (Enhanced)."""
COMFORT = 0.04
"""The share of the score that text between AA and AAA can lose."""


def _comfort(screen: Screen) -> list[Part]:
    strain = 0.0
    for each in contrast.judged_texts(screen):
        if each.reading.state in ("measured", "blank"):
            ample = ENHANCED_LARGE_RATIO if contrast.is_large(each.text) else ENHANCED_RATIO
            strain += ramp(each.reading.ratio, ample, contrast.required_ratio(each.text))
    return [Part(1 - COMFORT * excess(strain, 0, half=10), "Some text has less contrast than WCAG's level AAA asks.")]


CARD = Scorecard[Screen](
    NAME,
    CATEGORY,
    WEIGHT,
    [
        Each({contrast.invisible_text: 1.5, contrast.low_contrast: 1}, half=8),
        Each({marks.low_contrast_control: 1}, half=20),
        # Apart from those, or else a page whose text is all tiny would lose nothing more for fading it.
        Each({contrast.tiny_text: 1}, half=20),
        Curve([], _comfort),
        Share(emptiness.no_text, 1),
    ],
)


def score(ctx: Context) -> CategoryScore:
    screen = ctx.screen
    measured = [each.reading for each in contrast.judged_texts(screen) if each.reading.state == "measured"]
    return CARD.graded(
        screen,
        texts=len(measured),
        from_pixels=sum(reading.from_pixels for reading in measured),
        undecided=sum(reading.state == "unknown" for reading in readings(screen).values()),
        failing=len(contrast.low_contrast.hits(screen)),
        worst_ratio=min((reading.ratio for reading in measured), default=None),
    )
