"""Changes replies on their way to the page, whether a server, a recording or a mock gives them."""

import json
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from http import HTTPStatus
from typing import Any
from urllib.parse import unquote, urlsplit

from uxgauge.capture.web.browser.protocol.network import Handler, Paused, Reply
from uxgauge.capture.web.browser.writes import graphql_name
from uxgauge.model.states import ReplyChange

WHOLE = "$"
"""The place of the reply itself."""
_TOTAL_HEADER = re.compile(r"x-(?:[\w-]+-)?total(?:-?count)?", re.IGNORECASE)


class ReplyChanges:
    """Those of one visit."""

    def __init__(self, changes: Sequence[ReplyChange] = ()) -> None:
        self._changes = changes
        self.made: set[ReplyChange] = set()
        self._failed: dict[str, int] = {}

    def for_request(self, method: str, url: str, body: bytes) -> list[ReplyChange]:
        return [each for each in self._changes if matches(each, method, url, body)]

    def changed(self, url: str, changes: Sequence[ReplyChange], reply: Reply) -> Reply:
        for change in changes:
            if (new := _failure(change) if change.status else _edited(change, reply)) is not reply:
                self.made.add(change)
                reply = new
        if reply.status >= HTTPStatus.BAD_REQUEST:
            self._failed[url] = reply.status
        return reply

    def is_injected(self, text: str, url: str) -> bool:
        """Whether a logged error only reports a failure that a mock or a change has brought about."""
        if text.startswith("Failed to load resource"):
            return url in self._failed
        statuses = (each for each in HTTPStatus if each in self._failed.values())
        return any(re.search(rf"\b{each.value}\b|{each.phrase}", text.partition("\n")[0]) for each in statuses)

    def before(self, handler: Handler) -> Handler:
        """A request that is to fail never gets to ``handler``, and so to no server."""

        async def handle(request: Paused) -> None:
            is_data = request.kind in ("XHR", "Fetch")
            if own := is_data and self.for_request(request.method, request.url, request.body):
                request.change = partial(self.changed, request.url, own)
                if any(each.status for each in own):
                    return await request.answer(Reply(HTTPStatus.OK))
            return await handler(request)

        return handle if self._changes else handler


def steps_of(url: str) -> list[str]:
    return [unquote(step).partition(";")[0] for step in urlsplit(url).path.split("/")]


def matches(change: ReplyChange, method: str, url: str, body: bytes) -> bool:
    wanted, steps = change.request.split("/"), steps_of(url)
    if method != change.method or len(wanted) != len(steps):
        return False
    is_there = all(each in ("*", step) for each, step in zip(wanted, steps, strict=True))
    return is_there and (not change.operation or change.operation == graphql_name(url, body))


def _failure(change: ReplyChange) -> Reply:
    """It has its reason under each of the names that servers commonly give that."""
    reason = next((each.phrase for each in HTTPStatus if each == change.status), "Error")
    said = (
        {"errors": [{"message": reason}]} if change.operation else dict.fromkeys(("error", "message", "detail"), reason)
    )
    return Reply(change.status, (("Content-Type", "application/json"),), json.dumps(said).encode())


def _edited(change: ReplyChange, reply: Reply) -> Reply:
    """The same reply if it has none of the places. No value is added, and no list or object becomes another thing."""
    with suppress(ValueError, RecursionError):
        top, is_changed = {WHOLE: json.loads(reply.body)}, False
        for place, value in (change.set | dict.fromkeys(change.clear)).items():
            for holder, key in list(_slots(top, [WHOLE] if place == WHOLE else [WHOLE, *place.split(".")])):
                if value is None or _shape(holder[key]) == _shape(value):
                    holder[key], is_changed = value, True
        if is_changed:
            headers = _without_rows(reply) if [] in change.set.values() else reply.headers
            return Reply(reply.status, headers, json.dumps(top[WHOLE], default=str).encode())
    return reply


def _shape(value: object) -> type | None:
    return type(value) if isinstance(value, list | dict) else None


def _slots(holder: Any, steps: Sequence[str]) -> Iterator[tuple[Any, Any]]:
    keys = holder if isinstance(holder, dict) else range(len(holder)) if isinstance(holder, list) else ()
    for key in (each for each in keys if steps[0] in ("*", str(each))):
        yield from _slots(holder[key], steps[1:]) if steps[1:] else [(holder, key)]


def _without_rows(reply: Reply) -> tuple[tuple[str, str], ...]:
    """Some servers give the total and the next page in headers."""
    kept = (each for each in reply.headers if each[0].lower() != "link")
    return tuple((name, "0" if _TOTAL_HEADER.fullmatch(name) else value) for name, value in kept)
