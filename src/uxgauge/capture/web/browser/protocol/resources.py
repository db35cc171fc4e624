"""The documents and style sheets that a page has loaded, as the browser got them."""

import base64
from collections.abc import Collection, Iterator
from contextlib import suppress
from typing import Any
from urllib.parse import urldefrag

from playwright.async_api import Error

from uxgauge.capture.web.browser.protocol.tab import Tab
from uxgauge.model.text import decode_text, well_formed


class Loaded:
    def __init__(self, tab: Tab) -> None:
        self._tab = tab
        self._frames: dict[str, str] = {}

    async def sheets(self, *, apart_from: Collection[str]) -> dict[str, str]:
        """By URL, those of the page's own frame. A script may not read the ones that come from another site."""
        urls = set(_sheets_of(await self._list())).difference(apart_from)
        return {url: await self.text(url) for url in sorted(urls)}

    async def text(self, url: str) -> str:
        """Empty for what did not load. To give any text, the browser may download all the page's sheets again."""
        known, url = self._tab.known, urldefrag(url).url
        async with known.reading_texts:
            known.texts[url] = known.texts.get(url) or await self._read(url)
        return known.texts[url]

    async def _read(self, url: str) -> str:
        if url not in self._frames:
            await self._list()
        if frame := self._frames.get(url):
            with suppress(Error):  # the browser no longer has it
                found = await self._tab.cdp.send("Page.getResourceContent", {"frameId": frame, "url": url})
                content = found["content"]
                return decode_text(base64.b64decode(content)) if found["base64Encoded"] else well_formed(content)
        return ""

    async def _list(self) -> dict[str, Any]:
        tree: dict[str, Any] = (await self._tab.cdp.send("Page.getResourceTree"))["frameTree"]
        self._frames = dict(_resources(tree))
        return tree


def _sheets_of(tree: dict[str, Any]) -> list[str]:
    return [each["url"] for each in tree["resources"] if each["type"] == "Stylesheet" and not each.get("failed")]


def _resources(tree: dict[str, Any]) -> Iterator[tuple[str, str]]:
    frame = tree["frame"]
    yield from ((url, frame["id"]) for url in (frame["url"], *_sheets_of(tree)))
    for child in tree.get("childFrames", ()):
        yield from _resources(child)
