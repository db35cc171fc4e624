"""An open modal dialog, menu, list of options or popover is the screen, so what lies behind it is left out."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from uxgauge.measure.occlusion import OPAQUE, OVERLAY_SHARE, VEIL, hides_page
from uxgauge.measure.popups import DIALOG_ROLES, OPENER_GAP, find_popups, hangs_at_a_control, is_docked, is_live
from uxgauge.measure.scrolling import is_fixed
from uxgauge.model.element import Element
from uxgauge.model.evidence import Violation
from uxgauge.model.geometry import Box
from uxgauge.model.screen import Layout, lineage
from uxgauge.model.styles import StyleUse

_OF_THE_OUTLINE = frozenset({"landmark-one-main", "page-has-heading-one", "region", "bypass"})
"""axe's rules on a page's outline. axe itself leaves them out behind a dialog, but not behind a menu."""
MOST_OPENERS = 3
"""A modal list leaves its own controls in reach: a field, and the buttons that clear and open it."""
STRAY_TEXTS = 2
"""A backdrop may hold this many texts beside its dialog. With more it is the app's own frame, around a popover."""
SMALLEST_PANEL = 100
"""A box on a backdrop that has no dialog's role counts as one from this height, in points. A lower one is a bar."""


def in_front(layout: Layout) -> Layout:
    """The open modal dialog or popup alone, with its box as ``viewport.dialog``. Else the layout as it is."""
    if (found := _modal(layout)) is None:
        return layout
    dialog, front = found
    elements, viewport = layout.elements, layout.viewport
    kept = [at for at, each in enumerate(elements) if each.parent is None or id(each) in front]
    inside = [each for each in elements if each.parent is not None and _is_within(elements, each, dialog)]
    scrolling = (
        each.visible for each in inside if each.visible and each.scroller is None and not is_fixed(elements, each)
    )
    page = Box.around((viewport.box, *scrolling))
    moved = {old: new for new, old in enumerate(kept)}
    return replace(
        layout,
        viewport=replace(viewport, page=page, dialog=_panel(dialog, inside, viewport.box) & viewport.safe),
        elements=tuple(relinked(elements, elements[at], moved, page) for at in kept),
        styles=layout.styles and _styles_of(layout.styles, inside),
        violations=layout.violations and _violations_in(layout.violations, elements, front, inside),
    )


def _modal(layout: Layout) -> tuple[Element, set[int]] | None:
    """The topmost dialog or popup that shuts off the page, and the ``id`` of each element that it leaves in reach."""
    elements, view = layout.elements, layout.viewport.box
    backdrops = [
        each
        for each in elements
        if view.share_in(each.box) >= OVERLAY_SHARE and (each.solid or hides_page(each))
        if is_fixed(elements, each) or (each.in_flow is False and _dims(each))
    ]
    covering = {id(elements[each.cover.by]) for each in elements if each.cover and each.cover.kind == "overlay"}
    catching = [each for each in backdrops if id(each) in covering or _dims_the_page(layout, each)]
    dialogs = [each for each in elements if each.role in DIALOG_ROLES and each.shown and each.origin == "dom"]
    dialogs = dialogs or _unnamed_dialogs(elements, backdrops)
    popups = [
        each
        for each in find_popups(elements, view)
        if each.frame.shown and not any(part.role in (*DIALOG_ROLES, "tooltip") for part in each.parts)
        if all(each.frame.layer >= dialog.layer and each.frame is not dialog for dialog in dialogs)
    ]
    if popups:  # a menu and its submenus are in front together
        top, inside = popups[-1].frame, {id(part) for each in popups for part in _unless_hidden(each.parts)}
        own = [each for each in catching if all(each.layer > dialog.layer for dialog in dialogs)]
        if front := _left_in_reach(elements, top, inside, backdrops, own):
            return top, front
    for dialog in reversed(dialogs or _unnamed_popovers(elements, catching, view)):
        inside = {id(each) for each in elements if _is_within(elements, each, dialog)}
        if front := _left_in_reach(elements, dialog, inside, backdrops, backdrops):
            return dialog, front
    return None


def _dims_the_page(layout: Layout, sheet: Element) -> bool:
    """Where only boxes scroll, a backdrop need not be fixed. Unlike a tint on a photo, it lies over controls."""
    is_whole = _dims(sheet) and layout.viewport.page.share_in(sheet.box) >= OVERLAY_SHARE
    below = (each for each in layout.elements if each.control and each.shown and each.layer < sheet.layer)
    return is_whole and any(not _is_within(layout.elements, each, sheet) for each in below)


def _dims(sheet: Element) -> bool:
    return sheet.solid and VEIL <= sheet.style.opacity < OPAQUE


def _unless_hidden(parts: Sequence[Element]) -> Sequence[Element]:
    return parts if {each.exposed for each in parts} - {None} != {False} else ()


def _left_in_reach(
    elements: Sequence[Element], panel: Element, inside: set[int], sheets: Sequence[Element], own: Sequence[Element]
) -> set[int] | None:
    """None unless the panel is modal. Of the ``sheets`` that fill the screen, one of ``own`` may be its backdrop."""
    if not any(each.shown and (each.text or each.control) for each in elements if id(each) in inside):
        return None
    rest = [each for each in elements if id(each) not in inside and (each.text or each.control)]
    held = inside & set(map(id, own))  # the role may be on a wrapper around both the backdrop and the panel
    below = [each for each in sheets if each.layer <= panel.layer or id(each) in held]
    below = [each for each in below if is_fixed(elements, each) or not _is_a_tint(each, rest)]
    if below:
        floor = below[-1].layer
        rest = [each for each in rest if each.layer >= floor]
        strays = sum(bool(each.text) and each.layer <= panel.layer for each in rest)
        if strays <= STRAY_TEXTS and any(each is below[-1] for each in own):
            return inside | {id(each) for each in elements if each.layer >= floor}
    if not _is_hidden_for(elements, panel, rest):
        return None
    over = [each for each in rest if each.exposed and each.layer > panel.layer and each.anchor is not None]
    wrappers = (outer for each in over for outer in lineage(elements, each) if outer.layer > panel.layer)
    return inside | set(map(id, wrappers))


def _is_hidden_for(elements: Sequence[Element], panel: Element, page: Sequence[Element]) -> bool:
    """The page is inert, or hidden from screen readers, but for the panel's own controls and for live messages."""
    hidden = [each for each in page if each.exposed is False]
    exposed = [each for each in page if each.exposed and not is_live(elements, each)]
    if not exposed:
        return bool(page) and (bool(hidden) or panel.role in DIALOG_ROLES)
    openers = [each for each in exposed if each.control and each.box.gap_to(panel.box) <= OPENER_GAP][:MOST_OPENERS]
    strays = [each for each in exposed if not any(_is_within(elements, each, opener) for opener in openers)]
    if any(each.control for each in strays):
        return False
    return len(hidden) > len(strays) and (len(strays) <= STRAY_TEXTS or any(each.control for each in hidden))


def _unnamed_popovers(elements: Sequence[Element], backdrops: Sequence[Element], view: Box) -> list[Element]:
    """The largest opaque box on a backdrop, if the page is hidden or dimmed for it, or it hangs at a control."""
    panels = [
        each
        for each in (elements if backdrops else ())
        if each.layer >= backdrops[-1].layer and each.style.opacity >= OPAQUE and each.in_flow is False
        if each.shown and not each.control and not is_docked(each.box, view)
    ]
    if not panels:
        return []
    panel = max(panels, key=lambda each: each.box.area)
    behind = [each for each in elements if each.cover and each.cover.kind == "overlay"]
    is_meant = _is_hidden_for(elements, panel, behind) or hangs_at_a_control(elements, panel)
    is_operated = any(each.control and _is_within(elements, each, panel) for each in elements)
    return [panel] if is_meant or (is_operated and _dims(backdrops[-1])) else []


def _unnamed_dialogs(elements: Sequence[Element], backdrops: Sequence[Element]) -> list[Element]:
    """The largest opaque box with a control in it that lies on a backdrop which dims the page."""
    dimming = [each for each in backdrops if hides_page(each) and each.style.opacity < 1 and is_fixed(elements, each)]
    if not dimming or not any(each.cover and each.cover.kind == "overlay" for each in elements):
        return []
    panels = [
        outer
        for each in elements
        if each.control and each.shown
        for outer in lineage(elements, each)
        if outer.style.opacity >= OPAQUE and outer.box.height >= SMALLEST_PANEL and outer is not dimming[-1]
        if outer.layer > dimming[-1].layer or _is_within(elements, outer, dimming[-1])
    ]
    return sorted(panels, key=lambda each: each.box.area)[-1:]


def _is_a_tint(sheet: Element, page: Sequence[Element]) -> bool:
    """The page's own words lie on it, as a headline does on a darkened photo."""
    return any(each.text and each.shown and each.layer >= sheet.layer for each in page)


def _is_within(elements: Sequence[Element], element: Element, outer: Element) -> bool:
    return any(each is outer for each in lineage(elements, element))


def _panel(dialog: Element, inside: Sequence[Element], view: Box) -> Box:
    """What a user takes for the dialog. The element that has the role may be a clear or a dim sheet around that."""
    if dialog.shown and dialog.style.opacity >= OPAQUE:
        return dialog.shown
    return Box.around(
        each.shown
        for each in inside
        if each.shown
        and (each.text or each.control or each.style.opacity >= OPAQUE or view.share_in(each.box) < OVERLAY_SHARE)
    )


def relinked(elements: Sequence[Element], element: Element, moved: Mapping[int, int], page: Box) -> Element:
    """The element for a layout that keeps only some elements. ``moved`` has their new indices by their old ones."""
    if element.parent is None:
        return replace(element, box=page, visible=page)
    parent: int | None = element.parent
    while parent is not None and parent not in moved:
        parent = elements[parent].parent
    cover = element.cover
    return replace(
        element,
        parent=None if parent is None else moved[parent],
        scroller=None if element.scroller is None else moved.get(element.scroller),
        anchor=None if element.anchor is None else moved.get(element.anchor),
        cover=replace(cover, by=moved[cover.by]) if cover and cover.by in moved else None,
    )


def _styles_of(uses: Sequence[StyleUse], inside: Sequence[Element]) -> tuple[StyleUse, ...]:
    """Uses are in the order of the tree, so those of the dialog and of its wrappers are one run."""
    places = {each.locator for each in inside}
    run = [at for at, use in enumerate(uses) if use.place in places]
    return tuple(uses[run[0] : run[-1] + 1]) if run else ()


def _violations_in(
    nodes: Sequence[Violation], elements: Sequence[Element], front: set[int], inside: Sequence[Element]
) -> tuple[Violation, ...]:
    """Those of the dialog and of the whole document. A node that is no element, such as a list, goes by its box."""
    is_in_front = {each.key: id(each) in front for each in elements if each.parent is not None}
    bounds = Box.around(each.box for each in inside)
    held = [each.box for each in inside if each.text or each.control or each.media]

    def counts(node: Violation) -> bool:
        if node.rule in _OF_THE_OUTLINE:
            return False
        if node.key in is_in_front:
            return is_in_front[node.key]
        if node.box is None:
            return not node.key or node.locator.startswith("html")
        return bounds.holds(node.box) and any(map(node.box.holds, held))

    return tuple(filter(counts, nodes))
