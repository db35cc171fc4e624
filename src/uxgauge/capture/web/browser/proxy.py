"""A proxy of our own for each context, for what the browser's interception does not see.

Every WebSocket goes through it, so that the write guard can hold back its messages. Offline, so does all that is not
for the app, and the proxy hangs up. Playwright's routes would miss sockets, shared workers, prefetches and redirects.
"""

import asyncio
import re
from collections.abc import AsyncIterator, Callable, Collection
from contextlib import asynccontextmanager, closing, suppress
from urllib.parse import SplitResult, urlsplit
from urllib.request import getproxies, proxy_bypass

from playwright.async_api import ProxySettings

from uxgauge.capture.web.browser.server import LOOPBACK
from uxgauge.model.urls import host_of, is_loopback

Streams = tuple[asyncio.StreamReader, asyncio.StreamWriter]
_END_OF_HEAD = b"\r\n\r\n"
_PIECE = 65_536
_TLS_HANDSHAKE = b"\x16"
_OFFERS_HTTP_2 = b"\x02h2\x08http/1.1"
"""Chromium says so in the greeting of each TLS connection that is not for a WebSocket."""


def elsewhere(urls: Collection[str], *, any_port: bool) -> re.Pattern[str]:
    """Matches each URL that is not on the host of one of these."""
    allowed = "|".join(re.escape(_place(url, any_port)) + (r"(:\d+)?" if any_port else "") for url in urls)
    return re.compile(rf"^https?://(?!([^/]*@)?({allowed})/)", re.IGNORECASE)


def _place(url: str, any_port: bool) -> str:
    place = urlsplit(url).netloc.rpartition("@")[2]
    place = place if place.isascii() else place.encode("idna").decode()
    return re.sub(r":\d+$", "", place) if any_port else place


@asynccontextmanager
async def own_proxy(
    urls: Collection[str], *, offline: bool, any_port: bool, holds_socket: Callable[[str], bool]
) -> AsyncIterator[ProxySettings]:
    """``holds_socket`` is asked with a socket's URL before each message. The user's own proxy still counts."""
    proxy = _Proxy(elsewhere(urls, any_port=any_port) if offline else None, holds_socket)
    direct = [_place(url, any_port) for url in urls if not _users_proxy(url)]
    if not (offline or getproxies().keys() & {"http", "https", "all"}):
        direct = ["*"]
    bypass = (f"{scheme}://{place}" for place in dict.fromkeys(direct) for scheme in ("http", "https"))
    with closing(await asyncio.start_server(proxy.serve, LOOPBACK, 0)) as server, closing(proxy):
        address = f"http://{LOOPBACK}:{server.sockets[0].getsockname()[1]}"
        yield {"server": address, "bypass": ",".join(["<-loopback>", *bypass])}


def _users_proxy(url: str) -> SplitResult | None:
    proxies = getproxies()
    proxy = proxies.get(urlsplit(url).scheme) or proxies.get("all")
    if not proxy or is_loopback(url) or proxy_bypass(host_of(url)):
        return None
    return urlsplit(proxy if "://" in proxy else f"http://{proxy}")


class _Proxy:
    def __init__(self, off_limits: re.Pattern[str] | None, holds_socket: Callable[[str], bool]) -> None:
        self._off_limits, self._holds_socket = off_limits, holds_socket
        self._connections: set[asyncio.Task[None]] = set()

    def serve(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        self._connections.add(task := asyncio.create_task(self._serve(reader, writer)))
        task.add_done_callback(self._connections.discard)

    def close(self) -> None:
        for task in self._connections:
            task.cancel()

    async def _serve(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        with closing(writer), suppress(OSError, ValueError, EOFError, asyncio.LimitOverrunError):
            head = await reader.readuntil(_END_OF_HEAD)
            method, target, _ = head.decode("latin-1").split(" ", 2)
            url = f"https://{target}/" if method == "CONNECT" else target
            if self._off_limits and self._off_limits.match(url):
                return None
            (answers, onward), is_proxy = await _connect(url)
            with closing(onward):
                if method == "CONNECT":
                    onward.write(head * is_proxy)
                    writer.write(await answers.readuntil(_END_OF_HEAD) if is_proxy else b"HTTP/1.1 200 OK\r\n\r\n")
                    return await self._tunnel(target, (reader, writer), (answers, onward))
                onward.write(head if is_proxy else re.sub(rb"http://[^/ ]+", b"", head, count=1))
                asking = asyncio.ensure_future(_copy(reader, onward))
                try:  # the browser must not use this connection again, perhaps for another host
                    writer.write(_closing_head(await answers.readuntil(_END_OF_HEAD)))
                    await _copy(answers, writer)
                finally:
                    asking.cancel()

    async def _tunnel(self, place: str, browser: Streams, server: Streams) -> None:
        """A socket whose message is held back is cut for good, but the page is not told, or it would show an error."""
        data = await browser[0].readexactly(5)
        if is_tls := data.startswith(_TLS_HANDSHAKE):
            data += await browser[0].readexactly(int.from_bytes(data[3:]))
        is_socket, url = _OFFERS_HTTP_2 not in data, f"{'https' if is_tls else 'http'}://{place}/"

        async def answer() -> None:
            await _copy(server[0], browser[1])
            browser[1].close()

        answering = asyncio.ensure_future(answer())
        try:
            while data and not (is_socket and self._holds_socket(url)):
                server[1].write(data)
                await server[1].drain()
                data = await browser[0].read(_PIECE)
        finally:
            answering.cancel()
        while await browser[0].read(_PIECE):
            pass


async def _connect(url: str) -> tuple[Streams, bool]:
    """To the URL's host, or to the user's HTTP proxy, and whether it is that."""
    parts, proxy = urlsplit(url), _users_proxy(url)
    host, port = parts.hostname or "", parts.port or 80
    if proxy is None:
        return await asyncio.open_connection("localhost" if host.endswith(".localhost") else host, port), False
    if proxy.scheme.startswith("socks"):
        from python_socks.async_.asyncio import Proxy

        socks = Proxy.from_url(proxy._replace(scheme="socks4" if "4" in proxy.scheme else "socks5").geturl())
        return await asyncio.open_connection(sock=await socks.connect(host, port)), False
    is_tls = proxy.scheme == "https"
    return await asyncio.open_connection(proxy.hostname, proxy.port or (443 if is_tls else 80), ssl=is_tls), True


def _closing_head(head: bytes) -> bytes:
    return re.sub(rb"(?im)^(?:proxy-)?connection:.*\n", b"", head)[:-2] + b"Connection: close\r\n\r\n"


async def _copy(source: asyncio.StreamReader, sink: asyncio.StreamWriter) -> None:
    with suppress(OSError):
        while data := await source.read(_PIECE):
            sink.write(data)
            await sink.drain()
