"""The errors that a page throws, and those that a framework catches only to log them."""

from __future__ import annotations

import re
from typing import Any

from msgspec import Struct
from playwright.async_api import CDPSession

from uxgauge.capture.web.browser.protocol.tab import Tab

_FRAME = re.compile(r"^\s+at (?:.*\()?(https?://\S+?):(\d+):(\d+)\)?$", re.MULTILINE)


class StackFrame(Struct, frozen=True):
    url: str
    line: int
    column: int
    """Both count from 1."""


class PageError(Struct, frozen=True):
    text: str
    """Its first line, such as ``TypeError: x is not a function``."""
    frames: tuple[StackFrame, ...]
    is_logged: bool = False
    """It was caught and handed to ``console.error``, as Vue and Angular do with what a handler throws."""

    @property
    def name(self) -> str:
        return self.text.partition(":")[0]


class Errors:
    def __init__(self) -> None:
        self._found: dict[object, PageError] = {}

    @classmethod
    async def watch(cls, tab: Tab) -> Errors:
        """From now on. An error is known by the time that a later call into the page returns."""
        errors = cls()
        await tab.cdp.send("Runtime.enable")  # it tells of the earlier ones at once
        errors._listen(tab.cdp)
        return errors

    @classmethod
    async def so_far(cls, tab: Tab) -> list[PageError]:
        """Those of the tab's document since it began to load. The browser keeps them, and tells a new session."""
        errors, cdp = cls(), await tab.page.context.new_cdp_session(tab.page)
        errors._listen(cdp)
        await cdp.send("Runtime.enable")
        await cdp.detach()
        return errors.take()

    def _listen(self, cdp: CDPSession) -> None:
        cdp.on("Runtime.exceptionThrown", self._thrown)
        cdp.on("Runtime.exceptionRevoked", self._handled)
        cdp.on("Runtime.consoleAPICalled", self._logged)

    def take(self) -> list[PageError]:
        """Those since the last call."""
        found, self._found = self._found, {}
        return list(found.values())

    def _thrown(self, event: dict[str, Any]) -> None:
        details = event["exceptionDetails"]
        value, called = details.get("exception", {}), details.get("stackTrace", {}).get("callFrames", ())
        text = str(value.get("description") or value.get("value") or details["text"])
        known = (each for each in called if each["url"].startswith("http"))
        frames = tuple(StackFrame(each["url"], each["lineNumber"] + 1, each["columnNumber"] + 1) for each in known)
        self._found[details["exceptionId"]] = PageError(text.partition("\n")[0], _frames(text) or frames)

    def _handled(self, event: dict[str, Any]) -> None:
        self._found.pop(event["exceptionId"], None)

    def _logged(self, event: dict[str, Any]) -> None:
        for value in event["args"] if event["type"] == "error" else ():
            if value.get("subtype") == "error" and (text := value.get("description")):
                self._found[text] = PageError(text.partition("\n")[0], _frames(text), is_logged=True)


def _frames(stack: str) -> tuple[StackFrame, ...]:
    return tuple(StackFrame(url, int(line), int(column)) for url, line, column in _FRAME.findall(stack))
