"""Lets several cells share the browser: they load one after another, and are then measured side by side."""

import asyncio
from collections.abc import AsyncIterator, Callable, Coroutine, Iterator, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from itertools import groupby
from typing import Any, TypeVar

from uxgauge.config.plan import Plan, Scenario, Setup

T = TypeVar("T")
SIDE_BY_SIDE = 4


@dataclass
class Turn:
    """One cell's place in its group. A new one is that of a cell on its own."""

    before: Sequence[asyncio.Event] = ()
    after: Sequence[asyncio.Event] = ()
    """The later cells that take timings, which any work of this one would spoil."""
    loaded: asyncio.Event = field(default_factory=asyncio.Event)
    claims: Sequence[asyncio.Event] = field(default_factory=lambda: [asyncio.Event()])
    """Its rivals' and its own. Each is set once its cell has said which shared work it takes."""

    async def begin(self) -> None:
        for event in self.before:
            await event.wait()

    async def pass_on(self) -> None:
        self.loaded.set()
        for event in self.after:
            await event.wait()

    @asynccontextmanager
    async def claiming(self) -> AsyncIterator[None]:
        """Cells take shared work in their order, however quick each one is."""
        for event in self.claims[:-1]:
            await event.wait()
        yield
        self.claims[-1].set()


def groups(plan: Plan) -> Iterator[list[tuple[Scenario, Setup]]]:
    """The cells in order. One whose steps may change the app's data is alone, and so is one with a time limit."""
    cells = [(scenario, setup) for scenario in plan.scenarios for setup in plan.setups]
    for alone, run in groupby(cells, key=lambda cell: bool(cell[0].steps or plan.time_limit or plan.headed)):
        members, size = list(run), 1 if alone else SIDE_BY_SIDE
        yield from (members[at : at + size] for at in range(0, len(members), size))


async def in_turns(
    works: Sequence[Callable[[Turn], Coroutine[Any, Any, T]]], setups: Sequence[Setup], *, timed: int
) -> list[T]:
    """Their results in order. The first ``timed`` take timings. If one raises, the others are stopped first.

    Only the cells of one setup are rivals for shared work.
    """
    events, claims = [asyncio.Event() for _ in works], [asyncio.Event() for _ in works]

    async def take(at: int) -> T:
        rivals = [claims[each] for each in range(at + 1) if setups[each] == setups[at]]
        try:
            return await works[at](Turn(events[:at], events[at:timed], events[at], rivals))
        finally:
            events[at].set()
            claims[at].set()

    tasks = [asyncio.create_task(take(at)) for at in range(len(works))]
    try:
        return await asyncio.gather(*tasks)
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.wait(tasks)
