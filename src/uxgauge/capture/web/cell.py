"""Captures one cell: brings the page to its scenario, takes its timings, and has it measured."""

from collections.abc import Awaitable, Callable
from contextlib import suppress

from playwright.async_api import Error

from uxgauge.capture.web.browser.protocol.errors import Errors
from uxgauge.capture.web.loading.alike import is_timed
from uxgauge.capture.web.loading.traffic import Console
from uxgauge.capture.web.loading.turns import Turn
from uxgauge.capture.web.loading.visit import Visit
from uxgauge.capture.web.measuring import measure, run_phase
from uxgauge.capture.web.probes import axe, layout
from uxgauge.capture.web.probes.probe import Phase, Subject
from uxgauge.capture.web.states.restyling import put_in_variant
from uxgauge.capture.web.states.thrown import located
from uxgauge.model.errors import BLANK, MeasureError
from uxgauge.model.screen import Cell
from uxgauge.model.states import Thrown
from uxgauge.readers.dom.page import Page
from uxgauge.runfolder import StoredCell


async def capture_cell(
    here: Visit,
    console: Console,
    cell: Cell,
    turn: Turn,
    pass_on: Callable[[], Awaitable[None]],
    when_ready: Callable[[], Awaitable[None]],
) -> tuple[StoredCell, Page]:
    """``pass_on`` is awaited once the page has loaded, and returns when other pages no longer need quiet.

    ``when_ready`` is awaited when all of the page is there, just before it is measured.
    """
    session, scenario = here.session, here.scenario
    subject = Subject(
        tab=here.tab,
        plan=session.plan,
        folder=session.folder,
        secrets=session.secrets,
        cell=cell,
        kind=scenario.kind,
        ignore=scenario.ignore,
        project=session.project,
        visit=here,
        turn=turn,
    )

    async def between_steps() -> None:
        for watcher in subject.step_watchers:
            await watcher()

    here.steps.between_steps = between_steps

    async def when_loaded() -> None:
        """Takes the timings, then loads axe while the page's own animations still have to be waited for."""
        with suppress(Error):  # a page that navigates now has no timings worth keeping
            await here.loader.within_timeout(run_phase(subject, Phase.LOADED))
        if session.downloads:
            await session.downloads.keep(here.tab.page, is_phone=here.setup.device.touch)
        await pass_on()
        with suppress(Error):
            await here.loader.within_timeout(axe.preload(subject))

    try:
        await here.arrive(when_loaded, at_rest=is_timed(session.plan, here.setup))
        subject.notes += await here.loader.finish()
    except MeasureError as error:
        if str(error).startswith(BLANK) and (thrown := await _first_thrown(subject)):
            raise MeasureError(f"{error} {thrown.sentence}") from error
        raise
    await put_in_variant(here)
    subject.notes += [
        f"No reply to {each.name} was changed." for each in scenario.replies if each not in here.changes.made
    ]
    if not scenario.steps:
        await here.loader.refuse_login_form()
    await here.learn_secrets()
    await when_ready()
    subject.covers_screen = here.loader.covers_screen
    return await measure(subject, when_still=console.stop), await subject.get(layout.PROBE)


async def _first_thrown(subject: Subject) -> Thrown | None:
    with suppress(Error):
        for error in await Errors.so_far(subject.tab):
            return (await located(subject, error))[0]
    return None
