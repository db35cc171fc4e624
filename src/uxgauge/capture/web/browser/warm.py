"""A browser that stays open between captures, on an event loop and a thread of its own."""

from __future__ import annotations

import asyncio
import threading
from collections.abc import Awaitable, Callable, Collection, Coroutine
from concurrent.futures import wait
from contextlib import AsyncExitStack, suppress
from functools import partial
from typing import Any, TypeVar
from urllib.parse import urljoin

from playwright.async_api import Browser

from uxgauge.capture.web.browser.launch import launch
from uxgauge.capture.web.browser.recording import Recordings
from uxgauge.capture.web.browser.server import LOOPBACK
from uxgauge.config.plan import Plan
from uxgauge.model.errors import BrowserLost
from uxgauge.model.urls import host_of

T = TypeVar("T")


class WarmBrowser:
    """It starts with its first use, and again if it has closed. Any thread may use it, with or without a loop."""

    def __init__(
        self,
        *,
        headed: bool = False,
        only_hosts: Collection[str] | None = None,
        offline: bool = False,
        ignore_https_errors: bool = False,
    ) -> None:
        self._launch = partial(
            launch, headed=headed, only_hosts=only_hosts, offline=offline, ignore_https_errors=ignore_https_errors
        )
        self._browser: Browser | None = None
        self._closed = False
        self.recordings = Recordings()
        """Of the latest visits, from which trials of CSS are answered."""
        self._stack, self._starting = AsyncExitStack(), asyncio.Lock()
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, name="uxgauge-browser", daemon=True)
        self._thread.start()

    @classmethod
    def for_plan(cls, plan: Plan) -> WarmBrowser:
        pages = [*plan.scenarios, *(flow.start for flow in plan.flows), *([plan.login.form] if plan.login else [])]
        bases = [(page.source if isinstance(page.source, str) else f"http://{LOOPBACK}/", page.path) for page in pages]
        hosts = {host_of(url) for base, path in bases for url in (base, urljoin(base, path))}
        only_hosts = sorted(hosts) if plan.offline else None
        return cls(headed=plan.headed, only_hosts=only_hosts, ignore_https_errors=plan.ignore_https_errors)

    def __enter__(self) -> WarmBrowser:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def run(self, work: Callable[[Browser], Awaitable[T]]) -> T:
        return self._wait(self._with_browser(work))

    def start_early(self) -> None:
        """Returns at once. If the start fails, the first use tries again and says why."""
        asyncio.run_coroutine_threadsafe(self._started(), self._loop)

    def stop_early(self) -> None:
        """Returns at once, so that the browser closes while the caller does other work."""
        asyncio.run_coroutine_threadsafe(self._stopped(), self._loop)

    async def _with_browser(self, work: Callable[[Browser], Awaitable[T]]) -> T:
        browser = await self._started()
        try:
            return await work(browser)
        except BrowserLost:
            await self._discard(browser)
            raise

    async def _discard(self, browser: Browser) -> None:
        """Ends a browser that is lost. One that has frozen still looks connected."""
        async with self._starting:
            if self._browser is browser:
                await self._shut_down()

    async def _stopped(self) -> None:
        async with self._starting:
            await self._shut_down()

    async def _started(self) -> Browser:
        async with self._starting:
            if self._closed:
                raise BrowserLost(BrowserLost.IN_USE)
            if not (self._browser and self._browser.is_connected()):
                await self._shut_down()
                self._browser = await self._stack.enter_async_context(self._launch())
            return self._browser

    def _wait(self, coroutine: Coroutine[Any, Any, T]) -> T:
        """Waits in short turns, since on Windows one long wait would not hear Ctrl-C."""
        future = asyncio.run_coroutine_threadsafe(coroutine, self._loop)
        try:
            while not wait([future], timeout=0.2).done:
                if self._loop.is_closed():  # by another thread
                    raise BrowserLost(BrowserLost.IN_USE)
            return future.result()
        finally:
            with suppress(RuntimeError):
                future.cancel()

    async def _shut_down(self) -> None:
        self._browser = None
        await self._stack.aclose()

    def close(self) -> None:
        if not self._loop.is_closed():
            self._closed = True
            self._wait(self._stopped())
            self._loop.call_soon_threadsafe(self._loop.stop)
            self._thread.join()
            self._loop.close()
