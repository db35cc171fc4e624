"""A screenshot's elements, put together from its lines, surfaces and graphics."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from uxgauge.model.element import RGB, Element, Style
from uxgauge.model.geometry import Box
from uxgauge.model.screen import Layout, View, Viewport
from uxgauge.model.styles import StyleKind, StyleUse
from uxgauge.readers.pixels.canvas import Canvas
from uxgauge.readers.pixels.controls import TALLEST_BUTTON, with_controls
from uxgauge.readers.pixels.dimmed import front_panel
from uxgauge.readers.pixels.flaws import SHARP_SCALE, with_flaws
from uxgauge.readers.pixels.lines import find_lines
from uxgauge.readers.pixels.shapes import LARGEST_ICON, Surface, are_alike, find_graphics, find_photos, find_surfaces
from uxgauge.readers.pixels.system import keyboard, with_system_styles
from uxgauge.readers.pixels.texts import snapped, text_elements

SMALLEST_BUTTON, LARGEST_LOGO = 27, 130
"""A square without words is an icon under the first, in points, and up to the second if it is too tall for a button."""
WIDEST_INSET = 48
SMALLEST_ON_PHOTO = 9
"""Smaller writing within a photo, in points, is a part of it."""


class Found(Struct, frozen=True):
    background: RGB
    elements: list[Element]
    """In no order."""
    dialog: Box | None = None
    keyboard: Box | None = None

    def is_judged(self, box: Box) -> bool:
        """Neither behind a sheet or an alert, nor on the keyboard."""
        is_behind = self.dialog is not None and box.share_in(self.dialog.grown(2, 2)) < 0.6
        return not is_behind and not (self.keyboard and box.share_in(self.keyboard) > 0.5)


def find_elements(canvas: Canvas, viewport: Viewport, *, is_component: bool = False) -> Found:
    """The status bar and the home indicator are left out, and so is text that scrolls past the top or the bottom."""
    graded = Box.between(0, viewport.safe_top, viewport.page.right, viewport.page.bottom - viewport.safe_bottom)
    lines = find_lines(canvas)
    line_boxes = [canvas.box(line.rect) for line in lines]
    background, surfaces = find_surfaces(canvas, line_boxes)
    graphics = list(find_graphics(canvas, line_boxes, surfaces))
    photos = [box for box in find_photos(canvas, line_boxes) if not any(box.share_in(each) > 0.9 for each in graphics)]
    graphics = [*photos, *(box for box in graphics if not any(box.share_in(photo) > 0.8 for photo in photos))]
    logos = [box for box in graphics if max(box.width, box.height) <= LARGEST_LOGO]
    kept = [
        line
        for line, box in zip(lines, line_boxes, strict=True)
        if is_component or (graded.holds(box, 2) and line.rect[1] > 0 and line.rect[3] < canvas.height)
        if line.size >= SMALLEST_ON_PHOTO * canvas.scale or not any(photo.holds(box) for photo in photos)
        if not any(logo.grown(-3, -3).holds(box) and box.area < 0.25 * logo.area for logo in logos)
    ]
    texts = text_elements(canvas, kept)
    shapes = [each for each in _shapes(surfaces, graphics, texts) if each.box.share_in(graded) > 0.3]
    elements = with_flaws(canvas, [*shapes, *texts], kept, viewport, scrolls=not is_component)
    if viewport.touch and viewport.scale >= SHARP_SCALE:
        elements = with_system_styles(elements, viewport, lossy=canvas.lossy)
    found = Found(background, elements)
    if not is_component:
        keys = keyboard(canvas, [each.box for each in surfaces], viewport.page) if viewport.touch else None
        above_keys = Box.between(0, graded.y, graded.right, keys.y) if keys else graded
        found = _judged(replace(found, keyboard=keys))
        found = _judged(replace(found, dialog=front_panel(canvas, found.elements, above_keys)))
    return replace(found, elements=with_controls(found.elements, viewport))


def _judged(found: Found) -> Found:
    return replace(found, elements=[each for each in found.elements if found.is_judged(each.box)])


def _shapes(surfaces: Sequence[Surface], graphics: Sequence[Box], texts: Sequence[Element]) -> Iterator[Element]:
    def holds_text(box: Box) -> bool:
        return any(each.box.share_in(box) > 0.7 for each in texts)

    switches = [box for box in (*graphics, *(each.box for each in surfaces)) if _is_switch(box) and not holds_text(box)]
    for box in (box for at, box in enumerate(switches) if not any(box & other for other in switches[:at])):
        yield _element(box, role="switch", style=Style(border=(128, 128, 128, 1.0), radius=box.height / 2))
    graphics = [box for box in graphics if not any(box & switch for switch in switches)]
    pictures = [box for box in graphics if max(box.width, box.height) > LARGEST_ICON]
    for each in surfaces:
        box = each.box
        is_cell = any(are_alike(each, other) for other in surfaces)
        in_picture = any(box.share_in(picture) > 0.7 for picture in (*pictures, *switches))
        if (in_picture and not holds_text(box)) or not (each.stands_out or (each.border and not is_cell)):
            continue
        marks = [mark for mark in graphics if mark.share_in(box) > 0.7]
        squarish = box.short_side > 0.8 * max(box.width, box.height)
        is_icon = box.short_side < SMALLEST_BUTTON or (marks and TALLEST_BUTTON < box.short_side <= LARGEST_LOGO)
        if squarish and is_icon and not holds_text(box):
            graphics = [*(mark for mark in graphics if mark not in marks), box]
        else:
            border = (*each.border, 1.0) if each.border and not is_cell else None
            style = Style(fill=(*each.fill, 1.0), border=border, radius=each.radius)
            yield _element(box, role="cell" if is_cell else None, style=style)
    for box in graphics:
        yield replace(_element(box), media="picture" if max(box.width, box.height) > LARGEST_ICON else "icon")


def _is_switch(box: Box) -> bool:
    """The system's own, as iOS draws it before version 26 and since."""
    return any(abs(box.width - width) <= 4 and abs(box.height - height) <= 4 for width, height in ((51, 31), (63, 28)))


def _element(box: Box, *, role: str | None = None, style: Style | None = None) -> Element:
    return Element(locator="", box=box, visible=box, origin="pixels", role=role, style=style or Style())


def arranged(found: Found, viewport: Viewport, shot: str, *, has_tree: bool = False) -> Layout:
    """In paint order, each within the smallest surface or control around it, and named by its place."""
    page, viewport = viewport.page, replace(viewport, dialog=found.dialog)
    background, elements = found.background, _judged(found).elements
    root = Element(locator="screen", box=page, visible=page, shown=viewport.box, origin="pixels")
    placed = [replace(root, style=Style(fill=(*background, 1.0)), exposed=has_tree or None)]
    holders: list[int] = []
    for each in sorted(elements, key=lambda each: (not (each.control or each.style.painted), -each.box.area)):
        parent = next((at for at in reversed(holders) if each.box.share_in(placed[at].box) > 0.6), 0)
        if each.media == "icon" and placed[parent].style.fill and placed[parent].box.area < 4 * each.box.area:
            tile = placed[parent]  # a coloured tile behind a row's icon is an illustration, not part of the palette
            placed[parent] = tile if tile.control else replace(tile, media="picture")
        if each.control or each.style.painted:
            holders.append(len(placed))
        kind = each.control.kind if each.control else "text" if each.text else each.media or "box"
        words = each.text.content[:24] if each.text else each.control.label[:24] if each.control else ""
        placed.append(
            replace(
                each,
                locator=each.locator or f"{kind} at {each.box.x:.0f},{each.box.y:.0f}",
                key=each.key or f"{kind} {words or f'{each.box.width // 8:.0f}x{each.box.height // 8:.0f}'}",
                shown=each.visible and each.visible & viewport.box,
                parent=parent,
            )
        )
    views = (View(box=page, image=shot),)
    return Layout(viewport=viewport, elements=tuple(placed), styles=_style_uses(placed), views=views, css=False)


def _style_uses(elements: Sequence[Element]) -> tuple[StyleUse, ...]:
    """The design values that can be measured. A glyph's side bearing blurs an inset by about a point."""
    rounded = [each for each in elements if each.style.radius and not each.media]
    radii = snapped(((each.style.radius, 1) for each in rounded), 1.35)
    uses: list[tuple[StyleKind, str | float, Element]] = [
        ("radius", "pill" if each.style.radius > 0.4 * each.box.short_side else round(radii[each.style.radius]), each)
        for each in rounded
    ]
    for each in elements[1:]:
        if each.text:
            uses.append(("font-size", each.text.size, each))
        outer = elements[each.parent or 0]
        inset = min(each.box.x - outer.box.x, outer.box.right - each.box.right)
        centred = each.text and abs(each.box.centre[0] - outer.box.centre[0]) < 2
        if (each.text or each.style.painted) and not (outer.control or centred) and 2 < inset <= WIDEST_INSET:
            slack = (-0.75, 2.0) if each.text else (-0.75, 0.75)
            step = 4 * round((inset - sum(slack) / 2) / 4)
            uses.append(("spacing", float(step if slack[0] <= inset - step <= slack[1] else round(inset)), each))
    shared = Counter((kind, value) for kind, value, _ in uses)
    return tuple(StyleUse(kind, value, shared[kind, value] > 1, each.locator) for kind, value, each in uses)
