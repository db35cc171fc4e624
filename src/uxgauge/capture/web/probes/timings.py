"""Loading and scrolling times, reduced to the metrics that the ``perf`` scorer reads."""

from collections.abc import Sequence

from msgspec.structs import replace

from uxgauge.capture.web.loading.alike import is_timed
from uxgauge.capture.web.page.scripts import Script
from uxgauge.capture.web.probes.probe import Phase, Probe, Subject

_JS = Script.beside(__file__)
LONG_TASK_MS = 50
FRAME_MS = 1000 / 60
SCROLL_FRAMES = 20
SHIFT_GAP_MS, SHIFT_WINDOW_MS = 1000, 5000


async def _gather(subject: Subject) -> dict[str, float]:
    timeline = await subject.tab.call(_JS, "timeline")
    frames = await subject.tab.call(_JS, "scrollFrames", SCROLL_FRAMES)
    metrics = {
        "first_paint_ms": timeline["firstPaint"],
        "largest_paint_ms": timeline["largestPaint"],
        "blocking_ms": blocking_time(timeline["tasks"], timeline["firstPaint"] or 0),
        "layout_shift": layout_shift(timeline["shifts"]),
        "hitch_ms_per_s": hitch_rate(frames) if frames else None,
    }
    return {name: round(value, 3) for name, value in sorted(metrics.items()) if value is not None}


def blocking_time(tasks: Sequence[Sequence[float]], first_paint: float) -> float:
    """Total Blocking Time: what each task takes beyond 50 ms, after the first paint."""
    return sum(max(0.0, start + length - max(start, first_paint) - LONG_TASK_MS) for start, length in tasks)


def layout_shift(shifts: Sequence[Sequence[float]]) -> float:
    """Cumulative Layout Shift: the worst burst, where a burst ends after a quiet second or after five in all."""
    worst = burst = 0.0
    first = last = float("-inf")
    for moment, shift in shifts:
        if moment - last > SHIFT_GAP_MS or moment - first > SHIFT_WINDOW_MS:
            first, burst = moment, 0.0
        last, burst = moment, burst + shift
        worst = max(worst, burst)
    return worst


def hitch_rate(frames: Sequence[float]) -> float:
    """The milliseconds by which frames were late, for each second of scrolling.

    The two worst frames are left out: in a sample this short, they tell more about the computer than about the page.
    """
    kept = sorted(frames)[:-2] or frames
    return 1000 * sum(length - FRAME_MS for length in kept if length > 1.5 * FRAME_MS) / max(sum(kept), 1.0)


PROBE = Probe(
    phase=Phase.LOADED,
    gather=_gather,
    keep=lambda _, metrics, cell: replace(cell, runtime=metrics or None),
    runs_in=is_timed,
)
