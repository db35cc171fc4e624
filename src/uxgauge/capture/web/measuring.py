"""Measures a page as it stands: holds it still, runs the probes, and writes their facts into the run folder."""

import asyncio
import pkgutil
from collections.abc import AsyncIterator, Callable, Iterable, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from functools import cache
from importlib import import_module
from io import BytesIO
from types import ModuleType
from typing import Any, TypeVar

from msgspec.structs import replace
from PIL import Image

from uxgauge import runfolder
from uxgauge.capture.web import probes, states
from uxgauge.capture.web.browser.protocol.tab import Tab
from uxgauge.capture.web.loading.stillness import hold_still, steady_screenshot
from uxgauge.capture.web.loading.visit import MEASURING_SECONDS
from uxgauge.capture.web.page.scripts import Script
from uxgauge.capture.web.probes import blocked, layout, screenshot
from uxgauge.capture.web.probes.probe import Phase, Probe, Subject
from uxgauge.capture.web.probes.sources import probe as sources
from uxgauge.capture.web.states.state import State
from uxgauge.model.errors import BLANK, MeasureError
from uxgauge.readers.dom.page import Page
from uxgauge.runfolder import StoredCell

P = TypeVar("P", bound=Probe[Any])
_JS = Script.beside(__file__)
LARGEST_PAGE = 5e9
"""In square CSS pixels. axe lays a grid over the whole page, and never finishes on a much larger one."""
MOST_ELEMENTS = 100_000
DEEPEST = 520
"""Just over the 512 levels at which Chromium's parser stops nesting, so only a script can go past it."""


@cache
def _defined_in(package: ModuleType, name: str) -> tuple[Any, ...]:
    """In the order of their modules' names."""
    modules = (import_module(each.name) for each in pkgutil.walk_packages(package.__path__, f"{package.__name__}."))
    return tuple(getattr(each, name) for each in modules if hasattr(each, name))


async def run_phase(subject: Subject, phase: Phase) -> None:
    due = _due(subject, (*_defined_in(probes, "PROBE"), *_defined_in(states, "PROBE")), phase)
    background = [asyncio.create_task(subject.get(probe)) for probe in due if probe.in_background]
    try:
        for probe in due:
            if not probe.in_background:
                await subject.get(probe)
        await asyncio.gather(*background)
    finally:
        for task in background:
            task.cancel()


def _due(subject: Subject, among: Iterable[P], phase: Phase) -> list[P]:
    return [each for each in among if each.phase == phase and each.runs_in(subject.plan, subject.setup)]


def _in_background(subject: Subject) -> list[State[Any]]:
    """None where one tab could disturb the other: by its writes, or by taking the focus of a window."""
    plan = subject.plan
    due: list[State[Any]] = _due(subject, _defined_in(states, "STATE"), Phase.REVISITS)
    return [each for each in due if each.in_background and not (plan.allow_writes or plan.headed or plan.retakes)]


@asynccontextmanager
async def _meanwhile(subject: Subject, due: Sequence[State[Any]]) -> AsyncIterator[None]:
    """Tries these states while the block runs. What they find is added after it, so their pace changes nothing."""
    apart = subject.apart()
    if lookup := await subject.get(sources.PROBE):
        apart.artifacts[sources.PROBE] = lookup.apart()
    tasks = [asyncio.create_task(apart.get(each)) for each in due]
    try:
        yield
        subject.artifacts.update(zip(due, await asyncio.gather(*tasks), strict=True))
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
    subject.notes += apart.notes
    if lookup:
        lookup.take_over(apart.artifacts[sources.PROBE])


async def _try_states(subject: Subject, phases: Iterable[Phase], but: Sequence[State[Any]]) -> None:
    for phase in phases:
        due: list[State[Any]] = _due(subject, _defined_in(states, "STATE"), phase)
        for state in due:
            await subject.undo()
            if phase is Phase.OPERATES:
                await subject.tab.hooks("resume")
            elif phase is Phase.REVISITS:
                await subject.tab.hooks("freeze")
            if state not in but:
                await subject.get(state)


async def measure(
    subject: Subject, when_still: Callable[[], None] = lambda: None, last_phase: Phase = Phase.REVISITS
) -> StoredCell:
    async with AsyncExitStack() as stack:
        try:
            async with asyncio.timeout(MEASURING_SECONDS):
                await _probe_at_rest(subject, when_still)
                beside = _in_background(subject) if last_phase is Phase.REVISITS else []
                await stack.enter_async_context(_meanwhile(subject, beside))
                await _try_states(subject, (each for each in Phase if each <= min(last_phase, Phase.OPERATES)), beside)
        except TimeoutError as error:
            raise MeasureError(f"The page could not be measured within {MEASURING_SECONDS} s.") from error
        await _try_states(subject, {Phase.REVISITS} & {last_phase}, beside)  # each try has a limit of its own
    return await _stored(subject)


async def _probe_at_rest(subject: Subject, when_still: Callable[[], None]) -> None:
    await _refuse_huge_page(subject.tab)
    subject.fading_animations = await hold_still(subject.tab)
    await subject.get(blocked.PROBE)  # its stand-ins change the layout
    subject.still_picture = await steady_screenshot(subject.tab)
    if subject.still_picture is None:
        subject.notes.append("The pixels never held still, so two captures of this cell may differ.")
    when_still()
    await run_phase(subject, Phase.READS)
    await _refuse_blank_page(subject)
    await run_phase(subject, Phase.RESTYLES)


async def _stored(subject: Subject) -> StoredCell:
    page = subject.with_artifacts(await subject.get(layout.PROBE))
    screen = subject.write_json(f"{runfolder.SCREENS}/{subject.stem}.json", page.layout)
    cell = StoredCell(cell=subject.cell, kind=subject.kind, shot="", screen=screen)
    for probe, artifact in subject.artifacts.items():
        cell = probe.keep(subject, artifact, cell) if probe.keep else cell
    return replace(cell, notes=tuple(map(subject.secrets.mask, subject.notes)))


async def _refuse_huge_page(tab: Tab) -> None:
    size = (await tab.layout_metrics())["cssContentSize"]
    if size["width"] * size["height"] > LARGEST_PAGE:
        raise MeasureError(f"The page is too large to measure: {size['width']:.0f} x {size['height']:.0f} px.")
    counts, depths = zip(*await tab.in_every_frame(_JS, "extent"), strict=True)
    if sum(counts) > MOST_ELEMENTS:
        raise MeasureError(f"The page has {sum(counts):,} elements, and the limit is {MOST_ELEMENTS:,}.")
    if max(depths) > DEEPEST:
        raise MeasureError(f"The page's elements nest {max(depths):,} deep, and the limit is {DEEPEST}.")


async def _refuse_blank_page(subject: Subject) -> None:
    page, shot = await subject.get(layout.PROBE), await subject.get(screenshot.PROBE)
    if not _has_more_to_scroll_to(page) and _is_one_color(shot):
        raise MeasureError(f"{BLANK}: its screen is one plain colour.")


def _is_one_color(png: bytes) -> bool:
    with Image.open(BytesIO(png)) as image:
        return image.getcolors(1) is not None


def _has_more_to_scroll_to(page: Page) -> bool:
    first_screen = page.layout.viewport.box
    return any(
        element.visible and (element.text or element.media) and not element.visible & first_screen
        for element in page.layout.elements
    )
