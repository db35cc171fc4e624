"""Captures every cell and flow of a plan into a run folder."""

from collections import ChainMap
from collections.abc import Awaitable, Callable, Sequence
from contextlib import ExitStack, closing, suppress
from dataclasses import replace
from itertools import product
from pathlib import Path
from urllib.parse import urljoin

from msgspec import structs
from playwright.async_api import Browser, Error

from uxgauge.capture.result import Captured, write_logs
from uxgauge.capture.secrets import Secrets
from uxgauge.capture.web.browser.protocol.health import require_answer, while_it_answers
from uxgauge.capture.web.browser.recording import Playback
from uxgauge.capture.web.browser.server import serve
from uxgauge.capture.web.browser.warm import WarmBrowser
from uxgauge.capture.web.crawl.crawler import Crawled, crawl
from uxgauge.capture.web.crawl.hints import further_pages
from uxgauge.capture.web.crawl.survey import Survey, survey
from uxgauge.capture.web.flow import FlowReplay
from uxgauge.capture.web.loading.login import log_in
from uxgauge.capture.web.loading.scenario_setup import LoginState
from uxgauge.capture.web.loading.settle import route_of
from uxgauge.capture.web.loading.visit import CaptureSession, visit
from uxgauge.capture.web.pages.attempts import Attempts, reason_for
from uxgauge.capture.web.pages.facts import PageFacts
from uxgauge.capture.web.pages.taking import Pages
from uxgauge.config.effort import Effort
from uxgauge.config.plan import Flow, Plan, Scenario, Setup
from uxgauge.model.crawl import Unmeasured
from uxgauge.model.errors import BrowserLost, MeasureError
from uxgauge.model.flows import FlowRun
from uxgauge.model.links import DeadLink
from uxgauge.model.scores import Failure
from uxgauge.readers.sources.project import Project
from uxgauge.runfolder import RunFolder, StoredCell

_NO_PAGE = "The crawl could measure no page."


def capture_web(
    plan: Plan,
    folder: RunFolder,
    begin: Callable[[str], None],
    expect: Callable[[int], None],
    effort: Effort,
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
            source: stack.enter_context(serve(source, sealed=plan.sealed, changed=plan.patched, within=plan.within))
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
            pages = stack.enter_context(closing(Pages(session, effort, begin)))
            runs.append(_Run(pages, begin, expect))
            await while_it_answers(browser, runs[0].capture())

        try:
            warm.run(capture)
        except BrowserLost:
            if not (runs and runs[0].has_cells):
                raise
        return runs[0].result()


def _flow_name(flow: Flow, setup: Setup) -> str:
    return f"{setup.device.name}/flows.{flow.name}"


class _Run:
    def __init__(self, pages: Pages, begin: Callable[[str], None], expect: Callable[[int], None]) -> None:
        self._pages, self._begin, self.expect = pages, begin, expect
        self.looks_ahead = pages.has_workers
        self._login_error = ""
        self._flows: dict[str, FlowRun] = {}
        self._flow_attempts: dict[Scenario, Attempts] = {}
        self._given: Sequence[Scenario] = ()
        self._crawled: Crawled | None = None
        self._is_crawling = False

    @property
    def _session(self) -> CaptureSession:
        return self._pages.session

    @property
    def has_cells(self) -> bool:
        return any(each.cells for each in self._pages.facts.values())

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
        elif not self._login_error:
            await self.measure(plan.scenarios)
        for flow, setup in () if self._login_error else product(plan.flows, plan.flow_setups):
            await self._replay(flow, setup)

    async def _is_logged_out(self) -> bool:
        """A trial starts with the first run's login, which a flow may have ended since."""
        first = self._session.plan.scenarios[0]
        shown = await self.look_at(first)
        return not shown or (shown.asks_for_password and route_of(shown.url) != route_of(self._session.url_of(first)))

    def surveys_of(self, scenario: Scenario) -> Sequence[Survey]:
        return self._pages.facts.get(scenario, PageFacts()).surveys

    async def measure(self, scenarios: Sequence[Scenario]) -> None:
        self._given = scenarios
        await self._pages.take(scenarios)

    async def try_to_measure(
        self,
        scenario: Scenario,
        likely: Sequence[Scenario],
        is_wanted: Callable[[Survey], bool],
        is_kept: Callable[[], Awaitable[bool]],
    ) -> str | None:
        return await self._pages.try_to_take(scenario, likely, is_wanted, is_kept)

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
        await self._pages.before_new_login()
        await self._log_in(anew=True)
        if self._login_error or not self._session.login:
            raise MeasureError(self._login_error)
        return self._session.login

    def result(self) -> Captured:
        """In the plan's order. What has neither a result nor a reason was lost with the browser."""
        session, plan, pages, attempts = self._session, self._session.plan, self._pages, self._flow_attempts.values()
        scenarios = list(dict.fromkeys((*self._given, *pages.facts)))
        facts = {each: pages.facts.get(each, PageFacts()) for each in scenarios or plan.scenarios}
        cells = [stored for each in facts.values() for stored in self._completed(each)]
        flows = [_flow_name(*each) for each in product(plan.flows, plan.flow_setups)]
        done = {each.cell.id for each in cells} | self._flows.keys()
        names = (*(each.cell(setup).id for each, setup in product(facts, plan.setups)), *flows)
        failed = [name for name in names if name not in done]
        if self._is_crawling or (self._crawled and self._crawled.error):
            failed.append("crawl")
        reasons = ChainMap(*(each.reasons for each in facts.values()), *(each.reasons for each in attempts))
        lost = _NO_PAGE if self._crawled and not scenarios else BrowserLost.IN_USE
        console = [record for each in facts.values() for record in each.console]
        console += [record for name in flows for each in attempts for record in each.consoles.get(name, ())]
        further = 0 if plan.crawl else further_pages(session, {at.name: each.surveys for at, each in facts.items()})
        return Captured(
            f"Chromium {session.browser.version}",
            cells,
            write_logs(session.folder, session.secrets, console, list(self._flows.values())),
            [Failure(name, reasons.get(name) or self._login_error or lost) for name in failed],
            self._crawled.record if self._crawled else None,
            Unmeasured(further, any(each.has_dark_theme for each in facts.values())),
            pages.held_back + sum(each.held_back for each in attempts),
            reused=tuple(pages.reused),
        )

    def _completed(self, page: PageFacts) -> list[StoredCell]:
        """The keyboard is probed in one cell of a scenario, and counts in all of them. So do its dead links."""
        keyboard = next((each.keyboard for each in reversed(page.cells) if each.keyboard), None)
        links = None
        if (
            page.cells
            and self._crawled
            and (dead := self._crawled.dead_links.get(page.cells[0].cell.scenario)) is not None
        ):
            found = (DeadLink(each, address) for href, address in dead.items() for each in page.links.get(href, ()))
            links = self._session.secrets.masked(tuple(found))
        return [structs.replace(each, keyboard=keyboard, dead_links=links) for each in page.cells]

    async def _log_in(self, *, anew: bool = False) -> None:
        if login := self._session.plan.login:
            try:
                self._pages.session = replace(self._session, login=await log_in(self._session, login, anew=anew))
            except (MeasureError, Error) as error:
                await require_answer(self._session.browser)
                self._login_error = reason_for(error, self._session.secrets)

    async def _replay(self, flow: Flow, setup: Setup) -> None:
        name, unreachable = _flow_name(flow, setup), self._pages.facts.get(flow.start, PageFacts()).unreachable
        attempts = self._flow_attempts.setdefault(flow.start, Attempts(self._session, flow.start, unreachable))
        self._begin(name)
        tape = self._session.tape_for(flow.start, name, has_steps=True)
        run = await attempts.make(name, setup, lambda here, _: FlowReplay(here, flow).run(), tape)
        if run and run.dialogs:
            again = Playback(self._session.recordings.get(flow.start.source, name))
            tried = await attempts.make(
                f"{name} with keys", setup, lambda here, _: FlowReplay(here, flow).try_dialogs(), again
            )
            run = structs.replace(run, dialogs=tried or run.dialogs)
        if run:
            self._flows[name] = run
