"""Where two screenshots really differ, if one of them went through lossy compression.

Segmentation reads such a copy a little differently: it joins other lines, loses a faint rule, and finds other colours.
Compression keeps the means of small blocks, so those tell its doing from a change of the screen.
"""

from __future__ import annotations

import math
import zlib
from collections.abc import Sequence

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from PIL import Image

from uxgauge.model.content import ContentItem, Thumbnail
from uxgauge.model.errors import InputError
from uxgauge.model.geometry import Box
from uxgauge.model.screen import Screen

BLOCK, MOST_BLOCKS = 4, 500_000
"""The side of a block in points. It is larger where a screenshot would have more blocks than that."""
CHROMA_BLOCKS = 4
"""Colour is compressed much harder than brightness, so it is kept for so many blocks each way together."""
WINDOW = (5, 7)
"""The rows and columns of blocks that a short word fills. Their spread rises and falls with the word's contrast."""
FADING = 0.05
"""The share of that spread which compression may take."""


def thumbnail_of(screen: Screen) -> ContentItem:
    image, scale = Image.fromarray(screen.pixels), screen.viewport.scale
    box = Box(0, 0, image.width / scale, image.height / scale).rounded()
    side = max(BLOCK, math.sqrt(box.area / MOST_BLOCKS))
    columns, rows = math.ceil(box.width / side), math.ceil(box.height / side)
    small = image.resize((columns, rows), Image.Resampling.BOX).convert("YCbCr")
    luma, chroma = np.asarray(small)[..., 0], np.asarray(small.reduce(CHROMA_BLOCKS))[..., 1:]
    channels = zlib.compress(luma.tobytes() + chroma.tobytes())
    thumbnail = Thumbnail(lossy=screen.layout.lossy, scale=scale, columns=columns, rows=rows, channels=channels)
    return ContentItem(kind="mark", key="", locator="", box=box, thumbnail=thumbnail)


class Difference:
    """The blocks that differ by more than compression at quality 75 explains."""

    def __init__(self, before: Thumbnail, after: Thumbnail, page: Box) -> None:
        self._page = page
        (luma, chroma), (later_luma, later_chroma) = _channels(before), _channels(after)
        spreads = _spread(luma), _spread(later_luma)
        # The error grows with the contrast nearby, and a block of more pixels averages more of it away.
        busy, coarse = np.maximum(*spreads), 1 / max(1.0, min(before.scale, after.scale))
        is_moved = np.abs(luma - later_luma) > 4 + 6 * coarse + 0.3 * busy
        # Thin strokes of a strong colour, or on one, lose some of their brightness with their colour.
        vivid = np.minimum(_by_block(np.abs(chroma - 128), luma) / 100, 0.15) * coarse**2
        noise = 0.5 + 2.5 * coarse
        is_faded = np.abs(spreads[0] - spreads[1]) > noise + (FADING + vivid) * busy
        is_tinted = _by_block(np.abs(chroma - later_chroma), luma) > 6 + 8 * coarse
        self._lumas, self._noise, self._vivid = (luma, later_luma), noise, vivid
        self._changed = is_moved | is_faded | is_tinted

    @classmethod
    def of(cls, before: Sequence[ContentItem], after: Sequence[ContentItem]) -> Difference | None:
        """None unless they are two screenshots of one size, of which at least one is lossy."""
        old, now = (next((each for each in items if each.thumbnail), None) for items in (before, after))
        if not (old and now and (one := old.thumbnail) and (other := now.thumbnail) and (one.lossy or other.lossy)):
            return None
        return cls(one, other, old.box) if (one.columns, one.rows) == (other.columns, other.rows) else None

    def spares(self, box: Box | None) -> bool:
        """Whether all is the same in this box and right beside it. None stands for the whole screen."""
        if box is None:
            return not self._changed.any()
        rows, columns = self._changed.shape
        near, across, down = box.grown(BLOCK, BLOCK), columns / self._page.width, rows / self._page.height
        left, top = max(0, int(near.x * across)), max(0, int(near.y * down))
        right, bottom = max(0, math.ceil(near.right * across)), max(0, math.ceil(near.bottom * down))
        place = np.s_[top:bottom, left:right]
        if not (blocks := self._changed[place]).size or blocks.any():
            return False
        # Over a whole line the errors cancel out, so it shows a smaller fall in contrast than one window does.
        before, after = (float(each[place].std()) for each in self._lumas)
        noise = self._noise * math.sqrt(min(1.0, math.prod(WINDOW) / blocks.size))
        return abs(before - after) <= noise + (FADING + float(self._vivid[place].max())) * max(before, after)


def _channels(thumbnail: Thumbnail) -> tuple[np.ndarray, np.ndarray]:
    rows, columns = thumbnail.rows, thumbnail.columns
    try:
        data = np.frombuffer(zlib.decompressobj().decompress(thumbnail.channels, 2 * MOST_BLOCKS), np.uint8)
        luma, chroma = np.split(data.astype(np.float64), [rows * columns])
        return luma.reshape(rows, columns), chroma.reshape(-(-rows // CHROMA_BLOCKS), -(-columns // CHROMA_BLOCKS), 2)
    except (ValueError, zlib.error) as error:
        raise InputError("A reward.json is damaged: the thumbnail of a screenshot cannot be read.") from error


def _by_block(chroma: np.ndarray, luma: np.ndarray) -> np.ndarray:
    """The larger of the two values, for each block of brightness."""
    enlarged = chroma.max(axis=2).repeat(CHROMA_BLOCKS, 0).repeat(CHROMA_BLOCKS, 1)
    return np.asarray(enlarged[: luma.shape[0], : luma.shape[1]])


def _spread(luma: np.ndarray) -> np.ndarray:
    padded = np.pad(luma, [(each // 2, each // 2) for each in WINDOW], mode="edge")
    mean, squares = (sliding_window_view(each, WINDOW).mean(axis=(2, 3)) for each in (padded, padded**2))
    return np.asarray(np.sqrt(np.maximum(squares - mean**2, 0)))
