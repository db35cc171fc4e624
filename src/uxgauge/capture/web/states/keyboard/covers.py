"""Finds out which of the boxes that hid a tab stop go away by themselves, or can be dismissed."""

from collections.abc import Mapping

from uxgauge.capture.web.states.keyboard.focus import JS, Focus, Handle
from uxgauge.capture.web.states.keyboard.walk import Hidden

MOST_COVERS = 5


async def passing_covers(focus: Focus, hidden: Mapping[Handle, Hidden]) -> set[Handle]:
    """It runs the page's slow timers and presses Escape, so nothing can be measured afterwards."""
    passing = set()
    stop_under = {each.cover: stop for stop, each in hidden.items()}
    for cover, stop in list(stop_under.items())[:MOST_COVERS]:
        if not await cover.world.call(JS, "passesWithoutAKey", cover.number, stop.number):
            await focus.press("Escape")
            if not await cover.world.call(JS, "hasGone", cover.number, stop.number):
                continue
        passing.add(cover)
    return passing
