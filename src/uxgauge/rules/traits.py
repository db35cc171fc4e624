"""What a rule says of its defects besides finding them: where they come from, what repairs them, and what they cost."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from enum import Enum
from typing import Literal

from msgspec import Struct

from uxgauge.model.element import Element
from uxgauge.model.screen import Screen


@dataclass(frozen=True)
class NoneBecause:
    """Stands where a rule has no sources or no repair."""

    reason: str


NEEDS_MARKUP = NoneBecause("It takes a change to the markup or to a script, which CSS cannot make.")
NEEDS_SWIFT = NoneBecause("It takes a change to Swift source.")
IN_SWIFT = NoneBecause("Its locator is already a file and a line of Swift source.")

Aspect = tuple[str, str, str]
"""A name that ``aspects.js`` defines, the locator of the element that has it, and that of another that it concerns.

Further words after the name are its arguments."""


class Question(Struct, frozen=True):
    """An element whose markup is to be looked up, with the declarations that decide these aspects of it."""

    locator: str
    aspects: tuple[Aspect, ...] = ()
    cause: str = ""
    rule: str = ""
    widths: tuple[int, int] | None = None
    state: str = ""


@dataclass(frozen=True)
class Sources:
    """What capture looks up in the project's files. By default, that is the markup of each hit's element."""

    aspects: str | Callable[[Element, str, Screen], Iterable[Aspect]] = ""
    """The aspect of its style that is at fault, or a function of a hit's element, its cause and the screen."""
    likely: Callable[[Screen], Iterable[Question]] | None = None
    """In place of the hits, where capture cannot know them yet: it has no pixels, and only one cell's keyboard."""
    first: Callable[[str], str] = lambda _: ""
    """From a defect's cause, how the names of the properties begin whose declarations are listed first."""


IN_MARKUP = Sources()
AS_MENDED = Sources("mended")
"""The declarations of the properties that each hit's ``mend`` names."""


class Remedy(Enum):
    """The repairs that ``fix`` knows. ``repair/`` works each one out."""

    TEXT_COLOR = "It changes the colour or the opacity of the text, or its background."
    CONTROL_COLOR = "It changes the colour of the border or the icon."
    UNDERLINE = "It underlines the link."
    FOCUS_RING = "It brings back the browser's own focus ring."
    SCROLL_PADDING = "It sets scroll-padding to the height of the pinned bars."
    TARGET_SIZE = "It gives the control a least size."
    FIT_PAGE = "It makes all that sticks out of the page fit."
    FIT_ELEMENT = "It lets the boxes around the element grow, wrap or stack."
    FIT_LONGEST_WORD = "It makes the longest word in the element fit the screen."
    FIT_SPACED_TEXT = "It lets the text wrap, and its boxes grow."
    SEPARATE = "It makes each of the texts fit its own box, or raises the line height."
    STICKY_BAR = "It makes a fixed top bar sticky."
    LINE_LENGTH = "It limits the length of the lines."
    LINE_HEIGHT = "It raises the line height."
    LIKE_PEERS = "It gives the element the values of its nearest peer, where the two differ."
    RESTYLE = "It gives the element the style that the fix names."
    ATTACH = "It widens the margin above the element, and narrows those under it."


@dataclass(frozen=True)
class Loss:
    """What a ``broken`` defect takes from ``intact``."""

    share: float
    """For one total failure of a small element."""
    is_of_whole_screen: bool = False
    """It spoils the use of the whole screen, so the size and the place of its element do not count."""


USUAL_LOSS = Loss(0.06)

SpotKind = Literal["wide", "cut", "spill", "collision", "narrow"]
"""What the quick look at each width can find."""
Quality = Literal["fit", "contrast", "control size"]
"""What a blocked font or picture can change."""
