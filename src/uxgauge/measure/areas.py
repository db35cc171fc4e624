"""How much of the whole page each fill takes, and which fills meet."""

import math
from collections import Counter

import numpy as np
from msgspec import Struct

from uxgauge.measure.color import over
from uxgauge.measure.memo import per_screen
from uxgauge.measure.paint import background_of
from uxgauge.model.element import RGB, Element
from uxgauge.model.geometry import Box
from uxgauge.model.screen import Screen

MOST_SQUARES, LEAST_SQUARE = 100_000, 4
"""The page is laid out on a grid of at most so many squares, each of at least so many points."""
_FAINT = 0.3


class Area(Struct, frozen=True):
    color: RGB
    share: float
    """Of the page, or of its open dialog."""
    elements: list[Element]
    """Those that it fills, the largest first."""
    meets: frozenset[RGB]


@per_screen
def areas(screen: Screen) -> list[Area]:
    """The largest first. Pictures are left out, and each colour of a gradient has an equal strip of its box."""
    page = screen.viewport.dialog or screen.viewport.page
    side = max(LEAST_SQUARE, math.sqrt(page.area / MOST_SQUARES))
    grid = np.zeros((math.ceil(page.height / side) + 1, math.ceil(page.width / side) + 1), np.int32)
    numbers: dict[RGB, int] = {}
    owners: dict[RGB, list[Element]] = {}
    for element in screen.elements:
        if not (box := element.visible and element.visible & page):
            continue
        style = element.style
        if element.media == "picture" or style.image or style.shaped:
            grid[_squares(box, page, side)] = 0
            continue
        tones = style.gradient or ((style.fill,) if style.fill else ())
        for at, tone in enumerate(tones):
            if tone[3] > _FAINT and not (style.gradient and min(each[3] for each in tones) <= _FAINT):
                color = over(tone, background_of(screen, element)) if tone[3] < 1 else tone[:3]
                strip = Box(box.x + at * box.width / len(tones), box.y, box.width / len(tones), box.height)
                grid[_squares(strip, page, side)] = numbers.setdefault(color, len(numbers) + 1)
                owners.setdefault(color, []).append(element)
    colors = dict(zip(numbers.values(), numbers, strict=True))
    meets: dict[int, set[RGB]] = {number: set() for number in colors}
    for one, other in ((grid[1:], grid[:-1]), (grid[:, 1:], grid[:, :-1])):
        differs = (one != other) & (one > 0) & (other > 0)
        for a, b in set(zip(one[differs].tolist(), other[differs].tolist(), strict=True)):
            meets[a].add(colors[b])
            meets[b].add(colors[a])
    counts = Counter(dict(enumerate(np.bincount(grid.ravel()).tolist())))
    return [
        Area(
            colors[number],
            min(1.0, count * side**2 / page.area),
            sorted(owners[colors[number]], key=lambda each: -each.box.area),
            frozenset(meets[number]),
        )
        for number, count in counts.most_common()
        if number and count
    ]


def _squares(box: Box, page: Box, side: float) -> tuple[slice, slice]:
    x, y = box.x - page.x, box.y - page.y
    return slice(round(y / side), round((y + box.height) / side)), slice(round(x / side), round((x + box.width) / side))
