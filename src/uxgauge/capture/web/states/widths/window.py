"""A live page in a window that can be given any width, and then put back as it was."""

from __future__ import annotations

from msgspec.structs import replace

from uxgauge.capture.web.browser.protocol.resources import Loaded
from uxgauge.capture.web.browser.protocol.tab import Tab
from uxgauge.capture.web.browser.protocol.world import World
from uxgauge.capture.web.page.scripts import Script

_JS = Script.beside(__file__)


class PageWouldLeave(Exception):
    """The page answers a resize by reloading or by going elsewhere. It was kept from that, so its layout is stale."""


class Window:
    """It is a desktop browser's, at one pixel to the point: a phone would shrink a page that does not fit."""

    def __init__(self, tab: Tab, worlds: list[World], breakpoints: set[int], elements: int) -> None:
        self._tab, self.device, self.worlds = tab, tab.setup.device, worlds
        self.breakpoints = breakpoints
        """For each limit in a media query, the first width on its wider side."""
        self.elements = elements
        self._state, self._is_stuck, self._would_leave = "", False, False
        self._width: int | None = None

    @classmethod
    async def open(cls, tab: Tab) -> Window:
        worlds = await tab.worlds()
        texts = await Loaded(tab).sheets(apart_from=await worlds[0].call(_JS, "readable"))
        found = await worlds[0].call(_JS, "begin", list(texts.values()))
        await tab.hooks("catchUp")
        return cls(tab, worlds, set(found["breakpoints"]), found["elements"])

    async def resize(self, width: int) -> str:
        """Returns a text that differs between two widths if a container query, or the like, switches between them."""
        if width != self._width:
            if self._is_stuck and self._width and width > self._width:
                await self.start_over()
            await self._tab.set_device(replace(self.device, width=width, scale=1, touch=False))
            await self._arrive()
            self._width = width
        if self._would_leave:
            raise PageWouldLeave
        return self._state

    async def heights(self) -> int | None:
        """Equal at two widths if nothing has moved up or down. None for a page with scripts or frames."""
        found: int | None = await self.worlds[0].call(_JS, "heights") if len(self.worlds) == 1 else None
        return found

    async def start_over(self) -> bool:
        """Goes back to the cell's own size. Says whether a script had to be undone, as one that folds a side bar."""
        await self._tab.set_device(self.device)
        await self._arrive()
        self._width, self._is_stuck = None, False
        return bool(await self.worlds[0].call(_JS, "unstick"))

    async def close(self) -> None:
        if await self.start_over():
            await self._arrive()
        await self.worlds[0].call(_JS, "end")

    async def _arrive(self) -> None:
        await self._tab.hooks("catchUp")
        found = await self.worlds[0].call(_JS, "arrive")
        self._state, self._is_stuck, self._would_leave = found["state"], found["stuck"], found["wouldLeave"]
