"""Captures every cell of a plan into a run folder."""

import json
from collections.abc import Callable
from contextlib import nullcontext
from pathlib import Path

from msgspec import Struct
from playwright.async_api import Browser, Error

from uxgauge import runfolder
from uxgauge.capture.web.browser import first_line, launch
from uxgauge.capture.web.cell import CellCapture
from uxgauge.capture.web.server import LOOPBACK, serve
from uxgauge.capture.web.settle import Unreachable
from uxgauge.capture.web.tab import open_tab
from uxgauge.config import Plan, Scenario, Setup, slug
from uxgauge.model.errors import MeasureError
from uxgauge.model.scores import Failure
from uxgauge.model.screen import Cell
from uxgauge.model.urls import host_of, with_public_urls, without_loopback
from uxgauge.runfolder import RunFolder, StoredCell


class Captured(Struct):
    browser: str
    cells: list[StoredCell]
    failures: list[Failure]


async def capture_web(plan: Plan, folder: RunFolder, begin: Callable[[Cell], None]) -> Captured:
    """A cell that cannot be measured becomes a failure, and the others go on. ``begin`` hears of each in turn."""
    hosts = {LOOPBACK if isinstance(each.source, Path) else host_of(each.source) for each in plan.scenarios}
    async with launch(headed=plan.headed, only_hosts=sorted(hosts) if plan.offline else None) as browser:
        run = _Run(browser, plan, folder, begin)
        for scenario in plan.scenarios:
            with serve(scenario.source) if isinstance(scenario.source, Path) else nullcontext(scenario.source) as url:
                await run.scenario(scenario, url)
    folder.write(runfolder.CONSOLE, "".join(f"{json.dumps(record)}\n" for record in run.console).encode())
    return run.captured


class _Run:
    def __init__(self, browser: Browser, plan: Plan, folder: RunFolder, begin: Callable[[Cell], None]) -> None:
        self._browser, self._plan, self._folder, self._begin = browser, plan, folder, begin
        self.captured = Captured(f"Chromium {browser.version}", [], [])
        self.console: list[dict[str, object]] = []

    async def scenario(self, scenario: Scenario, url: str) -> None:
        loaded, hopeless = False, ""
        for setup in self._plan.setups:
            cell = Cell(setup.device.name, scenario.name, setup.text_size, setup.theme)
            self._begin(cell)
            if hopeless:
                self.captured.failures.append(Failure(cell.id, hopeless))
                continue
            try:
                self.captured.cells.append(await self._cell(cell, setup, scenario, url))
                loaded = True
            except MeasureError as error:
                self.captured.failures.append(Failure(cell.id, str(error)))
                if isinstance(error, Unreachable) and not loaded:
                    hopeless = str(error)

    async def _cell(self, cell: Cell, setup: Setup, scenario: Scenario, url: str) -> StoredCell:
        stem = "_".join((cell.scenario, slug(cell.device), cell.content_size, cell.theme))
        try:
            async with open_tab(self._browser, setup, self._plan, url) as tab:
                capture = CellCapture(tab, cell, stem, self._folder)
                try:
                    return await capture.run(url, scenario.kind, self._plan)
                finally:
                    self.console += capture.console.records
        except Error as error:
            cause = without_loopback(with_public_urls(first_line(error.message)))
            raise MeasureError(f"The browser failed while measuring the page: {cause}.") from error
