"""Measures a page that someone else has open, and leaves it as it was found."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

from msgspec.structs import replace
from playwright.async_api import Error

from uxgauge.capture.result import Captured
from uxgauge.capture.secrets import Secrets
from uxgauge.capture.web.browser.launch import first_line
from uxgauge.capture.web.browser.protocol.attach import AttachedTab
from uxgauge.capture.web.loading.dev_tools import DevTools
from uxgauge.capture.web.loading.stillness import finish_animations, let_move
from uxgauge.capture.web.measuring import measure
from uxgauge.capture.web.page.scripts import Script
from uxgauge.capture.web.probes.probe import Phase, Subject
from uxgauge.config.names import named
from uxgauge.config.plan import Plan, Scenario
from uxgauge.model.errors import InputError, MeasureError
from uxgauge.model.scores import Failure
from uxgauge.model.screen import ScenarioKind
from uxgauge.model.sensitive import is_secret_field, reads_as_words
from uxgauge.model.urls import public_url
from uxgauge.readers.sources.project import Project
from uxgauge.runfolder import RunFolder

_JS = Script.beside(__file__)
RESTORING_SECONDS = 60
_BARE = Plan(scenarios=(), setups=())


async def capture_attached(tab: AttachedTab, folder: RunFolder, kind: ScenarioKind, plan: Plan = _BARE) -> Captured:
    """The page of a test. It is always named alike, wherever the test has gone."""
    return await _captured(tab, folder, plan, Scenario("page", "", kind))


def capture_open_tab(plan: Plan, folder: RunFolder, *, begin: Callable[[str], None]) -> Captured:
    """The tab that the plan's ``attach`` leads to. It is named after its address, as a target is."""
    from uxgauge.capture.web.browser.protocol.endpoint import run_in_open_tab

    attach = plan.attach
    assert attach

    async def work(tab: AttachedTab) -> Captured:
        if not attach.matches(tab.url):
            raise InputError("The tab at that DevTools address is not at the target's address.")
        if plan.within and tab.url.startswith("file:"):
            file = Path(url2pathname(urlsplit(tab.url).path)).resolve()
            if not any(map(file.is_relative_to, plan.within)):
                raise InputError("That tab shows a file outside the project, so it was not measured.")
        (scenario,) = named([(tab.url if tab.url.startswith("http") else "http://page/page", "")])
        begin(scenario.cell(tab.setup).id)
        captured = await _captured(tab, folder, plan, replace(scenario, ignore=attach.ignore))
        return replace(captured, site=urlsplit(public_url(tab.url)).netloc)

    version, captured = run_in_open_tab(attach, plan.timeout, work)
    return replace(captured, browser=f"Chromium {version}")


async def _captured(tab: AttachedTab, folder: RunFolder, plan: Plan, scenario: Scenario) -> Captured:
    secrets = await _secrets_of(tab, plan)
    cell = replace(scenario, name=secrets.masked(scenario.name).replace("*", "-")).cell(tab.setup)
    subject = Subject(
        tab=tab,
        plan=replace(plan, setups=(tab.setup,), perf=False),
        folder=folder,
        secrets=secrets,
        cell=cell,
        kind=scenario.kind,
        ignore=scenario.ignore,
        project=Project(plan.project) if plan.project else None,
    )
    dev_tools = DevTools(tab, hide=True)
    try:
        await tab.in_every_frame(_JS, "borrow")
        await dev_tools.check()
        await finish_animations(tab)
        return Captured("", [await measure(subject, last_phase=Phase.RESTYLES)], None, [])
    except MeasureError as error:
        return Captured("", [], None, [Failure(cell.id, secrets.mask(str(error)))])
    except Error as error:
        said = f"The page navigated or closed while it was measured: {secrets.mask(first_line(error.message))}."
        return Captured("", [], None, [Failure(cell.id, said)])
    finally:
        await _give_back(subject, dev_tools)


async def _give_back(subject: Subject, dev_tools: DevTools) -> None:
    tab = subject.tab
    with suppress(TimeoutError):
        async with asyncio.timeout(RESTORING_SECONDS):
            with suppress(Error):  # a page that has gone needs nothing back
                await subject.undo()
            with suppress(Error):
                await dev_tools.show()
                await let_move(tab)
            with suppress(Error):
                await tab.in_every_frame(_JS, "giveBack")


async def _secrets_of(tab: AttachedTab, plan: Plan) -> Secrets:
    """Its owner is logged in, so whatever the browser holds for the page may let someone else in."""
    secrets = Secrets(plan.secrets)
    for url in (tab.url, *([plan.attach.endpoint] if plan.attach else [])):
        secrets.add_url(url)
    secrets.add_state({"cookies": await tab.cookies()})
    for found in await tab.in_every_frame(_JS, "secrets"):
        secrets.add_stored(found["stored"])
        secrets.add_stored([{name: value} for name, value in found["fields"] if is_secret_field(name)])
        for password in found["passwords"]:
            if plan.attach or not reads_as_words(password):  # a test's "password" would garble that word's label
                secrets.add(password)
        for url in found["links"]:
            secrets.add_tokens(url)
    return secrets
