"""Finds the lines of text: marks of a like height, side by side, that then have to look like writing."""

from collections import defaultdict
from collections.abc import Iterator

import cv2
import numpy as np

from uxgauge.readers.pixels.canvas import Canvas, Rect, above
from uxgauge.readers.pixels.writing import Line, read_lines

LEVELS = (8, 28, 70)
"""The steps in colour that count as an edge, tried in turn. The higher ones free text from a photo or a border."""
SHORTEST, TALLEST = 3.5, 120.0
"""The height of a line's glyphs, in points."""
LARGEST_TILE = 34
MOST_MARKS = 60_000


class _Row:
    __slots__ = ("bottom", "marks", "right", "top")

    def __init__(self, mark: Rect) -> None:
        _, self.top, self.right, self.bottom = mark
        self.marks = [mark]

    def fit(self, mark: Rect) -> float:
        """How much of the mark's height lies level with the row; 0 if it does not continue it."""
        left, top, _, bottom = mark
        own, height, gap = self.bottom - self.top, bottom - top, left - self.right
        level = min(bottom, self.bottom) - max(top, self.top)
        if height < 0.4 * own:  # punctuation
            near = self.top - 0.1 * own <= top and bottom <= self.bottom + 0.3 * own
            return 0.4 if near and -0.2 * own <= gap <= 0.8 * own else 0.0
        fits = gap <= 1.1 * min(max(own, height), 1.5 * own) and own >= 0.4 * height and level >= 0.6 * min(own, height)
        return level / max(own, height) + min(len(self.marks), 5) / 10 + 1 if fits else 0.0

    def add(self, mark: Rect) -> None:
        self.marks.append(mark)
        self.right = max(self.right, mark[2])
        if mark[3] - mark[1] >= 0.4 * (self.bottom - self.top):
            self.top, self.bottom = min(self.top, mark[1]), max(self.bottom, mark[3])


def find_lines(canvas: Canvas) -> list[Line]:
    """From the top down."""
    edges = canvas.edges.copy()
    taken = np.zeros(edges.shape, np.bool_)
    lines = []
    for level in LEVELS:
        level = max(level, 2 * canvas.noise)
        rects = _joined(
            [rect for row in _rows(_marks(edges, level, canvas.scale), canvas.scale) for rect in _without_icons(row)]
        )
        for left, top, right, bottom in sorted(rects, key=lambda rect: rect[1] - rect[3]):
            if bottom - top < SHORTEST * canvas.scale + 1 or right - left < 0.8 * (bottom - top):
                continue
            if taken[(top + bottom) // 2, left:right].mean() > 0.3:
                continue
            for line in read_lines(canvas, (left, top, right, bottom), level, wary=level > LEVELS[0] * 2):
                x0, y0, x1, y1 = line.rect
                # Compression breaks a faint edge into what looks like a letter.
                if canvas.lossy and x1 - x0 < line.size:
                    continue
                lines.append(line)
                taken[y0:y1, x0:x1] = True
                edges[y0 : y1 + 1, x0 : x1 + 1] = 0
    return sorted(lines, key=lambda line: (line.baseline, line.rect[0]))


def _marks(edges: np.ndarray, level: int, scale: float) -> list[Rect]:
    """The connected edges that could be glyphs or words, from left to right. Frames and rules are not."""
    mask = above(edges, level)
    _, labels, stats, _ = cv2.connectedComponentsWithStats(mask, connectivity=8)
    _, _, widths, heights, areas = stats.T
    rule = (heights <= 3 * scale) & (widths > 20 * scale) | (widths <= 2.5 * scale) & (heights > 22 * scale)
    possible = (heights <= TALLEST * scale) & ~rule & (areas > 3)
    possible[0] = False
    marks = []
    holders = np.zeros(edges.shape, np.bool_)
    for label in sorted(np.flatnonzero(possible)[:MOST_MARKS].tolist(), key=lambda label: -heights[label]):
        x, y, width, height, area = stats[label].tolist()
        if holders[y, x] and holders[y + height - 1, x + width - 1]:  # the counter of a letter, or a part of an icon
            continue
        if width > 1.4 * height and height > 8 * scale:
            own = labels[y : y + height, x + width // 4 : x + width - width // 4] == label
            if area < 0.14 * width * height or (own[:2].any(axis=0).all() and own[-2:].any(axis=0).all()):
                continue
        marks.append((x, y, x + width, y + height))
        if width <= 1.4 * height and (height <= LARGEST_TILE * scale or area > 0.1 * width * height):
            holders[y + 1 : y + height - 1, x + 1 : x + width - 1] = height <= 2 * LARGEST_TILE * scale
    return sorted(marks)


def _rows(marks: list[Rect], scale: float) -> list[_Row]:
    rows: list[_Row] = []
    open_rows: dict[int, list[_Row]] = defaultdict(list)
    for mark in marks:
        left, top, _, bottom = mark
        near = open_rows[(top + bottom) // 32]
        near[:] = [row for row in near if left - row.right <= 2 * (row.bottom - row.top)]
        fit, best = 0.0, None
        for row in near:
            if (found := row.fit(mark)) > fit:
                fit, best = found, row
        if best and fit < 1 and bottom - top > 6 * scale:  # a large text's comma, or the first letter beside a logo
            best.add(mark)
            best = None
        if best is None:
            rows.append(best := _Row(mark))
        else:
            before = best.top, best.bottom
            best.add(mark)
            if before == (best.top, best.bottom):
                continue
        for band in range(best.top // 16, (best.bottom + (best.bottom - best.top) // 3) // 16 + 1):
            if best not in open_rows[band]:
                open_rows[band].append(best)
    return rows


def _joined(rects: list[Rect]) -> list[Rect]:
    """Two rows that took turns at the glyphs of one line are that line."""
    joined: list[Rect] = []
    by_band: dict[int, list[int]] = defaultdict(list)
    for rect in sorted(rects):
        band, height = (rect[1] + rect[3]) // 32, rect[3] - rect[1]
        for at in (at for near in (band - 1, band, band + 1) for at in by_band[near][-3:]):
            _, top, right, bottom = other = joined[at]
            low, high = sorted((height, bottom - top))
            level = min(bottom, rect[3]) - max(top, rect[1])
            if rect[0] - right < 0.3 * high and low > 0.55 * high and level > 0.7 * low:
                joined[at] = _around([other, rect])
                break
        else:
            by_band[band].append(len(joined))
            joined.append(rect)
    return joined


def _around(marks: list[Rect]) -> Rect:
    lefts, tops, rights, bottoms = zip(*marks, strict=True)
    return min(lefts), min(tops), max(rights), max(bottoms)


def _without_icons(row: _Row) -> Iterator[Rect]:
    """The row in parts, cut at each icon: a squarish mark that stands apart, or is taller than the words."""
    words: list[list[Rect]] = []
    right, space = -(10**9), 0.18 * (row.bottom - row.top)
    for mark in row.marks:
        if mark[0] - right > space:
            words.append([])
        words[-1].append(mark)
        right = max(right, mark[2])
    rects = [_around(word) for word in words]
    wide = [rect for rect in rects if rect[2] - rect[0] > 1.5 * (rect[3] - rect[1])]
    usual = _around(wide) if wide else None
    part: list[Rect] = []
    for at, rect in enumerate(rects):
        width, height = rect[2] - rect[0], rect[3] - rect[1]
        gaps = [
            max(other[0] - rect[2], rect[0] - other[2]) for other in rects[max(0, at - 1) : at + 2] if other != rect
        ]
        text_height = usual[3] - usual[1] if usual else height
        whole = max(mark[2] - mark[0] for mark in words[at]) >= 0.8 * width
        taller = height > 1.3 * text_height
        apart = at in (0, len(rects) - 1) and width >= 0.85 * height and min(gaps, default=0) >= 0.45 * text_height
        if gaps and width <= 1.5 * height and whole and height > 0.5 * text_height and (taller or apart):
            if part:
                yield from _parts(part)
            part = []
        else:
            part.append(rect)
    if part:
        yield from _parts(part)


def _parts(words: list[Rect]) -> Iterator[Rect]:
    """An icon may have bridged a gap that is too wide for the words alone."""
    _, top, _, bottom = _around(words)
    start = 0
    for at in range(1, len(words) + 1):
        if at == len(words) or words[at][0] - words[at - 1][2] > 1.2 * (bottom - top):
            yield _around(words[start:at])
            start = at
