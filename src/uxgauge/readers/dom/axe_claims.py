"""Holds what axe-core says of roles, names and the keyboard against the browser's own accessibility tree.

axe works these out from the markup. It cannot see the role or the name that a custom element gives itself, and it takes
Tab for the only key.
"""

import re
from collections.abc import Collection, Mapping, Sequence

from uxgauge.measure.words import is_shortcut
from uxgauge.model.evidence import Violation
from uxgauge.readers.dom.ax import Accessible
from uxgauge.readers.dom.link_look import is_set_apart
from uxgauge.readers.dom.roles import COMPOSITES, CONTROL_ROLES, input_type, internal_role, native_kind, role_of
from uxgauge.readers.dom.spaces import PINHOLE
from uxgauge.readers.dom.tree import Node

_OF_ATTRIBUTES = frozenset({"aria-allowed-attr", "aria-prohibited-attr"})
_OF_PARENTS = frozenset({"aria-required-parent", "listitem"})
_OF_CHILDREN = frozenset({"aria-required-children", "list"})
_OF_NAMES = frozenset(
    {"button-name", "link-name", "label", "select-name", "summary-name", "role-img-alt"}
    | {f"aria-{each}-name" for each in ("command", "input-field", "toggle-field", "meter", "progressbar", "tab")}
    | {f"aria-{each}-name" for each in ("tooltip", "dialog", "treeitem")}
)
_POPUP_ROLES = frozenset({"menu", "listbox", "tooltip", "dialog", "alertdialog"})
_WORD = re.compile(r"[^\W\d_]{2,}|[\u2e80-\ud7af]")
_MENU_PARTS = ("menuitem", "menuitemcheckbox", "menuitemradio", "group", "separator", "menu")
_CHILD_ROLES = {
    "list": ("listitem",),
    "listbox": ("option", "group"),
    "tablist": ("tab",),
    "tree": ("treeitem", "group"),
    "rowgroup": ("row",),
    "row": ("cell", "gridcell", "columnheader", "rowheader"),
    **dict.fromkeys(("menu", "menubar"), _MENU_PARTS),
    **dict.fromkeys(("table", "grid", "treegrid"), ("row", "rowgroup")),
}


def overruled(
    start: Node,
    violations: Sequence[Violation],
    mark: str,
    accessible: Mapping[int, Accessible],
    popups: Collection[Node],
) -> dict[int, str]:
    """Why each false one is so, by its place in ``violations``.

    ``start`` is any node of the page. A failing node has its places in the attribute ``mark``.
    """
    root = [start, *start.ancestors()][-1]
    claims = _Claims(root, accessible, popups)
    return {
        number: reason
        for node in root.subtree()
        for number in map(int, node.attributes.get(mark, "").split())
        if (reason := claims.why_false(violations[number].rule, node))
    }


class _Claims:
    def __init__(self, root: Node, accessible: Mapping[int, Accessible], popups: Collection[Node]) -> None:
        self._accessible, self._popups = accessible, popups
        self._steered = {
            name
            for node in root.subtree()
            if "aria-activedescendant" in node.attributes or role_of(node, accessible) == "combobox"
            for attribute in ("aria-controls", "aria-owns")
            for name in node.attributes.get(attribute, "").split()
        }

    def why_false(self, rule: str, node: Node) -> str:
        if rule in _OF_ATTRIBUTES and (role := internal_role(node, self._accessible)):
            return f"The browser gives it the role {role}."
        if rule in _OF_PARENTS and self._has_its_parent(node):
            return "The browser gives an element around it the role that it needs."
        if rule in _OF_CHILDREN and self._has_its_children(node):
            return "The browser gives its children the roles that it needs."
        if rule in _OF_NAMES and self._has_a_name(node):
            return "The browser gives it a name."
        if rule == "scrollable-region-focusable" and self._arrows_scroll(node):
            return "The arrow keys move through what it holds, and so scroll it."
        if rule == "aria-hidden-focus" and _holds_only_guards(node):
            return "It is an empty focus guard, which passes focus on."
        if rule == "link-in-text-block" and is_set_apart(node):
            return "More than its colour tells it from the text, such as a shadow that underlines it."
        if rule == "nested-interactive" and self._holds_its_own_action(node):
            return "The control in it is its own action, at which Tab does not stop."
        if rule == "region" and self._is_only_popups(node):
            return "All that it shows is in a popup, which needs no landmark."
        if rule == "list" and self._has_only_dividers_astray(node):
            return "Besides its items it holds only dividers and empty elements."
        if rule == "label-content-name-mismatch" and self._name_has_its_words(node):
            return "Its name has all of its words. The rest are symbols, counts or shortcut keys."
        return ""

    def _is_control(self, node: Node) -> bool:
        return bool(node.css and (native_kind(node) or role_of(node, self._accessible) in CONTROL_ROLES))

    def _holds_its_own_action(self, node: Node) -> bool:
        """As an option holds its link or its checkbox. A tab's button that closes it is another action."""
        inner = [each for each in node.subtree() if each is not node and self._is_control(each)]
        if len(inner) != 1 or not inner[0].attributes.get("tabindex", "").strip().startswith("-"):
            return False
        shows_its_state = native_kind(inner[0]) == "toggle" and {"aria-checked", "aria-selected"} & {*node.attributes}
        return bool(shows_its_state) or 2 * len(_shown_words(inner[0])) > len(_shown_words(node))

    def _is_only_popups(self, node: Node) -> bool:
        def is_in_popup(text: Node) -> bool:
            around = list(text.ancestors())
            floats = any(each.css and each.css["position"] in ("absolute", "fixed") for each in around)
            return any(each in self._popups or (floats and self._role(each) in _POPUP_ROLES) for each in around)

        texts = _shown_texts(node)
        return bool(texts) and all(map(is_in_popup, texts))

    def _has_only_dividers_astray(self, node: Node) -> bool:
        parts = (each for each in node.subtree(until=self._role) if each is not node and not each.is_pseudo)
        roles = {self._role(each) for each in parts}
        has_loose_words = any(each.is_text and each.drawn.strip() for each in node.subtree(until=self._role))
        return "listitem" in roles and not has_loose_words and roles <= {"", "listitem", "separator"}

    def _name_has_its_words(self, node: Node) -> bool:
        known = self._accessible.get(node.backend_id)
        if known is None or not (name := " ".join(_WORD.findall(known.name.casefold()))):
            return False
        return " ".join(_shown_words(node)) in name

    def _role(self, node: Node) -> str:
        """The role in the browser's tree, or nothing for a node that only wraps others."""
        known = self._accessible.get(node.backend_id)
        return known.role if known and known.role not in ("generic", "none") else ""

    def _has_its_parent(self, node: Node) -> bool:
        parent = next((outer for outer in node.ancestors() if self._role(outer) not in ("", "group")), None)
        own = role_of(node, self._accessible) or "listitem"
        return parent is not None and own in _CHILD_ROLES.get(internal_role(parent, self._accessible), ())

    def _has_its_children(self, node: Node) -> bool:
        children = list(node.subtree(until=self._role))[1:]
        children = [each for each in children if self._role(each)]
        fit = all(self._role(each) in _CHILD_ROLES.get(self._role(node), ()) for each in children)
        return fit and any(internal_role(each, self._accessible) for each in children)

    def _has_a_name(self, node: Node) -> bool:
        """In words. The browser's own "Choose File" says nothing of a field, and an icon font's character is mute."""
        known = self._accessible.get(node.backend_id)
        return known is not None and any(map(str.isalnum, known.name)) and input_type(node) not in ("file", "image")

    def _arrows_scroll(self, node: Node) -> bool:
        """It is a widget that a script moves focus in, or lies in one, or is the frame around one."""
        widgets = [
            each for each in (*node.ancestors(), *node.subtree()) if role_of(each, self._accessible) in COMPOSITES
        ]
        for widget in widgets:
            fills_it = widget.index <= node.index or widget.box.height >= 0.5 * _scrolled_height(node)
            items = (each for each in widget.subtree() if role_of(each, self._accessible))
            is_steered = widget.attributes.get("id") in self._steered or "aria-activedescendant" in widget.attributes
            if fills_it and (is_steered or any("tabindex" in each.attributes for each in items)):
                return True
        return False


def _shown_texts(node: Node) -> list[Node]:
    parts = node.subtree(until=lambda each: each.tag == "kbd")
    return [each for each in parts if each.is_text and each.css and each.css.visible and each.drawn.strip()]


def _shown_words(node: Node) -> list[str]:
    return _WORD.findall(" ".join(each.drawn for each in _shown_texts(node) if not is_shortcut(each.drawn)).casefold())


def _scrolled_height(node: Node) -> float:
    return node.scroll[3] * node.scale if len(node.scroll) > 3 else node.box.height


def _holds_only_guards(node: Node) -> bool:
    stops = [each for each in node.subtree() if each.css and _takes_tab(each)]
    return bool(stops) and all(
        each.tag in ("div", "span", "i", "button") and not each.children and each.box.short_side <= PINHOLE * each.scale
        for each in stops
    )


def _takes_tab(node: Node) -> bool:
    index = node.attributes.get("tabindex", "").strip()
    return not index.startswith("-") and bool(index or native_kind(node) or node.tag == "iframe")
