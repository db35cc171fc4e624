"""Chooses the scroll positions that, between them, show a page's text, its controls and its charts."""

from collections import defaultdict
from collections.abc import Iterator

from msgspec import Struct

from uxgauge.measure.scrolling import ScrollRelations, is_fixed
from uxgauge.model.element import Element, Scroll
from uxgauge.model.geometry import Box
from uxgauge.model.screen import Layout

WHOLE = -1
"""The number of a line that stands for a whole control or chart."""
STICKY_OFFSET = 64
"""A sticky box may stop this far under the top of its window."""


class Line(Struct, frozen=True):
    element: int
    number: int
    box: Box


class Stop(Struct, frozen=True):
    """One scroll position: a scroller, or None for the page, moved down by ``distance`` points."""

    scroller: int | None
    distance: float
    lines: list[Line]


def _lines_of(at: int, element: Element) -> Iterator[Line]:
    """Those of its text, and all of it where the pixels are to judge more than its words."""
    if element.visible is None:
        return
    for number, line in enumerate(element.text.lines if element.text else ()):
        if line.visible:
            yield Line(at, number, line.visible)
    control = element.control
    if element.chart is not None or element.canvas or (control and (control.kind != "link" or not control.label)):
        yield Line(at, WHOLE, element.visible)


class Planner:
    def __init__(self, layout: Layout) -> None:
        self._elements, self._viewport = layout.elements, layout.viewport
        self._relations = ScrollRelations(layout.elements, layout.viewport)
        self._obstacles: dict[int | None, list[tuple[Element, Box, bool]]] = {}

    def stops(self) -> list[Stop]:
        """The first screen, then the positions that show the other lines; those without a plain colour come first."""
        first: list[Line] = []
        rest: dict[int | None, list[Line]] = defaultdict(list)
        for at, element in enumerate(self._elements):
            if element.cover and element.cover.kind == "overlay":
                continue
            for line in _lines_of(at, element):
                mover = self._mover(element, line.box)
                if self.shows(Stop(mover, 0, []), line):
                    first.append(line)
                elif element.anchor is None or (mover is not None and is_fixed(self._elements, element)):
                    rest[mover].append(line)
        others = [stop for mover, lines in rest.items() for stop in self._sweep(mover, lines)]
        others.sort(key=lambda stop: (all(map(self._is_plain, stop.lines)), abs(stop.distance)))
        return [Stop(None, 0, first), *others]

    def stop_at(self, element: Element) -> Stop:
        """The first position if it shows the element, else one with it in the middle; and the lines in sight there."""
        box, mover = element.box, self._mover(element, element.box)
        scroll, window = self._scroll(mover), self._window(mover) or self._viewport.box
        in_place = window.y <= box.y and box.y + min(box.height, window.height / 2) <= window.bottom
        stays = in_place or element.parent is None or (element.anchor is not None and mover is None)
        wanted = 0 if stays else round(box.y - window.y - max(window.height - box.height, window.height / 2) / 2)
        least, most = scroll.content.y - scroll.window.y, scroll.content.bottom - scroll.window.bottom
        stop = Stop(mover, min(max(wanted, least), most), [])
        for at, each in enumerate(self._elements):
            if not stop.distance or (each.anchor, each.scroller) == (element.anchor, element.scroller):
                stop.lines.extend(line for line in _lines_of(at, each) if self.shows(stop, line))
        return stop

    def shows(self, stop: Stop, line: Line) -> bool:
        """Whether the line is in sight at this stop, with nothing pinned over it."""
        element, box = self._elements[line.element], line.box.moved(0, -stop.distance)
        window = self._window(stop.scroller)
        if window is None or box.y < window.y - 0.5 or box.bottom > window.bottom + 0.5 or box.share_in(window) < 0.4:
            return False
        if stop.scroller != element.scroller and not self._inside_scrollers(element, line.box, stop.scroller):
            return False
        return not any(
            obstacle.layer > element.layer and box & place and not self._relations.move_together(element, obstacle)
            for obstacle, place, only_scrolled in self._obstacles_of(stop.scroller)
            if stop.distance or not only_scrolled
        )

    def _inside_scrollers(self, element: Element, box: Box, until: int | None) -> bool:
        for at, scroll in self._relations.scrollers(element):
            if at == until:
                break
            if not scroll.window.holds(box, slack=1):
                return False
        return True

    def _mover(self, element: Element, box: Box) -> int | None:
        """The innermost scroller on the first screen that moves the line up and down; None for the page."""
        for at, scroll in self._relations.scrollers(element):
            upright = scroll.content.height > scroll.window.height + 1
            if upright and self._window(at) and not (scroll.window.holds(box) and not self._viewport.box.holds(box)):
                return at
        return None

    def _scroll(self, scroller: int | None) -> Scroll:
        return (None if scroller is None else self._elements[scroller].scroll) or self._viewport.scroll

    def _window(self, scroller: int | None) -> Box | None:
        window = self._scroll(scroller).window & self._viewport.box
        return window if scroller is None else self._relations.in_window(self._elements[scroller], window)

    def _obstacles_of(self, scroller: int | None) -> list[tuple[Element, Box, bool]]:
        """What stays in place while the scroller moves, with its box, and whether it is only there once scrolled."""
        if scroller not in self._obstacles:
            found = self._obstacles[scroller] = []
            top = self._scroll(scroller).window.y
            for element in self._elements:
                if not (
                    element.visible and (element.style.filled or element.style.blur or element.text or element.media)
                ):
                    continue
                inside = scroller is None or any(at == scroller for at, _ in self._relations.scrollers(element))
                if (element.anchor is not None or not inside) and (box := self._relations.on_first_screen(element)):
                    found.append((element, box, False))
                if inside and element.anchor is not None and self._elements[element.anchor].pin == "sticky":
                    reach = self._elements[element.anchor].box.height + STICKY_OFFSET
                    found.append((element, Box(element.box.x, top, element.box.width, reach), True))
        return self._obstacles[scroller]

    def _sweep(self, scroller: int | None, lines: list[Line]) -> list[Stop]:
        scroll, window = self._scroll(scroller), self._window(scroller)
        if window is None:
            return []
        bars = [box for _, box, _ in self._obstacles_of(scroller) if box.width > window.width / 2 and box & window]
        top = max((bar.bottom for bar in bars if bar.bottom < window.centre[1]), default=window.y) + 4
        least, most = scroll.content.y - scroll.window.y, scroll.content.bottom - scroll.window.bottom
        waiting = sorted(lines, key=lambda line: line.box.y, reverse=True)
        stops = []
        while waiting:
            stop = Stop(scroller, min(max(round(waiting[-1].box.y - top), least), most), [])
            near = [waiting.pop()]
            while waiting and waiting[-1].box.y < window.bottom + stop.distance:
                near.append(waiting.pop())
            shown = [self.shows(stop, line) for line in near]
            stop.lines.extend(line for line, is_shown in zip(near, shown, strict=True) if is_shown)
            lower = window.centre[1] + stop.distance
            if stop.lines and stop.distance < most:  # those that a lower bar or the edge cut off get the next stop
                waiting += reversed([line for line, s in zip(near, shown, strict=True) if not s and line.box.y > lower])
            if stop.lines:
                stops.append(stop)
        return stops

    def _is_plain(self, line: Line) -> bool:
        text = self._elements[line.element].text
        return bool(text and text.color and text.background)
