"""Content that does not fit: cut text, texts on each other, a page wider than its window, the safe area."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import combinations
from typing import Literal

from msgspec import Struct

from uxgauge.measure.content import is_behind_overlay, is_language, texts, usable_controls, words_in
from uxgauge.measure.memo import per_screen
from uxgauge.measure.occlusion import core
from uxgauge.measure.scrolling import Planes, share_stuck_under
from uxgauge.model.element import Element, Text
from uxgauge.model.geometry import Box
from uxgauge.model.screen import Screen, lineage

SLACK_EMS = 0.25
"""A cut or an overlap narrower than this takes no part of a glyph that matters."""
NARROW_EMS = 4
MAIN_SCROLLER = 0.6
_BAND = 32


class Overflow(Struct, frozen=True):
    width: float
    room: float
    culprit: Element | None


def clipped_share(text: Text) -> float:
    """The share of the glyphs that clipping hides; 0 where it only takes the space around them."""
    whole = lost = 0.0
    for line in text.lines:
        band = core(line.box, text.size)
        seen = line.visible and band & line.visible
        whole += band.area
        if seen is None:
            lost += band.area
        elif band.width - seen.width > SLACK_EMS * text.size or band.height - seen.height > 0.12 * text.size:
            lost += band.area - seen.area
    return lost / whole if whole else 0.0


def broken_share(text: Text) -> float:
    """The share of a text's lines that break a word, in a column too narrow for words. A long address may break."""
    lines = [line.box for line in text.lines if line.visible]
    if len(lines) < 2 or text.tilted or max(line.width for line in lines) > NARROW_EMS * text.size:
        return 0.0
    rows = len({round(line.y) for line in lines})
    return max(0.0, 1 - len(words_in(text.content)) / rows) if any(map(str.isalnum, text.content)) else 0.0


@per_screen
def damaged_texts(screen: Screen) -> list[tuple[Element, float]]:
    """Each text that is cut, broken or piled up, with how badly, from 0.5 to 1. An ellipsis is a choice."""
    collided = {id(element): share for element, _, share in colliding_texts(screen)}
    found = []
    for element in screen.elements:
        if (text := element.text) and not text.tilted and is_language(screen, element, text):
            cut = 0.0 if text.ellipsis else clipped_share(text)
            if share := max(cut, broken_share(text), collided.get(id(element), 0.0)):
                found.append((element, 0.5 + 0.5 * min(share, 1.0)))
    return found


@per_screen
def colliding_texts(screen: Screen) -> list[tuple[Element, Element, float]]:
    """Each text whose glyphs lie on those of another, or of its own next line, with the share of the smaller line.

    Segmentation cannot part two texts that lie on each other, so what it finds is left out.
    """
    planes = Planes(screen.elements, screen.viewport)
    bands: dict[int, list[tuple[Element, Text, Box]]] = defaultdict(list)
    for element, text in texts(screen):
        for line in () if text.in_field or text.tilted or element.cover or element.origin != "dom" else text.lines:
            if box := line.visible and core(line.box, text.size) & line.visible:
                for band in range(int(box.y // _BAND), int(box.bottom // _BAND) + 1):
                    bands[band].append((element, text, box))
    worst: dict[int, tuple[Element, Element, float]] = {}
    for members in bands.values():
        for (one, a, box), (other, b, other_box) in combinations(members[:200], 2):
            common, size = box & other_box, min(a.size, b.size)
            if common is None or common.width < 2 * SLACK_EMS * size or common.height < 0.12 * size:
                continue
            echo = one is not other and a.content == b.content and common.area > 0.7 * max(box.area, other_box.area)
            if not echo and planes.move_together(one, other):  # a copy just beside a text is its shadow or outline
                found = (other, one, common.area / min(box.area, other_box.area))
                worst[id(other)] = max(worst.get(id(other), found), found, key=lambda each: each[2])
    return list(worst.values())


def sideways_overflow(screen: Screen) -> Overflow | None:
    """Where the page, or the element that scrolls in its place, is wider than the screen. Widths are in CSS pixels."""
    viewport = screen.viewport
    view = viewport.box
    if (width := viewport.page.width / viewport.zoom) > view.width + 1.5:
        shrunk_to_fit = viewport.zoom < 1 and viewport.page.width <= view.width + 1.5
        room = None if shrunk_to_fit else Box(0, 0, view.width, viewport.page.height)
        return Overflow(width, view.width, _culprit(screen, None, room))
    for at, element in enumerate(screen.elements):
        if (scroll := element.scroll) and element.shown and scroll.content.width > scroll.window.width + 1.5:
            is_main = (
                scroll.window.width > MAIN_SCROLLER * view.width and scroll.window.height > MAIN_SCROLLER * view.height
            )
            if is_main and scroll.content.height > scroll.window.height + 1 and viewport.page.height <= view.height + 1:
                room = Box(scroll.window.x, scroll.content.y, scroll.window.width, scroll.content.height)
                return Overflow(scroll.content.width, scroll.window.width, _culprit(screen, at, room) or element)
    return None


def _culprit(screen: Screen, scroller: int | None, room: Box | None) -> Element | None:
    """The element that sticks out the farthest; of several that do so equally, the first."""
    if room is None:
        return None

    def reach(element: Element) -> float:
        lines = (line.visible for line in element.text.lines) if element.text else ()
        boxes = [box for box in (element.visible, *lines) if box]
        return round(max((max(box.right - room.right, room.x - box.x) for box in boxes), default=0))

    inside = [e for e in screen.elements if e.scroller == scroller and e.parent is not None and e.anchor is None]
    culprit = max(inside, key=reach, default=None)
    return culprit if culprit and reach(culprit) > 1 else None


def under_safe_area(screen: Screen) -> Iterator[tuple[Element, Literal["top", "bottom"], float]]:
    """The texts and controls that no scrolling frees from the status bar or the home indicator."""
    view, safe = screen.viewport.box, screen.viewport.safe
    if safe == view or not screen.viewport.scrolling_known:
        return
    planes = Planes(screen.elements, screen.viewport)
    insets: dict[Literal["top", "bottom"], Box] = {
        "top": Box.between(view.x, view.y, view.right, safe.y),
        "bottom": Box.between(view.x, safe.bottom, view.right, view.bottom),
    }
    subjects = [(element, list(control.areas)) for element, control in usable_controls(screen)]
    subjects += [
        (element, [core(line.visible, text.size) for line in text.lines if line.visible])
        for element, text in texts(screen)
        if not is_behind_overlay(element) and not any(outer.control for outer in lineage(screen.elements, element))
    ]
    for element, boxes in subjects:
        travel = planes.travel(element)
        for edge, inset in insets.items():
            if (share := max((share_stuck_under(box, inset, travel) for box in boxes), default=0.0)) > 0.25:
                yield element, edge, share
                break
