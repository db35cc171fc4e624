"""Icons in an element's own background that lie on its text, such as the arrow of a ``select``. Pixels alone tell."""

from collections.abc import Iterator

import numpy as np

from uxgauge.measure.occlusion import core
from uxgauge.model.element import Element, Text, TextLine
from uxgauge.model.geometry import Box
from uxgauge.model.screen import Screen, lineage

SMALLEST_ICON, LARGEST_ICON = 0.4, 2.5
"""The width of an icon, in em."""
STANDS_OUT = 80
"""An icon differs from the plain colour around it by this much, of 255. A fainter one leaves the letters readable."""
_PLAIN = 24


def texts_on_icons(screen: Screen) -> Iterator[tuple[Element, Box]]:
    """Each such text, with the part of its line that the icon takes."""
    for element in screen.elements:
        words = element.text
        if not (words and element.visible and words.erased) or words.tilted or element.cover:
            continue
        owner = next((each for each in lineage(screen.elements, element) if each.style.filled), element)
        if owner.style.image and (owner is element or owner.control):
            found = (_icon_on(screen, words, line) for line in words.lines)
            if icon := next(filter(None, found), None):
                yield element, icon


def _icon_on(screen: Screen, words: Text, line: TextLine) -> Box | None:
    view = None if line.view is None else screen.layout.views[line.view]
    if view is None or view.bare is None or line.visible is None:
        return None
    image, bare = screen.picture(view.image), screen.picture(view.bare)
    band = core(line.visible, words.size) & view.box
    if band is None or image.shape != bare.shape:
        return None
    scale, place = image.shape[1] / view.box.width, band.moved(-view.box.x, -view.box.y)
    area = np.s_[
        round(place.y * scale) : round(place.bottom * scale), round(place.x * scale) : round(place.right * scale)
    ]
    behind = bare[area].astype(np.int16)
    if not behind.size:
        return None
    departure = np.abs(behind - np.median(behind, axis=(0, 1))).max(axis=(0, 2))
    marked, icon = np.flatnonzero(departure > _PLAIN), np.flatnonzero(departure > STANDS_OUT)
    em = words.size * scale
    # A photo or a pattern marks the whole line. An icon marks one short stretch of a line that is otherwise plain.
    if len(icon) < SMALLEST_ICON * em or np.ptp(marked) > min(LARGEST_ICON * em, len(departure) / 2):
        return None
    glyphs = np.abs(image[area] - behind).max(axis=(0, 2)) > _PLAIN
    if np.count_nonzero(glyphs[icon]) < SMALLEST_ICON * em / 2:
        return None
    return Box(band.x + float(icon[0]) / scale, band.y, float(np.ptp(icon) + 1) / scale, band.height).rounded()
