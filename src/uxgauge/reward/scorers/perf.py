"""How soon the screen is there, and how steady it stays.

First paint, largest paint, blocking time and layout shift are scored on Lighthouse's log-normal curves, for a phone or
a desktop. Scroll hitches use Apple's bands: 10 ms a second is good and 50 is critical. The score is the weighted mean
of the metrics that were measured. The page is loaded once, cold and without throttling, so the figures describe the
computer that ran the audit as well as the page.

For a native app, the first frame scores 90 at Apple's 400 ms and 50 at 1.2 s. The curves for a cold launch (1.5 and 4
s) and for the share of late frames (1% and 10%) are our own estimates.

It is not measured with `--no-perf`, or without timings. It is the one scorer that differs between two captures of the
same page.
"""

from msgspec import Struct

from uxgauge.measure.curves import log_normal
from uxgauge.model.scores import CategoryScore, Defect
from uxgauge.reward.context import Context
from uxgauge.reward.grading import Part, Scorecard, defect, shortfall

NAME = "perf"
CATEGORY = "E"
WEIGHT = 0.04
TIMED = True
CARD = Scorecard(NAME, CATEGORY, WEIGHT)


class Metric(Struct, frozen=True):
    rule: str
    label: str
    unit: str
    weight: float
    phone: tuple[float, float]
    """The values that score 90 and 50."""
    desktop: tuple[float, float]
    fix: str


METRICS = {
    "first_paint_ms": Metric(
        "slow-first-paint", "First paint", " ms", 0.15, (1800, 3000), (934, 1600),
        "Answer sooner, and defer the scripts and style sheets that block rendering.",
    ),
    "largest_paint_ms": Metric(
        "slow-largest-paint", "Largest paint", " ms", 0.25, (2500, 4000), (1200, 2400),
        "Put the main content in the HTML, and preload and shrink its image.",
    ),
    "blocking_ms": Metric(
        "blocked-main-thread", "Blocking time", " ms", 0.25, (200, 600), (150, 350),
        "Split the tasks that take over 50 ms, or move them to a worker.",
    ),
    "layout_shift": Metric(
        "layout-shift", "Layout shift", "", 0.25, (0.1, 0.25), (0.1, 0.25),
        "Reserve the room for images and for content that arrives late.",
    ),
    "hitch_ms_per_s": Metric(
        "scroll-hitches", "Scroll hitching", " ms/s", 0.10, (10, 50), (10, 50),
        "Take work out of scroll handlers, and simplify large blurs and shadows.",
    ),
    "first_frame_ms": Metric(
        "slow-first-frame", "The first frame", " ms", 0.35, (400, 1200), (400, 1200),
        "Defer the work that the first screen does not need, and load fewer frameworks at launch.",
    ),
    "cold_launch_ms": Metric(
        "slow-launch", "A cold launch", " ms", 0.35, (1500, 4000), (1500, 4000),
        "Show the first screen from stored data, and fetch the rest afterwards.",
    ),
    "scroll_jank_frac": Metric(
        "scroll-jank", "The share of late frames", "", 0.30, (0.01, 0.1), (0.01, 0.1),
        "Build rows lazily, and move decoding and layout off the main thread.",
    ),
}  # fmt: skip


def score(ctx: Context) -> CategoryScore:
    measured = {name: value for name, value in (ctx.runtime or {}).items() if name in METRICS}
    if not measured:
        return CARD.unavailable("No timings were taken.")
    total = sum(METRICS[name].weight for name in measured)
    lost = 0.0
    defects: list[Defect] = []
    for name, value in measured.items():
        metric = METRICS[name]
        good, median = metric.phone if ctx.screen.viewport.touch else metric.desktop
        share = metric.weight / total * (1 - log_normal(value, good, median))
        message = f"{metric.label} is {value:.4g}{metric.unit}; a good one is at most {good:g}{metric.unit}."
        lost += share
        defects += shortfall(share, defect(metric.rule, None, message, metric.fix)).defects
    return CARD.graded([Part(max(0.0, 1 - lost), tuple(defects))], **measured)
