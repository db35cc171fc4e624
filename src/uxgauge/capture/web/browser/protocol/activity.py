"""What a page asks of the network and of the browser in answer to input.

It listens on the connection that calls into the page, so what a script has set off is known when a later call returns.
"""

from __future__ import annotations

import asyncio
from contextlib import suppress
from typing import Any

from uxgauge.capture.web.browser.protocol.tab import Tab

REQUEST_SECONDS = 8
"""A request that takes longer may be a long poll, and is done without."""
_DECORATION = frozenset({"Image", "Font", "Media", "Manifest", "Prefetch"})
_ENDLESS = frozenset({"Ping", "EventSource", "Media"})


class Activity:
    def __init__(self, tab: Tab) -> None:
        self._tab = tab
        self._open: dict[str, tuple[str, str]] = {}
        self._kinds: dict[str, str] = {}
        self._has_ended = False
        self.effects: set[str] = set()

    @classmethod
    async def watch(cls, tab: Tab) -> Activity:
        activity, cdp = cls(tab), tab.cdp
        cdp.on("Network.requestWillBeSent", activity._began)
        cdp.on("Network.responseReceived", activity._answered)
        cdp.on("Network.loadingFinished", activity._ended)
        cdp.on("Network.loadingFailed", activity._failed)
        for event, effect in (
            ("Network.webSocketCreated", "socket"),
            ("Network.webSocketFrameSent", "socket"),
            ("Page.javascriptDialogOpening", "asked"),
            ("Page.fileChooserOpened", "asked"),
            ("Page.windowOpen", "asked"),
        ):
            cdp.on(event, lambda _, effect=effect: activity.effects.add(effect))
        await cdp.send("Network.enable", {"maxTotalBufferSize": 0, "maxResourceBufferSize": 0})
        await cdp.send("Page.setInterceptFileChooserDialog", {"enabled": True})
        return activity

    def take(self) -> set[str]:
        """Since the last call: ``request``, ``failed`` for one that failed, ``socket``, and ``asked`` of the user."""
        effects, self.effects = self.effects, set()
        return effects

    async def replies(self) -> bool:
        """Waits for those that the guard does not hold back. Says whether any has come since the last call."""
        with suppress(TimeoutError):
            async with asyncio.timeout(REQUEST_SECONDS):
                while set(self._open.values()) - self._tab.guard.unanswered:
                    await asyncio.sleep(0.01)
        self._open = {id: each for id, each in self._open.items() if each in self._tab.guard.unanswered}
        has_ended, self._has_ended = self._has_ended, False
        return has_ended

    def _began(self, event: dict[str, Any]) -> None:
        request, kind = event["request"], event.get("type", "")
        if request["url"].startswith("http"):
            self._kinds[event["requestId"]] = kind
            self.effects |= {"request"} if kind not in _DECORATION else set()
            if kind not in _ENDLESS and event.get("loaderId"):  # the end of a worker's script is told to the worker
                self._open[event["requestId"]] = request["method"], request["url"]

    def _answered(self, event: dict[str, Any]) -> None:
        if event["response"]["status"] >= 400:
            self._failed(event)
        elif event["response"]["mimeType"] == "text/event-stream" or event["response"]["status"] == 204:
            self._ended(event)

    def _failed(self, event: dict[str, Any]) -> None:
        if self._kinds.get(event["requestId"], "Ping") not in _DECORATION | _ENDLESS:
            self.effects.add("failed")
        self._ended(event)

    def _ended(self, event: dict[str, Any]) -> None:
        self._has_ended |= self._open.pop(event["requestId"], None) is not None
