"""Finds what is not text: flat surfaces, and then icons and pictures in the edges that are left."""

import math
from collections.abc import Iterable, Iterator, Sequence

import cv2
import numpy as np
from msgspec import Struct

from uxgauge.model.element import RGB
from uxgauge.model.geometry import Box
from uxgauge.readers.pixels.canvas import Canvas, Rect, above, distance, median_color

SMALLEST_SURFACE, LEAST_TILE = 12, 22
SMALLEST_ICON, LARGEST_ICON = 5, 48
RIM = 3
"""How far beyond a surface's fill its border may reach. All of these are in points."""
SHADOW = 24
"""Edges that are all weaker than this are what a shadow or a corner left."""
PHOTO_GRAIN, SMALLEST_PHOTO = 6, 96
MOST_SURFACES = 600
_GRAIN = 2


class Surface(Struct, frozen=True):
    box: Box
    fill: RGB
    radius: float
    border: RGB | None
    stands_out: bool
    """Its fill differs from what is around it. A row between two rules does not."""


def find_surfaces(canvas: Canvas, texts: Sequence[Box]) -> tuple[RGB, list[Surface]]:
    """The colour of the largest flat region, and the regions that are rectangles or pills, the largest first."""
    flat = 1 - above(canvas.edges, canvas.noise)
    count, labels, stats, _ = cv2.connectedComponentsWithStats(flat, connectivity=4)
    roomy = np.flatnonzero(stats[1:, 2:4].min(axis=1) >= SMALLEST_SURFACE * canvas.scale) + 1
    background, surfaces = median_color(canvas.pixels[::16, ::16]), []
    largest = int(stats[1:, 4].argmax()) + 1 if count > 1 else 0
    for label in sorted(roomy.tolist(), key=lambda label: -stats[label, 4])[:MOST_SURFACES]:
        x, y, width, height, area = stats[label].tolist()
        box = canvas.box((x, y, x + width, y + height))
        if any(text.holds(box, 1) for text in texts) or (
            max(box.width, box.height) < LEAST_TILE and not any(text.share_in(box) > 0.7 for text in texts)
        ):
            continue
        own = labels[y : y + height, x : x + width] == label
        step = max(1, round(math.sqrt(area / 200)))
        sample = canvas.pixels[y : y + height : step, x : x + width : step][own[::step, ::step]]
        fill = median_color(sample) if sample.size else background
        whole_screen = width * height > 0.8 * canvas.width * canvas.height and width == canvas.width
        if whole_screen or (label == largest and width == canvas.width):
            background = fill
        if not whole_screen and (radius := _corner_radius(own)) is not None:
            surfaces.append(_surface(canvas, (x, y, x + width, y + height), fill, radius))
    return background, sorted(surfaces, key=lambda surface: -surface.box.area)


def _corner_radius(region: np.ndarray) -> float | None:
    """From the area that the corners lack; None for any other shape."""
    contours, _ = cv2.findContours(region.view(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    outline = max(contours, key=len)
    hull = cv2.contourArea(cv2.convexHull(outline))
    height, width = (side - 1 for side in region.shape)
    radius = math.sqrt(max(0.0, width * height - hull) / (4 - math.pi))
    return radius if cv2.contourArea(outline) >= 0.85 * hull and radius <= 0.56 * min(width, height) else None


def _surface(canvas: Canvas, rect: Rect, fill: RGB, radius: float) -> Surface:
    """Looks outward from the middle of each side, for a border and for the colour beyond it."""
    left, top, right, bottom = rect
    x, y, reach = (left + right) // 2, (top + bottom) // 2, round(RIM * canvas.scale) + 1
    pixels = canvas.pixels
    rays = (
        pixels[y, max(0, left - reach) : left][::-1],
        pixels[max(0, top - reach) : top, x][::-1],
        pixels[y, right : right + reach],
        pixels[bottom : bottom + reach, x],
    )
    borders, widths, contrasts = [], [], []
    for ray in (each.astype(np.int16) for each in rays if len(each) == reach):
        beyond = ray[-1]
        low, high = np.minimum(fill, beyond), np.maximum(fill, beyond)
        strays = np.maximum(low - ray, ray - high).max(axis=1)  # an anti-aliased edge lies between the two colours
        contrasts.append(int((high - low).max()))
        if strays.max() > 2 * canvas.noise:
            borders.append(ray[strays.argmax()])
            widths.append(int((strays > strays.max() / 2).sum()))
    bordered = len(borders) >= 3
    out = min(widths) if bordered else 0
    # The edge map marks the pixel after each change, so the region starts one late.
    outer = (max(0, left - 1 - out), max(0, top - 1 - out), right + out, bottom + out)
    return Surface(
        box=canvas.box(outer),
        fill=fill,
        radius=round((radius + out) / canvas.scale, 1) if radius > 1.5 * canvas.scale else 0.0,
        border=median_color(np.array(borders)) if bordered else None,
        stands_out=2 * sum(contrast > canvas.noise for contrast in contrasts) >= max(1, len(contrasts)),
    )


def find_graphics(canvas: Canvas, texts: Iterable[Box], surfaces: Iterable[Surface]) -> Iterator[Box]:
    """Clusters of the edges that belong to no text, no surface's outline and no rule."""
    mask = above(canvas.edges, 3 * canvas.noise)
    for box in texts:
        left, top, right, bottom = canvas.rect(box.grown(1, 2))
        mask[top:bottom, left:right] = 0
    for surface in surfaces:
        _erase_outline(mask, canvas, surface)
    unit = max(1, round(_GRAIN * canvas.scale))
    rows, columns = canvas.height // unit, canvas.width // unit
    if not (rows and columns):
        return
    pooled = cv2.dilate(mask, np.ones((unit, unit), np.uint8), anchor=(0, 0))
    cells = np.ascontiguousarray(pooled[: rows * unit : unit, : columns * unit : unit])
    thick = _opened(cells, 3, 3)
    cells[(_opened(cells, 1, 30) | _opened(cells, 30, 1)) > thick] = 0
    joined = cv2.morphologyEx(cells, cv2.MORPH_CLOSE, np.ones((3, 3), np.uint8))
    _, _, stats, _ = cv2.connectedComponentsWithStats(joined, connectivity=8)
    boxes: list[Box] = []
    for x, y, width, height, area in sorted(stats[1:].tolist(), key=lambda each: -each[2] * each[3])[:2000]:
        box = canvas.box((x * unit, y * unit, (x + width) * unit, (y + height) * unit))
        sparse = max(box.width, box.height) > LARGEST_ICON and area < 0.1 * width * height
        faint = canvas.edges[y * unit : (y + height) * unit, x * unit : (x + width) * unit].max() < SHADOW
        if (
            box.short_side >= SMALLEST_ICON
            and not (sparse or faint)
            and not any(box.share_in(other) > 0.6 for other in boxes)
        ):
            boxes.append(box)
            yield box


def find_photos(canvas: Canvas, texts: Iterable[Box]) -> list[Box]:
    """Areas whose colour keeps changing from pixel to pixel, however softly. An interface's own paint is flat."""
    textured = above(canvas.edges, canvas.noise // 3) * np.uint8(255)
    for box in texts:
        left, top, right, bottom = canvas.rect(box.grown(1, 2))
        textured[top:bottom, left:right] = 0
    unit = round(PHOTO_GRAIN * canvas.scale)
    rows, columns = max(1, canvas.height // unit), max(1, canvas.width // unit)
    shares = cv2.resize(textured[: rows * unit, : columns * unit], (columns, rows), interpolation=cv2.INTER_AREA)
    cells = cv2.morphologyEx(_opened(above(shares, 100), 5, 5), cv2.MORPH_CLOSE, np.ones((5, 5), np.uint8))
    _, _, stats, _ = cv2.connectedComponentsWithStats(cells, connectivity=4)
    return [
        canvas.box((x * unit, y * unit, (x + width) * unit, (y + height) * unit))
        for x, y, width, height, area in stats[1:].tolist()
        if min(width, height) * PHOTO_GRAIN >= SMALLEST_PHOTO and area > 0.4 * width * height
    ]


def _opened(cells: np.ndarray, rows: int, columns: int) -> np.ndarray:
    return cv2.morphologyEx(cells, cv2.MORPH_OPEN, np.ones((rows | 1, columns | 1), np.uint8))


def _erase_outline(mask: np.ndarray, canvas: Canvas, surface: Surface) -> None:
    left, top, right, bottom = canvas.rect(surface.box)
    radius = min(surface.radius * canvas.scale, (right - left) / 2, (bottom - top) / 2)
    corners = [(right - radius, bottom - radius), (left + radius, bottom - radius)]
    corners += ((left + radius, top + radius), (right - radius, top + radius))
    points = [
        (x + radius * math.cos(angle), y + radius * math.sin(angle))
        for quarter, (x, y) in enumerate(corners)
        for angle in (math.pi / 2 * (quarter + step / 4) for step in range(5))
    ]
    cv2.polylines(mask, [np.array(points, np.int32)], True, 0, thickness=round(2 * RIM * canvas.scale))


def are_alike(one: Surface, other: Surface) -> bool:
    """Two cells of a table, or two rows of a list: of one fill, and with only a rule between them."""
    a, b = one.box, other.box
    stacked = abs(a.x - b.x) < 2 and abs(a.right - b.right) < 2
    beside = abs(a.y - b.y) < 2 and abs(a.bottom - b.bottom) < 2
    return stacked != beside and a.gap_to(b) <= RIM and distance(one.fill, other.fill) < 16
