"""The area that a tap on a control can land in, and its nearest neighbour."""

import math
from collections import defaultdict
from collections.abc import Sequence
from itertools import combinations

from msgspec.structs import replace

from uxgauge.measure.controls import controls, is_behind_overlay
from uxgauge.measure.memo import per_screen
from uxgauge.measure.popups import floats_over
from uxgauge.measure.scrolling import ScrollRelations
from uxgauge.model.devices import TOUCH_TARGET
from uxgauge.model.element import Control, Element
from uxgauge.model.geometry import Box
from uxgauge.model.screen import Screen, lineage

NEAR = 8
"""Targets closer than this many points are neighbours."""
_BESIDE_EMS = 3
_BAND, _TALLEST = 64, 4096


@per_screen
def aimed_at(screen: Screen) -> list[tuple[Element, Control]]:
    """The controls that a user aims at.

    Nobody aims at one that shows nothing until hover or focus. A link in a sentence is part of its text, and so is a
    part of a control that is hidden from screen readers, such as the arrow of a select.
    """
    drawn = (each for each in screen.elements if each.text or each.media or each.style.painted or each.missing)
    faces = {id(outer) for each in drawn for outer in lineage(screen.elements, each)}

    def is_unseen(element: Element, control: Control) -> bool:
        is_blank = element.origin == "dom" and not control.label and id(element) not in faces
        return is_blank and control.kind in ("button", "link")

    def is_a_part(element: Element) -> bool:
        around = lineage(screen.elements, element)
        return element.hidden_by == "aria-hidden" and any(outer.control and outer.exposed for outer in around)

    return [
        (element, control)
        for element, control in controls(screen)
        if not (control.in_sentence or is_unseen(element, control) or is_a_part(element))
    ]


def bound_by_lines(screen: Screen, targets: Sequence[tuple[Element, Box]]) -> set[int]:
    """The ``id`` of each target of bare words that shares its line with plain text, as a line number does with code.

    Targets that stand in a column are decided together, since a line may be blank or may meet another by chance.
    """
    worded = [
        (each, box)
        for each, box in targets
        if each.control and each.control.kind in ("button", "link") and not each.style.painted
        if any(map(str.isalnum, each.control.label))
    ]
    lines: dict[int, list[tuple[Box, float]]] = defaultdict(list)
    for each in screen.elements if worded else ():
        if each.text and each.visible and not any(outer.control for outer in lineage(screen.elements, each)):
            for line in each.text.lines:
                indented = Box.between(min(each.box.x, line.box.x), line.box.y, line.box.right, line.box.bottom)
                for band in _bands(indented):
                    lines[band].append((indented, each.text.size))
    columns: dict[tuple[str, int, int], dict[int, bool]] = defaultdict(dict)
    for each, box in worded:
        shares_a_line = any(
            abs(line.centre[1] - box.centre[1]) <= size / 4 and line.gap_to(box) <= _BESIDE_EMS * size
            for line, size in lines[int(box.centre[1] // _BAND)]
        )
        for edge in ("x", "right"):
            columns[edge, round(getattr(box, edge)), round(box.height)][id(each)] = shares_a_line
    own = {at: column for column in sorted(columns.values(), key=len) for at in column}
    return {at for at, column in own.items() if 2 * sum(column.values()) >= len(column)}


def hit_box(control: Control) -> Box:
    """The roomiest of its areas. Areas that adjoin, such as a checkbox and its label, are also tried as one.

    A side that is longer than a finger needs does not make up for a short one.
    """
    areas = list(control.areas)
    for one, other in combinations(control.areas[:8], 2):
        both = Box.around((one, other))
        if one.gap_to(other) <= NEAR and one.area + other.area >= 0.7 * both.area:
            areas.append(both)
    return max(areas, key=lambda box: (min(box.width, TOUCH_TARGET) * min(box.height, TOUCH_TARGET), box.area))


@per_screen
def same_destination(screen: Screen) -> dict[int, list[tuple[Element, Control]]]:
    """For each link, by ``id``, that shares its address: all the links to it that can be used at the same time."""
    groups: dict[tuple[int, bool], list[tuple[Element, Control]]] = defaultdict(list)
    for element, control in controls(screen):
        if control.destination is not None and control.enabled:
            groups[control.destination, is_behind_overlay(element)].append((element, control))
    return {id(element): group for group in groups.values() for element, _ in group}


def whole_hit_box(screen: Screen, element: Element, control: Control) -> Box:
    """Links to one address that adjoin, such as an icon and a title, are one target."""
    own = hit_box(control)
    others = (each for twin, each in same_destination(screen).get(id(element), ()) if twin is not element)
    adjoining = [area for each in others for area in each.areas if area.gap_to(own) < NEAR]
    return hit_box(replace(control, areas=(own, *adjoining))) if adjoining else own


@per_screen
def neighbours(screen: Screen) -> dict[int, tuple[Element, float, float]]:
    """For each control, by ``id``, that has one: its closest neighbour, the gap, and the share that they overlap."""
    relations = ScrollRelations(screen.elements, screen.viewport)
    bands: dict[int, list[tuple[Element, Box]]] = defaultdict(list)
    for element, control in aimed_at(screen):
        if control.enabled:
            box = hit_box(control)
            for band in _bands(Box.between(box.x, box.y - NEAR, box.right, box.bottom)):
                bands[band].append((element, box))
    closest: dict[int, tuple[Element, float, float]] = {}
    for band_members in bands.values():
        row = sorted(band_members, key=lambda member: member[1].x)
        for at, (one, box) in enumerate(row):
            for other, other_box in row[at + 1 :]:
                if other_box.x > box.right + NEAR:
                    break
                gap = box.gap_to(other_box)
                if (
                    gap < NEAR
                    and relations.move_together(one, other)
                    and _are_rivals(screen, one, box, other, other_box)
                ):
                    for each, mine, rival, theirs in ((one, box, other, other_box), (other, other_box, one, box)):
                        found = (rival, gap, mine.share_in(theirs))
                        closest[id(each)] = min(closest.get(id(each), found), found, key=lambda n: (n[1], -n[2]))
    return closest


def _are_rivals(screen: Screen, one: Element, box: Box, other: Element, other_box: Box) -> bool:
    """A control within another, such as a field's clear button, is not its rival. Nor is a link to its address."""
    if _floats_over(screen, one, other) or _floats_over(screen, other, one):
        return False
    destinations = {each.control.destination for each in (one, other) if each.control}
    if len(destinations) == 1 and None not in destinations:
        return False
    if floats_over(screen, one, other) or floats_over(screen, other, one):
        return False
    nested = any(outer is b for a, b in ((one, other), (other, one)) for outer in lineage(screen.elements, a)) or (
        box.holds(other_box, 2) != other_box.holds(box, 2)
    )
    return not nested and is_behind_overlay(one) == is_behind_overlay(other)


def _floats_over(screen: Screen, upper: Element, lower: Element) -> bool:
    """The one lies on a panel, such as an open menu, that is laid over the other."""
    shared = {id(each) for each in lineage(screen.elements, lower)}
    panels = (each for each in lineage(screen.elements, upper) if id(each) not in shared and not each.control)
    return any(
        each.layer > lower.layer and (each.popup or (each.style.filled and each.box.share_in(lower.box) > 0))
        for each in panels
    )


def without_clearance(screen: Screen, targets: Sequence[tuple[Element, Box]], diameter: float) -> set[int]:
    """The ``id`` of each target whose circle, around its centre, meets another control or another's circle."""
    if not targets:
        return set()
    relations, circled = ScrollRelations(screen.elements, screen.viewport), {id(element) for element, _ in targets}
    bands: dict[int, list[tuple[Element, Box]]] = defaultdict(list)
    for element, control in aimed_at(screen):
        if control.enabled:
            box = hit_box(control)
            for band in _bands(box.grown(0, diameter)):
                bands[band].append((element, box))

    def meets(centre: tuple[float, float], other: Element, box: Box) -> bool:
        near_circle = id(other) in circled and math.dist(centre, box.centre) < diameter
        return near_circle or Box(*centre, 0, 0).gap_to(box) < diameter / 2

    return {
        id(element)
        for element, box in targets
        if any(
            other is not element
            and meets(box.centre, other, other_box)
            and relations.move_together(element, other)
            and _are_rivals(screen, element, box, other, other_box)
            for other, other_box in bands[int(box.centre[1] // _BAND)]
        )
    }


def _bands(box: Box) -> range:
    return range(int(box.y // _BAND), int(min(box.bottom, box.y + _TALLEST) // _BAND) + 1)
