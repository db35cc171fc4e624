"""How far an element's own paint sets it off from what is around it."""

import math

import numpy as np
from numpy.typing import NDArray

from uxgauge.measure.color import difference, over, rgb_of
from uxgauge.measure.memo import per_screen
from uxgauge.model.element import RGB, RGBA, Element
from uxgauge.model.geometry import Box
from uxgauge.model.screen import Screen, ancestors

PERCEPTIBLE = 0.03
"""The distance in OKLab from which a fill shows as a shape without any other help."""
FLAT = 0.8
"""In an interface, more pixels than this share repeat a neighbour. In a photo, about half do."""
GRAIN, SMALLEST_BACKGROUND = 8, 48
"""Pixels that vary less than the first, of 255, are a texture. A box under the second is mostly its own text."""
STANDS_OUT = 0.35
"""The distance in OKLab at which a fill stands fully out from its background."""
HUE_WEIGHT = 2
"""OKLab makes less of hue than the eye does from afar."""
OUTLINED = 0.2
_GREY: RGB = (128, 128, 128)


def _tone(screen: Screen, element: Element) -> RGBA | None:
    style = element.style
    if style.gradient:
        alpha = max(style.fill[3] if style.fill else 0.0, min(stop[3] for stop in style.gradient))
        return (*rgb_of(np.mean([stop[:3] for stop in style.gradient], axis=0)), alpha)
    return style.fill or _image_tones(screen).get(id(element))


@per_screen
def _image_tones(screen: Screen) -> dict[int, RGBA]:
    """What shows of each background image on the first screen. Only the pixels can tell: it may well be clear."""
    patches = ((each, patch_of(screen, each.shown)) for each in screen.elements if each.style.image and each.shown)
    return {id(each): (*rgb_of(np.median(patch[::2, ::2], axis=(0, 1))), 1.0) for each, patch in patches if patch.size}


def background_of(screen: Screen, element: Element) -> RGB:
    """The declared colour around an element. A picture that is out of sight counts as grey."""
    background: RGB = (255, 255, 255)
    for outer in reversed(list(ancestors(screen.elements, element))):
        background = _GREY if outer.style.image and not outer.style.fill else background
        background = over(tone, background) if (tone := _tone(screen, outer)) else background
    return background


def fill_strength(screen: Screen, element: Element, hue_weight: float = 1) -> float:
    """How far an element's fill lies from its background in OKLab."""
    if (tone := _tone(screen, element)) is None:
        return 0.0
    background = background_of(screen, element)
    return difference(over(tone, background), background, hue_weight)


def emphasis(screen: Screen, control: Element) -> float:
    """How far a control's paint sets it off, from 0 for bare text to 1 for a strong fill. An outline counts in part."""
    face = _faces(screen).get(id(control), control)
    filled = min(1.0, fill_strength(screen, face, HUE_WEIGHT) / STANDS_OUT)
    return max(filled, OUTLINED if control.style.border else 0.0)


@per_screen
def _faces(screen: Screen) -> dict[int, Element]:
    """For an unpainted control, the filled child that covers most of it."""
    return {
        id(parent): element
        for element in screen.elements
        if element.parent is not None
        and (parent := screen.elements[element.parent]).control
        and not parent.style.filled
        and element.style.fill
        and element.box.area >= 0.5 * parent.box.area
    }


def patch_of(screen: Screen, box: Box) -> NDArray[np.uint8]:
    """A pixel for every two points of a part of the first screen."""
    box, scale = box.moved(-screen.viewport.box.x, -screen.viewport.box.y), screen.viewport.scale
    step = math.ceil(2 * scale)
    return screen.pixels[
        round(box.y * scale) : round(box.bottom * scale) : step, round(box.x * scale) : round(box.right * scale) : step
    ]


def has_background_picture(screen: Screen, element: Element) -> bool:
    """A background image that shows. A clear or a plain one does not."""
    if not (element.style.image and element.shown and element.shown.short_side >= SMALLEST_BACKGROUND):
        return False
    patch = patch_of(screen, element.shown)
    if not patch.size or np.ptp(np.percentile(patch[::2, ::2], (10, 90), axis=(0, 1)), axis=0).max() < GRAIN:
        return False
    flat = (patch[1:, 1:] == patch[:-1, 1:]).all(axis=2) | (patch[1:, 1:] == patch[1:, :-1]).all(axis=2)
    return bool(np.count_nonzero(flat) < FLAT * flat.size)


def is_one_color(screen: Screen, box: Box) -> bool:
    """Whether a view shows nothing but one colour in the box, as in a placeholder for a picture."""
    view = max(screen.layout.views, key=lambda each: box.share_in(each.box), default=None)
    if not (view and (part := box.grown(-box.width / 8, -box.height / 8) & view.box)):
        return False
    pixels, part = screen.picture(view.image), part.moved(-view.box.x, -view.box.y)
    scale = pixels.shape[1] / view.box.width
    patch = pixels[
        round(part.y * scale) : round(part.bottom * scale), round(part.x * scale) : round(part.right * scale)
    ]
    return patch.size > 3 and bool(np.ptp(patch[::2, ::2], axis=(0, 1)).max() < GRAIN)


def shows_its_box(screen: Screen, element: Element) -> bool:
    style = element.style
    outlined = (style.border and style.border[3] > 0.05) or (style.shadow and style.opacity > 0.5)
    faint_wash = style.fill is not None and style.fill[3] < 0.06 and not (style.gradient or style.image)
    return (not faint_wash and fill_strength(screen, element) > PERCEPTIBLE) or bool(outlined or style.image)
