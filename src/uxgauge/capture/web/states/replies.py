"""The JSON that a page fetched, and what each reply is for. It stays in memory."""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import Any, Literal

from uxgauge.capture.web.browser.changed_replies import WHOLE, steps_of
from uxgauge.capture.web.browser.recording import Recording
from uxgauge.capture.web.browser.writes import graphql_name
from uxgauge.model.sensitive import reads_as_words
from uxgauge.model.states import ReplyChange

Path = tuple[str | int, ...]
LARGEST_REPLY = 5_000_000
MOST_VALUES, MOST_ROWS, DEEPEST = 20_000, 200, 12
_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z\d]+")
_PLAIN_STEP = re.compile(r"-?|v\d{1,2}(?:\.\d)?|\d\.\d|i18n|l10n|oauth2")
_LOGIN = re.compile(
    r"\b(?:me|whoami|viewer|session|auth|oauth2?|login|token|csrf|userinfo|current user|user|account|identity)$"
    r"|\bo?auth\b"
)
_SETTINGS = re.compile(
    r"\b(?:config|configuration|settings|prefs|preferences|flags|features|manifest|version|env|bootstrap|schema"
    r"|permissions|capabilities|theme|options|search index)$|\b(?:locales?|i18n|l10n|langs?|translations?|strings)\b"
)
_LOCALE = re.compile(r"(?:.*\.)?(?:en|de|fr|es|it|pt|nl|ja|zh|ko|ru|pl|sv|tr|ar)(?:[-_][A-Za-z]{2,4})?(?:\.json)?")
_DESCRIBES_AN_API = {"openapi", "swagger", "$schema", "__schema"}


def words_of(name: object) -> str:
    """Such as "first name" for ``firstName``."""
    return " ".join(_WORD.findall(str(name))).lower()


def is_nameable(path: Path) -> bool:
    """A key may be data itself, such as an email address, and a place that is stored must hold none."""
    return all(isinstance(each, int) or ("." not in each and reads_as_words(each.strip("_@$"))) for each in path)


def place_of(path: Path) -> str:
    return ".".join(map(str, path)) or WHOLE


def plain(text: str) -> str:
    return " ".join(text.split())


@dataclass(eq=False)
class DataReply:
    request: ReplyChange
    """The change that matches its request, and does nothing yet."""
    url: str
    value: Any

    @cached_property
    def name(self) -> str:
        """The words of its request."""
        path = " ".join(step for step in self.request.request.removesuffix(".json").split("/") if step)
        return words_of(self.request.operation or path) + " one" * path.endswith("*")

    @cached_property
    def purpose(self) -> Literal["data", "login", "settings"]:
        """Translations count as settings."""
        top = (
            self.value.get("data", self.value)
            if self.request.operation and isinstance(self.value, dict)
            else self.value
        )
        is_schema = isinstance(top, dict) and not _DESCRIBES_AN_API.isdisjoint(top)
        if is_schema or _SETTINGS.search(self.name) or _LOCALE.fullmatch(steps_of(self.url)[-1]):
            return "settings"
        return "login" if _LOGIN.search(self.name) else "data"

    @cached_property
    def values(self) -> list[tuple[Path, Any]]:
        """Each value within it, the outer ones first."""
        return list(islice(values_in(self.value), MOST_VALUES))

    def key_words(self, path: Path) -> list[str]:
        """The words of its request, and then those of each key on the way to a place."""
        return [self.name, *(words_of(each) for each in path if isinstance(each, str))]


def values_in(value: Any, path: Path = ()) -> Iterator[tuple[Path, Any]]:
    yield path, value
    if len(path) < DEEPEST and isinstance(value, dict | list):
        for key, each in value.items() if isinstance(value, dict) else enumerate(value[:MOST_ROWS]):
            yield from values_in(each, (*path, key))


def replies_in(recording: Recording | None) -> list[DataReply]:
    """In an order that does not depend on which came first. Of one that was asked for again, the first counts."""
    found: dict[tuple[str, str, bytes], DataReply] = {}
    for each in (*recording.exchanges, *recording.unsent) if recording else ():
        reply, key = each.reply, (each.url, each.method, each.body)
        if key in found or not (reply and each.is_whole and reply.status == 200 and len(reply.body) < LARGEST_REPLY):
            continue
        if each.is_write and each.of_steps:
            continue
        with suppress(ValueError, RecursionError):
            if isinstance(value := json.loads(reply.body), dict | list):
                request = request_of(each.method, each.url, each.body)
                found[key] = DataReply(request, each.url, value)
    return [found[key] for key in sorted(found)]


def request_of(method: str, url: str, body: bytes) -> ReplyChange:
    """A change that does nothing yet."""
    return ReplyChange(_pattern(url), method, graphql_name(url, body))


def _pattern(url: str) -> str:
    """Any step that is no word could be a token, or an id that differs in each run."""
    return "/".join(
        step if _PLAIN_STEP.fullmatch(step) or reads_as_words(step.lstrip("_.")) else "*" for step in steps_of(url)
    )


def strings_in(values: Iterable[tuple[Path, Any]]) -> Iterator[str]:
    return (plain(value) for _, value in values if isinstance(value, str) and value.strip())


def data_strings(replies: Sequence[DataReply]) -> list[str]:
    return sorted(
        {
            each
            for reply in replies
            if reply.purpose != "settings"
            for each in strings_in(reply.values)
            if len(each) < 500
        }
    )
