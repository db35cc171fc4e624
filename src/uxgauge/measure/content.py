"""What a user can read and operate on a screen, and how much of it there is."""

import re
from collections.abc import Iterator

from uxgauge.measure.contrast import readings
from uxgauge.measure.curves import ramp
from uxgauge.measure.memo import per_screen
from uxgauge.model.element import Control, Element, Text
from uxgauge.model.scores import Amounts
from uxgauge.model.screen import Screen, lineage

FULL_SUBSTANCE = {"content": 30, "reading": 30, "empty": 6}
"""The distinct words, with two for each of the first five controls, from which a screen has something to compose."""
FOLLOWS_FROM = 1.5
"""Text that grows this much when the user doubles the text size follows the setting."""
ALREADY_LARGE = 32

_WORD = re.compile(r"[\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff]{1,2}|[^\W_]+")
"""Scripts that put no spaces between words count a word for two characters."""


def words_in(text: str) -> list[str]:
    return _WORD.findall(text.lower())


def is_language(screen: Screen, element: Element, text: Text) -> bool:
    """Punctuation and emoji are not, nor is a lone letter that stands for a named control, such as X for Close."""
    if len(text.content) == 1 and text.content.isalpha():
        owner = next((outer for outer in lineage(screen.elements, element) if outer.control), None)
        return not (owner and owner.name and text.content.lower() not in words_in(owner.name))
    return any(map(str.isalnum, text.content))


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
def controls(screen: Screen) -> list[tuple[Element, Control]]:
    """Every control that a tap can land on, whether or not it shows anything."""
    return [(element, element.control) for element in screen.elements if element.control and element.visible]


@per_screen
def usable_controls(screen: Screen) -> list[tuple[Element, Control]]:
    """The controls that are enabled, show something, and are not shut off by an overlay."""
    faces = {id(outer) for element in _drawn(screen) for outer in lineage(screen.elements, element)}
    return [
        (element, control)
        for element, control in controls(screen)
        if control.enabled and id(element) in faces and not is_behind_overlay(element)
    ]


def _drawn(screen: Screen) -> Iterator[Element]:
    seen = readings(screen)
    for at, element in enumerate(screen.elements):
        legible = at in seen and seen[at].state in ("measured", "unknown")
        is_field = element.control and element.control.kind == "field"
        if element.visible and (legible or element.media or element.style.painted or is_field):
            yield element


def met(screen: Screen) -> list[Element]:
    """The elements that a user can come across. A text that cannot be read is not among them."""
    readable = {id(element) for element, _ in texts(screen)}
    return [
        each
        for each in screen.elements
        if each.visible and (not each.text or id(each) in readable or each.control or each.media)
    ]


def is_behind_overlay(element: Element) -> bool:
    return element.cover is not None and element.cover.kind == "overlay"


def is_dead_end(screen: Screen) -> bool:
    return not usable_controls(screen) and screen.kind != "reading"


@per_screen
def vocabulary(screen: Screen) -> int:
    """The number of distinct words in reach, so that saying the same again adds nothing."""
    return len({word for each, text in texts(screen) if not is_behind_overlay(each) for word in words_in(text.content)})


def substance(screen: Screen) -> float:
    """From 0 for a screen without words to 1 for one with enough on it to judge its composition."""
    words = vocabulary(screen)
    return ramp(words + 2 * min(len(usable_controls(screen)), 5, words), 0, FULL_SUBSTANCE[screen.kind])


def pinned_share(screen: Screen, text: Text) -> float | None:
    """How far a text fails to follow the user's text size, from 0 to 1."""
    if text.growth is None:
        return None
    return (
        0.0 if text.size >= ALREADY_LARGE * (1.5 if screen.cell.enlarged else 1) else ramp(text.growth, FOLLOWS_FROM, 1)
    )


@per_screen
def amounts(screen: Screen) -> Amounts:
    known = [
        (len(text.content), share) for _, text in texts(screen) if (share := pinned_share(screen, text)) is not None
    ]
    total = sum(length for length, _ in known)
    return Amounts(
        characters=sum(len(text.content) for _, text in texts(screen)),
        controls=len(usable_controls(screen)),
        pinned_text=round(sum(length * share for length, share in known) / total, 4) if total else None,
    )
