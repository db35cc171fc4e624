"""Makes a tab of a page that someone else has open: a test, or the user in a browser of their own."""

import asyncio
import queue
from collections.abc import Callable, Collection, Coroutine
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from io import BytesIO
from typing import Any, TypeVar, cast

from PIL import Image
from playwright.async_api import CDPSession, Error, Page
from playwright.sync_api import Page as SyncPage

from uxgauge.capture.web.browser.protocol.health import deadline
from uxgauge.capture.web.browser.protocol.tab import Tab
from uxgauge.capture.web.page.scripts import Script
from uxgauge.config.plan import Setup
from uxgauge.model.devices import POINTER_FROM_WIDTH, Device
from uxgauge.model.geometry import Box
from uxgauge.readers.dom.tree import Snapshot

T = TypeVar("T")
_JS = Script.beside(__file__)
ANSWER_SECONDS = 30
NO_ANSWER = "The tab may be asleep, paused or showing an alert: it did not answer"


class AttachedTab(Tab):
    """It has no page of Playwright's. It overrides no device metrics, since that would end its owner's emulation."""

    def __init__(self, cdp: CDPSession) -> None:
        super().__init__(cast(Page, None), cdp, Setup(Device("", 1, 1, 1)))
        self._url, self._reduces_motion = "", False

    @classmethod
    async def of(cls, cdp: CDPSession, size: Any = None) -> "AttachedTab":
        """``size`` is Playwright's ``viewport_size``."""
        tab = cls(cdp)
        async with deadline(ANSWER_SECONDS, NO_ANSWER):
            facts = await tab.call(_JS, "conditions")
            png = await tab.screenshot()
        width, height = ((size or facts)[side] for side in ("width", "height"))
        with Image.open(BytesIO(png)) as shot:
            scale, touch = shot.width / width, facts["touch"] or width < POINTER_FROM_WIDTH
        device = Device(f"{width}x{height}", width, height, scale, touch)
        tab.setup = Setup(device, theme="dark" if facts["dark"] else "light")
        tab._url, tab._reduces_motion = facts["url"], facts["reducesMotion"]
        await cdp.send("Page.enable")
        return tab

    @property
    def url(self) -> str:
        return self._url

    async def cookies(self) -> list[dict[str, Any]]:
        """Those of the page and of its frames."""
        found: list[dict[str, Any]] = (await self.cdp.send("Network.getCookies"))["cookies"]
        return found

    async def hooks(self, name: str) -> list[Any]:
        """They were not there when the page loaded, and its timers are its owner's."""
        return []

    async def set_reduced_motion(self, reduced: bool) -> None:
        """Any change would end the owner's own emulation of it."""
        if not self._reduces_motion:
            await super().set_reduced_motion(reduced)

    async def snapshot(self, styles: Collection[str], *, with_boxes: bool) -> Snapshot:
        """On a really sharp screen, and under the browser's zoom, its boxes come in the screen's pixels."""
        snapshot, metrics = await super().snapshot(styles, with_boxes=with_boxes), await self.layout_metrics()
        ratio = metrics["visualViewport"]["clientWidth"] / metrics["cssVisualViewport"]["clientWidth"]
        for document in snapshot["documents"] if abs(ratio - 1) > 0.001 else ():
            for table in (document["layout"], document["textBoxes"]):
                table["bounds"] = [[side / ratio for side in box] for box in table["bounds"]]
            for name in ("scrollOffsetX", "scrollOffsetY"):
                document[name] /= ratio
        return snapshot

    async def quick_screenshot(self, scale: float = 1.0, metrics: Snapshot | None = None) -> tuple[Box, bytes]:
        """The browser would scale it by overriding the device metrics, so it is scaled here, and never up."""
        box, png = await super().quick_screenshot(self.setup.device.scale, metrics)
        if scale >= self.setup.device.scale:
            return box, png
        return box, await asyncio.to_thread(_resized, png, round(box.width * scale), round(box.height * scale))


def _resized(png: bytes, width: int, height: int) -> bytes:
    with Image.open(BytesIO(png)) as image:
        image.resize((width, height), Image.Resampling.BOX).save(smaller := BytesIO(), "PNG", compress_level=1)
    return smaller.getvalue()


Work = Callable[[AttachedTab], Coroutine[Any, Any, T]]


def run_attached(page: SyncPage, work: Work[T]) -> T:
    """For a page of Playwright's synchronous API."""
    cdp = page.context.new_cdp_session(page)
    try:
        return _on_another_thread(cdp.send, page.viewport_size, work)
    finally:
        with suppress(Error):  # the page has closed
            cdp.detach()


async def run_attached_async(page: Page, work: Work[T]) -> T:
    cdp = await page.context.new_cdp_session(page)
    try:
        return await run_over(cdp, page.viewport_size, work)
    finally:
        with suppress(Error):
            await cdp.detach()


async def run_over(session: object, size: Any, work: Work[T]) -> T:
    """``session`` has the ``send`` of Playwright's ``CDPSession``, which is all that an attached tab uses."""
    return await work(await AttachedTab.of(cast(CDPSession, session), size))


def _on_another_thread(send: Callable[..., Any], size: Any, work: Work[T]) -> T:
    """Runs asynchronous work on another thread, while this one, which synchronous Playwright needs, sends for it."""
    calls: queue.Queue[tuple[tuple[Any, ...], Future[Any]] | None] = queue.Queue()

    class Session:
        async def send(self, *arguments: Any) -> Any:
            answer: Future[Any] = Future()
            calls.put((arguments, answer))
            return await asyncio.wrap_future(answer)

    with ThreadPoolExecutor(1) as thread:
        result = thread.submit(asyncio.run, run_over(Session(), size, work))
        result.add_done_callback(lambda _: calls.put(None))
        for arguments, answer in iter(calls.get, None):
            if answer.set_running_or_notify_cancel():
                try:
                    answer.set_result(send(*arguments))
                except Exception as error:
                    answer.set_exception(error)
        return result.result()
