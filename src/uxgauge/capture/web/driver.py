"""Captures every cell and flow of a plan into a run folder."""

import asyncio
import shutil
import tempfile
from collections import defaultdict
from collections.abc import Awaitable, Callable, Sequence
from contextlib import ExitStack, suppress
from dataclasses import replace
from functools import partial
from itertools import product
from pathlib import Path
from typing import TypeVar
from urllib.parse import urljoin

from msgspec import structs
from playwright.async_api import Browser, Error

from uxgauge.capture.result import Captured, write_logs
from uxgauge.capture.secrets import Secrets
from uxgauge.capture.web.browser.launch import first_line
from uxgauge.capture.web.browser.protocol.health import require_answer, while_it_answers
from uxgauge.capture.web.browser.recording import Playback, Recording, Tape
from uxgauge.capture.web.browser.server import serve
from uxgauge.capture.web.browser.warm import WarmBrowser
from uxgauge.capture.web.cell import capture_cell
from uxgauge.capture.web.crawl.crawler import Crawled, crawl
from uxgauge.capture.web.crawl.hints import further_pages
from uxgauge.capture.web.crawl.survey import Survey, has_dark_theme, survey
from uxgauge.capture.web.flow import FlowReplay
from uxgauge.capture.web.loading.login import log_in
from uxgauge.capture.web.loading.scenario_setup import LoginState
from uxgauge.capture.web.loading.settle import Unreachable, route_of
from uxgauge.capture.web.loading.traffic import Console
from uxgauge.capture.web.loading.turns import Turn, groups, in_turns
from uxgauge.capture.web.loading.visit import CaptureSession, Visit, visit
from uxgauge.capture.web.states.keyboard.naming import Targets
from uxgauge.config.plan import Flow, Plan, Scenario, Setup
from uxgauge.model.crawl import Unmeasured
from uxgauge.model.errors import BrowserLost, MeasureError
from uxgauge.model.flows import FlowRun
from uxgauge.model.keyboard import Target
from uxgauge.model.links import DeadLink
from uxgauge.model.scores import Failure
from uxgauge.model.urls import with_public_urls, without_loopback
from uxgauge.readers.sources.project import Project
from uxgauge.runfolder import RunFolder, StoredCell

T = TypeVar("T")
Work = Callable[[Visit, Console], Awaitable[T]]
_LOGGED_OUT = "The login was lost while it was measured."
_NO_PAGE = "The crawl could measure no page."


def capture_web(
    plan: Plan,
    folder: RunFolder,
    begin: Callable[[str], None],
    expect: Callable[[int], None],
    warm: WarmBrowser | None = None,
) -> Captured:
    """A cell that cannot be measured becomes a failure, and the others go on. ``begin`` hears of each in turn.

    In a crawl, ``expect`` hears how many pages are known to be left.
    """
    secrets = Secrets(plan.secrets)
    with ExitStack() as stack:
        if plan.serve:
            from uxgauge.capture.app_server import app_server

            stack.enter_context(app_server(plan.serve, secrets))
        addresses = {
            source: stack.enter_context(serve(source, sealed=plan.sealed, changed=plan.patched))
            if isinstance(source, Path)
            else source
            for source in dict.fromkeys(scenario.source for scenario in plan.scenarios)
        }
        warm = warm or stack.enter_context(WarmBrowser.for_plan(plan))
        for scenario in plan.scenarios:
            secrets.add_url(urljoin(addresses[scenario.source], scenario.path))
        project = Project(plan.project) if plan.project and not plan.sealed else None
        runs: list[_Run] = []

        async def capture(browser: Browser) -> None:
            session = CaptureSession(browser, plan, folder, addresses, secrets, warm.recordings, project)
            runs.append(_Run(session, begin, expect))
            await while_it_answers(browser, runs[0].capture())

        try:
            warm.run(capture)
        except BrowserLost:
            if not (runs and runs[0].cells):
                raise
        return runs[0].result()


def _flow_name(flow: Flow, setup: Setup) -> str:
    return f"{setup.device.name}/flows.{flow.name}"


def _looks_for_dark_theme(plan: Plan, scenario: Scenario, setup: Setup) -> bool:
    is_first = (scenario, setup) == (plan.scenarios[0], plan.setups[0])
    return plan.hints and not plan.variants and is_first and all(each.theme == "light" for each in plan.setups)


def _sharing_keyboard(cells: list[StoredCell]) -> list[StoredCell]:
    """The keyboard is probed in one cell of a scenario, and counts in all of them."""
    probed = {each.cell.scenario: each.keyboard for each in cells if each.keyboard}
    return [structs.replace(each, keyboard=probed.get(each.cell.scenario)) for each in cells]


class _Run:
    def __init__(self, session: CaptureSession, begin: Callable[[str], None], expect: Callable[[int], None]) -> None:
        self._session, self._begin, self.expect = session, begin, expect
        self._login_error = ""
        self._unreachable: dict[Scenario, str | None] = {}
        """Why a scenario is not worth trying again; None once it has loaded."""
        self.cells: dict[str, StoredCell] = {}
        self._flows: dict[str, FlowRun] = {}
        self._reasons: dict[str, str] = {}
        self._consoles: dict[str, list[dict[str, object]]] = {}
        self._scenarios: list[Scenario] = []
        """Those whose cells are owed."""
        self._crawled: Crawled | None = None
        self._links: dict[str, dict[str, list[Target]]] = defaultdict(dict)
        """In a crawl, the links of each scenario by their ``href``."""
        self._is_crawling = self._has_dark_theme = False
        self._held_back = 0
        self.surveys: dict[str, list[Survey]] = defaultdict(list)

    async def capture(self) -> None:
        plan = self._session.plan
        await self._log_in()
        if plan.is_trial and plan.login and plan.login.form.steps and await self._is_logged_out():
            await self._log_in(anew=True)
        if plan.crawl and not self._login_error:
            self._is_crawling = True
            self._crawled = await crawl(self._session, plan.crawl, self)
            self._login_error = self._crawled.error if self._crawled else ""
            self._is_crawling = False
        else:
            await self.measure(plan.scenarios)
        for flow, setup in product(plan.flows, plan.flow_setups):
            await self._replay(flow, setup)

    async def _is_logged_out(self) -> bool:
        """A trial starts with the first run's login, which a flow may have ended since."""
        first = self._session.plan.scenarios[0]
        shown = await self.look_at(first)
        return not shown or (shown.asks_for_password and route_of(shown.url) != route_of(self._session.url_of(first)))

    async def measure(self, scenarios: Sequence[Scenario]) -> None:
        self._scenarios += scenarios
        await self._capture_cells(scenarios)

    async def try_to_measure(
        self, scenario: Scenario, is_wanted: Callable[[Survey], bool], is_kept: Callable[[], Awaitable[bool]]
    ) -> str | None:
        """It is captured into a folder of its own, so that a page that fails leaves nothing in the run."""
        session, names = self._session, [scenario.cell(setup).id for setup in self._session.plan.setups]
        with tempfile.TemporaryDirectory(dir=session.folder.root, ignore_cleanup_errors=True) as scratch:
            self._session = replace(session, folder=RunFolder(Path(scratch)))
            try:
                await self._capture_cells([scenario], is_wanted)
            finally:
                self._session = session
            reasons = [self._reasons.pop(name) for name in names if name in self._reasons]
            cells = {name: self.cells.pop(name) for name in names if name in self.cells}
            if not await is_kept() or reasons:
                for name in names:
                    self._consoles.pop(name, None)
                self._unreachable.pop(scenario, None)
                self._links.pop(scenario.name, None)
                return reasons[0] if reasons else _LOGGED_OUT
            shutil.copytree(scratch, session.folder.root, copy_function=shutil.move, dirs_exist_ok=True)
        self.cells |= cells
        self._scenarios.append(scenario)
        return None

    async def look_at(self, scenario: Scenario) -> Survey | None:
        plan = self._session.plan
        name = scenario.cell(plan.setups[0]).id
        tape = self._session.tape_for(scenario, name, has_steps=False) if plan.is_trial else None
        with suppress(MeasureError, Error):
            async with visit(self._session, plan.setups[0], scenario, tape) as here:
                await here.loader.open(self._session.url_of(scenario), at_rest=False)
                return await here.loader.within_timeout(survey(here.tab))
        return None

    async def log_in_again(self) -> LoginState:
        await self._log_in(anew=True)
        if self._login_error or not self._session.login:
            raise MeasureError(self._login_error)
        return self._session.login

    def result(self) -> Captured:
        """In the plan's order. What has neither a result nor a reason was lost with the browser."""
        session, plan = self._session, self._session.plan
        names = [each.cell(setup).id for each, setup in product(self._scenarios or plan.scenarios, plan.setups)]
        names += [_flow_name(*each) for each in product(plan.flows, plan.flow_setups)]
        failed = [name for name in names if name not in self.cells and name not in self._flows]
        if self._is_crawling or (self._crawled and self._crawled.error):
            failed.append("crawl")
        lost = _NO_PAGE if self._crawled and not self._scenarios else BrowserLost.IN_USE
        console = [record for name in names for record in self._consoles.get(name, ())]
        return Captured(
            f"Chromium {session.browser.version}",
            _sharing_keyboard([self._with_dead_links(self.cells[name]) for name in names if name in self.cells]),
            write_logs(session.folder, session.secrets, console, list(self._flows.values())),
            [Failure(name, self._reasons.get(name) or self._login_error or lost) for name in failed],
            self._crawled.record if self._crawled else None,
            Unmeasured(0 if plan.crawl else further_pages(session, self.surveys), self._has_dark_theme),
            self._held_back,
        )

    def _with_dead_links(self, stored: StoredCell) -> StoredCell:
        name = stored.cell.scenario
        if self._crawled is None or (dead := self._crawled.dead_links.get(name)) is None:
            return stored
        links = (DeadLink(each, address) for href, address in dead.items() for each in self._links[name].get(href, ()))
        return structs.replace(stored, dead_links=self._session.secrets.masked(tuple(links)))

    async def _log_in(self, *, anew: bool = False) -> None:
        if login := self._session.plan.login:
            try:
                self._session = replace(self._session, login=await log_in(self._session, login, anew=anew))
            except (MeasureError, Error) as error:
                await require_answer(self._session.browser)
                self._login_error = self._reason(error)

    async def _capture_cells(
        self, scenarios: Sequence[Scenario], is_wanted: Callable[[Survey], bool] | None = None
    ) -> None:
        plan = self._session.plan
        for group in groups(structs.replace(plan, scenarios=tuple(scenarios))):
            await in_turns([partial(self._capture_cell, *each, is_wanted) for each in group], timed=plan.perf)

    async def _capture_cell(
        self, scenario: Scenario, setup: Setup, is_wanted: Callable[[Survey], bool] | None, turn: Turn
    ) -> None:
        plan, cell = self._session.plan, scenario.cell(setup)

        async def work(here: Visit, console: Console) -> StoredCell:
            async def when_loaded() -> None:
                is_first = scenario not in self._unreachable
                if is_wanted and is_first and not is_wanted(await here.loader.within_timeout(survey(here.tab))):
                    raise Unreachable("The crawl does not need this page.")
                self._unreachable[scenario] = None
                await turn.pass_on()

            async def when_ready() -> None:
                if plan.crawl or plan.hints:
                    only_links = plan.crawl is None or is_wanted is not None
                    with suppress(Error):  # the page is navigating, which measuring deals with
                        seen = await here.loader.within_timeout(survey(here.tab, only_links=only_links))
                        self.surveys[scenario.name].append(seen)

            stored, page = await capture_cell(here, console, cell, turn, when_loaded, when_ready)
            if plan.crawl:
                self._links[scenario.name] = Targets.of_page(page).links() | self._links[scenario.name]
            if _looks_for_dark_theme(plan, scenario, setup):
                with suppress(Error, TimeoutError):
                    self._has_dark_theme = await asyncio.wait_for(has_dark_theme(here.tab), plan.timeout)
            return stored

        await turn.begin()
        self._begin(cell.id)
        stored = None
        if recording := self._written_on_this_device(scenario, setup):
            self._session.recordings.keep(scenario.source, cell.id, recording)
            stored = await self._attempt(cell.id, scenario, setup, work, Playback(recording))
            self._reasons.pop(cell.id, None)
        if stored is None:
            tape = self._session.tape_for(scenario, cell.id, has_steps=bool(scenario.steps))
            stored = await self._attempt(cell.id, scenario, setup, work, tape)
        if stored:
            self.cells[cell.id] = stored

    def _written_on_this_device(self, scenario: Scenario, setup: Setup) -> Recording | None:
        """Steps write once for each device. Its other themes and text sizes get the same replies."""
        plan = self._session.plan
        first = scenario.cell(next(each for each in plan.setups if each.device == setup.device)).id
        recording = self._session.recordings.get(scenario.source, first) if first in self.cells else None
        return recording if recording and recording.steps_wrote and not plan.is_trial else None

    async def _replay(self, flow: Flow, setup: Setup) -> None:
        name = _flow_name(flow, setup)
        self._begin(name)
        tape = self._session.tape_for(flow.start, name, has_steps=True)
        run = await self._attempt(name, flow.start, setup, lambda here, _: FlowReplay(here, flow).run(), tape)
        if run and run.dialogs:
            again = Playback(self._session.recordings.get(flow.start.source, name))
            tried = await self._attempt(
                f"{name} with keys", flow.start, setup, lambda here, _: FlowReplay(here, flow).try_dialogs(), again
            )
            run = structs.replace(run, dialogs=tried or run.dialogs)
        if run:
            self._flows[name] = run

    async def _attempt(self, name: str, scenario: Scenario, setup: Setup, work: Work[T], tape: Tape) -> T | None:
        if not (reason := self._login_error or self._unreachable.get(scenario)):
            try:
                async with asyncio.timeout(limit := self._session.plan.time_limit):
                    result = await self._visit(name, scenario, setup, work, tape)
            except TimeoutError:
                reason = self._unreachable[scenario] = f"The page took longer than its limit of {limit:g} s."
            except (MeasureError, Error) as error:
                reason = self._reason(error)
                if isinstance(error, Unreachable):
                    self._unreachable.setdefault(scenario, reason)
            await require_answer(self._session.browser)  # neither a result nor a reason holds if it went meanwhile
            if not reason:
                return result
        self._reasons[name] = reason
        return None

    async def _visit(self, name: str, scenario: Scenario, setup: Setup, work: Work[T], tape: Tape) -> T:
        async with visit(self._session, setup, scenario, tape) as here:
            console = Console(here.tab.page, name, here.changes.is_injected)
            try:
                return await work(here, console)
            finally:
                self._consoles[name] = list(console.records)
                self._held_back += here.tab.guard.held["holding"]
                with suppress(Exception):  # the page may be stuck or gone, and the error at hand matters more
                    await asyncio.wait_for(here.learn_secrets(), 2)

    def _reason(self, error: Exception) -> str:
        reason = str(error)
        if isinstance(error, Error):
            reason = f"The browser failed: {without_loopback(with_public_urls(first_line(error.message)))}."
        return self._session.secrets.mask(reason)
