"""The look-ups of one cell."""

from __future__ import annotations

import asyncio
import copy
from collections.abc import Sequence
from contextlib import suppress

from msgspec import DecodeError
from msgspec.structs import replace
from playwright.async_api import Error

from uxgauge.capture.web.browser.protocol.tab import Tab
from uxgauge.capture.web.probes.sources.cascade import Cascade, Declared, Sheets
from uxgauge.capture.web.probes.sources.components import frames_of
from uxgauge.capture.web.probes.sources.declarations import listed
from uxgauge.capture.web.probes.sources.locations import Locations
from uxgauge.capture.web.probes.sources.maps import Generated, follow
from uxgauge.model.locations import CellSources, Lookup, SourceLocation
from uxgauge.readers.sources.markup import MarkupFinder
from uxgauge.readers.sources.project import Project, Written
from uxgauge.readers.sources.styles import StyleFinder
from uxgauge.rules.traits import Question

LOOKUP_SECONDS = 30


class SourceLookup:
    def __init__(self, tab: Tab, project: Project) -> None:
        self._tab, self._project = tab, project
        self._sheets, self._styles = Sheets(tab, self._project), StyleFinder(self._project)
        self._markup = MarkupFinder(self._project)
        self._numbers: dict[SourceLocation, int] = {}
        self._lookups: list[Lookup] = []
        self._declarations: tuple[SourceLocation, ...] | None = None
        self.has_failed = False

    def on(self, tab: Tab) -> SourceLookup:
        """For another tab of the same cell. What it finds is added to this one's."""
        other = copy.copy(self)
        other._tab, other._sheets = tab, Sheets(tab, self._project)
        return other

    def apart(self) -> SourceLookup:
        """For look-ups that go on beside this one's, until ``take_over`` adds them."""
        other = copy.copy(self)
        other._numbers, other._lookups, other._markup = {}, [], self._markup.apart()
        return other

    def take_over(self, other: SourceLookup) -> None:
        numbers = [self._numbers.setdefault(each, len(self._numbers)) for each in other._numbers]
        self._lookups += (
            replace(each, locations=tuple(numbers[at] for at in each.locations)) for each in other._lookups
        )

    @property
    def found(self) -> CellSources:
        return CellSources(tuple(self._numbers), tuple(self._lookups), self._declarations)

    async def list_declarations(self) -> None:
        """Where the page cannot be asked, they stay unknown."""
        with suppress(Error, TimeoutError, DecodeError):
            async with asyncio.timeout(LOOKUP_SECONDS):
                self._declarations = tuple(listed(await self._sheets.all_declared(), self._styles, self._project))

    async def ask(self, questions: Sequence[Question], *, focused: bool = False) -> None:
        """Of the page as it is now. One that cannot be asked keeps all its measurements."""
        if not questions or self.has_failed:
            return
        try:
            async with asyncio.timeout(LOOKUP_SECONDS):
                cascade = await self._sheets.ask(questions, focused=focused)
                locations = await self._locate(cascade)
        except (Error, TimeoutError, DecodeError):  # a form's fields can take the place of its properties
            self.has_failed = True
            return
        for question, answer in zip(questions, cascade.answers, strict=True):
            self.add(question, locations.of(answer), focused=focused)

    def add(self, asked: Question, locations: Sequence[SourceLocation], *, focused: bool = False) -> None:
        if numbers := tuple(self._numbers.setdefault(each, len(self._numbers)) for each in locations):
            self._lookups.append(Lookup(asked.rule, asked.locator, numbers, asked.widths, focused, asked.state))

    async def _locate(self, cascade: Cascade) -> Locations:
        """Each declaration and each element is located once, however many defects it causes."""
        numbers = {each.number for answer in cascade.answers for each in answer.winners if each.number is not None}
        places = {number: self._generated(cascade.declared[number]) for number in sorted(numbers)}
        later = filter(None, map(self._generated, cascade.declared))
        mapped = await follow(self._tab, filter(None, places.values()), later)
        written: dict[int, Written | None] = {}
        for number, place in places.items():
            each = cascade.declared[number]
            written[number] = self._styles.find(each.served, each.block, each.declaration, place and mapped.get(place))
        frames = await frames_of(self._tab, [path for _, path in cascade.elements])
        self._markup.note_classes(cascade.classes)
        made = [
            self._markup.find(live, own, await self._sheets.page(live.document))
            for (live, _), own in zip(cascade.elements, frames, strict=True)
        ]
        return Locations(self._project, (self._styles, self._markup), cascade, written, made)

    def _generated(self, declared: Declared) -> Generated | None:
        served = declared.served
        if (map_url := served.map_url) is None:
            return None
        url = served.url or self._tab.url
        return Generated(url, map_url, *served.sheet.map_position(declared.declaration.start))
