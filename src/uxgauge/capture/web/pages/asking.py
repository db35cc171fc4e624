"""Asks again for all that a page once fetched, without rendering it, and says whether every answer is the same."""

import asyncio
from collections.abc import Sequence
from typing import Any

from playwright.async_api import APIRequestContext, Error

from uxgauge.capture.web.browser.fetched import NO_ANSWER, Asked, digest_of, may_act, needs_body
from uxgauge.capture.web.browser.launch import close_quietly
from uxgauge.capture.web.browser.protocol.tab import credentials_in
from uxgauge.capture.web.browser.proxy import own_proxy
from uxgauge.capture.web.loading.visit import CaptureSession
from uxgauge.config.plan import Scenario
from uxgauge.model.urls import origin_of

AT_ONCE = 6
"""As many as a browser asks of one host."""


class Asking:
    """A file that pages share is asked for once."""

    def __init__(self) -> None:
        self._same: set[Asked] = set()

    def forget(self) -> None:
        """Call it after steps, which may have changed anything."""
        self._same.clear()

    async def is_unchanged(self, session: CaptureSession, scenario: Scenario, asked: Sequence[Asked]) -> bool:
        """Other hosts are asked only once the page's own has given the same answers, which named them."""
        plan, urls, origin = session.plan, session.urls_of(scenario), origin_of(session.url_of(scenario))
        own = [each for each in asked if origin_of(each.url) == origin]
        rounds = [each for each in own if each.is_data], [each for each in own if not each.is_data]
        if not rounds[0]:
            return False
        state: Any = session.login and session.login.state
        async with own_proxy(urls, offline=plan.offline, any_port=True, holds_socket=lambda _: False) as proxy:
            context = await session.browser.new_context(
                storage_state=state,
                http_credentials=credentials_in(urls),
                ignore_https_errors=plan.ignore_https_errors,
                proxy=None if all(origin_of(each.url) == session.served_origin(scenario) for each in asked) else proxy,
            )
            try:
                for among in (*rounds, [each for each in asked if each not in own]):
                    due = [each for each in among if each not in self._same]
                    for at in range(0, len(due), AT_ONCE):
                        some = (self._is_same(session, scenario, context.request, each) for each in due[at:][:AT_ONCE])
                        if not all(await asyncio.gather(*some)):
                            return False
            finally:
                await close_quietly(context)
        return True

    async def _is_same(
        self, session: CaptureSession, scenario: Scenario, client: APIRequestContext, asked: Asked
    ) -> bool:
        is_served, login = origin_of(asked.url) == session.served_origin(scenario), session.login
        if not is_served and may_act(asked.url):
            return False
        headers = dict(asked.headers) | dict(login.headers if login and login.origin == origin_of(asked.url) else ())
        try:
            method, seconds = "HEAD" if is_served else "GET", session.plan.timeout
            answer = await client.fetch(
                asked.url, method=method, headers=headers, max_redirects=0, timeout=seconds * 1000
            )
            body = await answer.body() if needs_body(answer.status, is_data=asked.is_data) and not is_served else b""
            is_same = digest_of(answer.status, answer.headers, body) == asked.digest
        except Error:
            is_same = asked.digest == NO_ANSWER
        if is_same and not asked.is_data:
            self._same.add(asked)
        return is_same
