"""Tries the keys that move focus within a group, to learn whether they reach the controls that Tab passes."""

from collections import defaultdict
from collections.abc import Sequence

from uxgauge.capture.web.states.keyboard.focus import JS, Focus, Handle

PRESSES_FROM_A_STOP = 60
_ENTERING = ("Tab", "F2", "Enter")


class Search:
    """The keys can change what the page shows, so this comes after all that pictures it."""

    def __init__(self, focus: Focus, presses: int) -> None:
        """With no ``presses``, it only tells where a key may have led."""
        self._focus, self._presses = focus, presses
        self._seen: set[Handle] = set()
        self._in_doubt: set[Handle] = set()

    async def out_of_reach(self, controls: Sequence[Handle], stops: Sequence[Handle]) -> set[Handle]:
        """Where a script moves focus and not every key could be tried, a control gets the benefit of the doubt."""
        wanted: dict[tuple[Handle, bool], list[Handle]] = defaultdict(list)
        for control in controls:
            numbers = [each.number for each in stops if each.world is control.world]
            for number, is_roving in await control.world.call(JS, "startsFor", control.number, numbers):
                wanted[Handle(control.world, number), is_roving].append(control)
        self._seen = set(stops)
        for (start, is_roving), sought in sorted(wanted.items(), key=lambda each: not each[0][1]):
            if not await self._explore(start, sought) and is_roving:
                self._in_doubt.update(sought)
        return {each for each in controls if each not in self._in_doubt and await each.call("isStillUnreached")}

    async def _explore(self, start: Handle, sought: list[Handle]) -> bool:
        """Says whether it tried every key on all that the keys lead to."""
        floor = max(0, self._presses - PRESSES_FROM_A_STOP)
        waiting = [(start, "")]
        while waiting and (numbers := [each.number for each in sought if each not in self._seen]):
            at, came_by = waiting.pop()
            keys, held = await at.world.call(JS, "keysOn", at.number, numbers)
            self._in_doubt.update(Handle(at.world, each) for each in held)
            if came_by.startswith("Arrow") and came_by not in keys:  # what lies beyond a field stays unknown
                self._in_doubt.update(sought)
            if keys and came_by in _ENTERING:  # the group may hold more controls
                keys = list(dict.fromkeys(("Tab", *keys)))
            for key in keys:
                if self._presses == floor or not await at.call("takeFocus"):
                    return False
                self._presses -= 1
                now = await self._focus.press(key)
                if now and now.handle.world is at.world and now.handle not in self._seen:
                    self._seen.add(now.handle)
                    waiting.append((now.handle, key))
        return True
