"""Controls that are hard to hit."""

import math
from collections.abc import Iterator

from msgspec.structs import replace

from uxgauge.measure.controls import SPARE_HIT_AREA, blind_areas, controls
from uxgauge.measure.curves import ramp
from uxgauge.measure.memo import per_screen
from uxgauge.measure.targets import (
    NEAR,
    aimed_at,
    bound_by_lines,
    hit_box,
    neighbours,
    same_destination,
    whole_hit_box,
    without_clearance,
)
from uxgauge.model.devices import TOUCH_TARGET
from uxgauge.model.element import Element, Style
from uxgauge.model.geometry import Box
from uxgauge.model.screen import Screen, Viewport
from uxgauge.rules.example_screens import button, on
from uxgauge.rules.rule import Hit, Threshold, rule
from uxgauge.rules.traits import Aspect, Remedy, Sources
from uxgauge.rules.wording import named

TARGET_SIZE = "WCAG 2.2, 2.5.8 Target Size (Minimum)"
LEAST_SIDE = Threshold(24, "The least side of a target in px, unless a circle of this size on it is clear", TARGET_SIZE)
FINGER_SIDE = Threshold(TOUCH_TARGET, "The side that a finger needs, in pt", "Apple's Human Interface Guidelines")
ROW_SHARE = Threshold(0.6, "A target that spans this share of a touch screen is a row")
ROW_EASE = Threshold(4 / 3, "A row counts as this many times its height")
POINTER_EASE = Threshold(2, "Under a pointer, a wide target with room around it counts as this many times its height")
LEAST_GAP = Threshold(NEAR, "The gap that a small target needs to the next, in pt")
MOST_SHARED = Threshold(0.15, "The share of its hit area that a target may have in common with another")
MOST_SPARE = Threshold(SPARE_HIT_AREA, "The points by which a hit area may exceed both its control and a finger's size")
FAILING_WEIGHT = Threshold(2.5, "A crowded target that fails WCAG counts as this many")
ROUNDING = 0.5


def required_side(viewport: Viewport) -> float:
    return FINGER_SIDE if viewport.touch else LEAST_SIDE


@per_screen
def judged_targets(screen: Screen) -> list[tuple[Element, Box]]:
    """With their hit areas. Left out are links in a sentence, disabled controls, and those that the platform sized."""
    return [
        (each, whole_hit_box(screen, each, control))
        for each, control in aimed_at(screen)
        if (control.enabled or control.dead) and not control.system
    ]


@per_screen
def _against_wcag(screen: Screen) -> set[int]:
    """The ``id`` of each target that is undersized, has no clear circle around it, and meets no other exception."""
    least = (LEAST_SIDE - ROUNDING) * screen.viewport.zoom  # WCAG counts CSS pixels, however a phone shrinks them
    undersized = [(each, box) for each, box in judged_targets(screen) if box.short_side < least]
    twins = same_destination(screen)
    excused = {
        id(each)
        for each, _ in undersized
        if (each.control and each.control.unstyled)
        or any(hit_box(twin).short_side >= least for _, twin in twins.get(id(each), ()))
    }
    return without_clearance(screen, undersized, least) - excused - bound_by_lines(screen, undersized)


def _missing_share(screen: Screen, element: Element, box: Box) -> float:
    """How much of the required square the target lacks. A wide one counts as taller, unless it fails WCAG."""
    viewport = screen.viewport
    side = required_side(viewport)
    is_wide = box.width >= (ROW_SHARE * viewport.box.width if viewport.touch else 2 * side)
    ease = 1 if not is_wide or id(element) in _against_wcag(screen) else ROW_EASE if viewport.touch else POINTER_EASE
    width, height = box.width, box.height * ease
    return 0.0 if min(width, height) >= side - ROUNDING else 1 - min(1.0, width / side) * min(1.0, height / side)


def _kind(element: Element, box: Box) -> str:
    return f"{element.role} {box.short_side:.0f}"


def _short_sides(element: Element, _cause: str, screen: Screen) -> Iterator[Aspect]:
    for name in ("height", "width"):
        if element.control and getattr(hit_box(element.control), name) < required_side(screen.viewport):
            yield f"target-{name}", element.locator, ""


@rule(
    "small-target",
    "fault",
    standard=TARGET_SIZE,
    thresholds=[LEAST_SIDE, FINGER_SIDE, ROW_SHARE, ROW_EASE, POINTER_EASE],
    fix="Enlarge its hit area with padding.",
    native_fix="Enlarge its hit area: in SwiftUI, .frame(minWidth: 44, minHeight: 44).contentShape(.rect).",
    sources=Sources(_short_sides),
    repair=Remedy.TARGET_SIZE,
    judges=["control size"],
    decided_by="standard",
    fires={
        "A button of 43 x 44 pt on a phone": lambda: on(button(width=43, height=44)),
        "A button of 23 x 24 px under a pointer": lambda: on(button(width=23, height=24), touch=False),
        "Links of 90 x 19 px in a list": lambda: on(
            *(button(y=19 * n, width=90, height=19) for n in (1, 2)), touch=False
        ),
        "A row of 360 x 28 pt on a phone": lambda: on(button(width=360, height=28)),
    },
    passes={
        "A button of 44 x 44 pt on a phone": lambda: on(button(width=44, height=44)),
        "A row of 360 x 34 pt on a phone": lambda: on(button(width=360, height=34)),
        "A lone link of 90 x 16 px under a pointer": lambda: on(button(width=90, height=16), touch=False),
        "A link that shows nothing until hover": lambda: on(replace(button("", width=20, height=20), style=Style())),
        "A link in a sentence": lambda: on(button(height=18, kind="link", in_sentence=True)),
        "A small link on a card that leads to the same address": lambda: on(
            button(x=24, height=18, destination=0), button(y=680, width=300, height=90, destination=0)
        ),
    },
)
def small_target(screen: Screen) -> Iterator[Hit]:
    """A control is too small to hit.

    The target is the real hit area: the control with its padding, its label and any part that extends it, line by line
    where it wraps. It is a fault where WCAG fails, which takes both a side under 24 px and another target too near.
    Otherwise it is advice, as it is under WCAG's exceptions: a large enough link elsewhere has the same address, the
    target's words share their line with plain text, as line numbers do, or the browser chose its size. Links to one
    address that adjoin are one target. The marks of a chart or a map are exempt, since its data gives their size, and
    so is a control that shows nothing until hover or focus. So is a disabled control, which is too near to no
    other. Nor is a control that an open menu lies over.
    """
    side = required_side(screen.viewport)
    for element, box in judged_targets(screen):
        if missing := _missing_share(screen, element, box):
            size = f"{box.width:.0f} x {box.height:.0f}"
            needs = [f"min-{name}: {side:g}px" for name in ("width", "height") if getattr(box, name) < side]
            how = " and ".join(needs) + " on an inline-block" * element.inline
            # Under half of the required side, the missing area tells no more.
            halvings = math.log2(side / 2 / min(max(box.short_side, 1.0), side / 2))
            is_fault = id(element) in _against_wcag(screen)
            wanted = f"{side:g} x {side:g} is easier to hit"
            if is_fault:
                least = f"it needs {LEAST_SIDE:g} x {LEAST_SIDE:g} px or more room around it"
                wanted = f"{least}, and {wanted}" if side > LEAST_SIDE else least
            yield Hit(
                element,
                f"{named(element)} has a hit area of {size} pt; {wanted}.",
                0.1 + 0.9 * missing + halvings / 4,
                cause=_kind(element, box),
                fix=f"Enlarge its hit area with padding, or with {how}.",
                box=box,
                level=None if is_fault else "advice",
            )


@rule(
    "crowded-target",
    "advice",
    thresholds=[LEAST_GAP, MOST_SHARED, LEAST_SIDE, FAILING_WEIGHT],
    fix=f"Leave {LEAST_GAP:g} pt between them, or enlarge both.",
    sources=Sources(_short_sides),
    repair=Remedy.TARGET_SIZE,
    judges=["control size"],
    follows=small_target.id,
    fires={
        "Two buttons of 24 pt, 7 pt apart": lambda: on(*(button(x=x, width=24, height=24) for x in (16, 47))),
        "Two rows of 180 x 18 pt": lambda: on(*(button(y=y, width=180, height=18) for y in (100, 118))),
        "Two large buttons that overlap by half": lambda: on(button(), button(x=40)),
    },
    passes={
        "Two buttons of 24 pt, 8 pt apart": lambda: on(*(button(x=x, width=24, height=24) for x in (16, 48))),
        "Two segments of 100 x 28 pt that touch": lambda: on(*(button(x=x, width=100, height=28) for x in (16, 116))),
        "Two rows of 180 x 32 pt in a menu": lambda: on(*(button(y=y, width=180, height=32) for y in (100, 132))),
        "Two large buttons that touch": lambda: on(button(), button(x=64)),
        "Two links to one address that overlap": lambda: on(button(destination=0), button(x=40, destination=0)),
    },
)
def crowded_target(screen: Screen) -> Iterator[Hit]:
    """A small control is too near the next, or a control of any size overlaps another.

    Where WCAG fails, `small-target` reports the fault, and the crowding costs more. Links to one address do not crowd
    each other. Nor do wide controls side by side, as segments are, or the rows of a menu that meet WCAG.
    """
    for element, box in judged_targets(screen):
        missing = _missing_share(screen, element, box)
        rival, gap, shared = neighbours(screen).get(id(element), (None, LEAST_GAP, 0.0))
        if rival is None or not (shared > MOST_SHARED or (missing > 0.1 and gap < LEAST_GAP - ROUNDING)):
            continue
        if shared <= MOST_SHARED and id(element) not in _against_wcag(screen) and _is_in_a_set(screen, box, rival):
            continue
        other = named(rival).replace("the ", "the next ", 1) if named(rival).startswith("the ") else named(rival)
        extent = 0.5 * missing * (0.3 + 0.7 * ramp(gap, LEAST_GAP, 0))
        message, fix = f"{named(element)} is small and only {gap:.0f} pt from {other}; {LEAST_GAP:g} pt is safer.", ""
        if shared > MOST_SHARED:
            message = f"{named(element)} shares {shared:.0%} of its hit area with {other}; it needs its own."
            extent, fix = extent + shared, "Move them apart."
        weight = FAILING_WEIGHT if id(element) in _against_wcag(screen) else 1.0
        yield Hit(element, message, extent, weight, cause=_kind(element, box), fix=fix, box=box)


def _is_in_a_set(screen: Screen, box: Box, rival: Element) -> bool:
    """A slip sideways does not leave a wide control, and the rows of a list are made to touch."""
    other, side = hit_box(rival.control) if rival.control else rival.box, required_side(screen.viewport)
    is_beside = other.x >= box.right - 1 or box.x >= other.right - 1
    is_a_row = abs(box.x - other.x) <= 1 and abs(box.width - other.width) <= 1 and box.width >= 2 * side
    return (is_beside and box.width >= side) or (is_a_row and box.height >= LEAST_SIDE - ROUNDING)


def _padded_by(points: float) -> Screen:
    own = Box(100, 600, 20, 20)
    return on(button(x=100, y=600, width=20, height=20, areas=(own, own.grown(points, points))))


@rule(
    "blind-target",
    "advice",
    thresholds=[MOST_SPARE],
    fix=f"Pad its hit area to {FINGER_SIDE:g} pt and no further, or show the whole area as the control.",
    fires={"An icon of 20 pt takes taps over 180 pt": lambda: _padded_by(80)},
    passes={"An icon of 20 pt takes taps over 44 pt": lambda: _padded_by(12)},
)
def blind_target(screen: Screen) -> Iterator[Hit]:
    """A control takes taps over a large area that nothing shows. One that stretches over its card is in order."""
    ample = FINGER_SIDE + MOST_SPARE
    for element, _ in controls(screen):
        if area := blind_areas(screen).get(id(element)):
            size = f"{area.width:.0f} x {area.height:.0f}"
            message = f"{named(element)} takes taps over {size} pt; {ample:g} x {ample:g} is ample."
            yield Hit(element, message, cause="blind", box=area)
