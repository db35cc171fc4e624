"""The texts that a user can read on a screen."""

import re
from collections import Counter
from itertools import groupby, pairwise

from uxgauge.measure.contrast import readings
from uxgauge.measure.memo import per_screen
from uxgauge.measure.words import words_in
from uxgauge.model.element import Element, Text
from uxgauge.model.screen import Screen, lineage

FILLER_RUN = 6
"""One text, said this many times with nothing between, is filler."""
LINE_CHARACTERS = 80
WATERMARK_ALPHA = 0.25
COPY_SHARE = 0.7
DEFAULT_SIZE = 16.0
SENTENCE_WORDS = 4
LEAST_TICKS = 3
_MONOSPACE = re.compile("mono|code|courier|consolas|menlo|monaco", re.IGNORECASE)


def is_language(screen: Screen, element: Element, text: Text) -> bool:
    """Punctuation and emoji are not, nor is a lone letter that stands for a named control, such as X for Close."""
    if len(text.content) == 1 and text.content.isalpha():
        owner = next((outer for outer in lineage(screen.elements, element) if outer.control), None)
        return not (owner and owner.name and text.content.lower() not in words_in(owner.name))
    return any(map(str.isalnum, text.content))


def is_watermark(element: Element) -> bool:
    color = element.text and element.text.color
    return bool(color and color[3] < WATERMARK_ALPHA and not element.control)


def is_transparent(text: Text) -> bool:
    """It draws nothing, so no cut or cover takes anything from it."""
    return text.color is not None and text.color[3] == 0 and not (text.haloed or text.gradient)


def is_decoration(element: Element) -> bool:
    """A text that is hidden from screen readers, or as faint as a watermark."""
    return is_watermark(element) or bool(element.text and not element.control and element.exposed is False)


def is_a_tick(screen: Screen, element: Element) -> bool:
    """A number on a scale: one of three or more in a row or a column of a drawing. The others tell its value."""
    drawing = None if element.parent is None else screen.elements[element.parent]
    if not (drawing and drawing.media and _is_a_number(element)):
        return False
    others = [each.box for each in screen.elements if each.parent == element.parent and _is_a_number(each)]
    box = element.box
    in_row = sum(each.y <= box.centre[1] <= each.bottom for each in others)
    return max(in_row, sum(each.x < box.right and box.x < each.right for each in others)) >= LEAST_TICKS


def _is_a_number(element: Element) -> bool:
    content = element.text.content if element.text else ""
    return sum(map(str.isdigit, content)) >= max(1, sum(map(str.isalpha, content)))


def has_copy(screen: Screen, element: Element) -> bool:
    """The same words show in its place or in its control, as on a progress bar or in a link that rolls over."""
    if not (element.text and element.text.lines):
        return False
    line = element.text.lines[0].box
    control = next((outer for outer in lineage(screen.elements, element) if outer.control), None)
    return any(
        words.lines[0].box.share_in(line) > COPY_SHARE
        or (control is not None and any(outer is control for outer in lineage(screen.elements, other)))
        for other, words in _by_content(screen).get(element.text.content, ())
        if other is not element
    )


@per_screen
def _by_content(screen: Screen) -> dict[str, list[tuple[Element, Text]]]:
    found: dict[str, list[tuple[Element, Text]]] = {}
    for element, words in texts(screen):
        found.setdefault(words.content, []).append((element, words))
    return found


@per_screen
def texts(screen: Screen) -> list[tuple[Element, Text]]:
    """The texts that can be read, anywhere on the page."""
    return [
        (element, element.text)
        for at, reading in readings(screen).items()
        if (element := screen.elements[at]).text
        and reading.state in ("measured", "unknown")
        and is_language(screen, element, element.text)
    ]


def first_screen_texts(screen: Screen) -> list[tuple[Element, Text]]:
    return [(element, text) for element, text in texts(screen) if element.shown]


@per_screen
def filler(screen: Screen) -> list[Element]:
    """The copies in each long run of one text, said again and again with nothing else between.

    An invisible text neither breaks a run nor shortens it.
    """
    legible = {id(element) for element, _ in texts(screen)}
    said = {text.content for _, text in texts(screen)}
    laid_out = (screen.elements[at] for at, reading in readings(screen).items() if reading.state != "hidden")
    pairs = [(each.text.content, each) for each in laid_out if each.text and each.text.content in said]
    runs = ([element for _, element in run] for _, run in groupby(pairs, key=lambda pair: pair[0]))
    return [element for run in runs if len(run) >= FILLER_RUN for element in run[1:] if id(element) in legible]


@per_screen
def body_size(screen: Screen) -> float:
    """The size that most of the running text has. Each text counts up to a line's worth of characters."""
    sizes: Counter[float] = Counter()
    for _, text in texts(screen):
        sizes[text.size] += min(len(text.content), LINE_CHARACTERS)
    half, seen = sum(sizes.values()) / 2, 0
    for size in sorted(sizes):
        if (seen := seen + sizes[size]) >= half:
            return max(size, 1.0)
    return DEFAULT_SIZE


@per_screen
def passages(screen: Screen) -> list[tuple[Element, Text]]:
    """The running text: a sentence or more, in no heading and no control."""
    return [
        (element, text)
        for element, text in texts(screen)
        if len(words_in(text.content)) >= SENTENCE_WORDS or text.content.endswith((".", "!"))
        if not any(outer.control or outer.role == "heading" for outer in lineage(screen.elements, element))
    ]


def is_code(text: Text) -> bool:
    return bool(_MONOSPACE.search(text.family or ""))


def line_count(text: Text) -> int:
    """One line may be stored in pieces, where inline elements break it."""
    return len({round(line.box.y) for line in text.lines})


def line_height(text: Text) -> float:
    """The least distance between two of its lines, in em; 0 for a single line."""
    tops = sorted({round(line.box.y, 1) for line in text.lines})
    return min((lower - upper for upper, lower in pairwise(tops) if lower - upper > 1), default=0) / max(text.size, 1)
