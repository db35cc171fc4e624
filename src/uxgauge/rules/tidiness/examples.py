"""Builds screens that have markup, for the examples of these rules."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from uxgauge.model.element import Element
from uxgauge.model.geometry import Box
from uxgauge.model.markup import Tag
from uxgauge.model.screen import Screen
from uxgauge.rules.example_screens import WORDS, grey, screen, surface, text


class Built(Struct, frozen=True):
    tag: Tag
    element: Element | None
    children: tuple[Built, ...]


def tag(name: str, *inside: Element | Built, **fields: Any) -> Built:
    """``inside`` has the element that the tag itself shows, if any, and its children. ``fields`` are a ``Tag``'s."""
    own = next((each for each in inside if isinstance(each, Element)), None)
    children = tuple(each for each in inside if isinstance(each, Built))
    box = own.box if own else Box.around(each.tag.box for each in children)
    return Built(Tag(name=name, **{"box": box, **fields}), own, children)


def page(*body: Built, **options: Any) -> Screen:
    """The body runs from 16 to 384. ``options`` are those of ``screen``."""
    tags, elements = [Tag(name="body", box=Box(16, 0, 368, 800))], list[Element]()
    waiting = [(each, 0, 0) for each in reversed(body)]
    while waiting:
        built, outer_tag, outer_element = waiting.pop()
        tags.append(replace(built.tag, parent=outer_tag))
        if built.element:
            elements.append(replace(built.element, tag=len(tags) - 1, parent=outer_element))
        holder = len(elements) if built.element else outer_element
        waiting += [(each, len(tags) - 1, holder) for each in reversed(built.children)]
    return screen(elements, markup=tuple(tags), **options)


def line(name: str, y: float, *, x: float = 16, words: int = 6, **more: Any) -> Built:
    """A block of one line, with words of its own. ``more`` sets fields of its ``Tag``, or is for ``text``."""
    fields = {each: more.pop(each) for each in Tag.__struct_fields__ if each in more}
    start = round(y) % 80
    element = text(" ".join(WORDS[start : start + words]), x=x, y=y, **more)
    return tag(name, element, **{"box": Box(x, y, 384 - x, element.box.height), **fields})


def card(
    x: float, y: float, *, width: float = 80, classes: Iterable[int] = (1,), turn: float = 0, **style: Any
) -> Built:
    box = surface(x, y, width, 100, **{"border": grey(120), "radius": 8, **style})
    title = tag("h3", text(WORDS[round(x + y) % 97], x=x + 8, y=y + 8, width=50))
    return tag("div", box, title, classes=tuple(classes), turn=turn)


def cards(odd: int = 2, *, dx: float = 0, dy: float = 0, **style: Any) -> list[Built]:
    """Four in a row, of which one is moved or has this style."""
    return [card(16 + 96 * n + dx, 40 + dy, **style) if n == odd else card(16 + 96 * n, 40) for n in range(4)]
