"""One thing on a screen: a text, a control, a picture or a painted surface.

Boxes are in points as the user sees them, measured from the page's top left corner. In every record ``None`` means
"not known", which differs from a value that is known to be missing, such as the name ``""``.
"""

from typing import Literal

from msgspec import Struct, field

from uxgauge.model.assets import Missing
from uxgauge.model.geometry import Box

RGB = tuple[int, int, int]
RGBA = tuple[int, int, int, float]
ControlKind = Literal["button", "link", "field", "toggle"]
HiddenBy = Literal["aria-hidden", "inert", "visibility"]
TextKind = Literal["prose", "code", "placeholder", "typed"]
"""The app's own words, a code sample, the hint in an empty field, or what a user can edit."""


class TextLine(Struct, frozen=True, omit_defaults=True):
    box: Box
    visible: Box | None
    """What clipping leaves of the line. A line that can be scrolled into sight is not clipped."""
    view: int | None = None
    """The index of the screen's view that pictures this line, where one does."""
    profile: str = ""
    """In a screenshot, a digit for how much glyphs fill each point of its width. Equal words have a like profile."""
    glyph_box: Box | None = field(default=None, name="ink")
    """In a screenshot, the extent of its glyphs."""


class Flaw(Struct, frozen=True, omit_defaults=True):
    """Evidence in a screenshot that some text is damaged."""

    kind: Literal["overprint", "sliced", "cut", "ellipsis"]
    """``sliced`` is by a level edge, and ``cut`` by an upright one."""
    box: Box
    certain: bool = False
    """Otherwise it counts only against a reference that shows the text whole."""
    may_scroll: bool = False
    """The edge may be that of something that scrolls."""


class Text(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """Lines that share a place and a look."""

    content: str
    lines: tuple[TextLine, ...]
    size: float
    weight: int = 400
    family: str | None = None
    """The first family of the font stack."""
    drawn_family: str | None = None
    """The first family of the stack that the browser really had."""
    kind: TextKind | None = None
    written: str = ""
    """The words as the page has them, where ``content`` differs: before ``text-transform``, with every character."""
    color: RGBA | None = None
    """The declared colour, unless something such as a filter or a gradient changes it on the way to the screen."""
    background: RGB | None = field(default=None, name="ground")
    """The declared colour behind the text, where that is one plain colour."""
    growth: float | None = None
    """How many times larger the text gets when the user doubles the text size."""
    ellipsis: bool = False
    """Whatever is cut off is cut on purpose."""
    disabled: bool = False
    haloed: bool = False
    """A shadow or an outline hugs the glyphs."""
    gradient: bool = False
    tilted: bool = False
    """Rotated or skewed, so that the line boxes are larger than the glyphs."""
    turn: float = 0.0
    """How far it is from upright, in degrees; 180 for a mirror image. A vertical script is upright."""
    tracking: float = 0.0
    """The space added between its letters, in ems."""
    italic: bool = False
    justified: bool = False
    length: int | None = None
    """How many characters it has, where ``content`` holds only their start."""
    in_field: bool = False
    """The value or placeholder of a form field. Its one line spans the field."""
    in_table: bool = False
    erased: bool = True
    """The bare pictures of the screen's views leave this text out."""
    system_color: bool = False
    """The platform chose its colour."""
    system_style: Literal["title", "caption"] | None = None
    """The platform chose its size: it is the title of a navigation bar, or a caption in a tab bar."""


class Control(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """What makes an element operable."""

    kind: ControlKind
    areas: tuple[Box, ...]
    """Everywhere that a tap lands on it: its padded box, or a box for each line, and its labels."""
    label: str = ""
    """The words that it shows."""
    enabled: bool = True
    dead: bool = False
    """Taps pass through it, although neither its markup nor its look says that it is disabled."""
    in_sentence: bool = False
    set_apart: bool | None = None
    """For a link within a line: more than its colour tells it from the text around it, such as an underline."""
    system: bool = False
    """The platform chose its size, or the data of a chart or a map did, or the field around it, or nothing shows it."""
    unstyled: bool = False
    """It is a native control whose height the page left to the browser."""
    semantic: bool | None = None
    """It has a role and takes focus, so that assistive technology and keyboards can operate it."""
    doubtful: bool = False
    """It is not ``semantic``, but may be no control at all, or a second way to one that is."""
    submits: bool = False
    """It is a submit button of the page's own form: no search, no table's toolbar, and none in the site's own bars."""
    can_submit: bool | None = None
    """For a field of a form, whether that form has a submit button. A search needs none."""
    destination: int | None = None
    """A number that it shares with the screen's other links to the same address, if there are any."""


class Style(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """How an element's own box is painted."""

    fill: RGBA | None = None
    gradient: tuple[RGBA, ...] = ()
    image: bool = False
    border: RGBA | None = None
    """The colour of an outline on all four sides."""
    radius: float = 0.0
    shadow: str = ""
    shadow_alpha: float = 0.0
    blur: bool = False
    """It blurs what lies behind it."""
    shaped: bool = False
    """It is turned, clipped to a path, masked or blended, so its box does not say exactly where it paints, or how."""

    @property
    def filled(self) -> bool:
        return bool(self.fill or self.gradient or self.image)

    @property
    def painted(self) -> bool:
        return self.filled or bool(self.border or self.shadow or self.blur)

    @property
    def opacity(self) -> float:
        """How much of what lies behind is certain to be hidden."""
        if self.shaped:
            return 0.0
        own = self.fill[3] if self.fill else 0.0
        return max(own, min(stop[3] for stop in self.gradient)) if self.gradient else own


class Bitmap(Struct, frozen=True, omit_defaults=True):
    """How the pixels of a picture's file are drawn."""

    natural: tuple[int, int]
    """The file's width and height."""
    drawn: tuple[float, float]
    """The size to which it is scaled, in CSS pixels, with what is cropped off."""
    any_size: bool = False
    """The browser chose among several files, or the page asked for sharp pixels."""
    blur: float = 0.0
    """The radius of a filter that blurs it."""


class Scroll(Struct, frozen=True):
    """A window onto content that is larger than it."""

    window: Box
    content: Box


class Cover(Struct, frozen=True):
    """Something that lies over an element wherever the user scrolls."""

    kind: Literal["sibling", "chrome", "overlay"]
    by: int
    share: float


class Element(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """An element that has an effect on the user. Mere wrappers are left out; indices point into the same screen."""

    locator: str
    box: Box
    visible: Box | None
    """What is left of it after clipping and covering. A user may have to scroll to it."""
    shown: Box | None = None
    """The part of it that is in sight on the first screen."""
    key: str = ""
    """An identity that unrelated edits leave alone; where empty, the locator serves."""
    origin: Literal["dom", "tree", "pixels"] = "dom"
    role: str | None = None
    name: str | None = None
    exposed: bool | None = None
    """Assistive technology can reach it."""
    hidden_by: HiddenBy | None = None
    """What keeps it from assistive technology, where that is known."""
    text: Text | None = None
    control: Control | None = None
    media: Literal["picture", "icon"] | None = None
    bitmap: Bitmap | None = None
    missing: tuple[Missing, ...] = ()
    style: Style = Style()
    inline: bool = False
    """It flows within a line of text."""
    parent: int | None = None
    tag: int | None = None
    """Its index in the layout's ``markup``."""
    layer: int = 0
    """Only an element of a higher layer can cover this one."""
    solid: bool = True
    """It stops the taps that land on it."""
    scroll: Scroll | None = None
    scroller: int | None = None
    """The scrolling element that moves it; None for the page."""
    pin: Literal["fixed", "sticky"] | None = None
    anchor: int | None = None
    """The pinned element that it is, or is part of."""
    cover: Cover | None = None
    ignores_reduced_motion: bool | None = field(default=None, name="restless")
    """It keeps moving although the user asked for reduced motion."""
    in_flow: bool | None = None
    """The flow put it where it is in its parent: no position, transform or negative margin moved it."""
    shifted: bool = False
    """It was moved, but still takes its room in the flow: nothing gave it an absolute or a fixed position."""
    popup: bool = False
    """It floats, and the page says that it is open, as through the ``aria-expanded`` of its control."""
    live: bool = False
    """It is a pinned message that screen readers announce."""
    off_screen: bool = False
    """Most of it lies past the screen's edge, where no scrolling leads, and not on purpose."""
    chart: tuple[RGBA, ...] | None = None
    """For a chart, the declared colours of its marks, if they are plain ones."""
    canvas: bool = False
    """A surface for a script to draw on: a canvas, or an SVG that holds nothing."""
    view: int | None = None
    """For a control, a chart or a canvas, the index of the screen's view that pictures it."""
    flaws: tuple[Flaw, ...] = ()

    @property
    def identity(self) -> str:
        return self.key or self.locator

    def box_like(self, other: Box | None) -> Box:
        """A defect's box may be its element's, its text's or one line's. This is the same one after a change."""
        lines = [each.box for each in self.text.lines] if self.text else []
        if other is None or not lines:
            return self.box
        boxes = (self.box, lines[0], Box.around(lines))
        return min(boxes, key=lambda each: abs(each.height - other.height) + abs(each.width - other.width))
