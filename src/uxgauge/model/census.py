"""A compact record of the elements that a cell shows: for each, 8 characters for its key and 4 for its locator."""

import base64
import hashlib
from collections.abc import Iterable

from uxgauge.model.text import well_formed

_KEY, _LOCATOR = 8, 4


def _digest(text: str, length: int) -> str:
    return base64.b64encode(hashlib.sha256(well_formed(text).encode()).digest())[:length].decode()


def census(elements: Iterable[tuple[str, str]]) -> str:
    """From each element's key and locator."""
    return "".join(sorted({_digest(key, _KEY) + _digest(locator, _LOCATOR) for key, locator in elements}))


def key_set(keys: Iterable[str]) -> str:
    """The keys alone."""
    return "".join(sorted({_digest(key, _KEY) for key in keys}))


class KeySet:
    def __init__(self, record: str) -> None:
        self._keys = {record[at : at + _KEY] for at in range(0, len(record), _KEY)}

    def __contains__(self, key: object) -> bool:
        return isinstance(key, str) and _digest(key, _KEY) in self._keys

    def __le__(self, other: "KeySet") -> bool:
        return self._keys <= other._keys

    def __len__(self) -> int:
        return len(self._keys)


class Census:
    def __init__(self, record: str) -> None:
        entries = [record[at : at + _KEY + _LOCATOR] for at in range(0, len(record), _KEY + _LOCATOR)]
        self._keys = {entry[:_KEY] for entry in entries}
        self._at = {entry[_KEY:]: entry[:_KEY] for entry in entries}

    def has(self, key: str) -> bool:
        return _digest(key, _KEY) in self._keys

    def reworded(self, key: str, locator: str, later: "Census") -> bool:
        """Whether an element of the later cell is one of this cell's with other words, and not an added one."""
        earlier = self._at.get(_digest(locator, _LOCATOR))
        return not self.has(key) and earlier is not None and earlier not in later._keys

    def lost(self, key: str, locator: str, later: "Census") -> bool:
        """Whether an element of this cell is gone later. One that has only changed its words keeps its locator.

        A sibling inherits the locator of a deleted element, so that counts only if it is new, or if nothing is missing.
        """
        if (own := _digest(key, _KEY)) not in self._keys or own in later._keys:
            return False
        heir = later._at.get(_digest(locator, _LOCATOR))
        return heir is None or (heir in self._keys and len(later._keys) < len(self._keys))
