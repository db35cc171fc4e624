"""Builds Screens without a browser, for the tests of a scorer.

Texts have only their declared colours. Fills are painted into the pixels. Lengths are points, on a screen of 400 x 800.
"""

from collections.abc import Iterable, Sequence
from os import PathLike
from types import ModuleType
from typing import Any

import numpy as np
from msgspec.structs import replace

from uxgauge.measure.occlusion import resolve_occlusion
from uxgauge.model.element import RGBA, Control, Element, Style, Text, TextLine
from uxgauge.model.evidence import Violation
from uxgauge.model.geometry import Box
from uxgauge.model.scores import CategoryScore
from uxgauge.model.screen import Cell, Layout, ScenarioKind, Screen, Viewport
from uxgauge.model.styles import StyleUse
from uxgauge.reward.context import Context
from uxgauge.reward.discovery import as_scorer, discover
from uxgauge.reward.run_scorer import run_scorer

WHITE, BLACK, GREEN = (255, 255, 255, 1.0), (0, 0, 0, 1.0), (20, 100, 60, 1.0)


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
        **{"growth": 2.0, **_taken(more, Text.__struct_fields__)},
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
    **more: Any,
) -> Screen:
    """The white page is element 0, so the index of a parent counts from 1. ``more`` sets fields of the ``Screen``."""
    view, page = Box(0, 0, 400, 800), Box(0, 0, 400, height)
    viewport = Viewport(box=view, page=page, scale=1, touch=touch)
    root = Element(locator="html", box=page, visible=page, style=Style(fill=WHITE), layer=-1)
    resolved = resolve_occlusion([root, *(replace(each, parent=each.parent or 0) for each in elements)], viewport)
    pixels = np.zeros((800, 400, 3), dtype=np.uint8)
    for each in resolved:
        if each.style.fill and (box := each.box & view):
            pixels[round(box.y) : round(box.bottom), round(box.x) : round(box.right)] = each.style.fill[:3]
    layout = Layout(
        viewport=viewport,
        elements=resolved,
        styles=None if styles is None else tuple(styles),
        violations=None if violations is None else tuple(violations),
    )
    more = {"cell": Cell("phone" if touch else "desktop", kind, size), **more}
    return Screen(layout=layout, shot="shot.png", picture=lambda _: pixels, kind=kind, **more)


def score(scorer: str | ModuleType, built: Screen, folders: Iterable[str | PathLike[str]] = ()) -> CategoryScore:
    """Runs a scorer, given as its module or by its name, and holds its result to the contract as an audit does."""
    chosen = {each.name: each for each in discover(folders)}[scorer] if isinstance(scorer, str) else as_scorer(scorer)
    return run_scorer(chosen, Context.of(built))
