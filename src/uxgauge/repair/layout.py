"""Repairs for what overflows, is cut off, spills or piles up."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence

from uxgauge.repair.changes import Repair, added, named, paths_of, spellings
from uxgauge.repair.facts import Occurrence, RunFacts
from uxgauge.repair.fitting import DEFAULT_FONT_SIZE, SLACK, Adjustment, Fitter
from uxgauge.repair.tree import Node, Tree
from uxgauge.rules.traits import Remedy

_REMEDIES = (
    Remedy.FIT_PAGE,
    Remedy.FIT_ELEMENT,
    Remedy.FIT_LONGEST_WORD,
    Remedy.FIT_SPACED_TEXT,
    Remedy.SEPARATE,
    Remedy.STICKY_BAR,
)
MOST_STICKING_OUT = 200
OTHER_PHONES = 1.1
"""A repair for a device holds up to this many times its width, where no sweep says how far the defect goes."""
LEAST_LINE_HEIGHT = 1.2
DESKTOP_WIDTH = 1024
_STACKING = frozenset({"grid-template-columns", "grid-column", "flex-basis"})
"""They put columns below each other, which on the widest screen would be a new design."""
_BY_DIRECTNESS = (
    *("line-height", "white-space", "max-width", "min-width", "height", "max-height", "width"),
    *("grid-template-columns", "font-size", "overflow-wrap", "flex-wrap"),
)


def layout_repairs(run: RunFacts, *, step_by_step: bool = False) -> Iterator[Repair]:
    """One repair for each step, with all the defects that need that step.

    Some of a defect's steps may be needless. With ``step_by_step`` it gets only the most direct, and a trial shows
    whether it needs the next.
    """
    fitters = {tree: Fitter(tree) for tree in run.trees}
    groups: dict[tuple[object, ...], list[tuple[Adjustment, Occurrence]]] = defaultdict(list)
    for seen in run.of(*_REMEDIES):
        if seen.remedy is Remedy.FIT_PAGE and seen.tree.cell.scenario in run.without_viewport:
            continue
        plans = _plans(seen, fitters[seen.tree])
        for adjustment in dict.fromkeys(each for own in plans for each in (_first_step(own) if step_by_step else own)):
            style = (
                tuple(name for name, _ in adjustment.style)
                if "font-size" in dict(adjustment.style)
                else adjustment.style
            )
            groups[
                adjustment.node.signature,
                adjustment.what,
                style,
                seen.tree.cell.enlarged and not adjustment.suits_any_width,
            ].append((adjustment, seen))
    for key, group in list(groups.items()):  # a step for every narrow screen serves its enlarged text too
        if key[-1] and (plain := groups.get((*key[:-1], False))):
            reach = _scope([seen for _, seen in plain], run.trees, suits_any_width=False)[1]
            if all(seen.tree in reach for _, seen in group) and not all(each.suits_any_width for each, _ in plain):
                plain += groups.pop(key)
    for group in groups.values():
        adjustment = min(group, key=lambda each: (each[0].node.tree.facts.width, _text_share(each[0])))[0]
        if any(_collapses_a_child(each, run.trees) for each, _ in group):
            continue
        media, trees = _scope(
            [seen for _, seen in group], run.trees, suits_any_width=all(m.suits_any_width for m, _ in group)
        )
        if "max-width" not in media and not _STACKING.isdisjoint(dict(adjustment.style)):
            continue
        changes, reached = added([each.node for each, _ in group], dict(adjustment.style), trees, media=media)
        defects = frozenset(seen.defect.id for _, seen in group)
        cells = frozenset(each.cell.id for each in trees) if media else None
        summary = adjustment.what.format(named(changes))
        yield Repair(
            "layout", summary.removesuffix(".") + _when(media) + ".", changes, defects, paths_of(reached), cells
        )


def _collapses_a_child(adjustment: Adjustment, trees: Sequence[Tree]) -> bool:
    """A height in percent needs a parent of a fixed height. The child may show only at another width."""
    if dict(adjustment.style).get("height") != "auto":
        return False
    nodes = filter(None, (tree.at(adjustment.node.path) for tree in trees))
    children = (each for node in nodes for each in node.children if each.is_shown)
    in_flow = (each for each in children if each.style["position"] not in ("absolute", "fixed"))
    return any("%" in each.declared(*spellings(name)) for each in in_flow for name in ("height", "min-height"))


def _text_share(adjustment: Adjustment) -> float:
    return -adjustment.node.facts.word


def _plans(seen: Occurrence, fitter: Fitter) -> Iterator[list[Adjustment]]:
    """The steps for each element that has to fit."""
    remedy, node = seen.remedy, seen.node
    if remedy is Remedy.FIT_PAGE:
        yield from map(fitter.for_width, list(fitter.sticking_out())[:MOST_STICKING_OUT])
    elif node and remedy is Remedy.STICKY_BAR:
        yield list(_unpinned(node))
    elif node and remedy is Remedy.FIT_SPACED_TEXT:
        yield list(_for_wider_text(node, fitter))
    elif node:
        leaf = max(node.subtree(), key=lambda each: each.facts.word) if remedy is Remedy.FIT_LONGEST_WORD else node
        apart = _separated(node, fitter) if remedy is Remedy.SEPARATE else ()
        yield [*fitter.for_width(leaf if leaf.facts.word else node), *fitter.for_height(node), *apart]


def _first_step(steps: Sequence[Adjustment]) -> list[Adjustment]:
    """The innermost of the most direct kind. Stacking the columns of the whole page is its designer's to decide."""

    def rank(step: Adjustment) -> int:
        style = dict(step.style)
        if style.get("min-width") == "0" or ("height" in style and not step.suits_any_width):
            return len(_BY_DIRECTNESS)
        return next((at for at, name in enumerate(_BY_DIRECTNESS) if name in style), len(_BY_DIRECTNESS))

    def is_the_page(node: Node) -> bool:
        return node.box.height >= node.tree.facts.height and node.box.width + SLACK >= node.tree.facts.width

    own = [each for each in steps if not ("flex-wrap" in dict(each.style) and is_the_page(each.node))]
    own = [each for each in own if each.node.box.short_side > SLACK]  # not what is there only for screen readers
    if (first := min(own, key=lambda each: (rank(each), -len(each.node.path)), default=None)) is None:
        return []
    return [first, *(each for each in own if each.what == first.what and "grid-column" in dict(each.style))]


def _for_wider_text(node: Node, fitter: Fitter) -> Iterator[Adjustment]:
    """The page was read with its own spacing, so the box that cuts the text off is known only by its style."""
    clipper = next((each for each in node.lineage() if each.style["overflow-x"] in ("hidden", "clip")), node)
    if node.style["text-wrap-mode"] == "nowrap" and clipper.is_fixed("width", "max-width"):
        yield Adjustment(node, "Let {} wrap.", (("white-space", "normal"),), True)
    for adjustment in fitter.for_height(node, is_growing=True):
        if adjustment.node.box.height <= max(clipper.box.height, 4 * node.box.height):
            yield Adjustment(adjustment.node, adjustment.what, adjustment.style, True)


def _separated(node: Node, fitter: Fitter) -> Iterator[Adjustment]:
    """Either its own lines collide, or it or a neighbour has left its box."""
    if 0 < node.px("line-height") < node.px("font-size"):
        yield Adjustment(node, "Give the lines of {} room.", (("line-height", f"{LEAST_LINE_HEIGHT:g}"),))
    own = node.facts.text or node.box
    for other in node.tree.nodes:
        text = other.facts.text
        if text and text & own and other is not node and not other.box.holds(text, SLACK):
            yield from fitter.for_width(other)
            yield from fitter.for_height(other)


def _unpinned(node: Node) -> Iterator[Adjustment]:
    """A bar that is sticky takes up space of its own, which a fixed one does not."""
    for bar in node.tree.nodes:
        is_top_bar = bar.style["position"] == "fixed" and bar.box.y <= SLACK and bar.box.height < bar.tree.facts.height
        if is_top_bar and not bar.is_pseudo and bar.box & node.box and bar not in node.lineage():
            yield Adjustment(bar, "Let the bar {} take up room.", (("position", "sticky"),))


def _scope(seen: Sequence[Occurrence], trees: Sequence[Tree], *, suits_any_width: bool) -> tuple[str, list[Tree]]:
    """The media query that holds where these defects show and nowhere else, and the trees in which it holds."""
    if suits_any_width:
        return "", list(trees)
    if seen[0].tree.cell.enlarged:
        # An em in a media query follows the user's text size, so this holds for no phone at the default size.
        ems = math.ceil(OTHER_PHONES * max(each.tree.facts.width for each in seen) / (2 * DEFAULT_FONT_SIZE))
        size = {True: 2 * DEFAULT_FONT_SIZE, False: DEFAULT_FONT_SIZE}
        return f"(max-width: {ems}em)", [each for each in trees if each.facts.width <= ems * size[each.cell.enlarged]]
    ranges = [each.defect.widths or (0, round(OTHER_PHONES * each.tree.facts.width)) for each in seen]
    first, last = min(each[0] for each in ranges), max(each[1] for each in ranges)
    cells = [each.facts.width for each in trees if not each.is_swept]
    limits = [f"(min-width: {first}px)"] * (first > min(cells)) + [f"(max-width: {last}px)"] * (
        last < max(*cells, DESKTOP_WIDTH)
    )
    first = first if first > min(cells) else 0
    swept = {each.cell.id for each in trees if each.is_swept}
    within = [each for each in trees if first <= each.facts.width <= last or each.cell.id in swept]
    return " and ".join(limits), within if limits else list(trees)


def _when(media: str) -> str:
    return "" if not media else ", for enlarged text on a narrow screen" if "em)" in media else f" at {media}"
