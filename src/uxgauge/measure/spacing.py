"""How the blocks of a page sit to each other: their gaps, and the cards around them."""

from collections import defaultdict
from itertools import pairwise

from msgspec import Struct

from uxgauge.measure.controls import usable_controls
from uxgauge.measure.memo import per_screen
from uxgauge.measure.paint import fill_strength
from uxgauge.measure.texts import texts
from uxgauge.model.element import Element
from uxgauge.model.screen import Screen, ancestors, lineage

VISIBLE_FILL = 0.015
"""The distance in OKLab from which a fill shows against its background."""
WIDEST_GAP = 96
CARD_FROM = 40
CELL_ROLES = frozenset({"cell", "gridcell", "columnheader", "rowheader", "row", "LayoutTableCell"})


class Pair(Struct, frozen=True):
    """Two blocks in one container, one stacked on the other."""

    above: Element
    below: Element
    gap: float
    """In points, before the phone's zoom."""


def is_surface(screen: Screen, element: Element) -> bool:
    """Whether the element shows as a box of its own. A wrapper painted in its background's colour does not."""
    style = element.style
    if element.parent is None or element.inline or not element.visible or not style.painted:
        return False
    return bool(style.border or style.shadow or style.blur) or fill_strength(screen, element) > VISIBLE_FILL


@per_screen
def surfaces(screen: Screen) -> list[Element]:
    return [element for element in screen.elements if is_surface(screen, element)]


@per_screen
def cards(screen: Screen) -> list[Element]:
    """Surfaces that hold content and are set off by an outline, a shadow or round corners."""
    holders = {
        id(outer)
        for element in screen.elements
        if element.visible and (element.text or element.media)
        for outer in lineage(screen.elements, element)
    }
    return [
        element
        for element in surfaces(screen)
        if id(element) in holders
        and not element.control
        and element.box.short_side >= CARD_FROM
        and (element.style.border or element.style.shadow or element.style.radius >= 2)
        and not _is_segment(screen, element)
    ]


def _is_segment(screen: Screen, element: Element) -> bool:
    """A table's cell, or a part that spans the box around it from edge to edge, as a card's header does."""
    outer = next((each for each in ancestors(screen.elements, element) if is_surface(screen, each)), None)
    spans = outer and abs(outer.box.x - element.box.x) <= 2 and abs(outer.box.right - element.box.right) <= 2
    return element.role in CELL_ROLES or bool(spans)


@per_screen
def blocks(screen: Screen) -> list[Element]:
    """The texts, controls, pictures and surfaces that stand by themselves, from the top of the page down."""
    chosen = {id(element) for element, _ in (*texts(screen), *usable_controls(screen))}
    chosen |= {id(element) for element in surfaces(screen)}
    found = (each for each in screen.elements if each.visible and (id(each) in chosen or each.media == "picture"))
    standing = (each for each in found if not any(outer.control for outer in ancestors(screen.elements, each)))
    return sorted(standing, key=lambda each: each.box.y)


@per_screen
def stacked_pairs(screen: Screen) -> list[Pair]:
    """Each block that is alone in its row, with the one straight above it. Only a web page has exact boxes."""
    containers: dict[object, list[Element]] = defaultdict(list)
    for each in blocks(screen):
        if each.origin == "dom":
            containers[each.parent, each.anchor, each.scroller].append(each)
    pairs = []
    for members in containers.values():
        crowded = {id(each) for pair in pairwise(members) if pair[1].box.y < pair[0].box.bottom - 1 for each in pair}
        for above, below in pairwise(members):
            gap = round((below.box.y - above.box.bottom) / screen.viewport.zoom, 1)
            in_column = above.box.x < below.box.right and above.box.right > below.box.x
            if in_column and gap <= WIDEST_GAP and not crowded & {id(above), id(below)}:
                pairs.append(Pair(above, below, gap))
    return pairs
