"""Watches the modal dialogs that steps open: whether focus moves in, stays in, and returns."""

from contextlib import suppress

import msgspec
from msgspec import Struct
from msgspec.structs import replace
from playwright.async_api import Error

from uxgauge.capture.web.browser.protocol.keys import press_tab
from uxgauge.capture.web.browser.protocol.tab import Tab
from uxgauge.capture.web.page.scripts import Script
from uxgauge.capture.web.states.keyboard.focus import Handle
from uxgauge.capture.web.states.keyboard.naming import Targets
from uxgauge.capture.web.states.keyboard.pictures import Save, Screenshot
from uxgauge.model.geometry import Box
from uxgauge.model.keyboard import Dialog

_JS = Script.beside(__file__)
PRESSES_PAST_THE_EDGE = 3
"""Focus may pass a guard and the browser's own controls before it is back in the page."""


class _Opened(Struct, frozen=True):
    number: int
    name: str
    rect: Box
    took_focus: bool


class _Changes(Struct, frozen=True):
    closed: list[tuple[int, bool | None]]
    opened: _Opened | None


class DialogWatch:
    """``look`` is called before each step and after the last. A page that navigates meanwhile is passed over."""

    def __init__(self, tab: Tab, save: Save) -> None:
        self._tab, self._save = tab, save
        self._found: dict[Handle, Dialog] = {}
        self._shots: dict[Handle, tuple[Screenshot, Box]] = {}
        self._untried: Handle | None = None

    @property
    def dialogs(self) -> tuple[Dialog, ...]:
        """Those with a fault have their picture."""
        return tuple(
            dialog
            if dialog.took_focus and dialog.leaks_to is None and dialog.returned_focus is not False
            else replace(dialog, picture=shot.stored(rect, self._save))
            for handle, dialog in self._found.items()
            for shot, rect in [self._shots[handle]]
        )

    async def begin(self) -> None:
        """For a page on which other dialogs have come and gone."""
        await self._tab.call(_JS, "begin")

    async def look(self) -> None:
        """It presses no key, and leaves focus where it is."""
        with suppress(Error):
            world = await self._tab.main_world()
            changes = msgspec.convert(await world.call(_JS, "look"), _Changes)
            for number, returned in changes.closed:
                if (handle := Handle(world, number)) in self._found:
                    self._found[handle] = replace(self._found[handle], returned_focus=returned)
            if opened := changes.opened:
                (backend_id,) = await world.backend_ids(_JS, "elements", [opened.number])
                if target := (await Targets.now(self._tab)).get(backend_id, opened.name):
                    handle = self._untried = Handle(world, opened.number)
                    self._shots[handle] = await Screenshot.of(self._tab), opened.rect
                    self._found[handle] = Dialog(target=target, took_focus=opened.took_focus)

    async def look_and_try(self) -> None:
        await self.look()
        with self._tab.guard.holding():
            await self.try_to_leave()

    async def try_to_leave(self) -> None:
        """Tabs past both ends of the dialog that opened last, and puts focus back."""
        handle, self._untried = self._untried, None
        with suppress(Error):
            if handle and await handle.world.call(_JS, "isOnTop", handle.number):
                leak = await self._leak(handle, backwards=False)
                leak = await self._leak(handle, backwards=True) if leak is None else leak
                self._found[handle] = replace(self._found[handle], leaks_to=leak)
                await handle.world.call(_JS, "restore")

    async def _leak(self, dialog: Handle, *, backwards: bool) -> str | None:
        """It has to happen twice. A trap may wake only with the first key, which no user presses at the very edge."""
        if await self._tab_past_edge(dialog, backwards=backwards) is None:
            return None
        return await self._tab_past_edge(dialog, backwards=backwards)

    async def _tab_past_edge(self, dialog: Handle, *, backwards: bool) -> str | None:
        await dialog.world.call(_JS, "focusEdge", dialog.number, not backwards)
        for _ in range(PRESSES_PAST_THE_EDGE):
            await press_tab(self._tab, backwards=backwards)
            place, name = await dialog.world.call(_JS, "place", dialog.number)
            if place != "browser":
                return str(name) if place == "behind" else None
        return None

    async def close(self) -> None:
        """Presses Escape within the dialog that is open, and looks where focus goes."""
        for handle in reversed(self._found):
            with suppress(Error):
                if await handle.world.call(_JS, "isOnTop", handle.number):
                    await handle.world.call(_JS, "focusEdge", handle.number, False)
                    await self._tab.page.keyboard.press("Escape")
                    await handle.world.call(_JS, "closes", handle.number)
                    return await self.look()
        return None
