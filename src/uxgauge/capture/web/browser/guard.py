"""The write guard. It lets through what a page sends while it loads and what the user's steps send, and no other write.

A request that is held back gets its failure only when the tab closes, or when a state asks for it. Until then the page
has no error to show or to throw, so nothing that is measured can rest on it.
"""

import asyncio
from collections import Counter
from collections.abc import Awaitable, Callable, Collection, Iterator
from contextlib import contextmanager, suppress
from typing import Literal

from playwright.async_api import Error, Page, WebSocket

from uxgauge.capture.web.browser.launch import CLOSING_SECONDS
from uxgauge.capture.web.browser.protocol.network import Paused, Reply
from uxgauge.capture.web.browser.recording import Playback, Recorder, Tape
from uxgauge.capture.web.browser.writes import is_write
from uxgauge.model.addresses import is_asset
from uxgauge.model.urls import origin_of

Stage = Literal["loading", "steps", "holding"]
HELD_STATUS = 503
_FAILURE = Reply(HELD_STATUS, (("Content-Type", "text/plain"),), b"uxgauge held this request back.")
_NO_PICTURE = Reply(200, (("Content-Type", "image/svg+xml"),), b'<svg xmlns="http://www.w3.org/2000/svg"/>')


class WriteGuard:
    """Guards one browser context."""

    def __init__(
        self,
        *,
        allowed: Collection[str] = (),
        static: str = "",
        tape: Tape | None = None,
        keeps_timing: bool = False,
    ) -> None:
        """``allowed`` are the origins for which the guard is lifted, and ``static`` is that of a folder that we serve.

        With a ``Playback``, the visit has been made before, and not even its loading and its steps write again.
        """
        self._allowed, self._static, self._tape, self._keeps_timing = allowed, static, tape, keeps_timing
        self._stage: Stage = "loading"
        self._loaded_frames: set[str] = set()
        self._waiting: list[Paused] = []
        self._page_answers: Callable[[], Awaitable[bool]] | None = None
        self.holds_reads = False
        """Whether all requests for data count as writes, as after a tap on "Delete"."""
        self.held = Counter[Stage]()
        """How many writes were held back in each stage."""

    async def watch(self, page: Page, page_answers: Callable[[], Awaitable[bool]]) -> None:
        self._page_answers = page_answers
        page.on("websocket", self._count_messages)
        if isinstance(self._tape, Recorder):
            self._tape.watch(page)
        elif self._tape:
            with suppress(Error):  # or a document that came from no server could not reach a local one
                await page.context.grant_permissions(["local-network-access"])
            await self._tape.answer_sockets(page, lambda: self._stage == "loading")

    def begin_steps(self) -> None:
        self._enter("steps")

    def hold(self) -> None:
        """From now on, whatever the page sends is uxgauge's doing."""
        self._enter("holding")

    @contextmanager
    def holding(self) -> Iterator[None]:
        """For keys of our own between the steps of a visit that is played back."""
        before = self._stage
        self.hold()
        try:
            yield
        finally:
            self._enter(before)

    async def close(self) -> None:
        """Call it before the context closes. The browser would send what is still paused if we went away."""
        self._allowed, self._page_answers = (), None
        self.hold()
        with suppress(TimeoutError):  # a browser that has frozen sends nothing
            await asyncio.wait_for(asyncio.gather(*(each.call_off() for each in self._waiting)), CLOSING_SECONDS)

    async def fail_waiting(self) -> list[Paused]:
        """Answers what is held back as a server does that is down, and returns those requests."""
        waiting, self._waiting = self._waiting, []
        await asyncio.gather(*(each.answer(_FAILURE) for each in waiting))
        return waiting

    def _enter(self, stage: Stage) -> None:
        self._stage = stage
        if isinstance(self._tape, Recorder):
            self._tape.in_steps = stage == "steps"

    @property
    def unanswered(self) -> set[tuple[str, str]]:
        """The method and the URL of each request that the page waits for only because it is held back."""
        return {(each.method, each.url) for each in self._waiting}

    def holds_socket(self, url: str) -> bool:
        if self._stage == "holding":
            return origin_of(url.replace("ws", "http", url.startswith("ws"))) not in self._allowed
        return self._stage == "steps" and isinstance(self._tape, Playback)

    def _count_messages(self, socket: WebSocket) -> None:
        socket.on("framesent", lambda _: self.held.update([self._stage] * self.holds_socket(socket.url)))

    async def decide(self, request: Paused) -> None:
        if request.was_sent:
            if isinstance(self._tape, Recorder):
                await self._tape.hear(request)
            return await request.go_on()
        is_static = origin_of(request.url) == self._static
        writes, leaves = is_write(request, is_static=is_static), self._leaves_page(request)
        if self._stage == "holding":
            is_data = request.kind in ("XHR", "Fetch") and not (is_static or is_asset(request.url))
            writes |= self.holds_reads and is_data and request.method != "OPTIONS"
            if origin_of(request.url) in self._allowed or not (writes or leaves):
                return await request.go_on()
            return await (self._hold_back(request) if writes else request.call_off())
        if self._tape is None or (is_static and not writes):
            return await request.go_on()
        if isinstance(self._tape, Recorder):
            return await request.go_on(pause_answer=self._tape.wants(request, is_write=writes))
        return await self._play_back(self._tape, request, writes=writes)

    def _leaves_page(self, request: Paused) -> bool:
        """An inner frame may still load its first document, as a lazy one does."""
        if request.kind != "Document":
            return False
        has_loaded = request.frame in self._loaded_frames and not request.is_redirect
        self._loaded_frames.add(request.frame)
        return request.is_in_tab or has_loaded

    async def _play_back(self, playback: Playback, request: Paused, *, writes: bool) -> None:
        if self._stage == "loading" and playback.needs_server(request):
            await request.go_on()
        elif (exchange := playback.exchange_for(request, is_write=writes)) and exchange.reply:
            await asyncio.sleep(exchange.seconds * self._keeps_timing)
            await request.answer(exchange.reply)
        elif writes:
            self.held[self._stage] += 1
            await request.answer(_FAILURE)
        else:
            await request.go_on()

    async def _hold_back(self, request: Paused) -> None:
        self.held[self._stage] += 1
        if request.kind == "Image":
            return await request.answer(_NO_PICTURE)
        if request.kind in ("XHR", "Fetch") and self._page_answers:
            self._waiting.append(request)
            if await self._page_answers():
                return None
            self._page_answers = None  # its requests are synchronous, so it cannot wait
        return await request.call_off()


async def guard_strays(request: Paused) -> None:
    """For a request whose page has closed."""
    await (request.call_off() if is_write(request) and not request.was_sent else request.go_on())
