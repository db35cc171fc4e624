"""The look of tab stops before any had focus. A ring that a script draws may stay after focus has left."""

import msgspec
from msgspec import Struct

from uxgauge.capture.web.states.keyboard.focus import JS, Focus, Handle
from uxgauge.capture.web.states.keyboard.pictures import Screenshot
from uxgauge.model.geometry import Box

MOST_SCREENS = 5


class _Again(Struct, frozen=True):
    screen: int
    rect: Box
    changing: list[Box]
    """What differs between the two pictures for other reasons."""


class Untouched:
    def __init__(self, focus: Focus) -> None:
        self._focus = focus
        self._shots: list[Screenshot] = []

    async def picture(self) -> None:
        """Call it before the first key. It leaves the page scrolled as it was."""
        page = self._focus.worlds[0]
        await self._focus.hook("freeze")
        while len(self._shots) < MOST_SCREENS and await page.call(JS, "showUntouched"):
            self._shots.append(await Screenshot.of(self._focus.tab))
        await page.call(JS, "endUntouched")
        await self._focus.hook("resume")

    async def changed_pixels(self, stop: Handle, by: int, near: float) -> int:
        """How many pixels at the stop differ now that it has focus. It is 0 if it was not pictured, or has moved."""
        await self._focus.hook("resume")
        answer = await stop.world.call(JS, "focusAsPictured", stop.number, self._focus.described[stop].in_sight)
        if (again := msgspec.convert(answer, _Again | None)) is None:
            return 0
        await self._focus.hook("freeze")
        shot, inside = await Screenshot.of(self._focus.tab), again.rect.grown(near, near)
        if shot.frame != (before := self._shots[again.screen]).frame:  # a phone has panned over a page that is too wide
            return 0
        return shot.changed_pixels(before, by, inside=inside, outside=again.changing)
