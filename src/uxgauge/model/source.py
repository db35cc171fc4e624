"""What an app's Swift source says of its interface."""

from typing import Literal

from msgspec import Struct

from uxgauge.model.styles import StyleUse

NoteKind = Literal[
    "unlabelled-icon",
    "bare-gesture",
    "fixed-font",
    "scaling-font",
    "capped-text-size",
    "unguarded-motion",
    "nesting",
    "card",
    "card-in-card",
    "gradient",
    "gradient-text",
    "glass",
    "emoji",
    "badge",
    "value",
]


class Note(Struct, frozen=True, array_like=True):
    """One construct that a scorer may care about."""

    kind: NoteKind
    place: str
    """``file:line``, from the source's root."""
    key: str
    """An identity without a line number."""
    detail: str = ""
    amount: float = 0.0


class SourceFacts(Struct, frozen=True, kw_only=True):
    styles: tuple[StyleUse, ...] = ()
    notes: tuple[Note, ...] = ()
    controls: int = 0

    def of(self, kind: NoteKind) -> list[Note]:
        return [note for note in self.notes if note.kind == kind]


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
    facts: SourceFacts | None = None
    unreadable: tuple[str, ...] = ()
