"""The styles, scripts, fonts and pictures that were slow to come, kept for a page's later cells and states."""

import asyncio
import re
from collections import defaultdict
from contextlib import suppress
from functools import partial
from http import HTTPStatus

from playwright.async_api import Error, Page, Request, Route

from uxgauge.capture.web.browser.fetched import BODY_SECONDS, may_act
from uxgauge.capture.web.browser.protocol.network import OF_THE_TRANSFER, OWN_ANSWER, Reply

SLOW_MS = 50
"""A quicker download costs less than handing its bytes to the browser does."""
MOST_BYTES = 50_000_000
_KINDS = ("stylesheet", "script", "font", "image")
_SAME_FOR_ALL = {"", "accept", "accept-encoding", "accept-language", "origin", "user-agent"}
"""Of the request's headers that an answer may vary with. These are the same for all phones, and for all desktops."""


class Downloads:
    def __init__(self) -> None:
        self._kept: dict[bool, dict[str, Reply]] = defaultdict(dict)
        """By whether a phone asked, and by the URL."""
        self._slow: dict[Page, list[Request]] = defaultdict(list)
        self._bytes = 0

    def watch(self, page: Page) -> None:
        def finished(request: Request) -> None:
            if request.resource_type in _KINDS and request.timing["responseEnd"] > SLOW_MS:
                self._slow[page].append(request)

        page.on("requestfinished", finished)

    async def keep(self, page: Page, *, is_phone: bool) -> None:
        """Call it once the page's timings are taken, which reading its files would spoil."""
        due = (each for each in self._slow.pop(page, ()) if each.url not in self._kept[is_phone])
        with suppress(TimeoutError):
            await asyncio.wait_for(asyncio.gather(*(self._keep(each, is_phone) for each in due)), BODY_SECONDS)

    async def serve(self, page: Page, *, is_phone: bool) -> None:
        if kept := dict(self._kept[is_phone]):
            await page.context.route(re.compile(f"^(?:{'|'.join(map(re.escape, kept))})$"), partial(_answer, kept))

    async def _keep(self, request: Request, is_phone: bool) -> None:
        with suppress(Error):
            response = await request.response()
            if not (response and response.status == HTTPStatus.OK) or may_act(request.url) or self._bytes > MOST_BYTES:
                return
            headers, body = await response.all_headers(), await response.body()
            varies = {each.strip() for each in headers.get("vary", "").lower().split(",")} - _SAME_FOR_ALL
            is_own = "set-cookie" in headers or OWN_ANSWER in headers or "no-store" in headers.get("cache-control", "")
            is_recoded = request.resource_type in ("stylesheet", "script") and not _is_as_sent(body, headers)
            if not (varies or is_own or is_recoded):
                own = tuple(each for each in headers.items() if each[0] not in OF_THE_TRANSFER)
                self._kept[is_phone][request.url] = Reply(response.status, own, body)
                self._bytes += len(body)


def _is_as_sent(body: bytes, headers: dict[str, str]) -> bool:
    """The browser hands a text over as UTF-8 without a byte order mark, however it came."""
    if "content-length" in headers and "content-encoding" not in headers:
        return headers["content-length"] == str(len(body))
    return body.isascii() or "utf-8" in headers.get("content-type", "").lower()


async def _answer(kept: dict[str, Reply], route: Route) -> None:
    request = route.request
    if request.resource_type in _KINDS and (reply := kept.get(request.url)):
        await route.fulfill(status=reply.status, headers=dict(reply.headers), body=reply.body)
    else:
        await route.fallback()
