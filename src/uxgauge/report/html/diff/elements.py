"""Pairs the elements of two captures, as a text diff pairs lines, and tells how far each part of the page shifted."""

from bisect import bisect_right
from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Sequence
from difflib import SequenceMatcher
from functools import partial

from uxgauge.model.element import Element
from uxgauge.model.geometry import Box

Pair = tuple[Element, Element]
Shift = tuple[int, int]
"""In whole points, from the base to the candidate."""
Identity = Callable[[Element], Hashable]
SAME_LINE = 8
"""The step, in points, to which heights are rounded when one element is taken to replace another."""
WHOLE = 0.9
"""A text that shows more than this share is not cut: a tight box often trims the room around its glyphs."""
_NEIGHBOURS = 40


def is_content(element: Element) -> bool:
    return bool(element.text or element.media or element.control)


def words_of(element: Element) -> str:
    if element.text:
        return element.text.content
    return (element.control and element.control.label) or (is_content(element) and element.name) or ""


def shown_share(element: Element) -> float:
    """How much of its text clipping leaves, in steps that a pixel's difference does not reach."""
    lines = element.text.lines if element.text else ()
    whole = sum(each.box.area for each in lines)
    share = sum(each.visible.area for each in lines if each.visible) / whole if whole else 1.0
    return 1.0 if share > WHOLE else round(share * 4) / 4 * WHOLE


def _look(element: Element) -> Hashable:
    """All that is seen of it, but for its place. Of what was found in a screenshot, only the size is certain."""
    size = round(element.box.width / 2), round(element.box.height / 2)
    if element.origin == "pixels":
        return size
    text = element.text and (element.text.size, element.text.weight, element.text.family, element.text.color)
    own_size = size if element.media or element.control else None
    return words_of(element), text, shown_share(element), element.style, element.media, own_size


def _aligned(edge: float, element: Element) -> Hashable:
    return element.locator, bool(element.text), round(element.box.x + edge * element.box.width)


class Pairing:
    def __init__(self, base: Sequence[Element], candidate: Sequence[Element]) -> None:
        before, after = (
            [each for each in elements if each.visible and (is_content(each) or each.style.painted)]
            for elements in (base, candidate)
        )
        blocks = SequenceMatcher(None, list(map(_look, before)), list(map(_look, after))).get_matching_blocks()
        self.same: list[Pair] = [(before[a + at], after[b + at]) for a, b, size in blocks for at in range(size)]
        kept = {id(each) for pair in self.same for each in pair}
        self.removed = [each for each in before if id(each) not in kept]
        self.added = [each for each in after if id(each) not in kept]
        self.reordered = self._pair_the_rest(lambda each: (_look(each), each.identity))
        self._landmarks = [
            sorted((pair for pair in self.same if is_content(pair[0])), key=lambda pair: pair[side].box.y)
            for side in (0, 1)
        ]
        self.changed = self._pair_the_rest(lambda each: each.identity)
        self.changed += self._pair_the_rest(lambda each: words_of(each) or id(each))
        for edge in (0, 1, 0.5):  # other words may be aligned to the left, to the right or to the centre
            self.changed += self._pair_the_rest(partial(_aligned, edge))
        self.changed += self._pair_the_rest(self._place, lambda each: self._place(each, self.to_candidate))
        self.same += [pair for pair in self.changed if _look(pair[0]) == _look(pair[1])]
        self.changed = [pair for pair in self.changed if _look(pair[0]) != _look(pair[1])]
        self.by_shift: dict[Shift, list[Pair]] = defaultdict(list)
        """What looks the same, by how far it moved."""
        for pair in self.same + self.reordered:
            if is_content(pair[0]) or abs(pair[0].box.height - pair[1].box.height) < 1:
                self.by_shift[shift_of(pair)].append(pair)

    @staticmethod
    def _place(element: Element, move: Callable[[Box], Box] = lambda box: box) -> Hashable:
        corner = move(element.box)
        return bool(element.text), bool(element.control), element.media, round(corner.x), round(corner.y / SAME_LINE)

    def _pair_the_rest(self, identity: Identity, in_base: Identity | None = None) -> list[Pair]:
        waiting: dict[Hashable, deque[Element]] = defaultdict(deque)
        for each in self.removed:
            waiting[(in_base or identity)(each)].append(each)
        pairs = [(twins.popleft(), each) for each in self.added if (twins := waiting[identity(each)])]
        paired = {id(each) for pair in pairs for each in pair}
        self.removed = [each for each in self.removed if id(each) not in paired]
        self.added = [each for each in self.added if id(each) not in paired]
        return pairs

    def in_base(self, element: Element) -> Element | None:
        return next((old for old, new in (*self.same, *self.reordered, *self.changed) if new is element), None)

    def to_base(self, box: Box) -> Box:
        """The same place in the base, going by the nearest thing above it."""
        dx, dy = self._shift_near(box, side=1)
        return box.moved(-dx, -dy)

    def to_candidate(self, box: Box) -> Box:
        return box.moved(*self._shift_near(box, side=0))

    def landmark(self, box: Box, side: int, element: Element | None = None) -> Pair | None:
        """The nearest unchanged thing above the box or beside it. One that scrolls with the element comes first."""
        end = bisect_right(self._landmarks[side], box.y + SAME_LINE, key=lambda pair: pair[side].box.y)

        def distance(pair: Pair) -> tuple[bool, float]:
            own = pair[side]
            is_apart = element is not None and (own.anchor, own.scroller) != (element.anchor, element.scroller)
            return is_apart, own.box.gap_to(box)

        return min(self._landmarks[side][max(0, end - _NEIGHBOURS) : end], key=distance, default=None)

    def _shift_near(self, box: Box, side: int) -> Shift:
        return (0, shift_of(nearest)[1]) if (nearest := self.landmark(box, side)) else (0, 0)


def shift_of(pair: Pair) -> Shift:
    """A text goes by its first line, since its box may be much wider."""
    old, new = (each.text.lines[0].box if each.text and each.text.lines else each.box for each in pair)
    return round(new.x - old.x), round(new.y - old.y)
