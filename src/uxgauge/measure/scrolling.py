"""Where scrolling can take an element."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from uxgauge.model.element import Element, Scroll
from uxgauge.model.geometry import Box
from uxgauge.model.screen import Viewport


class Travel(Struct, frozen=True):
    """How far scrolling can move something within a window."""

    window: Box
    up: float
    down: float
    left: float = 0.0
    right: float = 0.0


def is_fixed(elements: Sequence[Element], element: Element) -> bool:
    return element.anchor is not None and elements[element.anchor].pin == "fixed"


def share_stuck_under(box: Box, bar: Box, travel: Travel) -> float:
    """The least of ``box`` that ``bar`` hides, over all the scroll positions that bring the box into the window."""
    window = travel.window
    if (hiding := bar & window) is None:
        return 0.0
    # Scrolling sideways draws a part from under the bar, on each side at which the window goes on.
    start = hiding.x + (travel.left if hiding.x > window.x + 1 else 0)
    end = hiding.right - (travel.right if hiding.right < window.right - 1 else 0)
    bar = Box.between(start, hiding.y, end, hiding.bottom)
    highest = min(max(box.y - travel.up, window.y), box.y + travel.down)
    lowest = max(min(box.y + travel.down, window.bottom - box.height), box.y - travel.up)
    middle = min(max(window.centre[1] - box.height / 2, highest), lowest)
    return min(Box(box.x, y, box.width, box.height).share_in(bar) for y in (highest, middle, lowest))


class ScrollRelations:
    """The scrolling relations between the elements of one screen."""

    def __init__(self, elements: Sequence[Element], viewport: Viewport) -> None:
        self._elements, self._viewport = elements, viewport
        self.order = {id(element): at for at, element in enumerate(elements)}

    def scrollers(self, element: Element) -> Iterator[tuple[int, Scroll]]:
        """The scrolling elements around it, from the nearest outward."""
        while (at := element.scroller) is not None:
            element = self._elements[at]
            if element.scroll:
                yield at, element.scroll

    def in_window(self, element: Element, box: Box | None) -> Box | None:
        """The part of a box of the element that its scrollers show as they stand."""
        for _, scroll in self.scrollers(element):
            box = box & scroll.window if box else None
        return box

    def on_first_screen(self, element: Element) -> Box | None:
        box = self.in_window(element, element.visible)
        return box & self._viewport.box if box else None

    def move_together(self, one: Element, other: Element) -> bool:
        """Whether no scrolling changes how the two lie to each other."""
        both_fixed = is_fixed(self._elements, one) and is_fixed(self._elements, other)
        return one.scroller == other.scroller and (one.anchor == other.anchor or both_fixed)

    def travel(self, element: Element, against: Element | None = None) -> Travel:
        """How it can move against another element, or against the screen itself."""
        scrolls = [scroll for _, scroll in self.scrollers(element)]
        window = self._viewport.box
        if against is not None and scrolls and not is_fixed(self._elements, against):
            scrolls, window = scrolls[:1], scrolls[0].window
        else:
            stays = is_fixed(self._elements, element) or window.holds(self._viewport.page, 1)
            if stays and scrolls:
                window = scrolls[-1].window & window or window
            if not is_fixed(self._elements, element):
                scrolls.append(self._viewport.scroll)
        up = sum(max(0.0, scroll.content.bottom - scroll.window.bottom) for scroll in scrolls)
        if (space := self._space_below_sticky_bar(element)) is not None:
            up = min(up, space)
        down = sum(max(0.0, scroll.window.y - scroll.content.y) for scroll in scrolls)
        left = sum(max(0.0, scroll.content.right - scroll.window.right) for scroll in scrolls)
        right = sum(max(0.0, scroll.window.x - scroll.content.x) for scroll in scrolls)
        return Travel(window, up, down, left, right)

    def _space_below_sticky_bar(self, element: Element) -> float | None:
        """A bar that sticks to the bottom of the screen leaves it only where its parent ends."""
        bar = None if element.anchor is None else self._elements[element.anchor]
        if not (bar and bar.pin == "sticky" and element.scroller is None and bar.parent is not None):
            return None
        is_stuck = abs(bar.box.bottom - self._viewport.box.bottom) < 1 and bar.box.y > self._viewport.box.centre[1]
        return max(0.0, self._viewport.page.bottom - self._elements[bar.parent].box.bottom) if is_stuck else None

    def scroll_distance(self, element: Element, box: Box) -> float:
        """How far the user has to scroll to bring a box of the element into sight."""
        distance = 0.0
        for window in (*(scroll.window for _, scroll in self.scrollers(element)), self._viewport.box):
            x, y = box.centre
            dx, dy = min(max(x, window.x), window.right) - x, min(max(y, window.y), window.bottom) - y
            distance += abs(dx) + abs(dy)
            box = box.moved(dx, dy)
        return distance
