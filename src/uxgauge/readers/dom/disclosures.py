"""What a page says is open or closed, and what it announces."""

from collections.abc import Iterator, Sequence
from itertools import islice

from msgspec import Struct

from uxgauge.measure.popups import LIVE_ROLES, OPENER_GAP
from uxgauge.readers.dom.tree import Node

SHUT = "shut"
"""The mark that ``probes/shut_boxes.js`` puts on a box whose author gave it no height or no width."""


class Disclosures(Struct, frozen=True):
    popups: set[Node]
    """The floating boxes that are open."""
    folded: set[Node]
    """What a control would show in full."""
    shut: set[Node]
    """The boxes of which only the padding and the borders are left."""


def find_disclosures(nodes: Sequence[Node], mark: str) -> Disclosures:
    by_id = {node.attributes["id"]: node for node in reversed(nodes) if "id" in node.attributes}
    found = Disclosures(set(), set(), {node for node in nodes if node.attributes.get(mark) == SHUT})
    for node in nodes:
        if not (node.css and node.css.visible and node.attributes):
            continue
        names = f"{node.attributes.get('aria-controls', '')} {node.attributes.get('aria-owns', '')}".split()
        targets = [by_id[name] for name in names if name in by_id]
        if node.attributes.get("aria-expanded") == "false":
            found.folded.update(targets)
        elif node.attributes.get("aria-expanded") == "true" or (node.tag == "summary" and _is_open(node.parent)):
            frames = filter(None, map(_frame_of, targets or islice(_following(node), 1)))
            found.popups.update(each for each in frames if _belongs_to(each, node))
        elif "popover" in node.attributes and node.css.position in ("absolute", "fixed"):
            found.popups.add(node)
        elif node.attributes.get("role") == "tooltip" and node.parent and node.box.short_side <= 2:
            # The role is on a copy for screen readers, within the box that shows.
            found.popups.update(filter(None, [_frame_of(node.parent)]))
    found.popups.difference_update([each for each in found.popups if not _has_words(nodes, each)])
    return found


def is_announced(node: Node, pinned: Node | None) -> bool:
    """It is pinned, and in a live region that holds nothing of the page's flow."""
    if pinned is None:
        return False
    return any(
        each.attributes.get("aria-live") in ("polite", "assertive") or each.attributes.get("role") in LIVE_ROLES
        for each in (node, *node.ancestors())
        if each.index >= pinned.index or not each.box.height
    )


def _is_open(details: Node | None) -> bool:
    return details is not None and "open" in details.attributes


def _following(node: Node) -> Iterator[Node]:
    siblings = node.parent.children if node.parent else ()
    return (each for each in siblings if each.index > node.index and each.css and not each.is_text)


def _frame_of(node: Node) -> Node | None:
    """The node if it floats, or a floating wrapper of its own width."""
    for each in (node, *islice(node.ancestors(), 3)):
        if each.css and abs(each.box.width - node.box.width) > 2 * OPENER_GAP:
            break
        if each.css and each.css.position in ("absolute", "fixed"):
            return each if node.css and node.css.visible else None
    return None


def _belongs_to(frame: Node, opener: Node) -> bool:
    return not frame.index <= opener.index <= frame.last and frame.box.gap_to(opener.box) <= OPENER_GAP


def _has_words(nodes: Sequence[Node], frame: Node) -> bool:
    return any(each.lines and each.css and each.css.visible for each in nodes[frame.index : frame.last + 1])
