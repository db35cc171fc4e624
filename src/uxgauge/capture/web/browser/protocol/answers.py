"""The deadline of each script that is sent to a frame."""

import asyncio
from collections.abc import Awaitable
from contextlib import suppress
from typing import NoReturn, TypeVar

from playwright.async_api import CDPSession, Error

from uxgauge.capture.web.browser.protocol.health import deadline

T = TypeVar("T")
PAGE_SECONDS = 300
IDLE_SECONDS = 5
"""How long an inner frame may leave a call open while the page has nothing else to do."""


class SilentFrame(Error):
    """An inner frame did not answer. Like one that has gone, it is passed over."""

    def __init__(self) -> None:
        super().__init__("An inner frame does not answer.")


async def answer_of(cdp: CDPSession, call: Awaitable[T], *, is_inner: bool) -> T:
    """The result of a call into a frame of the page that ``cdp`` leads to."""
    async with deadline(PAGE_SECONDS, "The page did not answer"):
        if not is_inner:
            return await call
        answer, silence = asyncio.ensure_future(call), asyncio.ensure_future(_stay_idle(cdp))
        try:
            await asyncio.wait([answer, silence], return_when=asyncio.FIRST_COMPLETED)
            return (answer if answer.done() else silence).result()
        finally:
            answer.cancel()
            silence.cancel()


async def _stay_idle(cdp: CDPSession) -> NoReturn:
    """All frames share one thread. Long work keeps it from answering here too, so that time is not counted."""
    for _ in range(IDLE_SECONDS):
        await asyncio.sleep(1)
        with suppress(Error):
            await cdp.send("Runtime.evaluate", {"expression": "0"})
    raise SilentFrame
