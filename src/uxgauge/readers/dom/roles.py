"""What a node is for, by its tag, by its ``role``, or by the role that a custom element gave itself."""

from collections.abc import Mapping

from uxgauge.model.element import ControlKind
from uxgauge.readers.dom.ax import Accessible
from uxgauge.readers.dom.tree import Node

FIELDS = frozenset({"input", "select", "textarea"})
_BUTTON_INPUTS = frozenset({"button", "submit", "reset", "image", "file", "color"})
_TOGGLE_INPUTS = frozenset({"checkbox", "radio", "range"})
CONTROL_ROLES: dict[str, ControlKind] = {
    "link": "link",
    **dict.fromkeys(("button", "tab", "option", "menuitem", "treeitem"), "button"),
    **dict.fromkeys(("textbox", "searchbox", "combobox", "spinbutton"), "field"),
    **dict.fromkeys(("checkbox", "radio", "switch", "slider", "menuitemcheckbox", "menuitemradio"), "toggle"),
}
GRIDS = frozenset({"grid", "treegrid"})
COMPOSITES = GRIDS | frozenset({"listbox", "menu", "menubar", "radiogroup", "tablist", "tree"})
"""The roles of widgets that are one stop for Tab, and in which the arrow keys move."""


def input_type(node: Node) -> str:
    return node.attributes.get("type", "text").lower() if node.tag == "input" else ""


def written_role(node: Node) -> str:
    return next(iter(node.attributes.get("role", "").lower().split()), "")


def internal_role(node: Node, accessible: Mapping[int, Accessible]) -> str:
    """The role that a custom element set through ``ElementInternals``, which only the browser's own tree shows."""
    known = accessible.get(node.backend_id) if "-" in node.tag and not written_role(node) else None
    # The browser calls a nameless box a group as soon as it takes focus or has a label.
    return known.role if known and known.role not in ("generic", "none", "group") else ""


def role_of(node: Node, accessible: Mapping[int, Accessible]) -> str:
    """The role that its author gave it in either way. That of its tag is left out."""
    return written_role(node) or internal_role(node, accessible)


def native_kind(node: Node) -> ControlKind | None:
    if node.tag in FIELDS:
        kind = input_type(node)
        return "button" if kind in _BUTTON_INPUTS else "toggle" if kind in _TOGGLE_INPUTS else "field"
    if node.tag in ("button", "summary") or (node.tag in ("video", "audio") and "controls" in node.attributes):
        return "button"
    if node.tag == "a" and ("href" in node.attributes or "xlink:href" in node.attributes):
        return "link"
    return "field" if node.attributes.get("contenteditable", "false") != "false" else None
