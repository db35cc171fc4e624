"""A screen's main action, where something says which it is. It is never guessed from looks."""

from typing import Literal

from msgspec import Struct

from uxgauge.measure.controls import usable_controls
from uxgauge.measure.memo import per_screen
from uxgauge.measure.scrolling import ScrollRelations
from uxgauge.measure.texts import passages
from uxgauge.model.element import Control, Element
from uxgauge.model.flows import StepRecord, folded_name
from uxgauge.model.screen import Screen

FOLLOWS_WITHIN = 160
"""An action ends a field or a text that lies at most this many points above it."""


class MainAction(Struct, frozen=True):
    element: Element
    control: Control
    known_from: Literal["config", "flows", "form"]
    scroll: float
    """The points of scrolling that bring it into sight."""
    ends_content: bool
    """It ends a form or a text, in the page's own flow, so the user scrolls to it anyway."""


@per_screen
def main_action(screen: Screen) -> MainAction | None:
    """The scenario's ``primary``, else the control that the flows use most, else the screen's one submit button."""
    found = usable_controls(screen)
    submits = [each for each in found if each[1].submits]
    candidates: dict[Literal["config", "flows", "form"], tuple[Element, Control] | None] = {
        "config": next((each for each in found if screen.primary and _is_named(*each, screen.primary)), None),
        "flows": _most_used(screen),
        "form": submits[0] if len(submits) == 1 else None,
    }
    for known_from, candidate in candidates.items():
        if candidate:
            element, control = candidate
            scroll = ScrollRelations(screen.elements, screen.viewport).scroll_distance(element, control.areas[0])
            return MainAction(element, control, known_from, scroll, _ends_content(screen, element, control))
    return None


def _ends_content(screen: Screen, action: Element, control: Control) -> bool:
    before = [each for each, kind in usable_controls(screen) if kind.kind in ("field", "toggle") and each is not action]
    reach = float("inf") if control.submits else FOLLOWS_WITHIN
    return action.anchor is None and any(
        each.box.y < action.box.bottom and action.box.y - each.box.bottom <= reach and each.scroller == action.scroller
        for each in (*before, *(each for each, _ in passages(screen) if each.box.bottom <= action.box.y))
    )


def _most_used(screen: Screen) -> tuple[Element, Control] | None:
    """Of one flow's targets, its last tap wins, since that commits it."""
    found = usable_controls(screen)
    usage: dict[int, tuple[float, bool, int]] = {}
    for flow in screen.flows:
        touched = {
            at: (step.action == "tap", number)
            for number, step in enumerate(flow.steps)
            for at, each in enumerate(found)
            if step.action in ("tap", "fill", "select") and _is_target(screen, *each, step)
        }
        for at, (tapped, number) in touched.items():
            usage[at] = (usage.get(at, (0.0,))[0] + flow.weight, tapped, number)
    return found[max(usage, key=lambda at: (*usage[at], -at))] if usage else None


def _is_named(element: Element, control: Control, name: str) -> bool:
    """By its accessible name or its label, or by ``css=`` and its locator."""
    names = {folded_name(each) for each in (element.name, control.label) if each}
    return name == f"css={element.locator}" or folded_name(name) in names


def _is_target(screen: Screen, element: Element, control: Control, step: StepRecord) -> bool:
    """By its name, or where it has none, by its place."""
    if (element.name or control.label) and (step.name or not step.target.startswith("css=")):
        return _is_named(element, control, step.name or step.target)
    box = element.box.moved(-screen.viewport.box.x, -screen.viewport.box.y)
    return step.box is not None and box.holds(step.box, 1) and step.box.holds(box, 1)
