"""Captures one cell: loads the page, holds it still, and writes what it shows into the run folder."""

import asyncio
import secrets
from contextlib import suppress
from functools import partial
from io import BytesIO
from typing import Any

from PIL import Image
from playwright.async_api import Error

from uxgauge import runfolder
from uxgauge.capture.web.axe import Axe
from uxgauge.capture.web.perf import measure_perf
from uxgauge.capture.web.traffic import Console
from uxgauge.capture.web.views import picture_views
from uxgauge.capture.web.visit import Visit
from uxgauge.config.plan import slug
from uxgauge.model.errors import InputError, MeasureError
from uxgauge.model.screen import Cell
from uxgauge.readers.dom import ax, css, preferences
from uxgauge.readers.dom.page import Observation, Page, read_page
from uxgauge.runfolder import StoredCell

MEASURING_SECONDS = 300
LARGEST_PAGE = 5e9
"""In square CSS pixels. axe lays a grid over the whole page, and never finishes on a much larger one."""
STILLNESS_TRIES = 8


class CellCapture:
    def __init__(self, here: Visit, cell: Cell, console: Console) -> None:
        self._here, self._tab, self._cell, self._console = here, here.tab, cell, console
        self._stem = "_".join((slug(cell.scenario), slug(cell.device), cell.content_size, cell.theme))
        self._notes: list[str] = []
        self._runtime: dict[str, float] | None = None
        self._axe = Axe(here.tab)

    async def run(self) -> StoredCell:
        here, perf = self._here, self._here.studio.plan.perf
        await here.arrive(partial(self._prepare, perf=perf), at_rest=perf)
        self._notes += await here.loader.finish()
        if not here.scenario.steps:
            await here.loader.refuse_login_form()
        await here.learn_secrets()
        try:
            async with asyncio.timeout(MEASURING_SECONDS):
                return await self._measure()
        except TimeoutError as error:
            raise MeasureError(f"The page could not be measured within {MEASURING_SECONDS} s.") from error

    async def _prepare(self, *, perf: bool) -> None:
        """Takes the timings, then loads axe while the page's own animations still have to be waited for."""
        with suppress(Error):  # a page that navigates now has no timings worth keeping
            if perf:
                self._runtime = await measure_perf(self._tab)
            await self._axe.load((await self._tab.worlds())[0])

    async def _measure(self) -> StoredCell:
        tab, studio, stem = self._tab, self._here.studio, self._stem
        folder = studio.folder
        size = (await tab.cdp.send("Page.getLayoutMetrics"))["cssContentSize"]
        if size["width"] * size["height"] > LARGEST_PAGE:
            raise MeasureError(f"The page is too large to measure: {size['width']:.0f} x {size['height']:.0f} px.")
        stationary = await self._hold_still()
        self._console.listening = False
        # The browser's own process encodes the picture, so the page's can run axe meanwhile.
        shot, (page, tree) = await asyncio.gather(tab.screenshot(), self._observe())
        if _is_one_color(shot) and not _has_more_to_scroll_to(page):
            raise MeasureError("The page is blank: its screen is one plain colour.")
        selected = await self._select_waived(page)
        page = await picture_views(tab, page, lambda name, png: folder.write(f"{runfolder.VIEWS}/{stem}/{name}", png))
        page = await self._try_preferences(page, stationary)
        return StoredCell(
            cell=self._cell,
            kind=self._here.scenario.kind,
            shot=folder.write(f"{runfolder.SCREENSHOTS}/{stem}.png", shot),
            screen=studio.write_json(f"{runfolder.SCREENS}/{stem}.json", page.layout),
            tree=studio.write_json(f"{runfolder.SNAPSHOTS}/tree-{stem}.json", tree),
            runtime=self._runtime,
            notes=tuple(map(studio.secrets.mask, self._notes)),
            selected=selected,
        )

    async def _hold_still(self) -> set[str]:
        """Stops timers and animations, and waits for two pictures alike. Returns the animations that only fade."""
        await self._tab.hooks("freeze")
        stationary = {name for names in await self._tab.in_every_frame("probe.holdStill") for name in names}
        last = await self._tab.glance()
        for _ in range(STILLNESS_TRIES):
            before, last = last, await self._tab.glance()
            if before == last:
                return stationary
            await asyncio.sleep(0.1)
        self._notes.append("The pixels never held still, so two captures of this cell may differ.")
        return stationary

    async def _observe(self) -> tuple[Page, dict[str, Any]]:
        tab = self._tab
        # The page cannot know these names beforehand, so it can neither style nor forge them.
        violation_mark, pseudo_mark, ignored_mark = (f"data-{secrets.token_hex(6)}" for _ in range(3))
        if ignore := self._here.scenario.ignore:
            for invalid in filter(None, await tab.in_every_frame("probe.markIgnored", ignored_mark, ignore)):
                raise InputError(f"The config's {invalid!r}, under ignore, is not a valid CSS selector.")
        report, violations = await self._axe.run(violation_mark, ignored_mark)
        self._notes += self._axe.notes
        self._here.studio.write_json(f"{runfolder.SNAPSHOTS}/axe-{self._stem}.json", report)
        await tab.in_every_frame("probe.markPseudos", pseudo_mark)
        trees = await tab.accessibility_trees()
        request = {"computedStyles": list(css.PROPERTIES), "includePaintOrder": True, "includeDOMRects": True}
        seen = Observation(
            snapshot=await tab.cdp.send("DOMSnapshot.captureSnapshot", request),
            metrics=await tab.cdp.send("Page.getLayoutMetrics"),
            accessible=ax.exposed_nodes(trees),
            violations=violations,
            device=tab.setup.device,
            theme=tab.setup.theme,
            covers_screen=self._here.loader.covers_screen,
            pseudo_mark=pseudo_mark,
            violation_mark=violation_mark,
            ignored_mark=ignored_mark,
        )
        return read_page(seen), ax.outline(trees)

    async def _select_waived(self, page: Page) -> dict[str, list[str]]:
        """Only the browser knows what a waiver's selector matches, since a locator names few classes."""
        if not (selectors := [each.locator for each in self._here.studio.plan.waivers if each.locator]):
            return {}
        layout = page.layout
        locators = sorted(
            {each.locator for each in layout.elements} | {each.locator for each in layout.violations or ()}
        )
        found = await (await self._tab.worlds())[0].call("probe.within", selectors, locators)
        return {selector: matched for selector, matched in zip(selectors, found, strict=True) if matched}

    async def _try_preferences(self, page: Page, stationary: set[str]) -> Page:
        """Changes the text size and asks for reduced motion. It comes last, because it disturbs the layout."""
        tab, enlarged = self._tab, self._cell.enlarged
        await tab.set_text_size("default" if enlarged else "enlarged")
        await tab.page.emulate_media(reduced_motion="reduce")
        await tab.in_every_frame("probe.finishAnimations")
        snapshot = await tab.cdp.send("DOMSnapshot.captureSnapshot", {"computedStyles": list(preferences.PROPERTIES)})
        return preferences.with_preferences(page, snapshot, enlarged=enlarged, stationary=stationary)


def _is_one_color(png: bytes) -> bool:
    with Image.open(BytesIO(png)) as image:
        return image.getcolors(1) is not None


def _has_more_to_scroll_to(page: Page) -> bool:
    first_screen = page.layout.viewport.box
    return any(
        element.visible and (element.text or element.media) and not element.visible & first_screen
        for element in page.layout.elements
    )
