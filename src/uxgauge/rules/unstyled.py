"""What a page has left at the browser's defaults. Much of it together means that a style sheet did not load."""

import re
from collections.abc import Iterator

from uxgauge.measure.controls import DEFAULT_FONT_SIZE, DEFAULT_HEIGHT, controls, has_default_look
from uxgauge.measure.curves import excess
from uxgauge.measure.texts import texts
from uxgauge.model.element import Element
from uxgauge.model.screen import Screen
from uxgauge.model.wording import counted
from uxgauge.rules.example_screens import button, grey, on, text
from uxgauge.rules.rule import Fact, Hit, Threshold, rule
from uxgauge.rules.wording import named

CHROMIUM = "Chromium's default style sheet"
CONTROL_FONT_SIZE = Threshold(DEFAULT_FONT_SIZE, "The font size of a control that has no style, in px", CHROMIUM)
CONTROL_HEIGHT = Threshold(DEFAULT_HEIGHT, "The greatest height of such a control of one line, in px", CHROMIUM)
DEFAULT_FONTS = frozenset({"times new roman", "times"})
LINK_COLORS = frozenset({(0, 0, 238), (85, 26, 139)})
_FONT_FILE = re.compile(r"//fonts\.|typekit|webfont|fontsource|fontshare|cdnfonts|\.(?:woff2?|[ot]tf)$", re.IGNORECASE)
_SCRIPT = re.compile(r"[./][cm]?js$", re.IGNORECASE)


def _in_default_font(screen: Screen, *, as_drawn: bool) -> list[Element]:
    families = ((each, (as_drawn and words.drawn_family) or words.family) for each, words in texts(screen))
    return [each for each, family in families if (family or "").lower() in DEFAULT_FONTS]


def _has_blocked_font(screen: Screen) -> bool:
    return any(map(_FONT_FILE.search, screen.layout.blocked or ()))


def _has_only_blocked_code(screen: Screen) -> bool:
    return not _has_blocked_font(screen) and all(map(_SCRIPT.search, screen.layout.blocked or ()))


def _can_tell_fonts(screen: Screen) -> bool:
    """Not if text has fallen back to the default, and a blocked file, such as a style sheet, may hold its font."""
    if _has_blocked_font(screen) or _has_only_blocked_code(screen):
        return True
    return bool(_in_default_font(screen, as_drawn=False)) or not _in_default_font(screen, as_drawn=True)


FONTS: Fact[Screen] = Fact("the style sheets that may hold its fonts", _can_tell_fonts)


def _how_many(found: list[Element]) -> float:
    """One says most of it, since a default shows wherever it applies."""
    return excess(len(found), 0, half=0.3)


@rule(
    "default-font",
    "advice",
    needs=[FONTS],
    fix="Check that the style sheet loads. If it does, give the body a font-family, such as system-ui.",
    fires={
        "Text in Times New Roman": lambda: on(text(family="Times New Roman")),
        "No font of its stack is there": lambda: on(text(family="Lato", drawn_family="Times New Roman")),
    },
    passes={"Text in Georgia": lambda: on(text(family="Georgia"))},
)
def default_font(screen: Screen) -> Iterator[Hit]:
    """Text is in the browser's default typeface."""
    # A font may be missing only because it was blocked.
    if found := _in_default_font(screen, as_drawn=_has_only_blocked_code(screen)):
        message = f"The browser's default typeface sets {counted(len(found), 'text')}, such as {named(found[0])}."
        yield Hit(found[0], message, _how_many(found), cause="font")


@rule(
    "default-controls",
    "advice",
    follows="unlike-boxes",
    thresholds=[CONTROL_FONT_SIZE, CONTROL_HEIGHT],
    fix="Style the links, buttons and fields alike: give them the page's font (font: inherit), padding and colours.",
    fires={
        "A grey button of 21 px": lambda: on(button(height=21, fill=grey(239), text=text(size=13.33).text)),
        "A link in #0000ee": lambda: on(text(color=(0, 0, 238, 1.0))),
    },
    passes={"A grey button of 40 px": lambda: on(button(height=40, fill=grey(239), text=text(size=14).text))},
)
def default_controls(screen: Screen) -> Iterator[Hit]:
    """Links, buttons or fields have the browser's default look, not the design's."""
    found = [each for each, words in texts(screen) if words.color and words.color[:3] in LINK_COLORS]
    found += [each for each, control in controls(screen) if control.kind != "toggle" and has_default_look(screen, each)]
    if found:
        message = f"The browser's default look is left on {counted(len(found), 'control')}, such as {named(found[0])}."
        yield Hit(found[0], message, _how_many(found), cause="controls")
