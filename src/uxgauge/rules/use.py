"""What goes wrong when a control is used."""

from collections.abc import Iterator
from typing import Any

from uxgauge.model.keyboard import Target
from uxgauge.model.screen import Screen, TriedState
from uxgauge.model.states import Condition, Outcome, Thrown, Use
from uxgauge.rules.example_screens import on
from uxgauge.rules.facts import EXPLORED
from uxgauge.rules.rule import Hit, Location, rule
from uxgauge.rules.samples import in_state
from uxgauge.rules.traits import IN_MARKUP, NEEDS_MARKUP, Loss

_MEND = "Mend the script at the line that throws."


def uses(screen: Screen) -> Iterator[tuple[TriedState, Use]]:
    """The tries in which a control showed a fault."""
    return ((each, each.use) for each in screen.layout.states if each.use)


def at_control(state: TriedState, message: str, **more: Any) -> Hit:
    """It has no key, so its id rests on its locator and outlives other words on the control."""
    assert state.control and state.use
    if picture := state.use.picture:
        more |= {"box": picture.box, "picture": picture.image, "picture_box": picture.frame}
    return in_state(Hit(Location(state.control.locator), message, **more), state)


def tried(outcome: Outcome, **use: Any) -> Screen:
    """An example."""
    tap, control = Condition("opened", 'Tap "Save"'), Target("#save", name="Save")
    return on(states=(TriedState(tap, outcome=outcome, control=control, use=Use(**use)),), tried_kinds=("opened",))


@rule(
    "control-throws",
    "broken",
    needs=[EXPLORED],
    fix=_MEND,
    sources=IN_MARKUP,
    repair=NEEDS_MARKUP,
    intact=Loss(0.2, is_of_whole_screen=True),
    fires={
        "A handler raises a TypeError": lambda: tried("threw", error=Thrown("TypeError: save is not a function")),
        "The page goes blank": lambda: tried("threw", blanked=True),
    },
    passes={"It opens a menu": lambda: tried("opened")},
)
def control_throws(screen: Screen) -> Iterator[Hit]:
    """Using a control raises an uncaught error, or blanks the page.

    It must happen again on a fresh page that runs in real time. An error that is caught only to be logged, as Vue does
    it, counts if it is a slip such as "Cannot read properties of undefined", or if the control then does nothing or
    most of the page goes. An error does not count after a request has failed, or after uxgauge has refused a write, a
    pop-up or a permission.
    """
    for state, use in uses(screen):
        if error := use.error:
            where = f" at {error.place}" if error.place else ""
            blank = " The page goes blank." * use.blanked
            message = f"It throws {error.text.rstrip('.')}{where}.{blank}"
            yield at_control(state, message, cause=f"{error.text}{where}", fix=_MEND + error.hint)
        elif use.blanked:
            yield at_control(state, "The page goes blank.", fix="Find what its handler takes away, and keep the page.")


@rule(
    "dead-control",
    "broken",
    needs=[EXPLORED],
    fix="Connect it to what it should do, or remove it.",
    sources=IN_MARKUP,
    repair=NEEDS_MARKUP,
    intact=Loss(0.1, is_of_whole_screen=True),
    fires={"A button has no handler": lambda: tried("nothing")},
    passes={"Its write is held back": lambda: tried("held"), "A tab is selected already": lambda: tried("idle")},
)
def dead_control(screen: Screen) -> Iterator[Hit]:
    """Using a control has no effect of any kind.

    Nothing changes in the DOM, the pixels, storage, the clipboard, focus or scrolling, and there is no request and no
    sound. It is not dead if it is selected already, or if it works once its fields are filled or a button beside it has
    been pressed, as "Previous" does. Nor are "Clear", "Undo" and the like, which may have nothing to act on. It is
    advice, and a comparison makes it `broken` where the same control worked in the baseline.
    """
    for state, _ in uses(screen):
        if state.outcome == "nothing":
            yield at_control(state, "Nothing happens.", level="advice")


@rule(
    "keyboard-inoperable",
    "fault",
    standard="WCAG 2.2, 2.1.1 Keyboard",
    needs=[EXPLORED],
    fix="Use a <button> and listen for its click, which Enter and Space send too.",
    sources=IN_MARKUP,
    repair=NEEDS_MARKUP,
    fires={
        "A menu opens only on mousedown": lambda: tried("opened", keys_fail="control"),
        "No key reaches a menu's items": lambda: tried("opened", keys_fail="items"),
    },
    passes={"Enter opens the menu, and the arrow keys move in it": lambda: tried("opened")},
)
def keyboard_inoperable(screen: Screen) -> Iterator[Hit]:
    """What a click does, no key does.

    The control takes focus, and then neither Enter, Space nor an arrow key has any effect. Or it opens a popup whose
    items neither Tab nor the down arrow reaches, or on which neither Enter nor Space acts. A control that takes no
    focus is `missing-role` or `unreachable-control`.
    """
    for state, use in uses(screen):
        if use.keys_fail == "control":
            yield at_control(state, "That works, but with focus on it, Enter, Space and the arrow keys do nothing.")
        elif use.keys_fail == "items":
            fix = "Move focus to its first item, move among them with the arrow keys, and choose one with Enter."
            yield at_control(state, "No key reaches and chooses the items that this opens.", fix=fix)
