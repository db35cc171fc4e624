"""The contrast of each text, line by line, from the rendered pixels."""

from __future__ import annotations

import math
from collections import defaultdict
from typing import TYPE_CHECKING, Literal

import numpy as np
from msgspec import Struct
from msgspec.structs import replace

from uxgauge.measure.color import over, ratio, ratios, rgb_of
from uxgauge.measure.covers import under_pictures
from uxgauge.measure.memo import per_screen
from uxgauge.measure.occlusion import core
from uxgauge.model.element import RGB, RGBA, Element, Text
from uxgauge.model.geometry import Box
from uxgauge.model.screen import Screen

if TYPE_CHECKING:
    from uxgauge.model.screen import Pixels

BLANK_RATIO = 1.03
"""Under this, text is not faint but absent."""
FOUND_RATIO = 1.3
"""Segmentation finds no fainter line on an uneven background. One that reads so is multicoloured, and undecided."""
WORST_SHARE = 0.15
"""On an uneven background, a line is as legible as this worst share of its characters."""
STEM = 0.08
"""The width of a regular stroke, in ems. A stroke thinner than a pixel never shows its full colour."""
VEILED = 0.4
"""Text that shows less than this share of its declared strength has something over it."""
OTHER_COLOR = 24
"""A pixel this far off, of 255, is not explained by rounding or by glyphs that touch."""
RECOLORED_SHARE, COVERED = 0.8, 0.1
_NOISE = 2


class Reading(Struct, frozen=True):
    """The worst line of one text."""

    state: Literal["measured", "blank", "hidden", "unknown"]
    """``blank`` text takes up space but has its background's colour; ``hidden`` text is behind something."""
    box: Box
    ratio: float = 1.0
    foreground: RGB = (0, 0, 0)
    background: RGB = (0, 0, 0)
    uneven: bool = False
    from_pixels: bool = False


_RANK = {"measured": 0, "blank": 1, "unknown": 2, "hidden": 3}


@per_screen
def readings(screen: Screen) -> dict[int, Reading]:
    """A reading for each visible text, by the index of its element."""
    by_view: dict[int, list[tuple[int, Text, Box]]] = defaultdict(list)
    lines: dict[int, list[Reading]] = defaultdict(list)
    for at, element in enumerate(screen.elements):
        for line in element.text.lines if element.text and element.visible else ():
            if element.text and line.visible and line.view is not None:
                by_view[line.view].append((at, element.text, line.visible))
            elif element.text and line.visible:
                lines[at].append(replace(_declared(element.text, line.visible), from_pixels=element.origin != "dom"))
    for number, pictured in sorted(by_view.items()):
        view = screen.layout.views[number]
        image, bare = screen.picture(view.image), screen.picture(view.bare) if view.bare else None
        scale = image.shape[1] / view.box.width
        for at, text, box in pictured:
            paired = bare is not None and text.erased and bare.shape == image.shape
            band = core(box, text.size) if paired and not text.tilted else box
            rows, columns = (
                _span(band.y - view.box.y, band.height, scale),
                _span(band.x - view.box.x, band.width, scale),
            )
            drawn = image[rows, columns]
            behind = bare[rows, columns] if paired and bare is not None else None
            reading = _read(text, box, drawn, behind, scale) if drawn.size else _declared(text, box)
            is_mixed = screen.elements[at].origin != "dom" and reading.ratio < FOUND_RATIO
            lines[at].append(Reading("unknown", box) if is_mixed else reading)
    return {at: _worst(screen, at, each) for at, each in sorted(lines.items())}


@per_screen
def readings_by_id(screen: Screen) -> dict[int, Reading]:
    """The same, by the ``id`` of the element."""
    return {id(screen.elements[at]): each for at, each in readings(screen).items()}


def _worst(screen: Screen, at: int, lines: list[Reading]) -> Reading:
    text = screen.elements[at].text
    if text and text.ellipsis and text.color is None:  # its last lines may be under the fade that ends it
        lines = [min(lines, key=lambda line: line.box.y)]
    worst = min(lines, key=lambda line: (_RANK[line.state], line.ratio))
    if text and worst.uneven and _is_partly_covered(screen, screen.elements[at]):
        return _declared(text, worst.box)
    return replace(worst, state="hidden") if worst.state == "blank" and _is_under_an_image(screen, at, worst) else worst


def _is_partly_covered(screen: Screen, element: Element) -> bool:
    """The pixels would then take the cover for its background."""
    if element.cover:
        return element.cover.kind == "sibling" and element.cover.share >= COVERED
    return any(each.element is element and each.confirmed and each.share >= COVERED for each in under_pictures(screen))


def _is_under_an_image(screen: Screen, at: int, line: Reading) -> bool:
    """A plain part of the image then looks like the text's background, as where a logo has replaced initials."""
    element = screen.elements[at]
    return any(
        each.media and each.visible and line.box.share_in(each.visible) > 0.5 and each.anchor == element.anchor
        for each in screen.elements[at + 1 :]
        if each.origin == "dom" and each.scroller == element.scroller
    )


def _span(start: float, length: float, scale: float) -> slice:
    return slice(max(0, round(start * scale)), max(0, round((start + length) * scale)))


def _declared(text: Text, box: Box) -> Reading:
    if text.color is None or text.background is None:
        return Reading("unknown", box)
    foreground = over(text.color, text.background)
    contrast = ratio(foreground, text.background)
    return Reading("measured" if contrast >= BLANK_RATIO else "blank", box, contrast, foreground, text.background)


def _read(text: Text, box: Box, drawn: Pixels, behind: Pixels | None, scale: float) -> Reading:
    step = max(2, round(0.6 * text.size * scale))
    if behind is not None and text.color and _contradicts(text.color, drawn, behind, step):
        text = replace(text, color=None)
    if behind is None:
        behind = _estimated_background(drawn, 3 * step)
    strength = np.abs(drawn.astype(np.int16) - behind).max(axis=2)
    peak = int(strength.max())
    even = bool(np.ptp(behind, axis=(0, 1)).max() <= _NOISE)
    if peak <= _NOISE:
        background = rgb_of(behind[0, 0])
        vanishes = text.color is None or ratio(over(text.color, background), background) < BLANK_RATIO
        return Reading(
            "blank" if even and vanishes else "hidden",
            box,
            foreground=background,
            background=background,
            from_pixels=True,
        )

    row, column = np.unravel_index(strength.argmax(), strength.shape)
    color = _true_color(text, rgb_of(drawn[row, column]), rgb_of(behind[row, column]), scale)
    if even:
        background = rgb_of(behind[row, column])
        foreground = over(color, background)
        return Reading("measured", box, ratio(foreground, background), foreground, background, from_pixels=True)

    backgrounds, has_glyph = _by_character(behind, strength, step, haloed=text.haloed or text.tilted)
    foregrounds = np.rint(color[3] * np.array(color[:3]) + (1 - color[3]) * backgrounds).astype(np.uint8)
    contrasts = ratios(foregrounds, backgrounds)
    # No glyph where one would show means a space or a cover. No glyph where none would show is the very fault.
    counted = np.flatnonzero(has_glyph if text.tilted else has_glyph | (contrasts < BLANK_RATIO))
    worst = counted[np.argsort(contrasts[counted], kind="stable")[math.floor(WORST_SHARE * len(counted))]]
    return Reading(
        "measured", box, float(contrasts[worst]), rgb_of(foregrounds[worst]), rgb_of(backgrounds[worst]), True, True
    )


def _contradicts(declared: RGBA, drawn: Pixels, behind: Pixels, step: int) -> bool:
    """Whether nearly every character has a colour that anti-aliasing cannot make of the declared one.

    Something over the text has then recoloured it, such as a layer with a blend mode. A few may be emoji.
    """
    change = drawn.astype(np.int16) - behind
    strength = np.abs(change).max(axis=2)
    by_column = strength.max(axis=0)
    characters = np.pad(by_column, (0, -len(by_column) % step)).reshape(-1, step)
    columns = (characters.argmax(axis=1) + step * np.arange(len(characters)))[characters.max(axis=1) > _NOISE]
    rows = strength[:, columns].argmax(axis=0)
    seen, expected = change[rows, columns], declared[3] * (np.array(declared[:3]) - behind[rows, columns])
    coverage = (seen * expected).sum(axis=1) / np.maximum((expected**2).sum(axis=1), 1)
    errors = np.abs(seen - coverage.clip(0, 1)[:, None] * expected).max(axis=1)
    return bool(np.count_nonzero(errors > OTHER_COLOR) > RECOLORED_SHARE * len(errors))


def _true_color(text: Text, strongest: RGB, background: RGB, scale: float) -> RGBA:
    """The declared colour where the pixels bear it out, since it has no anti-aliasing; else the strongest pixel's."""
    coverage = min(1.0, max(0.5, STEM * text.size * scale * min(text.weight, 700) / 400))
    seen = np.subtract(strongest, background)
    if text.color:
        expected = np.abs(np.subtract(over(text.color, background), background)).max()
        if np.abs(seen).max() >= VEILED * coverage * expected:
            return text.color
    return (*rgb_of(np.add(background, seen / coverage)), 1.0)


def _estimated_background(drawn: Pixels, step: int) -> Pixels:
    """Where there is no picture without the text: glyphs cover under half of a line, so the median lies behind them."""
    background = np.empty_like(drawn)
    for columns in np.array_split(np.arange(drawn.shape[1]), max(1, drawn.shape[1] // step)):
        background[:, columns] = np.median(drawn[:, columns], axis=(0, 1))
    return background


def _by_character(behind: Pixels, strength: np.ndarray, step: int, *, haloed: bool) -> tuple[Pixels, np.ndarray]:
    """The typical colour behind each character's width, and whether a glyph is drawn there.

    With a halo, and in the loose box of a tilted line, only what is under the glyphs counts.
    """
    backgrounds, drawn = [], []
    for start in range(0, behind.shape[1], step):
        patch, change = behind[:, start : start + step], strength[:, start : start + step]
        drawn.append(change.max() > _NOISE)
        backgrounds.append(np.median(patch[change >= change.max() // 4] if haloed else patch.reshape(-1, 3), axis=0))
    return np.array(backgrounds).round().astype(np.uint8), np.array(drawn)
