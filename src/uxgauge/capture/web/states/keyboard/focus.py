"""Presses a key, and finds the element that has focus afterwards, through frames and shadow roots."""

from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

import msgspec
from msgspec import Struct
from msgspec.structs import replace
from playwright.async_api import Error

from uxgauge.capture.web.browser.protocol.keys import press_tab
from uxgauge.capture.web.browser.protocol.tab import Tab
from uxgauge.capture.web.browser.protocol.world import World
from uxgauge.capture.web.page.scripts import Script
from uxgauge.model.geometry import Box

JS = Script.beside(__file__, *(Path(__file__).with_name(each) for each in ("appearance.js", "unreached.js")))


class Handle(NamedTuple):
    """An element, by the number that the script in its frame gave it."""

    world: World
    number: int

    async def call(self, function: str) -> Any:
        return await self.world.call(JS, function, self.number)


class Description(Struct, frozen=True):
    """An element as it was when it first had focus."""

    name: str
    tag: str
    tabindex: int
    box: Box
    scroll_group: int | None
    form: int | None
    right_to_left: bool
    in_sight: bool
    look: str
    """Equal for elements whose focus can be expected to look the same. Empty for one that needs no picture."""
    kind: str
    """Its tag and classes. Empty for one that is out of sight, or that shows focus by a caret."""
    has_parts: bool
    """Tab may stop several times within it, as in a date field."""
    is_editor: bool
    is_empty: bool
    """A link or a button with neither words nor a size, as when its icon has not loaded."""
    is_behind_dialog: bool


class _Answer(Struct, frozen=True):
    number: int
    rect: Box
    is_held: bool
    is_frame: bool
    key_was_taken: bool
    cover: int | None
    description: Description | None


class Focused(Struct, frozen=True, kw_only=True):
    handle: Handle
    rect: Box
    """In CSS pixels from the corner of the page's own viewport."""
    is_held: bool
    """It did not give focus up as soon as it got it."""
    key_was_taken: bool
    """A script cancelled what the key would have done."""
    cover: Handle | None


class Focus:
    def __init__(self, tab: Tab, worlds: list[World], elements: int) -> None:
        self.tab, self.worlds, self.elements = tab, worlds, elements
        self.described: dict[Handle, Description] = {}
        self._frames: dict[Handle, World | None] = {}

    @classmethod
    async def follow(cls, tab: Tab) -> "Focus":
        """It leaves the page at one pixel to the point, since a sharper screen makes each key cost more."""
        if tab.setup.device.scale != 1:
            await tab.set_device(replace(tab.setup.device, scale=1))
        page, *frames = await tab.worlds()
        elements = await page.call(JS, "begin")
        worlds = [page]
        for world in frames:
            with suppress(Error):  # the frame has gone
                await world.call(JS, "begin")
                worlds.append(world)
        return cls(tab, worlds, elements)

    @property
    def entered(self) -> list[World]:
        """The page's own frame, and those that Tab led into."""
        return [self.worlds[0], *filter(None, self._frames.values())]

    async def tab_on(self, *, backwards: bool = False) -> Focused | None:
        await press_tab(self.tab, backwards=backwards)
        return await self.current()

    async def press(self, key: str) -> Focused | None:
        await self.tab.page.keyboard.press(key)
        return await self.current()

    async def once_settled(self) -> Focused | None:
        """What closes with an animation gives focus back only some frames after the key."""
        await self.worlds[0].call(JS, "settle")
        return await self.current()

    async def current(self) -> Focused | None:
        """None once focus has left the page for the browser."""
        found: Focused | None = None
        world: World | None = self.worlds[0]
        while world and (answer := msgspec.convert(await world.call(JS, "current"), _Answer | None)):
            handle, outer = Handle(world, answer.number), found
            if answer.description:
                is_behind = answer.description.is_behind_dialog or bool(
                    outer and self.described[outer.handle].is_behind_dialog
                )
                self.described[handle] = replace(answer.description, is_behind_dialog=is_behind)
            found = Focused(
                handle=handle,
                rect=answer.rect.moved(outer.rect.x, outer.rect.y) if outer else answer.rect,
                is_held=answer.is_held,
                key_was_taken=answer.key_was_taken,
                cover=None if answer.cover is None else Handle(world, answer.cover),
            )
            world = await self._within(handle) if answer.is_frame else None
        return found

    async def _within(self, frame: Handle) -> World | None:
        if frame not in self._frames:
            frame_id = await frame.world.frame_of(JS, "element", frame.number)
            self._frames[frame] = next((world for world in self.worlds if world.frame_id == frame_id), None)
        return self._frames[frame]

    async def hook(self, name: str) -> None:
        """Calls one of the page's hooks in every frame."""
        for world in self.worlds:
            with suppress(Error):
                await world.call(JS, "hook", name)
