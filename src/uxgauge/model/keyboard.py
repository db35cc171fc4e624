"""What happened when real keys were pressed on a page."""

from typing import Literal

from msgspec import Struct, field

from uxgauge.model.geometry import Box

METHOD = 2
"""Goes up when the probe learns to see a fault that it passed before."""
FOCUS_RULES = ("invisible-focus", "obscured-focus")
"""The rules whose defects show only while their element has focus."""


class Target(Struct, frozen=True, omit_defaults=True):
    """An element of the page. It need not be among a screen's elements, which leave out what shows nothing."""

    locator: str
    key: str = ""
    name: str = ""
    """The words that it shows or is named by; never what was typed into it."""
    listed: bool = False
    """It is among the elements of the cell that was probed, so a cell that lacks it does not show it."""


class Picture(Struct, frozen=True):
    image: str
    frame: Box
    """The part of the page that it shows."""
    box: Box
    """Where the element was at that moment."""


class Indicator(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """How the screen differs between an element with focus and without it."""

    changed_pixels: int
    in_sight: bool = True
    """With focus, the element is on the screen, and neither transparent nor clipped away."""
    picture: Picture | None = None
    """Only where nothing changed. A stop in sight has none if another was pictured for all that look like it."""


class Covering(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """Something that lay over the whole of an element while that had focus."""

    by: Target
    backwards: bool = False
    """Focus came by Shift+Tab."""
    picture: Picture | None = None


class Stop(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """An element that Tab gave focus to."""

    target: Target
    box: Box
    """Its place while nothing is scrolled. It compares only with the boxes of the same ``scroll_group``."""
    scroll_group: str | None = field(default="", name="plane")
    """The frame, and the pinned or scrolling element, that it moves with. None if it has no place in the order."""
    tag: str = "a"
    tabindex: int = 0
    form: str = ""
    """Equal for the stops of one form."""
    right_to_left: bool = False
    indicator: Indicator | None = None
    """None where it needed no picture, as with a caret or the browser's own ring, or got none."""
    covering: Covering | None = None
    focused: Picture | None = None
    """How it looks with focus. The first stop of each kind has one, whether or not its focus shows."""


class Loop(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """Stops among which Tab goes round without ever leaving the page. A popup with a button is not listed."""

    targets: tuple[Target, ...]
    way_out: str = ""
    """The key that was found to lead out."""
    has_help: bool = False
    """One of its controls offers help, which may name the way out."""
    is_editor: bool = False
    controls_outside: int = 0
    picture: Picture | None = None


class Unreached(Struct, frozen=True):
    """A control that shows and is enabled, and that never held focus."""

    target: Target
    reason: Literal["tabindex", "hidden-input", "group", "drops-focus", "skipped"]
    picture: Picture | None = None
    """Only for one that is not among the screen's elements, such as a label within a paragraph."""


class Dialog(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """A modal dialog that a step opened."""

    target: Target
    took_focus: bool
    leaks_to: str | None = None
    """The name of what Tab reached behind it."""
    returned_focus: bool | None = None
    """None if it did not close, or if what opened it had gone by then."""
    picture: Picture | None = None


class Keyboard(Struct, frozen=True, kw_only=True):
    """The facts of one scenario. They are gathered in one of its cells, and hold for all."""

    method: int = 1
    stops: tuple[Stop, ...] = ()
    """In the order of Tab."""
    loops: tuple[Loop, ...] = ()
    unreached: tuple[Unreached, ...] = ()
    dialogs: tuple[Dialog, ...] = ()
