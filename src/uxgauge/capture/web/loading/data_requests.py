"""The requests with which a page loads its data, and which of them failed."""

import re
from collections.abc import Collection
from contextlib import suppress
from http import HTTPStatus
from urllib.parse import unquote, urlsplit

from msgspec import Struct
from playwright.async_api import Error, Page, Request, Response

from uxgauge.model.sensitive import reads_as_words
from uxgauge.model.urls import host_of, is_loopback, origin_of, public_url
from uxgauge.model.wording import shortened

MOST_KEPT = 500
_TELEMETRY = re.compile(
    r"analytics|telemetry|sentry|doubleclick|googlesyndication|googletagmanager|datadog|mixpanel|posthog|plausible"
    r"|amplitude|hotjar|matomo|segment\.(?:io|com)|/(?:collect|track|tracking|beacon|envelope|rum|vitals|pageview)\b"
    r"|/__(?:nextjs|vite|webpack)|hot-update",
    re.IGNORECASE,
)
_OPTIONAL = re.compile(
    r"\b(?:me|whoami|user|session|auth|config|settings|prefs|preferences|flags|features|experiments?|consent|locales?"
    r"|i18n|version|health|ping|manifest|optional|ads?|banner|announcements?|notifications)(?:\.json)?/?$",
    re.IGNORECASE,
)
"""The names of requests that pages are commonly written to do without."""
_PLAIN_STEP = re.compile(r"v?\d{0,6}|i18n|oauth2")


class FailedRequest(Struct, frozen=True):
    url: str
    description: str
    """Such as "GET /api/orders answered with HTTP 404". It is the same in each run, and holds no secret."""
    status: int = 0
    may_be_expected: bool = False
    """A sound page may well go on from it, as from the 401 that a visitor gets."""


class DataRequests:
    """Those of ``fetch`` and ``XMLHttpRequest`` in the page's own frame, but for telemetry and prefetches."""

    def __init__(self, page: Page) -> None:
        self._page = page
        self._last: dict[tuple[str, str], tuple[Request, Response | None]] = {}
        """A request that is tried again counts as it ended."""
        page.on("response", self._answered)
        page.on("requestfailed", self._lost)

    def _answered(self, response: Response) -> None:
        if not HTTPStatus.MULTIPLE_CHOICES <= response.status < HTTPStatus.BAD_REQUEST:
            self._keep(response.request, response)

    def _lost(self, request: Request) -> None:
        if "ERR_ABORTED" not in (request.failure or ""):  # else the page itself called it off
            self._keep(request, None)

    def _keep(self, request: Request, response: Response | None) -> None:
        key = request.method, request.url
        if (key in self._last or len(self._last) < MOST_KEPT) and self._loads_data(request):
            self._last[key] = request, response

    def _loads_data(self, request: Request) -> bool:
        if request.resource_type not in ("fetch", "xhr") or request.method in ("HEAD", "OPTIONS"):
            return False
        is_prefetch = any("prefetch" in name or value == "prefetch" for name, value in request.headers.items())
        is_own = origin_of(request.url) == origin_of(self._page.url)
        named = urlsplit(request.url).path if is_own else public_url(request.url)
        # An app's own page of analytics reads its data. Telemetry is sent, or goes elsewhere.
        is_telemetry = _TELEMETRY.search(named) and not (is_own and request.method == "GET" and "/api/" in named)
        is_web = request.url.startswith("http")
        return is_web and request.frame is self._page.main_frame and not (is_prefetch or is_telemetry)

    async def outcome(self, not_json: Collection[str], blocked: Collection[str], *, has_mocks: bool) -> "Outcome":
        """``not_json`` has the URLs whose answers the page could not read as JSON."""
        failed, any_answered, is_provoked = [], False, False
        for request, response in list(self._last.values()):
            if not (fate := _fate(request, response, not_json, blocked)):
                any_answered = True
            elif has_mocks and response and await _is_mocked(response):
                is_provoked = True
            else:
                description = f"{request.method} {self._name(request.url)} {fate}"
                status = response.status if response else 0
                failed.append(FailedRequest(request.url, description, status, _may_be_expected(request, response)))
        failed.sort(key=lambda each: (each.may_be_expected, each.description))
        return Outcome(tuple(failed), any_answered, is_provoked)

    def _name(self, url: str) -> str:
        is_near = origin_of(url) == origin_of(self._page.url) or is_loopback(url)
        steps = (unquote(step).partition(";")[0] for step in urlsplit(url).path.split("/"))
        path = "/".join(step if _is_plain(step) else "*" for step in steps)
        return shortened(path if is_near else host_of(url) + path, 120)


class Outcome(Struct, frozen=True):
    failed: tuple[FailedRequest, ...]
    """Those that a page is least likely to do without come first."""
    any_answered: bool
    is_provoked: bool
    """The scenario's own mocks or HAR file made a request fail."""


def _is_plain(step: str) -> bool:
    """Anything else could be a token, or an id that differs in each run."""
    return bool(_PLAIN_STEP.fullmatch(step)) or reads_as_words(step.lstrip("_."))


def _fate(request: Request, response: Response | None, not_json: Collection[str], blocked: Collection[str]) -> str:
    """Empty if all went well."""
    if response is None:
        if request.url in blocked:
            return "was blocked, since the run is offline"
        return "was refused" if "REFUSED" in (request.failure or "") else "got no answer that the page may read"
    if response.status >= HTTPStatus.BAD_REQUEST:
        return f"answered with HTTP {response.status}"
    accepted = request.headers.get("accept", "")
    wants_json = request.resource_type == "fetch" and "json" in accepted and not re.search("html|text/plain", accepted)
    is_page = response.headers.get("content-type", "").startswith("text/html")
    is_wrong = request.url in not_json or (is_page and (wants_json or urlsplit(request.url).path.endswith(".json")))
    return "answered with an HTML page instead of JSON" if is_wrong else ""


def _may_be_expected(request: Request, response: Response | None) -> bool:
    """An API that says in JSON that it has no such thing is there, and works."""
    status, is_json = (response.status, "json" in response.headers.get("content-type", "")) if response else (0, False)
    is_denial = status in (HTTPStatus.UNAUTHORIZED, HTTPStatus.FORBIDDEN) or (is_json and status in (404, 410))
    path = urlsplit(request.url).path
    only_sends = request.method != "GET" and not re.search("graphql|query|search|rpc", path, re.IGNORECASE)
    return is_denial or only_sends or bool(_OPTIONAL.search(path) or _TELEMETRY.search(path))


async def _is_mocked(response: Response) -> bool:
    """No server sent it."""
    with suppress(Error):
        return await response.server_addr() is None
    return False
