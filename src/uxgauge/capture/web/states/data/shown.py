"""What a page shows, and whether a value of a reply is among that."""

from __future__ import annotations

import re
from functools import cached_property

import msgspec
from msgspec import Struct

from uxgauge.capture.web.browser.protocol.tab import Tab
from uxgauge.capture.web.page.scripts import Script
from uxgauge.capture.web.states.replies import plain

_JS = Script.beside(__file__)
SHORTEST_PART = 4
"""A shorter value counts only as a whole text, since it may be part of any other by chance."""


class ShownText(Struct, frozen=True):
    text: str
    is_content: bool = True
    """It is not in the header or the navigation."""
    is_heading: bool = False
    is_choice: bool = False
    """It is in a menu, a tab, a list of options or the head of a table."""
    in_row: bool = False
    is_alert: bool = False


class Shown(Struct, frozen=True, dict=True):
    texts: tuple[ShownText, ...]
    loading: int = 0
    """How many spinners and notes such as "Loading…" it has. The notes are not among its texts."""
    other_content: int = 0
    """How many controls, fields and pictures its content has."""
    things: frozenset[str] = frozenset()
    """The kinds of control and picture on the whole page."""

    @classmethod
    async def of(cls, tab: Tab) -> Shown:
        return msgspec.convert(await tab.call(_JS, "read"), cls)

    @cached_property
    def _whole(self) -> dict[str, ShownText]:
        return {each.text: each for each in sorted(self.texts, key=lambda each: not each.is_choice)}

    @cached_property
    def _joined(self) -> str:
        return "\n".join(self._whole)

    @cached_property
    def numbers(self) -> set[str]:
        """The digits of each, however they are grouped. One with decimals also counts without them."""
        found = re.findall(r"\d+(?:[.,]\d+)*", self._joined)
        return {re.sub(r"\D", "", part) for each in found for part in (each, re.sub(r"[.,]\d\d?$", "", each))}

    def find(self, value: object) -> ShownText | None:
        """The text that has this string as it came."""
        if not isinstance(value, str) or len(words := plain(value)) < 2:
            return None
        if words in self._whole or len(words) < SHORTEST_PART or words not in self._joined:
            return self._whole.get(words)
        alone = re.compile(rf"(?<!\w){re.escape(words)}(?!\w)")
        return next((each for text, each in self._whole.items() if words in text and alone.search(text)), None)
