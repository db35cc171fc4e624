"""An empty page on the app's own origin, from which its other pages can be fetched."""

import base64
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from playwright.async_api import Error

from uxgauge.capture.web.browser.protocol.tab import Tab

_BLANK = {
    "responseCode": 200,
    "responseHeaders": [{"name": "Content-Type", "value": "text/html"}],
    "body": base64.b64encode(b'<!doctype html><link rel="icon" href="data:,">').decode(),
}


async def blank_pages(tab: Tab, on_answer: Callable[[int, dict[str, str]], None]) -> None:
    """From now on the tab shows an empty page for whatever a server answers.

    The request is really made, since a browser keeps a page that came from nowhere out of private networks.
    ``on_answer`` hears the status and the headers of each answer, since the browser hides a redirect from scripts.
    """
    cdp = await tab.page.context.new_cdp_session(tab.page)  # the tab's own may be adding a login's headers

    async def answer(paused: dict[str, Any]) -> None:
        request = {"requestId": paused["requestId"]}
        headers = {each["name"].lower(): each["value"] for each in paused.get("responseHeaders", ())}
        on_answer(paused.get("responseStatusCode", 0), headers)
        with suppress(Error):  # the request was called off, or the tab has closed
            if paused["resourceType"] == "Document" and "responseErrorReason" not in paused:
                await cdp.send("Fetch.fulfillRequest", request | _BLANK)
            else:
                await cdp.send("Fetch.continueRequest", request)

    cdp.on("Fetch.requestPaused", answer)
    await cdp.send("Fetch.enable", {"patterns": [{"requestStage": "Response"}]})
