"""Repairs for running text: the length and the height of its lines."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator

from uxgauge.repair.changes import Repair, added, named, paths_of
from uxgauge.repair.facts import RunFacts
from uxgauge.repair.tree import Node
from uxgauge.rules.traits import Remedy

MEASURE, LINE_HEIGHT = "70ch", "1.5"
"""A ch is as wide as a zero, so this line holds about 85 characters of prose."""


def reading_repairs(run: RunFacts) -> Iterator[Repair]:
    groups: dict[object, list[tuple[str, Node]]] = defaultdict(list)
    for seen in run.of(Remedy.LINE_LENGTH, Remedy.LINE_HEIGHT):
        if block := seen.node and next((each for each in seen.node.lineage() if not each.is_inline), None):
            groups[seen.defect.rule, block.signature].append((seen.defect.id, block))
    for group in groups.values():
        nodes, defects = [node for _, node in group], frozenset(name for name, _ in group)
        if run.occurrences[group[0][0]][0].remedy is Remedy.LINE_HEIGHT:
            what, style = f"Set the line height of {{}} to {LINE_HEIGHT}.", {"line-height": LINE_HEIGHT}
        elif _shows_its_box(nodes[0]):
            continue
        else:
            what, style = f"Limit the lines of {{}} to {MEASURE}.", {"max-width": MEASURE}
            style |= {"margin-left": "auto", "margin-right": "auto"} if "center" in nodes[0].style["text-align"] else {}
        changes, reached = added(nodes, style, run.trees)
        yield Repair("layout", what.format(named(changes)), changes, defects, paths_of(reached))


def _shows_its_box(node: Node) -> bool:
    """A banner or a card would end short of its neighbours."""
    return node.has_fill or node.px("border-top-width", "border-bottom-width") > 0 or node.tag == "body"
