"""Panes that are squeezed until their text cannot be read."""

from collections import defaultdict
from collections.abc import Iterator

from uxgauge.measure.texts import line_count, passages, texts
from uxgauge.measure.words import words_in
from uxgauge.model.element import Element, Text
from uxgauge.model.geometry import Box
from uxgauge.model.screen import Screen, lineage

MANY_WORDS, MANY_LINES = 10, 6
"""Less is a label or a caption, which may well be narrow."""
LARGEST_SIZE = 20
"""Larger type, in px, is a title, which may have a word on each line."""


def squeezed_panes(screen: Screen, narrowest: float) -> Iterator[tuple[Element, float]]:
    """A text for each pane that is at most ``narrowest`` CSS pixels wide, with the pane's width."""
    if screen.cell.enlarged:
        return
    zoom, seen = screen.viewport.zoom, set()
    for element, width in (*_wrapped(screen, narrowest * zoom), *_scrolled(screen, narrowest * zoom)):
        if (pane := (element.scroller, element.parent if element.scroller is None else None)) not in seen:
            seen.add(pane)
            yield element, width / zoom


def _is_running(screen: Screen, element: Element, words: Text) -> bool:
    is_plain = not (words.tilted or words.in_field or words.in_table) and element.origin == "dom"
    return is_plain and words.size < LARGEST_SIZE * screen.viewport.zoom


def _wrapped(screen: Screen, narrowest: float) -> Iterator[tuple[Element, float]]:
    """Passages that have a word or two on each line."""
    for element, words in passages(screen):
        lines = [line.box for line in words.lines if line.visible]
        if len(lines) < MANY_LINES or line_count(words) < MANY_LINES or not _is_running(screen, element, words):
            continue
        width = Box.around(lines).width if element.inline else element.box.width
        is_spaced = MANY_WORDS <= len(words.content.split()) <= 2.5 * line_count(words)
        if width <= narrowest and is_spaced and "cell" not in (element.role or ""):
            yield element, width


def _scrolled(screen: Screen, narrowest: float) -> Iterator[tuple[Element, float]]:
    """Panes that show less than half of their lines at a time. The labels of a folded sidebar are not text to read."""
    long: dict[int, list[tuple[Element, Text]]] = defaultdict(list)
    for element, words in texts(screen):
        pane = None if element.scroller is None else screen.elements[element.scroller]
        if pane and pane.scroll and pane.box.width <= narrowest and pane.box.height >= 3 * words.size:
            window = pane.scroll.window
            is_long = any(line.box.width > 2 * window.width and line.box.x < window.right for line in words.lines)
            in_control = any(outer.control for outer in lineage(screen.elements, element))
            if is_long and not in_control and _is_running(screen, element, words):
                long[id(pane)].append((element, words))
    for found in long.values():
        if sum(len(words_in(words.content)) for _, words in found) >= MANY_WORDS:
            first = found[0][0]
            yield first, screen.elements[first.scroller or 0].box.width
