"""Keeps passwords, cookies and tokens out of whatever capture writes or says."""

import base64
import json
import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import cache
from itertools import cycle
from typing import Any
from urllib.parse import parse_qsl, quote, quote_plus, unquote, urlsplit

from msgspec import Struct, structs

from uxgauge.model.sensitive import SHORTEST_TOKEN, is_secret_field, reads_as_words, tokens_in

MASK = "***"
MOST_UNNAMED = 1000
"""Of the stored values whose names do not say that they are secret. An app may store thousands of its records."""
_PREFIX = 16
"""A long secret is known by its start too, in case a limit has cut off its end."""
_OUR_OWN = frozenset(
    {"action", "bare", "cell", "device", "id", "image", "impact", "key", "kind", "media", "origin", "pin", "role"}
    | {"rule", "shot", "snapshot", "styles", "type", "family", "drawn_family", "shadow", "tags"}
)
"""Fields that hold no text from the page. A password such as ``button`` must not garble them."""
_NO_TOKEN = re.compile(r"\s|^https?://|^\d{4}-\d\d-\d\d(?:T[\d:.]+Z?)?$")
_QUOTED = re.compile(r'"[^"]*"')


class Secrets:
    def __init__(self, values: Iterable[str] = ()) -> None:
        self._forms: set[str] = set()
        self._unnamed: set[str] = set()
        self._pattern: re.Pattern[str] | None = None
        for value in values:
            self.add(value)

    def add(self, value: str) -> None:
        if len(value := value.strip()) >= 3:
            self._forms |= {value, quote(value, safe=""), quote_plus(value), unquote(value), json.dumps(value)[1:-1]}
            self._pattern = None

    def add_header(self, value: str) -> None:
        self.add_stored(value, "authorization")
        scheme, _, credentials = value.partition(" ")
        if scheme.lower() in ("bearer", "basic", "token"):
            self.add(credentials)
        if scheme.lower() == "basic":
            with suppress(ValueError):
                self.add(base64.b64decode(credentials).decode().partition(":")[2])

    def add_url(self, url: str) -> None:
        """Its password, the parameters that are named like secrets, and whatever looks like a token."""
        parts = urlsplit(url)
        if parts.password:
            self.add(unquote(parts.password))
            self.add(base64.b64encode(unquote(f"{parts.username}:{parts.password}").encode()).decode())
        for name, value in parse_qsl(f"{parts.query}&{parts.fragment.rpartition('?')[2]}"):
            if is_secret_field(name):
                self.add_stored(value, name)
        self.add_tokens(url)

    def add_tokens(self, url: str) -> None:
        for token in tokens_in(url):
            self.add_stored(unquote(token))

    def add_stored(self, value: object, name: str = "") -> None:
        """A cookie or a stored value, and each token within it if it is JSON. Plain words count only by their name."""
        if isinstance(value, dict):
            for key, item in value.items():
                self.add_stored(item, str(key))
        elif isinstance(value, list):
            for item in value:
                self.add_stored(item, name)
        elif isinstance(value, str) and value.startswith(("{", "[", '"')):
            with suppress(ValueError, RecursionError):
                self.add_stored(json.loads(value), name)
        elif isinstance(value, str) and value.lower().startswith("bearer "):
            self.add(value.partition(" ")[2])
        elif isinstance(value, str) and len(value) >= SHORTEST_TOKEN and not _NO_TOKEN.search(value):
            if is_secret_field(name):
                self.add(value)
            elif len(self._unnamed) < MOST_UNNAMED and not reads_as_words(value):
                self._unnamed.add(value)
                self.add(value)

    def add_state(self, state: Mapping[str, Any]) -> None:
        """The cookies, localStorage and IndexedDB in a storage state of Playwright's."""
        origins = state.get("origins", ())
        for entry in (*state.get("cookies", ()), *(each for at in origins for each in at.get("localStorage", ()))):
            self.add_stored(entry.get("value"), "cookie" if entry.get("httpOnly") else str(entry.get("name")))
        stores = (store for at in origins for base in at.get("indexedDB", ()) for store in base.get("stores", ()))
        for record in (record for store in stores for record in store.get("records", ())):
            self.add_stored([record.get("value"), record.get("valueEncoded")], str(record.get("key")))

    def learn_from(self, other: "Secrets") -> None:
        self._forms, self._unnamed, self._pattern = self._forms | other._forms, self._unnamed | other._unnamed, None

    def are_in(self, text: str) -> bool:
        """Apart from plain words, which stay where they happen to be the name of a tag, an id or a class."""
        return bool(self._forms) and not all(reads_as_words(each[0]) for each in self._matcher().finditer(text))

    def mask(self, text: str) -> str:
        """For a message or a log."""
        return self._matcher().sub(MASK, text) if self._forms else text

    def masked(self, record: object, *, is_log: bool = False) -> Any:
        """The record for storing. A secret that the page shows leaves a filler of its shape, so it scores the same."""
        return self._walk(record, "", is_log) if self._forms else record

    def _matcher(self) -> re.Pattern[str]:
        if self._pattern is None:
            whole = sorted(self._forms, key=len, reverse=True)
            starts = (re.escape(form[:_PREFIX]) + r"[\w.~+/=%-]*" for form in whole if len(form) > _PREFIX)
            self._pattern = re.compile("|".join([*map(_expression, whole), *starts]), re.IGNORECASE)
        return self._pattern

    def _walk(self, value: Any, field: str, is_log: bool) -> Any:
        if isinstance(value, Struct):
            names = _text_fields(type(value))
            return structs.replace(value, **{name: self._walk(getattr(value, name), name, is_log) for name in names})
        if isinstance(value, Mapping):
            return {key: item if key in _OUR_OWN else self._walk(item, str(key), is_log) for key, item in value.items()}
        if isinstance(value, list | tuple):
            items = [self._walk(item, field, is_log) for item in value]
            return items if isinstance(value, list) else tuple(items)
        if not isinstance(value, str):
            return value
        if field == "target" or "locator" in field:
            return self._matcher().sub(_filler_in_selector, value)
        return self._matcher().sub(MASK if is_log else _filler, value)


@cache
def _text_fields(record: type[Struct]) -> list[str]:
    """The fields that may hold a page's text, which a choice among fixed words does not."""
    return [
        field.name
        for field in structs.fields(record)
        if field.name not in _OUR_OWN and not re.match(r"(?:typing\.\w+\[)*typing\.Literal", str(field.type))
    ]


def _expression(form: str) -> str:
    """A short word, such as the password ``admin``, is not looked for within longer words."""
    if len(form) < SHORTEST_TOKEN and form.isalpha():
        return rf"(?:(?<![a-z])|(?<=%[0-9a-f]{{2}})){re.escape(form)}(?![a-z])"
    return re.escape(form)


def _filler(secret: re.Match[str]) -> str:
    letters = cycle("masked")
    words = re.sub(r"[^\W_]", lambda own: next(letters).upper() if own[0].isupper() else next(letters), secret[0])
    return re.sub(r"[^\w\s]", "*", words)


def _filler_in_selector(secret: re.Match[str]) -> str:
    """A tag, an id or a class that is also someone's password is a coincidence. Hiding it would give that away."""
    quoted = any(each.start() < secret.start() < each.end() for each in _QUOTED.finditer(secret.string))
    return secret[0] if reads_as_words(secret[0]) and not quoted else _filler(secret)
