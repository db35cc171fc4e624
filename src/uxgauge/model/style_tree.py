"""A page's elements with the CSS rules that match them: what it takes to work out a repair without the browser."""

from msgspec import Struct

from uxgauge.model.geometry import Box


class Declared(Struct, frozen=True, array_like=True, omit_defaults=True):
    value: str
    important: bool = False
    shorthand: str = ""
    """Where a shorthand with ``var()`` sets it, the browser knows only that one's value. This is then its name."""


class StyleRule(Struct, frozen=True, kw_only=True, omit_defaults=True):
    selector: str
    """With nesting resolved. Empty for a ``style`` attribute."""
    conditions: tuple[str, ...] = ()
    """The at-rules around it, from the outermost, such as ``@layer base`` and ``@media (min-width: 40rem)``."""
    layer: int | None = None
    """A number for its cascade layer."""
    order: int = 0
    sheet: int | None = None
    """The index of its sheet among the document's. None where it cannot be written again in another sheet: for an
    attribute, a sheet that a script adopted, and a scope that depends on where it stands."""
    declarations: dict[str, Declared]
    """By longhand, and only those that a repair may need."""


class Match(Struct, frozen=True, array_like=True):
    rule: int
    specificity: int
    """Ids count 10,000, classes 100 and tags 1."""
    on_focus: bool = False
    """It would match only if the element had focus."""


class StyledNode(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """An element, or a pseudo-element such as ``::before``, which comes as a child of its element."""

    tag: str
    parent: int | None = None
    rank: int = 0
    """As ``:nth-of-type`` counts."""
    id: str = ""
    classes: tuple[str, ...] = ()
    box: Box | None = None
    """In CSS pixels from the page's corner. None if it is not rendered."""
    style: int = 0
    """The index of its computed style."""
    matches: tuple[Match, ...] = ()
    winners: int | None = None
    """The index of its winners."""
    focus_outline: int | None = None
    """The rule that decides on its outline while it has focus."""
    text: Box | None = None
    """Around the lines of its own text."""
    word: float = 0.0
    """The width of the longest word of that text."""
    is_taller: bool = False
    """Its content is taller than its box."""
    is_held_by_height: bool = False
    """Its ``height`` attribute does more than repeat the shape of its picture."""
    focusable: bool = False


class Located(Struct, frozen=True, array_like=True):
    locator: str
    node: int


class StyleTree(Struct, frozen=True, kw_only=True):
    """The page's own frame at one width, without shadow roots: a style sheet reaches neither those nor other frames."""

    width: float
    """That of the layout viewport."""
    height: float
    nodes: tuple[StyledNode, ...]
    """In document order."""
    styles: tuple[dict[str, str], ...]
    rules: tuple[StyleRule, ...]
    """Those that match an element, whether or not their conditions hold, and those that redefine a root's variable."""
    winners: tuple[dict[str, int], ...] = ()
    """For each property that a node's rules declare, the rule that the browser lets win."""
    sheets: tuple[str, ...] = ()
    """For each of the document's sheets, the path in its URL, or the end of the path that Vite gives it. Else empty."""
    located: tuple[Located, ...] = ()
