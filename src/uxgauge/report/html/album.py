"""The report's pictures. Each is embedded once, however often it is shown, and all together keep to a budget."""

import base64
from collections.abc import Callable
from dataclasses import dataclass
from io import BytesIO

from PIL import Image

from uxgauge.model.errors import InputError
from uxgauge.model.geometry import Box
from uxgauge.model.screen import Layout

BUDGET, BUDGET_CELLS = 2_500_000, 20
"""The bytes of the pictures of up to that many cells, before they are encoded as text."""
SHARPEST, WIDEST, MOST_PIXELS = 2.0, 1440, 4_000_000
QUALITY, SMALLER = 70, 0.75


@dataclass(frozen=True)
class Pictures:
    """How to get at what a run folder holds."""

    read: Callable[[str], bytes]
    layout: Callable[[str], Layout]
    """By a cell's id."""


@dataclass
class Picture:
    id: str
    box: Box
    """The part of the page that it shows, in points."""
    load: Callable[[], bytes]
    sharpness: float
    """The pixels to the point that it deserves."""
    data: str = ""


class Album:
    def __init__(self) -> None:
        self._pictures: dict[object, Picture] = {}

    def add(self, source: Pictures, path: str, box: Box, sharpness: float = SHARPEST) -> Picture:
        new = Picture(f"p{len(self._pictures)}", box, lambda: source.read(path), sharpness)
        return self._pictures.setdefault((id(source), path), new)

    def embedded(self, cells: int) -> list[Picture]:
        """What a plain picture leaves of its share goes to those after it. One that cannot be read stays empty."""
        pictures = sorted(self._pictures.values(), key=_wanted_pixels)
        left, wanted = BUDGET * max(1.0, cells / BUDGET_CELLS), sum(map(_wanted_pixels, pictures))
        for picture in pictures:
            try:
                data = _encoded(picture, left * _wanted_pixels(picture) / wanted)
            except (InputError, OSError, SyntaxError, ValueError, Image.DecompressionBombError):
                data = b""
            picture.data = base64.b64encode(data).decode()
            left, wanted = left - len(data), wanted - _wanted_pixels(picture)
        return [picture for picture in pictures if picture.data]


def _wanted_pixels(picture: Picture) -> float:
    box = picture.box
    return max(1.0, min(MOST_PIXELS, box.area * min(picture.sharpness, WIDEST / max(box.width, 1)) ** 2))


def _encoded(picture: Picture, most_bytes: float) -> bytes:
    with Image.open(BytesIO(picture.load()), formats=["PNG"]) as file:
        image = file.convert("RGB")
    factor = min(1.0, (_wanted_pixels(picture) / (image.width * image.height)) ** 0.5, 16000 / image.height)
    while True:
        size = max(1, round(image.width * factor)), max(1, round(image.height * factor))
        image.resize(size, Image.Resampling.BOX).save(buffer := BytesIO(), "WEBP", quality=QUALITY, method=1)
        if buffer.tell() <= most_bytes or max(size) < 64:
            return buffer.getvalue()
        factor *= min(SMALLER, max(0.4, (most_bytes / buffer.tell()) ** 0.5))
