"""Brings pages into a run, each from the cheapest place that gives the right facts."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, replace

from uxgauge.capture.executors import room_for_workers
from uxgauge.capture.web.crawl.survey import Survey
from uxgauge.capture.web.loading.visit import CaptureSession
from uxgauge.capture.web.pages.ahead import Ahead
from uxgauge.capture.web.pages.cells import NOT_NEEDED, PageRun, capture_pages
from uxgauge.capture.web.pages.facts import Files, PageFacts
from uxgauge.capture.web.pages.reuse import Reuse
from uxgauge.config.effort import Effort
from uxgauge.config.plan import Scenario

_LOGGED_OUT = "The login was lost while it was measured."
CORES_FOR_TIMINGS = 2
"""A page's timings need so many cores to themselves."""


@dataclass(frozen=True)
class _Offer:
    """A page that is not in the run yet."""

    facts: PageFacts
    files: Files | None = None
    """None if they are in the run's folder already."""
    is_reused: bool = False


class Pages:
    def __init__(self, session: CaptureSession, effort: Effort, begin: Callable[[str], None]) -> None:
        self.session, self._begin, plan = session, begin, session.plan
        self.facts: dict[Scenario, PageFacts] = {}
        self.reused: list[str] = []
        self.held_back = 0
        self._reuse = Reuse(session.browser, effort) if plan.is_kept else None
        self._ahead: Ahead | None = None
        jobs = effort.jobs or (None if effort.scheduler else room_for_workers(CORES_FOR_TIMINGS if plan.perf else 1))
        if self._reuse and plan.crawl and (effort.scheduler or jobs != 1) and not (plan.allow_writes or plan.headed):
            self._ahead = Ahead(lambda: self.session, self._reuse.installed, jobs, effort.scheduler)

    @property
    def has_workers(self) -> bool:
        return self._ahead is not None

    def close(self) -> None:
        if self._ahead:
            self._ahead.close()

    async def before_new_login(self) -> None:
        """What has begun with the lost login comes to its end first, and is dropped."""
        if self._ahead:
            await self._ahead.drain()
        if self._reuse:
            self._reuse.forget()

    async def take(self, scenarios: Sequence[Scenario]) -> None:
        """In their order, since steps may change the app's data. A page that fails is in the run with its reasons."""
        due: list[Scenario] = []
        for scenario in scenarios:
            if (self._reuse and any(each.steps for each in due)) or await self._is_unchanged(scenario, is_found=False):
                await self._measure(due)
                due = []
            if not due and (offer := await self._reused(scenario, is_found=False)):
                self._add(scenario, offer)
            else:
                due.append(scenario)
        await self._measure(due)

    async def try_to_take(
        self,
        scenario: Scenario,
        likely: Sequence[Scenario],
        is_wanted: Callable[[Survey], bool],
        is_kept: Callable[[], Awaitable[bool]],
    ) -> str | None:
        """For a page that a crawl has found. It is in the run with all of its cells, or else this says why not."""
        offer = await self._reused(scenario, is_found=True) or await self._from_worker(scenario, likely)
        if offer and offer.facts.loaded:
            reason = None if is_wanted(offer.facts.loaded) else NOT_NEEDED
        else:
            offer = await self._on_trial(scenario, is_wanted)
            reason = next(iter(offer.facts.reasons.values()), None)
        try:
            if not await is_kept():
                reason = reason or _LOGGED_OUT
        except BaseException:
            self._drop(offer)
            raise
        if reason:
            self._drop(offer)
        else:
            self._add(scenario, offer)
        return reason

    async def _measure(self, scenarios: Sequence[Scenario]) -> None:
        """What is done when the browser is lost stays in the run."""
        runs = [PageRun(self.session, each, self._begin) for each in scenarios]
        try:
            await capture_pages(self.session.plan, runs)
        finally:
            for run in runs:
                self._add(run.scenario, _Offer(run.facts))
        if self._reuse and any(each.steps for each in scenarios):
            self._reuse.forget()

    async def _on_trial(self, scenario: Scenario, is_wanted: Callable[[Survey], bool]) -> _Offer:
        run = PageRun(replace(self.session, claimed=dict(self.session.claimed)), scenario, self._begin, is_wanted)
        try:
            await capture_pages(self.session.plan, [run])
        except BaseException:
            self._drop(_Offer(run.facts))
            raise
        return _Offer(run.facts)

    async def _is_unchanged(self, scenario: Scenario, *, is_found: bool) -> bool:
        return bool(self._reuse and await self._reuse.unchanged(self.session, scenario, is_found=is_found))

    async def _reused(self, scenario: Scenario, *, is_found: bool) -> _Offer | None:
        unchanged = self._reuse and await self._reuse.unchanged(self.session, scenario, is_found=is_found)
        if unchanged and (files := unchanged.files(self.session)):
            return _Offer(unchanged.facts, files, is_reused=True)
        return None

    async def _from_worker(self, scenario: Scenario, likely: Sequence[Scenario]) -> _Offer | None:
        """None if it is to be measured here. So is one that a worker fails at, which may not reach the app."""
        if self._ahead is None:
            return None
        changed = [
            each for each in likely if self._ahead.has(each) or not await self._is_unchanged(each, is_found=True)
        ]
        if not (changed or self._ahead.has(scenario)):
            return None
        result = await self._ahead.measured(scenario, changed)
        if result is None or result.facts.reasons:
            return None
        self.session.secrets.learn_from(result.secrets)
        return _Offer(result.facts, result.files)

    def _add(self, scenario: Scenario, offer: _Offer) -> None:
        session, facts = self.session, offer.facts
        for path, data in (offer.files or {}).items():
            session.folder.write(path, data)
        for stored in facts.cells if offer.files else ():
            self._begin(stored.cell.id)
        session.claimed.update((name, scenario.name) for name, is_own in facts.shared.items() if is_own)
        self.facts[scenario] = facts
        self.held_back += facts.held_back
        self.reused += [scenario.name] * offer.is_reused
        if self._reuse:
            self._reuse.keep(session, scenario, facts, offer.files or {}, is_new=not offer.is_reused)

    def _drop(self, offer: _Offer) -> None:
        self.held_back += offer.facts.held_back
        for path in () if offer.files else offer.facts.files:
            self.session.folder.path(path).unlink()
