"""The requests of a page that failed, told apart from those that ``--offline`` blocked."""

import re

from playwright.async_api import Page, Request, Response

_NEVER_HTML = frozenset({"image", "font"})


class Failures:
    """Each URL with its resource type. A URL that was redirected shares the fate of its target."""

    def __init__(self) -> None:
        self.failed: dict[str, str] = {}
        self.blocked: dict[str, str] = {}
        self._off_limits: re.Pattern[str] | None = None

    def watch(self, page: Page, off_limits: re.Pattern[str] | None) -> None:
        self._off_limits = off_limits
        page.on("response", self._answered)
        page.on("requestfailed", self._lost)

    def is_off_limits(self, url: str) -> bool:
        return bool(self._off_limits and self._off_limits.match(url))

    def _answered(self, response: Response) -> None:
        """The server of a single-page app answers with that page where a file is missing."""
        request = response.request
        is_page = response.headers.get("content-type", "").startswith("text/html") and response.ok
        if response.status >= 400 or (is_page and request.resource_type in _NEVER_HTML):
            self._add(request)
        elif response.ok:
            self.failed.pop(request.url, None)

    def _lost(self, request: Request) -> None:
        if "ERR_ABORTED" not in (request.failure or ""):  # else the page itself called it off
            self._add(request)

    def _add(self, last: Request) -> None:
        fate = self.blocked if self.is_off_limits(last.url) else self.failed
        request: Request | None = last
        while request:
            fate[request.url] = last.resource_type
            request = request.redirected_from
