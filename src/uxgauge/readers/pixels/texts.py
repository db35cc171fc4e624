"""Turns lines into texts: each paragraph with its size, its weight and its colours."""

from collections.abc import Iterable, Sequence

from uxgauge.model.element import Element, Text, TextLine
from uxgauge.model.geometry import Box
from uxgauge.readers.pixels.canvas import Canvas, distance
from uxgauge.readers.pixels.writing import CAP_HEIGHT, X_HEIGHT, Line

SAME_SIZE = 1.1
"""Measured sizes closer than this are taken for one, since a pixel more or less is that much."""
ASCENT, LINE_HEIGHT = 0.95, 1.2
SEMIBOLD_STROKE, BOLD_STROKE = 0.1, 0.118
"""In ems."""
SMALL_TEXT = 11
LONG_LINE = 8
"""The ems from which a line that ends in dots is taken to be truncated."""


def text_elements(canvas: Canvas, lines: Sequence[Line]) -> list[Element]:
    sizes = _sizes(lines)
    paragraphs: list[list[tuple[Line, float]]] = []
    for line, size in zip(lines, sizes, strict=True):
        above = next((each for each in reversed(paragraphs[-30:]) if _continues(*each[-1], line, size)), None)
        if above is None:
            paragraphs.append(above := [])
        above.append((line, size))
    return [_element(canvas, [line for line, _ in each], each[0][1]) for each in paragraphs]


def snapped(weighted: Iterable[tuple[float, float]], within: float) -> dict[float, float]:
    """For each measured value, the heaviest one within that factor of it."""
    weights: dict[float, float] = {}
    for value, weight in weighted:
        weights[value] = weights.get(value, 0.0) + weight
    heads: dict[float, float] = {}
    for value in sorted(weights, key=lambda value: (-weights[value], value)):
        near = (head for head in heads.values() if max(head, value) < within * min(head, value))
        heads[value] = next(near, value)
    return heads


def _sizes(lines: Sequence[Line]) -> list[float]:
    """A line without a tall letter, such as "more.", takes the size of the text above it if small letters fit that."""
    sizes = []
    for at, line in enumerate(lines):
        as_small = line.size * CAP_HEIGHT / X_HEIGHT
        peers = [each for each in lines[max(0, at - 6) : at + 6] if not each.level_top] if line.level_top else []
        fitting = [each.size for each in peers if abs(each.size - as_small) < 0.09 * as_small]
        fits_as_is = any(abs(each.size - line.size) < 0.09 * line.size for each in peers)
        same_stroke = any(abs(each.stroke - line.stroke) < 0.12 * line.stroke for each in peers if each.size in fitting)
        sizes.append(fitting[0] if same_stroke and not fits_as_is else line.size)
    heads = snapped(zip(sizes, (len(line.words) for line in lines), strict=True), SAME_SIZE)
    return [heads[size] for size in sizes]


def _continues(above: Line, size: float, line: Line, own_size: float) -> bool:
    (left, _, right, _), (own_left, _, own_right, _) = above.rect, line.rect
    aligned = min(abs(left - own_left), abs(right - own_right), abs(left + right - own_left - own_right) / 2) < size / 3
    return (
        size == own_size
        and aligned
        and right - left > LONG_LINE * size
        and 0.9 * size < line.baseline - above.baseline < 1.75 * size
        and max(distance(above.foreground, line.foreground), distance(above.background, line.background)) < 16
    )


def _element(canvas: Canvas, lines: list[Line], size: float) -> Element:
    scale, first = canvas.scale, lines[0]
    page = canvas.box((0, 0, canvas.width, canvas.height))
    placed = []
    for line in lines:
        left, _, right, _ = line.rect
        seen = Box(
            left / scale, (line.baseline - ASCENT * size) / scale, (right - left) / scale, LINE_HEIGHT * size / scale
        )
        is_truncated = line.ellipsis and right - left > LONG_LINE * size
        whole = Box(seen.x, seen.y, seen.width + 2 * size / scale, seen.height) if is_truncated else seen
        view = 0 if line.uneven else None
        placed.append(TextLine(whole.rounded(), seen.rounded(), view, line.profile, canvas.box(line.rect)))
    points, stroke = size / scale, (first.stroke - 0.25) / size
    if len(lines) == 1 and len(first.words) <= 8 and points < SMALL_TEXT:  # it may have no tall letter to go by
        points = min(SMALL_TEXT, points * CAP_HEIGHT / X_HEIGHT)
    text = Text(
        content=" ".join(line.words for line in lines),
        lines=tuple(placed),
        size=round(2 * points) / 2,
        weight=700 if stroke > BOLD_STROKE else 600 if stroke > SEMIBOLD_STROKE else 400,
        color=(*first.foreground, 1.0),
        background=first.background,
        ellipsis=any(line.ellipsis for line in lines),
    )
    box = Box.around(line.visible or line.box for line in placed).rounded()
    return Element(locator="", box=box, visible=box & page, origin="pixels", text=text)
