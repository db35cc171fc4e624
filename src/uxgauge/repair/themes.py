"""Limits a new rule to one theme, in the way in which the app itself tells its themes apart."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence

from msgspec import Struct

from uxgauge.model.style_tree import StyleRule
from uxgauge.repair.tree import Applied, Node, Tree

_SWITCH = re.compile(
    r"(?:^|(?<=[\s,(]))(html|body|:root)?"
    r"""(\.(?:[\w-]+-)?(?:dark|night)(?:-?(?:mode|theme))?(?![\w\\-])|\[[\w-]+[~*]?=["']?(?:dark|night)["']?\])""",
    re.IGNORECASE,
)


class Theme(Struct, frozen=True):
    name: str = ""
    """Light or dark. Empty for both."""
    switch: str = ""
    """The class or the attribute that turns the dark theme on. Without one, the user's preference does."""
    holder: str = ":root"
    """The element that has the switch."""

    @property
    def media(self) -> str:
        return f"(prefers-color-scheme: {self.name})" if self.name and not self.switch else ""

    @property
    def ancestor(self) -> str:
        """What a selector starts with."""
        if not self.switch:
            return ""
        return self.switch if self.name == "dark" else f"{self.holder}:not({self.switch})"

    def holds_in(self, tree: Tree) -> bool:
        return self.name in ("", tree.theme)


EVERY_THEME = Theme()


def theme_for(failing: Iterable[Tree], trees: Sequence[Tree]) -> Theme:
    """The one theme that these trees are in, if the app has another."""
    names = {each.theme for each in failing}
    if len(names) > 1:
        return EVERY_THEME
    name = names.pop()
    has_both = any(each.theme != name for each in trees)
    if has_both and (switch := _switch(trees)):
        return Theme(name, *switch)
    conditions = (each for tree in trees for rule in tree.facts.rules for each in rule.conditions)
    is_preferred = any(each.theme != name and not (each.state and each.state.switch) for each in trees)
    return Theme(name) if is_preferred or any("prefers-color-scheme" in each for each in conditions) else EVERY_THEME


def is_unseen_in_a_theme(node: Node, trees: Sequence[Tree]) -> bool:
    """Whether only a state shows it, as with a dialog. Those open in one theme, so no trial sees it in the other."""
    state, others = node.tree.state, [each for each in trees if each.theme != node.tree.theme]
    twins = filter(None, (each.at(node.path) for each in others))
    is_seen = any(each.is_shown and each.signature == node.signature for each in twins)
    return bool(state and state.kind != "theme" and others) and not is_seen


def is_replaced_in_the_other(applied: Applied, user: Node, trees: Sequence[Tree]) -> bool:
    """Whether the other theme has a declaration of its own in the place of this one, as for most of its tokens."""
    own = applied.declaration

    def replaces(tree: Tree) -> bool:
        if own.is_variable:
            around = next(filter(None, (tree.at(each.path) for each in user.lineage())), None)
            won = around.inherited(own.property) if around else None
        else:
            twin = tree.at(applied.node.path)
            won = twin.winner(own.property) if twin and twin.signature == applied.node.signature else None
        return won is not None and won.declaration != own

    return any(replaces(each) for each in trees if each.theme != user.tree.theme)


def spares_the_other(theme: Theme, trees: Sequence[Tree]) -> bool:
    """A media query does not where a script turns the theme on, since the app may then offer a choice of its own."""
    dark, light = (
        {rule.selector for rule in _matching(each for each in trees if each.theme == name)}
        for name in ("dark", "light")
    )
    return bool(theme.switch or (theme.name and dark <= light))


def _switch(trees: Sequence[Tree]) -> tuple[str, str] | None:
    """What the rules that match only in the dark are keyed on. A script may set it from the user's preference."""
    dark, light = ([each for each in trees if (each.theme == "dark") == is_dark] for is_dark in (True, False))
    in_light = {each.selector for each in _matching(light)}
    selectors = [each.state.switch for each in dark if each.state]
    selectors += (each.selector for each in _matching(dark) if each.selector not in in_light)
    for found in (found for each in selectors for found in _SWITCH.finditer(each)):
        holders = {node.tag for tree in dark for node in tree.named(found[2])}
        if found[2][0] == "[" or holders & {"html", "body"}:
            return found[2], "body" if found[1] == "body" or holders & {"html", "body"} == {"body"} else ":root"
    return None


def _matching(trees: Iterable[Tree]) -> Iterable[StyleRule]:
    return (tree.facts.rules[at] for tree in trees for at, nodes in tree.reached.items() if nodes)
