"""Tabs through a page, forward and back. It finds the stops, what covers them, and where Tab goes round in a loop."""

from collections import Counter
from itertools import takewhile

from msgspec import Struct

from uxgauge.capture.web.states.keyboard.focus import JS, Focus, Focused, Handle
from uxgauge.capture.web.states.keyboard.pictures import Save, Screenshot
from uxgauge.capture.web.states.keyboard.rings import Rings
from uxgauge.model.keyboard import Picture

MOST_STOPS = 200
"""On the way forward, and half as many on the way back."""
ORDINARY_PAGE = 1500
"""Each key costs a page with more elements more, so it gets fewer stops in proportion, down to the next number."""
FEWEST_STOPS = 12
MOST_PARTS = 40
"""The presses for which Tab may stay within one element that hides its parts, such as a video's controls."""
LAPS = 3
"""A stop that comes up this often, with no way out of the page in between, is part of a loop."""
PICTURES_OF_A_COVER = 2
SHOWS_THROUGH = 24
"""Of 255. An element that changes no pixel by more than this cannot be made out under its cover."""


class Hidden(Struct, frozen=True):
    cover: Handle
    backwards: bool
    picture: Picture | None


class Walk:
    def __init__(self, focus: Focus, save: Save, rings: Rings) -> None:
        self._focus, self._save, self._rings = focus, save, rings
        self.most_stops = min(MOST_STOPS, max(FEWEST_STOPS, MOST_STOPS * ORDINARY_PAGE // focus.elements))
        self._before_exit: dict[Handle, None] = {}
        self._after_exit: dict[Handle, None] | None = None
        self._pictured: Counter[Handle] = Counter()
        self._opaque: set[Handle] = set()
        self.only_backwards: list[Handle] = []
        """The stops at the end of a page that was too long to go round."""
        self.hidden: dict[Handle, Hidden] = {}
        self.went_round = False

    @property
    def stops(self) -> list[Handle]:
        """From the top of the page. The walk itself begins wherever focus is, and comes round through the browser."""
        return list({**(self._after_exit or {}), **self._before_exit})

    async def forward(self) -> list[Handle]:
        """Goes on until it has been round or has seen enough. Returns the loop that it is caught in, if any."""
        trail: list[Handle] = []
        stayed = 0
        for _ in range(LAPS * self.most_stops):
            now = await self._focus.tab_on()
            if self._after_exit is not None and (now is None or now.handle in self._before_exit):
                self.went_round = True
                break
            if now is None:
                self._after_exit, trail = {}, []
                continue
            described = self._focus.described[now.handle]
            stayed = stayed + 1 if trail[-1:] == [now.handle] else 0
            if stayed and described.has_parts and not now.key_was_taken:
                if stayed > MOST_PARTS:
                    break
                continue
            # An editor types the key, so it gets no second one.
            if trail.count(now.handle) + 1 == LAPS or (stayed and described.is_editor):
                lap = trail[len(trail) - 1 - trail[::-1].index(now.handle) :]
                return list(dict.fromkeys(lap))
            trail.append(now.handle)
            if now.is_held:
                (self._before_exit if self._after_exit is None else self._after_exit)[now.handle] = None
                await self._look_at(now, backwards=False)
            if len(self.stops) == self.most_stops:
                break
        return []

    async def back(self) -> None:
        """Going back, the page scrolls the other way, and stops come to lie under what is pinned to its top."""
        known = set(self.stops)
        if not self.went_round:
            await self._focus.worlds[0].call(JS, "focusLast")
        elif not any([await world.call(JS, "hasTopBar") for world in self._focus.entered]):
            return
        seen: set[Handle] = set()
        for press in range(min(len(known) + 1, self.most_stops // 2)):
            now = await (self._focus.tab_on(backwards=True) if press or self.went_round else self._focus.current())
            if now and now.is_held and now.handle not in seen:
                seen.add(now.handle)
                if now.handle not in known and not self.went_round:
                    self.only_backwards.append(now.handle)
                await self._look_at(now, backwards=True)
                if self.went_round and now.handle in known:
                    seen.update(await self._pass_those_in_sight(now.handle))
            if self.went_round and known <= seen:
                break

    async def _pass_those_in_sight(self, start: Handle) -> list[Handle]:
        """The stops before this one that would neither scroll the page nor be hidden. They need no key."""
        stops = self.stops
        earlier = list(takewhile(lambda each: each.world is start.world, reversed(stops[: stops.index(start)])))
        return earlier[: await start.world.call(JS, "passThoseInSight", [each.number for each in earlier])]

    async def _look_at(self, now: Focused, *, backwards: bool) -> None:
        await self._rings.look_at(now)
        cover = now.cover
        if cover is None or now.handle in self.hidden or self._focus.described[now.handle].is_behind_dialog:
            return
        if cover in self._opaque:
            self.hidden[now.handle] = Hidden(cover, backwards, None)
        elif self._pictured[cover] < PICTURES_OF_A_COVER:
            self._pictured[cover] += 1
            if shot := await self._shot_if_hidden(now):
                self._opaque.add(cover)
                self.hidden[now.handle] = Hidden(cover, backwards, shot.stored(now.rect, self._save))

    async def _shot_if_hidden(self, now: Focused) -> Screenshot | None:
        """An element is hidden if the screen looks the same without it."""
        await self._focus.hook("freeze")
        shot = await Screenshot.of(self._focus.tab)
        await now.handle.call("conceal")
        without = await Screenshot.of(self._focus.tab)
        await now.handle.world.call(JS, "conceal", None)
        await self._focus.hook("resume")
        return None if shot.changed_pixels(without, SHOWS_THROUGH, inside=now.rect) else shot
