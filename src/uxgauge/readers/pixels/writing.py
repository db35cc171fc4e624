"""Whether a row of marks is writing, and if so its colours, its size and its weight."""

import zlib
from collections.abc import Iterator
from itertools import pairwise

import cv2
import numpy as np
from msgspec import Struct
from numpy.typing import ArrayLike

from uxgauge.measure.color import ratio, rgb_of
from uxgauge.model.element import RGB
from uxgauge.readers.pixels.canvas import Canvas, Rect, distance, median_color, strongest_channel

CAP_HEIGHT, X_HEIGHT, ADVANCE = 0.73, 0.53, 0.52
"""Of common interface typefaces, in ems: capitals and ascenders, small letters, and a character's width."""
FAINT, LARGE = 48, 36
_PAD = 2


class Line(Struct, frozen=True, kw_only=True):
    rect: Rect
    baseline: int
    size: float
    """The em, in pixels."""
    level_top: bool
    """Its glyphs are all of one height. They are taken for capitals, but may be small letters."""
    stroke: float
    foreground: RGB
    """Of its faintest run of words."""
    background: RGB
    uneven: bool
    words: str
    """Stand-ins of the right length, alike for words of the same shape."""
    ellipsis: bool
    profile: str


def runs(mask: ArrayLike) -> list[tuple[int, int]]:
    """The start and the end of each stretch of true values."""
    steps = np.flatnonzero(np.diff(mask, prepend=False, append=False)).tolist()
    return list(zip(steps[::2], steps[1::2], strict=True))


def read_lines(canvas: Canvas, rect: Rect, level: int, *, wary: bool) -> Iterator[Line]:
    """None, one, or several that touch. With ``wary``, as on a photo, it takes more to be believed."""
    left, top = max(0, rect[0] - _PAD), max(0, rect[1] - _PAD)
    patch = canvas.pixels[top : rect[3] + _PAD - 1, left : rect[2] + _PAD - 1]
    rim = np.concatenate([patch[0], patch[-1], patch[:, 0], patch[:, -1]])
    background = median_color(rim)
    spread = np.sort(np.abs(rim.astype(np.int16) - background).max(axis=1))[int(0.75 * len(rim))]
    uneven = spread > 2 * canvas.noise
    behind = _background_by_column(patch) if uneven else np.full_like(patch, background)
    strength = strongest_channel(cv2.absdiff(patch, behind))
    if (peak := int(strength.max())) < max(1.5 * level, 2.5 * spread):
        return
    floor = max(level, int(spread * 1.5), peak // (3 if uneven else 6))
    bands = [band for band in runs((strength > floor).any(axis=1)) if band[1] - band[0] > 0.28 * len(patch)]
    if len(bands) > 1 and patch.shape[1] > 3 * len(patch):
        for start, end in bands:
            columns = np.flatnonzero((strength[start:end] > floor).any(axis=0)).tolist()
            part = (left + columns[0], top + start, left + columns[-1] + 2, top + end + 1)
            yield from read_lines(canvas, part, level, wary=wary) if end - start > 3.5 * canvas.scale else ()
        return
    words = _words(strength.max(axis=0) > floor, len(patch) - 2 * _PAD)
    alpha = np.zeros(strength.shape, np.float32)
    for start, end in words:
        alpha[:, start:end] = strength[:, start:end] / max(peak / 4, int(strength[:, start:end].max()))
    if uneven:  # the background's own shades are no text
        alpha = np.clip((alpha - 0.35) / 0.45, 0, 1)
    large = len(patch) > LARGE * canvas.scale and patch.shape[1] > 2.2 * len(patch)
    if (shape := _shape(alpha, wary=wary or bool(uneven) or peak < FAINT, large=large)) is None:
        return
    extent, baseline, level_top, stroke = shape
    size = (baseline - extent[1]) / CAP_HEIGHT
    yield Line(
        rect=(left + extent[0], top + extent[1], left + extent[2], top + extent[3]),
        baseline=top + baseline,
        size=size,
        level_top=level_top,
        stroke=stroke,
        foreground=_faintest_color(patch, strength, words, background, size, stroke),
        background=background,
        uneven=bool(uneven),
        words=" ".join(_stand_in(alpha[extent[1] : baseline, start:end], size) for start, end in words),
        ellipsis=_ends_in_dots(alpha > 0.5, baseline, size),
        profile=_profile(alpha[:, extent[0] : extent[2]], canvas.scale),
    )


def _profile(alpha: np.ndarray, scale: float) -> str:
    total = np.concatenate([[0], alpha.sum(axis=0).cumsum()])
    amounts = np.diff(np.interp(np.arange(0, len(total), scale), np.arange(len(total)), total))
    return bytes(np.rint(9 * amounts / amounts.max(initial=1e-6)).astype(np.uint8) + ord("0")).decode()


def _background_by_column(patch: np.ndarray) -> np.ndarray:
    """On a gradient or a photo: a blend of the rows just above and just below the line."""
    ends = cv2.blur(patch[[0, -1]], (len(patch) | 1, 1))
    return cv2.resize(ends, (patch.shape[1], patch.shape[0]), interpolation=cv2.INTER_LINEAR)


def _words(drawn: np.ndarray, height: int) -> list[tuple[int, int]]:
    words: list[tuple[int, int]] = []
    glyphs = runs(drawn)
    gaps = sorted(after[0] - before[1] for before, after in pairwise(glyphs))
    space = min(0.3 * height, max(0.17 * height, 2 * gaps[len(gaps) // 2])) if len(gaps) > 3 else 0.26 * height
    for start, end in glyphs:
        if words and start - words[-1][1] < max(2.5, space):
            start = words.pop()[0]
        words.append((start, end))
    return words


def _shape(alpha: np.ndarray, *, wary: bool, large: bool) -> tuple[Rect, int, bool, float] | None:
    """The glyphs' extent and baseline, whether their top is level, and their stroke; None for what is not writing."""
    mask = alpha > 0.45
    rows, glyphs = np.flatnonzero(mask.any(axis=1)).tolist(), runs(mask.any(axis=0))
    if not rows:
        return None
    top, bottom, left, right = rows[0], rows[-1] + 1, glyphs[0][0], glyphs[-1][1]
    height, width = bottom - top, right - left
    crossings = np.count_nonzero(mask[top:bottom, 1:] & ~mask[top:bottom, :-1], axis=1)
    outline = np.hypot(np.diff(alpha, axis=1)[1:], np.diff(alpha, axis=0)[:, 1:]).sum()
    stroke = float(2 * alpha.sum() / max(outline, 1.0))
    busy = np.flatnonzero(crossings >= 0.42 * crossings.max())
    body_top, baseline = top + int(busy[0]), top + int(busy[-1]) + 1
    if 2 <= len(glyphs) <= 5 and width < 4 * height:  # too few glyphs to go by the rows, as in 62°
        spans = (np.flatnonzero(mask[:, start:end].any(axis=1)).tolist() for start, end in glyphs)
        ends = sorted(span[-1] + 1 for span in spans if len(span) > 0.55 * height)
        baseline = ends[(len(ends) - 1) // 2] if len(ends) > 1 else baseline
    density = float(crossings[busy].mean()) * height / width
    cover = float(alpha.sum()) / (height * width)
    if not (0.06 < cover < 0.66 and stroke < 0.25 * height + 0.5 and 1.0 < density < 9 and height > 3):
        return None
    shaded = np.count_nonzero((alpha > 0.2) & (alpha < 0.8))  # in writing, only the rim of a stroke is half covered
    if baseline - top < 0.5 * height or shaded > 2.2 * outline:
        return None
    if wary and (len(glyphs) < 3 or width < 2 * height or density < 1.6 or _on_baseline(mask, glyphs, baseline) < 0.6):
        return None
    if (large or width < 2.2 * height) and (len(glyphs) < 2 or _on_baseline(mask, glyphs, baseline) < 0.5):
        return None
    if all(0.8 * height < end - start < 1.3 * height for start, end in glyphs) and all(
        after[0] - before[1] > 0.3 * height for before, after in pairwise(glyphs)
    ):
        return None  # a row of icons
    own = mask[top:bottom, left:right]
    if width < 4 * height and min((own & own[::-1]).sum(), (own & own[:, ::-1]).sum()) > 0.85 * own.sum():
        return None  # a pattern, such as a grid of squares
    return (left, top, right, bottom), baseline, body_top - top < 0.12 * height, stroke


def _on_baseline(mask: np.ndarray, glyphs: list[tuple[int, int]], baseline: int) -> float:
    """The share of the glyphs that end on the baseline and are not mere dots."""
    ends = (np.flatnonzero(mask[:, start:end].any(axis=1)) for start, end in glyphs)
    slack = max(1.0, 0.07 * len(mask))
    return sum(abs(rows[-1] + 1 - baseline) <= slack and len(rows) > 0.35 * baseline for rows in ends) / len(glyphs)


def _faintest_color(
    patch: np.ndarray, strength: np.ndarray, words: list[tuple[int, int]], background: RGB, size: float, stroke: float
) -> RGB:
    """Words of one colour are read together, since the more strokes there are, the surer one covers a whole pixel."""
    groups: list[tuple[RGB, int]] = []
    for start, end in words:
        color = _word_color(patch[:, start:end], strength[:, start:end], stroke)
        reach = distance(color, background)
        slack = (0.3 if stroke < 2 else 0.12) * reach
        like = next((group for group in groups if distance(group[0], color) <= slack), None)
        if like:
            groups.remove(like)
        best = max((color, like[0]) if like else (color,), key=lambda each: distance(each, background))
        groups.append((best, end - start + (like[1] if like else 0)))
    longest = max(length for _, length in groups)
    colors = [color for color, length in groups if length >= min(longest, 1.5 * size)]
    foreground = min(colors, key=lambda color: ratio(color, background))
    # A stem of under a pixel and a half seldom covers one, and shows paler than it was drawn.
    shown = min(1.0, max(0.8, 0.55 + 0.03 * size))
    return rgb_of(np.add(background, np.subtract(foreground, background) / shown))


def _word_color(word: np.ndarray, strength: np.ndarray, stroke: float) -> RGB:
    """The colour of the pixels that its strokes cover wholly. The strongest pixel alone may be a JPEG's ripple."""
    strongest = np.sort(strength[strength >= strength.max() / 2])
    covered = max(0.0, min(0.5, (stroke - 1.5) / 4))
    return median_color(word[strength >= strongest[round((1 - covered) * (len(strongest) - 1))]])


def _stand_in(word: np.ndarray, size: float) -> str:
    length = max(1, round(word.shape[1] / size / ADVANCE))
    cells = cv2.resize(word, (min(length, 8), 2), interpolation=cv2.INTER_AREA)
    code = zlib.crc32((cells > cells.mean(axis=1, keepdims=True)).tobytes())
    return (f"{code:x}" * length)[:length]


def _ends_in_dots(mask: np.ndarray, baseline: int, size: float) -> bool:
    last = runs(mask.any(axis=0))[-3:]
    tail = np.flatnonzero(mask[:, last[0][0] :].any(axis=1)).tolist() if len(last) == 3 else []
    return bool(tail) and tail[0] >= baseline - 0.25 * size and last[2][1] - last[0][0] < 1.1 * size
