"""Finds the picture that shows a place on a page, and the crop in which it can be read."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from msgspec.structs import replace as with_fields

from uxgauge.model.element import Element
from uxgauge.model.geometry import Box
from uxgauge.model.keyboard import FOCUS_RULES
from uxgauge.model.scores import LOST_CONTENT, SPREAD, CellScore, Defect
from uxgauge.model.states import VARIANTS
from uxgauge.report.figures import setup_name
from uxgauge.report.html.album import Picture, Pictures
from uxgauge.rules.keyboard.visibility import NO_INDICATOR, invisible_focus
from uxgauge.rules.text_spacing import text_spacing

CROP = Box(0, 0, 340, 140)
"""The smallest crop, which a phone shows at about its true size."""
WIDEST_TEXT_CROP = 460
"""A phone shows this at three quarters of its size, where body text can still be read."""
MARGIN = 16
ARROW, ARROW_GAP = 14, 10
"""The length of an arrow, and its distance from the element, which leaves any focus ring free."""
TALLEST_COMPARISON = 560
"""Up to this height, a crop shows a defect together with its nearest peer."""
STRIP_PIXELS = 400
"""The width of a picture in the strip of states."""
BAR_SHARE = 0.6
"""A pinned element that takes more of the screen than this is the app's shell, not a bar."""


@dataclass(frozen=True)
class Spot:
    picture: Picture
    box: Box
    """From the picture's own corner."""
    peers: tuple[Box, ...] = ()
    """What it was compared with, as far as the picture shows that."""
    pointed: bool = False
    """An arrow marks it, since an outline would pass for a focus ring."""
    parts: tuple[Box, ...] = ()
    """They are marked in place of the box, where that holds other things too."""

    def around(self, box: Box) -> "Spot":
        return Spot(self.picture, box, pointed=self.pointed)

    @property
    def arrow(self) -> list[tuple[float, float]]:
        """Its corners. It lies below the box, or above where there is no room. None points at a whole picture."""
        box, frame = self.box, self.picture.box
        if box.width >= frame.width - 1 and box.height >= frame.height - 1:
            return []
        room = ARROW_GAP + ARROW
        is_below = box.y < room or (box.bottom + room <= frame.height and box.height < CROP.height)
        x, tip = box.x + min(box.width, CROP.width) / 2, box.bottom + ARROW_GAP if is_below else box.y - ARROW_GAP
        back = tip + (ARROW if is_below else -ARROW)
        return [(round(each, 1), round(y, 1)) for each, y in ((x, tip), (x - ARROW / 2, back), (x + ARROW / 2, back))]

    @property
    def crop(self) -> Box:
        """The window around the box. Of a long, flat box, such as a line of text, it shows one end.

        Not so in a defect's own picture: what is too wide for a window makes sense only beside the window's edges.
        """
        frame, box = self.picture.box, self.box.grown(0, ARROW) if self.pointed else self.box
        if self.peers and (both := Box.around((box, self.peers[0]))).height <= TALLEST_COMPARISON:
            more = max(2 * MARGIN, (CROP.width - both.width) / 2), max(2 * MARGIN, (CROP.height - both.height) / 2)
            return (both.grown(*more) & Box(0, 0, frame.width, frame.height) or box).rounded()
        least = frame.width if frame.width <= WIDEST_TEXT_CROP else CROP.width  # a phone's screen is not cut at a side
        width = min(frame.width, max(least, box.width + 2 * MARGIN))
        x = box.centre[0] - width / 2
        if box.height < CROP.height and width > WIDEST_TEXT_CROP and not self.picture.own:
            width = WIDEST_TEXT_CROP
            x = frame.width if box.right >= frame.width and box.x > 0 else box.x - MARGIN
        height = min(frame.height, max(CROP.height, min(box.height + 2 * MARGIN, width)))
        y = min(box.centre[1] - height / 2, box.y - MARGIN)
        return Box(min(max(x, 0), frame.width - width), min(max(y, 0), frame.height - height), width, height).rounded()


def is_unchanged_by_focus(defect: Defect) -> bool:
    return defect.rule == invisible_focus.id and defect.cause == NO_INDICATOR


class CellPictures:
    """The pictures of one cell: its first screen, then its other scroll positions."""

    def __init__(self, source: Pictures, cell: CellScore) -> None:
        self.layout = layout = source.layout(cell.id)
        self._cell, device = cell, setup_name(cell)
        frame = layout.viewport.box if layout.css else layout.viewport.page
        self.first = Picture(source, cell.shot, frame, "First screen", device=device)
        self.views = [self.first] + [
            Picture(source, view.image, view.box, f"Scrolled by {view.box.y - self.first.box.y:,.0f} px", device=device)
            for view in layout.views[1:]
        ]
        self._by_identity = {each.identity: each for each in layout.elements}
        self._scrollers = {
            line.view: each.scroller for each in layout.elements if each.text for line in each.text.lines
        }

    def opened(self) -> list[Picture]:
        """A small one of each state that a tap has added something in."""
        return self._small("opened")

    def variants(self) -> list[Picture]:
        """The page as it came, then with other data, longer text and the dark theme. Empty if it has none."""
        found = self._small(*VARIANTS)
        return found and [replace(self.first, caption="As it came", sharpness=found[0].sharpness), *found]

    def _small(self, *kinds: str) -> list[Picture]:
        states = (each for kind in kinds for each in self.layout.states if each.condition.kind == kind)
        shown = [(each.condition.label, each.view) for each in states if each.view]
        sharpness = min(1.0, STRIP_PIXELS / self.first.box.width)
        return [Picture(self.first.source, view.image, view.box, label, sharpness) for label, view in shown]

    def of_defect(self, defect: Defect) -> Spot | None:
        """None for a defect of the whole screen, and for a place that no picture shows, as that of lost content."""
        if defect.picture and defect.picture_box:
            return self._own_picture(defect, defect.picture, defect.picture_box, defect.box)
        is_of_another_width = defect.widths and defect.scorer == SPREAD
        if defect.box is None or defect.rule == LOST_CONTENT or is_of_another_width:
            return None
        if not ((spot := self.of_box(defect.box, self.element_of(defect))) and defect.peers):
            return spot and replace(spot, pointed=defect.rule in FOCUS_RULES)
        frame = spot.picture.box
        shown = (part.moved(-frame.x, -frame.y).rounded() for each in defect.peers if (part := each & frame))
        return Spot(spot.picture, spot.box, tuple(shown))

    def focused(self, defect: Defect) -> Spot | None:
        """This run's picture of the element with focus. The defect may be another run's."""
        facts = self.first.source.keyboard(self._cell.id)
        stops = [each for each in (facts.stops if facts else ()) if each.focused]
        same = [each for each in stops if defect.key and each.target.key == defect.key]
        stop = next(iter(same or [each for each in stops if each.target.locator == defect.locator]), None)
        shot = stop.focused if stop else None
        return self._own_picture(defect, shot.image, shot.frame, shot.box) if shot else None

    def retake_of(self, defect: Defect) -> Spot | None:
        """In a trial, the place of a defect of its audit, at the same width or in the same state."""
        if shot := self.layout.retakes.get(defect.id):
            return self._own_picture(defect, shot.image, shot.frame, shot.box)
        return self.in_state_of(defect)

    def in_state_of(self, defect: Defect) -> Spot | None:
        """The same place in the same state, for a defect of another run, if this run's picture of the state has it."""
        view = next((each.view for each in self.layout.states if each.condition == defect.state), None)
        is_shown = view and defect.box and defect.box.share_in(view.box) > 0.5
        return self._own_picture(defect, view.image, view.box, defect.box) if view and is_shown else None

    def took(self, path: str) -> bool:
        return (cell := self.first.source.taken_in(path)) is not None and cell.id == self._cell.id

    def _own_picture(self, defect: Defect, path: str, frame: Box, box: Box | None) -> Spot:
        source, is_focus = self.first.source, defect.rule in FOCUS_RULES
        caption = "With wider text spacing" if defect.rule == text_spacing.id else "While the keyboard was tried"
        caption = f"In a window {frame.width:.0f} px wide" if defect.widths else caption
        caption = defect.state.label if defect.state else caption
        device = setup_name(cell) if (cell := source.taken_in(path)) else ""
        picture = Picture(source, path, frame, caption, own=True, device=device)
        return Spot(picture, ((box and box & frame) or frame).moved(-frame.x, -frame.y).rounded(), pointed=is_focus)

    def of_box(self, box: Box, element: Element | None = None, *, is_its_own: bool = True) -> Spot | None:
        """``box`` is on the page. The element that it belongs to, or moves with, tells which pictures can show it."""
        box = Box(box.x, box.y, max(box.width, 1), max(box.height, 1))
        if element and not is_its_own:
            element = with_fields(element, text=None, shown=None)
        if (picture := self._showing(box, element)) and (part := box & picture.box):
            return Spot(picture, part.moved(-picture.box.x, -picture.box.y).rounded())
        return None

    def element_of(self, defect: Defect) -> Element | None:
        return self._by_identity.get(defect.key or defect.locator)

    def moving_part(self, at: int) -> Box | None:
        """The part of a view that was scrolled: all of it, or the window of one element."""
        frame, mover = self.views[at].box, self._mover(at)
        scroll = None if mover is None else self.layout.elements[mover].scroll
        return frame & scroll.window.moved(0, frame.y - self.first.box.y) if scroll else frame

    def bars(self, at: int) -> Iterator[Box]:
        """Where, in a view, fixed and sticky elements may lie over the page."""
        frame = self.views[at].box
        for each in self.layout.elements:
            if each.pin and each.box.area < BAR_SHARE * frame.area:
                if each.shown and (each.pin == "fixed" or at == 0):
                    yield each.shown.moved(0, frame.y - self.first.box.y).grown(MARGIN, MARGIN)
                elif each.pin == "sticky" and at:
                    yield Box(each.box.x, frame.y, each.box.width, each.box.height).grown(0, 4 * MARGIN)

    def _showing(self, box: Box, element: Element | None) -> Picture | None:
        for line in element.text.lines if element and element.text else ():
            if line.view is not None and line.view < len(self.views) and line.box & box:
                return self.views[line.view]
        if element and element.shown and (element.anchor is not None or element.shown.holds(box, slack=2)):
            return self.first

        def fit(at: int) -> tuple[float, bool, float]:
            """How much of the box it shows; then the first screen; then the farthest from bars at the edges."""
            window = self._window(at, element)
            share = round(box.share_in(window), 2) if window else 0.0
            return (
                share,
                at == 0 and not (element and not element.shown),
                -abs(box.centre[1] - self.views[at].box.centre[1]),
            )

        best = max(range(len(self.views)), key=fit)
        return self.views[best] if (window := self._window(best, element)) and box & window else None

    def _window(self, at: int, element: Element | None) -> Box | None:
        """The part of the page that a view shows of what scrolls with the element."""
        frame = self.views[at].box
        if element is None:
            return frame
        window: Box | None = frame
        mover, distance = self._mover(at), frame.y - self.first.box.y
        while window and element.scroller is not None:
            if element.scroller == mover:
                inner = self.layout.elements[element.scroller].scroll
                return window & inner.window.moved(0, distance) if inner else window
            element = self.layout.elements[element.scroller]
            window = window & element.scroll.window if element.scroll else window
        return window if mover is None else None

    def _mover(self, at: int) -> int | None:
        """The element that was scrolled for a view; None for the page. Only the lines that it shows tell that."""
        scroller = self._scrollers.get(at) if at else None
        while scroller is not None:
            element = self.layout.elements[scroller]
            if (scroll := element.scroll) and element.shown and scroll.content.height > scroll.window.height + 1:
                return scroller
            scroller = element.scroller
        return None
