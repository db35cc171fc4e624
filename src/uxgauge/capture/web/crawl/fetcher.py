"""Fetches a site's pages and files without rendering them, with the browser's own cookies, login and certificates."""

import asyncio
import base64
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from http import HTTPStatus
from urllib.parse import urljoin

import msgspec
from msgspec import Struct
from msgspec.structs import replace
from playwright.async_api import Error

from uxgauge.capture.web.browser.guard import WriteGuard
from uxgauge.capture.web.browser.protocol.blank import blank_pages
from uxgauge.capture.web.browser.protocol.headers import send_headers
from uxgauge.capture.web.browser.protocol.tab import Tab, open_tab
from uxgauge.capture.web.crawl.survey import SURVEY, Survey
from uxgauge.capture.web.loading.scenario_setup import LoginState
from uxgauge.capture.web.loading.visit import CaptureSession
from uxgauge.model.urls import origin_of

LARGEST_PAGE = 5_000_000
"""The bytes of a page's HTML that are read."""
MOST_REDIRECTS = 10
LONGEST_DELAY = 10.0
"""The most seconds that a ``Crawl-delay`` is kept to."""


class Answer(Struct, frozen=True):
    status: int = 0
    error: str = ""
    """Why there is no answer."""
    redirect: str = ""
    """The URL that it points on to. That has not been asked for."""
    survey: Survey | None = None
    data: str = ""
    """A file's bytes, in base64."""

    @property
    def body(self) -> bytes:
        return base64.b64decode(self.data)


class Fetcher:
    """It makes one request at a time, and only to its origin."""

    def __init__(self, tab: Tab, timeout: float) -> None:
        self._tab, self._timeout = tab, timeout
        self._status, self._headers = 0, dict[str, str]()
        """Of the last answer."""
        self.origin = ""
        self.delay = 0.0

    def hear(self, status: int, headers: dict[str, str]) -> None:
        self._status, self._headers = status, headers

    async def move_to(self, origin: str) -> None:
        self.origin = origin
        await self._tab.page.goto(f"{origin}/robots.txt", timeout=self._timeout * 1000)

    async def log_in(self, login: LoginState) -> None:
        await self._tab.page.context.clear_cookies()
        await self._tab.page.context.add_cookies((login.state or {}).get("cookies", []))

    async def page(self, address: str, *, styled: bool = False, anonymous: bool = False) -> Answer:
        """With ``styled``, its style sheets are loaded too, to see which links look like buttons.

        Some servers give an app's routes only to a navigation, so a page that seems missing is asked for by one.
        """
        answer = await self._get("page", address, LARGEST_PAGE, {"styled": styled, "anonymous": anonymous})
        if answer.status != HTTPStatus.NOT_FOUND or anonymous:
            return answer
        await self.wait_turn()
        with suppress(Error):
            await self._tab.page.goto(url := self.origin + address, timeout=self._timeout * 1000)
            if self._status == HTTPStatus.OK and "html" in self._headers.get("content-type", ""):
                return Answer(self._status, survey=Survey(url, links=(), scripted=True))
        return answer

    async def file(self, address: str, most_bytes: int) -> Answer:
        """It follows redirects within the origin."""
        for _ in range(MOST_REDIRECTS):
            answer = await self._get("file", address, most_bytes)
            if not answer.redirect.startswith(f"{self.origin}/"):
                break
            address = answer.redirect.removeprefix(self.origin)
        return answer

    async def wait_turn(self) -> None:
        await asyncio.sleep(min(self.delay, LONGEST_DELAY))

    async def _get(self, what: str, address: str, most_bytes: int, *more: object) -> Answer:
        await self.wait_turn()
        url, self._headers = self.origin + address, {}
        answer = msgspec.convert(await self._tab.call(SURVEY, what, url, self._timeout, most_bytes, *more), Answer)
        if (location := self._headers.get("location")) and not (answer.status or answer.error):
            with suppress(ValueError):
                return replace(answer, redirect=urljoin(url, location))
        return answer


@asynccontextmanager
async def open_fetcher(session: CaptureSession, url: str) -> AsyncIterator[Fetcher | None]:
    """None where the site cannot be reached. Measuring its start page then says why."""
    plan, login = session.plan, session.login
    state = login.state if login else None
    async with open_tab(
        session.browser, plan.setups[0], plan, [url], WriteGuard(), state=state, intercepts=True
    ) as tab:
        if login and login.headers:
            await send_headers(tab, login.origin, login.headers)
        fetcher = Fetcher(tab, plan.timeout)
        await blank_pages(tab, fetcher.hear)
        try:
            await fetcher.move_to(origin_of(url))
        except Error:
            yield None
        else:
            yield fetcher
