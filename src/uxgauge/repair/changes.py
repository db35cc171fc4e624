"""A repair, and the changes to CSS that it is made of."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from msgspec import Struct

from uxgauge.model.wording import in_words, shortened
from uxgauge.repair.origins.edit import Edit
from uxgauge.repair.selectors import CLASS, ID, TAG, Selector, selectors_for
from uxgauge.repair.themes import EVERY_THEME, Theme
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


@dataclass(frozen=True, eq=False)
class NewValue:
    """A declaration gets another value."""

    applied: Applied
    variable: str = ""
    """The variable of Sass or Less that is to get it instead."""


@dataclass(frozen=True, eq=False)
class NewStyle:
    """Some elements get a style, and others may."""

    targets: Sequence[Node]
    style: Mapping[str, str]
    trees: Sequence[Tree]
    """Those in which it holds."""
    accepts: Callable[[Node], bool]
    media: str = ""
    theme: Theme = EVERY_THEME
    state: str = ""
    """A pseudo-class."""


Aim = NewValue | NewStyle


class Change(Struct, frozen=True):
    """One declaration to write."""

    selector: str
    conditions: tuple[str, ...]
    property: str
    value: str
    important: bool = False
    replaces: Declaration | None = None
    """The declaration that it gives a new value. Without one it is new, and wins wherever it stands."""
    aim: Aim | None = None
    """What it is for, so that a patch can do the same in its own way."""
    is_stand_in: bool = False
    """It only takes the place of an edit in a trial. Its selector is not fit for a style sheet."""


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
    edits: tuple[Edit, ...] = ()
    """The same in the project's files, once it has a place there."""


def edit(applied: Applied, value: str, variable: str = "") -> Change:
    """Gives a rule's declaration a new value."""
    old = applied.declaration
    return Change(old.selector, old.conditions, old.property, value, old.important, old, NewValue(applied, variable))


def added(
    targets: Sequence[Node],
    style: Mapping[str, str],
    trees: Sequence[Tree],
    *,
    accepts: Callable[[Node], bool] | None = None,
    media: str = "",
    theme: Theme = EVERY_THEME,
    state: str = "",
) -> tuple[tuple[Change, ...], list[Node]]:
    """New rules that give the targets a style, and all the nodes that they reach.

    ``accepts`` says which other nodes may get it too: by default, those of a target's kind.
    """
    kinds, within = {each.signature for each in targets}, list(filter(theme.holds_in, trees))
    return rules_for(
        NewStyle(targets, style, within, accepts or (lambda node: node.signature in kinds), media, theme, state)
    )


def rules_for(aim: NewStyle, is_name: Callable[[str], bool] | None = None) -> tuple[tuple[Change, ...], list[Node]]:
    """With ``is_name``, only for the targets that such classes and ids lead to."""
    found = selectors_for(aim.targets, aim.trees, aim.accepts, is_name=is_name)
    conditions = tuple(f"@media {each}" for each in (aim.media, aim.theme.media) if each)
    changes = []
    for selector, nodes in found.items():
        rivals = {
            name: [each for node in nodes for each in node.applied(*spellings(name), on_focus=bool(aim.state))]
            for name in aim.style
        }
        text, important = _winning(selector, aim, rivals)
        changes += [
            Change(text, conditions, name, value, name in important, aim=aim) for name, value in aim.style.items()
        ]
    return tuple(changes), [node for nodes in found.values() for node in nodes]


def _winning(selector: Selector, aim: NewStyle, rivals: Mapping[str, Sequence[Applied]]) -> tuple[str, set[str]]:
    """The selector, made just specific enough to beat the rivals, and the properties that need ``!important``."""
    state, ancestor = aim.state, aim.theme.ancestor
    own = selector.specificity + CLASS * (bool(state) + bool(ancestor))
    starts_at_root = not {"html", "body"}.isdisjoint(selector.steps[0].names)
    prefixes = {"": 0} | (
        {} if starts_at_root or ancestor else {"html ": TAG, ":root ": CLASS, ":root body ": CLASS + TAG}
    )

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
    elements = " ".join(map(str, (*[ancestor] * bool(ancestor), *selector.steps)))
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
