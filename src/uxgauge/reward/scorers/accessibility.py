"""Whether the screen works with a screen reader, a keyboard, larger text and reduced motion.

Every node that fails an axe-core rule costs by its impact, in every frame. So does a control without a name or with a
name that says nothing ("button"), a clickable element without a role or without focus, and whatever keeps moving when
the user asks for reduced motion; spinners and mere fades are exempt. So does a link that only its colour tells from
its text. A fault that both axe and one of our rules find is reported once, under our rule.

So does what Tab finds: focus that cannot be seen or is hidden, a trap, a control out of reach, an order that differs
from the one shown, and a dialog that mishandles focus.

Text that ignores the user's text size costs up to a quarter of the score, and most of it in a cell with enlarged text.
Text that is lost when a reader widens its spacing costs as a failed node does. A screen without text scores 0.

In SwiftUI source it finds icon-only controls without a label, tap gestures without a role, fonts of a fixed size, a cap
on Dynamic Type, and motion that never asks for Reduce Motion. It is not measured with neither a tree nor source.
"""

from uxgauge.measure.amounts import amounts
from uxgauge.measure.controls import controls
from uxgauge.model.scores import CategoryScore
from uxgauge.model.screen import Screen
from uxgauge.reward.context import Context
from uxgauge.reward.pricing import Each, Scorecard, Share
from uxgauge.rules import axe, emptiness, keyboard, links, placeholders, preferences, semantics, text_spacing, use
from uxgauge.rules.facts import TREE, TREE_OR_SOURCE

NAME = "accessibility"
CATEGORY = "D"
WEIGHT = 0.08
VERSION = 4


def _exposed_share(screen: Screen) -> float:
    return 1 - len(semantics.hidden_from_tree.hits(screen)) / max(1, len(semantics.announced(screen)))


CARD = Scorecard[Screen](
    NAME,
    CATEGORY,
    WEIGHT,
    [
        Each(
            {
                axe.axe_violation: 1,
                links.color_only_link: 1,
                semantics.missing_role: 1,
                semantics.missing_name: 1,
                placeholders.placeholder_label: 1,
                semantics.junk_name: 1.2,
                semantics.unlabelled_icon: 1,
                semantics.hidden_from_tree: 2,  # more than any fault that axe could find on the element
                keyboard.invisible_focus: 0.5,  # one style usually hides it on many controls
                keyboard.obscured_focus: 1.5,
                keyboard.keyboard_trap: 4,
                keyboard.unreachable_control: 1.5,
                keyboard.focus_order: 1,
                keyboard.dialog_focus: 1.5,
                use.keyboard_inoperable: 3,
                preferences.ignores_reduced_motion: 1,
                preferences.capped_text_size: 3,
                text_spacing.text_spacing: 1,
            },
            half=40,
        ),
        Share(preferences.fixed_text_size, lambda screen: 0.8 if screen.cell.enlarged else 0.25),
        Share(emptiness.no_text, 1),
    ],
)


def score(ctx: Context) -> CategoryScore:
    screen, violations = ctx.screen, ctx.screen.layout.violations
    if not TREE_OR_SOURCE.is_in(screen):
        return CARD.unavailable("There is no accessibility tree, and no source code.")
    return CARD.graded(
        screen,
        axe_nodes=None if violations is None else len(violations),
        controls=len(controls(screen)),
        exposed_share=_exposed_share(screen) if TREE.is_in(screen) else None,
        pinned_text_share=amounts(screen).pinned_text,
    )
