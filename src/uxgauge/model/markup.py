"""How a page's markup nests, wrappers included. It tells which elements play the same role."""

from typing import Literal

from msgspec import Struct

from uxgauge.model.geometry import Box

Sides = tuple[float, float, float, float]
"""Top, right, bottom and left, in points."""
NO_SIDES: Sides = (0, 0, 0, 0)
Alignment = Literal["left", "center", "right"]


class Tag(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """An element of the markup that shows something or holds what does. A parent comes before its children."""

    name: str
    """Such as ``li``. Every heading is ``h1`` to ``h6``, and an ``input`` that takes no text is named by its type."""
    box: Box
    parent: int | None = None
    classes: tuple[int, ...] = ()
    """A number for each. Equal numbers on one screen stand for equal names."""
    states: tuple[int, ...] = ()
    """Likewise for all else that gives it a reason to look different, such as ``aria-current`` or ``data-variant``."""
    display: Literal["block", "inline", "inline-block", "flex", "table"] = "block"
    """A grid counts as ``flex``, and each part of a table as ``table``."""
    lifted: bool = False
    """It has an absolute or a fixed position."""
    turn: float = 0.0
    """Its own rotation, in degrees."""
    margins: Sides = NO_SIDES
    borders: Sides = NO_SIDES
    dashed: bool = False
    """Its border is dashed or dotted."""
    padding: Sides = NO_SIDES
    align: Alignment = "left"
    line_height: float = 0.0
    """In em; 0 for ``normal``."""
    underlined: bool = False
    capitals: bool = False

    @property
    def content(self) -> Box:
        top, right, bottom, left = (one + other for one, other in zip(self.borders, self.padding, strict=True))
        return Box.between(self.box.x + left, self.box.y + top, self.box.right - right, self.box.bottom - bottom)

    @property
    def level(self) -> int:
        """That of a heading; else 0."""
        return int(self.name[1]) if self.name in ("h1", "h2", "h3", "h4", "h5", "h6") else 0
