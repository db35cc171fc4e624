"""Notices a browser that has died or frozen, since a call that was under way is then never answered."""

import asyncio
from collections.abc import AsyncIterator, Awaitable
from contextlib import asynccontextmanager
from typing import NoReturn, TypeVar

from playwright.async_api import Browser

from uxgauge.model.errors import BrowserLost, MeasureError

T = TypeVar("T")
ANSWER_SECONDS = 30
CHECK_SECONDS = 1.0


@asynccontextmanager
async def deadline(seconds: float, failure: str) -> AsyncIterator[None]:
    """For calls that a stuck page would never answer, although the browser itself is well."""
    try:
        async with asyncio.timeout(seconds) as limit:
            yield
    except TimeoutError:
        if not limit.expired():
            raise
        raise MeasureError(f"{failure} within {seconds:g} s.") from None


async def require_answer(browser: Browser) -> None:
    """Asks the browser's own process, which a page's scripts cannot keep busy."""

    async def ask() -> None:
        await (await browser.new_browser_cdp_session()).detach()

    question = asyncio.ensure_future(ask())
    try:
        # Counted in turns, so that time in which we were busy or asleep ourselves is not held against the browser.
        for _ in range(ANSWER_SECONDS * 5):
            await asyncio.wait([question], timeout=0.2)
            if not browser.is_connected() or (question.done() and question.exception()):
                break
            if question.done():
                return
    finally:
        question.cancel()
    raise BrowserLost(BrowserLost.IN_USE)


async def while_it_answers(browser: Browser, work: Awaitable[T]) -> T:
    """The work's result. If the browser is lost first, the work is cancelled."""

    async def watch() -> NoReturn:
        while True:
            await asyncio.sleep(CHECK_SECONDS)
            await require_answer(browser)

    working, watching = asyncio.ensure_future(work), asyncio.ensure_future(watch())
    try:
        await asyncio.wait([working, watching], return_when=asyncio.FIRST_COMPLETED)
        if not working.done():
            await watching
        return working.result()
    except BrowserLost:
        raise
    except Exception:
        await require_answer(browser)  # the error may only be the first sign of that
        raise
    finally:
        watching.cancel()
        working.cancel()
        await asyncio.wait([working])
