"""A tab that has been brought to a scenario: the common start of a cell, a flow and a login."""

from collections.abc import AsyncIterator, Awaitable, Callable, Mapping
from contextlib import asynccontextmanager, nullcontext
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import urljoin

from playwright.async_api import Browser

from uxgauge.capture.secrets import Secrets
from uxgauge.capture.web.browser.changed_replies import ReplyChanges
from uxgauge.capture.web.browser.downloads import Downloads
from uxgauge.capture.web.browser.fetched import Fetched
from uxgauge.capture.web.browser.guard import WriteGuard
from uxgauge.capture.web.browser.known import Known
from uxgauge.capture.web.browser.protocol.health import deadline
from uxgauge.capture.web.browser.protocol.tab import Tab, open_tab
from uxgauge.capture.web.browser.recording import Playback, Recorder, Recordings, Tape
from uxgauge.capture.web.loading.alike import Handover, is_timed
from uxgauge.capture.web.loading.scenario_setup import LoginState, add_trial_css, note_theme_questions, set_up_scenario
from uxgauge.capture.web.loading.settle import Loader
from uxgauge.capture.web.loading.steps import StepRunner
from uxgauge.capture.web.loading.turns import SIDE_BY_SIDE
from uxgauge.capture.web.page.scripts import Script
from uxgauge.config.plan import Plan, Scenario, Setup
from uxgauge.model.errors import MeasureError, StepFailed
from uxgauge.model.sensitive import is_secret_field
from uxgauge.model.urls import origin_of, without_credentials
from uxgauge.readers.sources.project import Project
from uxgauge.runfolder import RunFolder

_JS = Script.beside(__file__)
MEASURING_SECONDS = 300
REVISITING_SECONDS = 3600
_NO_REPLIES = (
    "Its steps write, and a trial sends no write again. "
    "Score the app with this same Gauge first, so that its replies can answer them."
)


@dataclass(frozen=True)
class CaptureSession:
    """What all the visits of one run share. Each page has a copy, with a few fields of its own."""

    browser: Browser
    plan: Plan
    folder: RunFolder
    addresses: Mapping[str | Path, str]
    """The URL of each source."""
    secrets: Secrets
    recordings: Recordings
    project: Project | None = None
    login: LoginState | None = None
    claimed: dict[str, str] = field(default_factory=dict)
    """For each control that pages share, the scenario that tries it."""
    shared: set[str] = field(default_factory=set)
    """Those of them that this page has."""
    fetched: Fetched | None = None
    """Hears of all that this page gets from servers."""
    downloads: Downloads | None = None
    known: Mapping[bool, Known] = field(default_factory=dict)
    """By whether the device is a phone, to which a server may send other files."""
    checked: Handover | None = None
    """Passes axe's results on between the cells of this page."""

    def url_of(self, scenario: Scenario) -> str:
        return without_credentials(urljoin(self.addresses[scenario.source], scenario.path))

    def urls_of(self, scenario: Scenario) -> tuple[str, str]:
        """That of its app and that of its page, with any credentials."""
        return (address := self.addresses[scenario.source]), urljoin(address, scenario.path)

    def served_origin(self, scenario: Scenario) -> str:
        """Empty unless it is we who serve it."""
        return origin_of(self.addresses[scenario.source]) if isinstance(scenario.source, Path) else ""

    def tape_for(self, scenario: Scenario, name: str, *, has_steps: bool) -> Tape:
        """A trial plays the visit of this name back, and any other capture records it."""
        if self.plan.is_trial:
            return Playback(self.recordings.get(scenario.source, name))
        recorder = Recorder(with_reads=has_steps or self.plan.revisits or scenario.longer_text)
        self.recordings.keep(scenario.source, name, recorder.recording)
        return recorder

    def write_json(self, path: str, record: object) -> str:
        """Stores what came from the page, without the secrets."""
        return self.folder.write_json(path, self.secrets.masked(record))


class Visit:
    def __init__(
        self, session: CaptureSession, tab: Tab, scenario: Scenario, changes: ReplyChanges, tape: Tape | None
    ) -> None:
        self.recording = tape.recording if tape else None
        self.session, self.tab, self.scenario, self.changes = session, tab, scenario, changes
        self.setup = tab.setup
        """As it was planned. A probe may change the tab's own."""
        self.loader = Loader(tab, session.plan.timeout, scenario)
        self.steps = StepRunner(tab, self.loader, session.secrets, session.plan.timeout)

    async def arrive(self, when_loaded: Callable[[], Awaitable[None]] | None = None, *, at_rest: bool = True) -> None:
        """Loads the scenario's page, takes its steps and waits for what it expects."""
        scenario = self.scenario
        await self.loader.open(self.session.url_of(scenario), at_rest=at_rest)
        await self.loader.refuse_login_form()
        if when_loaded:
            await when_loaded()
        if scenario.steps:
            self.tab.guard.begin_steps()
        try:
            await self.steps.take(scenario.steps, expect=scenario.expect)
        except StepFailed as error:
            if not scenario.steps:
                await self.loader.refuse_login_form()
            await self.loader.refuse_blank_page()
            reason = await self.loader.with_failed_requests(f"The scenario was not reached: {error}.")
            raise MeasureError(reason) from error

    async def learn_secrets(self) -> None:
        """An app may hand out new cookies and tokens at any time after the login, and tokens in its links."""
        secrets = self.session.secrets
        if not isinstance(self.scenario.source, Path):
            for url in await self.tab.call(_JS, "addresses"):
                secrets.add_tokens(url)
        if self.session.login:
            secrets.add_state(await self.tab.page.context.storage_state(indexed_db=True))
            stored, fields = await self.tab.call(_JS, "secrets")
            secrets.add_stored(stored)
            secrets.add_stored([{name: value} for name, value in fields if is_secret_field(name)])


def _most_seconds(plan: Plan, scenario: Scenario) -> float:
    """More than the waits within one visit can add up to, so that it ends only a call with no limit of its own."""
    steps = [*scenario.steps, *(step for flow in plan.flows if flow.start == scenario for step in flow.steps)]
    pauses = sum(step.amount or 0 for step in steps if step.action == "wait")
    waits = sum(max(step.timeout or 0, plan.timeout) for step in steps)
    measuring = 2 * MEASURING_SECONDS + REVISITING_SECONDS * plan.revisits
    return measuring + pauses + 5 * waits + 3 * plan.timeout * SIDE_BY_SIDE


@asynccontextmanager
async def visit(
    session: CaptureSession, setup: Setup, scenario: Scenario, tape: Tape | None = None
) -> AsyncIterator[Visit]:
    plan, logged_in = session.plan, session.login
    urls = session.urls_of(scenario)
    intercepts = bool(scenario.mocks or scenario.har or scenario.replies or (logged_in and logged_in.headers))
    state = logged_in.state if logged_in else None
    guard = WriteGuard(
        allowed=[origin_of(each) for each in urls if plan.allow_writes],
        static=session.served_origin(scenario),
        tape=tape,
        keeps_timing=is_timed(plan, setup),
    )
    changes = ReplyChanges(scenario.replies)
    try:
        async with (
            open_tab(
                session.browser,
                setup,
                plan,
                urls,
                guard,
                state=state,
                intercepts=intercepts,
                before_guard=changes.before,
            ) as tab,
            session.fetched.watching(tab) if session.fetched else nullcontext(),
            deadline(_most_seconds(plan, scenario), "The page did not answer"),
        ):
            tab.known = session.known.get(setup.device.touch, tab.known)
            if session.downloads:
                session.downloads.watch(tab.page)
                if not is_timed(plan, setup):
                    await session.downloads.serve(tab.page, is_phone=setup.device.touch)
            await set_up_scenario(tab, scenario, logged_in, changes)
            if plan.variants:
                await note_theme_questions(tab)
            if plan.css:
                await add_trial_css(tab, plan.css)
            yield Visit(session, tab, scenario, changes, tape)
    finally:
        if isinstance(tape, Playback) and tape.is_empty and guard.held["steps"]:
            raise MeasureError(_NO_REPLIES)
