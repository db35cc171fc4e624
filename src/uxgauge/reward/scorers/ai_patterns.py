"""Whether the screen avoids the tells of a generated design. No tell scores 100.

The tells are: a palette of purple, indigo or cyan, and more so a gradient of them; gradient text; frosted glass on
more than one surface; Inter, Roboto, Arial or Space Grotesk as the main typeface; emoji in the place of icons; the same
faint shadow (an alpha of about 0.1) on three surfaces; the same radius of 20 pt or more on three cards; and decorative
badges.

A fallback deep in a font stack, emoji in the user's own content, and glass on controls and bars are not tells.
"""

import re
from collections import Counter
from collections.abc import Iterator

from uxgauge.measure.color import hex_of, oklch
from uxgauge.measure.content import texts
from uxgauge.measure.curves import excess, ramp
from uxgauge.measure.ink import bars
from uxgauge.measure.palette import palette
from uxgauge.measure.spacing import cards, surfaces
from uxgauge.model.element import RGB, Element
from uxgauge.model.scores import CategoryScore
from uxgauge.model.screen import Screen, lineage
from uxgauge.reward.context import Context
from uxgauge.reward.grading import Part, Scorecard, defect, named, shortfall

NAME = "ai_patterns"
CATEGORY = "F"
WEIGHT = 0.04
CARD = Scorecard(NAME, CATEGORY, WEIGHT)

SLOP_HUES = ((272, 320), (194, 222))  # in OKLCH: indigo to purple, and cyan
SLOP_CHROMA = 0.11
GENERIC_FONTS = re.compile(r"_*(inter|roboto|arial|space[ _]grotesk)([ _](var|variable|tight|flex|[0-9a-f]{6}))?", re.I)
OVERSIZED_RADIUS = 20
UNIFORM_FROM = 3
MOSTLY = 0.6

_EMOJI = "(?:[\U0001f300-\U0001faff\u2728\u26a1\u2b50\u2705\u274c]|[\u2600-\u27bf]\ufe0f)"
_HYPE = re.compile(r"\b(new|beta|ai|pro|hot|powered|magic|smart|introducing|trending|popular|premium|next.gen)\b", re.I)


def score(ctx: Context) -> CategoryScore:
    screen = ctx.screen
    finders = (_palette, _gradient_text, _glass, _typeface, _emoji, _shadows, _radius, _badges)
    parts = [part for find in finders for part in find(screen)]
    return CARD.graded(parts, tells=sorted({each.rule for part in parts for each in part.defects}))


def _tell(rule: str, found: list[Element], cost: float, what: str, fix: str, allowed: int = 0) -> Iterator[Part]:
    """A tell costs half of ``cost`` when it first shows, and nears all of it as it spreads."""
    if len(found) > allowed:
        message = f"{what}: {len(found)} found, such as {named(found[0])}; {allowed or 'none'} would be in order."
        lost = cost * (0.5 + 0.5 * excess(len(found), allowed + 1, half=4))
        yield shortfall(lost, defect(rule, found[0], message, fix))


def _is_slop(color: RGB) -> bool:
    _, chroma, hue = oklch(color)
    return chroma >= SLOP_CHROMA and any(low <= hue <= high for low, high in SLOP_HUES)


def _palette(screen: Screen) -> Iterator[Part]:
    hues = palette(screen).hues
    if slop := [hue for hue in hues if _is_slop(hue.color)]:
        area = sum(hue.share for hue in slop)
        share = area / sum(hue.share for hue in hues)
        message = (
            f"Purple, indigo or cyan ({hex_of(slop[0].color)}) is {share:.0%} of the vivid colour; a third is in order."
        )
        lost = ramp(share, 1 / 3, 0.8) * (0.12 + 0.13 * excess(area, 0, half=0.1))
        yield shortfall(lost, defect("slop-palette", None, message, "Choose an accent that belongs to the product."))
    washes = [
        element
        for element in screen.elements
        if element.visible
        and len(stops := {stop[:3] for stop in element.style.gradient}) > 1
        and any(map(_is_slop, stops))
    ]
    yield from _tell("slop-gradient", washes, 0.25, "Purple, indigo or cyan gradients", "Use one solid colour.")


def _gradient_text(screen: Screen) -> Iterator[Part]:
    found = [element for element, text in texts(screen) if text.gradient]
    yield from _tell("gradient-text", found, 0.25, "Text filled with a gradient", "Set it in one solid colour.")


def _glass(screen: Screen) -> Iterator[Part]:
    chrome = {id(bar) for bar in bars(screen)}
    found = [e for e in surfaces(screen) if e.style.blur and not (e.control or e.pin or id(e) in chrome)]
    yield from _tell(
        "glassmorphism", found, 0.25, "Frosted glass on content", "Give content solid surfaces.", allowed=1
    )


def _typeface(screen: Screen) -> Iterator[Part]:
    generic = [(element, text) for element, text in texts(screen) if GENERIC_FONTS.fullmatch(text.family or "")]
    if generic:
        share = sum(len(text.content) for _, text in generic) / sum(len(text.content) for _, text in texts(screen))
        message = f"{generic[0][1].family} sets {share:.0%} of the text; a generic typeface should set under a quarter."
        why = defect("generic-font", None, message, "Use the system's typeface, or one chosen for the product.")
        yield shortfall(0.12 * ramp(share, 0.25, 0.75), why)


def _emoji(screen: Screen) -> Iterator[Part]:
    """Emoji count where they open or close the label of a control, a heading or navigation."""
    found = [
        element
        for element in screen.elements
        if element.visible
        and element.text
        and not element.text.in_field
        and re.search(f"^{_EMOJI}|{_EMOJI}\ufe0f?$", element.text.content)
        and any(
            outer.role in ("heading", "navigation") or (outer.control and len(outer.control.label) <= 40)
            for outer in lineage(screen.elements, element)
        )
    ]
    yield from _tell("emoji-as-ui", found, 0.25, "Emoji as icons", "Use icons from one set, or plain words.")


def _shadows(screen: Screen) -> Iterator[Part]:
    shadowed = [element for element in surfaces(screen) if element.style.shadow]
    for shadow, count in Counter(element.style.shadow for element in shadowed).most_common(1):
        found = [element for element in shadowed if element.style.shadow == shadow]
        if count >= MOSTLY * len(shadowed) and 0.08 <= found[0].style.shadow_alpha <= 0.12:
            fix = "Keep shadows for what floats, and let their depth differ."
            yield from _tell("uniform-shadows", found, 0.2, "The same faint shadow", fix, allowed=UNIFORM_FROM - 1)


def _radius(screen: Screen) -> Iterator[Part]:
    large = [card.style.radius / screen.viewport.zoom >= OVERSIZED_RADIUS for card in cards(screen)]
    found = [card for card, is_large in zip(cards(screen), large, strict=True) if is_large and card.box.width > 96]
    if len(found) >= MOSTLY * len(large):
        fix = "Scale the radius with the element, and keep it under 20 pt on cards."
        yield from _tell("oversized-radius", found, 0.2, "Oversized round corners", fix, allowed=UNIFORM_FROM - 1)


def _badges(screen: Screen) -> Iterator[Part]:
    """Small pills that advertise. One that gives a count or a status is information."""
    pills = {
        id(e) for e in screen.elements if e.style.painted and e.style.radius >= 0.3 * e.box.height and not e.control
    }
    found = [
        element
        for element, text in texts(screen)
        if len(text.content) <= 32
        and (_HYPE.search(text.content) or re.search(_EMOJI, text.content))
        and any(
            id(outer) in pills and outer.box.height <= 2.4 * text.size
            for outer in list(lineage(screen.elements, element))[:2]
        )
    ]
    yield from _tell("decorative-badges", found, 0.2, "Decorative badges", "Keep badges for counts and states.")
