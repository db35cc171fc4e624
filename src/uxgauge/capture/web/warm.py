"""A browser that stays open between captures, on an event loop and a thread of its own."""

from __future__ import annotations

import asyncio
import threading
from collections.abc import Awaitable, Callable, Collection, Coroutine
from concurrent.futures import wait
from contextlib import AsyncExitStack, suppress
from typing import Any, TypeVar

from playwright.async_api import Browser

from uxgauge.capture.web.browser import CLOSING_SECONDS, launch

T = TypeVar("T")


class WarmBrowser:
    """It starts with its first use, and again if it has closed. Any thread may use it, with or without a loop."""

    def __init__(self, *, headed: bool = False, only_hosts: Collection[str] | None = None) -> None:
        self._headed, self._only_hosts = headed, only_hosts
        self._browser: Browser | None = None
        self._stack, self._starting = AsyncExitStack(), asyncio.Lock()
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, name="uxgauge-browser", daemon=True)
        self._thread.start()

    def __enter__(self) -> WarmBrowser:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def run(self, work: Callable[[Browser], Awaitable[T]]) -> T:
        return self._wait(self._with_browser(work))

    async def _with_browser(self, work: Callable[[Browser], Awaitable[T]]) -> T:
        async with self._starting:
            if not (self._browser and self._browser.is_connected()):
                await self._shut_down()
                self._browser = await self._stack.enter_async_context(
                    launch(headed=self._headed, only_hosts=self._only_hosts)
                )
            browser = self._browser
        return await work(browser)

    def _wait(self, coroutine: Coroutine[Any, Any, T]) -> T:
        """Waits in short turns, since on Windows one long wait would not hear Ctrl-C."""
        future = asyncio.run_coroutine_threadsafe(coroutine, self._loop)
        try:
            while not wait([future], timeout=0.2).done:
                pass
            return future.result()
        finally:
            future.cancel()

    async def _shut_down(self) -> None:
        with suppress(Exception):
            await asyncio.wait_for(self._stack.aclose(), 2 * CLOSING_SECONDS)

    def close(self) -> None:
        if not self._loop.is_closed():
            self._wait(self._shut_down())
            self._loop.call_soon_threadsafe(self._loop.stop)
            self._thread.join()
            self._loop.close()
