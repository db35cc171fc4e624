"""The signs of a generated design. Each is looked for on the screen and in Swift source, and is named once."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from uxgauge.measure.color import hex_of, oklch, rgb_of
from uxgauge.measure.coverage import bars
from uxgauge.measure.curves import excess, ramp
from uxgauge.measure.palette import palette
from uxgauge.measure.spacing import cards, surfaces
from uxgauge.measure.texts import texts
from uxgauge.measure.words import EMOJI, HYPE
from uxgauge.model.element import RGB, Element, Text
from uxgauge.model.screen import Screen, lineage
from uxgauge.model.source import Note, NoteKind
from uxgauge.model.styles import StyleKind
from uxgauge.rules.example_screens import GREEN, button, grey, on, surface, text
from uxgauge.rules.rule import Hit, Threshold, rule
from uxgauge.rules.wording import named

STOCK_HUES = ((272, 320), (194, 222))
"""In OKLCH: indigo to purple, and cyan."""
STOCK_CHROMA = Threshold(0.11, "The chroma in OKLCH from which indigo, purple or cyan counts")
STOCK_SHARE = Threshold(1 / 3, "The share of a screen's vivid colour that may be indigo, purple or cyan")
GENERIC_FONTS = re.compile(r"_*(inter|roboto|arial|space[ _]grotesk)([ _](var|variable|tight|flex|[0-9a-f]{6}))?", re.I)
MACHINE_FONTS = ("arial", "roboto")
GENERIC_SHARE = Threshold(0.25, "The share of the text that a generic typeface may set")
OVERSIZED_RADIUS = Threshold(20, "A card's corners are oversized from this radius, in pt")
MOSTLY = Threshold(0.6, "The share of the cards or shadows that must be alike")
FAINT_SHADOW = (0.08, 0.12)
_PURPLE = (124, 58, 237, 1.0)


def _counted(what: str, allowed: int, found: Sequence[Element | Note]) -> Iterator[Hit]:
    """Its extent is a half when it first shows, and nears 1 as it spreads."""
    if len(found) > allowed:
        example = f"in {found[0].key}" if isinstance(found[0], Note) else named(found[0])
        message = f"{what}: {len(found)} found, such as {example}; {allowed or 'none'} would be in order."
        yield Hit(found[0], message, 0.5 + 0.5 * excess(len(found), allowed + 1, half=4))


def _worst(*groups: Iterable[Hit]) -> list[Hit]:
    return sorted((hit for group in groups for hit in group), key=lambda hit: hit.extent)[-1:]


def _once(what: str, allowed: int, on_screen: Sequence[Element], in_source: Sequence[Note]) -> list[Hit]:
    return _worst(_counted(what, allowed, on_screen), _counted(what, allowed, in_source))


def _notes(screen: Screen, kind: NoteKind) -> list[Note]:
    return screen.source.of(kind) if screen.source else []


def _values(screen: Screen, kind: StyleKind) -> list[Note]:
    found = screen.source.styles if screen.source else ()
    return [Note("value", use.place, "the source", str(use.value)) for use in found if use.kind == kind]


def _if_share(found: list[Any], among: Sequence[object], least: float) -> list[Any]:
    return found if len(found) >= least * len(among) else []


def _is_stock(color: RGB) -> bool:
    _, chroma, hue = oklch(color)
    return chroma >= STOCK_CHROMA and any(low <= hue <= high for low, high in STOCK_HUES)


def _is_stock_hex(color: str) -> bool:
    return bool(re.fullmatch("#[0-9a-f]{6}", color)) and _is_stock(rgb_of(list(bytes.fromhex(color[1:]))))


def _three_cards(**style: Any) -> Screen:
    boxes = [surface(16, 130 * n, 300, 120, fill=grey(230), **{"radius": 8, **style}) for n in range(3)]
    return on(*boxes, *(text(x=40, y=130 * n + 20, parent=n + 1) for n in range(3)))


@rule(
    "slop-palette",
    "advice",
    listed=False,
    thresholds=[STOCK_CHROMA, STOCK_SHARE],
    fix="Choose an accent that belongs to the product.",
    fires={"A purple button": lambda: on(button(fill=_PURPLE, width=300))},
    passes={"A green button": lambda: on(button(width=300))},
)
def slop_palette(screen: Screen) -> Iterable[Hit]:
    """The accent is purple, indigo or cyan."""
    hues, colors, on_screen = palette(screen).hues, _values(screen, "color"), []
    if stock := [hue for hue in hues if _is_stock(hue.color)]:
        area = sum(hue.share for hue in stock)
        share = area / sum(hue.share for hue in hues)
        message = f"Purple, indigo or cyan ({hex_of(stock[0].color)}) is {share:.0%} of the vivid colour."
        on_screen = [Hit(None, message, ramp(share, STOCK_SHARE, 0.8) * (0.3 + 0.325 * excess(area, 0, half=0.1)))]
    in_source = _if_share([note for note in colors if _is_stock_hex(note.detail)], colors, 0.1)
    return _worst(on_screen, _counted("Uses of purple, indigo or cyan", 1, in_source))


@rule(
    "slop-gradient",
    "advice",
    thresholds=[STOCK_CHROMA],
    fix="Use one solid colour.",
    fires={
        "A header from indigo to purple": lambda: on(surface(0, 0, 400, 80, gradient=((99, 102, 241, 1.0), _PURPLE)))
    },
    passes={"A header from green to black": lambda: on(surface(0, 0, 400, 80, gradient=(GREEN, grey(0))))},
)
def slop_gradient(screen: Screen) -> Iterable[Hit]:
    """A gradient runs through purple, indigo or cyan."""
    found = [
        each
        for each in screen.elements
        if each.visible and len(stops := {stop[:3] for stop in each.style.gradient}) > 1 and any(map(_is_stock, stops))
    ]
    notes = [note for note in _notes(screen, "gradient") if any(map(_is_stock_hex, note.detail.split()))]
    return _once("Purple, indigo or cyan gradients", 0, found, notes)


@rule(
    "gradient-text",
    "advice",
    fix="Set it in one solid colour.",
    fires={"A heading with a gradient fill": lambda: on(text(gradient=True))},
    passes={"A heading in one colour": lambda: on(text())},
)
def gradient_text(screen: Screen) -> Iterable[Hit]:
    """Text is filled with a gradient."""
    found = [element for element, words in texts(screen) if words.gradient]
    return _once("Text filled with a gradient", 0, found, _notes(screen, "gradient-text"))


@rule(
    "glassmorphism",
    "advice",
    fix="Give content solid surfaces.",
    fires={"Three frosted cards": lambda: _three_cards(blur=True)},
    passes={"Three frosted bars": lambda: _three_cards(blur=True, pin="sticky")},
)
def glassmorphism(screen: Screen) -> Iterable[Hit]:
    """More than one surface of the content is frosted glass. Glass on controls and bars is in order."""
    chrome = {id(bar) for bar in bars(screen)}
    found = [
        each for each in surfaces(screen) if each.style.blur and not (each.control or each.pin or id(each) in chrome)
    ]
    return _once("Frosted glass on content", 1, found, _notes(screen, "glass"))


def _chosen_family(words: Text) -> str:
    """The family that was drawn, unless it is only what this machine had."""
    drawn = words.drawn_family or words.family or ""
    return "" if drawn != words.family and drawn.lower() in MACHINE_FONTS else drawn


@rule(
    "generic-font",
    "advice",
    listed=False,
    thresholds=[GENERIC_SHARE],
    fix="Use the system's typeface, or one chosen for the product.",
    fires={"Text in Inter": lambda: on(text(family="Inter"))},
    passes={
        "Text in Interstate": lambda: on(text(family="Interstate")),
        "Inter is asked for, but not drawn": lambda: on(text(family="Inter", drawn_family="sans-serif")),
        "A system font stack falls back to Arial": lambda: on(text(family="-apple-system", drawn_family="Arial")),
    },
)
def generic_font(screen: Screen) -> Iterable[Hit]:
    """The main typeface is Inter, Roboto, Arial or Space Grotesk.

    The font that was really drawn is judged. Arial and Roboto do not count where they are the machine's fallback.
    """
    fonts, on_screen = _values(screen, "font-family"), []
    if generic := [words for _, words in texts(screen) if GENERIC_FONTS.fullmatch(_chosen_family(words))]:
        share = sum(len(words.content) for words in generic) / sum(len(words.content) for _, words in texts(screen))
        family = _chosen_family(generic[0])
        message = f"{family} sets {share:.0%} of the text; a generic typeface should set under a quarter."
        on_screen = [Hit(None, message, 0.5 * ramp(share, GENERIC_SHARE, 0.75))]
    in_source = _if_share([note for note in fonts if GENERIC_FONTS.fullmatch(note.detail)], fonts, GENERIC_SHARE)
    return _worst(on_screen, _counted("Uses of a generic typeface", 0, in_source))


@rule(
    "emoji-as-ui",
    "advice",
    fix="Use icons from one set, or plain words.",
    fires={"A heading that opens with a rocket": lambda: on(text("\U0001f680 Launch", role="heading"))},
    passes={"A message that ends with an emoji": lambda: on(text("See you there \U0001f389"))},
)
def emoji_as_ui(screen: Screen) -> Iterable[Hit]:
    """An emoji opens or closes the label of a control, a heading or navigation."""
    found = [
        element
        for element in screen.elements
        if element.visible
        and element.text
        and not element.text.in_field
        and re.search(f"^{EMOJI}|{EMOJI}\ufe0f?$", element.text.content)
        and any(
            outer.role in ("heading", "navigation") or (outer.control and len(outer.control.label) <= 40)
            for outer in lineage(screen.elements, element)
        )
    ]
    return _once("Emoji as icons", 0, found, _notes(screen, "emoji"))


@rule(
    "uniform-shadows",
    "advice",
    listed=False,
    thresholds=[MOSTLY],
    fix="Keep shadows for what floats, and let their depth differ.",
    fires={"Three cards with one shadow of 10% black": lambda: _three_cards(shadow="soft", shadow_alpha=0.1)},
    passes={"Three flat cards": _three_cards},
)
def uniform_shadows(screen: Screen) -> Iterable[Hit]:
    """Three or more surfaces have the same faint shadow, with an alpha of about 0.1."""
    low, high = FAINT_SHADOW
    shadowed, shadows = [each for each in surfaces(screen) if each.style.shadow], _values(screen, "shadow")
    commonest = [shadow for shadow, _ in Counter(each.style.shadow for each in shadowed).most_common(1)]
    alike = [each for each in shadowed if each.style.shadow in commonest and low <= each.style.shadow_alpha <= high]
    faint = [note for note in shadows if low <= float(note.detail.rpartition(" ")[2]) <= high]
    return _once("The same faint shadow", 2, _if_share(alike, shadowed, MOSTLY), _if_share(faint, shadows, MOSTLY))


@rule(
    "oversized-radius",
    "advice",
    listed=False,
    thresholds=[OVERSIZED_RADIUS, MOSTLY],
    fix=f"Keep the radius of cards under {OVERSIZED_RADIUS:g} pt.",
    fires={"Three cards with a radius of 24 pt": lambda: _three_cards(radius=24)},
    passes={"Three round portraits": lambda: _three_cards(radius=60, media="picture")},
)
def oversized_radius(screen: Screen) -> Iterable[Hit]:
    """Three or more cards have very round corners."""
    among, notes = [card for card in cards(screen) if not card.media], _notes(screen, "card")
    found = [e for e in among if e.style.radius >= OVERSIZED_RADIUS * screen.viewport.zoom and e.box.width > 96]
    in_source = [note for note in notes if note.amount >= OVERSIZED_RADIUS]
    return _once("Oversized round corners", 2, _if_share(found, among, MOSTLY), _if_share(in_source, notes, MOSTLY))


def _pill(words: str) -> Screen:
    return on(text(words, style=surface(0, 0, 1, 1, fill=grey(230), radius=9).style))


@rule(
    "decorative-badges",
    "advice",
    listed=False,
    fix="Keep badges for counts and states.",
    fires={'A pill that says "AI powered"': lambda: _pill("AI powered")},
    passes={'A pill that says "3 unread"': lambda: _pill("3 unread")},
)
def decorative_badges(screen: Screen) -> Iterable[Hit]:
    """A small pill advertises. One that gives a count or a status is information."""
    pills = {
        id(e) for e in screen.elements if e.style.painted and e.style.radius >= 0.3 * e.box.height and not e.control
    }
    found = [
        element
        for element, words in texts(screen)
        if len(words.content) <= 32
        and (HYPE.search(words.content) or re.search(EMOJI, words.content))
        and any(
            id(outer) in pills and outer.box.height <= 2.4 * words.size
            for outer in list(lineage(screen.elements, element))[:2]
        )
    ]
    return _once("Decorative badges", 0, found, _notes(screen, "badge"))
