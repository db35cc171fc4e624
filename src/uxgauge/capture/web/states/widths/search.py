"""Finds the ranges of widths in which a page fails, with as few looks at it as will do.

A scan gives the trouble spots at one width and is cheap. A reading runs the rules on the whole layout. Scans pick the
widths that are worth a reading and propose where a range ends; readings decide. The budget counts looks and never time,
so a busy machine finds the same.
"""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Awaitable, Callable, Collection, Iterator, Mapping
from dataclasses import dataclass
from itertools import groupby, pairwise

from msgspec import Struct

from uxgauge.capture.web.states.trouble_spots import ALIKE, TroubleSpot
from uxgauge.model.geometry import Box
from uxgauge.rules.catalog import swept_rules

STEP = 64
"""The widest gap between two widths that are tried, in px."""
CALM_STEPS = 3
"""Where nothing moves up or down from one width to the next, the gap is so many steps."""
NEAR = 4
"""Where a rule and its spot disagree about the end of a range, the true end is looked for this near first."""
MOST_SCANS, MOST_READINGS = 300, 48
ORDINARY_PAGE = 1500
"""A page with more elements gets less of the budget, in proportion, but no less than the next share."""
LEAST_SHARE = 1 / 8

Name = tuple[str, str]
"""A rule's id, and what tells one of its failures from the others."""
Test = Callable[[int], Awaitable[bool]]


class Scan(Struct, frozen=True):
    spots: Mapping[str, TroubleSpot]
    state: str = ""
    """Where it differs between two widths, a query switches between them."""
    heights: int | None = None
    """It is the same at two widths if every element has the same top and the same height at both."""

    def is_like(self, other: Scan) -> bool:
        own, theirs = ((each.heights, each.state, each.spots.keys()) for each in (self, other))
        return self.heights is not None and own == theirs


class Failing(Struct, frozen=True):
    """One failure at one width."""

    extent: float
    box: Box
    is_mild: bool = False
    """It is only advice at this width. That belongs to the range of a worse one, but makes no range of its own."""


class Range(Struct, frozen=True):
    name: Name
    first: int
    last: int
    extents: Mapping[int, float]
    """At each width in it where a reading found the failure."""


class Budget(Struct, frozen=True):
    scans: int = MOST_SCANS
    readings: int = MOST_READINGS

    @classmethod
    def for_page(cls, elements: int) -> Budget:
        share = max(LEAST_SHARE, min(1.0, ORDINARY_PAGE / max(elements, 1)))
        return cls(round(share * MOST_SCANS), round(share * MOST_READINGS))


@dataclass(kw_only=True)
class LeftOut:
    """What the budget did not cover."""

    breakpoints: int = 0
    switches: int = 0
    """Gaps between two widths in which a query switches at a width that was not found."""
    spots: int = 0
    exact_ends: bool = False


class WidthSearch:
    def __init__(
        self,
        scan: Callable[[int], Awaitable[Scan]],
        read: Callable[[int], Awaitable[Mapping[Name, Failing]]],
        widths: tuple[int, int],
        breakpoints: Collection[int],
        budget: Budget,
    ) -> None:
        self._scan, self._read, self._budget = scan, read, budget
        self._first, self._last = widths
        self._breakpoints = {each for each in breakpoints if self._first < each <= self._last}
        self.scans: dict[int, Scan] = {}
        self.readings: dict[int, Mapping[Name, Failing]] = {}
        self.left_out = LeftOut()
        self._passed_over: list[int] = []

    async def survey(self) -> None:
        """Scans both sides of each breakpoint and at steps between, from wide to narrow."""
        known = sorted(self._breakpoints)
        count = min(len(known), self._budget.scans // 3)
        self.left_out.breakpoints = len(known) - count
        starts = [self._first, *(known[at * len(known) // count] for at in range(count)), self._last + 1]
        for start, end in reversed(list(pairwise(starts))):
            steps = max(1, math.ceil((end - 1 - start) / STEP))
            await self._survey([start + (end - 1 - start) * step // steps for step in range(steps, -1, -1)])

    async def _survey(self, widths: list[int]) -> None:
        """What a long stride passes over is scanned later, if its two ends differ."""
        at, last, stride = 0, await self._at(widths[0]), 1
        while at < len(widths) - 1:
            to = min(at + stride, len(widths) - 1)
            is_calm = (scan := await self._at(widths[to])).is_like(last)
            self._passed_over += () if is_calm else widths[at + 1 : to]
            at, last, stride = to, scan, CALM_STEPS if is_calm else 1

    async def ranges(self) -> list[Range]:
        """Call it after ``survey``. ``readings`` may be given what is known already."""
        for width in self._passed_over:
            await self._at(width)
        for narrow, wide in reversed(list(pairwise(sorted(self.scans)))):
            await self._find_switches(narrow, wide)
        for width in self._worth_reading():
            await self._reading(width)
        ends: dict[Name, list[tuple[int, int]]] = {}
        while failure := next(self._unplaced(ends), None):
            width, name = failure
            known = ends.setdefault(name, [])
            below = max((last + 1 for _, last in known if last < width), default=self._first)
            above = min((first - 1 for first, _ in known if first > width), default=self._last)
            last = await self._end(name, width, above)
            known.append((await self._end(name, width, below), last))
        return [
            Range(name, first, last, self._extents(name, first, last))
            for name, known in ends.items()
            for first, last in sorted(known)
        ]

    async def _at(self, width: int) -> Scan:
        if width not in self.scans:
            self.scans[width] = await self._scan(width)
        return self.scans[width]

    async def _reading(self, width: int) -> Mapping[Name, Failing]:
        if width not in self.readings:
            await self._at(width)
            self.readings[width] = await self._read(width)
        return self.readings[width]

    async def _find_switches(self, narrow: int, wide: int) -> None:
        """A container query's limit is a width of the container, so the window's width has to be searched for."""
        if self.scans[narrow].state == self.scans[wide].state:
            return
        if wide - narrow == 1:
            self._breakpoints.add(wide)
        elif len(self.scans) >= self._budget.scans * 3 // 4:
            self.left_out.switches += 1
        else:
            await self._at(middle := (narrow + wide) // 2)
            await self._find_switches(middle, wide)
            await self._find_switches(narrow, middle)

    def _worth_reading(self) -> list[int]:
        """The narrowest width, and the fewest others that show each spot at about its worst."""
        chosen = [self._first]
        waiting = [each for each in self._worst_widths() if each.isdisjoint({*chosen, *self.readings})]
        while waiting and len(chosen) < self._budget.readings // 2:
            counts = Counter(width for each in waiting for width in each)
            chosen.append(min(counts, key=lambda width: (-counts[width], width)))
            waiting = [each for each in waiting if chosen[-1] not in each]
        self.left_out.spots = len(waiting)
        return sorted(chosen, reverse=True)

    def _worst_widths(self) -> Iterator[set[int]]:
        """For each unbroken run of widths with one spot, those where it is about its worst."""
        widths = sorted(self.scans)
        for key in {key for scan in self.scans.values() for key in scan.spots}:
            spots = ((width, self.scans[width].spots.get(key)) for width in widths)
            for _, run in groupby(spots, key=lambda each: each[1] is None):
                if amounts := {width: spot.amount for width, spot in run if spot}:
                    least = ALIKE * max(amounts.values())
                    yield {width for width, amount in amounts.items() if amount >= least}

    def _unplaced(self, ends: Mapping[Name, list[tuple[int, int]]]) -> Iterator[tuple[int, Name]]:
        """The failures that lie in no range yet, the worst first."""
        found = [
            (-failing.extent, width, name)
            for width, reading in self.readings.items()
            for name, failing in reading.items()
            if not failing.is_mild and not any(first <= width <= last for first, last in ends.get(name, ()))
        ]
        return ((width, name) for _, width, name in sorted(found))

    def _extents(self, name: Name, first: int, last: int) -> dict[int, float]:
        within = ((width, self.readings[width].get(name)) for width in sorted(self.readings) if first <= width <= last)
        return {width: failing.extent for width, failing in within if failing and not failing.is_mild}

    async def _end(self, name: Name, start: int, limit: int) -> int:
        """The farthest width from ``start`` towards ``limit`` up to which the failure goes on."""
        box = self.readings[start][name].box
        kind = next(rule.trouble_spot for rule in swept_rules() if rule.id == name[0])
        own = {key for key, spot in self.scans[start].spots.items() if spot.kind == kind and spot.box & box}

        async def has_sign(width: int) -> bool:
            if width in self.readings and name not in self.readings[width]:
                return False
            if width not in self.scans and len(self.scans) >= self._budget.scans:
                self.left_out.exact_ends = True
                return False
            return not own or not own.isdisjoint((await self._at(width)).spots)

        async def fails(width: int) -> bool:
            if width not in self.readings and len(self.readings) >= self._budget.readings:
                self.left_out.exact_ends = True
                return bool(own) and await has_sign(width)
            return name in await self._reading(width)

        toward = 1 if limit > start else -1
        end = start
        for width in [*self._tried_between(start, limit), limit]:
            if not await has_sign(width):
                end = await self._bisect(has_sign if own else fails, end if own else start, width)
                break
            end = width
        if not await fails(end):
            near = end - toward * min(NEAR, abs(end - start))
            return await (self._bisect(fails, near, end) if await fails(near) else self._bisect(fails, start, near))
        # Past a breakpoint, a spot that is gone is proof enough. Elsewhere the rule may be a little stricter than it.
        if end == limit or max(end, end + toward) in self._breakpoints or not await fails(end + toward):
            return end
        near = end + toward * min(NEAR, abs(limit - end))
        if not await fails(near):
            return await self._bisect(fails, end + toward, near)
        return await self._end(name, near, limit) if near in self.readings else near

    def _tried_between(self, start: int, end: int) -> list[int]:
        """From ``start`` on, and without either."""
        return sorted((each for each in self.scans if min(start, end) < each < max(start, end)), reverse=end < start)

    async def _bisect(self, test: Test, inside: int, outside: int) -> int:
        """The last width that passes the test. Widths that were tried come first, since breakpoints are among them."""
        while abs(outside - inside) > 1:
            tried = self._tried_between(inside, outside)
            middle = tried[len(tried) // 2] if tried else (inside + outside) // 2
            inside, outside = (middle, outside) if await test(middle) else (inside, middle)
        return inside
