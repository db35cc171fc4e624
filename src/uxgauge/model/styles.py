"""The one record that CSS, Swift and pixels all reduce their design values to."""

from typing import Literal

from msgspec import Struct

StyleKind = Literal["color", "font-size", "font-family", "spacing", "radius", "shadow"]


class StyleUse(Struct, frozen=True, array_like=True):
    """One use of a design value. In source, a token has a name. On a screen, it is a value that elements share."""

    kind: StyleKind
    value: str | float
    """A font size that is a text, such as ``.body``, is one of the system's own styles."""
    token: bool
    place: str
