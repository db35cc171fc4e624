"""Builds Screens without a browser, for the examples of rules. ``uxgauge.testing`` offers the same to users.

Texts have only their declared colours. Fills are painted into the pixels. Lengths are points, on a screen of 400 x 800.
"""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from msgspec.structs import replace

from uxgauge.measure.occlusion import resolve_occlusion
from uxgauge.model.element import RGBA, Control, Element, Style, Text, TextLine
from uxgauge.model.evidence import Violation
from uxgauge.model.geometry import Box
from uxgauge.model.screen import Cell, Layout, ScenarioKind, Screen, Viewport
from uxgauge.model.source import Note, NoteKind, SourceFacts
from uxgauge.model.styles import StyleKind, StyleUse

WHITE, BLACK, GREEN = (255, 255, 255, 1.0), (0, 0, 0, 1.0), (20, 100, 60, 1.0)
WORDS = [first + second for first in "abcdefghijklmnopqrst" for second in ("one", "two", "three", "four", "five")]


def grey(level: int) -> RGBA:
    return (level, level, level, 1.0)


def _taken(fields: dict[str, Any], names: Iterable[str]) -> dict[str, Any]:
    return {name: fields.pop(name) for name in names if name in fields}


def text(
    content: str = "Some words to be read",
    *,
    x: float = 16,
    y: float = 16,
    width: float = 200,
    size: float = 16,
    color: RGBA = BLACK,
    **more: Any,
) -> Element:
    """One line. ``more`` sets fields of its ``Text`` or its ``Element``; ``visible`` is what clipping leaves."""
    box = Box(x, y, width, size * 1.2)
    line = TextLine(box, more.pop("visible", box))
    words = Text(
        content=content,
        lines=(line,),
        size=size,
        color=color,
        **{"growth": 2.0, "kind": "prose", **_taken(more, Text.__struct_fields__)},
    )
    return Element(locator=f"text-{x}-{y}", box=box, visible=box, text=words, **{"exposed": True, **more})


def button(
    name: str = "Go",
    *,
    x: float = 16,
    y: float = 700,
    width: float = 48,
    height: float = 48,
    fill: RGBA | None = GREEN,
    **more: Any,
) -> Element:
    """Outlined if it has no fill. ``more`` sets further fields of its ``Control`` or its ``Element``."""
    box = Box(x, y, width, height)
    own: dict[str, Any] = {"kind": "button", "areas": (box,), "label": name, "semantic": True}
    control = Control(**own | _taken(more, Control.__struct_fields__))
    style = Style(fill=fill) if fill else Style(border=BLACK)
    more = {"exposed": True, "role": "button", **more}
    return Element(locator=f"button-{x}-{y}", box=box, visible=box, name=name, control=control, style=style, **more)


def surface(x: float, y: float, width: float, height: float, **more: Any) -> Element:
    """A painted box. ``more`` sets fields of its ``Style``, such as ``fill``, or of its ``Element``."""
    box, style = Box(x, y, width, height), Style(**_taken(more, Style.__struct_fields__))
    return Element(locator=f"box-{x}-{y}", box=box, visible=box, style=style, **more)


def screen(
    elements: Iterable[Element],
    *,
    touch: bool = True,
    kind: ScenarioKind = "content",
    styles: Sequence[StyleUse] | None = None,
    violations: Sequence[Violation] | None = (),
    height: float = 800,
    size: str = "default",
    width: float = 400,
    **more: Any,
) -> Screen:
    """The white page is element 0, so the index of a parent counts from 1.

    ``width`` is the screen's and ``height`` the page's. ``more`` sets fields of the ``Screen``, its ``Layout`` or its
    ``Viewport``.
    """
    view, page = Box(0, 0, width, 800), more.pop("page", Box(0, 0, width, height))
    viewport = Viewport(box=view, page=page, touch=touch, **{"scale": 1, **_taken(more, Viewport.__struct_fields__)})
    root = Element(locator="html", box=page, visible=page, style=Style(fill=WHITE), layer=-1)
    resolved = resolve_occlusion([root, *(replace(each, parent=each.parent or 0) for each in elements)], viewport)
    pixels = np.zeros((800, round(width), 3), dtype=np.uint8)
    for each in resolved:
        if each.style.fill and (box := each.box & view):
            pixels[round(box.y) : round(box.bottom), round(box.x) : round(box.right)] = each.style.fill[:3]
    layout = Layout(
        viewport=viewport,
        elements=resolved,
        styles=None if styles is None else tuple(styles),
        violations=None if violations is None else tuple(violations),
        **_taken(more, Layout.__struct_fields__),
    )
    more = {"cell": Cell("phone" if touch else "desktop", kind, size), "picture": lambda _: pixels, **more}
    return Screen(layout=layout, shot="shot.png", kind=kind, **more)


def on(*elements: Element, **options: Any) -> Screen:
    return screen(elements, **options)


def paragraph(
    content: str = " ".join(WORDS[:24]), *, lines: int = 3, line_height: float = 1.5, width: float = 340, **more: Any
) -> Element:
    """A text of several lines, all of one width."""
    first = text(content, width=width, **more)
    assert first.text
    boxes = [first.box.moved(0, row * line_height * first.text.size) for row in range(lines)]
    whole = Box.around(boxes)
    return replace(first, box=whole, visible=whole, text=replace(first.text, lines=tuple(map(TextLine, boxes, boxes))))


def article(**style: Any) -> list[Element]:
    """A heading, a page of text and a button at the bottom: a screen with nothing wrong."""
    lines = [text(" ".join(WORDS[5 * row : 5 * row + 5]), y=96 + 35.2 * row, width=340, **style) for row in range(16)]
    return [text("A title", y=41.6, size=32, weight=700), *lines, button(width=368, y=720)]


def uses(kind: StyleKind, values: Iterable[str | float], times: int = 2) -> list[StyleUse]:
    return [StyleUse(kind, value, times > 1, "somewhere") for value in values for _ in range(times)]


def source(*kinds: NoteKind, amount: float = 0.0, styles: Sequence[StyleUse] = ()) -> SourceFacts:
    """Swift source with one construct of each kind."""
    notes = (Note(kind, f"Home.swift:{line}", "HomeView body", amount=amount) for line, kind in enumerate(kinds, 1))
    return SourceFacts(notes=tuple(notes), styles=tuple(styles))
