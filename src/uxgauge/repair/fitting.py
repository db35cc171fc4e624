"""Works out what makes an element fit, by following its width and its height from the root down."""

from __future__ import annotations

import math
from collections.abc import Iterator
from functools import cached_property

from msgspec import Struct

from uxgauge.repair.changes import spellings
from uxgauge.repair.tree import Node, Tree
from uxgauge.rules.clipping import WORD_WIDTH

SLACK = 1.5
"""In px: what rounding may add to a box."""
DEFAULT_FONT_SIZE, TITLE_SIZE = 16, 30
LONGEST_WORD = 12
"""In em. A longer word, such as an address, is broken rather than given the width that it needs."""
SMALLEST_TITLE = 0.5
"""A title may shrink to this share of its size so that its words stay whole."""
WIDE_PADDING, COLUMN_SHARE = 24, 0.7
_MEDIA = frozenset({"img", "video", "canvas", "svg", "iframe", "embed", "object"})
_FIELDS = frozenset({"input", "select", "textarea"})
_SIDES = ("left", "right")


class Adjustment(Struct, frozen=True):
    """One change of style that helps an element fit."""

    node: Node
    what: str
    """A sentence with ``{}`` for the selectors."""
    style: tuple[tuple[str, str], ...]
    suits_any_width: bool = False
    """It changes nothing where the content fits, so it needs no media query."""


def _adjustment(node: Node, what: str, /, *, any_width: bool = False, **style: str) -> Adjustment:
    return Adjustment(node, what, tuple((name.replace("_", "-"), value) for name, value in style.items()), any_width)


class Fitter:
    def __init__(self, tree: Tree) -> None:
        self._tree = tree
        self._root_size = tree.nodes[0].px("font-size")

    def sticking_out(self) -> Iterator[Node]:
        """The innermost elements that make the page, or a box that scrolls in its place, wider than the window."""
        found: dict[Node, None] = {}
        waiting = [self._tree.nodes[0]]
        while waiting:
            node = waiting.pop()
            boxes = [each for each in (node.facts.box, node.facts.text) if each and each.width]
            if any(each.right > self._tree.facts.width + SLACK or each.x < -SLACK < each.right for each in boxes):
                found.pop(node.parent or node, None)
                found[node] = None
            is_page = node.tag in ("html", "body") or node.box.height > COLUMN_SHARE * self._tree.facts.height
            if node.tag not in _MEDIA and (node.style["overflow-x"] == "visible" or is_page):
                waiting += (each for each in node.children if not each.is_pseudo and each.style["position"] != "fixed")
        return iter(found)

    def for_width(self, leaf: Node) -> list[Adjustment]:
        """So that it lies within its parents and the window, with its words whole."""
        path = [each for each in reversed(list(leaf.lineage())) if each.facts.box and not each.is_pseudo]
        adjustments: list[Adjustment] = []
        available = self._tree.facts.width
        for parent, node in zip([None, *path], path, strict=False):
            if node.is_inline and node.tag not in _MEDIA:
                continue
            if node.style["position"] in ("absolute", "fixed"):
                available, parent = self._tree.facts.width, None
            own, width = self._placed(node, parent, available)
            adjustments += own
            if any(dict(each.style).get("overflow-x") for each in own):
                return adjustments
            padding, available = self._padded(node, width, leaf)
            adjustments += padding
        adjustments += (adjustment for each in _text_holders(leaf) for adjustment in self._for_words(each, available))
        return adjustments + self.for_height(leaf, is_growing=True) if adjustments else []

    def for_height(self, leaf: Node, *, is_growing: bool = False) -> list[Adjustment]:
        """Frees the fixed heights that its content has outgrown, or will outgrow once it wraps."""
        adjustments: list[Adjustment] = []
        for node in leaf.lineage():
            if node.style["overflow-y"] in ("auto", "scroll") and node.is_fixed(*spellings("height")):
                break
            is_growing |= bool(adjustments)
            if not (node.facts.is_taller or is_growing) or node.tag in _MEDIA or node.tag in ("html", "body"):
                continue
            if not (node.facts.is_taller or any(each.facts.text for each in node.subtree())):
                continue  # such as a dot or a rule, in which nothing can wrap
            what = "Let {} grow with the content."
            if node.is_fixed(*spellings("height")):
                least = node.declared(*spellings("height"))
                adjustments.append(_adjustment(node, what, any_width=not is_growing, height="auto", min_height=least))
            if node.is_fixed(*spellings("max-height")) and node.facts.is_taller:
                adjustments.append(_adjustment(node, what, any_width=True, max_height="none"))
        return adjustments

    def _placed(self, node: Node, parent: Node | None, available: float) -> tuple[list[Adjustment], float]:
        """The adjustments that fit the node into the width that its parent has, and its width after them."""
        adjustments: list[Adjustment] = []
        available -= sum(max(0, node.px(f"margin-{side}")) for side in _SIDES if _has_margin(node, side))
        need, width = self._least[node], node.box.width
        is_whole = parent is None or width >= COLUMN_SHARE * _inner(parent)
        siblings = _in_flow(parent) if parent else []
        if parent and len(siblings) > 1 and _is_row(parent):
            beside = sum(self._width_in_row(each) for each in siblings if each is not node) + _gaps(parent)
            if (
                parent.style["flex-wrap"] == "nowrap"
                and max(need, self._width_in_row(node)) + beside > available + SLACK
            ):
                adjustments.append(_adjustment(parent, "Let the row {} wrap.", flex_wrap="wrap"))
                adjustments += self._stacked(node, siblings)
                is_whole = True
            elif parent.style["flex-wrap"] == "nowrap":
                available, is_whole = available - beside, True
        elif parent and "grid" in parent.style["display"] and (width + SLACK < need or _sticks_out(node, parent)):
            what = "Set the grid {} in one column."
            adjustments.append(_adjustment(parent, what, grid_template_columns="minmax(0, 1fr)"))
            placed = (each for each in siblings if each.declared(*spellings("grid-column")) not in ("", "auto"))
            adjustments += (_adjustment(each, what, grid_column="auto") for each in placed)
            is_whole = True
        elif parent and parent.style["text-wrap-mode"] == "nowrap" and len(siblings) > 1 and _sticks_out(node, parent):
            adjustments.append(_adjustment(parent, "Let {} wrap.", white_space="normal"))
        if width + SLACK < min(need, available) and not node.style["display"].startswith("table-"):
            if node.is_fixed(*spellings("width")) and not self._has_fixed_shape(node):
                least = node.declared(*spellings("width"))
                adjustments.append(
                    _adjustment(node, "Let {} grow with the content.", width="fit-content", min_width=least)
                )
                return adjustments, min(need, available)
            if not is_whole and "%" in node.declared(*spellings("width")) + node.declared("flex-basis"):
                adjustments.append(
                    _adjustment(node, "Give {} the whole width.", flex_basis="100%", width="100%", max_width="100%")
                )
            return adjustments, available
        if width > available + SLACK:
            adjustments += self._narrowed(node, available)
        return adjustments, available if is_whole or width > available else width

    def _stacked(self, node: Node, siblings: list[Node]) -> Iterator[Adjustment]:
        """An item that would go on shrinking gets a line of its own, and a side bar becomes a band above it."""
        if node.box.width + SLACK < self._least[node]:
            yield _adjustment(node, "Give {} the whole width.", flex_basis="100%")
        for each in siblings:
            if each is not node and each.is_fixed(*spellings("width")) and each.box.height >= self._tree.facts.height:
                yield _adjustment(each, "Let the side bar {} span the width.", flex_grow="1", min_height="0")

    def _narrowed(self, node: Node, available: float) -> Iterator[Adjustment]:
        what = "Keep {} within its parent."
        if node.tag == "table":
            # Without a stop of its own, a box that scrolls is out of the keyboard's reach in Safari.
            if any(each.facts.focusable for each in node.subtree()):
                yield _adjustment(node, "Let {} scroll sideways.", display="block", max_width="100%", overflow_x="auto")
            else:
                yield _adjustment(
                    node, "Let the cells of {} wrap.", width="100%", min_width="0", overflow_wrap="anywhere"
                )
        elif node.tag in _MEDIA:
            yield _adjustment(node, what, any_width=True, max_width="100%", **_keeping_its_shape(node))
        elif not node.style["display"].startswith("table-") and (style := _width_limits(node, available)):
            yield _adjustment(node, what, any_width=list(style) == ["max_width"], **style)

    def _padded(self, node: Node, width: float, leaf: Node) -> tuple[list[Adjustment], float]:
        """Enlarged text doubles the padding that is set in rem or em. Where space is short, it goes back."""
        edges, adjustments = node.px("border-left-width", "border-right-width"), []
        padding = node.px("padding-left", "padding-right")
        if self._spare_padding(node) and self._wanted_width(leaf) + self._padding_to(leaf, node) > width:
            style = {f"padding_{side}": f"{self._padding(node, side):.4g}px" for side in _SIDES}
            adjustments.append(_adjustment(node, "Reduce the side padding of {}.", any_width=False, **style))
            padding -= self._spare_padding(node)
        return adjustments, width - padding - edges - sum(min(0, each) for each in _negative_margins(node))

    def _for_words(self, node: Node, available: float) -> Iterator[Adjustment]:
        size, word, text = node.px("font-size"), node.facts.word, node.facts.text
        if text and node.style["text-wrap-mode"] == "nowrap" and text.width > available + SLACK:
            keeps_breaks = node.style["white-space-collapse"] != "collapse"
            yield _adjustment(
                node, "Let {} wrap.", any_width=True, white_space="pre-wrap" if keeps_breaks else "normal"
            )
        if word <= available + SLACK:
            return
        is_title = size * DEFAULT_FONT_SIZE / self._root_size >= TITLE_SIZE or self._tree.cell.enlarged
        if is_title and (share := available / word) >= SMALLEST_TITLE:
            fitted = math.floor(1000 * size * share / self._tree.facts.width - 1) / 10
            value = f"min({size / self._root_size:.4g}rem, {fitted:g}vw)"
            yield _adjustment(node, "Let {} shrink with the window, so that its words stay whole.", font_size=value)
        else:
            yield _adjustment(node, "Let the long words of {} break.", any_width=True, overflow_wrap="anywhere")

    def _width_in_row(self, node: Node) -> float:
        """The width that it keeps in a row, with its margins."""
        is_rigid = node.is_fixed(*spellings("width")) or node.declared("flex-shrink") == "0" or node.tag in _MEDIA
        return _margins(node) + (node.box.width if is_rigid else self._natural[node])

    def _has_fixed_shape(self, node: Node) -> bool:
        return node.tag in _MEDIA or node.box.height >= self._tree.facts.height

    def _padding(self, node: Node, side: str) -> float:
        """As it is at the default text size, but enough for the negative margins of a row within it."""
        own, won = node.px(f"padding-{side}"), node.winner(*spellings(f"padding-{side}"))
        # The value is empty where a shorthand has a variable.
        if not (self._tree.cell.enlarged and won and "px" not in node.resolved(won.declaration.value)):
            return own
        within = (each for child in node.children for each in (child, *child.children))
        return min(own, max([own / 2, *(-each.px(f"margin-{side}") for each in within)]))

    def _spare_padding(self, node: Node) -> float:
        padding = node.px("padding-left", "padding-right")
        if padding < WIDE_PADDING or any(_negative_margins(node)):
            return 0.0
        return padding - sum(self._padding(node, side) for side in _SIDES)

    def _padding_to(self, leaf: Node, outer: Node) -> float:
        chain = list(leaf.lineage())
        return sum(each.px("padding-left", "padding-right") for each in chain[: chain.index(outer) + 1])

    def _wanted_width(self, leaf: Node) -> float:
        return max(self._natural[leaf], leaf.box.width if leaf.tag in _MEDIA else 0)

    @cached_property
    def _least(self) -> dict[Node, float]:
        """The width that each node needs once all its rows wrap."""
        return self._widths(wrapped=True)

    @cached_property
    def _natural(self) -> dict[Node, float]:
        """The width that each node needs as it is, which is about its ``min-content``."""
        return self._widths(wrapped=False)

    def _widths(self, *, wrapped: bool) -> dict[Node, float]:
        widths: dict[Node, float] = {}
        for node in reversed(self._tree.nodes):
            size, text = node.px("font-size"), node.facts.text
            own = min(node.facts.word, LONGEST_WORD * size)
            if text and node.style["text-wrap-mode"] == "nowrap" and not wrapped:
                own = text.width
            elif node.tag in _FIELDS or node.tag in _MEDIA:
                own = min(node.box.width, WORD_WIDTH * size)
            inner = [widths[each] for each in _in_flow(node)] if node.tag not in _MEDIA else []
            is_row = node.style["display"] == "table-row" or (_is_row(node) and node.style["flex-wrap"] == "nowrap")
            content = sum(inner) + _gaps(node) if is_row and not wrapped else max(inner, default=0)
            scrolls = node.style["overflow-x"] in ("auto", "scroll") and node.style["overflow-y"] == "hidden"
            edges = node.px("padding-left", "padding-right", "border-left-width", "border-right-width")
            widths[node] = 0 if scrolls else max(own, content) + edges - (self._spare_padding(node) if wrapped else 0)
        return widths


def _keeping_its_shape(media: Node) -> dict[str, str]:
    """With ``height: auto``, a picture that only its height keeps small would grow to the size of its file."""
    height = media.declared(*spellings("height"))
    if media.tag == "iframe" or height == "auto":
        return {}
    if height or media.facts.is_held_by_height:
        return {"object_fit": "contain"} if media.tag != "svg" and media.style.get("object-fit") == "fill" else {}
    return {"height": "auto"}


def _width_limits(node: Node, available: float) -> dict[str, str]:
    """For a box that is too wide of itself, and not only because its parent is."""
    style: dict[str, str] = {}
    in_tracks = node.parent is not None and (_is_row(node.parent) or "grid" in node.parent.style["display"])
    is_fitted = node.style["display"].startswith("inline") or node.style["float"] != "none" or node.tag in _FIELDS
    if node.is_fixed(*spellings("width")) or is_fitted or in_tracks or node.style["position"] in ("absolute", "fixed"):
        style["max_width"] = "100%"
    if in_tracks or node.is_fixed(*spellings("min-width")) or node.tag == "fieldset":
        least = node.declared(*spellings("min-width"))
        style["min_width"] = f"min({least}, 100%)" if node.is_fixed(*spellings("min-width")) else "0"
    has_width = bool(style) or "%" in node.declared(*spellings("width"))
    if has_width and node.style["box-sizing"] == "content-box" and (edges := node.box.width - _inner(node)) > SLACK:
        style["max_width"] = f"calc(100% - {math.ceil(edges)}px)"
    if node.box.x < -SLACK and node.parent and node.parent.box.width <= available + SLACK:
        style |= {f"margin_{side}": "0" for side in _SIDES if node.px(f"margin-{side}") < 0}
    return style


def has_room_in_row(node: Node) -> bool:
    """Whether its items stand side by side with none of them shrunk. A column has no use for wrapping."""
    used = sum(each.box.width + _margins(each) for each in _in_flow(node)) + _gaps(node)
    return _is_row(node) and used + SLACK < _inner(node)


def _margins(node: Node) -> float:
    return sum(node.px(f"margin-{side}") for side in _SIDES if _has_margin(node, side))


def _text_holders(node: Node) -> Iterator[Node]:
    """The node, and the inline elements within it, that have text."""
    if node.facts.text:
        yield node
    for child in node.children:
        if child.is_inline:
            yield from _text_holders(child)


def _in_flow(node: Node) -> list[Node]:
    shown = (each for each in node.children if not each.is_pseudo and (each.facts.box or each.is_inline))
    return [each for each in shown if each.style["position"] not in ("absolute", "fixed")]


def _is_row(node: Node) -> bool:
    return "flex" in node.style["display"] and node.style["flex-direction"].startswith("row")


def _gaps(node: Node) -> float:
    return node.px("column-gap") * max(0, len(_in_flow(node)) - 1)


def _inner(node: Node) -> float:
    return node.box.width - node.px("padding-left", "padding-right", "border-left-width", "border-right-width")


def _has_margin(node: Node, side: str) -> bool:
    """One that is ``auto`` only takes what is left."""
    return node.declared(*spellings(f"margin-{side}")) != "auto"


def _negative_margins(node: Node) -> list[float]:
    return [min(0.0, node.px(f"margin-{side}")) for side in _SIDES]


def _sticks_out(node: Node, parent: Node) -> bool:
    return node.box.right > parent.box.right + SLACK or node.box.x < parent.box.x - SLACK
