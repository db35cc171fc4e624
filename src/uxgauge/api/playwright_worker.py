"""The process behind the npm package. One serves all the tests of a worker of Playwright Test.

Each message is a line of JSON. The fixture sends a ``check``, and carries each call of the DevTools protocol to its
page and the answer back, so no port is opened. The check ends with a ``result`` or an ``error``.
"""

import asyncio
import json
import os
import sys
from collections.abc import AsyncIterator
from pathlib import Path
from typing import Any, TextIO, cast

import msgspec
from msgspec import UNSET, Struct, UnsetType
from playwright.async_api import Error

from uxgauge import runfolder
from uxgauge.api.open_page import PageOptions, audit_open_page
from uxgauge.api.page_checks import PageCheck, failure_of
from uxgauge.capture.result import Captured
from uxgauge.capture.web.browser.protocol.attach import Work, run_over
from uxgauge.capture.web.browser.protocol.connection import Connection, Message, connection
from uxgauge.model.errors import InputError, UxgaugeError
from uxgauge.model.screen import ScenarioKind

PROTOCOL = 1
"""The npm package has the same number. Raise both when a message changes."""


class _Options(Struct, rename="camel", forbid_unknown_fields=True):
    fail_on: str | UnsetType | None = UNSET
    min: float | UnsetType | None = UNSET
    tolerance: float | UnsetType = UNSET
    allow_removal: bool | UnsetType = UNSET
    waive: list[dict[str, str | list[str]]] | UnsetType = UNSET
    kind: ScenarioKind | UnsetType = UNSET
    scorers: list[str] | UnsetType = UNSET


class _Request(Struct):
    options: dict[str, Any]
    out: str
    project: str
    viewport: dict[str, int] | None
    baseline: str | None
    renews: bool


def serve() -> None:
    """Until its input ends."""
    with os.fdopen(os.dup(sys.stdout.fileno()), "w", encoding="ascii") as channel:
        os.dup2(sys.stderr.fileno(), sys.stdout.fileno())  # what a scorer prints is no message
        asyncio.run(_serve(channel))


async def _serve(channel: TextIO) -> None:
    requests: asyncio.Queue[Message | None] = asyncio.Queue()

    async def write(message: Message) -> None:
        print(json.dumps(message), file=channel, flush=True)

    async def answers() -> AsyncIterator[Message]:
        try:
            while line := await asyncio.to_thread(sys.stdin.buffer.readline):
                if "check" in (message := json.loads(line)):
                    requests.put_nowait(message["check"])
                else:
                    yield message
        finally:
            requests.put_nowait(None)

    await write({"protocol": PROTOCOL})
    async with connection(write, answers()) as page:
        while request := await requests.get():
            try:
                await write({"result": await _checked(msgspec.convert(request, _Request), page)})
            except (UxgaugeError, Error) as error:
                await write({"error": str(error)})


async def _checked(request: _Request, page: Connection) -> Message:
    loop = asyncio.get_running_loop()
    check = PageCheck(_options(request.options), Path(request.baseline) if request.baseline else None, request.renews)

    def on_the_page(work: Work[Captured]) -> Captured:
        return asyncio.run_coroutine_threadsafe(run_over(page, request.viewport, work), loop).result()

    def judged() -> Message:
        run = audit_open_page(on_the_page, Path(request.out), check.held_to, check.gates, Path(request.project))
        return {
            "failure": failure_of(run, "the tests with --update-snapshots"),
            "hasChanged": check.renews and check.has_changed(run),
            "verdict": run.comparison.verdict if run.comparison else None,
            "rewardFile": str(run.folder / runfolder.REWARD),
            "reportFile": str(run.folder / runfolder.REPORT),
        }

    return await asyncio.to_thread(judged)


def _options(given: dict[str, Any]) -> PageOptions:
    try:
        values = msgspec.structs.asdict(msgspec.convert(given, _Options))
    except msgspec.ValidationError as error:
        raise InputError(f"An option of ux.check is wrong: {error}.") from error
    return cast(PageOptions, {name: value for name, value in values.items() if value is not UNSET})
