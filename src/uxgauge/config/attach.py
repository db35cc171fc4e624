"""Which tab of which running browser is measured."""

from msgspec import Struct


class Attach(Struct, frozen=True):
    endpoint: str
    """The browser's DevTools URL. Whoever has it can drive the browser, so it reaches no file and no message."""
    tab: str = ""
    """The tab's address, or a place that it lies below. Without it, any tab will do."""
    ignore: tuple[str, ...] = ()

    def matches(self, url: str) -> bool:
        start = self.tab.rstrip("/")
        return not start or (url.startswith(start) and url[len(start) :][:1] in ("", "/", "?", "#", "&"))
