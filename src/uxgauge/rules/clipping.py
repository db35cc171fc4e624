"""Text that is cut off, and pages that are wider than their screen."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from uxgauge.measure.controls import controls
from uxgauge.measure.curves import overflow_extent
from uxgauge.measure.cut_popups import cut_popups
from uxgauge.measure.memo import per_screen
from uxgauge.measure.occlusion import core
from uxgauge.measure.overflow import sideways_overflow
from uxgauge.measure.scrolling import is_fixed
from uxgauge.measure.texts import has_copy, is_decoration, is_language, is_transparent, texts
from uxgauge.model.element import Element, Text
from uxgauge.model.geometry import Box
from uxgauge.model.scores import Level
from uxgauge.model.screen import Screen, lineage
from uxgauge.rules.damaged_text import damaged
from uxgauge.rules.example_screens import WHITE, on, surface, text
from uxgauge.rules.rule import Hit, Threshold, rule
from uxgauge.rules.traits import USUAL_LOSS, Loss, Remedy, Sources
from uxgauge.rules.wording import named

SIDE_SLACK = Threshold(0.25, "A cut or an overlap from the side that is narrower than this, in em, harms no letter")
HEIGHT_SLACK = Threshold(0.12, "A cut or an overlap from above or below that is thinner than this, in em, harms none")
WORD_WIDTH = Threshold(4, "The width that a word needs, in em")
HAIRLINE = Threshold(8, "Overflow of up to this many px is advice, not broken")
GUTTER = Threshold(24, "So is overflow of up to this many px that holds no text and no control")
SHAVED = Threshold(0.25, "A cut that takes less than this share of each line's height, and no whole letter, is advice")
MORE_WITHIN = Threshold(64, 'A "Read more" within this many px below a cut explains it')
LETTER_WIDTH = 0.5
SQUEEZED = 1.5
"""A field is too narrow if its text needs more than this many times its width."""
_SHOWS_MORE = re.compile(
    r"\b(?:(?:read|show|see|view) (?:more|all|full)|expand|continue reading|mehr (?:lesen|anzeigen)|weiterlesen"
    r"|(?:leer|ver|mostrar) (?:más|mais)|(?:voir|afficher) plus|lire la suite)\b|^\W*more\W*$",
    re.IGNORECASE,
)


def damage_extent(share: float) -> float:
    """Any damage to a text counts for half, and the share of it that is damaged for the rest."""
    return 0.5 + 0.5 * share


@per_screen
def _cut_texts(screen: Screen) -> list[tuple[Element, Text, float]]:
    locked_out = _locked_out(screen)
    return [
        (element, words, share)
        for element in screen.elements
        if id(element) not in locked_out
        if (words := element.text) and not words.tilted and (share := _clipped_share(words))
        if is_language(screen, element, words) and not is_transparent(words)
        if not any(outer.off_screen for outer in lineage(screen.elements, element))
        if not has_copy(screen, element)
    ]


def _locked_out(screen: Screen) -> set[int]:
    """The ``id`` of what lies past the screen's top or bottom behind an overlay, which locks scrolling."""
    elements, view = screen.elements, screen.viewport.box
    overlays = [each.cover.by for each in elements if each.cover and each.cover.kind == "overlay"]
    if not overlays:
        return set()
    floor = elements[max(overlays)].layer
    return {
        id(each) for each in elements if each.layer < floor and (each.box.y < view.y or each.box.bottom > view.bottom)
    }


def _is_cut_on_purpose(screen: Screen, element: Element, words: Text) -> bool:
    """It has an ellipsis, or is cut only below, where a control such as "Read more" shows the rest."""
    if words.ellipsis:
        return True
    if any(line.visible and line.visible.width < line.box.width - 1 for line in words.lines):
        return False
    shown = [line.visible for line in words.lines if line.visible]
    # Where all of it is hidden, the cut lies somewhere above it.
    top = shown[0].y if shown else words.lines[0].box.y - screen.viewport.box.height / 2
    bottom = (shown[-1].bottom if shown else words.lines[0].box.y) + MORE_WITHIN
    return any(
        top < box.y <= bottom and box.x < element.box.right and box.right > element.box.x for box in _expanders(screen)
    )


@per_screen
def _expanders(screen: Screen) -> list[Box]:
    return [each.box for each, control in controls(screen) if _SHOWS_MORE.search(control.label or each.name or "")]


def _clipped_share(words: Text) -> float:
    """The share of the glyphs that clipping hides; 0 where it only takes the space around them."""
    whole = lost = 0.0
    for line in words.lines:
        band = core(line.box, words.size)
        seen = line.visible and band & line.visible
        whole += band.area
        if seen is None:
            lost += band.area
        elif band.width - seen.width > SIDE_SLACK * words.size or band.height - seen.height > HEIGHT_SLACK * words.size:
            lost += band.area - seen.area
    return lost / whole if whole else 0.0


def _is_only_shaved(words: Text) -> bool:
    """Every letter can still be read."""
    for line in words.lines:
        band = core(line.box, words.size)
        seen = line.visible and band & line.visible
        if not seen or band.width - seen.width > LETTER_WIDTH * words.size or seen.height < (1 - SHAVED) * band.height:
            return False
    return not words.in_field


def _shows_some(words: Text) -> bool:
    return any(line.visible for line in words.lines)


def _is_past_the_page(screen: Screen, element: Element) -> bool:
    """It lies below the end of a page that does not scroll that far, or of the screen that it is fixed to."""
    bounds = screen.viewport.box if is_fixed(screen.elements, element) else screen.viewport.page
    return element.box.centre[1] >= bounds.bottom


def _squeezed_share(words: Text) -> float:
    """What a field too narrow for one word hides of its text. A wider one may scroll."""
    ems = max((line.box.width for line in words.lines), default=0) / max(words.size, 1)
    needed = min(LETTER_WIDTH * len(words.content), WORD_WIDTH)
    return 1 - ems / needed if SQUEEZED * ems < needed else 0.0


def _menu(height: float) -> Screen:
    """A menu of 200 px with one item in sight, of which a card leaves this height."""
    menu = surface(8, 8, 220, 200, fill=WHITE, role="menu", in_flow=False)
    return on(replace(menu, visible=Box(8, 8, 220, height)), text(parent=1))


@rule(
    "clipped-text",
    "broken",
    thresholds=[SIDE_SLACK, HEIGHT_SLACK, SHAVED, WORD_WIDTH, MORE_WITHIN],
    fix="Let the box grow with its text (min-height, wrapping), or let it scroll.",
    native_fix="Let its frame grow with the text, and let the text wrap, unless it scrolls on purpose.",
    estimated_level="broken",
    sources=Sources("clipped"),
    repair=Remedy.FIT_ELEMENT,
    intact=USUAL_LOSS,
    trouble_spot="cut",
    judges=["fit"],
    fires={
        "Half of a line is cut off by its box": lambda: on(text(visible=Box(16, 16, 100, 19.2))),
        "A field is too narrow for one word": lambda: on(text("Message", width=20, in_field=True)),
        "A card cuts an open menu after its first item": lambda: _menu(40),
    },
    passes={
        "A card cuts only the padding of an open menu": lambda: _menu(192),
        "An overlay keeps the page from scrolling to a text": lambda: on(
            text(),
            text(y=900, visible=None),
            surface(0, 0, 400, 800, fill=(0, 0, 0, 0.5), pin="fixed", anchor=3, layer=2),
        ),
        "A transparent label is cut": lambda: on(text(visible=Box(16, 16, 48, 19.2), color=(0, 0, 0, 0))),
        "The cut takes only the space above the letters": lambda: on(text(visible=Box(16, 19, 200, 16.2))),
        "A narrow field holds one digit": lambda: on(text("7", width=20, in_field=True)),
    },
)
def clipped_text(screen: Screen) -> Iterator[Hit]:
    """A box, a squeezed field or the screen's edge cuts text off.

    What can be scrolled into sight is not clipped, also through a library such as perfect-scrollbar. Text for screen
    readers alone, transparent text, the slides of a carousel, words that roll through a window, a second copy of a text
    and the name that an icon replaces are exempt. So is what a closed drawer or section holds, also where its padding
    still shows, and the rest of a page whose scrolling a modal has locked. An open menu, list of options or popover is
    clipped if it has lost an item.

    It is advice where nothing shows that a box hides anything, since a script may scroll or open it: the whole text is
    gone, and none beside it is cut through. So it is for text that the user edits, which the caret scrolls.

    In a screenshot, it is found by strokes that end at an edge where nothing scrolls. Text that the reference shows
    whole, and that ends in an ellipsis here, is a fault.
    """
    yield from damaged(screen, "clipped-text")
    cut = [
        (element, words, share)
        for element, words, share in _cut_texts(screen)
        if not _is_cut_on_purpose(screen, element, words)
    ]
    cut += [
        (element, words, share)
        for element, words in texts(screen)
        if words.in_field and element.origin == "dom" and (share := _squeezed_share(words))
    ]
    told = {id(each) for each in screen.elements if each.off_screen}
    sliced = {element.parent for element, words, _ in cut if _shows_some(words) and not _is_only_shaved(words)}
    for element, words, share in cut:
        message = f"{named(element)} is cut off: {max(share, 0.01):.0%} of it cannot be seen or scrolled to."
        level: Level | None = "advice" if _is_only_shaved(words) or is_decoration(element) else None
        is_unnoticed = not (_shows_some(words) or element.parent in sliced or _is_past_the_page(screen, element))
        if element.origin != "dom" or is_unnoticed or (words.kind == "typed" and not words.in_field):
            level = "advice"
        if level is None:
            told.add(id(element))
        yield Hit(element, message, damage_extent(share), cause=str(words.size), level=level)
    for popup, share in cut_popups(screen):
        if told.isdisjoint(map(id, popup.parts)):
            message = f"The open popup {popup.frame.locator} is cut off: {share:.0%} of it cannot be seen or reached."
            fix = "Show it as a popover or outside the box that hides its overflow, and keep it within the screen."
            yield Hit(popup.frame, message, damage_extent(share), cause="popup", fix=fix)


@rule(
    "truncated-text",
    "advice",
    fix="Let it wrap or give it more room, unless the whole text is one tap away.",
    native_fix="Let it wrap (.lineLimit(nil)) or give it more room, unless the whole text is one tap away.",
    sources=Sources("clipped"),
    judges=["fit"],
    fires={"An ellipsis hides half of a line": lambda: on(text(visible=Box(16, 16, 100, 19.2), ellipsis=True))},
    passes={"The text fits, so its ellipsis does not show": lambda: on(text(ellipsis=True))},
)
def truncated_text(screen: Screen) -> Iterator[Hit]:
    """Text is cut on purpose, with an ellipsis, a line clamp, a fade or a "Read more"."""
    for element, words, share in _cut_texts(screen):
        if _is_cut_on_purpose(screen, element, words):
            message = f"{named(element)} is truncated: {share:.0%} of it is hidden."
            yield Hit(element, message, damage_extent(share), cause=str(words.size))


@rule(
    "horizontal-overflow",
    "broken",
    standard="WCAG 2.2, 1.4.10 Reflow",
    thresholds=[HAIRLINE, GUTTER],
    fix="Let it shrink or wrap (max-width: 100%, overflow-wrap: anywhere), or scroll it within its own box.",
    sources=Sources("too-wide"),
    repair=Remedy.FIT_PAGE,
    intact=Loss(0.4, is_of_whole_screen=True),
    trouble_spot="wide",
    judges=["fit"],
    fires={
        "A box of 600 px makes the page scroll": lambda: on(surface(0, 0, 600, 80), page=Box(0, 0, 600, 800)),
        "The phone shrinks a desktop page to fit": lambda: on(text(), zoom=0.41),
    },
    passes={"The page is wider by one pixel of rounding": lambda: on(text(), page=Box(0, 0, 401, 800))},
)
def horizontal_overflow(screen: Screen) -> Iterator[Hit]:
    """The page scrolls sideways, or the phone shrinks it to fit. The element that sticks out farthest is named.

    It is advice where only a gutter or the blank edge of an open menu sticks out, or only decoration on a page that
    hides its overflow, which some phones ignore. It is a fault where a gutter's width of a button sticks out, and none
    of its words. A drawing, a map, a diagram, an editor or a table may pan in a scroller that holds nothing else.
    """
    if overflow := sideways_overflow(screen):
        zoom = screen.viewport.zoom
        how = f"the phone shrinks it to {zoom:.0%}" if zoom < 1 else "it scrolls sideways"
        fix = 'Set <meta name="viewport" content="width=device-width, initial-scale=1">, and drop fixed widths.'
        words = named(overflow.culprit) if overflow.culprit else ""
        farthest = f" {words} sticks out farthest." if words.startswith('"') else ""
        reach = overflow.width - overflow.window_width
        is_mild = reach <= HAIRLINE or (overflow.empty and (reach <= GUTTER or screen.viewport.hides_overflow))
        yield Hit(
            overflow.culprit,
            f"The page is {overflow.width:.0f} px wide in a {overflow.window_width:.0f} px window, so {how}.{farthest}",
            overflow_extent(overflow.width / overflow.window_width),
            fix=fix if zoom < 1 else "",
            level="advice" if is_mild else "fault" if overflow.legible and reach <= GUTTER else None,
        )
