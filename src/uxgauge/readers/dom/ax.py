"""Chromium's accessibility tree: what it says of each DOM node, and the outline that a run folder stores."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from msgspec import Struct

from uxgauge.model.element import HiddenBy
from uxgauge.model.wording import shortened
from uxgauge.readers.dom.tree import Node

AxNodes = Sequence[Mapping[str, Any]]
NAME_LIMIT = 200
_MAX_DEPTH = 60
_NO_MEANING = frozenset({"generic", "none", "InlineTextBox", "LineBreak", "ListMarker"})
_HOLDS_TYPING = frozenset({"textbox", "searchbox", "spinbutton", "combobox"})


class Accessible(Struct, frozen=True, gc=False):
    role: str
    name: str


def _accessible(node: Mapping[str, Any]) -> Accessible:
    role, name = (str(node.get(part, {}).get("value", "")) for part in ("role", "name"))
    return Accessible("text" if role == "StaticText" else role, shortened(name, NAME_LIMIT))


def exposed_nodes(frames: Iterable[AxNodes]) -> dict[int, Accessible]:
    """The nodes that assistive technology can reach, by the backend id of their DOM node."""
    return {
        node["backendDOMNodeId"]: _accessible(node)
        for nodes in frames
        for node in nodes
        if not node.get("ignored") and "backendDOMNodeId" in node
    }


def hidden_by(node: Node) -> HiddenBy | None:
    """What on the node or around it keeps it out of the tree, if the markup or the styles tell."""
    for each in (node, *node.ancestors()):
        if each.attributes.get("aria-hidden", "").lower() == "true":
            return "aria-hidden"
        if "inert" in each.attributes:
            return "inert"
    return "visibility" if node.css and not node.css.visible else None


def outline(frames: Sequence[AxNodes]) -> dict[str, Any]:
    """A tree of ``role``, ``name`` and ``children``, with each frame under the page. It leaves out what was typed."""
    page, *inner = [_outline(nodes) for nodes in frames if nodes] or [{"role": "RootWebArea", "name": ""}]
    if inner:
        page.setdefault("children", []).extend(inner)
    return page


def _outline(nodes: AxNodes) -> dict[str, Any]:
    by_id = {node["nodeId"]: node for node in nodes}
    top: dict[str, Any] = {}
    stack = [(nodes[0], top, 0)]
    while stack:
        node, into, depth = stack.pop()
        found = _accessible(node)
        if into is top or not (node.get("ignored") or found.role in _NO_MEANING):
            entry: dict[str, Any] = {"role": found.role, "name": found.name}
            if found.role == "heading":
                entry |= {p["name"]: p["value"]["value"] for p in node.get("properties", ()) if p["name"] == "level"}
            into.setdefault("children", []).append(entry)
            if depth < _MAX_DEPTH:
                into, depth = entry, depth + 1
        if found.role not in _HOLDS_TYPING and found.role != "text":
            stack.extend((by_id[child], into, depth) for child in reversed(node.get("childIds", ())) if child in by_id)
    root: dict[str, Any] = top["children"][0]
    return root
