"""Pictures stops with focus and without it, to see whether focus shows. One stands for those that look like it."""

from collections import defaultdict
from collections.abc import Iterable

import msgspec
from msgspec.structs import replace

from uxgauge.capture.web.states.keyboard.focus import JS, Focus, Focused, Handle
from uxgauge.capture.web.states.keyboard.pictures import Save, Screenshot
from uxgauge.capture.web.states.keyboard.untouched import Untouched
from uxgauge.model.geometry import Box
from uxgauge.model.keyboard import Indicator

MOST_LOOKS = 24
NEAR = 12
"""The CSS pixels around an element in which any change is taken for its focus indicator."""
ON_ITS_EDGE = 4
"""The same against the look before any focus. It is less, since a neighbour may have changed since then."""
UNNOTICED = 3
"""Of 255. Nobody sees a colour change by this little."""


class Indicators:
    def __init__(self, focus: Focus, save: Save, untouched: Untouched) -> None:
        self._focus, self._save, self._untouched = focus, save, untouched
        self._unfocused: Screenshot | None = None
        self.found: dict[Handle, Indicator] = {}
        self.tried = 0
        self.left_out = 0
        """The stops whose look came after the most that are pictured."""

    async def measure(self, stops: Iterable[Handle]) -> None:
        alike: dict[str, list[Handle]] = defaultdict(list)
        for stop in stops:
            if look := self._focus.described[stop].look:
                alike[look].append(stop)
        commonest = sorted(alike, key=lambda look: -len(alike[look]))[:MOST_LOOKS]
        for look, group in alike.items():
            if look in commonest:
                await self._measure_group(group)
            else:
                self.left_out += len(group)

    async def _measure_group(self, group: list[Handle]) -> None:
        """Before all are faulted for the first one, the last one has to agree."""
        first = await self._indicator(group[0])
        if first is None:
            return
        last = first if first.changed_pixels or len(group) == 1 else await self._indicator(group[-1])
        if last:
            self.found |= dict.fromkeys(group, _for_the_others(last)) | {group[-1]: last}
        self.found[group[0]] = first

    async def _indicator(self, stop: Handle) -> Indicator | None:
        """None if its styles plainly show focus, or if it cannot be seen both with focus and without."""
        self.tried += 1
        await self._focus.hook("resume")
        looks_as_by_key, plainly_shows = await stop.call("refocus")
        if plainly_shows or (now := await self._focused(stop, by_key=not looks_as_by_key)) is None:
            return None
        await self._focus.hook("freeze")
        shot, near = await self._settled_shot(stop), now.rect.grown(NEAR, NEAR)
        if (unfocused := self._unfocused) is None or not _differ_only_in(near, shot, unfocused):
            if not await stop.world.call(JS, "blur"):
                return None
            unfocused = self._unfocused = await self._settled_shot(stop)
        if shot == unfocused:
            shot = unfocused  # which is decoded only once
        in_sight = self._focus.described[stop].in_sight
        closed = [] if in_sight else msgspec.convert(await stop.call("closedBoxes"), list[Box])
        changed = shot.changed_pixels(unfocused, UNNOTICED, inside=near, outside=closed)
        if not changed and shot.png != unfocused.png:
            moving = msgspec.convert(await self._focus.worlds[0].call(JS, "movingBoxes"), list[Box])
            changed = shot.changed_pixels(unfocused, UNNOTICED, outside=[*moving, *closed])
        if not changed and await stop.call("isUnknownUntouched"):
            return None
        changed = changed or await self._untouched.changed_pixels(stop, UNNOTICED, ON_ITS_EDGE)
        picture = None if changed else shot.stored(now.rect, self._save)
        return Indicator(changed_pixels=changed, in_sight=in_sight, picture=picture)

    async def _settled_shot(self, stop: Handle) -> Screenshot:
        """A framework draws or removes a ring a task later, and a timer may have begun a transition just now."""
        for world in dict.fromkeys([self._focus.worlds[0], stop.world]):
            await world.call(JS, "settle")
        return await Screenshot.of(self._focus.tab)

    async def _focused(self, stop: Handle, *, by_key: bool) -> Focused | None:
        """Some pages show focus only to a keyboard, so ``by_key`` leaves the stop and comes back to it."""
        if by_key:
            await self._focus.tab_on(backwards=True)
        now = await (self._focus.tab_on() if by_key else self._focus.current())
        if now is None or now.handle != stop:
            await stop.call("focus")
            now = await self._focus.current()
        return now if now and now.handle == stop and now.is_held and now.cover is None else None


def _for_the_others(indicator: Indicator) -> Indicator:
    """The cell's screenshots show those that are in sight. For the rest, there is the screen that lacks them."""
    picture = None if indicator.in_sight else indicator.picture
    return replace(indicator, picture=picture and replace(picture, box=picture.frame))


def _differ_only_in(near: Box, shot: Screenshot, earlier: Screenshot) -> bool:
    """Then the earlier picture, in which nothing had focus, can serve again."""
    return earlier.frame == shot.frame and not shot.changed_pixels(earlier, UNNOTICED, outside=[near])
