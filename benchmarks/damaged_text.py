"""Seeds one fault into a line of a screenshot. Each edit changes the pixels in place, and returns where."""

import random
from collections.abc import Callable, Sequence

import numpy as np

from uxgauge.readers.pixels.canvas import Rect
from uxgauge.readers.pixels.writing import Line

Edit = Callable[[np.ndarray, Line, Sequence[Line], random.Random], Rect]
SHORTEST = 3
"""The ems of a line that is damaged, or that is printed over another."""
MARGIN = 3


def is_plain(line: Line, scale: float) -> bool:
    """On one colour, of a size for reading, and long enough to damage."""
    return not line.uneven and line.size >= 10 * scale and line.rect[2] - line.rect[0] >= SHORTEST * line.size


def _coverage(pixels: np.ndarray, line: Line) -> np.ndarray:
    left, top, right, bottom = line.rect
    strength = np.abs(pixels[top - 1 : bottom + 1, left:right].astype(np.int16) - line.background).max(axis=2)
    return strength / strength.max()


def _printed(pixels: np.ndarray, coverage: np.ndarray, x: int, y: int, color: Sequence[int]) -> None:
    patch = pixels[y : y + len(coverage), x : x + coverage.shape[1]]
    alpha = coverage[: len(patch), : patch.shape[1], None]
    patch[:] = np.rint(patch * (1 - alpha) + alpha * np.array(color))


def overprint(pixels: np.ndarray, line: Line, lines: Sequence[Line], chance: random.Random) -> Rect:
    """Any line of the screen, this one too, is printed over at least 2 em of it, up to half an em higher or lower."""
    other = chance.choice([each for each in lines if 2 / 3 < each.size / line.size < 3 / 2])
    left, _, right, _ = line.rect
    x = left + round(chance.uniform(0.25 * line.size, right - left - 2 * line.size))
    y = line.baseline - (other.baseline - other.rect[1]) + round(chance.uniform(-0.5, 0.5) * line.size)
    _printed(
        pixels,
        _coverage(pixels, other),
        x,
        y,
        other.foreground if other.background == line.background else line.foreground,
    )
    return left, line.rect[1], max(right, x + other.rect[2] - other.rect[0]), line.rect[3]


def cut_side(pixels: np.ndarray, line: Line, _: Sequence[Line], chance: random.Random) -> Rect:
    """An edge that does not show takes 20 to 60% of its width."""
    left, top, right, bottom = line.rect
    edge = right - round(chance.uniform(0.2, 0.6) * (right - left))
    pixels[top - MARGIN : bottom + MARGIN, edge : right + MARGIN] = line.background
    return line.rect


def cut_bottom(pixels: np.ndarray, line: Line, _: Sequence[Line], chance: random.Random) -> Rect:
    """An edge takes 25 to 55% of its capitals' height from below."""
    left, top, right, bottom = line.rect
    edge = line.baseline - round(chance.uniform(0.25, 0.55) * (line.baseline - top))
    pixels[edge : bottom + MARGIN, left - MARGIN : right + MARGIN] = line.background
    return line.rect


def cut_top(pixels: np.ndarray, line: Line, _: Sequence[Line], chance: random.Random) -> Rect:
    """An edge takes 40 to 60% of its capitals' height from above."""
    left, top, right, _bottom = line.rect
    edge = top + round(chance.uniform(0.4, 0.6) * (line.baseline - top))
    pixels[top - MARGIN : edge, left - MARGIN : right + MARGIN] = line.background
    return line.rect


def erase(pixels: np.ndarray, line: Line, _: Sequence[Line], __: random.Random) -> Rect:
    left, top, right, bottom = line.rect
    pixels[top - MARGIN : bottom + MARGIN, left - MARGIN : right + MARGIN] = line.background
    return line.rect


EDITS: dict[str, Edit] = {each.__name__: each for each in (overprint, cut_side, cut_bottom, cut_top, erase)}
