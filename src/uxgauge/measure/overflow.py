"""Content that does not fit its screen: a page wider than its window, and what lies under the safe area."""

from collections.abc import Iterator
from itertools import takewhile
from typing import Literal

from msgspec import Struct

from uxgauge.measure.controls import is_behind_overlay, usable_controls
from uxgauge.measure.occlusion import core
from uxgauge.measure.popups import popups
from uxgauge.measure.scrolling import ScrollRelations, share_stuck_under
from uxgauge.measure.texts import texts
from uxgauge.model.element import Element, Scroll
from uxgauge.model.geometry import Box
from uxgauge.model.screen import Screen, lineage

MAIN_SCROLLER = 0.6
ROUNDING = 1.5
"""Overflow of up to this many px is none."""
BOARD = 1.5
"""A board of freely placed boxes is at least this many times as wide as its window."""
_PLANE_ROLES = frozenset({"grid", "treegrid", "table", "row", "gridcell", "cell", "columnheader", "rowheader"})


class Overflow(Struct, frozen=True):
    width: float
    window_width: float
    culprit: Element | None
    empty: bool = False
    """No text or control is in what sticks out, but for the blank edge of an open popup."""
    legible: bool = False
    """All words are within the window, and only the blank edges of controls stick out."""


def sideways_overflow(screen: Screen) -> Overflow | None:
    """Where the page, or the element that scrolls in its place, is wider than the screen. Widths are in CSS pixels."""
    viewport = screen.viewport
    view = viewport.box
    if (width := viewport.page.width / viewport.zoom) > view.width + ROUNDING:
        shrunk_to_fit = viewport.zoom < 1 and viewport.page.width <= view.width + ROUNDING
        bounds = None if shrunk_to_fit else Box(0, 0, view.width, viewport.page.height)
        outside = _controls_outside(screen)
        legible = viewport.zoom == 1 and not _has_words_outside(screen) and all(map(_has_words, outside))
        in_popups = {id(part) for each in popups(screen) for part in each.parts}
        empty = legible and in_popups.issuperset(map(id, outside))
        return Overflow(width, view.width, _culprit(screen, None, bounds), empty, legible)
    for at, element in enumerate(screen.elements):
        if (scroll := element.scroll) and element.shown and scroll.content.width > scroll.window.width + ROUNDING:
            is_main = (
                scroll.window.width > MAIN_SCROLLER * view.width and scroll.window.height > MAIN_SCROLLER * view.height
            )
            is_page = scroll.content.height > scroll.window.height + 1 and viewport.page.height <= view.height + 1
            if is_main and is_page and not _pans(screen, element, scroll):
                bounds = Box(scroll.window.x, scroll.content.y, scroll.window.width, scroll.content.height)
                return Overflow(scroll.content.width, scroll.window.width, _culprit(screen, at, bounds) or element)
    return None


def _pans(screen: Screen, scroller: Element, scroll: Scroll) -> bool:
    """It holds only content of two dimensions, which WCAG exempts: no words of an ordinary layout move with that."""
    if scroller.control and scroller.control.kind == "field":
        return True
    paths = [
        list(takewhile(lambda outer: outer is not scroller, lineage(screen.elements, each)))
        for each in screen.elements
        if each is not scroller and any(outer is scroller for outer in lineage(screen.elements, each))
    ]
    ordinary = [
        path
        for path in paths
        if (words := path[0].text) and any(map(str.isalpha, words.content))
        if not any(outer.pin or _is_a_plane(outer) for outer in path)
    ]
    if not ordinary:
        return any(_is_a_plane(path[0]) for path in paths)
    placed = [
        next((id(outer) for outer in reversed(path) if outer.in_flow is False and not outer.shifted), None)
        for path in ordinary
    ]
    return None not in placed and len(set(placed)) > 1 and scroll.content.width >= BOARD * scroll.window.width


def _is_a_plane(element: Element) -> bool:
    if (words := element.text) and (words.in_table or (words.kind in ("code", "typed") and not words.in_field)):
        return True
    return element.media == "picture" or element.canvas or element.role in _PLANE_ROLES


def _sticks_out(screen: Screen, box: Box | None) -> bool:
    view = screen.viewport.box
    return box is not None and (box.right > view.right + 1 or box.x < view.x - 1)


def _controls_outside(screen: Screen) -> list[Element]:
    return [
        each
        for each, control in usable_controls(screen)
        if _scrolls_with_page(each) and any(_sticks_out(screen, area) for area in control.areas)
    ]


def _has_words_outside(screen: Screen) -> bool:
    lines = (line for each, text in texts(screen) if _scrolls_with_page(each) for line in text.lines)
    return any(_sticks_out(screen, line.visible) for line in lines)


def _has_words(element: Element) -> bool:
    return bool(element.control and element.control.kind != "field" and any(map(str.isalnum, element.control.label)))


def _scrolls_with_page(element: Element) -> bool:
    return element.scroller is None and element.anchor is None


def _culprit(screen: Screen, scroller: int | None, bounds: Box | None) -> Element | None:
    """The element that sticks out the farthest; of several that do so equally, the first."""
    if bounds is None:
        return None

    def reach(element: Element) -> float:
        lines = (line.visible for line in element.text.lines) if element.text else ()
        boxes = [box for box in (element.visible, *lines) if box]
        return round(max((max(box.right - bounds.right, bounds.x - box.x) for box in boxes), default=0))

    inside = [e for e in screen.elements if e.scroller == scroller and e.parent is not None and e.anchor is None]
    culprit = max(inside, key=reach, default=None)
    return culprit if culprit and reach(culprit) > 1 else None


def under_safe_area(screen: Screen) -> Iterator[tuple[Element, Literal["top", "bottom"], float]]:
    """The texts and controls that no scrolling frees from the status bar or the home indicator."""
    view, safe = screen.viewport.box, screen.viewport.safe
    if safe == view or not screen.viewport.scrolling_known:
        return
    relations = ScrollRelations(screen.elements, screen.viewport)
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
        travel = relations.travel(element)
        for edge, inset in insets.items():
            if (share := max((share_stuck_under(box, inset, travel) for box in boxes), default=0.0)) > 0.25:
                yield element, edge, share
                break
