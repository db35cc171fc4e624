"""Screens that have nothing to read, or no way to go on."""

from collections.abc import Iterator

from uxgauge.measure.controls import controls, usable_controls
from uxgauge.measure.texts import passages, texts
from uxgauge.model.screen import Screen
from uxgauge.rules.example_screens import WORDS, button, on, screen, text
from uxgauge.rules.facts import TREE
from uxgauge.rules.rule import Hit, Threshold, rule

TABLE_TEXTS = Threshold(8, "So many short texts, as in a table, are reading matter too")


@rule(
    "no-text",
    "advice",
    fix="Show the content as real, visible text.",
    fires={"A screen of shapes": lambda: on(button())},
    passes={"A screen with one word": lambda: on(text("Hi")), "An icon, as a component": lambda: on(kind="component")},
)
def no_text(screen: Screen) -> Iterator[Hit]:
    """The screen has no text that can be read."""
    if not texts(screen) and screen.kind != "component":
        yield Hit(None, "The screen has no text that can be read; it needs some.", cause="none")


@rule(
    "dead-end",
    "advice",
    thresholds=[TABLE_TEXTS],
    fix="Give the user a visible, enabled way to go on.",
    fires={
        "The only button is disabled": lambda: on(text(), button(enabled=False)),
        "A title, and nothing else": lambda: on(text("Dashboard")),
        "An empty state with only a message": lambda: on(text("There are no messages yet"), kind="empty"),
    },
    passes={
        "A confirmation": lambda: on(text("Your order has been placed")),
        "A table": lambda: screen(text(word, y=30 * row) for row, word in enumerate(WORDS[:8])),
        "A scenario of the kind `reading`": lambda: on(text("Poem"), kind="reading"),
    },
)
def dead_end(screen: Screen) -> Iterator[Hit]:
    """The screen has no control that a user can see and operate, and is no reading matter, confirmation or component.

    A screen that has no controls at all, and that has a sentence or a table, is taken to be for reading. From a
    screenshot's pixels alone, which give away only about half of the controls, it costs half as much.
    """
    has_reading = bool(passages(screen)) or len(texts(screen)) >= TABLE_TEXTS
    is_for_reading = screen.kind == "content" and has_reading and not controls(screen)
    if not (usable_controls(screen) or is_for_reading or screen.kind in ("reading", "component")):
        extent = 0.5 if all(each.origin == "pixels" for each in screen.elements) and not TREE.is_in(screen) else 1
        yield Hit(
            None, "The screen has no control that a user can see and operate; it needs one.", extent, cause="none"
        )
