"""What a page asks the network for, and what it writes to the console."""

import time
from collections import Counter
from collections.abc import Callable, Container, Iterable

from playwright.async_api import ConsoleMessage, Error, Page, Request, Response, WebSocket

from uxgauge.capture.web.browser.server import OWN_REDIRECT
from uxgauge.model.text import well_formed
from uxgauge.model.urls import host_of, public_url, with_public_urls
from uxgauge.model.wording import shortened

MESSAGE_LIMIT = 4000
RECORD_LIMIT = 2000
"""For each cell, of errors and of other messages. A page that logs in a loop would otherwise fill the disk."""
_ENDLESS = frozenset({"eventsource", "websocket", "media", "ping", "manifest"})
_BLOCKING = frozenset({"script", "stylesheet"})


class Requests:
    """The requests that are still open, and the answer to the page's own."""

    def __init__(self, page: Page) -> None:
        self._page = page
        self.open: dict[Request, None] = {}
        self.streams: set[Request] = set()
        """The event streams that the page reads through ``fetch``. They may never end."""
        self.silent_sockets: set[WebSocket] = set()
        """Those that have sent nothing yet, a worker's included."""
        self.last_activity = time.monotonic()
        self.document: Response | None = None
        self.failure = ""
        self.moved_to = ""
        """The address at which our own server has the page that was asked for, if that differs."""
        self.preloaded: set[str] = set()
        """The URLs of scripts that the page loads ahead of time, and has its content without."""
        self._of_workers: set[str] = set()
        self._given_up: Counter[str] = Counter()
        page.on("request", self._began)
        page.on("response", self._answered)
        page.on("requestfinished", self._ended)
        page.on("requestfailed", self._ended)
        page.on("websocket", self._connected)

    def blocking(self) -> Request | None:
        """An open request without which the page is not itself: its document, or its own script or style sheet."""
        host = host_of(self._page.url)
        return next(
            (
                request
                for request in self.open
                if self._is_page(request) or (host_of(request.url) == host and self._is_needed(request))
            ),
            None,
        )

    def _is_needed(self, request: Request) -> bool:
        if request.headers.get("referer") in self._of_workers:
            self._of_workers.add(request.url)
        return request.resource_type in _BLOCKING and request.url not in self._of_workers | self.preloaded

    def hear_of_workers(self, workers: Iterable[tuple[str, bool]]) -> None:
        """Each worker's script, and whether the browser will never report the end of that request."""
        unheard: Counter[str] = Counter()
        for url, is_unheard in workers:
            self._of_workers.add(url)
            unheard[url] += is_unheard
        for request in list(self.open):
            if self._given_up[request.url] < unheard[request.url]:
                self._given_up[request.url] += 1
                del self.open[request]

    def pass_over(self, held: Container[tuple[str, str]]) -> None:
        """By their methods and URLs, the requests that the write guard leaves without an answer."""
        self.open = {each: None for each in self.open if (each.method, each.url) not in held}

    def _is_page(self, request: Request) -> bool:
        return request.is_navigation_request() and request.frame is self._page.main_frame

    def _began(self, request: Request) -> None:
        if self._is_page(request):
            self.open.clear()
            self.streams.clear()
            self.silent_sockets.clear()
            self._given_up.clear()
        if request.resource_type not in _ENDLESS and request.url.startswith("http"):
            self.open[request] = None
            self.last_activity = time.monotonic()

    def _connected(self, socket: WebSocket) -> None:
        def heard(_: object) -> None:
            self.silent_sockets.discard(socket)
            self.last_activity = time.monotonic()

        self.silent_sockets.add(socket)
        socket.once("framereceived", heard)
        socket.once("close", heard)

    def _answered(self, response: Response) -> None:
        if self._is_page(response.request):
            if OWN_REDIRECT in response.headers and (self.document is None or OWN_REDIRECT in self.document.headers):
                self.moved_to = response.headers["location"]
            self.document, self.failure = response, ""
        elif response.headers.get("content-type", "").startswith("text/event-stream") and response.request in self.open:
            self._ended(response.request)
            self.streams.add(response.request)

    def _ended(self, request: Request) -> None:
        self.streams.discard(request)
        if request in self.open:
            del self.open[request]
            self.last_activity = time.monotonic()
            if self._is_page(request) and request.failure and "ERR_ABORTED" not in request.failure:
                self.failure = f"{public_url(request.url)} ({request.failure})"


class Console:
    """Console messages and uncaught errors, as the records of ``console.log``. URLs lose what could be a secret."""

    def __init__(
        self, page: Page, cell: str, is_injected: Callable[[str, str], bool] = lambda text, url: False
    ) -> None:
        """``is_injected`` tells the errors that only report a failure which the scenario itself brings about."""
        self._cell, self._is_injected = cell, is_injected
        self._counts = {True: 0, False: 0}
        self._listening = True
        self.records: list[dict[str, object]] = []
        page.on("console", self._message)
        page.on("pageerror", self._error)

    def stop(self) -> None:
        """What follows is the measuring's doing, not the page's."""
        self._listening = False

    def _message(self, message: ConsoleMessage) -> None:
        where = message.location
        location = {"url": public_url(where.get("url", ""))[:MESSAGE_LIMIT], "lineNumber": where.get("lineNumber", 0)}
        is_ours = message.type == "error" and self._is_injected(message.text, where.get("url", ""))
        self._add(message.type, message.text, location=location, **{"injected": True} if is_ours else {})

    def _error(self, error: Error) -> None:
        text = f"{error.name}: {error.message}" if error.name else error.message
        self._add("pageerror", text, location={}, stack=_safe(error.stack or ""))

    def _add(self, level: str, text: str, **details: object) -> None:
        is_error = level in ("error", "pageerror")
        self._counts[is_error] += 1
        if self._listening and self._counts[is_error] <= RECORD_LIMIT:
            record = {"ts": round(time.time() * 1000), "type": level, "text": _safe(text), "cell": self._cell}
            self.records.append(record | details)


def _safe(text: str) -> str:
    return well_formed(with_public_urls(text[:MESSAGE_LIMIT]))


def describe(request: Request) -> str:
    return shortened(public_url(request.url), 120)
