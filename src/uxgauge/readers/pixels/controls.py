"""Guesses the controls of a screenshot from the conventions that users go by too."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from uxgauge.measure.color import oklch
from uxgauge.model.devices import TOUCH_TARGET
from uxgauge.model.element import Control, ControlKind, Element, Text
from uxgauge.model.geometry import Box
from uxgauge.model.screen import Viewport

TALLEST_BUTTON = 68
BAR = 64
"""How far from the top or the bottom of the safe area a bare icon is taken for a button."""
BAR_BUTTON = 34
TINTED = 0.09
TALLEST_BADGE, BADGE_TEXT = 26, 14.5
SEGMENT_HEIGHTS = (24, 34)
"""Of the chosen part of a segmented control."""


def with_controls(elements: Sequence[Element], viewport: Viewport) -> list[Element]:
    """A painted control has its real size. That of a bare one does not show, so it is not judged."""
    finder = _Finder(elements, viewport)
    painted = {id(each): control for each in finder.surfaces if (control := finder.painted(each))}
    taken = [control.areas[0] for control in painted.values() if control.kind != "toggle"]
    rows = list(finder.rows(taken))
    in_rows = {
        key
        for key, each in painted.items()
        if each.kind != "toggle"
        and _in_any(each.areas[0], [box for box in (*rows, *taken) if box is not each.areas[0]])
    }
    taken += [*rows, *(control.areas[0] for control in painted.values())]
    bare = list(finder.bare(taken))
    areas = [*rows, *(_roomy(box, [*bare, *taken]) for box in bare)]
    found = [
        replace(each, control=painted[id(each)]) if id(each) in painted.keys() - in_rows else each for each in elements
    ]
    for area in areas:
        label = " ".join(each.text.content for each in finder.within(area) if each.text)
        control = Control(kind="button", areas=(area,), label=label, system=True)
        found.append(Element(locator="", box=area, visible=area, origin="pixels", control=control))
    return found


def _in_any(box: Box, others: Sequence[Box]) -> bool:
    return any(box.share_in(other) > 0.6 for other in others)


def _roomy(box: Box, others: Sequence[Box]) -> Box:
    """Two neighbours share the space between them."""
    width = height = float(TOUCH_TARGET)
    for other in (each for each in others if each is not box):
        if other.y < box.bottom and other.bottom > box.y:
            width = min(width, box.width + box.gap_to(other))
        elif other.x < box.right and other.right > box.x:
            height = min(height, box.height + box.gap_to(other))
    return box.grown(max(0.0, width - box.width) / 2, max(0.0, height - box.height) / 2).rounded()


class _Finder:
    def __init__(self, elements: Sequence[Element], viewport: Viewport) -> None:
        self._viewport = viewport
        self.surfaces = [each for each in elements if each.style.painted and not each.media]
        self._things = [each for each in elements if each.text or each.media]
        self._icons = [each.box for each in elements if each.media]
        self._labels = [each for each in elements if each.text and len(each.text.lines) == 1]

    def within(self, box: Box) -> list[Element]:
        return [each for each in self._things if each.box.share_in(box) > 0.7]

    def painted(self, surface: Element) -> Control | None:
        box, style = surface.box, surface.style
        if box.height > TALLEST_BUTTON or box.width >= self._viewport.box.width - 2 or surface.role == "cell":
            return None
        if surface.role == "switch":
            return Control(kind="toggle", areas=(box,), system=True)
        inside = self.within(box)
        labels = [each.text for each in inside if each.text]
        if any(
            other is not surface and other.box.area > 0.2 * box.area and box.holds(other.box) for other in self.surfaces
        ):
            return None
        if len(labels) > 1 or any(len(label.lines) > 1 for label in labels):
            return None
        extent = Box.around(each.box for each in inside) if inside else None
        kind: ControlKind | None = None
        if extent is None or (box.width > 120 and min(extent.x - box.x, box.right - extent.right) < 0.2 * box.width):
            words = next((each.box for each in inside if each.text), None)
            off_centre = words is None or abs(words.centre[0] - box.centre[0]) > 0.1 * box.width
            is_field = off_centre and box.width > 120 and 24 <= box.height <= 60 and (inside or style.border)
            is_row = sum(bool(each.media) for each in inside) > 1 and box.height >= 40
            kind = "button" if is_row else "field" if is_field else None
        if not kind and extent and abs(extent.centre[0] - box.centre[0]) < 0.2 * box.width:
            padded = box.width - extent.width >= 10  # a word of code on a tint is no button
            kind = "button" if (padded if labels else box.width < 2 * box.height) else None
        if kind is None or (extent and self._is_decoration(box, extent, labels)):
            return None
        label = "".join(label.content for label in labels)
        return Control(kind=kind, areas=(box,), label=label, system=self._is_segment(box) or self._is_in_bar(box))

    def _is_decoration(self, box: Box, extent: Box, labels: Sequence[Text]) -> bool:
        """A badge is low and hugs its small label. A tile with an icon leads the label of its row."""
        if labels or box.width > 1.5 * box.height:
            hugs = box.width - extent.width < 1.6 * box.height
            is_small = all(label.size <= BADGE_TEXT or box.height < 1.6 * label.size for label in labels)
            return box.height <= TALLEST_BADGE and hugs and is_small
        return any(
            each.box.gap_to(box) < 24 and each.box.y < box.bottom and each.box.bottom > box.y for each in self._labels
        )

    def _is_in_bar(self, box: Box) -> bool:
        """Since version 26, iOS draws a shape of its own around the buttons of a navigation bar."""
        return self._viewport.safe_top > 0 and box.bottom <= self._viewport.safe_top + BAR and box.height >= BAR_BUTTON

    def _is_segment(self, box: Box) -> bool:
        """Another label stands where a twin beside it would have its own."""
        x, y = box.centre
        offsets = (abs(each.box.centre[0] - x) for each in self._labels if abs(each.box.centre[1] - y) < 4)
        return SEGMENT_HEIGHTS[0] <= box.height <= SEGMENT_HEIGHTS[1] and any(
            -3 < each - box.width < 7 for each in offsets
        )

    def rows(self, taken: Sequence[Box]) -> Iterator[Box]:
        """A row of a list shows a chevron at its end."""
        marks = []
        for icon in self._icons:
            holder = min(
                (each.box for each in self.surfaces if each.box.holds(icon) and each.box.width > 200),
                key=lambda box: box.area,
                default=self._viewport.page,
            )
            at_end = min(icon.x - holder.x, holder.right - icon.right) < 32
            level = [each for each in self._labels if abs(each.box.centre[1] - icon.centre[1]) < 24]
            is_chevron = icon.width <= 12 and 10 <= icon.height <= 18 and icon.height > 1.2 * icon.width
            if is_chevron and at_end and any(holder.holds(each.box) for each in level) and not _in_any(icon, taken):
                marks.append((holder, icon.centre[1]))
        for holder, y in marks:
            pitch = min(
                (abs(other - y) for box, other in marks if box == holder and abs(other - y) > 8), default=TOUCH_TARGET
            )
            height = holder.height if holder.height < 2.5 * TOUCH_TARGET and pitch > holder.height else min(pitch, 60.0)
            yield Box(holder.x, y - height / 2, holder.width, height).rounded()

    def bare(self, taken: Sequence[Box]) -> Iterator[Box]:
        """An icon over its caption, a short text in an accent colour, and an icon in a bar."""
        safe, found = self._viewport.safe, list(taken)
        candidates = [Box.around((icon, caption)) for icon in self._icons if (caption := self._caption(icon))]
        candidates += [self._with_icon(each.box) for each in self._labels if _is_tinted(each)]
        candidates += [
            icon
            for icon in self._icons
            if 10 <= max(icon.width, icon.height) <= 48 and min(icon.y - safe.y, safe.bottom - icon.bottom) < BAR - 16
            if icon.bottom < self._viewport.page.bottom - 3
            and sum(icon.gap_to(each.box) < 6 for each in self._things) == 1
        ]
        for box in candidates:
            if not any(box & other for other in found):
                found.append(box)
                yield box

    def _caption(self, icon: Box) -> Box | None:
        """One picture over one line is an illustration; a control of this kind has its like beside it."""
        peers = sum(
            abs(other.centre[1] - icon.centre[1]) < 12 and abs(other.height - icon.height) < 20 for other in self._icons
        )
        below = (each.box for each in self._labels if -2 <= each.box.y - icon.bottom < 8 + 0.2 * icon.height)
        caption = next((box for box in below if abs(box.centre[0] - icon.centre[0]) < 6 and box.width < 150), None)
        return caption if peers > 1 and 14 <= icon.height <= 130 else None

    def _with_icon(self, label: Box) -> Box:
        beside = [icon for icon in self._icons if icon.gap_to(label) < 12 and abs(icon.centre[1] - label.centre[1]) < 6]
        return Box.around((label, *(icon for icon in beside if icon.height < 32)))


def _is_tinted(label: Element) -> bool:
    text = label.text
    if text is None or text.color is None or text.background is None:
        return False
    return len(text.content) <= 32 and text.size <= 22 and oklch(text.color[:3])[1] > TINTED > oklch(text.background)[1]
