"""The report's pictures. Each is embedded once, however often it is shown, and all together keep to a budget."""

import base64
import hashlib
import re
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from io import BytesIO

from PIL import Image, WebPImagePlugin

from uxgauge.model.errors import InputError
from uxgauge.model.geometry import Box
from uxgauge.model.keyboard import Keyboard
from uxgauge.model.screen import Cell, Layout

SHARPNESS, WIDEST, MOST_PIXELS = 1.5, 1440, 4_000_000
"""The pixels to the point that a picture gets, unless that makes it wider or larger than this."""
TALLEST = 16_000
"""WebP holds no more than 16,383 rows."""
QUALITY, LOW_QUALITY, SMALLER = 70, 40, 0.85
ENCODERS, AT_ONCE = 4, 8
"""So many pictures are encoded side by side, each for the least that its share can come to."""
_EMBEDDED = re.compile(rb'data-of="(\w{16})"( data-reduced)? href="data:image/webp;base64,([A-Za-z0-9+/]+={0,2})"')
_FORMAT = WebPImagePlugin.WebPImageFile.format
"""Without this import, Pillow would load the plugins of all formats to find it."""
UNREADABLE = (InputError, OSError, SyntaxError, ValueError, Image.DecompressionBombError)


@dataclass(frozen=True)
class Pictures:
    """How to get at what a run folder holds."""

    read: Callable[[str], bytes]
    layout: Callable[[str], Layout]
    """By a cell's id."""
    keyboard: Callable[[str], Keyboard | None] = lambda cell: None
    """Likewise."""
    taken_in: Callable[[str], Cell | None] = lambda path: None
    """The cell in which a picture was taken. What one cell finds at other widths or with keys is listed in all."""

    def open(self, path: str) -> Image.Image:
        """It raises one of ``UNREADABLE`` where the file is missing or damaged."""
        return _decoded(self.read(path))


def _decoded(png: bytes) -> Image.Image:
    with Image.open(BytesIO(png), formats=["PNG"]) as file:
        file.load()
        return file if file.mode == "RGB" else file.convert("RGB")


@dataclass(frozen=True)
class Picture:
    source: Pictures
    path: str
    box: Box
    """The part of the page that it shows, in points."""
    caption: str = ""
    sharpness: float = SHARPNESS
    own: bool = False
    """It was taken for one defect, at another width or with the keyboard's focus on it."""
    device: str = ""
    """With its text size and theme."""

    @property
    def origin(self) -> str:
        """Such as ``Desktop: In a window 700 px wide``. A cell's own screenshots go by their device alone."""
        return ": ".join(filter(None, (self.device, self.caption * self.own)))


@dataclass(frozen=True)
class Encoded:
    of: str
    """A digest of its PNG and of the pixels that it was to get."""
    webp: bytes
    is_reduced: bool = False
    """It has less than that, so as to fit its share."""

    @property
    def text(self) -> str:
        return base64.b64encode(self.webp).decode()

    def suits(self, share: float) -> bool:
        return len(self.webp) <= share and not (self.is_reduced and len(self.webp) < share / 2)


class Album:
    def __init__(self, earlier: bytes = b"") -> None:
        """``earlier`` is another report. What it has of the same pictures is not encoded again."""
        self._ids: dict[Picture, str] = {}
        self._earlier = {
            of.decode(): Encoded(of.decode(), base64.b64decode(text), bool(reduced))
            for of, reduced, text in _EMBEDDED.findall(earlier)
            if not len(text) % 4
        }

    def id_of(self, picture: Picture) -> str:
        """A picture is embedded only if its id was asked for."""
        return self._ids.setdefault(picture, f"picture-{len(self._ids)}")

    def embedded(self, characters: float) -> list[tuple[str, Box, Encoded]]:
        """Each picture's id, its box and its WebP. In base64, they take no more than that many characters together.

        What a plain picture leaves of its share goes to those after it. One that cannot be read is left out.
        """
        pictures = sorted(self._ids, key=_wanted_pixels)
        left, wanted = characters * 3 / 4, sum(map(_wanted_pixels, pictures))
        embedded = []
        with ThreadPoolExecutor(ENCODERS) as pool:  # Pillow lets other threads run while it works
            for start in range(0, len(pictures), AT_ONCE):
                batch = pictures[start : start + AT_ONCE]
                shares = [left * _wanted_pixels(each) / wanted for each in batch]
                for picture, least, found in zip(batch, shares, pool.map(self._fitted, batch, shares), strict=True):
                    share = left * _wanted_pixels(picture) / wanted
                    if found and found.is_reduced and least < SMALLER * share:
                        found = self._fitted(picture, share)
                    embedded += [(self._ids[picture], picture.box, found)] if found else []
                    left, wanted = left - (len(found.webp) if found else 0), wanted - _wanted_pixels(picture)
        return embedded

    def _fitted(self, picture: Picture, share: float) -> Encoded | None:
        with suppress(*UNREADABLE):
            png, pixels = picture.source.read(picture.path), _wanted_pixels(picture)
            of = hashlib.sha256(png + b"%d" % pixels).hexdigest()[:16]
            known = self._earlier.get(of)
            return known if known and known.suits(share) else Encoded(of, *_encoded(png, pixels, share))
        return None


def _wanted_pixels(picture: Picture) -> int:
    box = picture.box
    return max(1, round(min(MOST_PIXELS, box.area * min(picture.sharpness, WIDEST / max(box.width, 1)) ** 2)))


def _encoded(png: bytes, pixels: int, most_bytes: float) -> tuple[bytes, bool]:
    """With whether it was reduced. Small text survives a low quality better than a small size, so that goes first."""
    image = _decoded(png)
    factor = min(1.0, (pixels / (image.width * image.height)) ** 0.5, TALLEST / image.height)
    quality = QUALITY
    while True:
        size = max(1, round(image.width * factor)), max(1, round(image.height * factor))
        image.resize(size, Image.Resampling.BOX).save(buffer := BytesIO(), _FORMAT, quality=quality, method=1)
        if buffer.tell() <= most_bytes or max(size) < 64:
            return buffer.getvalue(), quality != QUALITY
        share = max(0.0, most_bytes) / buffer.tell()
        if quality == LOW_QUALITY or share < LOW_QUALITY / QUALITY:
            factor *= min(SMALLER, max(0.4, (share * quality / LOW_QUALITY) ** 0.5))
        quality = LOW_QUALITY
