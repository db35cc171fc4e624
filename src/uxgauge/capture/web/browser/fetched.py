"""All that a page's cells and states got from servers, as digests, so that a later run can tell whether it changed.

Whatever cannot be asked for again, or cannot be written down without a secret, puts the whole page in doubt.
"""

import asyncio
import hashlib
import re
from codecs import BOM_UTF8
from collections.abc import AsyncIterator, Collection, Mapping
from contextlib import asynccontextmanager
from http import HTTPStatus
from urllib.parse import parse_qsl, urldefrag, urlsplit

from msgspec import Struct
from playwright.async_api import Error, Request, Response

from uxgauge.capture.web.browser.actions import names_action
from uxgauge.capture.web.browser.protocol.network import OWN_ANSWER
from uxgauge.capture.web.browser.protocol.tab import Tab
from uxgauge.capture.web.browser.protocol.workers import has_shared_workers
from uxgauge.capture.web.browser.server import OWN_REDIRECT
from uxgauge.model.addresses import is_asset
from uxgauge.model.sensitive import is_secret_field, reads_as_words, tokens_in
from uxgauge.model.urls import bare_url, origin_of

NO_ANSWER = "none"
"""Stands for the digest where the request failed."""
BODY_SECONDS = 3
_DATA = ("document", "xhr", "fetch")
_UNREAD = ("ping", "cspreport")
"""The page cannot see what these are answered with."""
_ASKED_WITH = re.compile(r"accept(-language)?|user-agent|origin|content-type|x-requested-with|sec-.*")
_OF_THE_BROWSER = re.compile(
    r":.*|cookie|referer|host|(proxy-)?connection|accept-encoding|cache-control|pragma|if-.*|priority|upgrade-.*"
)
_VOLATILE = re.compile(
    r"^(age|via|nel|vary|server|pragma)$|date|etag|expires|modified|cookie|cache|tim(e|ing)|request-id|trace|-ray$"
    r"|connection|keep-alive|encoding|length|rate-?limit|report|alt-svc"
)
"""Headers that differ between two answers with the same content."""
_VERSION = re.compile(r"v|ver|version|t|rev|hash|digest", re.IGNORECASE)
_NUMBER = re.compile(r"[\d.]{0,5}[a-z]{0,2}")


class Asked(Struct, frozen=True, order=True):
    url: str
    headers: tuple[tuple[str, str], ...]
    is_data: bool
    """It is a document, or a script asked for it. Any other is a file that pages may share."""
    digest: str


def digest_of(status: int, headers: Mapping[str, str], body: bytes) -> str:
    """The browser hands a text over without its byte order mark. A folder's answers do not depend on the query."""
    own = {**headers, "location": bare_url(headers["location"])} if OWN_REDIRECT in headers else headers
    lasting = sorted(each for each in own.items() if not _VOLATILE.search(each[0]))
    return hashlib.sha256(repr((status, lasting)).encode() + body.removeprefix(BOM_UTF8)).hexdigest()[:32]


def needs_body(status: int, *, is_data: bool) -> bool:
    """Whether the page could have read it."""
    return (status < 300 and status != HTTPStatus.NO_CONTENT) or (status >= 400 and is_data)


def has_plain_query(url: str) -> bool:
    """Whether it has only words, small numbers and a file's version, which may be stored."""
    parameters = parse_qsl(urlsplit(url).query, keep_blank_values=True)
    if is_asset(url) and len(parameters) == 1 and re.fullmatch(r"[0-9a-f]+=", "=".join(parameters[0])):
        return True
    return all(
        _VERSION.fullmatch(name) or (_is_plain(name) and _is_plain(value) and not is_secret_field(name))
        for name, value in parameters
    )


def _is_plain(text: str) -> bool:
    return all(
        reads_as_words(each) or _NUMBER.fullmatch(each) for each in re.split(r"[\s,:;_|\[\]]|\.\.|@(?=\d)", text)
    )


class Fetched:
    """That of one page."""

    def __init__(self, static: str, login_headers: Collection[str]) -> None:
        """``static`` is the origin of a folder that we serve. Its answers have their digests in a header."""
        self._static, self._login_headers = static, {name.lower() for name in login_headers}
        self._asked: dict[tuple[str, bool], Asked] = {}
        """By the URL, and by whether a phone asked for it."""
        self._reading: dict[tuple[str, bool], asyncio.Future[None]] = {}
        self.is_in_doubt = False

    @property
    def asked(self) -> tuple[Asked, ...]:
        return tuple(sorted(set(self._asked.values())))

    @asynccontextmanager
    async def watching(self, tab: Tab) -> AsyncIterator[None]:
        """Files are read at the end, since that would otherwise count in the page's timings."""
        context, is_phone = tab.page.context, tab.setup.device.touch
        unanswered: set[Request] = set()
        files: dict[str, tuple[Request, Response | None]] = {}

        def heard(request: Request, response: Response | None) -> None:
            unanswered.discard(request)
            if not self._counts(request, response, tab):
                return
            if request.resource_type in _DATA:
                self._read_once(request, response, is_phone)
            else:
                files[request.url] = request, response

        context.on("request", lambda request: unanswered.add(request) if request.resource_type in _DATA else None)
        context.on("response", lambda response: heard(response.request, response))
        context.on("requestfailed", lambda request: heard(request, None))
        tab.page.on("websocket", lambda _: self.doubt())
        try:
            yield
        finally:
            if {(each.method, each.url) for each in unanswered} - tab.guard.unanswered:
                self.doubt()
            for each in files.values():
                self._read_once(*each, is_phone)
            await self._finish(tab)

    def doubt(self) -> None:
        self.is_in_doubt = True

    async def _finish(self, tab: Tab) -> None:
        """A tab that has closed has no bodies. Nor is a worker that tabs share heard through any of them."""
        try:
            async with asyncio.timeout(BODY_SECONDS):
                if not self.is_in_doubt and self._reading:
                    await asyncio.wait(self._reading.values())
                    self.is_in_doubt |= await has_shared_workers(tab)
        except (Error, TimeoutError):
            self.doubt()

    def _counts(self, request: Request, response: Response | None, tab: Tab) -> bool:
        """Not what we answered, called off or blocked ourselves."""
        if not request.url.startswith("http") or request.resource_type in _UNREAD:
            return False
        if response is None:
            return "ERR_ABORTED" not in (request.failure or "") and not tab.failures.is_off_limits(request.url)
        return OWN_ANSWER not in response.headers

    def _read_once(self, request: Request, response: Response | None, is_phone: bool) -> None:
        if request.method != "GET" or request.resource_type == "eventsource":
            self.doubt()
        elif not self.is_in_doubt and (name := (request.url, is_phone)) not in self._reading:
            self._reading[name] = asyncio.ensure_future(self._read(request, response, name))

    async def _read(self, request: Request, response: Response | None, name: tuple[str, bool]) -> None:
        try:
            self._asked[name] = await self._asked_of(request, response)
        except (Error, _CannotRepeat):
            self.doubt()

    async def _asked_of(self, request: Request, response: Response | None) -> Asked:
        url, is_data = urldefrag(request.url).url, request.resource_type in _DATA
        if origin_of(url) == self._static:
            if response is None:
                raise _CannotRepeat
            accepts = "text/html" if request.resource_type == "document" else "*/*"
            digest = digest_of(response.status, response.headers, b"")
            return Asked(bare_url(url), (("accept", accepts),), is_data, digest)
        sent = (await request.all_headers()).items()
        own = {
            name: value for name, value in sent if not (_OF_THE_BROWSER.fullmatch(name) or name in self._login_headers)
        }
        if not (all(map(_ASKED_WITH.fullmatch, own)) and _may_be_stored(url)) or may_act(url):
            raise _CannotRepeat
        digest = NO_ANSWER
        if response:
            body = await response.body() if needs_body(response.status, is_data=is_data) else b""
            digest = digest_of(response.status, response.headers, body)
        return Asked(url, tuple(sorted(own.items())), is_data, digest)


class _CannotRepeat(Exception):
    pass


def _may_be_stored(url: str) -> bool:
    return has_plain_query(url) and not tokens_in(bare_url(url)) and "@" not in urlsplit(url).netloc


def may_act(url: str) -> bool:
    return names_action(url.removeprefix(origin_of(url)))
