"""Loads a plan's pages from files that have been changed in memory, and reads only their styles."""

from collections.abc import Mapping
from contextlib import ExitStack
from dataclasses import replace
from itertools import product
from pathlib import Path

from msgspec import structs
from playwright.async_api import Browser, Error

from uxgauge.capture.secrets import Secrets
from uxgauge.capture.web.browser.launch import first_line
from uxgauge.capture.web.browser.protocol.health import while_it_answers
from uxgauge.capture.web.browser.server import serve
from uxgauge.capture.web.browser.warm import WarmBrowser
from uxgauge.capture.web.loading.login import log_in
from uxgauge.capture.web.loading.stillness import hold_still
from uxgauge.capture.web.loading.visit import CaptureSession, visit
from uxgauge.capture.web.probes.style_tree import read_style_tree
from uxgauge.config.plan import Plan
from uxgauge.model.errors import MeasureError
from uxgauge.model.style_tree import StyleTree
from uxgauge.runfolder import RunFolder


def preview(plan: Plan, changed: Mapping[Path, bytes], folder: RunFolder, warm: WarmBrowser) -> list[StyleTree]:
    """One for each cell, in the plan's order. Every scenario must be served from files."""
    trees: list[StyleTree] = []
    plan = structs.replace(plan, is_trial=True, perf=False)

    async def read(browser: Browser) -> None:
        session = CaptureSession(browser, plan, folder, addresses, Secrets(plan.secrets), warm.recordings)
        if plan.login:
            session = replace(session, login=await log_in(session, plan.login))
        for scenario, setup in product(plan.scenarios, plan.setups):
            tape = session.tape_for(scenario, scenario.cell(setup).id, has_steps=bool(scenario.steps))
            async with visit(session, setup, scenario, tape) as here:
                await here.arrive(at_rest=False)
                await here.loader.finish()
                await hold_still(here.tab)
                trees.append(session.secrets.masked(await read_style_tree(here.tab)))

    with ExitStack() as stack:
        sources = dict.fromkeys(each.source for each in plan.scenarios)
        addresses: dict[str | Path, str] = {
            each: stack.enter_context(serve(Path(each), changed=changed)) for each in sources
        }
        try:
            warm.run(lambda browser: while_it_answers(browser, read(browser)))
        except Error as error:
            raise MeasureError(f"The browser failed: {first_line(error.message)}.") from error
    return trees
