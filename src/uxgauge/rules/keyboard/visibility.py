"""Focus that cannot be seen."""

from collections.abc import Iterator

from msgspec.structs import replace

from uxgauge.model.keyboard import Covering, Indicator, Stop, Target
from uxgauge.model.screen import Screen
from uxgauge.model.wording import shortened
from uxgauge.rules.facts import KEYBOARD
from uxgauge.rules.keyboard.stops import a_stop, counts, element_of, facts_of, hit_on, name_of, probed
from uxgauge.rules.rule import Hit, Location, rule
from uxgauge.rules.traits import Question, Remedy, Sources

NO_INDICATOR = "indicator"
"""The cause of a stop that is in sight, and that focus does not change."""


def _stops(screen: Screen) -> list[Stop]:
    return [stop for stop in facts_of(screen).stops if counts(screen, stop.target)]


def _is_under_a_sibling(screen: Screen, stop: Stop) -> bool:
    """That may be meant, as with the faces of a card. Then the fault is that Tab goes there."""
    element = element_of(screen, stop.target)
    is_covered = bool(element and element.cover and element.cover.kind == "sibling")
    return is_covered and stop.indicator is not None and not stop.indicator.in_sight


def _unchanged_by_focus(screen: Screen) -> Iterator[Question]:
    for stop in facts_of(screen).stops:
        if stop.indicator and not stop.indicator.changed_pixels:
            yield Question(stop.target.locator, (("outline", stop.target.locator, ""),) * stop.indicator.in_sight)


@rule(
    "invisible-focus",
    "fault",
    standard="WCAG 2.2, 2.4.7 Focus Visible",
    needs=[KEYBOARD],
    fix="Give it a visible :focus-visible style, such as outline: 2px solid, or stop removing its outline.",
    sources=Sources(likely=_unchanged_by_focus),
    repair=Remedy.FOCUS_RING,
    fires={
        "A button with outline: none": lambda: probed(a_stop(indicator=Indicator(changed_pixels=0))),
        "A link in a closed drawer": lambda: probed(a_stop(indicator=Indicator(changed_pixels=0, in_sight=False))),
    },
    passes={"A button that gets a shadow": lambda: probed(a_stop(indicator=Indicator(changed_pixels=480)))},
)
def invisible_focus(screen: Screen) -> Iterator[Hit]:
    """Tab gives an element focus, and nothing on the screen changes.

    The screen is pictured with focus on the element and without. Any change counts, also on another element. So does a
    change from the element's look before any focus, since a ring may stay when focus leaves. One stop is pictured for
    all with the same tag, classes and focus styles, and a second one before they are faulted. A text field passes by
    its caret, and the browser's own ring passes wherever nothing clips it. So does a control whose words or fill
    plainly change colour, or that gets an outline or a sharp shadow against a plain background. An open menu, list or
    dialog that holds focus itself needs no ring. A stop is out of sight in a closed box of which only the padding
    shows, on the back of a card, under a sibling, and in the part of a pinned bar that is off the screen.
    """
    for stop in facts_of(screen).stops:
        if not (counts(screen, stop.target) or _is_under_a_sibling(screen, stop)):
            continue
        if (indicator := stop.indicator) is None or indicator.changed_pixels:
            continue
        if indicator.in_sight:
            message = f"{name_of(stop.target)} looks the same with keyboard focus as without; focus must be visible."
            yield hit_on(screen, stop.target, message, indicator.picture, cause=NO_INDICATOR)
        else:
            message = f"{name_of(stop.target)} gets keyboard focus while it cannot be seen; focus must be visible."
            fix = "Show it or its stand-in when it has focus. If it is closed, use visibility: hidden or inert."
            fix += " If it is in a pinned bar that is taller than the screen, let that bar scroll."
            yield hit_on(screen, stop.target, message, indicator.picture, cause="out of sight", fix=fix)


def _covered_with_focus(screen: Screen) -> Iterator[Question]:
    for stop in facts_of(screen).stops:
        if stop.covering:
            yield Question(stop.target.locator, (("pinned", stop.covering.by.locator, ""),))


@rule(
    "obscured-focus",
    "fault",
    standard="WCAG 2.2, 2.4.11 Focus Not Obscured (Minimum)",
    needs=[KEYBOARD],
    fix="Set scroll-padding on the page to the height of what is pinned, or close what floats when focus leaves it.",
    sources=Sources(likely=_covered_with_focus),
    repair=Remedy.SCROLL_PADDING,
    fires={"A link under a sticky header": lambda: probed(a_stop(covering=Covering(by=Target("header"))))},
    passes={"Nothing covers a stop": lambda: probed(a_stop())},
)
def obscured_focus(screen: Screen) -> Iterator[Hit]:
    """An element is wholly hidden by a pinned or floating one while it has keyboard focus.

    It is hidden if the screen looks the same without it. Both Tab and Shift+Tab are tried. Which stops come to lie
    under a bar depends on where the page happens to scroll, so each bar is one defect, at the first stop that it hides.
    A box passes if Escape closes it, if it goes by itself within 30 seconds, or if it is a toast with a button.
    """
    hidden: dict[Target, list[tuple[Stop, Covering]]] = {}
    for stop in _stops(screen):
        if stop.covering and counts(screen, stop.covering.by):
            hidden.setdefault(stop.covering.by, []).append((stop, stop.covering))
    for cover, found in hidden.items():
        stop, covering = min(found, key=lambda each: each[1].picture is None)
        message = (
            f"{name_of(stop.target)} is hidden under {shortened(cover.locator, 60)} when "
            f"{'Shift+Tab' if covering.backwards else 'Tab'} gives it focus; some of it must stay visible."
        )
        hit = hit_on(screen, stop.target, message, covering.picture)
        yield replace(hit, where=Location(stop.target.locator, cover.key or cover.locator))
