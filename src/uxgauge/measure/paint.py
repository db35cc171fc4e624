"""How far an element's own paint sets it off from what is around it."""

import numpy as np

from uxgauge.measure.color import difference, over, rgb_of
from uxgauge.model.element import RGB, RGBA, Element
from uxgauge.model.screen import Screen, ancestors

PERCEPTIBLE = 0.03
"""The distance in OKLab from which a fill shows as a shape without any other help."""
_GREY: RGB = (128, 128, 128)


def _tone(element: Element) -> RGBA | None:
    style = element.style
    if style.gradient:
        return (*rgb_of(np.mean([stop[:3] for stop in style.gradient], axis=0)), style.opacity)
    return (*_GREY, 1.0) if style.image and not style.fill else style.fill


def ground_of(screen: Screen, element: Element) -> RGB:
    """The declared colour around an element. A picture counts as grey."""
    ground: RGB = (255, 255, 255)
    for outer in reversed(list(ancestors(screen.elements, element))):
        ground = _GREY if outer.style.image else ground
        ground = over(tone, ground) if (tone := _tone(outer)) else ground
    return ground


def fill_strength(screen: Screen, element: Element) -> float:
    """How far an element's fill lies from its ground in OKLab."""
    if (tone := _tone(element)) is None:
        return 0.0
    ground = ground_of(screen, element)
    return difference(over(tone, ground), ground)


def shows_its_box(screen: Screen, element: Element) -> bool:
    style = element.style
    outlined = (style.border and style.border[3] > 0.05) or (style.shadow and style.opacity > 0.5)
    faint_wash = style.fill is not None and style.fill[3] < 0.06 and not (style.gradient or style.image)
    return (not faint_wash and fill_strength(screen, element) > PERCEPTIBLE) or bool(outlined or style.image)
