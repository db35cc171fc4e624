"""What lies over and under each element, from boxes and paint order."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache

from msgspec.structs import replace

from uxgauge.measure.color import over
from uxgauge.measure.scrolling import ScrollRelations, is_fixed, share_stuck_under
from uxgauge.model.element import RGB, RGBA, Cover, Element, Text
from uxgauge.model.geometry import Box
from uxgauge.model.screen import Viewport, lineage

OPAQUE = 0.9
VEIL = 0.15
"""An overlay that hides less than this leaves the page readable."""
FROSTED = 0.6
"""A pinned bar that hides this much, or that blurs, makes what is under it unreadable."""
OVERLAY_SHARE = 0.9
NOTICEABLE = 0.02
WHOLLY = 0.9
GLYPH_HEIGHT = 0.72
"""The share of a font's size that its glyphs fill."""
_BAND = 128


def core(line: Box, size: float) -> Box:
    """The band of a line that the glyphs fill. A font's line box is taller than they are."""
    return line.grown(0, -max(0.0, line.height - GLYPH_HEIGHT * size) / 2)


def resolve_occlusion(elements: Sequence[Element], viewport: Viewport) -> tuple[Element, ...]:
    """The elements with ``cover``, ``shown`` and their text's ``background`` set, and ``visible`` cut by covers."""
    stack = _Stack(elements, viewport)
    return tuple(stack.resolved(element) for element in elements)


class _Stack:
    def __init__(self, elements: Sequence[Element], viewport: Viewport) -> None:
        self._elements, self._viewport = elements, viewport
        self._relations = ScrollRelations(elements, viewport)
        self._bands: dict[int, list[int]] = defaultdict(list)
        surfaces = [at for at, element in enumerate(elements) if element.visible and _is_surface(element)]
        for at in surfaces:
            for band in bands(elements[at].visible):
                self._bands[band].append(at)
        self._overlays = [
            at
            for at in surfaces
            if is_fixed(elements, elements[at]) and viewport.box.share_in(elements[at].box) >= OVERLAY_SHARE
        ]
        self._hiding = [at for at in surfaces if _hides(elements[at])]
        opaque = (at for at in self._hiding if elements[at].style.opacity >= OPAQUE)
        self._first_screen = [(at, box) for at in opaque if (box := self._relations.on_first_screen(elements[at]))]
        self._chrome = cache(self._chrome_of)

    def resolved(self, element: Element) -> Element:
        if element.visible is None:
            return element
        family = {id(outer) for outer in lineage(self._elements, element)}
        overlay = self._overlay(element, family)
        cover = overlay or (self._cover(element, family) if element.text or element.control else None)
        veiled = overlay is not None and hides_page(self._elements[overlay.by])
        gone = cover is not None and overlay is None and cover.share >= WHOLLY
        return replace(
            element,
            cover=cover,
            visible=None if gone else element.visible,
            shown=None if gone or veiled else self._shown(element, family),
            text=self._with_background(element, element.text, family) if element.text else None,
        )

    def _is_above(self, at: int, element: Element, family: set[int]) -> bool:
        other = self._elements[at]
        return (
            other.layer > element.layer
            and id(other) not in family
            and not any(outer is element for outer in lineage(self._elements, other))
        )

    def _overlay(self, element: Element, family: set[int]) -> Cover | None:
        for at in self._overlays:
            overlay = self._elements[at]
            shuts_off = overlay.solid and (element.control or element.exposed is False)
            if (shuts_off or hides_page(overlay)) and self._is_above(at, element, family):
                return Cover("overlay", at, 1.0)
        return None

    def _cover(self, element: Element, family: set[int]) -> Cover | None:
        """What hides the most of the element's lines or areas, wherever the user scrolls."""
        boxes = _parts(element)
        covers = []
        for at in self._near(boxes):
            other = self._elements[at]
            takes_taps = other.control and other.solid and not element.text
            blocks = _hides(other) or (takes_taps and not other.inline)
            if blocks and self._is_above(at, element, family) and self._relations.move_together(element, other):
                covers.append(Cover("sibling", at, _share(boxes, [box.share_in(_body(other)) for box in boxes])))
        for at, bar in self._chrome(element.scroller, is_fixed(self._elements, element)):
            if bar.x < element.box.right and bar.right > element.box.x and self._is_above(at, element, family):
                travel = self._relations.travel(element, against=self._elements[at])
                covers.append(
                    Cover("chrome", at, _share(boxes, [share_stuck_under(box, bar, travel) for box in boxes]))
                )
        worst = max(covers, key=lambda cover: cover.share, default=None)
        return worst if worst and worst.share > NOTICEABLE else None

    def _chrome_of(self, scroller: int | None, fixed: bool) -> list[tuple[int, Box]]:
        """The opaque or frosted boxes that stay where they are while the content of this scroller moves."""
        outside = (None, fixed) if scroller is None else (self._elements[scroller].scroller, fixed)
        bars = []
        for at in self._hiding:
            other = self._elements[at]
            moves_with = (other.scroller, is_fixed(self._elements, other))
            stays = (moves_with[1] and not fixed) or (
                scroller is not None and moves_with == outside and other.anchor is None
            )
            if stays and at not in self._overlays and (box := self._relations.in_window(other, _body(other))):
                bars.append((at, box))
        return bars

    def _shown(self, element: Element, family: set[int]) -> Box | None:
        shown = self._relations.on_first_screen(element)
        for at, box in self._first_screen if shown else ():
            if shown and shown & box and self._is_above(at, element, family):
                rest = shown.without(box)
                # A badge on a card's corner or a button on a photo hides only itself.
                shown = (
                    rest if rest is None or rest.area + box.share_in(shown) * box.area >= 0.9 * shown.area else shown
                )
        return shown.rounded() if shown else None

    def _with_background(self, element: Element, text: Text, family: set[int]) -> Text:
        """The text with the plain colour behind it, if there is one, and without its colour if something tints it."""
        boxes = _parts(element)
        if not boxes:
            return text
        extent = Box.around(boxes)
        below = {
            id(outer): outer
            for outer in lineage(self._elements, element)
            if outer.style.filled or outer.style.blur or (outer.media and outer is not element)
        }
        tinted = False
        for at in self._near(boxes):
            other = self._elements[at]
            if id(other) in family or other.inline or not (other.style.filled or other.media == "picture"):
                continue
            if not any(box.share_in(other.box) > 0.25 for box in boxes):
                continue
            if other.layer <= element.layer:
                if other.scroller == element.scroller or self._relations.in_window(other, other.box):
                    below[id(other)] = other
            elif self._relations.move_together(element, other) and other.style.opacity < OPAQUE:
                tinted = True
        layers = sorted(below.values(), key=lambda layer: self._relations.order[id(layer)], reverse=True)
        return replace(text, background=_plain_color(layers, extent, family), color=None if tinted else text.color)

    def _near(self, boxes: Iterable[Box]) -> list[int]:
        return sorted({at for box in boxes for band in bands(box) for at in self._bands.get(band, ())})


def _is_surface(element: Element) -> bool:
    return (
        element.style.filled or element.style.blur or element.media == "picture" or bool(element.pin or element.control)
    )


def _hides(element: Element) -> bool:
    style = element.style
    is_frosted = style.opacity >= FROSTED or (style.blur and not style.shaped)
    return not element.inline and (style.opacity >= OPAQUE or bool(element.pin and element.solid and is_frosted))


def hides_page(overlay: Element) -> bool:
    """A picture that lets taps through is decoration, such as confetti or grain."""
    return overlay.style.opacity >= VEIL or overlay.style.blur or (overlay.media == "picture" and overlay.solid)


def bands(box: Box | None) -> Iterator[int]:
    if box:
        first = int(box.y // _BAND)
        yield from range(first, min(int(box.bottom // _BAND), first + 10_000) + 1)


def _parts(element: Element) -> list[Box]:
    if element.text:
        return [core(line.visible, element.text.size) for line in element.text.lines if line.visible]
    return list(element.control.areas) if element.control else []


def _body(element: Element) -> Box:
    """The visible box without its rounded corners."""
    inset = 0.3 * element.style.radius if element.style.radius >= element.box.short_side / 4 else 0.0
    return (element.visible or element.box).grown(-inset, -inset)


def _share(boxes: Sequence[Box], shares: Sequence[float]) -> float:
    area = sum(box.area for box in boxes)
    return round(sum(box.area * share for box, share in zip(boxes, shares, strict=True)) / area, 3) if area else 0.0


def _plain_color(layers: Sequence[Element], extent: Box, family: set[int]) -> RGB | None:
    """The fills composed from the first opaque one upward; None if a picture, a gradient or an edge is among them."""
    fills: list[RGBA] = []
    for layer in layers:
        style = layer.style
        partial = id(layer) not in family and not layer.box.holds(extent)
        uneven = style.gradient or style.image or style.blur or style.shaped or layer.media
        if uneven or partial or style.fill is None:
            return None
        fills.append(style.fill)
        if style.fill[3] >= 1:
            background = style.fill[:3]
            for fill in reversed(fills):
                background = over(fill, background)
            return background
    return None
