"""Tells an app that failed to load, and only says so, from a small page that is meant to be as it is."""

import re
from collections.abc import Collection, Sequence
from contextlib import suppress
from http import HTTPStatus
from typing import Literal

import msgspec
from msgspec import Struct
from playwright.async_api import ConsoleMessage, Error

from uxgauge.capture.web.browser.protocol.tab import Tab
from uxgauge.capture.web.loading.data_requests import DataRequests, Outcome
from uxgauge.capture.web.loading.targets import CSS
from uxgauge.capture.web.page.scripts import Script
from uxgauge.config.plan import Scenario
from uxgauge.model.errors import ERROR_SCREEN, MeasureError
from uxgauge.model.scores import FAILED_REQUEST

_JS = Script.beside(__file__)
MOST_PIECES, MOST_NAMED = 30, 3
LONGEST_MESSAGE, LONGEST_UNMARKED = 500, 200
"""In characters, without a stack trace. The second is for a message that does not say that it is an error."""
OPENING = 2
"""A title and a sentence."""
LONGEST_LABEL = 16
"""A text that was there before, and is longer, is content of its own. A shorter one is such as the app's name."""

SAYS_ERROR = re.compile(
    r"\berror|\berro\b|erreur|eroare|fehler|fehlgeschlagen|schief ?ge|\bfout|mislukt|\bfel\b|\bfeil|\bfejl|virhe|błąd"
    r"|chyba|\bhiba|\bhata\b|kesalahan|\bgagal|lỗi|ошибк|помилк|грешка|σφάλμα|שגיאה|خطأ|خطا|त्रुटि|ผิดพลาด|错误|錯誤|出错"
    r"|失败|失敗|エラー|오류|실패"
    r"|went wrong|\bfail(?:ed|ure)|(?:could ?n[o']t|can ?n?[o']t|unable to) (?:load|connect|reach)"
    r"|try again|\bretry\W*$|sali[oó] mal|deu errado|andato storto|не удалось|пошло не так|問題が発生|문제가 발생",
    re.IGNORECASE,
)
_QUOTES_ERROR = re.compile(
    r"(?:Type|Syntax|Reference|Network|Axios) ?Error|Failed to fetch|Unexpected token|status code"
)
_SAYS_NOT_FOUND = re.compile(r"\b404\b|not found", re.IGNORECASE)
_ERROR_PAGE = re.compile(r"(?:^|[-_])(?:40[134]|50[03]|not-?found)$", re.IGNORECASE)
"""The name of a route that is there to show an error."""
_LOGGED_ERROR = re.compile(r"\b\w*Error\b.*\n\s+at ")


class Piece(Struct, frozen=True):
    """A part of the page's content, without its header and navigation."""

    kind: Literal["text", "heading", "code", "control", "field", "illustration", "picture"]
    text: str = ""
    is_alert: bool = False


class Setbacks(Struct, frozen=True):
    """What the hooks noted. It comes from the page's own world, so it is only a claim."""

    before: dict[str, list[str]] = {}
    """For each failed request, the texts that the page showed until it heard of the failure."""
    not_json: frozenset[str] = frozenset()
    before_scripts: tuple[str, ...] = ()


class ErrorScreens:
    def __init__(self, tab: Tab, scenario: Scenario) -> None:
        self._tab, self._scenario = tab, scenario
        self._requests = DataRequests(tab.page)
        self._has_mocks = bool(scenario.mocks or scenario.har or scenario.replies)
        self._has_thrown = False
        self._at_first: list[Piece] | None = None
        tab.page.on("pageerror", self._hear_error)
        tab.page.on("console", self._hear_message)

    def _hear_error(self, _: Error) -> None:
        self._has_thrown = True

    def _hear_message(self, message: ConsoleMessage) -> None:
        """A framework catches what a component throws, and logs it."""
        self._has_thrown |= message.type == "error" and bool(_LOGGED_ERROR.search(message.text[:2000]))

    async def before_steps(self) -> None:
        """An error screen that steps bring about is the scenario's subject. One that they leave as it was is not."""
        if self._scenario.steps:
            self._at_first = await self._pieces()

    async def failed_requests(self) -> list[str]:
        """A sentence for each of the first few."""
        return _sentences((await self._evidence())[0])

    async def check(self) -> list[str]:
        """Raises if the page shows an error screen that the scenario did not ask for. Else as ``failed_requests``."""
        outcome, setbacks = await self._evidence()
        has_thrown, sentences = self._has_thrown and not self._has_mocks, _sentences(outcome)
        is_provoked = outcome.is_provoked or bool(self._scenario.replies)
        if (outcome.failed or has_thrown) and not is_provoked and (pieces := await self._pieces()):
            is_own_doing = self._scenario.steps and pieces != self._at_first
            if not is_own_doing and is_error_screen(self._scenario, pieces, outcome, setbacks, has_thrown=has_thrown):
                cause = " ".join(sentences) or "A script threw an error, which console.log has."
                raise MeasureError(f"{ERROR_SCREEN}. {cause}")
        return sentences

    async def _evidence(self) -> tuple[Outcome, Setbacks]:
        setbacks = Setbacks()
        with suppress(msgspec.ValidationError, IndexError):
            setbacks = msgspec.convert((await self._tab.hooks("setbacks"))[0], Setbacks)
        blocked = self._tab.failures.blocked
        return await self._requests.outcome(setbacks.not_json, blocked, has_mocks=self._has_mocks), setbacks

    async def _pieces(self) -> list[Piece] | None:
        with suppress(Error):  # the page is navigating
            return msgspec.convert(await self._tab.call(_JS, "pieces", MOST_PIECES) or [], list[Piece])
        return None


def _sentences(outcome: Outcome) -> list[str]:
    descriptions = list(dict.fromkeys(each.description for each in outcome.failed))
    return [f"{FAILED_REQUEST}{each}." for each in descriptions[:MOST_NAMED]]


def is_error_screen(
    scenario: Scenario, pieces: Sequence[Piece], outcome: Outcome, setbacks: Setbacks, *, has_thrown: bool
) -> bool:
    """Whether the content is nothing but a message, which the page put up in answer to a failure.

    That is enough where the page got none of the data that it needs. Where a sound page could have gone on from the
    failure, the message must also present itself as an error.
    """
    is_error_page = bool(_ERROR_PAGE.search(scenario.name))
    for request in outcome.failed:
        is_heard = request.url in setbacks.before  # not so a worker's request, or one of the page that led here
        message = _message(pieces, setbacks.before.get(request.url, setbacks.before_scripts), scenario.expect)
        if not message or (request.may_be_expected and (is_error_page or scenario.mocks or scenario.har)):
            continue
        is_needed = is_heard and not request.may_be_expected
        is_denied = request.status in (HTTPStatus.UNAUTHORIZED, HTTPStatus.FORBIDDEN)
        if _is_marked(message, may_be_not_found=not is_needed, trusts_markup=not is_denied):
            return True
        if is_needed and not outcome.any_answered and scenario.kind != "empty" and _is_bare(message):
            return True
    message = _message(pieces, setbacks.before_scripts, scenario.expect) if has_thrown and not is_error_page else []
    return _is_marked(message, may_be_not_found=True, trusts_markup=True)


def _message(pieces: Sequence[Piece], before: Collection[str], expected: Sequence[str]) -> list[Piece]:
    """The new pieces, if they are a short message that nobody expects, and the page has next to nothing else."""
    new = [each for each in pieces if each.text not in before]
    kept = [each for each in pieces if each.text in before]
    text = " ".join(each.text for each in new).casefold()
    is_expected = any(each.startswith(CSS) or each.casefold() in text for each in expected)
    has_content = (
        _count(pieces, "field", "picture") > 0
        or _count(pieces, "illustration") > 1
        or _count(pieces, "control") > 3
        or _count(kept, "control") > 1
        or _length(kept, "text", "code") > LONGEST_LABEL
    )
    return [] if is_expected or has_content or not 0 < _length(new, "text", "heading") <= LONGEST_MESSAGE else new


def _is_marked(message: Sequence[Piece], *, may_be_not_found: bool, trusts_markup: bool) -> bool:
    """Whether it says at once that it is an error, in its words or in its markup. A chat or a log may speak of one."""
    if _QUOTES_ERROR.search(" ".join(each.text for each in message if each.kind == "code")) and len(message) <= 4:
        return True
    opening = [each for each in message if each.kind in ("text", "heading")][:OPENING]
    controls = [each for each in message if each.kind == "control"]
    text = " ".join(each.text for each in opening + controls).replace("\u2019", "'")
    if _QUOTES_ERROR.search(text):
        return True
    if may_be_not_found and _SAYS_NOT_FOUND.search(text):
        return False
    return bool(SAYS_ERROR.search(text)) or (trusts_markup and any(each.is_alert for each in opening))


def _is_bare(message: Sequence[Piece]) -> bool:
    """A title, a sentence or two, and a button. A list of stand-in data has more parts."""
    is_short = _length(message, "text", "heading") <= LONGEST_UNMARKED
    return is_short and _count(message, "text", "heading") <= 3 and _count(message, "control") <= 1


def _count(pieces: Sequence[Piece], *kinds: str) -> int:
    return sum(each.kind in kinds for each in pieces)


def _length(pieces: Sequence[Piece], *kinds: str) -> int:
    return sum(len(each.text) for each in pieces if each.kind in kinds)
