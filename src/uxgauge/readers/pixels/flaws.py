"""Marks the elements whose text is overprinted or cut, and says where scrolling could explain a cut."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from uxgauge.model.element import Element, Flaw
from uxgauge.model.geometry import Box
from uxgauge.model.screen import Viewport
from uxgauge.readers.pixels.canvas import Canvas, Rect
from uxgauge.readers.pixels.cuts import Cut, ellipsis, side_cuts, slices
from uxgauge.readers.pixels.glyphs import Patch
from uxgauge.readers.pixels.overprint import overprints
from uxgauge.readers.pixels.writing import Line

TALLEST = 90
"""No taller graphic is looked at, in points."""
BARS = 170
"""How far the bars that content scrolls under may reach from the top and the bottom of the safe area, in points."""
SHARP_SCALE = 2
"""Under this scale, glyphs have too few pixels for anything to be certain."""
SPANNING = 0.6
"""A level edge across this share of the screen may end a list that scrolls."""
BESIDE = 40
MOST_PATCHES = 600


def with_flaws(
    canvas: Canvas, elements: Sequence[Element], lines: Sequence[Line], viewport: Viewport, *, scrolls: bool
) -> list[Element]:
    """Each flaw goes to the text that it lies on, or else to the graphic that damaged text was taken for."""
    holders = [each for each in elements if each.text or (each.media and each.box.height <= TALLEST)]
    places: list[tuple[Rect, Line | None]] = [(line.rect, line) for line in lines]
    places += [(canvas.rect(each.box), None) for each in holders if each.media and each.box.width > each.box.height]
    judge = _Judge(canvas, elements, viewport, scrolls)
    found = [flaw for rect, line in places[:MOST_PATCHES] for flaw in judge.flaws(rect, line)]
    flaws: dict[int, list[Flaw]] = {}
    kept: list[Flaw] = []
    for flaw in sorted(found, key=lambda flaw: (not flaw.certain, -flaw.box.area)):
        on = [each for each in holders if each.box & flaw.box]
        if on and not any(each.kind == flaw.kind and flaw.box.share_in(each.box) > 0.3 for each in kept):
            holder = max(on, key=lambda each: (bool(each.text), flaw.box.share_in(each.box)))
            flaws.setdefault(id(holder), []).append(flaw)
            kept.append(flaw)
    return [replace(each, flaws=tuple(flaws[id(each)])) if id(each) in flaws else each for each in elements]


class _Judge:
    def __init__(self, canvas: Canvas, elements: Sequence[Element], viewport: Viewport, scrolls: bool) -> None:
        self._canvas, self._viewport, self._scrolls = canvas, viewport, scrolls
        self._texts = [(each.box, each.text) for each in elements if each.text]
        self._things = [each.box for each in elements if each.text or each.media]
        self._pictures = [each.box for each in elements if each.media and each.box.height > TALLEST]
        self._surfaces = [each.box for each in elements if each.style.painted]

    def flaws(self, rect: Rect, line: Line | None) -> Iterator[Flaw]:
        canvas = self._canvas
        patch = Patch(canvas, rect, line.background if line else None)
        is_clear = canvas.scale >= SHARP_SCALE and not any(each.holds(canvas.box(rect)) for each in self._pictures)
        cuts = list(side_cuts(canvas, line)) if line and not line.uneven else []
        if patch.is_plain:
            for clusters, certain in overprints(patch):
                yield Flaw("overprint", canvas.box(clusters), certain=certain and is_clear)
            if line and (dotted := ellipsis(patch, line)):
                yield Flaw("ellipsis", canvas.box(dotted))
            cuts += slices(patch)
        for cut in cuts:
            box, is_level = canvas.box(cut.rect), cut.side in ("top", "bottom")
            may_scroll = self._scrolls and (self._scrolls_under(cut, box) if is_level else self._is_in_a_row(cut, box))
            certain = cut.plain and is_clear and not may_scroll and (is_level or self._is_own_edge(cut, box))
            yield Flaw("sliced" if is_level else "cut", box, certain=certain, may_scroll=may_scroll)

    def _scrolls_under(self, cut: Cut, box: Box) -> bool:
        """The edge of a list would also cut what is beside the text."""
        y, safe = box.y if cut.side == "top" else box.bottom, self._viewport.safe
        beside = (each for each in self._things if 0 < each.gap_to(box) < BESIDE and each.height < TALLEST)
        if any(each.y < y - 4 and each.bottom > y + 4 and each.height < 4 * box.height for each in beside):
            return False
        near_bar = y < safe.y + BARS if cut.side == "top" else y > safe.bottom - BARS
        in_long_text = any(
            len(text.lines) >= 3 and box.grown(0, text.size).share_in(each) > 0 for each, text in self._texts
        )
        row = cut.rect[1] if cut.side == "top" else cut.rect[3]
        edges = self._canvas.edges[max(0, row - 3) : row + 4].max(axis=0) > 1
        edges[cut.rect[0] : cut.rect[2]] = edges[max(0, cut.rect[0] - 12)]
        return near_bar or in_long_text or bool(edges.mean() > SPANNING)

    def _is_in_a_row(self, cut: Cut, box: Box) -> bool:
        """The last of several texts or cards side by side, which scroll sideways."""
        width = self._viewport.page.width
        level = [each for each, _ in self._texts if abs(each.centre[1] - box.centre[1]) < box.height and not each & box]
        before = [each for each in level if (each.x < box.x) == (cut.side == "right")]
        holder = self._holder(box)
        is_card = holder is not None and holder.width < 0.95 * width and min(holder.x, width - holder.right) < 1
        return is_card or any(0.6 < each.height / (1.25 * box.height) < 2 for each in before)

    def _is_own_edge(self, cut: Cut, box: Box) -> bool:
        """Not that of a menu over the text. A short text at the screen's side may be on a map, or on the next page."""
        page = self._viewport.page
        outer = self._holder(box) or page
        gap = outer.right - box.right if cut.side == "right" else box.x - outer.x
        return gap < 1.5 and (box.width > outer.width / 2 or not self._scrolls)

    def _holder(self, box: Box) -> Box | None:
        return min((each for each in self._surfaces if box.share_in(each) > 0.9), key=lambda b: b.area, default=None)
