"""Measures a page as it stands: holds it still, runs the probes, and writes their facts into the run folder."""

import asyncio
import pkgutil
from collections.abc import Callable
from functools import cache
from importlib import import_module
from io import BytesIO
from typing import Any

from PIL import Image

from uxgauge import runfolder
from uxgauge.capture.web import probes, states
from uxgauge.capture.web.browser.protocol.tab import Tab
from uxgauge.capture.web.loading.stillness import hold_still, steady_screenshot
from uxgauge.capture.web.page.scripts import Script
from uxgauge.capture.web.probes import accessibility_tree, blocked, layout, screenshot, timings, waived
from uxgauge.capture.web.probes.probe import Phase, Probe, Subject
from uxgauge.capture.web.probes.sources import probe as sources
from uxgauge.capture.web.states.keyboard import state as keyboard
from uxgauge.model.errors import BLANK, MeasureError
from uxgauge.readers.dom.page import Page
from uxgauge.runfolder import StoredCell

_JS = Script.beside(__file__)
MEASURING_SECONDS = 300
LARGEST_PAGE = 5e9
"""In square CSS pixels. axe lays a grid over the whole page, and never finishes on a much larger one."""
MOST_ELEMENTS = 100_000
DEEPEST = 520
"""Just over the 512 levels at which Chromium's parser stops nesting, so only a script can go past it."""


@cache
def all_probes() -> tuple[Probe[Any], ...]:
    """In the order of their modules' names."""
    names = (
        each.name for room in (probes, states) for each in pkgutil.walk_packages(room.__path__, f"{room.__name__}.")
    )
    return tuple(probe for name in names if (probe := getattr(import_module(name), "PROBE", None)))


async def run_phase(subject: Subject, phase: Phase) -> None:
    due = _due(subject, phase)
    background = [asyncio.create_task(subject.get(probe)) for probe in due if probe.in_background]
    try:
        for probe in due:
            if not probe.in_background:
                await subject.get(probe)
        await asyncio.gather(*background)
    finally:
        for task in background:
            task.cancel()


def _due(subject: Subject, phase: Phase) -> list[Probe[Any]]:
    return [probe for probe in all_probes() if probe.phase == phase and probe.runs_in(subject.plan, subject.tab.setup)]


async def measure(
    subject: Subject, when_still: Callable[[], None] = lambda: None, last_phase: Phase = Phase.OPERATES
) -> StoredCell:
    try:
        async with asyncio.timeout(MEASURING_SECONDS):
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
            for phase in (Phase.RESIZES, Phase.OPERATES):
                if phase <= last_phase and _due(subject, phase):
                    await subject.undo()
                    if phase is Phase.OPERATES:
                        await subject.tab.hooks("resume")
                    await run_phase(subject, phase)
            return await _store(subject)
    except TimeoutError as error:
        raise MeasureError(f"The page could not be measured within {MEASURING_SECONDS} s.") from error


async def _store(subject: Subject) -> StoredCell:
    page = subject.with_artifacts(await subject.get(layout.PROBE))
    stem, tree = subject.stem, await subject.get(accessibility_tree.PROBE)
    return StoredCell(
        cell=subject.cell,
        kind=subject.kind,
        shot=subject.folder.write(f"{runfolder.SCREENSHOTS}/{stem}.png", await subject.get(screenshot.PROBE)),
        screen=subject.write_json(f"{runfolder.SCREENS}/{stem}.json", page.layout),
        tree=subject.write_json(f"{runfolder.SNAPSHOTS}/tree-{stem}.json", tree.outline),
        keyboard=subject.artifacts.get(keyboard.PROBE),
        sources=await sources.stored(subject),
        runtime=subject.artifacts.get(timings.PROBE) or None,
        notes=tuple(map(subject.secrets.mask, subject.notes)),
        selected=await subject.get(waived.PROBE),
    )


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
