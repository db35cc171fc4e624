"""Text under pictures, and under boxes of its own layer. The pixels decide, where there are some.

A picture may be clear where it meets a text. Within a layer, only flex and grid items paint over earlier text.
"""

from collections import defaultdict
from collections.abc import Iterator

import numpy as np
from msgspec import Struct

from uxgauge.measure.memo import per_screen
from uxgauge.measure.occlusion import OPAQUE, OVERLAY_SHARE, core
from uxgauge.measure.scrolling import ScrollRelations, is_fixed, share_stuck_under
from uxgauge.model.element import Element, Text, TextLine
from uxgauge.model.geometry import Box
from uxgauge.model.screen import Screen, lineage

WIDEST_SPACE = 1.2
"""A stretch of a line without glyphs that is longer than this, in em, is no space between words."""
THINNEST_STRIP = 0.3
"""A thinner strip of a line, in em, may have no glyphs anyway."""
_BAND, _NOISE = 128, 8


class Covered(Struct, frozen=True):
    element: Element
    picture: Element
    share: float
    pinned: bool
    """The picture is fixed to the screen, and the text is not part of it."""
    confirmed: bool
    """The pixels show that the glyphs are gone."""


@per_screen
def under_pictures(screen: Screen) -> list[Covered]:
    elements, relations = screen.elements, ScrollRelations(screen.elements, screen.viewport)
    bands: dict[int | None, list[int]] = defaultdict(list)
    for at, each in enumerate(elements):
        is_picture = each.media == "picture" or (each.style.image and not each.inline and each.parent is not None)
        if is_picture and each.visible and each.origin == "dom" and each.style.opacity < OPAQUE:
            if not is_fixed(elements, each):
                for band in _bands(each.visible):
                    bands[band].append(at)
            elif screen.viewport.box.share_in(each.box) < OVERLAY_SHARE:
                bands[None].append(at)
        elif each.visible and each.origin == "dom" and screen.layout.views and _may_hide(each):
            for band in _bands(each.visible):
                bands[band].append(at)
    found = []
    for at, element in enumerate(elements) if bands else ():
        words = element.text
        if not (words and element.visible) or words.in_field or words.tilted or element.cover:
            continue
        reach = Box.around((element.visible, *(line.visible for line in words.lines if line.visible)))
        near = {above for band in (None, *_bands(reach)) for above in bands.get(band, ()) if above > at}
        above = (elements[each] for each in sorted(near) if _is_undecided(element, reach, elements[each]))
        covers = [each for other in above for each in _covered(screen, relations, element, words, other)]
        found += sorted(covers, key=lambda each: each.share)[-1:]
    return found


def _may_hide(element: Element) -> bool:
    """An opaque box, or an icon that was moved from its place."""
    is_box = element.style.opacity >= OPAQUE and not element.inline
    return is_box or (element.media == "icon" and element.in_flow is False)


def _is_undecided(element: Element, reach: Box, above: Element) -> bool:
    """Whether the boxes alone leave it open if the text is hidden."""
    if above.style.opacity < OPAQUE and above.media != "icon":
        return True
    is_open = above.style.opacity < OPAQUE or above.layer == element.layer
    return is_open and above.anchor == element.anchor and bool(reach & above.box)


def _covered(
    screen: Screen, relations: ScrollRelations, element: Element, words: Text, picture: Element
) -> Iterator[Covered]:
    lines = [(line, core(line.visible, words.size)) for line in words.lines if line.visible]
    area, box = sum(band.area for _, band in lines), picture.visible
    is_own = any(outer is element for outer in lineage(screen.elements, picture))
    if not (area and box) or (is_own and (picture.in_flow is not False or not screen.layout.views)):
        return
    pinned = is_fixed(screen.elements, picture) and picture.anchor != element.anchor
    together = relations.move_together(element, picture)
    if not (together or pinned):
        return
    if not together:
        travel = relations.travel(element, against=picture)
        lines = [(line, band) for line, band in lines if share_stuck_under(band, box, travel) > 0]
    hidden, confirmed = 0.0, True
    for line, band in lines:
        strip = band & box if together else band & Box(box.x, band.y, box.width, band.height)
        if strip is None or strip.height < THINNEST_STRIP * words.size:
            continue
        if together and (width := _blank_width(screen, words, line, strip)) is not None:
            hidden += width * strip.height
        elif picture.solid and picture.media == "picture" and (pinned or not screen.layout.views):
            hidden, confirmed = hidden + strip.area, False
    if hidden:
        yield Covered(element, picture, min(1.0, hidden / area), pinned, confirmed)


def _blank_width(screen: Screen, words: Text, line: TextLine, strip: Box) -> float | None:
    """How much of the strip looks the same with the page's text and without it; None where no view tells."""
    view = None if line.view is None else screen.layout.views[line.view]
    if view is None or view.bare is None or not words.erased:
        return None
    image, bare = screen.picture(view.image), screen.picture(view.bare)
    scale, place = image.shape[1] / view.box.width, strip & view.box
    if place is None or image.shape != bare.shape:
        return None
    place = place.moved(-view.box.x, -view.box.y)
    area = np.s_[
        round(place.y * scale) : round(place.bottom * scale), round(place.x * scale) : round(place.right * scale)
    ]
    drawn = (np.abs(image[area].astype(np.int16) - bare[area]) > _NOISE).any(axis=(0, 2))
    gaps = np.diff(np.flatnonzero(np.concatenate(([True], drawn, [True])))) - 1
    return float(gaps[gaps > WIDEST_SPACE * words.size * scale].sum() / scale)


def _bands(box: Box) -> range:
    first = int(box.y // _BAND)
    return range(first, min(int(box.bottom // _BAND), first + 1000) + 1)
