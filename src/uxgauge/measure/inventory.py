"""The controls, headings, passages and pictures that a user can find on a screen."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise

from msgspec.structs import replace

from uxgauge.measure.controls import controls, is_behind_overlay, usable_controls
from uxgauge.measure.marks import is_blank, is_faded, patch_at
from uxgauge.measure.memo import per_screen
from uxgauge.measure.texts import texts
from uxgauge.model.content import ContentItem, ContentKind
from uxgauge.model.element import Element, Text
from uxgauge.model.markup import Tag
from uxgauge.model.screen import Screen, ancestors, lineage

SMALLEST_TEXT, SMALLEST_CONTROL = 5, 4
"""Text of a smaller size, and a control with a shorter side, has been shrunk to nothing. In CSS pixels."""
SMALLEST_ICON = 8
SHORTEST_PASSAGE = 3
"""Fewer characters are a counter or a mark, which comes and goes with the data."""
LONGEST_LABEL = 80
"""A control with more text than this is a card, whose texts count on their own."""
KEPT_WORDS = 500
FRAME = 8
"""So many points at the edge of a canvas may be its border or its card's corners."""
_MENUS = frozenset({"navigation", "menu", "menubar", "tablist", "toolbar"})
_ENTRIES = frozenset({"tab", "menuitem"})
_ROWS = frozenset({"cell", "row", "listitem"})


@per_screen
def inventory(screen: Screen) -> tuple[ContentItem, ...]:
    """In reading order. What is hidden, transparent, out of reach or shrunk to nothing is not in it."""
    said = _texts_by_owner(screen)
    usable = {id(element) for element, _ in usable_controls(screen)}
    smallest = SMALLEST_CONTROL * screen.viewport.zoom
    items: list[tuple[Element, ContentItem]] = []
    for element, control in controls(screen):
        is_shown = id(element) in usable or not (control.enabled or control.dead or is_behind_overlay(element))
        if is_shown and any(area.short_side >= smallest for area in control.areas):
            items.append((element, _item(screen, element, control.kind, said[id(element)])))
    for element in screen.elements:
        if element.media == "picture" and element.visible and not is_behind_overlay(element):
            items.append((element, _item(screen, element, "picture", [])))
        elif not element.control and (own := said.get(id(element))):
            is_heading = any(outer.role == "heading" for outer in lineage(screen.elements, element))
            if is_heading or sum(len(text.content) for text in own) >= SHORTEST_PASSAGE:
                items.append((element, _item(screen, element, "heading" if is_heading else "passage", own)))
    series = set(_in_series(screen.layout.markup or (), items))
    marked = (replace(item, in_series=True) if at in series else item for at, (_, item) in enumerate(items))
    return tuple(sorted(marked, key=lambda item: (item.box.y, item.box.x)))


def _in_series(tags: Sequence[Tag], items: Sequence[tuple[Element, ContentItem]]) -> Iterator[int]:
    """The numbers of the items that have the same words at the same place in two boxes, each of which holds more."""
    paths = {at: _path(tags, element.tag) for at, (element, _) in enumerate(items) if tags and element.tag is not None}
    held = Counter(tag for path in paths.values() for tag in path)
    alike: dict[object, list[int]] = defaultdict(list)
    for at, path in paths.items():
        alike[items[at][1].words, *(tags[each].name for each in path[:-1])].append(at)
    for pair in (pair for group in alike.values() for pair in pairwise(group)):
        apart = next((own for own in zip(*(paths[at] for at in pair), strict=True) if own[0] != own[1]), ())
        if apart and all(held[tag] > 1 for tag in apart):
            yield from pair


def _path(tags: Sequence[Tag], own: int) -> list[int]:
    """From the root of the markup."""
    path = [own]
    while (parent := tags[path[-1]].parent) is not None:
        path.append(parent)
    return path[::-1]


def unseen(screen: Screen) -> set[str] | None:
    """The keys of what is in the markup, or in an app's tree, and not in the inventory. None if that is unknown."""
    layout = screen.layout
    if layout.unseen is None and (layout.css or not any(each.origin == "tree" for each in screen.elements)):
        return None
    readable = {id(element) for element, text in texts(screen) if text.size >= SMALLEST_TEXT * screen.viewport.zoom}
    out_of_use = (
        each
        for each in screen.elements
        if each.control
        or (each.text and id(each) not in readable)
        or (each.media and not (each.visible and each.visible.short_side >= SMALLEST_ICON * screen.viewport.zoom))
    )
    return {*(layout.unseen or ()), *(each.identity for each in out_of_use)} - {each.key for each in inventory(screen)}


@per_screen
def _components(screen: Screen) -> list[int]:
    """For each tag of the markup, a number that stands for its name and classes, and for those of its parent."""
    tags, numbers = screen.layout.markup or (), dict[object, int]()
    own = [(each.name, frozenset(each.classes)) for each in tags]
    names = ((own[at], None if each.parent is None else own[each.parent]) for at, each in enumerate(tags))
    return [numbers.setdefault(each, len(numbers)) for each in names]


def _texts_by_owner(screen: Screen) -> dict[int, list[Text]]:
    """By the ``id`` of the control that each text labels, or of the passage that it flows in."""
    owned: dict[int, list[Text]] = defaultdict(list)
    for element, text in texts(screen):
        in_picture = any(outer.media for outer in lineage(screen.elements, element))  # such as a chart's axis
        if text.size >= SMALLEST_TEXT * screen.viewport.zoom and not (text.in_field or in_picture):
            owned[id(_owner(screen, element))].append(text)
    return owned


def _owner(screen: Screen, element: Element) -> Element:
    control = next((outer for outer in lineage(screen.elements, element) if outer.control), None)
    if control and len(control.name or "") <= LONGEST_LABEL:
        return control
    while element.inline and element.parent is not None and (outer := screen.elements[element.parent]).text:
        element = outer
    return element


def _item(screen: Screen, element: Element, kind: ContentKind, said: list[Text]) -> ContentItem:
    words = " ".join(text.content for text in said)
    around = list(ancestors(screen.elements, element))
    rows = (outer for outer in (element, *around) if outer.origin == "tree" and outer.role in _ROWS)
    return ContentItem(
        kind=kind,
        key=element.identity,
        locator=element.locator,
        box=(element.visible or element.box).rounded(),
        words=((words if element.origin != "pixels" else "") or element.name or "")[:KEPT_WORDS],
        characters=len(words),
        font_size=round(max((text.size for text in said), default=0.0), 1),
        in_menu=element.role in _ENTRIES or any(outer.role in _MENUS for outer in around),
        row=next((outer.locator for outer in rows), ""),
        can_submit=element.control.can_submit if element.control else None,
        component=_components(screen)[element.tag] if element.tag is not None and screen.layout.markup else None,
        estimated=element.origin == "pixels",
        blank=_is_blank(screen, element),
    )


def _is_blank(screen: Screen, element: Element) -> bool | None:
    if not (element.visible and (element.canvas or element.chart is not None)):
        return None
    patch = patch_at(screen, element, element.visible.grown(-FRAME, -FRAME))
    return is_blank(patch) or is_faded(patch, element.chart or ()) if patch else None
