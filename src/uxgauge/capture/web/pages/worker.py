"""Measures one page of a crawl in a worker, which keeps its browser from page to page."""

import tempfile
from contextlib import ExitStack
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

import msgspec
from playwright.async_api import Browser

from uxgauge.capture.executors import kept_by_worker
from uxgauge.capture.secrets import Secrets
from uxgauge.capture.web.browser.protocol.health import while_it_answers
from uxgauge.capture.web.browser.recording import Recordings
from uxgauge.capture.web.browser.server import serve
from uxgauge.capture.web.browser.warm import WarmBrowser
from uxgauge.capture.web.loading.scenario_setup import LoginState
from uxgauge.capture.web.loading.visit import CaptureSession
from uxgauge.capture.web.pages.cells import PageRun, capture_pages
from uxgauge.capture.web.pages.conditions import installation
from uxgauge.capture.web.pages.facts import Files, PageFacts, moved
from uxgauge.config.plan import Plan, Scenario
from uxgauge.readers.sources.project import Project
from uxgauge.runfolder import RunFolder


@dataclass(frozen=True, repr=False)
class PageJob:
    """It has no ``repr``, since Dask logs that of a job which fails."""

    run: str
    """The same for all the jobs of one crawl."""
    plan: Plan
    scenario: Scenario
    origin: str
    """From which the crawl's own process serves the folder, if the site is one."""
    login: LoginState | None
    secrets: Secrets
    claimed: dict[str, str]
    installed: dict[str, str]


@dataclass(frozen=True, repr=False)
class Measured:
    facts: PageFacts
    files: Files
    secrets: Secrets
    """With those that the page has shown."""


@dataclass(frozen=True)
class _Tools:
    browser: WarmBrowser
    address: str
    project: Project | None
    scratch: str
    installed: dict[str, str]


def do(job: PageJob) -> Measured | str:
    """A string says why this worker is unfit. A lost browser is raised, so that the page is tried again."""
    for path in (job.scenario.source, job.plan.project):
        if isinstance(path, Path) and not path.exists():
            return f"A worker has no {path}. It needs the same files at the same path."
    tools = kept_by_worker(job.run, partial(_tools, job))
    with tempfile.TemporaryDirectory(dir=tools.scratch) as folder:
        return tools.browser.run(partial(_measure, job, tools, RunFolder(Path(folder))))


def _tools(job: PageJob, stack: ExitStack) -> _Tools:
    plan, source = job.plan, job.scenario.source
    scratch = stack.enter_context(tempfile.TemporaryDirectory(prefix="uxgauge-", ignore_cleanup_errors=True))
    address = stack.enter_context(serve(source)) if isinstance(source, Path) else source
    browser = stack.enter_context(WarmBrowser.for_plan(msgspec.structs.replace(plan, scenarios=(job.scenario,))))
    return _Tools(browser, address, Project(plan.project) if plan.project else None, scratch, browser.run(_installed))


async def _installed(browser: Browser) -> dict[str, str]:
    return installation(browser)


async def _measure(job: PageJob, tools: _Tools, folder: RunFolder, browser: Browser) -> Measured | str:
    if others := [name for name, own in tools.installed.items() if job.installed.get(name) != own]:
        return f"A worker has another {others[0]} than this machine, so its results would differ."
    addresses = {job.scenario.source: tools.address}
    session = CaptureSession(browser, job.plan, folder, addresses, job.secrets, Recordings(), tools.project)
    origin = session.served_origin(job.scenario)
    login = moved(job.login, job.origin, origin) if job.login else None
    page = PageRun(replace(session, login=login, claimed=job.claimed), job.scenario, is_wanted=lambda _: True)
    await while_it_answers(browser, capture_pages(job.plan, [page]))
    facts = page.facts
    return Measured(moved(facts, origin, job.origin), facts.read_files(folder), job.secrets)
