"""A cell's page once more, in a tab of its own, loaded from the replies of the first visit."""

from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from dataclasses import replace as with_fields

from msgspec.structs import replace

from uxgauge.capture.web.browser.protocol.tab import Tab
from uxgauge.capture.web.browser.recording import Playback, Recording
from uxgauge.capture.web.loading.stillness import hold_still
from uxgauge.capture.web.loading.visit import visit
from uxgauge.capture.web.probes import blocked
from uxgauge.capture.web.probes.probe import Subject
from uxgauge.capture.web.probes.sources import probe as sources
from uxgauge.capture.web.states.restyling import put_in_variant
from uxgauge.config.plan import Scenario, Setup
from uxgauge.model.states import ReplyChange

STEP_SECONDS = 8
"""With other data, the target of a step may never come."""


def recording_of(subject: Subject) -> Recording | None:
    assert subject.visit
    return subject.visit.session.recordings.get(subject.visit.scenario.source, subject.cell.id)


def _with_other_data(scenario: Scenario, replies: tuple[ReplyChange, ...]) -> Scenario:
    steps = tuple(replace(each, timeout=each.timeout or STEP_SECONDS) for each in scenario.steps)
    return replace(scenario, replies=replies, steps=steps, expect=())


@asynccontextmanager
async def revisit(
    subject: Subject,
    *,
    setup: Setup | None = None,
    playback: Playback | None = None,
    prepare: Callable[[Tab], Awaitable[None]] | None = None,
    scrolls: bool = True,
    replies: tuple[ReplyChange, ...] = (),
) -> AsyncIterator[Subject]:
    """Yields the page at rest, held still and guarded. It starts with the cookies and the storage of the first.

    ``prepare`` gets the tab before it loads. Without ``scrolls`` it is quicker, and lacks what only scrolling brings.
    Raises ``MeasureError`` where the page does not come to rest. With changed ``replies``, even a blank one does.
    """
    assert subject.visit
    session = with_fields(subject.visit.session, plan=replace(subject.plan, perf=False))
    playback = playback or Playback(recording_of(subject))
    scenario = _with_other_data(subject.visit.scenario, replies) if replies else subject.visit.scenario
    async with visit(session, setup or subject.setup, scenario, playback) as here:
        here.loader.takes_any_page = bool(replies)
        try:
            if prepare:
                await prepare(here.tab)
            await here.arrive(at_rest=False)
            await (here.loader.finish() if scrolls else here.loader.stay())
            await put_in_variant(here)
            await here.learn_secrets()
            lookup = await subject.get(sources.PROBE)
            again = with_fields(subject.afresh(same_markup=False), tab=here.tab, visit=here)
            again.artifacts = {sources.PROBE: lookup and lookup.on(here.tab)}
            await hold_still(here.tab)
            await again.get(blocked.PROBE)
            yield again
        finally:
            subject.tab.guard.held["holding"] += here.tab.guard.held["holding"]
