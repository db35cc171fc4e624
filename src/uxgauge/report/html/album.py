"""The report's pictures. Each is embedded once, however often it is shown, and all together keep to a budget."""

import base64
import math
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from io import BytesIO
from itertools import zip_longest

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
ENCODERS, MOST_AHEAD = 2, 60
"""So many pictures are encoded side by side before their share is known. Of more, few would fit it."""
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
        with Image.open(BytesIO(self.read(path)), formats=["PNG"]) as file:
            return file.convert("RGB")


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


class Album:
    def __init__(self) -> None:
        self._ids: dict[Picture, str] = {}

    def id_of(self, picture: Picture) -> str:
        """A picture is embedded only if its id was asked for."""
        return self._ids.setdefault(picture, f"picture-{len(self._ids)}")

    def embedded(self, characters: float) -> list[tuple[str, Box, str]]:
        """Each picture's id, its box and its WebP in base64, which take no more than that many characters together.

        What a plain picture leaves of its share goes to those after it. One that cannot be read is left out.
        """
        pictures = sorted(self._ids, key=_wanted_pixels)
        left, wanted = characters * 3 / 4, sum(map(_wanted_pixels, pictures))
        embedded = []
        with ThreadPoolExecutor(ENCODERS) as pool:  # Pillow lets other threads run while it works
            at_best = [pool.submit(_encoded, picture, math.inf) for picture in pictures[:MOST_AHEAD]]
            for picture, ahead in zip_longest(pictures, at_best):
                share = left * _wanted_pixels(picture) / wanted
                try:
                    data = ahead.result() if ahead and len(ahead.result()) <= share else _encoded(picture, share)
                    embedded.append((self._ids[picture], picture.box, base64.b64encode(data).decode()))
                except UNREADABLE:
                    data = b""
                left, wanted = left - len(data), wanted - _wanted_pixels(picture)
        return embedded


def _wanted_pixels(picture: Picture) -> int:
    box = picture.box
    return max(1, round(min(MOST_PIXELS, box.area * min(picture.sharpness, WIDEST / max(box.width, 1)) ** 2)))


def _encoded(picture: Picture, most_bytes: float) -> bytes:
    """Small text survives a low quality better than a small size, so the quality goes first."""
    image = picture.source.open(picture.path)
    factor = min(1.0, (_wanted_pixels(picture) / (image.width * image.height)) ** 0.5, TALLEST / image.height)
    quality = QUALITY
    while True:
        size = max(1, round(image.width * factor)), max(1, round(image.height * factor))
        image.resize(size, Image.Resampling.BOX).save(buffer := BytesIO(), _FORMAT, quality=quality, method=1)
        if buffer.tell() <= most_bytes or max(size) < 64:
            return buffer.getvalue()
        share = max(0.0, most_bytes) / buffer.tell()
        if quality == LOW_QUALITY or share < LOW_QUALITY / QUALITY:
            factor *= min(SMALLER, max(0.4, (share * quality / LOW_QUALITY) ** 0.5))
        quality = LOW_QUALITY
