"""The frames of a page. Nearly every call into the page needs them, so they are kept until they change."""

from collections.abc import Iterator
from typing import Any

from playwright.async_api import CDPSession

Frame = dict[str, Any]
_CHANGES = ("Page.frameAttached", "Page.frameDetached", "Page.frameNavigated", "Page.documentOpened")


class Frames:
    def __init__(self, cdp: CDPSession) -> None:
        self._cdp = cdp
        self._is_watched = False
        self._changes = 0
        self._known: list[Frame] | None = None

    async def watch(self) -> None:
        """Without this, the browser is asked each time."""
        for event in _CHANGES:
            self._cdp.on(event, self.forget)
        await self._cdp.send("Page.enable")
        self._is_watched = True

    def forget(self, _event: object = None) -> None:
        self._known = None
        self._changes += 1

    async def all(self) -> list[Frame]:
        """The page's own comes first."""
        if self._known:
            return self._known
        changes = self._changes
        frames = list(_within((await self._cdp.send("Page.getFrameTree"))["frameTree"]))
        if self._is_watched and changes == self._changes:
            self._known = frames
        return frames


def _within(tree: dict[str, Any]) -> Iterator[Frame]:
    """A frame that failed to load shows the browser's own error page, which is not the app's."""
    yield tree["frame"]
    for child in tree.get("childFrames", ()):
        if "unreachableUrl" not in child["frame"]:
            yield from _within(child)
