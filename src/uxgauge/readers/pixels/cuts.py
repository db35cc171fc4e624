"""Finds text that an edge cuts through, or that ends in an ellipsis."""

from collections.abc import Iterator
from statistics import median
from typing import Literal

import numpy as np
from msgspec import Struct

from uxgauge.readers.pixels.canvas import Canvas, Rect, distance
from uxgauge.readers.pixels.glyphs import Blob, Patch, stroke_of
from uxgauge.readers.pixels.writing import Line, runs

Side = Literal["top", "bottom", "left", "right"]

FEWEST_GLYPHS = 4
FLUSH = 0.85
"""The share of a sliced line's blobs that end in its last row."""
ABRUPT = 0.7
"""That row has this share of the pixels of the one before it. Round letters taper, and overshoot the flat ones."""
MOST_CLOSED = 0.34
"""The share of a sliced line's glyphs that may end in a bowl or a bar, as most whole letters do."""
SQUAT = 1.0
"""Sliced glyphs are this many times as wide as they are tall. Whole ones are narrower."""
REACH = 1.3
"""How far beyond a line, in em, its last glyph may lie. One that touches an edge is not found as a part of it."""


class Cut(Struct, frozen=True):
    rect: Rect
    side: Side
    plain: bool
    """No whole text looks like it."""


def slices(patch: Patch) -> Iterator[Cut]:
    """A level edge leaves the strokes of nearly all glyphs open, in one row."""
    left, _, right, _ = patch.core
    blobs = [each for each in patch.blobs if each.right > left and each.x < right]
    tallest = max((each.height for each in blobs), default=0)
    blobs = [each for each in blobs if each.height >= max(4, 0.25 * tallest)]
    if len(blobs) < FEWEST_GLYPHS:
        return
    sides: tuple[tuple[Side, list[int], int], ...] = (
        ("bottom", [each.bottom - 1 for each in blobs], 1),
        ("top", [each.y for each in blobs], -1),
    )
    for side, ends, way in sides:
        last = max(ends) if way > 0 else min(ends)
        flush = [each for each, end in zip(blobs, ends, strict=True) if end == last]
        is_level = len(flush) >= max(FEWEST_GLYPHS, FLUSH * len(blobs)) and _ends_abruptly(patch, flush, last, way)
        if is_level and (plain := _is_sliced(patch, flush, way)) is not None:
            yield Cut(patch.around(flush), side, plain)


def _ends_abruptly(patch: Patch, blobs: list[Blob], row: int, way: int) -> bool:
    amounts = patch.strength[:, blobs[0].x : blobs[-1].right].sum(axis=1, dtype=np.int64)
    return bool(amounts[row] >= ABRUPT * amounts[row - way])


def _is_sliced(patch: Patch, blobs: list[Blob], way: int) -> bool | None:
    """None for what is no text, such as the bars of a chart, and for whole letters on their baseline."""
    shapes = [patch.shape(each)[::way] for each in blobs]
    stroke = median(map(stroke_of, shapes))
    shaped = [each for each in shapes if each.shape[1] > 2 * stroke and each.mean() < 0.85]
    if len(shaped) < 2 or stroke > 0.45 * max(each.height for each in blobs):
        return None
    closed = sum(max(end - start for start, end in runs(each[-1])) > 2.4 * stroke for each in shaped) / len(shaped)
    aspect = median(each.shape[1] / each.shape[0] for each in shaped)
    kinds = len({(each.shape[0] // 2, each.shape[1] // 2, int(8 * each.mean())) for each in shaped})
    if closed <= MOST_CLOSED and aspect >= SQUAT and min(kinds + 1, len(shaped)) >= FEWEST_GLYPHS:
        return True
    return False if closed <= MOST_CLOSED or aspect >= SQUAT else None


def side_cuts(canvas: Canvas, line: Line) -> Iterator[Cut]:
    """Its glyphs run right up to an upright edge: that of the screen, of its box, or of something over it."""
    left, top, right, bottom = line.rect
    reach, inside = round(REACH * line.size), round(line.size / 2)
    rows = slice(max(0, top - 2), bottom + 2)
    strips: tuple[tuple[Side, np.ndarray], ...] = (
        ("right", canvas.pixels[rows, right - inside : right + reach]),
        ("left", canvas.pixels[rows, max(0, left - reach) : left + inside][:, ::-1]),
    )
    for side, strip in strips:
        if strip.size and (length := _length_to_edge(strip, line, inside + reach, canvas.noise)):
            end = right - inside + length if side == "right" else left + inside - length
            yield Cut((min(left, end), top, max(right, end), bottom), side, True)


def _length_to_edge(strip: np.ndarray, line: Line, asked: int, noise: int) -> int:
    """0 if there is no edge in the strip, or the glyphs stop short of it."""
    signed = strip.astype(np.int16)
    off = np.abs(signed - line.background).max(axis=2) > noise + 2
    walls = np.flatnonzero(off.all(axis=0)).tolist()
    edge = walls[0] if walls else strip.shape[1]
    if edge == asked or edge < 4 or off[[0, -1], : edge - 2].mean() > 0.2:
        return 0
    strength = distance(line.foreground, line.background)
    drawn = (np.abs(signed[:, :edge] - line.foreground).max(axis=2) < strength / 2).any(axis=0)
    drawn[:-1] &= ~off[[0, -1], : edge - 1].any(axis=0)  # a light rim also runs above and below the line
    gaps = [end - start for start, end in runs(~drawn)]
    return edge if drawn[-2:].all() and max(gaps, default=0) < line.size / 2 else 0


def ellipsis(patch: Patch, line: Line) -> Rect | None:
    """Three dots on the baseline, within the line or just beyond either end of it."""
    left, _, right, _ = patch.core
    near = [each for each in patch.blobs if left - line.size < each.right and each.x < right + line.size]
    baseline, dot = line.baseline - patch.y, 0.25 * line.size
    is_dot = [max(each.width, each.height) <= dot and abs(each.bottom - baseline) <= 0.1 * line.size for each in near]
    for start, end in runs(is_dot):
        if end - start == 3 and near[end - 1].right - near[start].x < 1.1 * line.size:
            return patch.around(near)
    return None
