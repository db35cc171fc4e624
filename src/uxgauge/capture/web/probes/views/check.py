"""Notices a picture that was taken before its view was painted."""

from collections.abc import Iterable
from io import BytesIO

from PIL import Image, ImageChops

from uxgauge.model.element import Text
from uxgauge.model.geometry import Box

MOST_GLYPH_SHARE = 0.75
"""Letters never cover more of a line's box. Where erasing the text changes more, the background has changed too."""
CLEAR_CHANGE = 16
"""Of 255. A smaller one is the soft edge of a glyph."""


def looks_unpainted(image: bytes, bare: bytes, view: Box, lines: Iterable[tuple[Text, Box]]) -> bool:
    """The two pictures should differ in the glyphs of each line, and in nothing else of its box."""
    with Image.open(BytesIO(image)) as drawn, Image.open(BytesIO(bare)) as behind:
        changes = ImageChops.difference(drawn.convert("L"), behind.convert("L"))
    scale = changes.width / view.width
    for text, line in lines:
        box = line.moved(-view.x, -view.y)
        counts = changes.crop((box.x * scale, box.y * scale, box.right * scale, box.bottom * scale)).histogram()
        should_show = text.erased and not text.in_field and text.color and text.color[:3] != text.background
        if sum(counts[CLEAR_CHANGE:]) > MOST_GLYPH_SHARE * sum(counts) or (should_show and not any(counts[1:])):
            return True
    return False


def looks_tiled(png: bytes, width: int) -> bool:
    """Where its last frame has one pixel to each of ``width`` points, Chromium repeats that to fill the picture."""
    with Image.open(BytesIO(png)) as picture:
        if (rest := picture.width - width) <= 0:
            return False
        left, right = (picture.crop((x, 0, x + rest, picture.height)) for x in (0, width))
    if (repeated := left.tobytes()) != right.tobytes():
        return False
    stripes = left.crop((0, 0, 1, left.height)).resize(left.size, Image.Resampling.NEAREST)
    return repeated != stripes.tobytes()
