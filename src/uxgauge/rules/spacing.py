"""Whether the spacing keeps to the page's own scale, and whether there is enough of it."""

from collections.abc import Iterator
from itertools import groupby, pairwise

from uxgauge.measure.controls import usable_controls
from uxgauge.measure.curves import excess
from uxgauge.measure.spacing import Pair, stacked_pairs
from uxgauge.measure.tokens import has_exact_styles, values_of
from uxgauge.model.element import Element
from uxgauge.model.screen import Screen
from uxgauge.rules.example_screens import WORDS, button, on, screen, text, uses
from uxgauge.rules.rule import Hit, Location, Threshold, rule
from uxgauge.rules.wording import and_others, listed, named

UNITS = (4, 5, 6)
"""The steps that a scale of spacing is usually built on. The 8 pt grid is one of 4."""
HAIRLINE = Threshold(3, "Spacing of up to this many px adjusts a border or an icon, and belongs to no scale")
MOST_OFF_SCALE = Threshold(5, "The values that may lie off the scale, since em units and controls bring a few")
TIGHTEST_ROWS = Threshold(1.22, "The least distance from one row of text to the next, in em")
LEAST_GAP = Threshold(6, "The least space around a small button or field, in pt")
SMALL_CONTROL = Threshold(26, "A button or field under this height, in pt, has no room of its own")
LEAST_PADDED = Threshold(1.65, "The least height of such a control, in em of its label")


@rule(
    "off-grid-spacing",
    "advice",
    listed=False,
    thresholds=[HAIRLINE, MOST_OFF_SCALE],
    fix="Take each padding, margin and gap from one scale.",
    fires={"Paddings of 7, 9, 11, 13, 14 and 17 pt": lambda: on(styles=uses("spacing", [7, 9, 11, 13, 14, 17]))},
    passes={
        "An 8 pt grid": lambda: on(styles=uses("spacing", range(8, 97, 8))),
        "A 5 px scale": lambda: on(styles=uses("spacing", range(5, 61, 5))),
    },
)
def off_grid_spacing(screen: Screen) -> Iterator[Hit]:
    """Many paddings, margins and gaps lie off the page's own scale.

    The scale is the step of 4, 5 or 6 pt that fits most of the values.
    """
    if has_exact_styles(screen):
        places = {round(float(value)): found[0].place for value, found in values_of(screen, "spacing").items()}
        misses = {unit: sorted(value for value in places if value > HAIRLINE and value % unit) for unit in UNITS}
        unit = min(misses, key=lambda each: len(misses[each]))
        if off := misses[unit]:
            message = f"Spacings of {listed(off)} pt lie off the page's scale, whose step is {unit} pt."
            yield Hit(Location(places[off[0]], "screen"), message, excess(len(off), MOST_OFF_SCALE, half=12))


@rule(
    "no-spacing",
    "advice",
    thresholds=[TIGHTEST_ROWS, LEAST_GAP, SMALL_CONTROL, LEAST_PADDED],
    fix="Put space between the rows, labels and controls: a line-height of about 1.5, and gaps of 8 px or more.",
    fires={
        "Rows of text that touch": lambda: screen(text(WORDS[row], y=19.2 * row, size=16) for row in range(4)),
        "Two small buttons, 4 pt apart": lambda: screen(button(x=x, height=21, fill=None) for x in (16, 68)),
    },
    passes={
        "Rows of text, 8 pt apart": lambda: screen(text(WORDS[row], y=27.2 * row) for row in range(4)),
        "Two large buttons that are joined": lambda: on(button(), button(x=64)),
    },
)
def no_spacing(screen: Screen) -> Iterator[Hit]:
    """Rows of text, or small buttons and fields, have no space between or within them."""
    found = [*_tight_rows(screen), *_tight_controls(screen)]
    if found:
        message = f"{named(found[0])} has under {LEAST_GAP:g} px of space around it or within it.{and_others(found)}"
        yield Hit(found[0], message, excess(len(found), 0, half=1.5))


def _tight_rows(screen: Screen) -> Iterator[Element]:
    """A title with its subtitle close under it is one row, so it takes two such steps in a row."""

    def is_tight(pair: Pair) -> bool:
        upper, lower = pair.above.text, pair.below.text
        if not (upper and lower) or upper.in_field or lower.in_field:
            return False
        return lower.lines[0].box.y - upper.lines[-1].box.y < TIGHTEST_ROWS * min(upper.size, lower.size)

    for tight, run in groupby(stacked_pairs(screen), key=is_tight):
        if tight and len(pairs := list(run)) > 1:
            yield from (pair.below for pair in pairs)


def _tight_controls(screen: Screen) -> Iterator[Element]:
    zoom = screen.viewport.zoom
    small = [
        each
        for each, control in usable_controls(screen)
        if control.kind in ("button", "field") and each.origin == "dom" and each.style.border
        if each.box.height < SMALL_CONTROL * zoom
    ]
    near = {id(each) for pair in pairwise(small) if pair[0].box.gap_to(pair[1].box) < LEAST_GAP * zoom for each in pair}
    for each in small:
        if id(each) in near or (each.text and each.box.height < LEAST_PADDED * each.text.size):
            yield each
