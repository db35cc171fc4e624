"""Whether the eye is told where to start, and which action matters."""

from collections.abc import Iterator

from uxgauge.measure.controls import usable_controls
from uxgauge.measure.curves import excess, ramp
from uxgauge.measure.main_action import main_action
from uxgauge.measure.paint import emphasis
from uxgauge.measure.texts import body_size, texts
from uxgauge.model.element import Element, Text
from uxgauge.model.screen import Screen, lineage
from uxgauge.rules.effort import MAIN_ACTION
from uxgauge.rules.example_screens import WORDS, article, button, grey, on, screen, text
from uxgauge.rules.rule import Hit, Threshold, rule
from uxgauge.rules.wording import named

LEAD = Threshold(1.25, "How many times as strong as the body text the leading text should be")
NOTICEABLE = Threshold(1.1, "A text that is less than this many times as strong does not stand out at all")
BOLD_WORTH = Threshold(0.25, "What bold type adds to the strength of a text")
TITLE_SIZE = Threshold(24, "Text of this size, in px, leads whatever stands beside it")
FILLED = Threshold(0.4, "The emphasis, from 0 to 1, from which a control reads as filled")
MOST_FILLED = Threshold(2, "The filled buttons that may stand side by side")
GROUP_GAP = Threshold(24, "Buttons up to this many pt apart are one group")


def _strength(screen: Screen, words: Text) -> float:
    return words.size / body_size(screen) * (1 + BOLD_WORTH * ramp(words.weight, 400, 600))


def _is_in_control(screen: Screen, element: Element) -> bool:
    """A heading may lie in one, as in a card that opens when it is tapped. From pixels, a title may pass for one."""
    outers = list(lineage(screen.elements, element))
    in_control = any(each.control and each.control.kind in ("button", "field") for each in outers)
    return element.origin == "dom" and in_control and not any(each.role == "heading" for each in outers)


def leading_text(screen: Screen) -> tuple[Element | None, float]:
    """The label of a button and the value of a field do not say what a screen is."""
    found = ((element, words) for element, words in texts(screen) if not _is_in_control(screen, element))
    strengths = ((element, _strength(screen, words)) for element, words in found)
    return max(strengths, key=lambda pair: pair[1], default=(None, 1.0))


@rule(
    "flat-type",
    "advice",
    thresholds=[LEAD, NOTICEABLE, BOLD_WORTH, TITLE_SIZE],
    fix="Give the screen a heading that is larger or bolder than its body text.",
    fires={
        "All text has one size and weight": lambda: screen(article()[1:]),
        "Only a button's label is bold": lambda: on(text(), button(text=text(weight=800).text)),
    },
    passes={
        "A page of text under a title": lambda: screen(article()),
        "A dialog of one line": lambda: on(text(), dialog=text().box),
    },
)
def flat_type(screen: Screen) -> Iterator[Hit]:
    """No text stands out from the body, so nothing says what the screen is. Dialogs and components are exempt.

    So is a screenshot with a title in its navigation bar, whose size the system chose.
    """
    if any(words.system_style == "title" for _, words in texts(screen)):
        return
    leader, lead = leading_text(screen)
    is_title = leader and leader.text and leader.text.size >= TITLE_SIZE * (2 if screen.cell.enlarged else 1)
    if texts(screen) and not is_title and screen.kind != "component" and screen.viewport.dialog is None:
        message = f"No text stands out: the strongest is {lead:.2f} times the body text, and a heading needs {LEAD:g}."
        yield Hit(leader, message, round(ramp(lead, LEAD, NOTICEABLE), 6))


@rule(
    "weak-action",
    "advice",
    needs=[MAIN_ACTION],
    thresholds=[FILLED],
    fix="Fill it with the accent colour, so that it stands out from the other controls.",
    fires={"The submit button is pale grey": lambda: on(button(fill=grey(239), submits=True))},
    passes={"The submit button is filled": lambda: on(button(submits=True))},
)
def weak_action(screen: Screen) -> Iterator[Hit]:
    """The main action is a button that does not stand out. It is never guessed; see `far-control`."""
    if (action := main_action(screen)) and action.control.kind == "button" and action.element.origin == "dom":
        strength = emphasis(screen, action.element)
        message = f"The main action, {named(action.element)}, has {strength:.0%} of a filled button's emphasis."
        yield Hit(action.element, message, ramp(strength, FILLED, 0))


@rule(
    "competing-actions",
    "advice",
    thresholds=[MOST_FILLED, FILLED, GROUP_GAP],
    fix="Fill only the main action of the group, and outline the others.",
    fires={"Four filled buttons in a row": lambda: screen(button(WORDS[n], x=70 * n) for n in range(4))},
    passes={
        "Two filled buttons in a row": lambda: screen(button(WORDS[n], x=70 * n) for n in range(2)),
        "Four cards, each with a filled button": lambda: screen(button(WORDS[n], y=180 * n) for n in range(4)),
    },
)
def competing_actions(screen: Screen) -> Iterator[Hit]:
    """Many filled buttons with words on them stand side by side. The keys of a keypad are exempt."""
    groups: list[list[Element]] = []
    for element, control in usable_controls(screen):
        has_words = sum(map(str.isalpha, control.label)) > 2
        if control.kind in ("button", "link") and has_words and emphasis(screen, element) >= 2 * FILLED:
            if groups and any(element.box.gap_to(other.box) <= GROUP_GAP for other in groups[-1][-8:]):
                groups[-1].append(element)
            else:
                groups.append([element])
    if group := max(groups, key=len, default=None):
        message = f"{len(group)} filled buttons compete beside {named(group[0])}; at most {MOST_FILLED:g} should."
        yield Hit(group[0], message, excess(len(group), MOST_FILLED, half=4))
