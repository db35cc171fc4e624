"""Makes a tab of a page that someone else's Playwright has open."""

import asyncio
import base64
import queue
from collections.abc import Callable, Coroutine
from concurrent.futures import Future, ThreadPoolExecutor
from io import BytesIO
from typing import Any, TypeVar, cast

from PIL import Image
from playwright.async_api import CDPSession, Page
from playwright.sync_api import Page as SyncPage

from uxgauge.capture.web.browser.protocol.tab import Tab
from uxgauge.config.plan import Setup
from uxgauge.model.devices import POINTER_FROM_WIDTH, Device

T = TypeVar("T")
_FACTS = """({
  touch: navigator.maxTouchPoints > 0, dark: matchMedia("(prefers-color-scheme: dark)").matches,
  width: innerWidth, height: innerHeight,
})"""


class _AttachedTab(Tab):
    async def hooks(self, name: str) -> list[Any]:
        """They were not there when the page loaded, and its timers are its owner's."""
        return []


Work = Callable[[Tab], Coroutine[Any, Any, T]]


def run_attached(page: SyncPage, work: Work[T]) -> T:
    """For a page of Playwright's synchronous API."""
    cdp, size = page.context.new_cdp_session(page), page.viewport_size

    async def attached(session: CDPSession) -> T:
        return await work(await _tab_of(session, size))

    try:
        return _on_another_thread(cdp.send, attached)
    finally:
        cdp.detach()


async def run_attached_async(page: Page, work: Work[T]) -> T:
    cdp = await page.context.new_cdp_session(page)
    try:
        return await work(await _tab_of(cdp, page.viewport_size))
    finally:
        await cdp.detach()


async def _tab_of(cdp: CDPSession, size: Any) -> Tab:
    """``size`` is Playwright's ``viewport_size``."""
    facts = (await cdp.send("Runtime.evaluate", {"expression": _FACTS, "returnByValue": True}))["result"]["value"]
    width, height = ((size or facts)[side] for side in ("width", "height"))
    with Image.open(BytesIO(base64.b64decode((await cdp.send("Page.captureScreenshot"))["data"]))) as shot:
        device = Device(
            f"{width}x{height}", width, height, shot.width / width, facts["touch"] or width < POINTER_FROM_WIDTH
        )
    await cdp.send("Page.enable")
    return _AttachedTab(cast(Page, None), cdp, Setup(device, theme="dark" if facts["dark"] else "light"))


def _on_another_thread(send: Callable[..., Any], work: Callable[[CDPSession], Coroutine[Any, Any, T]]) -> T:
    """Runs asynchronous work on another thread, while this one, which synchronous Playwright needs, sends for it."""
    calls: queue.Queue[tuple[tuple[Any, ...], Future[Any]] | None] = queue.Queue()

    class Session:
        async def send(self, *arguments: Any) -> Any:
            answer: Future[Any] = Future()
            calls.put((arguments, answer))
            return await asyncio.wrap_future(answer)

    with ThreadPoolExecutor(1) as thread:
        result = thread.submit(asyncio.run, work(cast(CDPSession, Session())))
        result.add_done_callback(lambda _: calls.put(None))
        for arguments, answer in iter(calls.get, None):
            if answer.set_running_or_notify_cancel():
                try:
                    answer.set_result(send(*arguments))
                except Exception as error:
                    answer.set_exception(error)
        return result.result()
