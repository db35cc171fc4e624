"""Finds text that is printed over other text.

Glyphs stand apart, and each has two holes at most. Two texts on each other fuse into clusters: blobs that are larger
than a glyph, with many small, odd holes where their strokes cross, or that are taller than the glyphs beside them.
"""

from collections.abc import Iterator
from itertools import pairwise
from statistics import median

import cv2
import numpy as np
from msgspec import Struct

from uxgauge.readers.pixels.canvas import Rect
from uxgauge.readers.pixels.glyphs import Blob, Patch

SMALLEST, SMALLEST_CERTAIN = 14, 20
"""The height of a cluster, in pixels. In smaller text, sound glyphs touch too."""
WIDE, HEAVY, TALL = 1.15, 1.7, 1.4
"""A cluster is this many times as wide as it is tall, or has this many times a glyph's pixels, or a glyph's height."""
STROKES = (0.05, 0.27)
"""The width of a letter's strokes, as a share of its height."""
SYMMETRY = 0.88
"""A blob that covers this share of its mirror image is an icon."""
RECTANGULAR = 0.8
"""A hole that fills this share of its box is like those of Chinese characters."""
LEVEL_STROKES = 0.38
"""So is a blob with this share of its pixels in long, level strokes."""


class _Cluster(Struct, frozen=True):
    blob: Blob
    holes: int
    odd_holes: int
    small_holes: int
    crossings: float
    """The strokes that a vertical line meets, on average. Joined scripts such as Arabic have few."""
    stroke: float
    level: float
    towers: bool
    """It is much taller than glyphs beside it that share a baseline."""


def overprints(patch: Patch) -> Iterator[tuple[Rect, bool]]:
    """Each run of clusters, and whether it is certain. An icon or another script can look like one that is not."""
    glyphs = [each for each in patch.blobs if 0.4 * each.height <= each.width <= WIDE * each.height]
    runs: list[list[_Cluster]] = []
    for cluster in filter(None, (_cluster(patch, blob, glyphs) for blob in patch.blobs if blob.height >= SMALLEST)):
        if not runs or cluster.blob.x - runs[-1][-1].blob.right > cluster.blob.height:
            runs.append([])
        runs[-1].append(cluster)
    for run in runs:
        if _is_tangled(run):
            yield patch.around([each.blob for each in run]), _is_certain(run)


def _cluster(patch: Patch, blob: Blob, glyphs: list[Blob]) -> _Cluster | None:
    height = blob.height
    if blob.width < 0.55 * height:
        return None
    near = [
        each
        for each in glyphs
        if each is not blob and 0.3 * height <= each.height <= 1.1 * height
        if each.right > blob.x - 3 * height and each.x < blob.right + 3 * height
    ]
    weight = blob.area / median(each.area for each in near) if near else 0
    if blob.width < WIDE * height and weight < HEAVY:
        return None
    shape = patch.shape(blob)
    contours, tree = cv2.findContours(shape.view(np.uint8), cv2.RETR_CCOMP, cv2.CHAIN_APPROX_SIMPLE)
    holes = [each for each, links in zip(contours, tree[0], strict=True) if links[3] >= 0]
    stroke = 2 * blob.area / sum(cv2.arcLength(each, True) for each in contours)
    crossings = (np.count_nonzero(shape[1:] & ~shape[:-1]) + np.count_nonzero(shape[0])) / blob.width
    towers = weight >= 2 and height >= TALL * median(each.height for each in near) and _share_a_baseline(near)
    if not (holes or towers) or crossings < 1.15 or not _is_like_writing(patch, blob, shape, stroke, len(holes)):
        return None
    areas = [cv2.contourArea(each) for each in holes]
    boxes = [(box[2] - 1) * (box[3] - 1) for box in map(cv2.boundingRect, holes)]
    return _Cluster(
        blob=blob,
        holes=len(holes),
        odd_holes=sum(area < RECTANGULAR * box for area, box in zip(areas, boxes, strict=True)),
        small_holes=sum(area < 2 * stroke**2 for area in areas),
        crossings=crossings,
        stroke=stroke / height,
        level=np.count_nonzero(_in_level_runs(shape, 4 * stroke)) / blob.area,
        towers=towers,
    )


def _share_a_baseline(glyphs: list[Blob]) -> bool:
    places = sorted((each.bottom, each.y) for each in glyphs)
    return any(abs(a[0] - b[0]) <= 1 and abs(a[1] - b[1]) <= 1 for a, b in pairwise(places))


def _in_level_runs(shape: np.ndarray, length: float) -> np.ndarray:
    kernel = np.ones((1, int(length) | 1), np.uint8)
    return cv2.morphologyEx(shape.view(np.uint8), cv2.MORPH_OPEN, kernel, borderValue=(0,))


def _is_like_writing(patch: Patch, blob: Blob, shape: np.ndarray, stroke: float, holes: int) -> bool:
    """Not a texture, an icon or a picture; nor joined by an underline, a line through it, or Devanagari's headline."""
    width, height = blob.width, blob.height
    if not STROKES[0] < stroke / height < STROKES[1] or holes > 10 * width / height or blob.area > 0.8 * shape.size:
        return False
    if max(np.count_nonzero(shape & shape[::-1]), np.count_nonzero(shape & shape[:, ::-1])) > SYMMETRY * blob.area:
        return False
    if _in_level_runs(shape, max(0.75 * width, 1.3 * height)).any():
        return False
    inner = cv2.erode(shape.view(np.uint8), np.ones((3, 3), np.uint8), borderValue=(0,)).view(np.bool_)
    colors = patch.pixels[blob.y : blob.bottom, blob.x : blob.right][inner] >> 5
    counts = np.sort(np.bincount(colors @ np.array([64, 8, 1]), minlength=3))
    return bool(counts[-3:].sum() >= 0.8 * len(colors))


def _length(run: list[_Cluster]) -> float:
    """In its own heights."""
    return sum(each.blob.width for each in run) / max(each.blob.height for each in run)


def _is_tangled(run: list[_Cluster]) -> bool:
    holes, small = sum(each.holes for each in run), sum(each.small_holes for each in run)
    return _length(run) >= 0.9 and (holes >= 3 or (holes >= 2 and small > 0) or any(each.towers for each in run))


def _is_certain(run: list[_Cluster]) -> bool:
    length, widths = _length(run), [each.blob.width for each in run]
    crossings, level, stroke = np.average([(each.crossings, each.level, each.stroke) for each in run], 0, widths)
    if length < 1.6 or level > LEVEL_STROKES or max(each.blob.height for each in run) < SMALLEST_CERTAIN:
        return False
    holes, odd, small = np.sum([(each.holes, each.odd_holes, each.small_holes) for each in run], axis=0).tolist()
    is_fused = any(each.blob.width >= 1.25 * each.blob.height for each in run)
    is_crossed = is_fused and holes >= max(4, 1.2 * length) and odd >= 2 and small >= 2
    is_dense = is_fused and holes >= max(5, 1.5 * length) and odd >= 4 and crossings >= 1.9
    towering = sum(each.blob.width / each.blob.height for each in run if each.towers)
    is_offset = towering >= 1.6 and crossings >= 1.8 and odd >= 2 and small >= 1
    return bool((is_crossed and (crossings >= 1.55 or stroke > 0.13)) or is_dense or is_offset)
