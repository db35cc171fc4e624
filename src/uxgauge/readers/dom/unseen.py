"""What a page has in its markup and does not show. By this, a comparison tells what is hidden from what is deleted."""

from collections.abc import Container, Iterator, Sequence

from uxgauge.readers.dom.roles import input_type
from uxgauge.readers.dom.tree import Node

_CONTENT = frozenset({"a", "button", "input", "select", "textarea", "summary", "img", "svg", "canvas", "video"})
_HOLDS_NO_CONTENT = frozenset({"svg", "select", "datalist"})
_OPENED_ROLES = frozenset({"tabpanel", "dialog", "alertdialog", "menu", "tooltip"})


def unseen_nodes(nodes: Sequence[Node], shown: Container[Node], folded: Container[Node]) -> Iterator[Node]:
    """The texts, controls and pictures that are not ``shown``, apart from those that a control would open."""
    skip_until = -1
    for node in nodes:
        if node.index <= skip_until or node.is_text or node.is_pseudo:
            continue
        if node in folded or _waits_to_be_opened(node):
            skip_until = node.last
            continue
        if node.tag in _HOLDS_NO_CONTENT:
            skip_until = node.last
        if node not in shown and _is_content(node):
            yield node


def _waits_to_be_opened(node: Node) -> bool:
    is_layer = node.tag == "dialog" or "popover" in node.attributes
    return (is_layer or node.attributes.get("role") in _OPENED_ROLES) and node.css is None


def _is_content(node: Node) -> bool:
    if node.tag in _CONTENT or "role" in node.attributes or node.clickable:
        return input_type(node) != "hidden"
    return any(child.is_text and child.text.strip() for child in node.children)
