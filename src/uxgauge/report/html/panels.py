"""Labelled crops: of one defect, or of one place before and after a change."""

from dataclasses import dataclass
from typing import Literal

from uxgauge.model.geometry import Box
from uxgauge.model.scores import Defect
from uxgauge.report.html.screens import MARGIN, WIDEST_TEXT_CROP, Spot, is_unchanged_by_focus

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
    """One window, measured from each place's corner, and moved to where both pictures have it, as far as it can be."""
    spots, places = (before, after), _same_columns(before, after)
    size = Box(0, 0, max(each.width for each in places), max(each.height for each in places))
    crops, frames = [], []
    for spot, place in zip(spots, places, strict=True):
        crops.append(spot.around(size.moved(place.x, place.y)).crop.moved(-place.x, -place.y))
        frames.append(Box(-place.x, -place.y, spot.picture.box.width, spot.picture.box.height))
    window = max(crops, key=size.share_in)
    if both := frames[0] & frames[1]:
        x = max(min(window.x, both.right - window.width), both.x)
        y = max(min(window.y, both.bottom - window.height), both.y)
        inside = Box(x, y, window.width, window.height) & both
        window = inside if inside and size.share_in(inside) >= size.share_in(window) - 0.01 else window
    old, new = (window.moved(each.x, each.y).rounded() for each in places)
    return old, new


def _same_columns(before: Spot, after: Spot) -> list[Box]:
    """Each box, widened to both where one crop can hold that, so that a move to the side can be seen."""
    spots = before, after
    both = Box.around(each.box.moved(each.picture.box.x, 0) for each in spots)
    if both.width + 2 * MARGIN > WIDEST_TEXT_CROP:
        return [each.box for each in spots]
    return [Box(both.x - each.picture.box.x, each.box.y, both.width, each.box.height) for each in spots]
