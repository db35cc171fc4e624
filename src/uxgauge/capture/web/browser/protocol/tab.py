"""One page in a fresh browser context that emulates a device, with a way to run our code where the page cannot."""

from __future__ import annotations

import asyncio
import base64
import json
from collections.abc import AsyncIterator, Awaitable, Callable, Collection
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from functools import partial
from typing import Any, TypeVar
from urllib.parse import unquote, urlsplit

from msgspec.structs import replace
from playwright.async_api import Browser, CDPSession, Error, Frame, HttpCredentials, Page

from uxgauge.capture.web.browser.failures import Failures
from uxgauge.capture.web.browser.guard import WriteGuard, guard_strays
from uxgauge.capture.web.browser.known import Known
from uxgauge.capture.web.browser.launch import STARTING_SECONDS, close_quietly
from uxgauge.capture.web.browser.protocol.answers import SilentFrame, answer_of
from uxgauge.capture.web.browser.protocol.frames import Frames
from uxgauge.capture.web.browser.protocol.health import deadline
from uxgauge.capture.web.browser.protocol.large import send_large
from uxgauge.capture.web.browser.protocol.network import Handler, intercepting, page_answers
from uxgauge.capture.web.browser.protocol.world import OtherOrigin, World
from uxgauge.capture.web.browser.proxy import elsewhere, own_proxy
from uxgauge.capture.web.page.scripts import Script, hooks_script
from uxgauge.config.plan import Plan, Setup
from uxgauge.model.devices import Device
from uxgauge.model.errors import MeasureError
from uxgauge.model.geometry import Box
from uxgauge.model.urls import origin_of
from uxgauge.readers.dom.ax import AxNodes
from uxgauge.readers.dom.tree import Snapshot

T = TypeVar("T")
_FONT_SIZES = {"default": {"standard": 16, "fixed": 13}, "enlarged": {"standard": 32, "fixed": 26}}
_PHONE_AGENT = (
    "Mozilla/5.0 (Linux; Android 10; K) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/{} Mobile Safari/537.36"
)


class Tab:
    def __init__(self, page: Page, cdp: CDPSession, setup: Setup, guard: WriteGuard | None = None) -> None:
        self.page, self.cdp, self.setup = page, cdp, setup
        self.guard = guard or WriteGuard()
        """That of a page which the caller owns hears of no request, so such a page must get no key and no resize."""
        self.failures, self.known = Failures(), Known()
        self._worlds: dict[tuple[str, str], World] = {}
        self._frames = Frames(cdp)
        self._silent: set[tuple[Frame, str]] = set()
        """The inner frames that have left a call of Playwright's unanswered, each with its address at the time."""

    @property
    def url(self) -> str:
        return self.page.url

    async def worlds(self) -> list[World]:
        """Our isolated world in each frame that answers, the page's own first."""
        worlds = []
        for frame in await self._frames.all():
            try:
                worlds.append(await self._world(frame))
            except Error:
                if not worlds:
                    raise
        return [world for world in worlds if not world.is_silent]

    async def _world(self, frame: dict[str, Any]) -> World:
        key = frame["id"], frame["loaderId"]
        if key not in self._worlds:
            self._worlds[key] = await World.create(self.cdp, frame["id"], is_inner="parentId" in frame)
        return self._worlds[key]

    def forget_worlds(self) -> None:
        self._worlds.clear()
        self._frames.forget()

    async def watch_frames(self) -> None:
        await self._frames.watch()

    async def main_world(self) -> World:
        """Our isolated world in the page's own frame."""
        return await self._world((await self._frames.all())[0])

    async def call(self, script: Script, function: str, *arguments: object) -> Any:
        """What one of the script's functions returns in the page's own frame."""
        return await (await self.main_world()).call(script, function, *arguments)

    async def call_on(self, backend_id: int, script: Script, function: str, *arguments: object) -> Any:
        """As ``call``, with a node of the snapshot as the first argument. It may lie in any frame or shadow root."""
        *others, last = await self.worlds()
        for world in others:
            with suppress(OtherOrigin):
                return await world.call_on(backend_id, script, function, *arguments)
        return await last.call_on(backend_id, script, function, *arguments)

    async def in_own_world(self, function: str, argument: str) -> Any:
        """What a function's source returns where the page's own scripts run. The page may have forged it."""
        request = {"expression": f"({function.rstrip().removesuffix(';')})({json.dumps(argument)})"}
        return (await self.cdp.send("Runtime.evaluate", request))["result"].get("value")

    async def in_every_frame(self, script: Script, function: str, *arguments: object) -> list[Any]:
        """What the function returns in each frame. A frame that has gone is passed over; the page itself is not."""
        page, *frames = await self.worlds()
        answers = [await page.call(script, function, *arguments)]
        for world in frames:
            with suppress(Error):
                answers.append(await world.call(script, function, *arguments))
        return answers

    async def ask_frames(self, ask: Callable[[Frame], Awaitable[T]]) -> list[T]:
        """What calls of Playwright's give in each frame, the page's own first. A silent frame is asked only once."""

        async def answers(frame: Frame) -> list[T]:
            place = frame, frame.url
            try:
                return [await answer_of(self.cdp, ask(frame), is_inner=frame.parent_frame is not None)]
            except SilentFrame:
                self._silent.add(place)
                return []

        # Evaluation in a frame that has not begun to load never returns.
        frames = [each for each in self.page.frames if each.url and (each, each.url) not in self._silent]
        return [answer for each in await asyncio.gather(*map(answers, frames)) for answer in each]

    async def hooks(self, name: str) -> list[Any]:
        """Calls one of the hooks that run in the page's own world, in each frame that runs scripts."""

        async def call(frame: Frame) -> Any:
            with suppress(Error):
                return await frame.evaluate("name => window[Symbol.for('uxgauge')]?.[name]()", name)
            return None

        return [answer for answer in await self.ask_frames(call) if answer]

    async def accessibility_trees(self) -> list[AxNodes]:
        """The nodes of each frame, the page's own first."""
        trees: list[AxNodes] = []
        await self.cdp.send("Accessibility.enable")
        for world in await self.worlds():
            try:
                tree = await send_large(self.cdp, "Accessibility.getFullAXTree", {"frameId": world.frame_id})
                trees.append(tree["nodes"])
            except Error:
                if not trees:
                    raise
        await self.cdp.send("Accessibility.disable")  # or each later layout would update the trees
        return trees

    async def layout_metrics(self) -> Snapshot:
        """The page's box and its two viewports, counted as the page's scripts and the snapshot count.

        A wide page that runs from right to left begins left of 0. The browser counts the layout viewport, the page's
        box and a screenshot's clip from that left edge.
        """
        metrics: dict[str, Any] = await self.cdp.send("Page.getLayoutMetrics")
        visual, fixed = metrics["cssVisualViewport"], metrics["cssLayoutViewport"]
        overhang = int(fixed["pageX"] + visual["offsetX"] - visual["pageX"])
        fixed["pageX"] -= overhang
        metrics["cssContentSize"]["x"] = -overhang
        return metrics

    async def snapshot(self, styles: Collection[str], *, with_boxes: bool) -> Snapshot:
        """Every node of every frame with these computed styles. ``with_boxes`` adds paint order and scroll sizes."""
        request = {"computedStyles": list(styles), "includePaintOrder": with_boxes, "includeDOMRects": with_boxes}
        return await send_large(self.cdp, "DOMSnapshot.captureSnapshot", request)

    async def free_memory(self) -> None:
        await self.cdp.send("HeapProfiler.collectGarbage")

    async def screenshot(self) -> bytes:
        """The viewport as a PNG at the device's own resolution."""
        return base64.b64decode((await self.cdp.send("Page.captureScreenshot", {"optimizeForSpeed": True}))["data"])

    async def quick_screenshot(self, scale: float = 1.0, metrics: Snapshot | None = None) -> tuple[Box, bytes]:
        """Where the viewport is, and a PNG of it at ``scale`` pixels to the point. A small one is much quicker."""
        metrics = metrics or await self.layout_metrics()
        device, visual = self.setup.device, metrics["cssVisualViewport"]
        zoom, left = visual.get("scale", 1.0), visual["pageX"] - metrics["cssContentSize"]["x"]
        request: dict[str, Any] = {"optimizeForSpeed": True}
        if device.scale != scale:
            size = {"width": round(device.width / zoom), "height": round(device.height / zoom)}
            request["clip"] = {"x": left, "y": visual["pageY"], **size, "scale": zoom * scale / device.scale}
        box = Box(visual["pageX"] * zoom, visual["pageY"] * zoom, device.width, device.height).rounded()
        return box, base64.b64decode((await self.cdp.send("Page.captureScreenshot", request))["data"])

    async def part_screenshot(self, part: Box, metrics: Snapshot) -> bytes:
        """A PNG of a part of the page that is on the screen, at one pixel to the point."""
        zoom = metrics["cssVisualViewport"].get("scale", 1.0)
        clip = {name: getattr(part, name) / zoom for name in ("x", "y", "width", "height")}
        clip["x"] -= metrics["cssContentSize"]["x"]
        request = {"optimizeForSpeed": True, "clip": clip | {"scale": zoom / self.setup.device.scale}}
        return base64.b64decode((await self.cdp.send("Page.captureScreenshot", request))["data"])

    async def set_device(self, device: Device) -> None:
        """Resizes the viewport. A raw screenshot ignores the scale unless this very connection has set it."""
        metrics = {"width": device.width, "height": device.height, "deviceScaleFactor": device.scale}
        screen = {"screenWidth": device.width, "screenHeight": device.height, "mobile": device.touch}
        await self.cdp.send("Emulation.setDeviceMetricsOverride", metrics | screen)
        self.setup = replace(self.setup, device=device)

    async def set_text_size(self, size: str) -> None:
        """As the browser's own setting does: text in ``rem`` follows it and text in ``px`` does not."""
        await self.cdp.send("Page.setFontSizes", {"fontSizes": _FONT_SIZES[size]})

    async def set_reduced_motion(self, reduced: bool) -> None:
        features = [{"name": "prefers-reduced-motion", "value": "reduce" if reduced else ""}]
        await self.cdp.send("Emulation.setEmulatedMedia", {"features": features})

    async def set_safe_area(self, *, applies: bool) -> None:
        device = self.setup.device
        insets = {"top": device.safe_top, "bottom": device.safe_bottom} if applies else {}
        with suppress(Error):  # older browsers lack the command, and lay the page out without insets
            await self.cdp.send("Emulation.setSafeAreaInsetsOverride", {"insets": insets})


def credentials_in(urls: Collection[str]) -> HttpCredentials | None:
    """Left in the address, they would make the page's own ``fetch`` of a relative URL fail."""
    for url in urls:
        if (parts := urlsplit(url)).username is not None:
            return {
                "username": unquote(parts.username),
                "password": unquote(parts.password or ""),
                "origin": origin_of(url),
            }
    return None


@asynccontextmanager
async def open_tab(
    browser: Browser,
    setup: Setup,
    plan: Plan,
    urls: Collection[str],
    guard: WriteGuard,
    *,
    state: Any,
    intercepts: bool,
    before_guard: Callable[[Handler], Handler] = lambda handler: handler,
) -> AsyncIterator[Tab]:
    """``state`` is a storage state of Playwright's. A service worker would get around whatever ``intercepts``."""
    device, any_port = setup.device, not plan.sealed
    async with AsyncExitStack() as stack:
        proxy = await stack.enter_async_context(
            own_proxy(urls, offline=plan.offline, any_port=any_port, holds_socket=guard.holds_socket)
        )
        interception = await stack.enter_async_context(AsyncExitStack())  # it outlasts the context
        async with deadline(STARTING_SECONDS, "The browser opened no tab"):
            context = await browser.new_context(
                viewport={"width": device.width, "height": device.height},
                device_scale_factor=device.scale,
                is_mobile=device.touch,
                has_touch=device.touch,
                user_agent=_PHONE_AGENT.format(browser.version) if device.touch else None,
                color_scheme="dark" if setup.theme == "dark" else "light",
                locale="en-US",
                timezone_id="UTC",
                accept_downloads=False,
                storage_state=state,
                service_workers="block" if intercepts or plan.sealed else "allow",
                http_credentials=credentials_in(urls),
                proxy=proxy,
            )
            stack.push_async_callback(close_quietly, context)
            stack.push_async_callback(guard.close)
            await context.add_init_script(hooks_script())
            if plan.offline:
                await context.route(elsewhere(urls, any_port=any_port), lambda route: route.abort("blockedbyclient"))
            page = await context.new_page()
            page.on("popup", lambda popup: popup.close())
            tab = Tab(page, await context.new_cdp_session(page), setup, guard)
            await interception.enter_async_context(
                intercepting(browser, tab.cdp, before_guard(guard.decide), guard_strays)
            )
            await guard.watch(page, partial(page_answers, tab.cdp))
            tab.failures.watch(page, elsewhere(urls, any_port=any_port) if plan.offline else None)
            await tab.set_device(device)
            await tab.watch_frames()
            await tab.set_text_size(setup.text_size)
            await tab.set_safe_area(applies=True)
        async with _until_it_crashes(page):
            yield tab


@asynccontextmanager
async def _until_it_crashes(page: Page) -> AsyncIterator[None]:
    """A call through the protocol to a page that has crashed is never answered, so the block is cut short instead."""
    try:
        async with asyncio.timeout(None) as alive:

            def cut_short(_: Page) -> None:
                with suppress(RuntimeError):  # the block has ended already
                    alive.reschedule(0)

            page.on("crash", cut_short)
            page.on("close", cut_short)
            yield
    except TimeoutError:
        if not alive.expired():
            raise
        raise MeasureError("The page crashed or closed its tab. It may have run out of memory.") from None
