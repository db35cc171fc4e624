"""Repairs for what looks untidy: an element takes the values of its peer, or the style that its fix names."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice

from msgspec import Struct

from uxgauge.model.wording import in_words
from uxgauge.repair.changes import Change, Kind, Repair, added, edit, named, paths_of, spellings
from uxgauge.repair.facts import Occurrence, RunFacts
from uxgauge.repair.tree import Applied, Declaration, Node, NodePath, Tree, reach_of
from uxgauge.rules.rule import Hit
from uxgauge.rules.traits import Remedy

Style = tuple[tuple[str, str], ...]
_OF_THE_BOXES_AROUND = ("margin-", "top", "left", "transform", "translate", "rotate", "align-self")
_SHORTHANDS = {
    "border-radius": [f"border-{a}-{b}-radius" for a in ("top", "bottom") for b in ("left", "right")],
    **{
        f"border-{part}": [f"border-{side}-{part}" for side in ("top", "right", "bottom", "left")]
        for part in ("width", "style", "color")
    },
}
_DEFAULT_PX = 16
_SLACK = 1


class _Wish(Struct, frozen=True):
    defect: str
    node: Node
    style: Style


def tidying_repairs(run: RunFacts) -> Iterator[Repair]:
    """One for each cause. Where the cells need different values, each gets its own under a media query."""
    causes: dict[tuple[str, str], list[_Wish]] = defaultdict(list)
    for seen in run.of(Remedy.LIKE_PEERS, Remedy.RESTYLE, Remedy.ATTACH):
        if not seen.tree.cell.enlarged and (hit := run.hit_of(seen)):
            wishes = (_Wish(seen.defect.id, node, tuple(style.items())) for node, style in _styles(seen, hit) if style)
            causes[seen.defect.rule, seen.defect.cause] += wishes
    for (rule, _), own in causes.items():
        trees = [each for each in run.trees if not each.is_swept]
        edits, rest = _edits(own, trees)
        changes, reached = _changes(rest, trees)
        changes, reached = (*edits, *changes), [*reached, *(each.node for each in own)]
        names = list(dict.fromkeys(each.property for each in changes))
        kind: Kind = "color" if all(each.endswith("color") for each in names) else "layout"
        what = in_words(names if len(names) <= 3 else [*names[:2], "more"])
        summary = f"Set the {what} of {named(changes)}, which mends {rule}."
        yield Repair(kind, summary, changes, frozenset(each.defect for each in own), paths_of(reached))


def _edits(wishes: Sequence[_Wish], trees: Sequence[Tree]) -> tuple[list[Change], list[_Wish]]:
    """New values for the declarations that apply to nothing but these elements, and the wishes that are left."""
    wanted: dict[Declaration, dict[str, Applied]] = defaultdict(dict)
    for wish in wishes:
        for name, value in wish.style:
            if (won := wish.node.winner(name)) and won.rule.selector and not won.declaration.shorthand:
                wanted[won.declaration][value] = won
    paths = {each.node.path for each in wishes}
    edits = {
        declaration: edit(won, value)
        for declaration, values in wanted.items()
        for value, won in values.items()
        if len(values) == 1
        and declaration.property not in _SHORTHANDS
        and paths >= paths_of(reach_of(declaration, trees))
    }
    rest = []
    for wish in wishes:
        style = tuple(
            each for each in wish.style if not ((won := wish.node.winner(each[0])) and won.declaration in edits)
        )
        rest += [_Wish(wish.defect, wish.node, style)] if style else []
    return list(edits.values()), rest


def _changes(wishes: Sequence[_Wish], trees: Sequence[Tree]) -> tuple[tuple[Change, ...], list[Node]]:
    by_path: dict[NodePath, dict[Tree, _Wish]] = defaultdict(dict)
    for wish in wishes:
        by_path[wish.node.path].setdefault(wish.node.tree, wish)
    groups: dict[tuple[Style, str], list[Node]] = defaultdict(list)
    for path, by_tree in by_path.items():
        style = next(iter(by_tree.values())).style
        others = (node for tree in trees if tree not in by_tree and not tree.cell.enlarged and (node := tree.at(path)))
        is_for_all = all(each.style == style for each in by_tree.values()) and all(_has(e, style) for e in others)
        for tree, wish in by_tree.items():
            groups[wish.style, "" if is_for_all else _media(tree, trees)].append(wish.node)
    changes, reached = list[Change](), list[Node]()
    for (style, media), nodes in groups.items():

        def accepts(node: Node, style: Style = style, kind: object = nodes[0].signature) -> bool:
            return node.signature == kind and _has(node, style)

        within = [each for each in trees if not media or _media(each, trees) == media]
        own, more = added(nodes, dict(style), within, accepts=accepts, media=media)
        if any(each.important for each in own):  # so strong a rule should reach nothing else
            own, more = added(nodes, dict(style), within, accepts=lambda _: False, media=media)
        changes += own
        reached += more
    return tuple(dict.fromkeys(changes)), reached


def _media(tree: Tree, trees: Sequence[Tree]) -> str:
    """It holds half the way to the next narrower and the next wider cell."""
    width = tree.facts.width
    narrower = max((each.facts.width for each in trees if each.facts.width < width), default=0)
    wider = min((each.facts.width for each in trees if each.facts.width > width), default=0)
    limits = [f"(min-width: {(narrower + width) // 2 + 1:g}px)"] * bool(narrower)
    return " and ".join(limits + [f"(max-width: {(wider + width) // 2:g}px)"] * bool(wider))


def _has(node: Node, style: Style) -> bool:
    def holds(name: str, value: str) -> bool:
        return name in node.style and value in (node.style[name], _value(node, name))

    return not node.is_shown or all(
        holds(each, value) for name, value in style for each in _SHORTHANDS.get(name, [name])
    )


def _styles(seen: Occurrence, hit: Hit) -> Iterator[tuple[Node, Mapping[str, str]]]:
    if not (seen.node and hit.mend):
        return
    if hit.mend.style is None:
        if peer := seen.tree.find(hit.peers[0][0].locator):
            yield from _like(seen.node, peer, hit.mend.properties, is_gap=hit.cause.startswith("margin-"))
    elif node := next(islice(seen.node.lineage(), hit.mend.levels_up, None), None):
        is_inline = node.is_inline and seen.remedy is Remedy.ATTACH
        yield node, {**hit.mend.style, **({"display": "inline-block"} if is_inline else {})}
        if seen.remedy is Remedy.ATTACH and (after := _sibling(node, 1)) and after.px("margin-top") > 0:
            yield after, {"margin-top": "0"}


def _like(node: Node, peer: Node, names: Sequence[str], *, is_gap: bool) -> Iterator[tuple[Node, dict[str, str]]]:
    """What moves an element may be on a box around it, and what makes a gap may be on the box before it."""
    if "text-align" in names:
        node, peer = (next(each for each in own.lineage() if not each.is_inline) for own in (node, peer))
    moves = [name for name in names if name.startswith(_OF_THE_BOXES_AROUND)]
    for level, (own, other) in enumerate(zip(node.lineage(), peer.lineage(), strict=False)):
        if own is other or (level and (not moves or own.tag != other.tag)):
            return
        trailing = [name for name in names if is_gap and name.endswith(("-bottom", "-right"))]
        wanted = [name for name in names if name not in trailing and (not level or name not in ("width", "height"))]
        yield own, _differences(own, other, wanted)
        before, theirs = _sibling(own, -1), _sibling(other, -1)
        if trailing and before and theirs:
            yield before, _differences(before, theirs, [*trailing, "top", "left", "transform", "translate"])


def _sibling(node: Node, step: int) -> Node | None:
    row = [each for each in (node.parent.children if node.parent else ()) if each is node or each.is_shown]
    row = [each for each in row if not each.is_pseudo or each is node]
    at = row.index(node) + step if row else -1
    return row[at] if 0 <= at < len(row) else None


def _differences(node: Node, peer: Node, names: Sequence[str]) -> dict[str, str]:
    style = {
        name: _value(peer, name)
        for name in names
        if name in node.style and node.style[name] != peer.style[name] and _value(node, name) != _value(peer, name)
    }
    if "height" in names and (short := peer.box.height - node.box.height) > _SLACK:
        style |= {"box-sizing": "border-box", "min-height": f"{peer.box.height:g}px"}
    elif "height" in names and short < -_SLACK and node.declared("height", "min-height"):
        style |= {name: peer.declared(name) or "auto" for name in ("height", "min-height")}
    if "width" in names and abs(peer.box.width - node.box.width) > _SLACK:
        style |= {"width": peer.declared("width") or "auto", "box-sizing": peer.style["box-sizing"]}
    for shorthand, longhands in _SHORTHANDS.items():
        if style.keys() & set(longhands) and len(values := {peer.style[each] for each in longhands}) == 1:
            style = {name: value for name, value in style.items() if name not in longhands} | {shorthand: values.pop()}
    return style


def _value(node: Node, name: str) -> str:
    """As its author wrote it, where that means the same on another element."""
    won = node.winner(*spellings(name))
    written = won.declaration.value if won and not won.declaration.shorthand else ""
    if written and (written == "auto" or "var(" in written or written.endswith("rem")):
        return written
    if name == "font-size":
        return f"{round(node.px(name) / _DEFAULT_PX, 4):g}rem"
    if name == "line-height" and node.px(name):
        return f"{round(node.px(name) / (node.px('font-size') or 1), 2):g}"
    return node.style[name]
