"""The facts that a screen may lack. Every screen has its elements and its pixels."""

from uxgauge.model.screen import Screen
from uxgauge.rules.rule import Fact

TREE: Fact[Screen] = Fact(
    "an accessibility tree",
    lambda screen: screen.layout.violations is not None or any(each.exposed is not None for each in screen.elements),
)
AXE: Fact[Screen] = Fact("axe-core's results", lambda screen: screen.layout.violations is not None)
SOURCE: Fact[Screen] = Fact("Swift source", lambda screen: screen.source is not None)
TREE_OR_SOURCE: Fact[Screen] = Fact(
    "an accessibility tree or Swift source", lambda screen: TREE.is_in(screen) or SOURCE.is_in(screen)
)
FLOWS: Fact[Screen] = Fact("flows", lambda screen: bool(screen.flows))
KEYBOARD: Fact[Screen] = Fact("the keyboard probe", lambda screen: screen.keyboard is not None)
EXPLORED: Fact[Screen] = Fact("exploring", lambda screen: "opened" in screen.layout.tried_kinds)
TOUCH: Fact[Screen] = Fact("a touch screen", lambda screen: screen.viewport.touch)
