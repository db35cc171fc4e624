"""Sets a tab up for a scenario before it loads: the login's session, mocked responses and the clock."""

import json
import mimetypes
import re
from functools import partial
from pathlib import Path
from typing import Any

from msgspec import Struct
from playwright.async_api import Error, Route

from uxgauge.capture.web.browser.changed_replies import ReplyChanges
from uxgauge.capture.web.browser.protocol.headers import send_headers
from uxgauge.capture.web.browser.protocol.network import OWN_ANSWER, Reply
from uxgauge.capture.web.browser.protocol.tab import Tab
from uxgauge.capture.web.page.scripts import page_function
from uxgauge.config.plan import Mock, Scenario
from uxgauge.model.errors import InputError
from uxgauge.readers.text import decode_text, read_json


class LoginState(Struct, frozen=True, kw_only=True):
    """What a login leaves behind. It is kept in memory only."""

    origin: str
    """The app's origin, the only one that gets the headers."""
    headers: tuple[tuple[str, str], ...] = ()
    state: dict[str, Any] | None = None
    """Cookies, localStorage and IndexedDB, in the form of Playwright's storage state."""
    session_storage: tuple[str, list[list[str]]] | None = None
    """An origin and its entries."""


async def set_up_scenario(tab: Tab, scenario: Scenario, logged_in: LoginState | None, changes: ReplyChanges) -> None:
    context = tab.page.context
    if logged_in and logged_in.session_storage:
        await _run_first(tab, "restore_session.js", *logged_in.session_storage)
    if logged_in and logged_in.headers:
        await send_headers(tab, logged_in.origin, logged_in.headers)
    if scenario.clock:
        await _run_first(tab, "fixed_clock.js", round(scenario.clock.timestamp() * 1000))
    await store_switch(tab, scenario.switch)
    if scenario.har:
        await _replay(tab, scenario.har)
    for mock in reversed(scenario.mocks):  # the route added last is tried first
        for pattern in (mock.pattern, f"{mock.pattern}?*"):
            await context.route(pattern, partial(_answer, mock, _body(mock.file), changes))


async def store_switch(tab: Tab, switch: str) -> None:
    """For one such as ``localStorage[theme="dark"]``. Any other is put on the page once that has loaded."""
    if stored := re.fullmatch(r'localStorage\[(.+)="(.*)"\]', switch):
        await tab.page.context.add_init_script(
            f"try {{ localStorage.setItem(...{json.dumps(stored.groups())}) }} catch {{}}"
        )


async def note_theme_questions(tab: Tab) -> None:
    await _run_first(tab, "theme_questions.js")


async def add_trial_css(tab: Tab, css: str) -> None:
    await _run_first(tab, "trial_css.js", css)


async def _run_first(tab: Tab, name: str, *arguments: object) -> None:
    function = page_function(Path(__file__).with_name(name))
    await tab.page.context.add_init_script(f"{function}(...{json.dumps(arguments)})")


async def _replay(tab: Tab, har: Path) -> None:
    if har.suffix.lower() != ".zip" and "entries" not in read_json(har, dict[str, dict[str, Any]]).get("log", {}):
        raise InputError(f"{har} is not a HAR file: it has no log.entries.")
    try:
        await tab.page.context.route_from_har(har, not_found="fallback")
    except Error as error:
        raise InputError(f"{har} cannot be replayed. It must be a HAR in UTF-8, without a byte order mark.") from error


def _body(file: Path | None) -> bytes:
    """The file's bytes; JSON as plain UTF-8, which is all that ``fetch`` reads."""
    try:
        data = file.read_bytes() if file else b""
    except OSError as error:
        raise InputError(f"Cannot read {file}: {error.strerror}.") from error
    return decode_text(data).encode() if file and file.suffix.lower() == ".json" else data


async def _answer(mock: Mock, body: bytes, changes: ReplyChanges, route: Route) -> None:
    kind = (mimetypes.guess_type(mock.file.name)[0] if mock.file else None) or "text/plain"
    own = changes.for_request(route.request.method, route.request.url, route.request.post_data_buffer or b"")
    headers = (("Content-Type", f"{kind}; charset=utf-8" if "text/" in kind else kind),)
    reply = changes.changed(route.request.url, own, Reply(mock.status, headers, body))
    own_headers = {"Content-Type": reply.header("content-type"), OWN_ANSWER: "1"}
    await route.fulfill(status=reply.status, body=reply.body, headers=own_headers)
