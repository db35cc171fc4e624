"""Whether the text can be read against what is really behind it.

Each line is measured in the rendered pixels, against a picture of the same screen without its text, so gradients,
photos, opacity and shadows are all decided. A line that no picture shows is judged by its declared colours. WCAG AA
asks for 4.5:1, or 3:1 from 24 pt (18.66 pt in bold). The further a text falls short and the longer it is, the more it
costs; text under 11 pt costs too. Passing text under AAA (7:1, or 4.5:1 when large) loses up to 6 points in all.

Disabled text, hidden text and lone symbols are exempt. Text that takes up room in its ground's own colour is no
`low-contrast` but `invisible-text`, so that fading text all the way never pays. A screen without text scores 0.
"""

import math

from uxgauge.measure.color import hex_of, nearest_passing
from uxgauge.measure.content import is_language, texts
from uxgauge.measure.contrast import Reading, readings
from uxgauge.measure.curves import ramp
from uxgauge.model.element import Element, Text
from uxgauge.model.scores import CategoryScore
from uxgauge.reward.context import Context
from uxgauge.reward.grading import Fault, Part, Scorecard, defect, named, no_text, tally

NAME = "contrast"
CATEGORY = "D"
WEIGHT = 0.14
CARD = Scorecard(NAME, CATEGORY, WEIGHT)

AA, AAA = {False: 4.5, True: 3.0}, {False: 7.0, True: 4.5}  # WCAG 2.2, 1.4.3 and 1.4.6; keyed by "is large"
LARGE, LARGE_BOLD = 24.0, 18.66
TINY = 11.0  # the smallest text style of Apple's Human Interface Guidelines
COMFORT = 0.06
HALF = 45


def score(ctx: Context) -> CategoryScore:
    screen = ctx.screen
    faults: list[Fault] = []
    measured: list[Reading] = []
    population = strain = 0.0
    for at, reading in readings(screen).items():
        element = screen.elements[at]
        text = element.text
        if text is None or text.disabled or reading.state == "hidden" or not is_language(screen, element, text):
            continue
        if reading.state == "blank" and element.exposed is False:
            continue
        weight = _weight(text)
        population += weight
        if reading.state == "blank":
            faults.append(_invisible(element, reading, weight))
            strain += weight
        elif reading.state == "measured":
            measured.append(reading)
            strain += weight * ramp(reading.ratio, AAA[is_large(text)], AA[is_large(text)])
            if round(reading.ratio, 3) < AA[is_large(text)]:
                faults.append(_low_contrast(element, text, reading, weight))
        if text.size < TINY - 0.05:
            faults.append(_tiny(element, text, weight, screen.viewport.zoom))

    parts = [tally(faults, population, HALF), Part(1 - COMFORT * strain / population if population else 1.0)]
    return CARD.graded(
        parts if texts(screen) else [*parts, no_text()],
        texts=len(measured),
        from_pixels=sum(reading.from_pixels for reading in measured),
        undecided=sum(reading.state == "unknown" for reading in readings(screen).values()),
        failing=sum(fault.defect.rule == "low-contrast" for fault in faults),
        worst_ratio=min((reading.ratio for reading in measured), default=None),
    )


def is_large(text: Text) -> bool:
    return text.size >= (LARGE_BOLD if text.weight >= 700 else LARGE) - 0.01


def _weight(text: Text) -> float:
    """1 for a label, and up to 3 for a paragraph."""
    return min(3.0, math.sqrt(max(1.0, len(text.content) / 40)))


def _low_contrast(element: Element, text: Text, reading: Reading, weight: float) -> Fault:
    required = AA[is_large(text)]
    subject = f"The text in {named(element)}" if text.in_field else named(element)
    measured = math.floor(reading.ratio * 100) / 100  # rounding up could show a failing ratio as 4.50
    ink, ground = hex_of(reading.ink), hex_of(reading.ground)
    behind = f"the worst part of its background, {ground}" if reading.uneven else ground
    message = (
        f"{subject} has a contrast of {measured:.2f}:1, {ink} on {behind}; "
        f"at {text.size:.3g} pt it needs {required:g}:1."
    )
    options = []
    if better := nearest_passing(reading.ink, reading.ground, required):
        options.append(f"change the text's colour to {hex_of(better)}")
    if better := nearest_passing(reading.ground, reading.ink, required):
        options.append(
            f"put a solid {hex_of(better)} behind it" if reading.uneven else f"its background to {hex_of(better)}"
        )
    fix = ", or ".join(options).capitalize() + "." if len(options) == 2 else f"Use black or white text on {ground}."
    severity = 0.25 + 0.75 * math.log(required / reading.ratio) / math.log(required)
    return Fault(defect("low-contrast", element, message, fix, cause=ink, box=reading.box), weight * severity)


def _invisible(element: Element, reading: Reading, weight: float) -> Fault:
    message = f"{named(element)} takes up room but has the colour of its background, {hex_of(reading.ground)}."
    fix = "Give the text a visible colour, or remove it."
    return Fault(defect("invisible-text", element, message, fix, cause=hex_of(reading.ground), box=reading.box), weight)


def _tiny(element: Element, text: Text, weight: float, zoom: float) -> Fault:
    message = f"{named(element)} shows at {text.size:.3g} pt; text needs at least {TINY:g} pt."
    zoomed = zoom < 1 and text.size / zoom >= TINY
    fix = (
        "Make the page fit the screen, so that the phone does not shrink it."
        if zoomed
        else "Set it in 0.75rem or more."
    )
    severity = 0.02 + 0.98 * ramp(text.size, TINY, 0)
    return Fault(
        defect("tiny-text", element, message, fix, cause="zoom" if zoomed else f"{text.size:.3g}"), weight * severity
    )
