"""Visits a scenario for a cell or a flow, and turns whatever goes wrong into a reason."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any, TypeVar

from playwright.async_api import Error

from uxgauge.capture.secrets import Secrets
from uxgauge.capture.web.browser.launch import first_line
from uxgauge.capture.web.browser.protocol.health import require_answer
from uxgauge.capture.web.browser.recording import Tape
from uxgauge.capture.web.loading.settle import Unreachable
from uxgauge.capture.web.loading.traffic import Console
from uxgauge.capture.web.loading.visit import CaptureSession, Visit, visit
from uxgauge.config.plan import Scenario, Setup
from uxgauge.model.errors import MeasureError
from uxgauge.model.urls import with_public_urls, without_loopback

T = TypeVar("T")
Work = Callable[[Visit, Console], Awaitable[T]]


def reason_for(error: Exception, secrets: Secrets) -> str:
    if isinstance(error, Error):
        return secrets.mask(f"The browser failed: {without_loopback(with_public_urls(first_line(error.message)))}.")
    return secrets.mask(str(error))


class Attempts:
    """Those at one scenario. Each has a name, by which its reason and its console are kept."""

    def __init__(self, session: CaptureSession, scenario: Scenario, unreachable: str = "") -> None:
        self._session, self._scenario = session, scenario
        self.unreachable = unreachable
        """Why no further attempt is made."""
        self.has_loaded = False
        self.reasons: dict[str, str] = {}
        self.consoles: dict[str, list[dict[str, Any]]] = {}
        self.held_back = 0

    async def make(self, name: str, setup: Setup, work: Work[T], tape: Tape) -> T | None:
        if not (reason := self.unreachable):
            try:
                async with asyncio.timeout(limit := self._session.plan.time_limit):
                    result = await self._visit(name, setup, work, tape)
            except TimeoutError:
                reason = self.unreachable = f"The page took longer than its limit of {limit:g} s."
            except (MeasureError, Error) as error:
                reason = reason_for(error, self._session.secrets)
                if isinstance(error, Unreachable) and not self.has_loaded:
                    self.unreachable = reason
            await require_answer(self._session.browser)  # neither a result nor a reason holds if it went meanwhile
            if not reason:
                return result
        self.reasons[name] = reason
        return None

    async def _visit(self, name: str, setup: Setup, work: Work[T], tape: Tape) -> T:
        async with visit(self._session, setup, self._scenario, tape) as here:
            console = Console(here.tab.page, name, here.changes.is_injected)
            try:
                return await work(here, console)
            finally:
                self.consoles[name] = list(console.records)
                self.held_back += here.tab.guard.held["holding"]
                with suppress(Exception):  # the page may be stuck or gone, and the error at hand matters more
                    await asyncio.wait_for(here.learn_secrets(), 2)
