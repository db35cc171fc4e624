"""Screens that are slow to appear, or unsteady."""

from collections.abc import Iterator
from dataclasses import dataclass

from uxgauge.measure.curves import log_normal
from uxgauge.model.screen import Screen
from uxgauge.rules.example_screens import on
from uxgauge.rules.rule import OWN, Fact, Hit, Rule, Threshold, rule

LIGHTHOUSE = "Lighthouse's scoring curves"
APPLE = "Apple's performance guidance"

Curve = tuple[float, float]
"""The values that score 90 and 50."""


@dataclass(frozen=True)
class Timing:
    """One of a screen's runtime metrics."""

    metric: str
    label: str
    unit: str
    phone: Curve
    desktop: Curve

    def good(self, screen: Screen) -> float:
        return (self.phone if screen.viewport.touch else self.desktop)[0]

    def credit(self, screen: Screen) -> float:
        return log_normal((screen.runtime or {})[self.metric], *(self.phone if screen.viewport.touch else self.desktop))


TIMINGS: dict[Rule[Screen], Timing] = {}


def _timing(
    id: str, metric: str, label: str, unit: str, phone: Curve, desktop: Curve | None, source: str, fix: str
) -> Rule[Screen]:
    """The rule for one of a screen's runtime metrics. Its extent is what the value loses on a log-normal curve."""
    timing = Timing(metric, label, unit, phone, desktop or phone)
    curves = {" on a phone": phone, " on a desktop": desktop} if desktop else {"": phone}

    def check(screen: Screen) -> Iterator[Hit]:
        value, good = (screen.runtime or {})[metric], timing.good(screen)
        message = f"{label} is {value:.4g}{unit}; a good one is at most {good:g}{unit}."
        if value > good:
            yield Hit(None, message, 1 - timing.credit(screen))

    check.__doc__ = f"{label} is too {'long' if unit == ' ms' else 'high'}."
    made = rule(
        id,
        "advice",
        needs=[Fact(f"the timing {metric}", lambda screen: metric in (screen.runtime or {}))],
        thresholds=[
            Threshold(value, f"The value{unit and ' in' + unit} that scores {score}{where}", source)
            for where, curve in curves.items()
            for value, score in zip(curve, (90, 50), strict=True)
        ],
        fix=fix,
        fires={f"{phone[1]:g}{unit} on a phone": lambda: on(runtime={metric: phone[1]})},
        passes={f"{phone[0]:g}{unit} on a phone": lambda: on(runtime={metric: phone[0]})},
    )(check)
    TIMINGS[made] = timing
    return made


slow_first_paint = _timing(
    "slow-first-paint", "first_paint_ms", "The time to the first paint", " ms", (1800, 3000), (934, 1600), LIGHTHOUSE,
    "Answer sooner, and defer the scripts and style sheets that block rendering.",
)  # fmt: skip
slow_largest_paint = _timing(
    "slow-largest-paint", "largest_paint_ms", "The time to the largest paint", " ms", (2500, 4000), (1200, 2400),
    LIGHTHOUSE, "Put the main content in the HTML, and preload and shrink its image.",
)  # fmt: skip
blocked_main_thread = _timing(
    "blocked-main-thread", "blocking_ms", "Blocking time", " ms", (200, 600), (150, 350), LIGHTHOUSE,
    "Split the tasks that take over 50 ms, or move them to a worker.",
)  # fmt: skip
layout_shift = _timing(
    "layout-shift", "layout_shift", "Layout shift", "", (0.1, 0.25), None, LIGHTHOUSE,
    "Reserve the room for images and for content that arrives late.",
)  # fmt: skip
scroll_hitches = _timing(
    "scroll-hitches", "hitch_ms_per_s", "Scroll hitching", " ms/s", (10, 50), None, APPLE,
    "Take work out of scroll handlers, and simplify large blurs and shadows.",
)  # fmt: skip
slow_first_frame = _timing(
    "slow-first-frame", "first_frame_ms", "The time to the first frame", " ms", (400, 1200), None, APPLE,
    "Defer the work that the first screen does not need, and load fewer frameworks at launch.",
)  # fmt: skip
slow_launch = _timing(
    "slow-launch", "cold_launch_ms", "The time of a cold launch", " ms", (1500, 4000), None, OWN,
    "Show the first screen from stored data, and fetch the rest afterwards.",
)  # fmt: skip
scroll_jank = _timing(
    "scroll-jank", "scroll_jank_frac", "The share of late frames", "", (0.01, 0.1), None, OWN,
    "Build rows lazily, and move decoding and layout off the main thread.",
)  # fmt: skip
