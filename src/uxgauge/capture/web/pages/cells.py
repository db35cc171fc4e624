"""Measures the cells of pages in this process's own browser."""

import asyncio
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial

from msgspec import structs
from playwright.async_api import Error

from uxgauge.capture.web.browser.downloads import Downloads
from uxgauge.capture.web.browser.fetched import Fetched
from uxgauge.capture.web.browser.known import Known
from uxgauge.capture.web.browser.recording import Playback, Recording
from uxgauge.capture.web.cell import capture_cell
from uxgauge.capture.web.crawl.survey import Survey, has_dark_theme, survey
from uxgauge.capture.web.loading.alike import Handover, is_timed, timed_as
from uxgauge.capture.web.loading.settle import Unreachable
from uxgauge.capture.web.loading.traffic import Console
from uxgauge.capture.web.loading.turns import Turn, groups, in_turns
from uxgauge.capture.web.loading.visit import CaptureSession, Visit
from uxgauge.capture.web.pages.attempts import Attempts
from uxgauge.capture.web.pages.facts import PageFacts
from uxgauge.capture.web.probes.probe import once_a_scenario
from uxgauge.capture.web.states.keyboard.naming import Targets
from uxgauge.config.plan import Plan, Scenario, Setup
from uxgauge.model.keyboard import Target
from uxgauge.runfolder import RunFolder, StoredCell

NOT_NEEDED = "The crawl does not need this page."


@dataclass(frozen=True)
class _ListingFolder(RunFolder):
    written: set[str] = field(default_factory=set)

    def write(self, relative: str, data: bytes) -> str:
        self.written.add(relative)
        return super().write(relative, data)


def looks_for_dark_theme(plan: Plan, scenario: Scenario) -> bool:
    is_first = (scenario,) == plan.scenarios[:1]
    return plan.is_kept and not plan.variants and is_first and all(each.theme == "light" for each in plan.setups)


class PageRun:
    """The cells of one scenario. Their files go into the session's folder."""

    def __init__(
        self,
        session: CaptureSession,
        scenario: Scenario,
        begin: Callable[[str], None] = lambda cell: None,
        is_wanted: Callable[[Survey], bool] | None = None,
    ) -> None:
        """``is_wanted`` is for a page that a crawl has found. It is asked once that has loaded."""
        self.scenario, self._begin, self._is_wanted = scenario, begin, is_wanted
        self._folder = _ListingFolder(session.folder.root)
        headers = dict(session.login.headers) if session.login else {}
        fetched = Fetched(session.served_origin(scenario), headers) if session.plan.is_kept else None
        is_from_server = not (scenario.har or session.served_origin(scenario))
        downloads = Downloads() if is_from_server and not scenario.steps else None  # steps may change its files
        for_desktops, self._checked = Known(), Handover()
        known = {False: for_desktops, True: Known() if is_from_server else for_desktops}
        self._session = replace(
            session,
            folder=self._folder,
            shared=set(),
            fetched=fetched,
            downloads=downloads,
            known=known,
            checked=self._checked,
        )
        self._attempts = Attempts(self._session, scenario)
        self._cells: dict[Setup, StoredCell] = {}
        self._surveys: dict[Setup, Survey] = {}
        self._links: dict[Setup, dict[str, list[Target]]] = {}
        self._loaded: Survey | None = None
        self._has_dark_theme = False

    @property
    def facts(self) -> PageFacts:
        """So far, and in the order of the matrix."""
        session, attempts, setups = self._session, self._attempts, self._session.plan.setups
        is_certain = len(self._cells) == len(setups) and session.fetched and not session.fetched.is_in_doubt
        return PageFacts(
            cells=tuple(self._with_timings(each) for each in setups if each in self._cells),
            reasons={name: attempts.reasons[name] for name in map(self._id, setups) if name in attempts.reasons},
            unreachable=attempts.unreachable,
            files=tuple(sorted(path for path in self._folder.written if self._folder.path(path).exists())),
            console=[record for each in setups for record in attempts.consoles.get(self._id(each), ())],
            loaded=self._loaded,
            surveys=tuple(self._surveys[each] for each in setups if each in self._surveys),
            links={href: own for each in reversed(setups) for href, own in self._links.get(each, {}).items()},
            has_dark_theme=self._has_dark_theme,
            held_back=attempts.held_back,
            shared={name: session.claimed[name] == self.scenario.name for name in sorted(session.shared)},
            asked=session.fetched.asked if session.fetched and is_certain else None,
        )

    def _with_timings(self, setup: Setup) -> StoredCell:
        timed = self._cells.get(timed_as(self._session.plan.setups, setup))
        return structs.replace(self._cells[setup], runtime=timed.runtime if timed else None)

    def _id(self, setup: Setup) -> str:
        return self.scenario.cell(setup).id

    async def capture(self, setup: Setup, turn: Turn) -> None:
        try:
            await self._capture(setup, turn)
        finally:
            self._checked.give(setup)

    async def _capture(self, setup: Setup, turn: Turn) -> None:
        session, scenario, name, work = self._session, self.scenario, self._id(setup), partial(self._work, setup, turn)
        await turn.begin()
        self._begin(name)
        stored = None
        if recording := self._written_on_this_device(setup):
            session.recordings.keep(scenario.source, name, recording)
            stored = await self._attempts.make(name, setup, work, Playback(recording))
            self._attempts.reasons.pop(name, None)
        if stored is None:
            tape = session.tape_for(scenario, name, has_steps=bool(scenario.steps))
            stored = await self._attempts.make(name, setup, work, tape)
            if session.fetched and tape.recording.steps_wrote:
                session.fetched.doubt()
        if stored:
            self._cells[setup] = stored

    async def _work(self, setup: Setup, turn: Turn, here: Visit, console: Console) -> StoredCell:
        plan = self._session.plan

        async def when_loaded() -> None:
            if self._is_wanted and not self._attempts.has_loaded:
                self._loaded = await here.loader.within_timeout(survey(here.tab))
                if not self._is_wanted(self._loaded):
                    raise Unreachable(NOT_NEEDED)
            self._attempts.has_loaded = True
            await turn.pass_on()

        async def when_ready() -> None:
            if plan.crawl or plan.is_kept:
                only_links = plan.crawl is None or self._is_wanted is not None
                with suppress(Error):  # the page is navigating, which measuring deals with
                    self._surveys[setup] = await here.loader.within_timeout(survey(here.tab, only_links=only_links))

        stored, page = await capture_cell(here, console, self.scenario.cell(setup), turn, when_loaded, when_ready)
        if plan.crawl:
            self._links[setup] = Targets.of_page(page).links()
        if setup == plan.setups[0] and looks_for_dark_theme(plan, self.scenario):
            with suppress(Error, TimeoutError):
                self._has_dark_theme = await asyncio.wait_for(has_dark_theme(here.tab), plan.timeout)
        return stored

    def _written_on_this_device(self, setup: Setup) -> Recording | None:
        """Steps write once for each device. Its other themes and text sizes get the same replies."""
        session = self._session
        first = next(each for each in session.plan.setups if each.device == setup.device)
        recording = session.recordings.get(self.scenario.source, self._id(first)) if first in self._cells else None
        return recording if recording and recording.steps_wrote and not session.plan.is_trial else None


async def capture_pages(plan: Plan, pages: Sequence[PageRun]) -> None:
    """A few cells at a time, which may be those of different pages. Those that have the most to do start early."""
    runs = {each.scenario: each for each in pages}
    for group in groups(structs.replace(plan, scenarios=tuple(runs))):
        group.sort(key=lambda cell: (not is_timed(plan, cell[1]), not once_a_scenario(plan, cell[1])))
        works = [partial(runs[scenario].capture, setup) for scenario, setup in group]
        await in_turns(works, [setup for _, setup in group], timed=sum(is_timed(plan, setup) for _, setup in group))
