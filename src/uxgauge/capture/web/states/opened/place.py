"""Keeps a page at the end of a path of moves. It undoes a try where it can, and loads the page again where not."""

from __future__ import annotations

import asyncio
from collections.abc import Sequence, Set
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from msgspec.structs import replace
from playwright.async_api import Error

from uxgauge.capture.web.browser.protocol import pointer
from uxgauge.capture.web.probes.probe import Subject
from uxgauge.capture.web.states.opened.hands import Hands, Made, Seen
from uxgauge.capture.web.states.opened.moves import Move, Path
from uxgauge.capture.web.states.revisit import revisit
from uxgauge.model.errors import MeasureError


class NotLoaded(MeasureError):
    """The page did not come a second time."""

    REASON = "The page could not be loaded again."


@dataclass
class _Level:
    move: Move | None
    """None once the page has been changed since."""
    before: float
    """The page's signature before the move."""
    ways_back: Sequence[str] | None
    """None where the app has gone to another of its pages."""


class Place:
    def __init__(self, subject: Subject, *, in_real_time: bool = False) -> None:
        self._subject, self._in_real_time = subject, in_real_time
        self._hands: Hands | None = None
        self._holder: asyncio.Task[None] | None = None
        self._scrolls = in_real_time
        self._levels: list[_Level] = []
        self._signature: float | None = None
        """The page's own, while that is known."""
        self._leads_to: dict[Path, float] = {}
        self._tapped: set[Path] = set()

    async def make(self, path: Path, harmless: Set[Path] = frozenset()) -> Made | str:
        """Makes the last move, from the end of the others. A string says why it cannot be made.

        A control is called dead only on a page that has had no other taps but ``harmless`` ones, so only there is it
        pictured first.
        """
        await self.go_to(path[:-1])
        if not self.is_at(path[:-1]):
            return "What holds it did not open again."
        if path[-1].may_be_dead and len(path) == 1:  # deeper down, that could close what holds the control
            await pointer.move_away(self.hands.tab)
            await self.hands.call("afresh")
        made = await self._make(path, with_picture=path[-1].may_be_dead and self.has_tapped_only(path, harmless))
        if isinstance(made, str) and not self.has_tapped_only(path):
            await self.close()
            return await self.make(path)
        if isinstance(made, str) and len(path) == 1 and await self.scroll_through():
            return await self.make(path)
        return made

    def has_tapped_only(self, path: Path, harmless: Set[Path] = frozenset()) -> bool:
        """Since the page was loaded. A try that seems undone may have left something that does not show."""
        return not self._tapped - harmless - {path[:at] for at in range(len(path) + 1)}

    async def scroll_through(self) -> bool:
        """From now on each load does, for a page that has some controls only then. False if that was so already."""
        did, self._scrolls = self._scrolls, True
        if not did:
            await self.close()
        return not did

    async def go_to(self, path: Path) -> Hands:
        """``is_at`` says whether it got there."""
        if not (self._hands and await self._back_to(path) and await self._on_to(path, is_strict=True)):
            await self._load()
            await self._on_to(path, is_strict=False)
        assert self._hands
        return self._hands

    def is_at(self, path: Path) -> bool:
        return [each.move for each in self._levels] == list(path)

    @property
    def hands(self) -> Hands:
        assert self._hands
        return self._hands

    def has_closed(self, seen: Seen) -> bool:
        """Whether the page is back at a level below that of the last move."""
        return any(each.before == seen.signature for each in self._levels[:-1])

    def entered(self, move: Move | None, before: float, seen: Seen | None, effects: frozenset[str] | set[str]) -> None:
        """Notes a move that has been made. With None, whatever was done is only to be undone."""
        ways: tuple[str, ...] = ("escape", "close", "again", "wait") if not seen or seen.floats or seen.is_modal else ()
        ways = ways or ("away", "chosen", "again", "wait", "close")
        if move and move.how == "hover":
            ways = ("away", "escape")
        elif "typed" in effects or (move and move.how == "select"):
            ways = ("escape",) * bool(self._levels)
        if "held" in effects or ("request" in effects and self._subject.plan.allow_writes):
            ways = tuple(each for each in ways if each not in ("again", "chosen"))
        self._levels.append(_Level(move, before, None if "routed" in effects else ways))
        self._signature = seen.signature if seen else None

    def disturb(self) -> None:
        """The page is no longer as the last move left it."""
        self._levels[-1].move = self._signature = None

    async def close(self) -> None:
        holder, self._holder, self._hands, self._levels = self._holder, None, None, []
        if holder:
            holder.cancel()
            await asyncio.wait([holder])
            with suppress(asyncio.CancelledError, MeasureError, Error):
                holder.result()

    async def _make(self, path: Path, *, with_picture: bool = False) -> Made | str:
        made = await self.hands.make(path[-1], len(path) - 1, with_picture=with_picture)
        if not isinstance(made, str):
            typed = {"typed"} if len(made.steps) > 1 else set()
            self.entered(path[-1], made.reached.signature, made.seen, made.effects | typed)
            self._tapped |= {path} if path[-1].how != "hover" else set()
            self._leads_to.setdefault(path, made.seen.signature)
        return made

    async def _on_to(self, path: Path, *, is_strict: bool) -> bool:
        """A dialog that opens again may remember an earlier try, which ``is_strict`` does not put up with."""
        for at in range(len(self._levels) + 1, len(path) + 1):
            made = await self._make(path[:at])
            if isinstance(made, str) or (is_strict and made.seen.signature != self._leads_to[path[:at]]):
                return False
            self._leads_to[path[:at]] = made.seen.signature
        return True

    async def _back_to(self, path: Path) -> bool:
        """To the path, or to a level on the way there."""
        while not self.is_at(path[: len(self._levels)]):
            if not await self._undo():
                return False
        return True

    async def _undo(self) -> bool:
        hands, known = self.hands, [each.before for each in self._levels]
        if self._levels[-1].ways_back is None:
            return False
        ways = iter(self._levels[-1].ways_back)
        if self._signature is None:
            self._signature = await hands.call("signature", known)
        while self._signature not in known:
            if (way := next(ways, None)) is None:
                return False
            if await self._go_back(way):
                await pointer.move_away(hands.tab)
                self._signature = await hands.call("signature", known)
        del self._levels[max(at for at, each in enumerate(known) if each == self._signature) :]
        return not (hands.tab.guard.unanswered or "routed" in hands.take_effects())

    async def _go_back(self, way: str) -> bool:
        """Says whether there was such a way."""
        if way == "escape":
            await self.hands.tab.page.keyboard.press("Escape")
        elif way == "wait":
            await self.hands.outcome("waitLong")
        elif way != "away":
            if (point := await self.hands.call("wayBack", way, len(self._levels) - 1)) is None:
                return False
            await self.hands.tap(point)
            await self.hands.await_replies()
        return True

    async def _load(self) -> None:
        """The tab belongs to a task of its own, so that its end, as by a crash, cuts nothing else short."""
        await self.close()
        own = self._subject.setup
        setup = replace(own, device=replace(own.device, scale=1))  # each frame is then much quicker to draw
        ready: asyncio.Future[Hands] = asyncio.get_running_loop().create_future()

        async def hold() -> None:
            async with revisit(self._subject, setup=setup, scrolls=self._scrolls) as again:
                ready.set_result(await Hands.on(again, in_real_time=self._in_real_time))
                await asyncio.Event().wait()

        self._holder = asyncio.create_task(hold())
        either: list[asyncio.Future[Any]] = [ready, self._holder]
        await asyncio.wait(either, return_when=asyncio.FIRST_COMPLETED)
        if not ready.done():
            await self.close()
            raise NotLoaded(NotLoaded.REASON)
        self._hands, self._signature = ready.result(), None
        self._tapped.clear()
