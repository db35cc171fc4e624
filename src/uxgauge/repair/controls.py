"""Repairs for controls: their size, their focus ring, and links that only their colour shows."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from uxgauge.repair.changes import Repair, added, named, paths_of
from uxgauge.repair.facts import Occurrence, RunFacts
from uxgauge.repair.tree import Declaration, Node
from uxgauge.rules.targets import FINGER_SIDE, LEAST_SIDE
from uxgauge.rules.traits import Remedy

TOUCH = "(pointer: coarse)"
TALLEST_BAR = 0.4
"""Of the window's height."""


def target_repairs(run: RunFacts, *, with_advice: bool = True) -> Iterator[Repair]:
    """WCAG's size everywhere that it is missed, and a finger's on a touch screen."""
    groups: dict[object, list[tuple[Occurrence, Node]]] = defaultdict(list)
    occurrences = [each for each in run.of(Remedy.TARGET_SIZE) if with_advice or each.defect.level != "advice"]
    shrunk = {
        each.defect.id for each in occurrences if each.tree.is_touch and each.tree.cell.scenario in run.without_viewport
    }
    for seen in occurrences:
        if seen.node and not seen.node.is_pseudo and seen.defect.id not in shrunk:
            groups[seen.node.signature].append((seen, seen.node))
    for group in groups.values():
        faults = [each for each in group if each[0].defect.level != "advice" or not each[0].tree.is_touch]
        touched = [each for each in group if with_advice and each[0].tree.is_touch and not _is_a_dot(each[1])]
        least = _enlarged(run, faults, LEAST_SIDE, "") if faults else None
        ample = _enlarged(run, touched, FINGER_SIDE, TOUCH) if touched else None
        if least and ample:
            summary = f"{least.summary.removesuffix('.')}, and {FINGER_SIDE:g} px on a touch screen."
            changes, defects = (*least.changes, *ample.changes), least.defects | ample.defects
            yield replace(least, summary=summary, changes=changes, defects=defects, fallback=least)
        elif either := least or ample:
            yield either


def _is_a_dot(node: Node) -> bool:
    """A checkbox or a carousel's dot is drawn as large as it is, and would look odd at a finger's size."""
    return (
        node.box.short_side < LEAST_SIDE
        and not node.children
        and not node.facts.text
        and (node.tag == "input" or node.has_fill)
    )


def _enlarged(run: RunFacts, group: Sequence[tuple[Occurrence, Node]], side: float, media: str) -> Repair:
    nodes, style = [node for _, node in group], dict[str, str]()
    first = nodes[0]
    if first.style["display"] == "inline" and first.tag not in ("img", "svg"):
        style["display"] = "inline-block"
    for name, ends in (("height", ("top", "bottom")), ("width", ("left", "right"))):
        if any(getattr(each.box, name) < side for each in nodes):
            edges = first.px(*(f"padding-{end}" for end in ends), *(f"border-{end}-width" for end in ends))
            style[f"min-{name}"] = f"{math.ceil(side - edges * (first.style['box-sizing'] == 'content-box'))}px"
    if (
        "min-height" in style
        and first.tag not in ("button", "input", "select")
        and "flex" not in first.style["display"]
    ):
        style["align-content"] = "center"
    trees = [each for each in run.trees if each.is_touch or not media]
    changes, reached = added(nodes, style, trees, media=media) if style else ((), [])
    summary = f"Make {named(changes)} at least {side:g} px in size{' on a touch screen' * bool(media)}."
    cells = frozenset(each.cell.id for each in trees) if media else None
    return Repair("layout", summary, changes, frozenset(seen.defect.id for seen, _ in group), paths_of(reached), cells)


def focus_repairs(run: RunFacts) -> Iterator[Repair]:
    """Brings back the browser's own ring, which shows on any background, wherever one rule has taken it away."""
    groups: dict[object, list[tuple[Occurrence, Node]]] = defaultdict(list)
    for seen in run.of(Remedy.FOCUS_RING):
        if seen.node and seen.defect.cause == "indicator":
            groups[_outline_of(seen.node)].append((seen, seen.node))
    for remover, group in groups.items():
        nodes, defects = [node for _, node in group], frozenset(seen.defect.id for seen, _ in group)
        kinds = {each.signature for each in nodes}

        def accepts(node: Node, remover: object = remover, kinds: set[tuple[object, ...]] = kinds) -> bool:
            has_shadow = any(each.match.on_focus for each in node.applied("box-shadow", on_focus=True))
            return node.signature in kinds or bool(remover and _outline_of(node) in (remover, None) and not has_shadow)

        # Where nothing removed the ring, a box around the element cuts it off.
        style = {"outline": "revert"} if remover else {"outline": "revert", "outline-offset": "-2px"}
        changes, reached = added(nodes, style, run.trees, accepts=accepts, state=":focus-visible")
        yield Repair("focus", f"Show the focus ring on {named(changes)}.", changes, defects, paths_of(reached))
    if covered := run.of(Remedy.SCROLL_PADDING):
        yield _clear_of_bars(run, covered)


def _outline_of(node: Node) -> Declaration | None:
    return won.declaration if (won := node.focus_outline) else None


def _clear_of_bars(run: RunFacts, covered: Sequence[Occurrence]) -> Repair:
    """The browser then scrolls a focused element clear of what is pinned to the top and the bottom."""
    heights = {"top": 0.0, "bottom": 0.0}
    for tree in {each.tree for each in covered if not each.tree.cell.enlarged}:
        for bar in tree.nodes:
            is_flat = (
                bar.is_shown
                and tree.facts.width / 2 < bar.box.width
                and bar.box.height < TALLEST_BAR * tree.facts.height
            )
            if bar.style["position"] in ("fixed", "sticky") and is_flat:
                side = "top" if bar.box.y < tree.facts.height / 2 else "bottom"
                heights[side] = max(heights[side], bar.box.height)
    style = {f"scroll-padding-{side}": f"{math.ceil(height)}px" for side, height in heights.items() if height}
    changes, reached = added([covered[0].tree.nodes[0]], style, run.trees) if style else ((), [])
    summary = "Scroll what has focus clear of the pinned bars."
    return Repair("focus", summary, changes, frozenset(each.defect.id for each in covered), paths_of(reached))


def link_repairs(run: RunFacts) -> Iterator[Repair]:
    groups: dict[object, list[tuple[Occurrence, Node]]] = defaultdict(list)
    for seen in run.of(Remedy.UNDERLINE):
        if seen.node:
            groups[seen.node.signature].append((seen, seen.node))
    for group in groups.values():
        changes, reached = added([node for _, node in group], {"text-decoration-line": "underline"}, run.trees)
        defects = frozenset(seen.defect.id for seen, _ in group)
        yield Repair("color", f"Underline {named(changes)}.", changes, defects, paths_of(reached))
