"""Pauses requests in the browser's own network layer, and hands each to the context that it came from.

A page's or a context's interception misses shared workers, ``fetchLater`` and what a page sends as it closes.
"""

from __future__ import annotations

import asyncio
import base64
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from typing import Any

from msgspec import Struct
from playwright.async_api import Browser, CDPSession, Error

_KINDS = ("Document", "XHR", "Fetch", "EventSource", "Ping", "Image", "CSPViolationReport", "Other")
_PATTERNS = [*({"resourceType": kind} for kind in _KINDS), {"resourceType": "Script", "urlPattern": "*callback=*"}]
"""Styles, fonts, media and scripts other than JSONP only read. A development server has hundreds of them."""
OF_THE_TRANSFER = ("content-encoding", "content-length", "transfer-encoding")
OWN_ANSWER = "x-uxgauge-answer"
"""The header of an answer that comes from us, and from no server."""
BLOCKED_AFTER = 2.0
"""The seconds without an answer after which a page counts as blocked."""
FRAME_WAIT = 2.0
"""The seconds by which the news of an inner frame may follow its first request."""


class Reply(Struct, frozen=True):
    status: int
    headers: tuple[tuple[str, str], ...] = ()
    body: bytes = b""

    def header(self, name: str) -> str:
        return next((value for key, value in self.headers if key.lower() == name), "")


class Paused:
    """A request that waits to be sent, or its answer that waits to be passed on. The page may call it off meanwhile."""

    def __init__(self, network: _Network, event: dict[str, Any]) -> None:
        self._network, self._id, request = network, event["requestId"], event["request"]
        self.method: str = request["method"]
        self.url: str = request["url"]
        self.kind: str = event["resourceType"]
        self.frame: str = event.get("frameId", "")
        self.is_redirect = "redirectedRequestId" in event
        self.is_in_tab = False
        """It belongs to the top frame of a tab or of a pop-up."""
        self.headers = {name.lower(): value for name, value in request["headers"].items()}
        self.body = b"".join(base64.b64decode(each.get("bytes", "")) for each in request.get("postDataEntries", ()))
        heard = tuple((each["name"], each["value"]) for each in event.get("responseHeaders", ()))
        self.reply = Reply(event["responseStatusCode"], heard) if "responseStatusCode" in event else None
        """Without its body."""
        self.was_sent = self.reply is not None or "responseErrorReason" in event
        self.change: Callable[[Reply], Reply] | None = None
        """What is done to its answer, whoever gives that."""

    async def go_on(self, *, pause_answer: bool = False) -> None:
        if self.change and self.reply and self.reply.status < 300:
            headers = tuple(each for each in self.reply.headers if each[0].lower() not in OF_THE_TRANSFER)
            await self.answer(Reply(self.reply.status, headers, await self.reply_body()))
        else:
            pauses = pause_answer or (self.change and not self.was_sent)
            await self._send("Fetch.continueRequest", **({"interceptResponse": True} if pauses else {}))

    async def call_off(self) -> None:
        """A navigation that is called off leaves the page where it is."""
        await self._send("Fetch.failRequest", errorReason="Aborted")

    async def answer(self, reply: Reply) -> None:
        """The page may read the answer, whichever origin it asked."""
        reply = self.change(reply) if self.change else reply
        headers = [*reply.headers, (OWN_ANSWER, "1")]
        if origin := self.headers.get("origin"):
            allowed = {"access-control-allow-origin": origin, "access-control-allow-credentials": "true"}
            headers = [*(each for each in headers if each[0].lower() not in allowed), *allowed.items()]
        await self._send(
            "Fetch.fulfillRequest",
            responseCode=reply.status,
            responseHeaders=[{"name": name, "value": value} for name, value in headers],
            body=base64.b64encode(reply.body).decode(),
        )

    async def reply_body(self) -> bytes:
        """It waits for all of it."""
        found = await self._send("Fetch.getResponseBody")
        return base64.b64decode(found["body"]) if found.get("base64Encoded") else str(found.get("body", "")).encode()

    async def _send(self, method: str, **request: object) -> dict[str, Any]:
        try:
            return await self._network.cdp.send(method, {"requestId": self._id, **request})
        except Error:
            return {}


Handler = Callable[[Paused], Awaitable[None]]


class _Network:
    """One for each browser."""

    def __init__(self, cdp: CDPSession, strays: Handler) -> None:
        self.cdp, self._strays = cdp, strays
        self.handlers: dict[str, Handler] = {}
        """By the ids of their contexts."""
        self.owners: dict[str, tuple[str, bool]] = {}
        """For each frame and worker, its context's id and whether it is a tab."""

    async def hand_over(self, event: dict[str, Any]) -> None:
        paused = Paused(self, event)
        context, paused.is_in_tab = await self._owner(paused.frame)
        if paused.is_in_tab and (paused.method, paused.kind) == ("GET", "Other") and "networkId" not in event:
            return await paused.go_on()  # the protocol itself looks into the cache, for the text of a loaded file
        return await self.handlers.get(context, self._strays)(paused)

    async def _owner(self, frame: str) -> tuple[str, bool]:
        if frame and frame not in self.owners:
            try:
                target = (await self.cdp.send("Target.getTargetInfo", {"targetId": frame}))["targetInfo"]
                self.owners[frame] = target["browserContextId"], target["type"] == "page"
            except Error:  # an inner frame is no target, and its tab tells of it
                with suppress(TimeoutError):
                    async with asyncio.timeout(FRAME_WAIT):
                        while frame not in self.owners:
                            await asyncio.sleep(0.02)
        return self.owners.get(frame, ("", False))


_NETWORKS: dict[Browser, asyncio.Future[_Network]] = {}


def _forget(browser: Browser) -> None:
    del _NETWORKS[browser]


async def _intercept(browser: Browser, strays: Handler) -> _Network:
    browser.once("disconnected", _forget)
    network = _Network(await browser.new_browser_cdp_session(), strays)
    network.cdp.on("Fetch.requestPaused", network.hand_over)
    await network.cdp.send("Fetch.enable", {"patterns": _PATTERNS})
    return network


@asynccontextmanager
async def intercepting(browser: Browser, tab: CDPSession, handler: Handler, strays: Handler) -> AsyncIterator[None]:
    """``handler`` gets the requests of the tab's context. ``strays`` gets those whose sender has gone, for good."""
    if browser not in _NETWORKS:
        _NETWORKS[browser] = asyncio.ensure_future(_intercept(browser, strays))
    network = await asyncio.shield(_NETWORKS[browser])
    target = (await tab.send("Target.getTargetInfo"))["targetInfo"]
    context = target["browserContextId"]
    network.handlers[context], network.owners[target["targetId"]] = handler, (context, True)
    tab.on("Page.frameAttached", lambda frame: network.owners.update({frame["frameId"]: (context, False)}))
    try:
        yield
    finally:
        del network.handlers[context]
        network.owners = {frame: owner for frame, owner in network.owners.items() if owner[0] != context}


async def page_answers(tab: CDPSession) -> bool:
    """False while the page's thread is blocked, as it is by a synchronous request."""
    try:
        await asyncio.wait_for(tab.send("Runtime.evaluate", {"expression": "0"}), BLOCKED_AFTER)
    except (Error, TimeoutError):
        return False
    return True
