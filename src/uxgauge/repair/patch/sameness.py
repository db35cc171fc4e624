"""Whether the patched files give the page that the CSS gave."""

from collections.abc import Iterable, Sequence

from uxgauge.repair.changes import Repair, spellings
from uxgauge.repair.tree import Tree

_COLORS = ("color", "background-color", "border-bottom-color", "fill", "stroke")


def first_difference(proven: Tree, patched: Tree, repairs: Sequence[Repair]) -> str | None:
    """In the colours, and in any property that a repair sets. An element that only one of them has is passed over."""
    names = _compared(repairs, proven.nodes[0].style)
    for node in proven.nodes:
        other = patched.at(node.path)
        for name in names if other and other.facts.classes == node.facts.classes else ():
            if other and node.style[name] != other.style[name]:
                return f"the {name} of a {node.tag} is {other.style[name]} in place of {node.style[name]}"
    return None


def _compared(repairs: Sequence[Repair], known: Iterable[str]) -> list[str]:
    changed = {name for repair in repairs for change in repair.changes for name in spellings(change.property)}
    return [name for name in known if name in changed or name in _COLORS]
