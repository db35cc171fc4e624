"""The contrast of what is not text, from the pixels: a field's edge, a checkbox, an icon, the marks of a chart."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Sequence
from typing import TYPE_CHECKING, Literal
from unicodedata import east_asian_width

import numpy as np
from msgspec import Struct

from uxgauge.measure.color import luminance, over, ratio, rgb_of
from uxgauge.measure.contrast import readings_by_id
from uxgauge.measure.controls import controls
from uxgauge.measure.memo import per_screen
from uxgauge.measure.texts import is_language
from uxgauge.model.element import RGB, RGBA, Element
from uxgauge.model.geometry import Box
from uxgauge.model.screen import Screen, ancestors, lineage

if TYPE_CHECKING:
    from uxgauge.model.screen import Pixels

Kind = Literal["field", "toggle", "icon", "chart"]

EDGE, REACH, WRAPPER = 3, 12, 32
"""In points: a field's edge lies within the first of its box, an underline within the second, a wrapper the third."""
LARGEST_TOGGLE = Box(0, 0, 72, 44)
EDITOR = 0.4
"""A field that fills this share of a frame is an editor's text, and the rest its toolbar."""
SMALLEST_MARK = 6
GRIP = 16
"""The handle that resizes a text area fills so many points of its corner, and does not show where the field is."""
EVEN, EVEN_SHARE = 10, 0.85
"""A row of pixels is a line if this share of them is within so many levels, of 255, of its median."""
BLANK = 6
"""Pixels that differ by no more than this, of 255, show nothing."""
CROSSING = 4
"""Where thin strokes cross or turn, up to so many squares of 2 x 2 pixels have one colour."""
FADED = 1.2
"""Marks with less contrast than this cannot be read as a chart."""
THIN_COVERAGE = 0.55
"""At one pixel to the point, a thin stroke may fill only this much of any pixel."""
_LOGO = re.compile(r"\blogo\b", re.IGNORECASE)
"""WCAG exempts logos."""
_TOGGLES = frozenset({"checkbox", "radio", "switch"})


class Mark(Struct, frozen=True):
    """The strongest contrast that shows an element."""

    element: Element
    kind: Kind
    box: Box
    foreground: RGB
    background: RGB
    blank: bool
    """Nothing at all shows in its place."""
    blurred: bool = False
    """The picture is so coarse that the true colour may be stronger."""
    has_content: bool = False
    """A field shows a value, a placeholder, an icon or the arrow of a select."""
    is_empty_outline: bool = False
    """It is an empty text field that is drawn with a border, whatever placeholder or icon it has."""

    @property
    def ratio(self) -> float:
        return ratio(self.foreground, self.background)

    @property
    def best_ratio(self) -> float:
        """The most that it may have."""
        stronger = rgb_of(self.background + np.subtract(self.foreground, self.background) / THIN_COVERAGE)
        return ratio(stronger, self.background) if self.blurred else self.ratio


class Patch(Struct, frozen=True):
    pixels: Pixels
    scale: float


def patch_at(screen: Screen, element: Element, box: Box, *, without_text: bool = False) -> Patch | None:
    """The pixels of a box on or around an element: from the first screen, which is the sharpest, else from its view."""
    if not without_text and element.shown and element.visible and element.shown.holds(element.visible):
        image, window = screen.pixels, screen.viewport.box
    elif element.view is not None:
        view = screen.layout.views[element.view]
        if (name := view.bare if without_text else view.image) is None:
            return None
        image, window = screen.picture(name), view.box
    else:
        return None
    if (part := box & window) is None:
        return None
    scale, part = image.shape[1] / window.width, part.moved(-window.x, -window.y)
    pixels = image[
        round(part.y * scale) : round(part.bottom * scale), round(part.x * scale) : round(part.right * scale)
    ]
    return Patch(pixels, scale) if pixels.size else None


def is_faded(patch: Patch, colors: Sequence[RGBA]) -> bool:
    """Whether a chart's marks all have nearly the colour behind them. Its axes and labels may still show."""
    behind = _surround(patch.pixels)
    return bool(colors) and all(ratio(over(each, behind), behind) < FADED for each in colors)


def is_blank(patch: Patch | None) -> bool:
    return patch is not None and bool(np.ptp(patch.pixels, axis=(0, 1)).max() <= BLANK)


@per_screen
def marks(screen: Screen) -> list[Mark]:
    """For each enabled control that no words show, and each chart, that a picture shows whole and uncovered."""
    parts: dict[int, list[Element]] = defaultdict(list)
    for element in screen.elements:
        for outer in lineage(screen.elements, element) if element.visible else ():
            if outer.control:
                parts[id(outer)].append(element)
    found = []
    for element in sorted(screen.elements, key=lambda each: each.view or 0):  # so each picture is decoded once
        control = element.control
        if element.origin != "dom" or element.cover or not (element.visible and element.visible.holds(element.box, 2)):
            continue
        if element.chart is not None:
            found.append(_chart(screen, element))
        elif control and control.enabled and control.kind == "field":
            found.append(_field(screen, element))
        elif control and control.enabled and element.role in _TOGGLES:
            found.append(_toggle(screen, element, parts[id(element)]))
        elif control and control.enabled and control.kind != "toggle":
            found.append(_icon(screen, element, parts[id(element)]) or _symbol(screen, element, parts[id(element)]))
    return [mark for mark in found if mark]


def _field(screen: Screen, field: Element) -> Mark | None:
    """By its upper and its lower edge, of which the stronger counts. A wrapper may draw them in its place."""
    box, frames = field.box, [field]
    frames += [
        outer
        for outer in ancestors(screen.elements, field)
        if outer.style.painted and outer.box.holds(box)
        if outer.box.height <= box.height + 2 * WRAPPER or (outer.style.border and box.area >= EDITOR * outer.box.area)
    ][:1]
    if box.short_side < 2 * SMALLEST_MARK or field.style.shaped:
        return None
    outline = Box.around(each.box for each in frames)
    column = [each.box for each, _ in controls(screen) if each.box.x < box.right and each.box.right > box.x]
    above = min((outline.y - other.bottom for other in column if other.bottom <= outline.y + 1), default=REACH)
    below = min((other.y - outline.bottom for other in column if other.y >= outline.bottom - 1), default=REACH)
    left, right = box.x + 0.15 * box.width, box.right - 0.15 * box.width
    strips = (
        Box.between(left, outline.y - min(max(above - 1, EDGE), REACH), right, box.y + EDGE),
        Box.between(left, box.bottom - EDGE, right, outline.bottom + min(max(below - 1, EDGE), REACH)),
    )
    upper, lower = (patch_at(screen, field, strip) for strip in strips)
    if upper is None or lower is None:
        return None
    sides = [_lines_in(upper.pixels[::-1], upper.scale), _lines_in(lower.pixels, lower.scale)]
    if not all(sides):
        return None
    foreground, background = max((_extremes(np.array(side), side[-1]) for side in sides), key=lambda pair: ratio(*pair))
    grip = GRIP if box.height > LARGEST_TOGGLE.height else -EDGE
    without_grip = Box.between(outline.x - EDGE, outline.y - EDGE, outline.right + EDGE, outline.bottom - grip)
    is_empty = field.text.kind == "placeholder" if field.text else field.role != "combobox"
    borders = [over(each.style.border, background) for each in frames if each.style.border]
    return Mark(
        field,
        "field",
        outline,
        max((foreground, *borders), key=lambda color: ratio(color, background)),
        background,
        blank=ratio(foreground, background) < 1.05 and is_blank(patch_at(screen, field, without_grip)),
        blurred=upper.scale < screen.viewport.scale and not borders,
        has_content=field.role == "combobox" or any(_shows_in(each, outline) for each in screen.elements),
        is_empty_outline=bool(borders) and is_empty,
    )


def _shows_in(element: Element, outline: Box) -> bool:
    """Text is judged by its lines, since the paragraph that holds a field and its label is mostly the field."""
    boxes = [each.box for each in element.text.lines] if element.text else [element.box] * (element.media == "icon")
    return bool(element.visible) and any(each.share_in(outline) > 0.5 for each in boxes)


def _lines_in(rows: Pixels, scale: float) -> list[RGB]:
    """The colour of each even row, from within the field outward; none if a photo or words lie at its very edge."""
    medians = np.median(rows, axis=1)
    even = (np.abs(rows - medians[:, None]).max(axis=2) <= EVEN).mean(axis=1) >= EVEN_SHARE
    return [rgb_of(row) for row in medians[even]] if even[: round((EDGE + 1.5) * scale)].all() else []


def _toggle(screen: Screen, toggle: Element, parts: Sequence[Element]) -> Mark | None:
    """Its box, circle or track. One that is drawn as a button with words, or as a picture, needs none."""
    if any(each.text and each.box.holds(toggle.box, EDGE) and each.style.painted for each in parts):
        return None
    boxes = [
        each.box
        for each in parts
        if (each.style.painted or each.media) and not each.text and each.box.short_side >= SMALLEST_MARK
        if _fits_a_toggle(each.box)
    ]
    return _strongest(screen, toggle, "toggle", box) if boxes and _fits_a_toggle(box := Box.around(boxes)) else None


def _fits_a_toggle(box: Box) -> bool:
    return box.width <= LARGEST_TOGGLE.width and box.height <= LARGEST_TOGGLE.height


def _icon(screen: Screen, control: Element, parts: Sequence[Element]) -> Mark | None:
    icons = [each for each in parts if each.media == "icon" and each.box.short_side >= SMALLEST_MARK]
    if not icons or (control.control and control.control.label.isalnum()):
        return None
    if any(each.text or each.media == "picture" or _LOGO.search(each.name or "") for each in parts):
        return None
    mark = _strongest(screen, control, "icon", Box.around(each.box for each in icons))
    # An image file that shows nothing may only have been blocked.
    return None if mark is None or (mark.ratio < 1.05 and any(each.style.image for each in icons)) else mark


def _symbol(screen: Screen, control: Element, parts: Sequence[Element]) -> Mark | None:
    """A character that is all that a control shows, such as X for Close. An emoji has its own colours."""
    shown = [each for each in parts if each.text or each.media]
    if len(shown) != 1 or not (words := shown[0].text) or is_language(screen, shown[0], words):
        return None
    if any(east_asian_width(each) == "W" or each == "\ufe0f" or ord(each) > 0xFFFF for each in words.content):
        return None
    reading = readings_by_id(screen).get(id(shown[0]))
    if reading is None or reading.state != "measured" or words.disabled:
        return None
    return Mark(control, "icon", reading.box, reading.foreground, reading.background, blank=False)


def _strongest(screen: Screen, element: Element, kind: Kind, box: Box) -> Mark | None:
    if (patch := patch_at(screen, element, box.grown(2, 2))) is None:
        return None
    foreground, background = _extremes(patch.pixels.reshape(-1, 3), _surround(patch.pixels))
    solid = np.abs(patch.pixels.astype(np.int16) - foreground).max(axis=2) <= BLANK
    is_thick = (solid[1:, 1:] & solid[:-1, 1:] & solid[1:, :-1] & solid[:-1, :-1]).sum() > CROSSING
    blank = is_blank(patch) and (kind == "toggle" or is_blank(patch_at(screen, element, element.box.grown(2, 2))))
    return Mark(element, kind, box, foreground, background, blank, blurred=patch.scale < 2 and not is_thick)


def _chart(screen: Screen, chart: Element) -> Mark | None:
    """By its strongest mark, since pale areas and tracks beside a strong line are in order."""
    if not chart.chart:
        inset = EDGE + chart.style.radius / 2  # its frame is no mark
        patch = patch_at(screen, chart, chart.box.grown(-inset, -inset), without_text=True)
        if patch is None or np.ptp(patch.pixels, axis=(0, 1)).max() <= EVEN:
            return None
        foreground, background = _extremes(patch.pixels.reshape(-1, 3), _surround(patch.pixels))
        return Mark(chart, "chart", chart.box, foreground, background, blank=False, blurred=True)
    if (patch := patch_at(screen, chart, chart.box)) is None:
        return None
    background = _surround(patch.pixels)
    foregrounds = [over(tone, background) for tone in chart.chart]
    foreground = max(foregrounds, key=lambda color: ratio(color, background))
    # The marks may stand out against each other.
    if any(ratio(one, foreground) > ratio(foreground, background) for one in foregrounds):
        background = max(foregrounds, key=lambda color: ratio(color, foreground))
    nearest = np.abs(patch.pixels.astype(np.int16) - foreground).max(axis=2).min()
    return Mark(chart, "chart", chart.box, foreground, background, blank=False) if nearest <= 4 * BLANK else None


def _surround(pixels: Pixels) -> RGB:
    return rgb_of(np.median(np.concatenate((pixels[0], pixels[-1], pixels[:, 0], pixels[:, -1])), axis=0))


def _extremes(colors: np.ndarray, around: RGB) -> tuple[RGB, RGB]:
    """The lightest and the darkest colour. The one that is more like the surroundings comes second."""
    lights = luminance(colors)
    one, other = rgb_of(colors[lights.argmin()]), rgb_of(colors[lights.argmax()])
    return (one, other) if ratio(one, around) >= ratio(other, around) else (other, one)
