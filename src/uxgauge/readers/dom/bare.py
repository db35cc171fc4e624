"""Finds the plain elements that a page uses as controls, such as a ``<div>`` that looks and acts like a button.

A listener alone proves nothing. Pages also listen in order to drag, to move focus, and on behalf of what is inside.
"""

from bisect import bisect_left
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from itertools import accumulate, islice

from uxgauge.model.geometry import Box
from uxgauge.readers.dom.ax import Accessible
from uxgauge.readers.dom.roles import COMPOSITES, CONTROL_ROLES, FIELDS, GRIDS, input_type, role_of
from uxgauge.readers.dom.tree import Node

_NEVER = frozenset({"html", "body", "form", "canvas", "video", "audio", "iframe", "a"})
_HEADINGS = frozenset({"h1", "h2", "h3", "h4", "h5", "h6"})
_TABLE_PARTS = frozenset({"tr", "th", "td"})
_PICTURES = frozenset({"img", "svg", "canvas", "video", "picture", "iframe", "object"})
_TOGGLES = ("checkbox", "radio", "switch")
_ADJOINING = 8
"""In CSS pixels: an icon so near a real control may do the same job."""
_OTHER_WIDGETS = COMPOSITES | {"scrollbar"}
_LONGEST_LABEL = 60
_CHART_SIDE, _BESIDE = 96, 48
"""In CSS pixels: the least side of a chart, and how near a control is that does the job of a heading or a chart."""
_NEAREST = 12
"""So many real controls before and after a node are compared with it, which keeps a long table quick."""
_BACKDROP_SHARE = 0.5
"""An empty fixed box whose sides are this share of the screen's short side lies behind a drawer or a dialog."""
_WHOLE_SCREEN = 0.9
"""So does an empty box of this share of the screen's area, where it is placed within a fixed one."""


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
        self._accessible = accessible
        self._real_places = sorted(node.index for node in real if node.box.area or node.backend_id in accessible)
        self._roles = {node: role for node in nodes if (role := role_of(node, accessible))}
        self._by_id = {node.attributes["id"]: node for node in reversed(nodes) if "id" in node.attributes}
        self._naming = {name for node in real for name in node.attributes.get("aria-labelledby", "").split()}
        self._drawn_lists = self._find_drawn_lists()

    def is_certain(self, node: Node) -> bool:
        """Two signs say that it is a control, or an ``onclick`` does, and nothing that takes focus may do its job."""
        if node.css is None:
            return False
        listens = node.clickable or node.tag == "label"
        signs = (node.css["cursor"] == "pointer") + listens + (self._roles.get(node) in CONTROL_ROLES)
        if signs < 2 and "onclick" not in node.attributes:
            return False
        around = (*islice(node.ancestors(), 3), *self._within(node)[1:])
        if any(not each.attributes.get("tabindex", "-1").startswith("-") for each in around):
            return False
        others = [other for other in self._nearby_controls(node) if other is not node]
        if any(map(str.isalnum, words := self._words(node).casefold())):
            return not any(words == self._words(other).casefold() for other in others)
        return not any(node.box.gap_to(other.box) <= _ADJOINING * node.scale for other in others)

    def _find_drawn_lists(self) -> set[Node]:
        """The popups that draw a combobox's options beside an unseen listbox, which keys and screen readers use."""
        names = (node.attributes.get(each, "") for node in self._real for each in ("aria-controls", "aria-owns"))
        lists = filter(None, map(self._by_id.get, " ".join(names).split()))
        return {
            each.parent
            for each in lists
            if self._roles.get(each) == "listbox" and each.css and each.children and _is_unseen(each)
            if each.parent and each.parent.tag not in ("body", "main", "form")
        }

    def __iter__(self) -> Iterator[Node]:
        widgets = (node in self._real or self._roles.get(node) in _OTHER_WIDGETS for node in self._nodes)
        before = [0, *accumulate(widgets)]
        busy_until = -1
        for node in self._nodes:
            holds_widget = before[node.last + 1] > before[node.index]
            if node.index > busy_until and not holds_widget and self._looks_clickable(node):
                busy_until = node.last
                is_served = self._is_a_label(node) or self._is_a_shortcut(node) or self._wraps_an_item(node)
                if not (is_served or self._is_part_of_a_control(node)):
                    yield node
            # A grid moves focus among its rows and cells itself, and Enter does what a click does.
            if node in self._real or self._roles.get(node) in GRIDS or node in self._drawn_lists:
                busy_until = max(busy_until, node.last)

    def _looks_clickable(self, node: Node) -> bool:
        """It shows the hand. Or it listens to the mouse, has the plain arrow, and is shaped like a button."""
        if node.css is None or node.tag.startswith(("#", "::")):
            return False
        above = next((ancestor.css for ancestor in node.ancestors() if ancestor.css), None)
        if node.css["cursor"] == "pointer":
            starts_hand = node.tag not in ("html", "body") and not (above and above["cursor"] == "pointer")
            return starts_hand and not in_drawing(node) and not (self._is_a_backdrop(node) or self._is_a_spacer(node))
        listens = node.clickable and node.tag not in _NEVER
        if not listens or node.css["cursor"] not in ("auto", "default") or in_drawing(node):
            return False
        stands_out = node.css.painted or (above is not None and above.text_fill != node.css.text_fill)
        # A table paints its cells, and listens on them all, whether or not a click does anything.
        is_shaped_so = stands_out and node.tag not in _TABLE_PARTS and not _is_a_title_bar(node)
        is_button = "onclick" in node.attributes or is_shaped_so
        return is_button and self._has_one_label(node)

    def _has_one_label(self, node: Node) -> bool:
        """A few words in one block. What holds paragraphs or cells listens for what happens in them."""
        parts = self._within(node)
        blocks = {block_of(part) for part in parts if part.is_text and part.drawn.strip() and part.parent}
        blocks = {block for block in blocks if not (block and block.is_pseudo)}
        is_content = any(part.tag in ("p", "pre", "li", "td") for part in parts[1:])
        return len(blocks) == 1 and not is_content and 0 < len(self._words(node)) < _LONGEST_LABEL

    def _is_a_backdrop(self, node: Node) -> bool:
        assert node.css
        screen = self._nodes[0].window
        if node.css.position == "fixed":
            is_large = node.box.short_side >= _BACKDROP_SHARE * screen.short_side
        else:
            is_large = node.css.position == "absolute" and node.box.area >= _WHOLE_SCREEN * screen.area
        return is_large and self._is_empty(node)

    def _is_a_spacer(self, node: Node) -> bool:
        """An empty cell, which has the hand only because its row or all the cells have it."""
        return node.tag in _TABLE_PARTS and self._is_empty(node)

    def _is_empty(self, node: Node) -> bool:
        return not any(
            part.drawn.strip() or part.tag in _PICTURES or part.css.image or (part is not node and _is_a_shape(part))
            for part in self._within(node)
            if part.css
        )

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

    def _wraps_an_item(self, node: Node) -> bool:
        """An item of a list fills it, and a script moves focus among those: Tab stops at one of them."""
        items = (each for each in self._within(node)[1:] if self._is_an_item(each) and each.box.holds(node.box, 2))
        if next(items, None) is None:
            return False
        group = node.parent or node
        return any(self._is_an_item(each) and each.attributes["tabindex"] == "0" for each in self._within(group))

    def _is_an_item(self, node: Node) -> bool:
        known = self._accessible.get(node.backend_id)
        return "tabindex" in node.attributes and known is not None and known.role == "listitem"

    def _is_part_of_a_control(self, node: Node) -> bool:
        """The face that is drawn over a real control, the arrow of a combobox, or the label of a styled checkbox."""
        for other in self._nearby_controls(node):
            is_face = min(node.box.share_in(other.box), other.box.share_in(node.box)) > 0.5
            has_list = other.tag == "select" or self._roles.get(other) == "combobox"
            is_arrow = has_list and not self._words(node)
            is_its_label = node.tag == "label" and self._roles.get(other) in _TOGGLES
            if is_face or ((is_arrow or is_its_label) and _in_one_row(node.box, other.box)):
                return True
            if other.backend_id in self._accessible and self._dresses(node, other):
                return True
        return False

    def _dresses(self, node: Node, control: Node) -> bool:
        """An icon in a field's box, the track under a switch, or what shows beside an input that is itself unseen."""
        if input_type(control) not in _TOGGLES and self._roles.get(control) not in _TOGGLES:
            return (
                control.tag in FIELDS and control.box.holds(node.box) and not any(map(str.isalnum, self._words(node)))
            )
        is_beside = control.parent is node.parent and node.box.gap_to(control.box) <= _BESIDE * node.scale
        return bool(node.box & control.box) or (is_beside and _is_unseen(control))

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


def _is_a_shape(node: Node) -> bool:
    return node.css is not None and not node.is_text and node.css.painted


def _is_unseen(node: Node) -> bool:
    """It is laid out, so that keys and screen readers find it, but shows nothing."""
    css = node.css
    return css is not None and (node.box.short_side <= node.scale or css["opacity"] == "0" or css.clipped_away)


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
