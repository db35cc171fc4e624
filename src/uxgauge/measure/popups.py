"""What floats over the page for a while: open menus, lists of options, popovers, tooltips and toasts."""

import re
from collections import defaultdict
from collections.abc import Sequence

from msgspec import Struct

from uxgauge.measure.memo import per_screen
from uxgauge.measure.occlusion import OPAQUE, WHOLLY
from uxgauge.model.element import Element
from uxgauge.model.geometry import Box
from uxgauge.model.screen import Screen, ancestors, lineage

DIALOG_ROLES = frozenset({"dialog", "alertdialog"})
POPUP_ROLES = frozenset({"menu", "listbox", "tooltip"})
ITEM_ROLES = frozenset({"menuitem", "menuitemcheckbox", "menuitemradio", "option"})
LIVE_ROLES = frozenset({"status", "alert", "log"})
OPENER_GAP = 24
"""A popup lies within this many points of the control that opened it."""
FILLS = 0.8
"""A list has this share of its popup's width, and so has each item."""
TALLEST_ITEM = 72
TOAST_SHARE, TOAST_CONTROLS = 0.3, 3
"""The most of the screen's height that a toast takes, and the most controls that it has."""
PANEL_WIDTH, PANEL_HEIGHT = 120, 56
"""The least size of a floating panel, in points. A smaller box is a badge or a label."""
_DISMISSES = re.compile(
    r"^[x\u00d7\u2715\u2716]$|\b(?:close|dismiss|schlie(?:ß|ss)en|fermer|cerrar|fechar|chiudi|sluiten|закрыть)\b"
    r"|关闭|關閉|閉じる|닫기",
    re.IGNORECASE,
)


class Popup(Struct, frozen=True):
    frame: Element
    """The box that floats. The element with the role may be a list within it."""
    parts: list[Element]
    """The frame, and all that it holds."""

    @property
    def content(self) -> list[Element]:
        return [each for each in self.parts if each.visible and (each.text or each.control or each.media)]


def find_popups(elements: Sequence[Element], view: Box) -> list[Popup]:
    """In paint order. A popup is known by its role, by the control that says so, or by its shape."""
    held: dict[int, list[Element]] = defaultdict(list)
    for each in elements:
        for outer in lineage(elements, each):
            if outer.in_flow is False or outer.popup:
                held[id(outer)].append(each)
    roles = POPUP_ROLES | ITEM_ROLES  # the list itself may have no box
    framing = {id(_frame_of(elements, each)) for each in elements if each.role in roles and each.visible}
    return [
        Popup(each, parts)
        for each in elements
        if (parts := held.get(id(each))) and not is_docked(each.box, view)
        if each.popup or id(each) in framing or _is_a_hanging_list(elements, each, parts)
    ]


@per_screen
def popups(screen: Screen) -> list[Popup]:
    return find_popups(screen.elements, screen.viewport.box)


@per_screen
def _panels(screen: Screen) -> set[int]:
    """The ``id`` of each box that looks made to lie over the page: placed, opaque, with an edge and its own content."""
    elements, zoom = screen.elements, screen.viewport.zoom
    holders = {id(outer) for each in elements if each.text or each.control for outer in lineage(elements, each)}
    return {
        id(each)
        for each in elements
        if each.in_flow is False and not (each.shifted or each.control) and id(each) in holders
        if each.style.opacity >= OPAQUE and (each.style.border or each.style.shadow)
        if each.box.width >= PANEL_WIDTH * zoom and each.box.height >= PANEL_HEIGHT * zoom
        if not is_docked(each.box, screen.viewport.box)
    }


def floats_over(screen: Screen, upper: Element, lower: Element) -> bool:
    """Whether ``upper`` is part of a popup or a floating panel that lies on ``lower``.

    Boxes of one look in one parent are cards that collide.
    """
    frames = _panels(screen) | {id(each.frame) for each in popups(screen)}
    around = list(lineage(screen.elements, lower))
    return any(
        not any(each is frame or (each.parent == frame.parent and _look_alike(each, frame)) for each in around)
        for frame in lineage(screen.elements, upper)
        if id(frame) in frames and frame.layer > lower.layer and frame.box & lower.box
    )


def _look_alike(one: Element, other: Element) -> bool:
    return one.style.painted and one.style == other.style


def _frame_of(elements: Sequence[Element], element: Element) -> Element | None:
    frame = next((outer for outer in lineage(elements, element) if outer.in_flow is False), None)
    return frame if frame and element.box.width >= FILLS * frame.box.width else None


def _is_a_hanging_list(elements: Sequence[Element], frame: Element, parts: Sequence[Element]) -> bool:
    """A bare box may place the popup, and one of the same size within it paint it."""
    if not _has_items(frame, parts):
        return False
    faces = (each for each in parts if each.style.painted and not each.control and each.box.holds(frame.box, 2))
    return hangs_at_a_control(elements, frame, next(faces, frame))


def _has_items(frame: Element, parts: Sequence[Element]) -> bool:
    return any(
        each.control and each.box.width >= FILLS * frame.box.width and each.box.height <= TALLEST_ITEM for each in parts
    )


def hangs_at_a_control(elements: Sequence[Element], panel: Element, face: Element | None = None) -> bool:
    """It is an opaque box with an edge, out of the flow, right below or above a control."""
    style, box = (face or panel).style, panel.box
    if panel.control or panel.in_flow is not False or style.opacity < OPAQUE or not (style.border or style.shadow):
        return False
    return any(
        each.box.x < box.right and box.x < each.box.right and each.box.height <= TALLEST_ITEM
        for each in elements
        if each.control and -2 <= max(box.y - each.box.bottom, each.box.y - box.bottom) <= OPENER_GAP
        if each.layer <= panel.layer and not any(outer is panel for outer in ancestors(elements, each))
    )


def is_docked(box: Box, view: Box) -> bool:
    """It meets two edges of the screen, as a bar, a sheet or a drawer does, also while it is closed."""
    across = [abs(own - edge) <= 1 for own in (box.x, box.right) for edge in (view.x, view.right)]
    down = [abs(own - edge) <= 1 for own in (box.y, box.bottom) for edge in (view.y, view.bottom)]
    return sum(across + down) >= 2


def is_live(elements: Sequence[Element], element: Element) -> bool:
    return any(outer.live or outer.role in LIVE_ROLES for outer in lineage(elements, element))


def dismisses(name: str) -> bool:
    """Whether a button of this name closes what it is on."""
    return bool(_DISMISSES.search(name))


@per_screen
def _contents(screen: Screen) -> dict[int, list[Element]]:
    """By the ``id`` of each box, the texts and controls within it."""
    found: dict[int, list[Element]] = defaultdict(list)
    for each in screen.elements:
        for outer in ancestors(screen.elements, each) if each.visible and (each.text or each.control) else ():
            found[id(outer)].append(each)
    return dict(found)


def is_laid_over(screen: Screen, cover: Element, lower: Element, share: float) -> bool:
    """Whether a placed box with content of its own seems to have been opened over what it hides.

    It has a button that closes it, or it is a drawer with a shadow, or a menu of several controls that floats free. Or
    it moves with the page and hides all of the thing, so that no collision shows.
    """
    around, view = list(lineage(screen.elements, lower)), screen.viewport.box
    frame = next((each for each in lineage(screen.elements, cover) if each.in_flow is False), None)
    if frame is None or frame.shifted or frame.control or not (held := _contents(screen).get(id(frame))):
        return False
    if any(each is frame or (each.parent == frame.parent and _look_alike(each, frame)) for each in around):
        return False
    names = [(each.name or "", each.control.label) for each in held if each.control]
    if any(dismisses(name) for both in names for name in both):
        return True
    if is_docked(frame.box, view):
        return bool(cover.style.shadow or frame.style.shadow) and frame.box.height > max(
            frame.box.width, view.height / 2
        )
    is_a_menu = (
        len(names) > 1
        and frame.box.height >= PANEL_HEIGHT * screen.viewport.zoom
        and frame.box.width < FILLS * view.width
    )
    return is_a_menu or (frame.anchor == lower.anchor and share >= WHOLLY)


def is_toast(screen: Screen, element: Element) -> bool:
    """Whether it is part of a small pinned message that goes away.

    A message that is announced is one if it has a button, or floats free of the screen's edges. Any other must float,
    and have a button that dismisses it. A bar is none for holding a live count.
    """
    elements, view = screen.elements, screen.viewport.box
    pinned = (each for each in lineage(elements, element) if each.anchor == element.anchor and each.style.filled)
    cards = [each for each in pinned if each.box.height <= TOAST_SHARE * view.height]
    if element.anchor is None or not cards:
        return False
    parts = [each for each in elements if any(outer is cards[-1] for outer in lineage(elements, each))]
    words = [(each, len(each.text.content)) for each in parts if each.text]
    buttons = [
        (each.name or "", each.control.label) for each in parts if each.control and each.control.kind == "button"
    ]
    floats = not is_docked(cards[-1].box, view)
    if 2 * sum(length for each, length in words if is_live(elements, each)) > sum(length for _, length in words):
        return floats or bool(buttons)
    is_small = sum(bool(each.control) for each in parts) <= TOAST_CONTROLS
    return floats and is_small and any(dismisses(name) for names in buttons for name in names)
