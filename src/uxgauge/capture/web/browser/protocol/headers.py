"""Adds a login's headers to the requests that go to the app's own origin."""

import re
from collections.abc import Sequence
from typing import Any

from playwright.async_api import Error

from uxgauge.capture.web.browser.protocol.tab import Tab
from uxgauge.model.urls import origin_of


async def send_headers(tab: Tab, origin: str, headers: Sequence[tuple[str, str]]) -> None:
    """Playwright's own header overrides follow a redirect to another site. The protocol's stop at each hop."""
    ours = {name.lower() for name, _ in headers}

    async def add(paused: dict[str, Any]) -> None:
        request: dict[str, Any] = {"requestId": paused["requestId"]}
        if origin_of(paused["request"]["url"]) == origin:
            theirs = [pair for pair in paused["request"]["headers"].items() if pair[0].lower() not in ours]
            request["headers"] = [{"name": name, "value": value} for name, value in (*theirs, *headers)]
        try:
            await tab.cdp.send("Fetch.continueRequest", request)
        except Error:  # the page has dropped the request, or has closed
            return

    tab.cdp.on("Fetch.requestPaused", add)
    await tab.cdp.send("Fetch.enable", {"patterns": [{"urlPattern": re.sub(r"([*?\\])", r"\\\1", origin) + "/*"}]})
