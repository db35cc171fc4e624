"""A repair, and the changes to CSS that it is made of."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Literal

from msgspec import Struct

from uxgauge.model.wording import in_words, shortened
from uxgauge.repair.selectors import CLASS, ID, TAG, Selector, selectors_for
from uxgauge.repair.tree import Applied, Declaration, Node, NodePath, Tree

Kind = Literal["color", "layout", "focus"]
LONGEST_NAME, MOST_NAMED = 60, 2

_SPELLINGS = {
    "border-color": ("border-color", "border-bottom-color"),
    "border": ("border-bottom-width", "border-bottom-style", "border-bottom-color"),
    "border-radius": ("border-top-left-radius", "border-bottom-right-radius"),
    "border-width": ("border-top-width", "border-bottom-width"),
    "border-style": ("border-top-style", "border-bottom-style"),
    "flex": ("flex-basis", "flex-grow", "flex-shrink"),
    "grid-column": ("grid-column-start", "grid-column-end"),
    "outline": ("outline-style", "outline-width", "outline-color"),
    "white-space": ("text-wrap-mode", "white-space-collapse"),
    **{f"{limit}width": (f"{limit}width", f"{limit}inline-size") for limit in ("", "min-", "max-")},
    **{f"{limit}height": (f"{limit}height", f"{limit}block-size") for limit in ("", "min-", "max-")},
    **{
        f"{space}-{side}": (f"{space}-{side}", f"{space}-inline-{end}")
        for space in ("padding", "margin")
        for side, end in (("left", "start"), ("right", "end"))
    },
}


def spellings(name: str) -> tuple[str, ...]:
    """The longhands that compete with a property."""
    return _SPELLINGS.get(name, (name,))


class Change(Struct, frozen=True):
    """One declaration to write."""

    selector: str
    conditions: tuple[str, ...]
    property: str
    value: str
    important: bool = False
    replaces: Declaration | None = None
    """The declaration that it gives a new value. Without one it is new, and wins wherever it stands."""
    stands_for: Declaration | None = None
    """For a new one: a declaration for the very same elements, which a patch may change or follow instead."""


class Repair(Struct, frozen=True, cache_hash=True):
    """The changes for one cause. They are kept or dropped together."""

    kind: Kind
    summary: str
    changes: tuple[Change, ...]
    defects: frozenset[str]
    """The ids of those that it is meant to mend."""
    places: frozenset[NodePath]
    """The elements that it changes."""
    cells: frozenset[str] | None = None
    """The cells that it can change, where its conditions exclude others."""
    fallback: Repair | None = None
    """A smaller one to try if this one does harm."""


def edit(applied: Applied, value: str) -> Change:
    """Gives a rule's declaration a new value."""
    old = applied.declaration
    return Change(old.selector, old.conditions, old.property, value, old.important, old)


def added(
    targets: Sequence[Node],
    style: Mapping[str, str],
    trees: Sequence[Tree],
    *,
    accepts: Callable[[Node], bool] | None = None,
    media: str = "",
    state: str = "",
    is_general: bool = False,
) -> tuple[tuple[Change, ...], list[Node]]:
    """New rules that give the targets a style, and all the nodes that they reach.

    ``accepts`` says which other nodes may get it too: by default, those of a target's kind.
    ``state`` is a pseudo-class. With ``is_general``, a bare tag is tried before any class.
    """
    kinds = {each.signature for each in targets}
    found = selectors_for(targets, trees, accepts or (lambda node: node.signature in kinds), is_general=is_general)
    conditions = (f"@media {media}",) if media else ()
    changes = []
    for selector, nodes in found.items():
        rivals = {
            name: [each for node in nodes for each in node.applied(*spellings(name), on_focus=bool(state))]
            for name in style
        }
        text, important = _winning(selector, state, rivals)
        changes += [
            Change(
                text,
                conditions,
                name,
                value,
                name in important,
                stands_for=None if media or state else _equivalent(nodes, name, trees),
            )
            for name, value in style.items()
        ]
    return tuple(changes), [node for nodes in found.values() for node in nodes]


def _equivalent(nodes: Sequence[Node], name: str, trees: Sequence[Tree]) -> Declaration | None:
    """The declaration of this property, or else of the size that it limits, that wins on these nodes and no others."""
    is_set = any(each.applied(*spellings(name)) for each in nodes)
    names = spellings(name if is_set else name.removeprefix("min-").removeprefix("max-"))
    winners = {won.declaration if won else None for won in (each.winner(*names) for each in nodes)}
    if len(winners) > 1 or (own := winners.pop()) is None:
        return None
    matched = (
        node
        for tree in trees
        for at, rule in enumerate(tree.facts.rules)
        if own.selector and (rule.selector, rule.conditions) == (own.selector, own.conditions)
        for node, _ in tree.reached[at]
    )
    return own if set(nodes).issuperset(matched) else None


def _winning(selector: Selector, state: str, rivals: Mapping[str, Sequence[Applied]]) -> tuple[str, set[str]]:
    """The selector, made just specific enough to beat the rivals, and the properties that need ``!important``."""
    own = selector.specificity + CLASS * bool(state)
    starts_at_root = not {"html", "body"}.isdisjoint(selector.steps[0].names)
    prefixes = {"": 0} | ({} if starts_at_root else {"html ": TAG, ":root ": CLASS, ":root body ": CLASS + TAG})

    def strongest(name: str, *, important: bool) -> int:
        unlayered = (each for each in rivals[name] if each.rule.selector and each.rule.layer is None)
        return max(
            (each.match.specificity for each in unlayered if each.declaration.important == important), default=-1
        )

    important = {
        name
        for name, others in rivals.items()
        if any(each.declaration.important or not each.rule.selector for each in others)
        or strongest(name, important=False) >= own + max(prefixes.values())
    }
    needed = max(strongest(name, important=name in important) for name in rivals)
    prefix = next((text for text, more in prefixes.items() if own + more > needed), None)
    elements = " ".join(map(str, selector.steps))
    if prefix is None:  # each id that it rules out counts as an id of its own
        return elements + ":not(#_)" * (needed // ID + 1) + state + selector.pseudo, important
    return prefix + elements + state + selector.pseudo, important


def named(changes: Iterable[Change]) -> str:
    """Their selectors, for a summary."""
    plain = (each.selector.removeprefix("html ").removeprefix(":root ").removeprefix("body ") for each in changes)
    names = [shortened(each, LONGEST_NAME) for each in dict.fromkeys(plain)]
    more = len(names) - MOST_NAMED
    return in_words([*names[:MOST_NAMED], f"{more} more"] if more > 1 else names)


def paths_of(nodes: Iterable[Node]) -> frozenset[NodePath]:
    return frozenset(each.path for each in nodes)
