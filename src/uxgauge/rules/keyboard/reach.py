"""What the keyboard cannot get to, or cannot leave."""

from collections.abc import Iterator
from typing import Any

from uxgauge.measure.popups import dismisses
from uxgauge.model.element import Element
from uxgauge.model.keyboard import Keyboard, Loop, Target, Unreached
from uxgauge.model.scores import Level
from uxgauge.model.screen import Screen
from uxgauge.model.wording import counted
from uxgauge.rules.example_screens import button, on
from uxgauge.rules.facts import KEYBOARD
from uxgauge.rules.keyboard.stops import a_stop, counts, element_of, facts_of, hit_on, name_of, probed
from uxgauge.rules.rule import Hit, rule
from uxgauge.rules.traits import NEEDS_MARKUP, Loss, Question, Sources

_UNREACHED = {
    "tabindex": ("has a negative tabindex, so Tab passes it", 'Remove its tabindex="-1".'),
    "hidden-input": (
        "is the label of an input that is not rendered, so Tab passes it",
        "Hide the input with opacity: 0 or a visually-hidden class, not with display: none, and show its focus.",
    ),
    "group": (
        "is in a group of which no member takes focus",
        'Give the group\'s current member tabindex="0", and move among the members with the arrow keys.',
    ),
    "drops-focus": ("gives up focus as soon as it gets it", "Remove the script that calls blur() on it."),
    "skipped": ("is skipped by a script when Tab is pressed", "Let the browser move focus when Tab is pressed."),
}


def _caught(**more: Any) -> Screen:
    return probed(loops=(Loop(targets=(a_stop().target,), controls_outside=3, **more),))


@rule(
    "keyboard-trap",
    "broken",
    standard="WCAG 2.2, 2.1.2 No Keyboard Trap",
    needs=[KEYBOARD],
    fix="Let Tab move on, or let Escape lead out and say so.",
    sources=Sources(likely=lambda screen: (Question(each.targets[0].locator) for each in facts_of(screen).loops)),
    repair=NEEDS_MARKUP,
    intact=Loss(0.3, is_of_whole_screen=True),
    fires={
        "A widget that cancels Tab": _caught,
        "One that only Shift+Tab leaves": lambda: _caught(way_out="Shift+Tab"),
    },
    passes={"An editor that Escape and then Tab leaves": lambda: _caught(way_out="Escape", is_editor=True)},
)
def keyboard_trap(screen: Screen) -> Iterator[Hit]:
    """Focus goes into a part of the page, and no key takes it out again.

    Escape, Shift+Tab and the shortcuts that the page names for leaving are tried. Nothing is activated, so a dialog or
    a banner with a button passes, and so does a part with a link to keyboard help. An editor, or a loop that holds
    every control, is only a fault. It is advice if Shift+Tab alone leads out, or if one of its stops is a Close button.
    """
    for loop in facts_of(screen).loops:
        if loop.has_help or loop.way_out not in ("", "Shift+Tab"):
            continue
        first, *others = loop.targets
        if not any(counts(screen, each) for each in loop.targets):
            continue
        where = name_of(first) + (f" and {counted(len(others), 'other stop')}" if others else "")
        if loop.way_out:
            message = f"Tab never gets past {where}; only Shift+Tab leads out."
            yield hit_on(screen, first, message, loop.picture, level="advice")
        else:
            message = f"Focus is trapped in {where}: neither Tab, Shift+Tab nor Escape leads out."
            is_mild = loop.is_editor or not loop.controls_outside
            level: Level | None = "fault" if is_mild else None
            level = "advice" if any(dismisses(each.name) for each in loop.targets) else level
            yield hit_on(screen, first, message, loop.picture, level=level)


@rule(
    "unreachable-control",
    "fault",
    standard="WCAG 2.2, 2.1.1 Keyboard",
    needs=[KEYBOARD],
    fix="Let it take focus.",
    sources=Sources(likely=lambda screen: (Question(each.target.locator) for each in facts_of(screen).unreached)),
    repair=NEEDS_MARKUP,
    fires={'A button with tabindex="-1"': lambda: probed(unreached=(Unreached(a_stop().target, "tabindex"),))},
    passes={
        "The arrow that steps a number": lambda: on(
            button("Amount", width=80, kind="field"),
            up := button("Up", x=96, width=20, height=24, label=""),
            keyboard=Keyboard(unreached=(Unreached(Target(up.locator), "tabindex"),)),
        ),
        "A div that listens for clicks, which is `missing-role`": lambda: on(
            div := button(semantic=False), keyboard=Keyboard(unreached=(Unreached(Target(div.locator), "group"),))
        ),
    },
)
def unreachable_control(screen: Screen) -> Iterator[Hit]:
    """A control can be seen and clicked, but the keyboard cannot get to it.

    These pass: a member of a group that has a tab stop, as in tabs, a toolbar, a grid or radio buttons; a link whose
    address another link has; a button that is part of a field; a button that repeats another one by name, in another
    form; a control that names a shortcut key, or opens the help on those; a dialog's Close button, if the dialog has
    two other buttons or Escape closes it; and a heading that labels a far, nameless checkbox, as that of a phone's
    drawer. A scrolling region or a frame that Tab does not enter is reported by axe.

    Before any other control is faulted, the arrow keys are pressed on the
    tab stops nearest to it, and F2 and Enter on a group that holds it. It passes if they reach it. It also passes if a
    script moves focus there and not every key could be tried.
    """
    for each in facts_of(screen).unreached:
        element = element_of(screen, each.target)
        lacks_role = element and element.control and element.control.semantic is False
        if counts(screen, each.target) and not (lacks_role or (element and _steps_a_field(screen, element))):
            why, fix = _UNREACHED[each.reason]
            message = f"{name_of(each.target)} {why}; every control must work by keyboard."
            yield hit_on(screen, each.target, message, each.picture, cause=each.reason, fix=fix)


def _steps_a_field(screen: Screen, element: Element) -> bool:
    """A low button without words right beside a field, as the arrows of a number are. Typing does what it does."""
    is_wordless = bool(element.control and not any(map(str.isalnum, element.control.label)))
    fields = (each for each in screen.elements if each.control and each.control.kind == "field" and each is not element)
    box = element.box
    return is_wordless and any(
        box.gap_to(each.box) <= box.width and box.height < 0.75 * each.box.height for each in fields
    )
