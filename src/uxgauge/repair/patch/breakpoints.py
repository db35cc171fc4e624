"""Gives a repair a breakpoint that its owner would write, in place of the very widths at which its defect shows."""

from __future__ import annotations

import dataclasses
import re
from collections.abc import Sequence

from uxgauge.repair.changes import NewStyle
from uxgauge.repair.fitting import has_room_in_row
from uxgauge.repair.patch.in_classes import BREAKPOINTS
from uxgauge.repair.tree import Node, Tree

USUAL = (480, 600, 768, 1024)
FARTHEST = 1.75
"""A breakpoint of the project's own is taken up to this many times the last width that fails."""
_MOST = re.compile(r"\((?:max-width: |width <= )(\d+(?:\.\d+)?)px\)")


def with_breakpoint(aim: NewStyle, trees: Sequence[Tree], *, is_tailwind: bool) -> NewStyle | None:
    """None where only an odd query would do: one for a range of widths, or for enlarged text."""
    if "-width" not in aim.media:
        return aim
    paths = {each.path for each in aim.targets}
    elsewhere = (node for tree in trees if tree not in aim.trees for path in paths if (node := tree.at(path)))
    if all(_is_unchanged(each, aim) for each in elsewhere) and _only_where_needed(aim):
        return dataclasses.replace(aim, media="", trees=trees)
    if (found := _MOST.fullmatch(aim.media)) is None:
        return None
    last = float(found[1])
    conditions = (each for tree in trees for rule in tree.facts.rules for each in rule.conditions)
    own = sorted(float(each) for condition in conditions for each in _MOST.findall(condition))
    options = list(BREAKPOINTS) if is_tailwind else [*(each for each in own if each <= FARTHEST * last), *USUAL]
    width = next((each for each in options if each >= last), None)
    return None if width is None else dataclasses.replace(aim, media=f"(max-width: {width:g}px)")


def _only_where_needed(aim: NewStyle) -> bool:
    return aim.style.keys() in ({"flex-wrap"}, {"height", "min-height"})


def _is_unchanged(node: Node, aim: NewStyle) -> bool:
    """A row with room to spare does not wrap, and a box that holds its content does not grow."""
    if not node.is_shown:
        return True
    if "flex-wrap" in aim.style:
        return has_room_in_row(node)
    return not node.facts.is_taller and not any("%" in each.declared("height") for each in node.children)
