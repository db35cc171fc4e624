"""Content that runs out of the visible box that holds it."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from uxgauge.measure.color import difference, over
from uxgauge.measure.occlusion import core
from uxgauge.measure.paint import PERCEPTIBLE
from uxgauge.measure.texts import is_language
from uxgauge.model.element import RGB, Element
from uxgauge.model.geometry import Box
from uxgauge.model.screen import Screen, ancestors, lineage

FAINTEST_OUTLINE = 0.05


class Spill(Struct, frozen=True):
    element: Element
    frame: Element
    side: str
    reach: float
    """How far past the frame's side it goes, in points."""
    box: Box


def spills(screen: Screen) -> list[Spill]:
    """For each box that has any, the content that sticks out of it farthest. It needs no pixels."""
    worst: dict[int, Spill] = {}
    for element in screen.elements:
        for spill in _spills_of(screen, element) if element.visible and element.in_flow is not None else ():
            if spill.reach > (worst[id(spill.frame)].reach + 0.5 if id(spill.frame) in worst else 0):
                worst[id(spill.frame)] = spill
    return list(worst.values())


def _spills_of(screen: Screen, element: Element) -> Iterator[Spill]:
    elements, words = screen.elements, element.text
    if words and not (words.in_field or words.tilted) and is_language(screen, element, words):
        bands = [core(line.box, words.size) & line.visible for line in words.lines if line.visible]
        # A box lower than a letter is a rule or a bar with a label on it.
        if any(bands) and (frame := _frame(elements, element, own=True)) and frame.box.short_side >= words.size:
            yield from _past(element, Box.around(filter(None, bands)), frame, below=True)
    is_boxed_control = element.control is not None and element.style.painted and not element.inline
    is_shape = is_boxed_control or element.media == "picture"
    if is_shape and element.visible and (frame := _frame(elements, element, own=False)):
        # A picture that hangs out below its banner, as an avatar does, is a common design.
        yield from _past(element, element.visible, frame, below=is_boxed_control)


def _past(element: Element, box: Box, frame: Element, *, below: bool) -> Iterator[Spill]:
    bounds = frame.box
    reaches = {
        "right": box.right - bounds.right,
        "left": bounds.x - box.x,
        "bottom": (box.bottom - bounds.bottom) * below,
    }
    side = max(reaches, key=lambda name: reaches[name])
    if reaches[side] > 0:
        yield Spill(element, frame, side, reaches[side], box)


def _frame(elements: Sequence[Element], element: Element, *, own: bool) -> Element | None:
    """The nearest box around it whose edge shows, unless the author moved it from its place in that box."""
    for outer in lineage(elements, element):
        if outer.parent is None or outer.scroll or outer.anchor != element.anchor:
            return None
        if (own or outer is not element) and not outer.inline and _has_edge(elements, outer):
            return outer
        if not outer.in_flow:
            return None
    return None


def _has_edge(elements: Sequence[Element], box: Element) -> bool:
    style = box.style
    if not style.painted or style.shaped:
        return False
    background = _declared_background(elements, box)
    if style.border and difference(over(style.border, background), background) > PERCEPTIBLE:
        return True
    tones = (style.fill,) if style.fill else style.gradient
    is_raised = style.shadow_alpha > FAINTEST_OUTLINE and style.fill is not None
    return is_raised or (
        bool(tones) and all(difference(over(tone, background), background) > PERCEPTIBLE for tone in tones)
    )


def _declared_background(elements: Sequence[Element], element: Element) -> RGB:
    background: RGB = (255, 255, 255)
    for outer in reversed(list(ancestors(elements, element))):
        for tone in filter(None, (outer.style.fill, *outer.style.gradient[:1])):
            background = over(tone, background)
    return background
