"""Notices that a crawl has lost its login, and logs in again."""

import re
from collections.abc import Awaitable, Callable
from http import HTTPStatus
from urllib.parse import unquote, urlsplit

from msgspec import Struct

from uxgauge.capture.web.browser.actions import LOGS_OUT, words_of
from uxgauge.capture.web.crawl.fetcher import Answer, Fetcher
from uxgauge.capture.web.crawl.survey import Survey
from uxgauge.capture.web.loading.scenario_setup import LoginState
from uxgauge.capture.web.loading.settle import route_of
from uxgauge.model.addresses import pattern
from uxgauge.model.errors import MeasureError

MOST_LOGINS = 20
MOST_WITNESSES = 20
"""So many pages are asked for without the login too, until one is found that needs it."""
MOST_BLIND_LOGINS = 3
"""Until then, a page that leads to the login is reason enough to log in again, this many times."""
_LOGIN = re.compile(r"\b(?:log|sign)[-_]?in\b", re.IGNORECASE)
_REFUSALS = (HTTPStatus.UNAUTHORIZED, HTTPStatus.FORBIDDEN)


class LoginLost(MeasureError):
    """The crawl cannot go on."""


def is_login_address(url: str, form_url: str = "") -> bool:
    """``form_url`` is that of the config's login form."""
    parts = urlsplit(url)
    is_form = bool(form_url) and route_of(url) == route_of(form_url) != ("", "")
    return is_form or bool(_LOGIN.search(f"{parts.path}#{parts.fragment.partition('?')[0]}"))


def was_turned_away(address: str, answer: Answer) -> bool:
    """The server refused the page, or means to come back to it after a login. So it was no link that logs out."""
    return answer.status in _REFUSALS or unquote(address) in unquote(answer.redirect.partition("?")[2])


class _Signs(Struct, frozen=True):
    """What a page shows of who is looking."""

    is_refused: bool
    leads_to: str
    asks_for_password: bool
    offers_login: bool
    offers_logout: bool | None

    def are_a_strangers(self, own: "_Signs") -> bool:
        gained = (
            self.is_refused > own.is_refused,
            self.asks_for_password > own.asks_for_password,
            self.offers_login > own.offers_login,
        )
        moved = bool(self.leads_to) and self.leads_to != own.leads_to
        return any(gained) or moved or (self.offers_logout is False and bool(own.offers_logout))


class LoginWatch:
    """After each page, it asks for one that needs the login, its witness, and compares the answer with the first."""

    def __init__(
        self,
        fetcher: Fetcher,
        form_url: str,
        render_start: Callable[[], Awaitable[Survey | None]],
        log_in: Callable[[], Awaitable[LoginState]],
    ) -> None:
        self._fetcher, self._form_url, self._render_start, self._log_in = fetcher, form_url, render_start, log_in
        self._witness: tuple[str, _Signs] | None = None
        self._rendered: _Signs | None = None
        """Those of the start page, where only its scripts know of the login."""
        self._is_proven = False
        """The witness has been seen to answer a stranger otherwise."""
        self._tried = self.logins = 0

    async def begin(self, start: str) -> None:
        answer = await self._fetcher.page(start := start.partition("#")[0])
        self._witness = start, self._signs(answer)
        await self.consider(start, answer)
        if not self._is_proven and answer.survey and answer.survey.is_shell:
            self._rendered = await self._rendered_signs()

    async def consider(self, address: str, answer: Answer) -> None:
        """For a page that has just opened with the login. It may be a better witness."""
        if not self._is_proven and answer.survey and self._tried < MOST_WITNESSES:
            self._tried += 1
            own, strangers = map(self._signs, (answer, await self._fetcher.page(address, anonymous=True)))
            if strangers.are_a_strangers(own):
                self._witness, self._is_proven = (address, own), True

    async def was_lost(self, answer: Answer | None = None) -> bool:
        """Asked after a page was fetched, with its answer, or rendered. If the login was lost, it is back by now."""
        is_plain = answer is not None and answer.survey is not None
        if await self._is_gone(renders=not is_plain):
            await self._renew()
            if await self._is_gone(renders=True):
                raise LoginLost("The login was lost, and the config's login does not bring it back.")
            return True
        if answer and self._leads_to_login(answer) and not self._is_proven and self.logins < MOST_BLIND_LOGINS:
            await self._renew()
        return False

    def shows_login(self, answer: Answer) -> bool:
        """The page offers to log out, so the login was still there when it was made."""
        return bool(self._signs(answer).offers_logout)

    def _leads_to_login(self, answer: Answer) -> bool:
        return answer.status == HTTPStatus.UNAUTHORIZED or is_login_address(answer.redirect, self._form_url)

    async def _renew(self) -> None:
        self.logins += 1
        if self.logins > MOST_LOGINS:
            raise LoginLost(f"The login was lost over {MOST_LOGINS} times.")
        try:
            await self._fetcher.log_in(await self._log_in())
        except MeasureError as error:
            raise LoginLost(f"The login was lost. {error}") from error

    async def _is_gone(self, *, renders: bool) -> bool:
        assert self._witness
        address, own = self._witness
        if self._signs(await self._fetcher.page(address)).are_a_strangers(own):
            return True
        if renders and self._rendered and not self._is_proven:
            return (await self._rendered_signs()).are_a_strangers(self._rendered)
        return False

    async def _rendered_signs(self) -> _Signs:
        shown = await self._render_start()
        return self._signs(Answer(survey=shown, redirect=shown.url) if shown else Answer(HTTPStatus.UNAUTHORIZED))

    def _signs(self, answer: Answer) -> _Signs:
        page, links = answer.survey, answer.survey.links if answer.survey else ()
        said = (" ".join(words_of(f"{each.label} {urlsplit(each.url).path}/")) for each in links)
        return _Signs(
            is_refused=answer.status in _REFUSALS,
            leads_to=answer.redirect and pattern("#".join(route_of(answer.redirect))),
            asks_for_password=bool(page and page.asks_for_password),
            offers_login=any(is_login_address(each.url, self._form_url) for each in links),
            offers_logout=any(map(LOGS_OUT.search, said)) if page else None,
        )
