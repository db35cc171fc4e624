"""Has workers measure the pages that a crawl is likely to ask for next.

The crawl itself goes on one page at a time, and takes a worker's result only if it is what this process would have
got at that point. So the number of workers changes no result.
"""

import asyncio
from collections.abc import Callable, Sequence
from copy import deepcopy
from uuid import uuid4

from msgspec.structs import replace

from uxgauge.capture.job_queue import JobQueue
from uxgauge.capture.web.loading.visit import CaptureSession
from uxgauge.capture.web.pages.facts import shows_secret
from uxgauge.capture.web.pages.worker import Measured, PageJob, do
from uxgauge.config.plan import Scenario
from uxgauge.model.errors import MeasureError

POLL = 0.05


class Ahead:
    def __init__(
        self, session: Callable[[], CaptureSession], installed: dict[str, str], jobs: int | None, scheduler: str | None
    ) -> None:
        """``session`` gives the crawl's own, with the login as it is by then."""
        self._session, self._installed, self._run = session, installed, uuid4().hex
        self._queue = JobQueue[Scenario, PageJob, Measured | str](
            do, self._job_for, self._heard, lambda page, _: self._heard(page, None), jobs=jobs, scheduler=scheduler
        )
        self._done: dict[Scenario, Measured | None] = {}
        """None for a page whose worker was lost each time."""

    def has(self, scenario: Scenario) -> bool:
        return scenario in self._done or scenario in self._queue.in_flight

    async def measured(self, scenario: Scenario, likely: Sequence[Scenario]) -> Measured | None:
        """Waits for the page, while the other workers go on with the ``likely`` ones. None if no worker could do it."""
        result = await self._result(scenario, likely)
        if result and not self._holds(result):  # it began before the pages that it depends on had ended
            result = await self._result(scenario, likely)
        return result

    async def drain(self) -> None:
        """Lets the pages that have begun come to their end, and drops every result."""
        while self._queue.in_flight:
            self._queue.waiting.clear()
            await self._step()
        self._queue.waiting.clear()
        self._done.clear()

    def close(self) -> None:
        self._queue.close()

    async def _result(self, scenario: Scenario, likely: Sequence[Scenario]) -> Measured | None:
        self._queue.waiting.clear()
        self._queue.waiting.extend(each for each in dict.fromkeys((scenario, *likely)) if not self.has(each))
        await self._step()
        while scenario not in self._done:
            await self._step()
        return self._done.pop(scenario)

    async def _step(self) -> None:
        self._queue.step(0)
        await asyncio.sleep(POLL)

    def _holds(self, result: Measured) -> bool:
        session = self._session()
        return result.facts.follows(session.claimed) and not shows_secret(result.files, session.secrets)

    def _heard(self, scenario: Scenario, result: Measured | str | None) -> None:
        if isinstance(result, str):
            raise MeasureError(result)
        self._done[scenario] = result

    def _job_for(self, scenario: Scenario) -> PageJob:
        """The login's steps stay here. A worker gets the session that they led to, and the values to mask."""
        session = self._session()
        crawl = session.plan.crawl and replace(session.plan.crawl, baseline=None)
        plan = replace(session.plan, scenarios=(), flows=(), login=None, serve=None, secrets=(), crawl=crawl)
        secrets, claimed = deepcopy(session.secrets), dict(session.claimed)
        origin = session.served_origin(scenario)
        return PageJob(self._run, plan, scenario, origin, session.login, secrets, claimed, self._installed)
