"""Sets of slides, of which a page tells screen readers only the current ones."""

from collections import defaultdict

from uxgauge.measure.memo import per_screen
from uxgauge.model.element import Element
from uxgauge.model.screen import Screen, ancestors, lineage

SAME_SIZE = 2


def is_on_a_slide(screen: Screen, element: Element) -> bool:
    """Whether it is a slide or part of one, as in a carousel that shows its neighbours or an overview of a talk."""
    found = _slides(screen)
    return any(id(outer) in found for outer in lineage(screen.elements, element))


@per_screen
def _slides(screen: Screen) -> set[int]:
    """The ``id`` of sibling boxes of one size, where some have only exposed text and others only hidden text."""
    exposure: dict[int, set[bool]] = defaultdict(set)
    for each in screen.elements:
        if each.text and each.visible and each.exposed is not None:
            for outer in ancestors(screen.elements, each):
                exposure[id(outer)].add(each.exposed)
    siblings: dict[tuple[int | None, bool], list[Element]] = defaultdict(list)
    for each in screen.elements:
        if len(exposure.get(id(each), ())) == 1 and not (each.control and each.control.semantic):
            siblings[each.parent, True in exposure[id(each)]].append(each)
    return {
        id(each)
        for (parent, is_exposed), boxes in siblings.items()
        if not is_exposed
        for hidden in boxes
        for current in siblings.get((parent, True), ())
        if max(abs(hidden.box.width - current.box.width), abs(hidden.box.height - current.box.height)) <= SAME_SIZE
        for each in (hidden, current)
    }
