"""Writes repairs as CSS."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from uxgauge.model.style_tree import StyleRule
from uxgauge.repair.changes import Change, Repair, spellings
from uxgauge.repair.tree import Declaration, Tree, declaration_of

REPEATED = "Unchanged. It is repeated so that it still wins over the rule above."
Commented = tuple[str, Change]


def stylesheet(repairs: Sequence[Repair], trees: Sequence[Tree], *, with_stand_ins: bool = False) -> str:
    """CSS that does what the repairs say when it comes after the page's own.

    A declaration with a new value is written again under its own selector. At the end, it would also beat the rules
    that came after it, so those are written again too.
    """
    every = [(own.summary, each) for own in repairs for each in own.changes if with_stand_ins or not each.is_stand_in]
    edits = {each.replaces: (summary, each) for summary, each in every if each.replaces}
    orders = _with_rivals(list(edits), trees)
    again = [edits.get(each) or (REPEATED, _unchanged(each)) for each in sorted(orders, key=orders.__getitem__)]
    new = [(summary, each) for summary, each in every if each.replaces not in orders]
    return "\n".join(_blocks([*again, *new]))


def as_css(changes: Iterable[Change]) -> str:
    return "\n".join(_blocks([("", each) for each in changes if not each.is_stand_in]))


def _unchanged(own: Declaration) -> Change:
    return Change(own.selector, own.conditions, own.shorthand or own.property, own.value, own.important)


def _with_rivals(edited: Sequence[Declaration], trees: Sequence[Tree]) -> dict[Declaration, int]:
    """These, and each later declaration that only wins over one of them by its order. Each with its place."""
    orders: dict[Declaration, int] = {}
    waiting = list(edited)
    while waiting:
        if (own := waiting.pop()) in orders:
            continue
        for tree in trees:
            for at, rule in enumerate(tree.facts.rules):
                if own.property in rule.declarations and declaration_of(rule, own.property) == own:
                    orders.setdefault(own, rule.order)
                    waiting += _rivals(own, at, tree)
    return orders


def _rivals(own: Declaration, at: int, tree: Tree) -> Iterator[Declaration]:
    rule = tree.facts.rules[at]
    later: list[StyleRule] = []
    for node, match in tree.reached[at]:
        later += (tree.facts.rules[each.rule] for each in node.facts.matches if each.specificity == match.specificity)
        if node.tag in ("html", "body") and own.property.startswith("--"):  # such as .dark, which does not match now
            later += (each for index, each in enumerate(tree.facts.rules) if not tree.reached[index])
    for other in later:
        name = next((each for each in spellings(own.property) if each in other.declarations), None)
        is_in_a_sheet = other.sheet is not None and other.layer == rule.layer
        found = declaration_of(other, name) if name and is_in_a_sheet and other.order > rule.order else None
        if found and found.value and found.important == own.important:
            yield found


def _blocks(changes: Sequence[Commented]) -> Iterator[str]:
    """One block for each run of changes with one comment. Selectors with the same declarations share a rule."""
    for comment, run in groupby(changes, key=lambda each: each[0]):
        lines = [f"/* {comment.replace('*/', '* /')} */"] if comment else []
        bodies: dict[tuple[tuple[str, ...], str], list[str]] = {}
        for _, each in run:
            declaration = f"{each.property}: {each.value}{' !important' * each.important};"
            bodies.setdefault((each.conditions, each.selector), []).append(declaration)
        for (conditions, body), rules in groupby(bodies, key=lambda each: (each[0], bodies[each])):
            selectors = [selector for _, selector in rules]
            rule = [
                *(f"{each}," for each in selectors[:-1]),
                f"{selectors[-1]} {{",
                *(f"  {each}" for each in body),
                "}",
            ]
            for condition in reversed(conditions):
                rule = [f"{condition} {{", *(f"  {each}" for each in rule), "}"]
            lines += rule
        yield "\n".join(lines) + "\n"
