"""Open popups that have lost items to a box around them, or to the screen's edge."""

from collections.abc import Iterator

from uxgauge.measure.occlusion import OPAQUE
from uxgauge.measure.popups import Popup, popups
from uxgauge.model.geometry import Box
from uxgauge.model.screen import Screen

LEAST_ITEM = 16
"""A cut takes an item if it goes this many points deeper than the popup's padding."""


def cut_popups(screen: Screen) -> Iterator[tuple[Popup, float]]:
    """Each with the share of it that is lost."""
    for popup in popups(screen):
        frame = popup.frame
        if frame.cover or frame.origin != "dom":
            continue
        if frame.visible is None:
            yield popup, 1.0
        elif _is_a_panel(popup) and _loses_items(popup, frame.visible, LEAST_ITEM * screen.viewport.zoom):
            yield popup, 1 - frame.visible.area / frame.box.area


def _is_a_panel(popup: Popup) -> bool:
    """The track of a carousel or of a wheel may have the role of a list too, but has no fill of its own."""
    box = popup.frame.box
    return popup.frame.popup or any(each.style.opacity >= OPAQUE and each.box.holds(box, 4) for each in popup.parts)


def _loses_items(popup: Popup, visible: Box, least: float) -> bool:
    box, shown = popup.frame.box, [each.box for each in popup.content]
    above, below = visible.y - box.y, box.bottom - visible.bottom
    if not any(line.visible for each in popup.parts if each.text for line in each.text.lines):
        return max(above, below, box.width - visible.width) > least
    # What is lost is not in the layout, so the padding at the end that shows stands for that at the other.
    content = Box.around(shown or [visible])
    return below > max(content.y - box.y, 0) + least or above > max(box.bottom - content.bottom, 0) + least
