"""One change to the text of a file."""

from __future__ import annotations

from msgspec import Struct

from uxgauge.model.locations import SourceLocation
from uxgauge.readers.sources.project import File


class Edit(Struct, frozen=True):
    file: File
    start: int
    end: int
    """Both are offsets in the file's text. They are equal for an insertion."""
    text: str
    source: SourceLocation | None = None
    """The declaration, the rule or the class that it changes. None for a new rule."""
    adds: str = ""
    """For an insertion, what it sets, so that no other repair sets that here too."""

    def clashes_with(self, other: Edit) -> bool:
        is_same = (self.start, self.end, self.text) == (other.start, other.end, other.text)
        if is_same or self.file.path != other.file.path:
            return False
        if self.start == self.end == other.start == other.end:
            return bool(self.adds) and self.adds == other.adds
        return self.start < other.end and other.start < self.end


def location(file: File, offset: int, name: str = "", value: str = "", *, utility: str = "") -> SourceLocation:
    line, column = file.position(offset)
    return SourceLocation(
        kind="style",
        file=file.path,
        line=line,
        column=column,
        certain=True,
        property=name,
        value=value,
        utility=utility,
    )
