"""The controls that a user can operate on a screen."""

from collections.abc import Iterator

from msgspec.structs import replace

from uxgauge.measure.contrast import readings
from uxgauge.measure.memo import per_screen
from uxgauge.measure.paint import shows_its_box
from uxgauge.model.devices import TOUCH_TARGET
from uxgauge.model.element import Control, Element
from uxgauge.model.geometry import Box
from uxgauge.model.screen import Screen, lineage

SPARE_HIT_AREA = 24
"""The points by which a hit area may exceed both its control and a finger's size."""
DEFAULT_FONT_SIZE, DEFAULT_HEIGHT = 13.33, 22
"""Those of a control that has no style, in px."""


@per_screen
def controls(screen: Screen) -> list[tuple[Element, Control]]:
    """Every control that a tap can land on, whether or not it shows anything."""
    found = ((element, element.control) for element in screen.elements if element.control and element.visible)
    blind = blind_areas(screen)
    return [
        (element, replace(control, areas=tuple(area for area in control.areas if area != blind[id(element)])))
        if id(element) in blind
        else (element, control)
        for element, control in found
    ]


@per_screen
def blind_areas(screen: Screen) -> dict[int, Box]:
    """By a control's ``id``, a hit area far larger than it needs to be, which nothing on the screen hints at.

    One that pads the control out to a finger's size is in order, and so is one that stretches over its card.
    """
    found = {}
    for element in screen.elements:
        control, own = element.control, element.box
        if control is None or control.kind not in ("button", "link") or len(control.areas) < 2:
            continue
        area = max(control.areas, key=lambda box: box.area)
        beyond = min(area.width - max(own.width, TOUCH_TARGET), area.height - max(own.height, TOUCH_TARGET))
        if area.holds(own) and beyond > SPARE_HIT_AREA:
            found[id(element)] = area
    shapes = [each.box for each in screen.elements if each.style.painted or each.media] if found else []
    return {
        at: area
        for at, area in found.items()
        if not any(box.holds(area, 4) and box.area < 1.5 * area.area for box in shapes)
    }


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
        if element.visible and (
            legible or element.media or is_field or (element.style.painted and shows_its_box(screen, element))
        ):
            yield element


def is_behind_overlay(element: Element) -> bool:
    return element.cover is not None and element.cover.kind == "overlay"


def has_default_look(screen: Screen, control: Element) -> bool:
    zoom, style = screen.viewport.zoom, control.style
    has_default_size = control.text is None or abs(control.text.size / zoom - DEFAULT_FONT_SIZE) < 0.1
    has_default_paint = style.fill == (239, 239, 239, 1) or style.border == (118, 118, 118, 1)
    is_tight = control.box.height / zoom <= DEFAULT_HEIGHT or control.text is not None
    return control.origin == "dom" and has_default_paint and has_default_size and is_tight and not style.radius
