"""What the server answered during one visit, so that the visit can be made again without sending its writes.

A recording is kept in memory only, since replies hold the user's data and cookies.
"""

import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import urlsplit

from msgspec.structs import replace
from playwright.async_api import Error, Page, Request, WebSocket, WebSocketRoute

from uxgauge.capture.web.browser.protocol.network import OF_THE_TRANSFER, Paused, Reply
from uxgauge.config.plan import MOST_CELLS
from uxgauge.model.addresses import pattern
from uxgauge.model.urls import without_loopback

Message = str | bytes
DATA_KINDS = ("Document", "XHR", "Fetch", "EventSource")
MOST_RECORDINGS = 2 * MOST_CELLS


@dataclass(eq=False)
class Exchange:
    method: str
    url: str
    """Without the port of a loopback server, which differs each time that we serve a folder."""
    body: bytes
    is_write: bool
    of_steps: bool
    began: float = field(default_factory=time.monotonic)
    seconds: float = 0.0
    reply: Reply | None = None
    is_whole: bool = False
    """The reply has its body."""


@dataclass
class Turn:
    """A message that a step sent on a socket, and those that came before it sent the next."""

    sent: Message
    answers: list[Message] = field(default_factory=list)


@dataclass
class Recording:
    exchanges: list[Exchange] = field(default_factory=list)
    turns: dict[str, list[Turn]] = field(default_factory=dict)
    """By the socket's path."""
    connections: set[str] = field(default_factory=set)
    """The first folder of each socket and event stream. Requests there set those up, which a stale reply cannot do."""

    unsent: list[Exchange] = field(default_factory=list)
    """The JSON that no server of the user's gave: files of a served folder, and mocks. It is never played back."""

    @property
    def steps_wrote(self) -> bool:
        return bool(self.turns) or any(each.is_write and each.of_steps for each in self.exchanges)


class Recordings:
    """The latest of each visit, by its app and its name."""

    def __init__(self) -> None:
        self._kept: dict[tuple[str | Path, str], Recording] = {}

    def get(self, source: str | Path, name: str) -> Recording | None:
        return self._kept.get((source, name))

    def keep(self, source: str | Path, name: str, recording: Recording) -> None:
        self._kept.pop((source, name), None)
        self._kept[source, name] = recording
        if len(self._kept) > MOST_RECORDINGS:
            del self._kept[next(iter(self._kept))]


def _folder(url: str) -> str:
    return urlsplit(url).path.lstrip("/").partition("/")[0]


class Recorder:
    """It never keeps a stream from the page, so a visit is the same whether or not it is recorded."""

    def __init__(self, *, with_reads: bool) -> None:
        self.recording, self._with_reads = Recording(), with_reads
        self.in_steps = False

    def watch(self, page: Page) -> None:
        page.on("websocket", self._connected)
        if self._with_reads:
            page.on("requestfinished", self._finished)

    def wants(self, request: Paused, *, is_write: bool) -> bool:
        """Whether ``hear`` is to get the answer."""
        if request.kind == "EventSource" or "event-stream" in request.headers.get("accept", ""):
            self.recording.connections.add(_folder(request.url))
        if is_write or (self._with_reads and request.kind in DATA_KINDS and request.method != "OPTIONS"):
            url = without_loopback(request.url)
            self.recording.exchanges.append(Exchange(request.method, url, request.body, is_write, self.in_steps))
            return True
        return False

    async def hear(self, answer: Paused) -> None:
        asked = (answer.method, without_loopback(answer.url), answer.body, None)
        own = (each for each in self.recording.exchanges if (each.method, each.url, each.body, each.reply) == asked)
        if (exchange := next(own, None)) is None or (reply := answer.reply) is None:
            return
        headers = tuple(each for each in reply.headers if each[0].lower() not in OF_THE_TRANSFER)
        exchange.reply, exchange.seconds = Reply(reply.status, headers), time.monotonic() - exchange.began
        is_json = reply.header("content-type").startswith("application/json")
        if reply.header("location") and 300 <= reply.status < 400:
            exchange.is_whole = True
        elif reply.header("content-length") or answer.kind == "Document" or (is_json and exchange.is_write):
            exchange.reply, exchange.is_whole = replace(exchange.reply, body=await answer.reply_body()), True

    async def _finished(self, request: Request) -> None:
        """A reply of unknown length may never end, so its body is taken only once it has."""
        asked = (request.method, without_loopback(request.url), False)
        own = (each for each in self.recording.exchanges if (each.method, each.url, each.is_whole) == asked)
        if (exchange := next(own, None)) and exchange.reply:
            exchange.is_whole = True
            try:
                response = await request.response()
                exchange.reply = replace(exchange.reply, body=await response.body() if response else b"")
            except Error:  # the page has gone on to another
                exchange.is_whole = False
        elif request.resource_type in ("fetch", "xhr"):
            await self._keep_unsent(request)

    async def _keep_unsent(self, request: Request) -> None:
        url, body, kept = without_loopback(request.url), request.post_data_buffer or b"", self.recording
        if any((each.url, each.body) == (url, body) for each in (*kept.exchanges, *kept.unsent)):
            return
        with suppress(Error):
            response = await request.response()
            if response and "json" in response.headers.get("content-type", "") and not response.from_service_worker:
                reply = Reply(response.status, tuple(response.headers.items()), await response.body())
                kept.unsent.append(Exchange(request.method, url, body, False, False, reply=reply, is_whole=True))

    def _connected(self, socket: WebSocket) -> None:
        self.recording.connections.add(_folder(socket.url))
        path, turns = urlsplit(socket.url).path, self.recording.turns

        def sent(message: Message) -> None:
            if self.in_steps:
                turns.setdefault(path, []).append(Turn(message))

        def received(message: Message) -> None:
            if self.in_steps and path in turns:
                turns[path][-1].answers.append(message)

        socket.on("framesent", sent)
        socket.on("framereceived", received)


class Playback:
    """Finds the recorded answer to each request of a repeated visit."""

    def __init__(self, recording: Recording | None) -> None:
        """Without one, the page loads as for any visitor, and its steps get no answer."""
        self.is_empty, self.recording = recording is None, recording or Recording()
        self._used: set[Exchange] = set()

    def needs_server(self, request: Paused) -> bool:
        """Whether the page could not load with a recorded answer to this."""
        return self.is_empty or _folder(request.url) in self.recording.connections - {""}

    def exchange_for(self, request: Paused, *, is_write: bool) -> Exchange | None:
        """Like requests are answered in their order. A write may differ in its body and in a generated id."""
        url = without_loopback(request.url)
        alike: list[Callable[[Exchange], bool]] = [lambda each: (each.url, each.body) == (url, request.body)]
        if is_write:
            alike += [lambda each: each.url == url, lambda each: pattern(each.url) == pattern(url)]
        known = [
            each
            for each in self.recording.exchanges
            if each.reply and (each.method, each.is_write) == (request.method, is_write) and (each.is_whole or is_write)
        ]
        unused = [each for each in known if each not in self._used]
        found = (each for among in (unused, known[::-1]) for is_like in alike for each in among if is_like(each))
        if exchange := next(found, None):
            self._used.add(exchange)
        return exchange

    async def answer_sockets(self, page: Page, is_loading: Callable[[], bool]) -> None:
        """Each is really opened while the page loads. After that, the recording answers in the server's place."""
        turns = {path: deque(own) for path, own in self.recording.turns.items()}

        def opened(socket: WebSocketRoute) -> None:
            server, left = socket.connect_to_server() if is_loading() else None, turns[urlsplit(socket.url).path]

            def sent(message: Message) -> None:
                if server and is_loading():
                    server.send(message)
                elif left:
                    left.remove(turn := next((each for each in left if each.sent == message), left[0]))
                    for answer in turn.answers:
                        socket.send(answer)

            socket.on_message(sent)

        if turns:
            await page.route_web_socket(lambda url: urlsplit(url).path in turns, opened)


Tape = Recorder | Playback
