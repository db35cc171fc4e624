"""Text that cannot be read against what is really behind it, or that is too small."""

import math
import re
from collections import defaultdict
from collections.abc import Iterator

from msgspec import Struct

from uxgauge.measure.color import hex_of, luminance, nearest_passing, over, ratio
from uxgauge.measure.contrast import BLANK_RATIO, Reading, readings
from uxgauge.measure.curves import ramp
from uxgauge.measure.memo import per_screen
from uxgauge.measure.texts import has_copy, is_language
from uxgauge.model.element import RGB, Element, Text
from uxgauge.model.scores import Level
from uxgauge.model.screen import Screen
from uxgauge.rules.example_screens import WHITE, grey, on, text
from uxgauge.rules.rule import Hit, Threshold, rule
from uxgauge.rules.traits import USUAL_LOSS, Question, Remedy, Sources
from uxgauge.rules.wording import named

MINIMUM_CONTRAST = "WCAG 2.2, 1.4.3 Contrast (Minimum)"
NORMAL_RATIO = Threshold(4.5, "The least contrast of normal text", MINIMUM_CONTRAST)
LARGE_RATIO = Threshold(3, "The least contrast of large text", MINIMUM_CONTRAST)
LARGE_SIZE = Threshold(24, "Text is large from this size, in px", MINIMUM_CONTRAST)
LARGE_BOLD_SIZE = Threshold(18.66, "Bold text is large from this size, in px", MINIMUM_CONTRAST)
SMALLEST_SIZE = Threshold(11, "The smallest size of text, in pt", "Apple's Human Interface Guidelines, Typography")
LOSSY_MARGIN = Threshold(0.05, "In a JPEG or a lossy WebP, a contrast may miss its limit by this share")
BOLD = 700
DECLARED_MARGIN = 1.02
"""The pixels may show a little less contrast than the declared colours have."""
STRADDLED = 1.3
"""Under this ratio, an uneven background may be both lighter and darker than its text, so no text colour would do."""
LABEL_LENGTH, PARAGRAPH_WEIGHT = 40, 3.0
_LOGO = re.compile(r"(?<![a-z])(?:logo|logotype|wordmark)(?![a-z])", re.IGNORECASE)
_MOST_TRIED = 20

Needs = dict[tuple[str, RGB], dict[tuple[RGB, float], None]]
"""For a failing colour, each colour that it meets and the contrast that it needs there."""


class Judged(Struct, frozen=True):
    """A text that has to be legible."""

    element: Element
    text: Text
    reading: Reading

    @property
    def weight(self) -> float:
        """1 for a label, and up to 3 for a paragraph."""
        return min(PARAGRAPH_WEIGHT, math.sqrt(max(1.0, len(self.text.content) / LABEL_LENGTH)))


@per_screen
def judged_texts(screen: Screen) -> list[Judged]:
    """Without disabled text, hidden text and lone symbols."""
    return [
        Judged(element, words, reading)
        for at, reading in readings(screen).items()
        if (words := (element := screen.elements[at]).text)
        and not words.disabled
        and reading.state != "hidden"
        and not (reading.state == "blank" and element.exposed is False)
        and is_language(screen, element, words)
    ]


def is_large(words: Text) -> bool:
    return words.size >= (LARGE_BOLD_SIZE if words.weight >= BOLD else LARGE_SIZE) - 0.01


def required_ratio(words: Text) -> float:
    return LARGE_RATIO if is_large(words) else NORMAL_RATIO


def _pale_texts(screen: Screen, *, only_invisible: bool = False) -> Iterator[Question]:
    """By their declared colours. Text whose colours are not known may be pale too."""
    for element in screen.elements:
        if not ((words := element.text) and element.visible):
            continue
        color, behind, own = words.color, words.background, element.locator
        limit = DECLARED_MARGIN * (BLANK_RATIO if only_invisible else required_ratio(words))
        if ratio(over(color, behind), behind) < limit if color and behind else not only_invisible:
            name = "placeholder" if words.kind == "placeholder" else "color"
            aspects = (name, own, ""), ("background" if behind else "background-image", own, "")
            yield Question(own, aspects, f"{color} {behind}")


def _property_at_fault(cause: str) -> str:
    """``_remedy`` gives the causes."""
    return "background" if cause.startswith(("on ", "background ", "uneven ")) else ""


@rule(
    "low-contrast",
    "fault",
    standard=MINIMUM_CONTRAST,
    thresholds=[NORMAL_RATIO, LARGE_RATIO, LARGE_SIZE, LARGE_BOLD_SIZE, LOSSY_MARGIN],
    estimated_level="fault",
    fix="Make the text or its background lighter or darker.",
    sources=Sources(likely=_pale_texts, first=_property_at_fault),
    repair=Remedy.TEXT_COLOR,
    judges=["contrast"],
    decided_by="standard",
    fires={
        "#777777 on white, which has 4.47:1": lambda: on(text(color=grey(119))),
        "#959595 on white at 24 px": lambda: on(text(color=grey(149), size=24)),
        "#949494 on white at 18.66 px, in semibold": lambda: on(text(color=grey(148), size=18.66, weight=600)),
    },
    passes={
        "#767676 on white, which has 4.54:1": lambda: on(text(color=grey(118))),
        "#949494 on white at 18.66 px, in bold": lambda: on(text(color=grey(148), size=18.66, weight=700)),
        "iOS's own colour for secondary text": lambda: on(text(color=(138, 138, 142, 1.0), system_color=True)),
        "The pale label of a disabled control": lambda: on(text(color=grey(230), disabled=True)),
    },
)
def low_contrast(screen: Screen) -> Iterator[Hit]:
    """Text has too little contrast with its background.

    Each line is measured in the rendered pixels, against a picture of the same screen without its text, so gradients,
    photos, opacity and shadows are all decided. A line that no picture shows is judged by its declared colours. The fix
    names the nearest colour of the same hue that passes everywhere that the failing one is used. In a screenshot, text
    in one of iOS's own colours on one of its own backgrounds is exempt. A text that its class or id calls a logo is
    advice.
    """
    margin = 1 - LOSSY_MARGIN * screen.layout.lossy
    failing = [
        each
        for each in judged_texts(screen)
        if each.reading.state == "measured" and round(each.reading.ratio, 3) < margin * required_ratio(each.text)
        if not each.text.system_color
    ]
    needs: Needs = defaultdict(dict)
    for each in failing:
        changed, kept = _to_change(each.reading, required_ratio(each.text))
        needs[changed][kept, required_ratio(each.text)] = None
    for each in failing:
        reading, required = each.reading, required_ratio(each.text)
        subject = f"The text in {named(each.element)}" if each.text.in_field else named(each.element)
        measured = math.floor(reading.ratio * 100) / 100  # rounding up could show a failing ratio as 4.50
        behind = "the worst part of its background, " * reading.uneven + hex_of(reading.background)
        message = (
            f"{subject} has a contrast of {measured:.2f}:1, {hex_of(reading.foreground)} on {behind}; "
            f"at {each.text.size:.3g} pt it needs {required:g}:1."
        )
        cause, fix = _remedy(reading, required, needs)
        # A colour read from a screenshot is a little off, so the price must not leap at the limit.
        step = 0.25 if each.element.origin == "dom" else 0.25 * ramp(reading.ratio, required, 0.8 * required)
        extent = step + 0.75 * math.log(required / reading.ratio) / math.log(required)
        level: Level | None = "advice" if _is_logotype(each) else None
        yield Hit(each.element, message, extent, each.weight, cause=cause, fix=fix, box=reading.box, level=level)


def _is_logotype(judged: Judged) -> bool:
    """WCAG exempts a logo, and only its markup can say that a text is one."""
    own = judged.element.locator.rpartition(" ")[2]
    return len(judged.text.content) <= LABEL_LENGTH and bool(_LOGO.search(own))


def _to_change(reading: Reading, required: float) -> tuple[tuple[str, RGB], RGB]:
    """Which of the two colours to change, and the other. Text that would have to go from light to dark stays."""
    better = nearest_passing(reading.foreground, reading.background, required)
    was_lighter = luminance(reading.foreground) > luminance(reading.background)
    straddled = reading.uneven and reading.ratio < STRADDLED
    if better and (luminance(better) > luminance(reading.background)) == was_lighter and not straddled:
        return ("text", reading.foreground), reading.background
    return ("background", reading.background), reading.foreground


def _remedy(reading: Reading, required: float, needs: Needs) -> tuple[str, str]:
    """The cause, and one colour that passes everywhere that the failing colour is used, if there is such a one."""
    (part, color), kept = _to_change(reading, required)
    own = needs[part, color]
    options = filter(None, (nearest_passing(color, *need) for need in list(own)[:_MOST_TRIED]))
    for_all = (each for each in options if all(ratio(each, other) >= least for other, least in own))
    better = next(for_all, None) or nearest_passing(color, kept, required)
    if better is None:
        return f"{part} {hex_of(color)}", f"Use black or white text on {hex_of(reading.background)}."
    if part == "text":
        return hex_of(color), f"Change the text's colour from {hex_of(color)} to {hex_of(better)}."
    if reading.uneven:
        fix = f"Put a solid {hex_of(better)} behind it, or make its background that dark or light."
        return f"uneven {hex_of(kept)}", fix
    return f"on {hex_of(color)}", f"Change its background from {hex_of(color)} to {hex_of(better)}."


@rule(
    "invisible-text",
    "broken",
    fix="Give the text a visible colour, or remove it.",
    sources=Sources(likely=lambda screen: _pale_texts(screen, only_invisible=True)),
    repair=Remedy.TEXT_COLOR,
    intact=USUAL_LOSS,
    judges=["contrast"],
    fires={"White on white": lambda: on(text(color=WHITE))},
    passes={
        "White on white, and hidden from screen readers too": lambda: on(text(color=WHITE, exposed=False)),
        "Pale text, which is low-contrast": lambda: on(text(color=grey(200))),
    },
)
def invisible_text(screen: Screen) -> Iterator[Hit]:
    """Text takes up room, but has the colour of its background.

    It is advice where the text's own fill stands in for it, as in a skeleton or a spoiler that a click reveals.
    So it is where a copy shows in its place, and for plain text that is declared `transparent`, which is no accident.
    """
    for each in judged_texts(screen):
        if each.reading.state == "blank":
            color = hex_of(each.reading.background)
            level: Level | None = "advice" if _may_be_meant(screen, each.element, each.text) else None
            message = f"{named(each.element)} takes up room but has the colour of its background, {color}."
            yield Hit(each.element, message, weight=each.weight, cause=color, box=each.reading.box, level=level)


def _may_be_meant(screen: Screen, element: Element, words: Text) -> bool:
    is_clear = words.color is not None and words.color[3] == 0 and not element.control
    is_spoiler = element.inline and element.control is not None and element.control.semantic is False
    return is_clear or (element.style.filled and is_spoiler) or has_copy(screen, element)


def _small_texts(screen: Screen) -> Iterator[Question]:
    for each in screen.elements:
        if each.text and each.visible and each.text.size < SMALLEST_SIZE:
            yield Question(each.locator, (("font-size", each.locator, ""),), str(each.text.size))


@rule(
    "tiny-text",
    "advice",
    in_states=True,
    standard=SMALLEST_SIZE.source,
    thresholds=[SMALLEST_SIZE],
    fix="Set it in 0.75rem or more.",
    native_fix="Set it in a text style of 11 pt or more, such as .caption2.",
    sources=Sources(likely=_small_texts),
    fires={"Text at 9 pt": lambda: on(text(size=9))},
    passes={"Text at 11 pt": lambda: on(text(size=11))},
)
def tiny_text(screen: Screen) -> Iterator[Hit]:
    """Text is too small to read, at the size that the device shows it."""
    zoom = screen.viewport.zoom
    for each in judged_texts(screen):
        if (size := each.text.size) < SMALLEST_SIZE - 0.05 and not (each.text.system_style or each.element.flaws):
            message = f"{named(each.element)} shows at {size:.3g} pt; text needs at least {SMALLEST_SIZE:g} pt."
            shrunk = zoom < 1 and size / zoom >= SMALLEST_SIZE
            fix = "Make the page fit the screen, so that the phone does not shrink it." if shrunk else ""
            extent = 0.02 + 0.98 * ramp(size, SMALLEST_SIZE, 0)
            yield Hit(each.element, message, extent, each.weight, cause="zoom" if shrunk else f"{size:.3g}", fix=fix)
