"""Finds the plain elements that a page uses as controls, such as a ``<div>`` that looks and acts like a button.

A listener alone proves nothing. Pages also listen in order to drag, to move focus, and on behalf of what is inside.
"""

from bisect import bisect_left
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from itertools import accumulate, islice

from uxgauge.model.geometry import Box
from uxgauge.readers.dom.ax import Accessible
from uxgauge.readers.dom.roles import COMPOSITES, GRIDS, input_type, role_of
from uxgauge.readers.dom.tree import Node

_NEVER = frozenset({"html", "body", "form", "canvas", "video", "audio", "iframe", "a"})
_HEADINGS = frozenset({"h1", "h2", "h3", "h4", "h5", "h6"})
_OTHER_WIDGETS = COMPOSITES | {"scrollbar"}
_LONGEST_LABEL = 60
_CHART_SIDE, _BESIDE = 96, 48
"""In CSS pixels: the least side of a chart, and how near a control is that does the job of a heading or a chart."""
_NEAREST = 12
"""So many real controls before and after a node are compared with it, which keeps a long table quick."""
_BACKDROP_SHARE = 0.5
"""An empty fixed box whose sides are this share of the screen's short side lies behind a drawer or a dialog."""


class BareControls:
    """``real`` are the controls that have a role, and their labels. ``words`` gives what a node shows."""

    def __init__(
        self,
        nodes: Sequence[Node],
        real: Collection[Node],
        accessible: Mapping[int, Accessible],
        words: Callable[[Node], str],
    ) -> None:
        self._nodes, self._real, self._words = nodes, real, words
        self._real_places = sorted(node.index for node in real if node.box.area)
        self._roles = {node: role for node in nodes if (role := role_of(node, accessible))}
        self._by_id = {node.attributes["id"]: node for node in reversed(nodes) if "id" in node.attributes}
        self._naming = {name for node in real for name in node.attributes.get("aria-labelledby", "").split()}

    def __iter__(self) -> Iterator[Node]:
        widgets = (node in self._real or self._roles.get(node) in _OTHER_WIDGETS for node in self._nodes)
        before = [0, *accumulate(widgets)]
        busy_until = -1
        for node in self._nodes:
            holds_widget = before[node.last + 1] > before[node.index]
            if node.index > busy_until and not holds_widget and self._looks_clickable(node):
                busy_until = node.last
                if not (self._is_a_label(node) or self._is_a_shortcut(node) or self._is_part_of_a_control(node)):
                    yield node
            # A grid moves focus among its rows and cells itself, and Enter does what a click does.
            if node in self._real or self._roles.get(node) in GRIDS:
                busy_until = max(busy_until, node.last)

    def _looks_clickable(self, node: Node) -> bool:
        """It shows the hand. Or it listens to the mouse, has the plain arrow, and is shaped like a button."""
        if node.css is None or node.tag.startswith(("#", "::")):
            return False
        above = next((ancestor.css for ancestor in node.ancestors() if ancestor.css), None)
        if node.css["cursor"] == "pointer":
            starts_hand = node.tag not in ("html", "body") and not (above and above["cursor"] == "pointer")
            return starts_hand and not in_drawing(node) and not self._is_a_backdrop(node)
        listens = node.clickable and node.tag not in _NEVER
        if not listens or node.css["cursor"] not in ("auto", "default") or in_drawing(node):
            return False
        stands_out = node.css.painted or (above is not None and above.text_fill != node.css.text_fill)
        is_button = "onclick" in node.attributes or (stands_out and not _is_a_title_bar(node))
        return is_button and self._has_one_label(node)

    def _has_one_label(self, node: Node) -> bool:
        """A few words in one block. What holds paragraphs or cells listens for what happens in them."""
        parts = self._within(node)
        blocks = {block_of(part) for part in parts if part.is_text and part.drawn.strip() and part.parent}
        blocks = {block for block in blocks if not (block and block.is_pseudo)}
        is_content = any(part.tag in ("p", "pre", "li", "td") for part in parts[1:])
        return len(blocks) == 1 and not is_content and 0 < len(self._words(node)) < _LONGEST_LABEL

    def _is_a_backdrop(self, node: Node) -> bool:
        is_empty = not node.children and node.tag != "img"
        is_fixed = node.css is not None and node.css.position == "fixed"
        return is_empty and is_fixed and node.box.short_side >= _BACKDROP_SHARE * self._nodes[0].window.short_side

    def _is_a_label(self, node: Node) -> bool:
        """It names a control and passes clicks on to it. That of a hidden checkbox stands for the checkbox."""
        if node.attributes.get("id") in self._naming:
            return True
        if node.tag != "label":
            return False
        assert node.css
        inputs = [self._by_id.get(node.attributes.get("for", "")), *self._within(node)]
        operates = any(each and input_type(each) in ("checkbox", "radio", "file", "submit") for each in inputs)
        return not (operates or node.css.painted)

    def _is_part_of_a_control(self, node: Node) -> bool:
        """The face that is drawn over a real control, the arrow of a combobox, or the label of a styled checkbox."""
        for other in self._nearby_controls(node):
            is_face = min(node.box.share_in(other.box), other.box.share_in(node.box)) > 0.5
            has_list = other.tag == "select" or self._roles.get(other) == "combobox"
            is_arrow = has_list and not self._words(node)
            is_its_label = node.tag == "label" and self._roles.get(other) in ("checkbox", "radio", "switch")
            if is_face or ((is_arrow or is_its_label) and _in_one_row(node.box, other.box)):
                return True
        return False

    def _is_a_shortcut(self, node: Node) -> bool:
        """A heading or a chart whose click a real control beside it also offers. Charts listen for their tooltips."""
        assert node.css
        parts = self._within(node)
        is_chart = any(
            part.tag in ("svg", "canvas") and part.box.short_side >= _CHART_SIDE * part.scale for part in parts
        )
        if is_chart and (node.css["cursor"] != "pointer" or any("tabindex" in part.attributes for part in parts)):
            return True
        if not (is_chart or any(part.tag in _HEADINGS or self._roles.get(part) == "heading" for part in parts)):
            return False
        return any(
            _in_one_row(node.box, other.box) or node.box.gap_to(other.box) <= _BESIDE * node.scale
            for other in self._nearby_controls(node)
        )

    def _nearby_controls(self, node: Node) -> Iterator[Node]:
        group = next(islice(node.ancestors(), 1, None), node.parent) or node
        at = bisect_left(self._real_places, node.index)
        places = self._real_places[max(0, at - _NEAREST) : at + _NEAREST]
        return (self._nodes[place] for place in places if group.index <= place <= group.last)

    def _within(self, node: Node) -> Sequence[Node]:
        return self._nodes[node.index : node.last + 1]


def _is_a_title_bar(node: Node) -> bool:
    """It spans the top of a floating panel, which the user drags by it. A menu's first item has others like it."""
    panel = next((outer for outer in islice(node.ancestors(), 2) if outer.css and outer.css.displaced), None)
    if panel is None or node.parent is None or sum(each.clickable for each in node.parent.children) > 1:
        return False
    inside = panel.content_box
    return node.box.y <= inside.y + 1 and node.box.width >= inside.width - 2 and inside.height > 1.5 * node.box.height


def in_drawing(node: Node) -> bool:
    return any(outer.tag == "svg" for outer in node.ancestors())


def block_of(node: Node) -> Node | None:
    return next((ancestor for ancestor in node.ancestors() if ancestor.css and not ancestor.css.inline), None)


def _in_one_row(box: Box, other: Box) -> bool:
    return other.y < box.bottom and box.y < other.bottom
