"""Whether the interface follows the user's settings for text size and motion."""

from collections.abc import Iterator

from msgspec.structs import replace

from uxgauge.measure.amounts import ALREADY_LARGE, FOLLOWS_FROM, pinned_share
from uxgauge.measure.curves import excess
from uxgauge.measure.texts import texts
from uxgauge.model.screen import Screen, ancestors
from uxgauge.model.wording import counted
from uxgauge.rules.example_screens import on, source, surface, text
from uxgauge.rules.facts import SOURCE
from uxgauge.rules.rule import Fact, Hit, Threshold, rule
from uxgauge.rules.semantics import in_source
from uxgauge.rules.traits import IN_SWIFT, NEEDS_SWIFT
from uxgauge.rules.wording import named

DYNAMIC_TYPE = "Apple's Human Interface Guidelines, Typography"
LEAST_GROWTH = Threshold(FOLLOWS_FROM, "How many times larger text must get when the user doubles the text size")
LARGE_ENOUGH = Threshold(ALREADY_LARGE, "Text of this size, in px, need not grow")
SPINNER_SIDE = Threshold(64, "Something without text that is no larger than this, in pt, is a spinner")
SETTINGS: Fact[Screen] = Fact(
    "a try of the user's settings, or Swift source",
    lambda screen: SOURCE.is_in(screen) or any(each.text and each.text.growth is not None for each in screen.elements),
)


@rule(
    "fixed-text-size",
    "advice",
    needs=[SETTINGS],
    thresholds=[LEAST_GROWTH, LARGE_ENOUGH],
    fix="Give font sizes in rem or em, and leave the root's size to the user.",
    native_fix="Use the system's text styles, such as .font(.body), or scale the size with @ScaledMetric.",
    fires={
        "Body text in px": lambda: on(text(growth=1.0)),
        "A SwiftUI font of a fixed size": lambda: on(source=source("fixed-font")),
    },
    passes={"Body text in rem": lambda: on(text()), "A heading of 40 px": lambda: on(text(growth=1.0, size=40))},
)
def fixed_text_size(screen: Screen) -> Iterator[Hit]:
    """Text keeps its size when the user asks for larger text."""
    if pinned := [(element, share) for element, words in texts(screen) if (share := pinned_share(screen, words))]:
        first = pinned[0][0]
        message = (
            f"The user's text size is ignored by {counted(len(pinned), 'text')}, such as {named(first)}; "
            "all text should follow it."
        )
        yield Hit(None, message, excess(sum(share for _, share in pinned), 0, half=4), cause="size", box=first.box)
    elif screen.source and (fixed := screen.source.of("fixed-font")):
        fonts = len(fixed) + len(screen.source.of("scaling-font"))
        message = f"{len(fixed)} of the {fonts} fonts in the source have a fixed size; all should follow Dynamic Type."
        yield Hit(replace(fixed[0], key="source"), message, len(fixed) / fonts, cause="size", fix="Use text styles.")


@rule(
    "capped-text-size",
    "fault",
    standard=DYNAMIC_TYPE,
    needs=[SOURCE],
    fix="Remove .dynamicTypeSize, or let its range end at .accessibility2 or later.",
    sources=IN_SWIFT,
    repair=NEEDS_SWIFT,
    fires={".dynamicTypeSize(...(.large))": lambda: on(source=source("capped-text-size"))},
    passes={"Dynamic Type is left alone": lambda: on(source=source())},
)
def capped_text_size(screen: Screen) -> Iterator[Hit]:
    """A SwiftUI view keeps Dynamic Type from its large sizes."""
    for note, view in in_source(screen, "capped-text-size"):
        yield Hit(note, f"{view} keeps Dynamic Type from its large sizes; text needs to reach 200%.", cause=note.kind)


@rule(
    "ignores-reduced-motion",
    "advice",
    standard="Apple's Human Interface Guidelines, Motion",
    needs=[SETTINGS],
    thresholds=[SPINNER_SIDE],
    fix="Run the animation only under @media (prefers-reduced-motion: no-preference).",
    fires={
        "A banner that keeps sliding": lambda: on(text(ignores_reduced_motion=True)),
        "A SwiftUI animation that never asks for Reduce Motion": lambda: on(source=source("unguarded-motion")),
    },
    passes={"A spinner": lambda: on(text(), surface(16, 100, 32, 32, ignores_reduced_motion=True))},
)
def ignores_reduced_motion(screen: Screen) -> Iterator[Hit]:
    """Something keeps moving when the user asks for reduced motion. Spinners, progress bars and fades are exempt."""
    for element in (each for each in screen.elements if each.ignores_reduced_motion and each.visible):
        outer = list(ancestors(screen.elements, element))
        is_spinner = not element.text and max(element.box.width, element.box.height) <= SPINNER_SIDE
        exempt = is_spinner or any(each.role == "progressbar" for each in (element, *outer))
        if not exempt and not any(each.ignores_reduced_motion for each in outer):
            message = f"{named(element)} keeps moving when the user asks for reduced motion; it needs to stop."
            yield Hit(element, message, cause="motion")
    for note, view in in_source(screen, "unguarded-motion"):
        fix = "Read @Environment(\\.accessibilityReduceMotion), and fade or hold still when it is set."
        yield Hit(note, f"{view} moves things without asking for Reduce Motion.", cause=note.kind, fix=fix)
