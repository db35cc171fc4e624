"""What an app's Swift source says of its interface."""

from msgspec import Struct


class LegacySurface(Struct, frozen=True, kw_only=True):
    """A translucent background that is not Liquid Glass, in a file that is built for iOS or macOS 26 or later."""

    view: str
    frame: str
    """Its accessibility identifier, else the property or function around it."""
    place: str
    """``file:line``, from the source's root."""
    form: str
    excerpt: str
    target: str
    """Such as ``iOS 26``."""
    excepted: bool = False

    @property
    def locator(self) -> str:
        return f"{self.view}.{self.frame}"


class Source(Struct, frozen=True, kw_only=True):
    no_glass: str = ""
    """Why no file is held to Liquid Glass; empty if one is."""
    surfaces: tuple[LegacySurface, ...] = ()
    unreadable: tuple[str, ...] = ()
