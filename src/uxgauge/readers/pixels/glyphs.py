"""The separate connected shapes in and around a line of text, or in a graphic that may be a damaged one."""

from __future__ import annotations

from functools import cached_property
from typing import NamedTuple

import cv2
import numpy as np

from uxgauge.model.element import RGB
from uxgauge.readers.pixels.canvas import Canvas, Rect, above, median_color, strongest_channel

FAINTEST = 40
"""The least difference between a glyph and its background, of 255."""
FOREGROUND_FROM = 0.3
"""The share of the strongest difference from which a pixel counts. Grey text under black has about a half."""
PLAIN = 0.65
"""The share of what is no glyph that has to be of the background's colour."""


class Blob(NamedTuple):
    """One glyph, a part of one, or several that touch. Its place is within its patch."""

    label: int
    x: int
    y: int
    width: int
    height: int
    area: int

    @property
    def right(self) -> int:
        return self.x + self.width

    @property
    def bottom(self) -> int:
        return self.y + self.height


class Patch:
    """A rectangle of the screenshot with a margin, since segmentation may have found only a part of damaged text."""

    def __init__(self, canvas: Canvas, rect: Rect, background: RGB | None) -> None:
        left, top, right, bottom = rect
        height = bottom - top
        self.x, self.y = max(0, left - 2 * height), max(0, top - round(0.8 * height))
        self.pixels = canvas.pixels[self.y : bottom + round(0.8 * height), self.x : right + 2 * height]
        self.core = left - self.x, top - self.y, right - self.x, bottom - self.y
        self.background = background or median_color(self.pixels[::3, ::3])
        self.strength = strongest_channel(cv2.absdiff(self.pixels, (*self.background, 0)))  # type: ignore[call-overload]
        own = self.strength[top - self.y : bottom - self.y, left - self.x : right - self.x]
        self.peak = int(own.max())
        bare = int(np.count_nonzero(own <= FOREGROUND_FROM * self.peak))
        self.is_plain = self.peak >= FAINTEST and np.count_nonzero(own <= 2 * canvas.noise) >= PLAIN * max(bare, 1)
        self._canvas = canvas

    @cached_property
    def _labelled(self) -> tuple[np.ndarray, np.ndarray]:
        _, labels, stats, _ = cv2.connectedComponentsWithStats(above(self.strength, int(FOREGROUND_FROM * self.peak)))
        return labels, stats

    @cached_property
    def blobs(self) -> list[Blob]:
        """From left to right, those that are level with the rectangle and do not run out of the patch."""
        stats, (rows, columns) = self._labelled[1], self.strength.shape
        x, y, width, height, area = stats.T
        whole = (x > 0) & (x + width < columns) & ((y > 0) | (self.y == 0))
        whole &= (y + height < rows) | (self.y + rows == self._canvas.height)
        kept = np.flatnonzero(whole & (y < self.core[3]) & (y + height > self.core[1]) & (area > 3)).tolist()
        return sorted((Blob(at, *stats[at].tolist()) for at in kept if at), key=lambda blob: blob.x)

    def shape(self, blob: Blob) -> np.ndarray:
        """True for its own pixels, within its box."""
        return np.asarray(self._labelled[0][blob.y : blob.bottom, blob.x : blob.right] == blob.label)

    def around(self, blobs: list[Blob]) -> Rect:
        """On the canvas."""
        left, top = min(each.x for each in blobs), min(each.y for each in blobs)
        right, bottom = max(each.right for each in blobs), max(each.bottom for each in blobs)
        return self.x + left, self.y + top, self.x + right, self.y + bottom


def stroke_of(shape: np.ndarray) -> float:
    """The mean width of its strokes: twice its area over the length of its outline."""
    contours, _ = cv2.findContours(shape.view(np.uint8), cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)
    return 2 * np.count_nonzero(shape) / max(1.0, sum(cv2.arcLength(each, True) for each in contours))
