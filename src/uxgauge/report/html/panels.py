"""Labelled crops: of one defect, or of one place before and after a change."""

from dataclasses import dataclass
from typing import Literal

from uxgauge.model.geometry import Box
from uxgauge.model.scores import Defect
from uxgauge.report.html.screens import Spot, is_unchanged_by_focus

Mark = Literal["defect", "same", "mended"]
"""``same`` only shows the place that corresponds to the other panel's."""
WITH_FOCUS, WITHOUT_FOCUS = "With keyboard focus", "Without focus"


@dataclass(frozen=True)
class Panel:
    label: str
    spot: Spot | None
    """None where the run has no picture of the place."""
    window: Box | None = None
    """In place of the spot's own crop."""
    mark: Mark = "defect"


def of_defect(defect: Defect, spot: Spot | None) -> list[Panel]:
    """Where focus changes nothing, one picture is both looks, since the rule found their pixels equal."""
    if spot is None or not is_unchanged_by_focus(defect):
        return [Panel("", spot)] * bool(spot)
    return [Panel(WITH_FOCUS, spot)] * spot.picture.own + [Panel(WITHOUT_FOCUS, spot)]


def before_and_after(before: Spot | None, after: Spot | None, marks: tuple[Mark, Mark]) -> list[Panel]:
    """Both show the same surroundings at one scale, so that only the change differs."""
    windows = _alike(before, after) if before and after else (None, None)
    labels = ("Before", "After")
    return [Panel(*each) for each in zip(labels, (before, after), windows, marks, strict=True)]


def with_focus(before: Spot | None, after: Spot | None, mark: Mark = "defect") -> list[Panel]:
    old, new = before_and_after(before, after, (mark, mark))
    return [Panel(f"{each.label}, with keyboard focus", each.spot, each.window, mark) for each in (old, new)]


def _alike(before: Spot, after: Spot) -> tuple[Box, Box]:
    """One window, measured from each box's corner, and moved to where both pictures have it, as far as it can be."""
    spots = before, after
    size = max(each.box.width for each in spots), max(each.box.height for each in spots)
    crops = [each.around(Box(each.box.x, each.box.y, *size)).crop.moved(-each.box.x, -each.box.y) for each in spots]
    frames = [Box(-each.box.x, -each.box.y, each.picture.box.width, each.picture.box.height) for each in spots]
    window = max(crops, key=lambda each: Box(0, 0, *size).share_in(each))
    if both := frames[0] & frames[1]:
        x, y = (
            max(min(window.x, both.right - window.width), both.x),
            max(min(window.y, both.bottom - window.height), both.y),
        )
        inside = Box(x, y, window.width, window.height) & both
        if inside and Box(0, 0, *size).share_in(inside) >= Box(0, 0, *size).share_in(window) - 0.01:
            window = inside
    return window.moved(before.box.x, before.box.y).rounded(), window.moved(after.box.x, after.box.y).rounded()
