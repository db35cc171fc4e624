"""Loads a page and waits until it is worth measuring, or says why it never is."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from urllib.parse import urlsplit

from msgspec import Struct
from playwright.async_api import Error
from playwright.async_api import TimeoutError as PlaywrightTimeout

from uxgauge.capture.web.browser import first_line
from uxgauge.capture.web.tab import Tab
from uxgauge.capture.web.traffic import Requests, describe
from uxgauge.model.errors import MeasureError
from uxgauge.model.urls import public_url, with_public_urls, without_loopback
from uxgauge.model.wording import shortened

POLL = 0.04
QUIET = 0.12
"""Seconds without a request, a change to the DOM or an animation frame, after which the page counts as at rest."""
REQUEST_PATIENCE = 8.0
"""An open request may be a slow answer or a long poll. After this many seconds the page is measured without it."""
MOTION_PATIENCE = 2.5
"""Scripted animation may never end. After this many seconds it is stopped where it is."""
BLANK_PATIENCE = 1.5
"""How long a blank page is watched when it has nothing left to wait for."""


class Unreachable(MeasureError):
    """The page did not load, for a reason that another device would not change."""


class _State(Struct, frozen=True):
    obstacle: str
    """Why the page cannot be measured as it is; empty if it can."""
    blank: bool = False
    waiting: bool = True
    """Requests, fonts or timers that belong to loading are still out."""
    moving: bool = True
    has_timers: bool = False


class Loader:
    def __init__(self, tab: Tab, timeout: float) -> None:
        self._tab, self._timeout = tab, timeout
        self._requests = Requests(tab.page)
        self._url = ""
        self._deadline = self._patient_until = 0.0
        self._covers: bool | None = None
        self.notes: list[str] = []

    @property
    def covers_screen(self) -> bool:
        return bool(self._covers)

    async def load(self, url: str, when_loaded: Callable[[], Awaitable[None]], *, undisturbed: bool) -> None:
        """Returns once the page is at rest.

        ``when_loaded`` runs before anything has scrolled the page; with ``undisturbed``, once it has stopped moving.
        """
        self._url, self._deadline = url, time.monotonic() + self._timeout
        await self._navigate()
        await self._wait(for_motion=undisturbed)
        await when_loaded()
        toured = await self._tour()
        await self._wait(for_motion=True)
        if not toured and await self._tour():
            await self._wait(for_motion=True)
        await self._refuse_login_form()
        self.notes += [
            f"Measured while {without_loopback(describe(request))} was still loading."
            for request in sorted(self._requests.open, key=describe)[:3]
        ]

    async def _navigate(self) -> None:
        try:
            await self._tab.page.goto(self._url, wait_until="commit", timeout=self._timeout * 1000)
        except PlaywrightTimeout as error:
            raise Unreachable(f"The page did not answer within {self._timeout:g} s.") from error
        except Error as error:
            self._refuse_http_error()
            cause = without_loopback(with_public_urls(first_line(error.message)))
            hint = " To accept its certificate, use --ignore-https-errors." if "ERR_CERT" in cause else ""
            raise Unreachable(f"The page is unreachable: {cause.partition(' at ')[0]}.{hint}") from error

    async def _tour(self) -> bool:
        try:
            return bool(await (await self._tab.worlds())[0].call("probe.tour"))
        except Error:  # the page went somewhere else; the wait that follows picks it up
            return False

    async def _wait(self, *, for_motion: bool) -> None:
        began = idle_since = time.monotonic()
        self._deadline = max(self._deadline, began + 2 * QUIET)
        while True:
            state = await self._state()
            now = time.monotonic()
            if state.obstacle:
                self._patient_until = 0.0
                if state.waiting or state.has_timers or not state.blank:
                    idle_since = now
                if now > self._deadline or now - idle_since > BLANK_PATIENCE:
                    self._refuse(state)
            else:
                self._patient_until = self._patient_until or now + REQUEST_PATIENCE
                if state.waiting and now < min(self._patient_until, self._deadline):
                    began = now
                elif not (for_motion and state.moving and now < began + MOTION_PATIENCE):
                    return
            await asyncio.sleep(POLL)

    async def _state(self) -> _State:
        self._refuse_http_error()
        if self._requests.failure:
            raise Unreachable(f"The page went on to an unreachable one: {without_loopback(self._requests.failure)}.")
        try:
            async with asyncio.timeout(max(self._deadline - time.monotonic(), 0) + 5):
                page, *frames = await self._tab.in_every_frame("probe.status")
                timers = await self._tab.hooks("pending")
                await self._fit_safe_area(parsed=page["parsed"])
        except TimeoutError as error:
            raise Unreachable(f"The page is still loading after {self._timeout:g} s: a script never yields.") from error
        except Error:
            if self._tab.page.is_closed():
                raise
            self._tab.forget_worlds()
            return _State("it keeps navigating")
        blocking = self._requests.blocking()
        obstacle = (
            (blocking and f"{without_loopback(describe(blocking))} has not arrived")
            or (not page["parsed"] and "its HTML has not all been read")
            or page["busy"]
            or (page["blank"] and "it is blank")
            or ""
        )
        has_timers = any(pending["later"] for pending in timers)
        awaits_timer = has_timers and page["partlyLoading"]
        if (obstacle or awaits_timer) and page["parsed"]:
            await self._tab.hooks("release")
        quiet_network = not self._requests.open and time.monotonic() - self._requests.last_activity > QUIET
        return _State(
            obstacle,
            blank=obstacle == "it is blank",
            waiting=not (quiet_network and page["loaded"])
            or awaits_timer
            or any(frame["busy"] for frame in frames)
            or any(pending["soon"] for pending in timers),
            moving=min(
                *(each["sinceChange"] for each in (page, *frames)), *(each["sinceFrame"] for each in timers), 1e6
            )
            < QUIET * 1000,
            has_timers=has_timers,
        )

    async def _fit_safe_area(self, *, parsed: bool) -> None:
        """A phone keeps a page within the safe area itself, unless the page asks to cover the screen."""
        if parsed:
            covers = await (await self._tab.worlds())[0].call("probe.coversScreen")
            if covers != self._covers:
                self._covers = covers
                await self._tab.set_safe_area(applies=covers)

    def _refuse(self, state: _State) -> None:
        if state.blank:
            raise MeasureError("The page is blank: it shows no text, picture or control.")
        raise Unreachable(f"The page is still loading after {self._timeout:g} s: {shortened(state.obstacle, 200)}.")

    def _refuse_http_error(self) -> None:
        answer = self._requests.document
        if answer and answer.status >= 400:
            raise Unreachable(
                f"The page answered with HTTP {answer.status} {shortened(answer.status_text, 60)}".strip() + "."
            )

    async def _refuse_login_form(self) -> None:
        landed = self._tab.page.url
        if _route(landed) != _route(self._url) and any(await self._tab.in_every_frame("probe.asksForPassword")):
            where = without_loopback(public_url(landed))
            raise Unreachable(f"The page redirected to a login form at {where}, which is not the page asked for.")


def _route(url: str) -> tuple[str, str]:
    """The path and the route in the fragment. A redirect to https or to a trailing slash is still the same page."""
    parts = urlsplit(url)
    fragment = parts.fragment.lstrip("!") if parts.fragment.startswith(("/", "!/")) else ""
    return parts.path.removesuffix("index.html").removesuffix(".html").rstrip("/"), fragment.rstrip("/")
