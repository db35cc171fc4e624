"""Loads a page and waits until it is worth measuring, or says why it never is."""

import asyncio
import time
from collections.abc import Awaitable
from contextlib import suppress
from http import HTTPStatus
from pathlib import Path
from typing import Any, TypeVar
from urllib.parse import urljoin, urlsplit

from msgspec import Struct
from playwright.async_api import Error, Request
from playwright.async_api import TimeoutError as PlaywrightTimeout

from uxgauge.capture.web.browser.launch import first_line
from uxgauge.capture.web.browser.protocol.tab import Tab
from uxgauge.capture.web.loading.dev_tools import DevTools
from uxgauge.capture.web.loading.error_screen import ErrorScreens
from uxgauge.capture.web.loading.traffic import Requests, describe
from uxgauge.capture.web.page.scripts import Script
from uxgauge.config.plan import Scenario
from uxgauge.model.errors import BLANK, InputError, MeasureError
from uxgauge.model.urls import public_url, with_public_urls, without_loopback
from uxgauge.model.wording import shortened

_JS = Script.beside(__file__)
_TOUR = Script(Path(__file__).with_name("tour.js"))
POLL, SLOWEST_POLL = 0.04, 0.25
QUIET = 0.12
"""Seconds without a request, a change to the DOM or an animation frame, after which the page counts as at rest."""
REQUEST_WAIT = 8.0
"""An open request or socket may be a slow answer or a long poll. After this many seconds, it is done without."""
MOTION_WAIT = 2.5
"""Scripted animation may never end. After this many seconds it is stopped where it is."""
PAUSE = 1.0
"""The most that a step waits for the page to react, unless another page is on its way."""
BLANK_WAIT = 3.0
"""How long a blank page is watched once it is idle, if it has no script or its script has thrown an error."""
STUCK_WAIT = 5.0
REVEAL_SECONDS = 15
"""More than ``tour.js`` spends on what hides again out of sight."""
_STUCK = "a script never yields, or there is too much to lay out"

T = TypeVar("T")


class Unreachable(MeasureError):
    """The page did not load, for a reason that another device would not change."""


class _State(Struct, frozen=True):
    obstacle: str
    """Why the page cannot be measured as it is; empty if it can."""
    arriving: bool = True
    """The document itself is not all there."""
    blank: bool = False
    waiting: bool = True
    """Requests, fonts or timers that belong to loading are still out."""
    moving: bool = True
    hurrying: bool = False
    """Its scripted animations have not yet had all the frames that send them ahead."""
    may_change: bool = True
    """Its scripts may yet put something on it."""
    awaits_feed: bool = False
    is_empty: bool = False
    """It awaits a feed, and has nothing yet but its header, navigation and headings."""


class Loader:
    def __init__(self, tab: Tab, timeout: float, scenario: Scenario) -> None:
        self._tab, self._timeout, self._hide = tab, timeout, scenario.hide
        self._dev_tools = DevTools(tab, hide=scenario.hide_dev_tools)
        self._requests = Requests(tab.page)
        self._error_screens = ErrorScreens(tab, scenario)
        self._url = ""
        self._deadline = self._requests_deadline = self._content_deadline = 0.0
        self._covers: bool | None = None
        self._has_thrown = self._has_rested = False
        self.takes_any_page = False
        """A page that stays blank, or keeps its spinner, counts as loaded once it has nothing more to wait for."""
        tab.page.once("pageerror", self._hear_error)

    def _hear_error(self, _: Error) -> None:
        self._has_thrown = True

    @property
    def covers_screen(self) -> bool:
        return bool(self._covers)

    async def open(self, url: str, *, at_rest: bool) -> None:
        """Returns once the page has loaded, and with ``at_rest`` once it has stopped moving too."""
        self._url, self._deadline = url, time.monotonic() + self._timeout
        self._content_deadline = self._deadline
        await self._navigate()
        if moved_to := self._requests.moved_to:
            self._url = urljoin(url, f"{moved_to}#{urlsplit(url).fragment}")
        await self._refuse_build_error()
        await self._wait(for_motion=at_rest)
        self._has_rested = at_rest
        await self.within_timeout(self._error_screens.before_steps())

    async def rest(self) -> None:
        """Waits again, for whatever steps have set off."""
        self._deadline, self._requests_deadline = time.monotonic() + self._timeout, 0.0
        await self._wait(for_motion=True)

    async def stay(self) -> None:
        """In place of ``finish``, for a page that need not be scrolled through."""
        await self._wait(for_motion=not self._has_rested)
        self._tab.guard.hold()
        await self._ask(_JS, "stopWatching")

    async def finish(self) -> list[str]:
        """Scrolls through the page, and returns once it is at rest, with notes on what failed or is left out.

        Scrolling is uxgauge's own doing. So the page first does all that it does by itself, and then writes no more.
        """
        self._deadline = max(self._deadline, time.monotonic() + self._timeout / 2)
        state = await self._wait(for_motion=not self._has_rested)
        self._tab.guard.hold()
        failed = await self.within_timeout(self._error_screens.check())
        self._deadline = max(self._deadline, time.monotonic() + self._timeout / 2)
        if await self._ask(_TOUR, "tour"):
            state = await self._wait(for_motion=True)
        if await self._ask(_TOUR, "keepRevealed", seconds=REVEAL_SECONDS):
            state = await self._wait(for_motion=True)
        notes = [
            f"Measured while {without_loopback(describe(request))} was still loading."
            for request in sorted(self._requests.open, key=describe)[:3]
        ]
        if state.awaits_feed:
            notes.append("Measured while a WebSocket or an event stream was open, and may have had more to send.")
        if await self._ask(_TOUR, "grew"):
            notes.append(
                "The page grew when it was scrolled to its end. What more scrolling would add is not measured."
            )
        await self._ask(_JS, "stopWatching")
        return failed + notes + self._dev_tools.notes

    async def with_failed_requests(self, reason: str) -> str:
        """A reason why the page cannot be measured, followed by the requests that may be behind that."""
        with suppress(TimeoutError):
            return " ".join([reason, *await asyncio.wait_for(self._error_screens.failed_requests(), STUCK_WAIT)])
        return reason

    async def within_timeout(self, work: Awaitable[T], more_seconds: float = 0) -> T:
        """For work that the page could keep from ever ending."""
        try:
            return await asyncio.wait_for(work, self._timeout + more_seconds + STUCK_WAIT)
        except TimeoutError as error:
            raise MeasureError(f"The page stopped answering for over {self._timeout:g} s: {_STUCK}.") from error

    async def pause(self) -> None:
        """The short wait after a step. A user does not wait for a reply to end, but does for the next page."""
        began, self._has_rested = time.monotonic(), False
        self._deadline = began + self._timeout
        await asyncio.sleep(QUIET)
        while True:
            state, waited = await self._state(), time.monotonic() - began
            if state.arriving and waited > self._timeout:
                await self._refuse(state)
            if not (state.arriving or (waited < PAUSE and (state.waiting or state.moving))):
                return
            await asyncio.sleep(POLL)

    async def asks_for_password(self) -> bool:
        return any(await self._tab.in_every_frame(_JS, "asksForPassword"))

    async def refuse_login_form(self) -> None:
        """Raises if the page was sent on to one that asks for a password."""
        landed = self._tab.page.url
        if route_of(landed) != route_of(self._url) and await self.asks_for_password():
            where = without_loopback(public_url(landed))
            raise Unreachable(f"The page redirected to a login form at {where}, which is not the page asked for.")

    async def refuse_blank_page(self) -> None:
        if (state := await self._state()).blank:
            await self._refuse(state)

    async def _navigate(self) -> None:
        try:
            await self._tab.page.goto(self._url, wait_until="commit", timeout=self._timeout * 1000)
        except PlaywrightTimeout as error:
            raise Unreachable(
                f"The page at {public_url(self._url)} did not answer within {self._timeout:g} s."
            ) from error
        except Error as error:
            self._refuse_http_error()
            cause = without_loopback(with_public_urls(first_line(error.message)))
            hint = " To accept its certificate, use --ignore-https-errors." if "ERR_CERT" in cause else ""
            raise Unreachable(
                f"The page is unreachable at {public_url(self._url)}: {cause.partition(' at ')[0]}.{hint}"
            ) from error

    async def _refuse_build_error(self) -> None:
        """A development server sends a build error as a page with the status 500, which tells more than the status."""
        if self._requests.document and self._requests.document.status == HTTPStatus.INTERNAL_SERVER_ERROR:
            with suppress(Error):
                await self._tab.page.wait_for_load_state(timeout=self._timeout * 1000)
                await self.within_timeout(self._dev_tools.check())

    async def _ask(self, script: Script, function: str, *, seconds: float = 0) -> bool:
        try:
            return bool(await self.within_timeout(self._tab.call(script, function), seconds))
        except Error:  # the page went somewhere else; the wait that follows picks it up
            return False

    async def _wait(self, *, for_motion: bool) -> _State:
        began = idle_since = time.monotonic()
        self._deadline = max(self._deadline, began + 2 * QUIET)
        hurried_at = None
        while True:
            state = await self._state()
            now = time.monotonic()
            if state.obstacle:
                self._requests_deadline = 0.0
                if state.waiting or state.may_change or not state.blank:
                    idle_since = now
                if now > self._deadline or now - idle_since > BLANK_WAIT:
                    await self._refuse(state)
            elif self._keeps_waiting(state, now):
                hurried_at = None
            elif for_motion and state.moving and hurried_at is None:
                await self.within_timeout(self._tab.hooks("hurry"))
                hurried_at = time.monotonic()
            elif not (hurried_at and state.moving and now < hurried_at + self._motion_wait(state)):
                await self.within_timeout(self._tab.hooks("pauseFeeds"))
                return state
            await asyncio.sleep(min(max(POLL, (now - began) / 10), SLOWEST_POLL))

    def _keeps_waiting(self, state: _State, now: float) -> bool:
        """What has outlasted one wait is not waited for again. Once all has arrived, the next request gets its own."""
        self._requests_deadline = (self._requests_deadline or now + REQUEST_WAIT) if state.waiting else 0.0
        if state.is_empty:
            self._requests_deadline = max(self._requests_deadline, min(now + REQUEST_WAIT, self._content_deadline))
        return now < min(self._requests_deadline, self._deadline)

    def _motion_wait(self, state: _State) -> float:
        return self._timeout if state.hurrying else MOTION_WAIT

    async def _state(self) -> _State:
        self._refuse_http_error()
        self._requests.pass_over(self._tab.guard.unanswered)
        if self._requests.failure:
            raise Unreachable(f"The page went on to an unreachable one: {self._requests.failure}.")
        try:
            async with asyncio.timeout(max(self._deadline - time.monotonic(), 0) + STUCK_WAIT):
                page, *frames = await self._tab.in_every_frame(_JS, "status", self._hide)
                timers = await self._tab.hooks("pending")
                await self._dev_tools.check()
                if page["parsed"]:
                    await self._fit_safe_area(covers=page["coversScreen"])
                awaits_feed = await self._awaits_feed(timers, partly_loading=page["partlyLoading"])
                is_empty = awaits_feed and await self._tab.call(_JS, "isEmpty")
                awaits_worker = any(each["startingWorkers"] for each in timers) and await self._tab.call(_JS, "isShell")
                blocking = await self._blocking(timers, partly_loading=page["partlyLoading"])
        except TimeoutError as error:
            raise Unreachable(f"The page is still loading after {self._timeout:g} s: {_STUCK}.") from error
        except Error:
            if self._tab.page.is_closed():
                raise
            self._tab.forget_worlds()
            return _State("it keeps navigating")
        if page["invalid"]:
            raise InputError(f"The config's {page['invalid']!r}, under hide, is not a valid CSS selector.")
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
        if self.takes_any_page and page["parsed"] and not blocking:
            obstacle, awaits_timer = "", has_timers and bool(obstacle or awaits_timer)
        quiet_network = not self._requests.open and time.monotonic() - self._requests.last_activity > QUIET
        since_motion = min([each["sinceChange"] for each in (page, *frames)] + [each["sinceFrame"] for each in timers])
        return _State(
            obstacle,
            arriving=bool(blocking) or not page["parsed"],
            blank=obstacle == "it is blank",
            waiting=not (quiet_network and page["loaded"])
            or awaits_timer
            or awaits_feed
            or awaits_worker
            or any(frame["busy"] for frame in frames)
            or any(pending["soon"] or pending["sinceMessage"] < QUIET * 1000 for pending in timers),
            moving=page["working"] or since_motion < QUIET * 1000,
            hurrying=any(pending["hurrying"] for pending in timers),
            may_change=has_timers or (page["scripted"] and not self._has_thrown),
            awaits_feed=awaits_feed,
            is_empty=is_empty,
        )

    async def _blocking(self, timers: list[dict[str, Any]], *, partly_loading: bool) -> Request | None:
        """A preloaded script may be one that the page is waiting for, so it is not given up on early."""
        self._requests.hear_of_workers(worker for pending in timers for worker in pending["workers"])
        is_late = time.monotonic() > self._content_deadline - self._timeout / 2
        if is_late and not partly_loading and self._requests.blocking():
            self._requests.preloaded.update(await self._tab.call(_JS, "onlyPreloaded"))
        return self._requests.blocking()

    async def _awaits_feed(self, timers: list[dict[str, float]], *, partly_loading: bool) -> bool:
        """A connection that has only sent a greeting counts if the page looks as if more were to come."""
        if any(pending["silentFeeds"] for pending in timers):
            return True
        has_greeted = any(pending["greetingFeeds"] for pending in timers)
        is_open = has_greeted or self._requests.streams or self._requests.silent_sockets
        return bool(is_open and (partly_loading or await self._tab.call(_JS, "isShell")))

    async def _fit_safe_area(self, *, covers: bool) -> None:
        """A phone keeps a page within the safe area itself, unless the page asks to cover the screen."""
        if covers != self._covers:
            self._covers = covers
            await self._tab.set_safe_area(applies=covers)

    async def _refuse(self, state: _State) -> None:
        if state.blank:
            blank = f"{BLANK}: it shows no text, picture or control."
            raise MeasureError(await self.with_failed_requests(blank))
        loading = f"The page is still loading after {self._timeout:g} s: {shortened(state.obstacle, 200)}."
        raise Unreachable(await self.with_failed_requests(loading))

    def _refuse_http_error(self) -> None:
        answer = self._requests.document
        if answer and answer.status >= 400:
            raise Unreachable(
                f"The page answered with HTTP {answer.status} {shortened(answer.status_text, 60)}".strip() + "."
            )


def route_of(url: str) -> tuple[str, str]:
    """The path and the route in the fragment. A redirect to https or to a trailing slash is still the same page."""
    parts = urlsplit(url)
    fragment = parts.fragment.lstrip("!") if parts.fragment.startswith(("/", "!/")) else ""
    return parts.path.removesuffix("index.html").removesuffix(".html").rstrip("/"), fragment.rstrip("/")
