"""Development tools' own buttons and badges are not the app, and a build error means that there is no app."""

from uxgauge.capture.web.browser.protocol.tab import Tab
from uxgauge.capture.web.page.scripts import Script
from uxgauge.model.errors import MeasureError
from uxgauge.model.text import COLOR_CODE
from uxgauge.model.urls import with_public_urls, without_loopback
from uxgauge.model.wording import one_line, shortened

_JS = Script.beside(__file__)
LONGEST_ERROR = 600


class DevTools:
    def __init__(self, tab: Tab, *, hide: bool) -> None:
        self._tab, self._hide = tab, hide
        self._found: set[str] = set()

    async def check(self) -> None:
        """Hides the tools that are on the page by now. Raises if one of them shows a build error."""
        seen = await self._tab.call(_JS, "check", self._hide)
        self._found.update(seen["found"])
        if seen["error"]:
            text = one_line(without_loopback(with_public_urls(COLOR_CODE.sub("", seen["error"]))))
            raise MeasureError(f"The development server reports an error: {shortened(text, LONGEST_ERROR)}")

    async def show(self) -> None:
        await self._tab.call(_JS, "show")

    @property
    def notes(self) -> list[str]:
        if not (self._hide and self._found):
            return []
        names = ", ".join(sorted(self._found))
        return [f"Development tools were hidden: {names}. To measure them too, set app.hide_dev_tools = false."]
