"""Keeps passwords, cookies and tokens out of whatever capture writes or says."""

import base64
import json
import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import Any
from urllib.parse import quote, quote_plus, unquote

import msgspec

MASK = "***"
SHORTEST_TOKEN = 8
"""A shorter stored value is a setting, such as ``dark``."""
_PREFIX = 16
"""A long secret is known by its start too, in case a limit has cut off its end."""
_OUR_OWN = frozenset(
    {"action", "bare", "cell", "device", "id", "image", "impact", "key", "kind", "media", "origin", "pin", "role"}
    | {"rule", "shot", "snapshot", "styles", "type"}
)
"""Fields that hold no text from the page. A password such as ``button`` must not garble them."""


class Secrets:
    def __init__(self, values: Iterable[str] = ()) -> None:
        self._forms: set[str] = set()
        self._pattern: re.Pattern[str] | None = None
        for value in values:
            self.add(value)

    def add(self, value: str) -> None:
        if len(value := value.strip()) >= 3:
            self._forms |= {value, quote(value, safe=""), quote_plus(value), unquote(value), json.dumps(value)[1:-1]}
            self._pattern = None

    def add_header(self, value: str) -> None:
        self.add_stored(value)
        scheme, _, credentials = value.partition(" ")
        if scheme.lower() in ("bearer", "basic", "token"):
            self.add(credentials)
        if scheme.lower() == "basic":
            with suppress(ValueError):
                self.add(base64.b64decode(credentials).decode().partition(":")[2])

    def add_stored(self, value: object) -> None:
        """A cookie or a stored value, and each token within it if it is JSON."""
        if isinstance(value, dict | list):
            for item in value.values() if isinstance(value, dict) else value:
                self.add_stored(item)
        elif isinstance(value, str) and value.startswith(("{", "[", '"')):
            with suppress(ValueError, RecursionError):
                self.add_stored(json.loads(value))
        elif isinstance(value, str) and len(value) >= SHORTEST_TOKEN and not re.search(r"\s|^https?://", value):
            self.add(value)

    def add_state(self, state: Mapping[str, Any]) -> None:
        """The values in a storage state of Playwright's."""
        stored = (entry for origin in state.get("origins", ()) for entry in origin.get("localStorage", ()))
        self.add_stored([entry.get("value") for entry in (*state.get("cookies", ()), *stored)])

    def mask(self, text: str) -> str:
        if not self._forms:
            return text
        if self._pattern is None:
            whole = sorted(self._forms, key=len, reverse=True)
            starts = (re.escape(form[:_PREFIX]) + r"[\w.~+/=%-]*" for form in whole if len(form) > _PREFIX)
            self._pattern = re.compile("|".join([*map(re.escape, whole), *starts]), re.IGNORECASE)
        return self._pattern.sub(MASK, text)

    def masked(self, record: object) -> Any:
        """The record for storing, with the secrets masked in each of its texts."""
        return self._walk(msgspec.to_builtins(record)) if self._forms else record

    def _walk(self, value: Any) -> Any:
        if isinstance(value, dict):
            return {key: item if key in _OUR_OWN else self._walk(item) for key, item in value.items()}
        if isinstance(value, list | tuple):
            return [self._walk(item) for item in value]
        return self.mask(value) if isinstance(value, str) else value
