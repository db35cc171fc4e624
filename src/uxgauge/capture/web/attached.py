"""Measures a page that someone else's Playwright has open, through the browser's protocol alone."""

import asyncio
import base64
import queue
from collections.abc import Callable, Coroutine
from concurrent.futures import Future, ThreadPoolExecutor
from io import BytesIO
from typing import Any, TypeVar, cast

from PIL import Image
from playwright.async_api import CDPSession, Page

from uxgauge.capture.result import Captured
from uxgauge.capture.secrets import Secrets
from uxgauge.capture.web.axe import Axe
from uxgauge.capture.web.measuring import Measuring
from uxgauge.capture.web.tab import Tab
from uxgauge.config.plan import Setup
from uxgauge.model.devices import POINTER_FROM_WIDTH, Device
from uxgauge.model.errors import MeasureError
from uxgauge.model.scores import Failure
from uxgauge.model.screen import Cell, ScenarioKind
from uxgauge.runfolder import RunFolder

T = TypeVar("T")
_FACTS = """({
  touch: navigator.maxTouchPoints > 0, dark: matchMedia("(prefers-color-scheme: dark)").matches,
  width: innerWidth, height: innerHeight,
})"""


class _AttachedTab(Tab):
    async def hooks(self, name: str) -> list[Any]:
        """They were not there when the page loaded, and its timers are its owner's."""
        return []


async def capture_attached(
    cdp: CDPSession, size: Any, folder: RunFolder, scenario: str, kind: ScenarioKind
) -> Captured:
    """``size`` is Playwright's ``viewport_size``. The page is left as it was found."""
    facts = (await cdp.send("Runtime.evaluate", {"expression": _FACTS, "returnByValue": True}))["result"]["value"]
    width, height = ((size or facts)[side] for side in ("width", "height"))
    with Image.open(BytesIO(base64.b64decode((await cdp.send("Page.captureScreenshot"))["data"]))) as shot:
        device = Device(
            f"{width}x{height}", width, height, shot.width / width, facts["touch"] or width < POINTER_FROM_WIDTH
        )
    tab = _AttachedTab(cast(Page, None), cdp, Setup(device, theme="dark" if facts["dark"] else "light"))
    cell = Cell(device.name, scenario, theme=tab.setup.theme)
    await cdp.send("Page.enable")
    try:
        await tab.in_every_frame("probe.finishAnimations")
        stored = await Measuring(tab=tab, axe=Axe(tab), folder=folder, secrets=Secrets(), cell=cell, kind=kind).run()
    except MeasureError as error:
        return Captured("", [], None, [Failure(cell.id, str(error))])
    finally:
        await tab.set_text_size("default")
        await tab.set_reduced_motion(False)
        await tab.in_every_frame("probe.restore")
    return Captured("", [stored], None, [])


def served(send: Callable[..., Any], work: Callable[[CDPSession], Coroutine[Any, Any, T]]) -> T:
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
