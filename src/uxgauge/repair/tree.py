"""A stored style tree, with the questions that a repair asks of it: who is where, and which declaration wins."""

from __future__ import annotations

import builtins
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property

from msgspec import Struct

from uxgauge.model.element import RGBA
from uxgauge.model.geometry import Box
from uxgauge.model.screen import Cell
from uxgauge.model.states import Condition
from uxgauge.model.style_tree import Match, StyledNode, StyleRule, StyleTree
from uxgauge.readers.dom import css

NodePath = tuple[str, ...]
"""The scenario, then each step from the root. It names one element in every cell and trial of that scenario."""

_INHERITS = frozenset({"inherit", "unset", "currentcolor"})
_VARIABLE = re.compile(r"var\(\s*(--[^\s,)]+)")
_ABSOLUTE = re.compile(r"[\d.](px|r?em|ch|pt|d?vh|vw)\b")
DEEPEST_VARIABLE = 8


class Declaration(Struct, frozen=True, cache_hash=True):
    """It is equal in every cell that has it."""

    selector: str
    conditions: tuple[str, ...]
    property: str
    value: str
    important: bool = False
    shorthand: str = ""
    """The property that ``value`` is really of, if that differs."""
    path: NodePath = ()
    """For a ``style`` attribute, its element."""

    @builtins.property
    def is_variable(self) -> bool:
        """Of CSS, Sass or Less."""
        return self.property.startswith(("--", "$", "@"))


class Applied(Struct, frozen=True):
    """A declaration that applies to a node."""

    declaration: Declaration
    rule: StyleRule
    match: Match
    node: Node


class Tree:
    """One cell at one width, or in one state."""

    def __init__(
        self,
        cell: Cell,
        facts: StyleTree,
        *,
        is_touch: bool = False,
        is_swept: bool = False,
        state: Condition | None = None,
    ) -> None:
        self.cell, self.facts, self.is_touch, self.is_swept, self.state = cell, facts, is_touch, is_swept, state
        self.nodes: list[Node] = []
        for each in facts.nodes:
            self.nodes.append(Node(self, each, None if each.parent is None else self.nodes[each.parent]))
        self._located = {each.locator: self.nodes[each.node] for each in facts.located}

    @property
    def theme(self) -> str:
        """Light or dark, whether the user's preference or a switch of the page's own made it so."""
        return "dark" if self.state and (self.state.theme or self.state.switch) else self.cell.theme

    def find(self, locator: str) -> Node | None:
        node, pseudo = self._located.get(locator), "".join(locator.partition("::")[1:])
        return node.pseudo(pseudo) if node and pseudo else node

    def at(self, path: NodePath) -> Node | None:
        return self._by_path.get(path)

    def named(self, name: str) -> list[Node]:
        """Those with a tag, a ``.class`` or an ``#id``."""
        return self._by_name.get(name, [])

    @cached_property
    def _by_path(self) -> dict[NodePath, Node]:
        return {each.path: each for each in self.nodes}

    @cached_property
    def _by_name(self) -> dict[str, list[Node]]:
        found = defaultdict(list)
        for node in self.nodes:
            for name in node.names:
                found[name].append(node)
        return found

    @cached_property
    def reached(self) -> dict[int, list[tuple[Node, Match]]]:
        """For each rule, by its index, the nodes that it matches."""
        found = defaultdict(list)
        for node in self.nodes:
            for match in node.facts.matches:
                found[match.rule].append((node, match))
        return found


class Node:
    def __init__(self, tree: Tree, facts: StyledNode, parent: Node | None) -> None:
        self.tree, self.facts, self.parent, self.tag = tree, facts, parent, facts.tag
        self.style = tree.facts.styles[facts.style]
        self.box = facts.box or Box(0, 0, 0, 0)
        self.path: NodePath = (*parent.path, f"{facts.tag} {facts.rank}") if parent else (tree.cell.scenario,)
        self.names = {facts.tag, *(f".{name}" for name in facts.classes), *([f"#{facts.id}"] if facts.id else [])}
        self.children: list[Node] = []
        self._winners = {} if facts.winners is None else tree.facts.winners[facts.winners]
        if parent:
            parent.children.append(self)

    @property
    def is_pseudo(self) -> bool:
        return self.tag.startswith("::")

    @property
    def is_shown(self) -> bool:
        return self.facts.box is not None and self.style["visibility"] == "visible"

    @property
    def is_inline(self) -> bool:
        return self.style["display"] in ("inline", "contents")

    @property
    def has_fill(self) -> bool:
        return bool((fill := self.color("background-color")) and fill[3])

    @cached_property
    def signature(self) -> tuple[object, ...]:
        """Equal for the elements of one kind, such as the links of one menu, whichever of them is the current one."""
        outer = self.parent.signature if self.parent and not self.facts.classes else self.parent and self.parent.tag
        return self.tag, self.facts.classes, outer

    def pseudo(self, tag: str) -> Node | None:
        return next((each for each in self.children if each.tag == tag), None)

    def lineage(self) -> Iterator[Node]:
        """The node itself, then each one around it."""
        node: Node | None = self
        while node:
            yield node
            node = node.parent

    def subtree(self) -> Iterator[Node]:
        waiting = [self]
        while waiting:
            yield (node := waiting.pop())
            waiting += reversed(node.children)

    def px(self, *names: str) -> float:
        """The sum of these computed lengths."""
        return sum(css.length(self.style[name]) for name in names)

    def color(self, name: str = "color") -> RGBA | None:
        value = self.style["border-bottom-color" if name == "border-color" else name]
        return css.color(value) if "(" in value and not value.startswith("url") else None

    def applied(self, *names: str, on_focus: bool = False) -> list[Applied]:
        """The declarations of these properties that match it, whether or not their conditions hold."""
        found = []
        for match in self.facts.matches:
            rule = self.tree.facts.rules[match.rule]
            name = next((each for each in names if each in rule.declarations), None)
            if name and (on_focus or not match.on_focus):
                found.append(Applied(declaration_of(rule, name, self.path), rule, match, self))
        return found

    def matched(self) -> list[Applied]:
        """Each rule that matches it without focus, by its first declaration."""
        rules = ((self.tree.facts.rules[each.rule], each) for each in self.facts.matches if not each.on_focus)
        return [
            Applied(declaration_of(rule, next(iter(rule.declarations)), self.path), rule, match, self)
            for rule, match in rules
            if rule.declarations
        ]

    def winner(self, *names: str) -> Applied | None:
        """The declaration that the browser let win, for the first of these properties that has one."""
        return next((self._won(self._winners[name], name) for name in names if name in self._winners), None)

    @property
    def focus_outline(self) -> Applied | None:
        """The declaration that decides on its outline while it has focus."""
        parts = self.applied("outline-style", "outline-width", "outline-color", on_focus=True)
        return next((each for each in parts if each.match.rule == self.facts.focus_outline), None)

    def _won(self, rule: int, name: str) -> Applied | None:
        return next((each for each in self.applied(name, on_focus=True) if each.match.rule == rule), None)

    def inherited(self, name: str) -> Applied | None:
        """The declaration that gives it an inherited property. None where the browser's own sheet does."""
        for node in self.lineage():
            if (won := node.winner(name)) and not node._passes_on(won.declaration):
                return won
            if node.parent and name == "color" and node.parent.style[name] != node.style[name]:
                break
        return None

    def _passes_on(self, own: Declaration) -> bool:
        """Whether it leaves the property as it is inherited. So does a variable that is empty, as Bootstrap's are."""
        if own.is_variable or not variables_in(own.value):
            return own.value.lower() in _INHERITS
        is_as_around = self.parent is not None and self.parent.style[own.property] == self.style[own.property]
        return is_as_around and self.resolved(own.value).lower() in ("", *_INHERITS)

    def declared(self, *names: str) -> str:
        """The winning value, with its variables filled in. Empty if no rule sets one."""
        return self.resolved(won.declaration.value) if (won := self.winner(*names)) else ""

    def resolved(self, value: str, depth: int = DEEPEST_VARIABLE) -> str:
        def filled(use: re.Match[str]) -> str:
            defined = self.inherited(use[1]) if depth else None
            return defined.node.resolved(defined.declaration.value, depth - 1) if defined else use[2] or ""

        return re.sub(r"var\(\s*(--[^\s,)]+)\s*(?:,([^()]*))?\)", filled, value).strip()

    def is_fixed(self, *names: str) -> bool:
        """Whether a rule gives one of them a length that does not follow the box's content or its parent."""
        return any(_ABSOLUTE.search(each) and "%" not in each and each != "0px" for each in map(self.declared, names))


def reach_of(own: Declaration, trees: Iterable[Tree]) -> list[Node]:
    """The nodes that its rule matches."""
    return [
        node
        for tree in trees
        for at, rule in enumerate(tree.facts.rules)
        if own.selector and (rule.selector, rule.conditions) == (own.selector, own.conditions)
        for node, _ in tree.reached[at]
    ]


def variables_in(value: str) -> list[str]:
    return _VARIABLE.findall(value)


def declaration_of(rule: StyleRule, name: str, path: NodePath = ()) -> Declaration:
    own = rule.declarations[name]
    where = () if rule.selector else path
    return Declaration(rule.selector, rule.conditions, name, own.value, own.important, own.shorthand, where)


def nearness(one: NodePath, other: NodePath) -> int:
    """How many steps two paths share."""
    return next((at for at, (a, b) in enumerate(zip(one, other, strict=False)) if a != b), min(len(one), len(other)))
