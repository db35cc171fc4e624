"""Which cells of a page may take a fact from another, since they could hardly differ in it."""

import asyncio
from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from uxgauge.config.plan import Plan, Setup


def timed_as(setups: Sequence[Setup], setup: Setup) -> Setup:
    """The one whose timings count for it. Another screen size or text size does not change how fast a page loads."""
    alike = (each for each in setups if (each.device.touch, each.theme) == (setup.device.touch, setup.theme))
    return min(alike, key=lambda each: each.text_size != "default")


def is_timed(plan: Plan, setup: Setup) -> bool:
    return plan.perf and timed_as(plan.setups, setup) == setup


def first_like(setups: Sequence[Setup], setup: Setup) -> Setup:
    """The first that differs from it only in the size of its screen."""
    own = setup.device.touch, setup.theme, setup.text_size
    return next(each for each in setups if (each.device.touch, each.theme, each.text_size) == own)


class Handover:
    """What one cell of a page leaves for those after it."""

    def __init__(self) -> None:
        self._facts: dict[Setup, Any] = {}
        self._given: dict[Setup, asyncio.Event] = defaultdict(asyncio.Event)

    def give(self, setup: Setup, fact: object = None) -> None:
        """Only the first call counts. Make one without a fact when the cell ends, so that no other waits for ever."""
        self._facts.setdefault(setup, fact)
        self._given[setup].set()

    async def from_cell(self, setup: Setup) -> Any:
        await self._given[setup].wait()
        return self._facts[setup]
