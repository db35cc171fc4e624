"""What a cell offers its users, kept in ``reward.json`` so that a later run can tell what it has lost."""

import base64
import zlib
from collections.abc import Sequence
from typing import Literal, TypeVar

import msgspec
from msgspec import Struct, field

from uxgauge.model.element import Flaw
from uxgauge.model.errors import InputError
from uxgauge.model.geometry import Box
from uxgauge.model.wording import shortened

T = TypeVar("T")
ContentKind = Literal["button", "link", "field", "toggle", "heading", "passage", "picture", "mark"]
LARGEST_RECORD = 64 * 2**20
"""The bytes that a stored inventory may unpack to."""


class Thumbnail(Struct, frozen=True, kw_only=True):
    """A screenshot as the means of its blocks, which lossy compression hardly changes."""

    lossy: bool
    scale: float
    columns: int
    rows: int
    channels: bytes = field(name="planes")
    """Deflated: the brightness of each block, and then the two chroma values of each larger block."""


class ContentItem(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """A control, a heading, a passage, or a picture. A chart is a picture.

    A mark is a line or a graphic of a screenshot, by which another screenshot can tell that its text is damaged. One
    more mark stands for the whole screenshot, and has its thumbnail.
    """

    kind: ContentKind
    key: str
    locator: str
    box: Box
    words: str = ""
    """The start of what it says, or its accessible name."""
    characters: int = 0
    """The length of all that it says."""
    font_size: float = 0.0
    in_menu: bool = False
    row: str = ""
    """The locator of the row around it, for a native list. A web page's locators show their rows."""
    can_submit: bool | None = None
    """For a field of a form, whether that form has a way to submit."""
    component: int | None = None
    """A number that it shares with the cell's items of the same tag and classes, in parents that are alike too."""
    in_series: bool = False
    """Other cards or rows have an item with the same words, and each is about its own card."""
    estimated: bool = False
    """It rests on pixel segmentation alone."""
    blank: bool | None = None
    """For a chart or a canvas that was pictured, whether nothing is drawn on it."""
    profile: str = ""
    flaws: tuple[Flaw, ...] = ()
    unsure: bool = False
    """Segmentation may not find this line again: it is tiny, or lies on a photo."""
    caption: bool = False
    """A tab's label. What scrolls behind its bar can hide it from segmentation."""
    thumbnail: Thumbnail | None = None

    @property
    def named(self) -> str:
        """Such as: the button "Send"."""
        nouns = {"passage": "text", "mark": "text", "picture": "picture or chart", "toggle": "control"}
        noun = nouns.get(self.kind, self.kind)
        if self.estimated and not self.words:
            return f"the {noun} at {self.box.x:.0f},{self.box.y:.0f}"
        return f'the {noun} "{shortened(self.words, 40)}"' if self.words else f"the {noun} at {self.locator}"


def packed(items: Sequence[Struct]) -> str:
    """As one short text: JSON, deflated, in Base64. In plain JSON, it would be most of the file."""
    return base64.b64encode(zlib.compress(msgspec.json.encode(items))).decode()


def unpacked(record: str) -> tuple[ContentItem, ...]:
    return unpacked_as(record, tuple[ContentItem, ...], "the `content` of a cell")


def unpacked_as(record: str, shape: type[T], name: str) -> T:
    try:
        data = zlib.decompressobj().decompress(base64.b64decode(record), LARGEST_RECORD)
        return msgspec.json.decode(data, type=shape)
    except (ValueError, zlib.error, msgspec.DecodeError) as error:
        raise InputError(f"A reward.json is damaged: {name} cannot be read.") from error
