"""Builds Screens without a browser. Texts have only their declared colours; surfaces are painted into the pixels."""

import numpy as np
from msgspec.structs import replace

from uxgauge import Box, Context, Screen
from uxgauge.measure.occlusion import resolve_occlusion
from uxgauge.model.element import Control, Element, Style, Text, TextLine
from uxgauge.model.screen import Cell, Layout, Viewport
from uxgauge.model.styles import StyleUse
from uxgauge.reward.discovery import discover
from uxgauge.reward.run_scorer import run_scorer

SCORERS = {scorer.name: scorer for scorer in discover()}
WHITE, BLACK, GREEN = (255, 255, 255, 1.0), (0, 0, 0, 1.0), (20, 100, 60, 1.0)
WORDS = [first + second for first in "abcdefghijklmnopqrst" for second in ("one", "two", "three", "four", "five")]


def grey(level):
    return (level, level, level, 1.0)


def text(content="Some words", *, x=16, y=16, width=200, size=16, color=BLACK, visible=..., **more):
    box = Box(x, y, width, size * 1.2)
    own = {name: more.pop(name) for name in list(more) if name in Text.__struct_fields__}
    line = TextLine(box, box if visible is ... else visible)
    words = Text(content=content, lines=(line,), size=size, color=color, **{"growth": 2.0, **own})
    return Element(locator=f"text-{x}-{y}", box=box, visible=box, text=words, **{"exposed": True, **more})


def button(name="Go", *, x=16, y=700, width=48, height=48, fill=GREEN, **more):
    box = Box(x, y, width, height)
    own = {key: more.pop(key) for key in list(more) if key in Control.__struct_fields__}
    control = Control(**{"kind": "button", "areas": (box,), "label": name, "semantic": True, **own})
    style = Style(fill=fill) if fill else Style(border=BLACK)
    more = {"exposed": True, "role": "button", **more}
    return Element(locator=f"button-{x}-{y}", box=box, visible=box, name=name, control=control, style=style, **more)


def surface(x, y, width, height, *, parent=None, layer=0, media=None, **style):
    box = Box(x, y, width, height)
    return Element(
        locator=f"box-{x}-{y}", box=box, visible=box, style=Style(**style), parent=parent, layer=layer, media=media
    )


def article(**style):
    """A heading, a page of text and a button at the bottom: a screen with nothing wrong."""
    lines = [text(" ".join(WORDS[5 * row : 5 * row + 5]), y=96 + 35.2 * row, width=340, **style) for row in range(16)]
    return [text("A title", y=41.6, size=32, weight=700), *lines, button(width=368, y=720)]


def uses(kind, values, times=2):
    return [StyleUse(kind, value, times > 1, "somewhere") for value in values for _ in range(times)]


def screen(elements, *, touch=True, kind="content", styles=None, violations=(), height=800, size="default", **more):
    """The page itself is element 0, so the index of a parent counts from 1."""
    view, page = Box(0, 0, 400, 800), Box(0, 0, 400, height)
    viewport = Viewport(box=view, page=page, scale=1, touch=touch)
    root = Element(locator="html", box=page, visible=page, style=Style(fill=WHITE), layer=-1)
    resolved = resolve_occlusion([root, *(replace(each, parent=each.parent or 0) for each in elements)], viewport)
    pixels = np.zeros((800, 400, 3), dtype=np.uint8)
    for each in resolved:
        if each.style.fill and (box := each.box & view):
            pixels[round(box.y) : round(box.bottom), round(box.x) : round(box.right)] = each.style.fill[:3]
    layout = Layout(viewport=viewport, elements=resolved, styles=styles and tuple(styles), violations=violations)
    cell = Cell("phone" if touch else "desktop", kind, size)
    return Screen(cell=cell, layout=layout, shot="shot.png", picture=lambda _: pixels, kind=kind, **more)


def scored(name, elements, **options):
    return run_scorer(SCORERS[name], Context.of(screen(elements, **options)))


def rules(name, elements, **options):
    return {defect.rule for defect in scored(name, elements, **options).defects}
