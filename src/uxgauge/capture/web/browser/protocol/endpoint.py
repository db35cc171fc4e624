"""Reaches one tab of a running Chromium by its DevTools address.

Playwright's own ``connect_over_cdp`` would attach to every tab, change its colour scheme and focus, dismiss its dialogs
and redirect the browser's downloads. Here the other tabs are only listed.
"""

import asyncio
import json
from collections.abc import AsyncIterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import asynccontextmanager, suppress
from http.client import HTTPConnection, HTTPException, HTTPSConnection
from typing import TypeVar
from urllib.parse import urlsplit

import msgspec
from msgspec import Struct
from playwright.async_api import Error
from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed, InvalidStatus, WebSocketException

from uxgauge.capture.web.browser.protocol.attach import NO_ANSWER, Work, run_over
from uxgauge.capture.web.browser.protocol.connection import GONE, Connection, Message, connection
from uxgauge.capture.web.browser.protocol.health import deadline
from uxgauge.config.attach import Attach
from uxgauge.model.errors import InputError, MeasureError
from uxgauge.model.urls import origin_of, public_url
from uxgauge.model.wording import shortened

T = TypeVar("T")
MOST_LISTED = 5
_WEB = ("http:", "https:", "file:", "data:", "blob:")


class _Target(Struct, frozen=True):
    targetId: str
    type: str
    url: str
    subtype: str = ""
    """Such as a page that is only prerendered."""


class _Listed(Struct, frozen=True):
    id: str


class _Version(Struct, frozen=True):
    webSocketDebuggerUrl: str


def run_in_open_tab(attach: Attach, seconds: float, work: Work[T]) -> tuple[str, T]:
    """The browser's version, and the work's result. ``seconds`` is how long the browser may take to let us in."""
    started: Future[asyncio.Task[tuple[str, T]]] = Future()

    async def run() -> tuple[str, T]:
        started.set_result(task := asyncio.create_task(_in_open_tab(attach, seconds, work)))
        return await task

    # A signal ends a loop on the main thread at once. On another thread, the work can still put the page back.
    with ThreadPoolExecutor(1) as thread:
        result = thread.submit(asyncio.run, run())
        try:
            return result.result()
        finally:
            with suppress(RuntimeError):  # it has ended already
                (task := started.result()).get_loop().call_soon_threadsafe(task.cancel)


async def _in_open_tab(attach: Attach, seconds: float, work: Work[T]) -> tuple[str, T]:
    async with _connected(attach.endpoint, seconds) as browser:
        try:
            async with deadline(seconds, NO_ANSWER):
                product = (await browser.send("Browser.getVersion"))["product"]
                if "/devtools/page/" not in attach.endpoint:
                    request = {"targetId": await _chosen(browser, attach, seconds), "flatten": True}
                    browser.session = (await browser.send("Target.attachToTarget", request))["sessionId"]
                # A tab in the background or in a covered window is painted only while it is cast. It cannot tell.
                await browser.send("Page.startScreencast", {"maxWidth": 8, "maxHeight": 8})
            return product.rpartition("/")[2], await run_over(browser, None, work)
        except Error as error:
            raise MeasureError(f"The tab could not be measured: {shortened(error.message, 200)}") from error


@asynccontextmanager
async def _connected(endpoint: str, seconds: float) -> AsyncIterator[Connection]:
    """No message quotes more of the endpoint than its origin, since its path and its query let anyone in."""
    try:
        url = endpoint if endpoint.startswith("ws") else await asyncio.to_thread(_socket_of, endpoint, seconds)
        socket = await connect(url, max_size=None, proxy=None, open_timeout=seconds, ping_interval=None)
    except (OSError, ValueError, HTTPException, WebSocketException, msgspec.DecodeError) as error:
        raise MeasureError(
            f"No Chromium answers at {origin_of(endpoint)}: {_cause(error)}. "
            "Start it with --remote-debugging-port and a --user-data-dir of its own."
        ) from None

    async def write(message: Message) -> None:
        try:
            await socket.send(json.dumps(message))
        except ConnectionClosed:
            raise Error(GONE) from None

    async with socket, connection(write, (json.loads(each) async for each in socket)) as opened:
        yield opened


def _cause(error: Exception) -> str:
    if isinstance(error, InvalidStatus):
        return f"the answer was HTTP {error.response.status_code}"
    if isinstance(error, OSError):
        return "it took too long" if isinstance(error, TimeoutError) else "the connection failed"
    return "something else is listening there"


def _socket_of(endpoint: str, seconds: float) -> str:
    """On the endpoint's own host, which a browser behind a tunnel or in a container does not know."""
    version = msgspec.json.decode(_get(endpoint, "version", seconds), type=_Version)
    own, told = urlsplit(endpoint), urlsplit(version.webSocketDebuggerUrl)
    scheme = own.scheme.replace("http", "ws")
    return own._replace(scheme=scheme, path=told.path, query=told.query or own.query).geturl()


def _get(endpoint: str, name: str, seconds: float) -> bytes:
    """One of the browser's JSON files. It follows no redirect."""
    url = urlsplit(endpoint)
    kind = HTTPSConnection if url.scheme in ("https", "wss") else HTTPConnection
    folder = url.path.partition("/devtools/")[0].rstrip("/").removesuffix("/json/version")
    client = kind(url.hostname or "", url.port, timeout=seconds)
    try:
        client.request("GET", f"{folder}/json/{name}{'?' * bool(url.query)}{url.query}")
        return client.getresponse().read()
    finally:
        client.close()


async def _chosen(browser: Connection, attach: Attach, seconds: float) -> str:
    """Of the tabs at the wanted address, the one that was last in front."""
    targets = msgspec.convert((await browser.send("Target.getTargets"))["targetInfos"], list[_Target])
    pages = [each for each in targets if each.type == "page" and not each.subtype]
    # A script may have filled a blank tab.
    tabs = [each for each in pages if each.url.startswith(_WEB)] or [p for p in pages if p.url == "about:blank"]
    if not tabs:
        raise MeasureError("No tab of that browser shows a web page.")
    wanted = [each for each in tabs if each.url == attach.tab] or [each for each in tabs if attach.matches(each.url)]
    if not wanted:
        raise InputError(f"No tab of that browser is at {public_url(attach.tab)}. Open that page first.")
    if len(wanted) == 1:
        return wanted[0].targetId
    with suppress(OSError, HTTPException, msgspec.DecodeError, StopIteration):
        listed = await asyncio.to_thread(_get, attach.endpoint, "list", seconds)
        recent = msgspec.json.decode(listed, type=list[_Listed])
        return next(each.id for each in recent if any(each.id == tab.targetId for tab in wanted))
    raise InputError(f"The browser does not say which tab is in front. Give its URL as the target: {_listed(wanted)}.")


def _listed(tabs: Sequence[_Target]) -> str:
    sites = list(dict.fromkeys(shortened(public_url(each.url), 80) for each in tabs))
    return ", ".join(sites[:MOST_LISTED]) + " and others" * (len(sites) > MOST_LISTED)
