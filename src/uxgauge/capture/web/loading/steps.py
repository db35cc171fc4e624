"""Takes the steps of a login, a scenario or a flow, and records where each target really was."""

import asyncio
import re
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress

from msgspec.structs import replace
from playwright.async_api import Error, FloatRect, Locator
from playwright.async_api import TimeoutError as PlaywrightTimeout

from uxgauge.capture.secrets import Secrets
from uxgauge.capture.web.browser.launch import first_line
from uxgauge.capture.web.browser.protocol.tab import Tab
from uxgauge.capture.web.loading.settle import STUCK_WAIT, Loader
from uxgauge.capture.web.loading.targets import Found, Purpose, find, find_option
from uxgauge.capture.web.page.scripts import Script
from uxgauge.config.plan import Step
from uxgauge.measure.targets import hit_box
from uxgauge.model.element import Control
from uxgauge.model.errors import MeasureError, StepFailed
from uxgauge.model.flows import StepRecord
from uxgauge.model.geometry import Box

_JS = Script.beside(__file__)
OPTIONAL_WAIT = 1.0
"""The seconds that an optional step looks for its target, once the page has come to rest."""
TYPE_AHEAD_WAIT = 1.0
"""The seconds that an editable combobox has to show an option, before the option's name is typed into it."""
WAITS_OF_A_STEP = 4
"""The most: to find a combobox, to open it, to find the option and to tap it."""
_KEY_UP = "fields => fields[0]?.dispatchEvent(new KeyboardEvent('keyup', {bubbles: true, composed: true}))"

Observer = Callable[[StepRecord, Found | None], Awaitable[StepRecord]]
"""Sees each step once its target is in sight and before it is taken, and may add to its record."""
_PURPOSES: dict[str, Purpose] = {"tap": "tap", "hover": "tap", "fill": "fill", "select": "select"}


class StepRunner:
    def __init__(self, tab: Tab, loader: Loader, secrets: Secrets, timeout: float) -> None:
        self._tab, self._loader, self._secrets, self._timeout = tab, loader, secrets, timeout
        self.done: list[StepRecord] = []
        self.between_steps: Callable[[], Awaitable[None]] | None = None
        """Awaited before each step is taken, and once what is expected of the last has come."""

    async def take(self, steps: Sequence[Step], observer: Observer | None = None, *, expect: Sequence[str]) -> None:
        """Takes the steps and waits for what is expected. Raises StepFailed, naming the step, where it cannot."""
        self.done = []
        for number, step in enumerate(steps, 1):
            pause = (step.amount or 0) if step.action == "wait" else 0
            try:
                async with asyncio.timeout(WAITS_OF_A_STEP * self._limit(step) + self._timeout + pause + STUCK_WAIT):
                    await self._tab.hooks("release")
                    await self._tab.hooks("resumeFeeds")
                    await self._take(step, observer)
                    await self._loader.pause()
            except (MeasureError, Error, TimeoutError) as error:
                raise StepFailed(f"step {number} ({step}): {_reason(error)}") from error
        for target in expect:
            if not await find(self._tab, target, "read", self._timeout):
                after = f"after step {len(steps)} ({steps[-1]}), " if steps else ""
                raise StepFailed(f'{after}the expected "{target}" was not visible within {self._timeout:g} s')
        if steps and self.between_steps:
            await self.between_steps()

    def _limit(self, step: Step) -> float:
        """The seconds that each of a step's waits may take."""
        return step.timeout or self._timeout

    async def _take(self, step: Step, observer: Observer | None) -> None:
        record, found = StepRecord(action=step.action, target=step.target, optional=step.optional), None
        if step.amount is None and step.action != "press":
            if (found := await self._find(step)) is None:
                return
            if step.action != "wait":
                record = await self._approach(record, found.locator, 1000 * self._limit(step))
            if found.is_password:
                self._secrets.add(step.value)
        if observer:
            record = await observer(record, found)
        if self.between_steps:
            await self.between_steps()
        if step.action == "scroll" and step.amount:
            record = replace(record, scroll=await self._tab.call(_JS, "scrollBy", step.amount))
        else:
            await self._act(step, found)
        self.done.append(replace(record, characters=len(step.value) if step.action == "fill" else 0))

    async def _find(self, step: Step) -> Found | None:
        seconds = self._limit(step)
        if step.optional and not step.timeout:
            await self._loader.rest()
            seconds = OPTIONAL_WAIT
        found = await find(self._tab, step.target, _PURPOSES.get(step.action, "read"), seconds)
        if not (found or step.optional):
            raise MeasureError(f"nothing visible by that name came within {seconds:g} s")
        return found

    async def _approach(self, record: StepRecord, target: Locator, wait: float) -> StepRecord:
        """Scrolls the target into sight by the shortest way, as a user would have to."""
        before = _box(await target.bounding_box(timeout=wait))
        await target.evaluate("e => e.scrollIntoView({block: 'nearest', inline: 'nearest', behavior: 'instant'})")
        box = _box(await target.bounding_box(timeout=wait))
        areas = [box]
        label = await target.evaluate_handle("e => /^(checkbox|radio)$/.test(e.type) ? e.labels[0] : null")
        if (element := label.as_element()) and (rectangle := await element.bounding_box()):
            areas.append(_box(rectangle))
        area = hit_box(Control(kind="button", areas=tuple(areas)))
        zoom = (await self._tab.layout_metrics())["cssVisualViewport"].get("scale", 1.0)
        name = re.match(r'- \w+ "((?:[^"\\]|\\.)*)"', await target.aria_snapshot(timeout=wait))
        return replace(
            record,
            name=name[1][:200] if name else "",
            box=Box(area.x * zoom, area.y * zoom, area.width * zoom, area.height * zoom).rounded(),
            scroll=round((abs(box.x - before.x) + abs(box.y - before.y)) * zoom, 1),
        )

    async def _act(self, step: Step, found: Found | None) -> None:
        wait = 1000 * self._limit(step)
        if step.action == "press":
            await self._tab.page.keyboard.press(step.target)
        elif found is None:
            await asyncio.sleep(step.amount or 0)
        elif step.action == "tap":
            await self._tap(found.locator, wait)
        elif step.action == "hover":
            await found.locator.hover(timeout=wait)
        elif step.action == "fill":
            await found.locator.fill(step.typed(self._tab.setup.device), timeout=wait)
            with suppress(Error):  # some forms enable their button only after a key
                await found.locator.evaluate_all(_KEY_UP)
        elif step.action == "select":
            await self._select(step, found, wait)

    async def _tap(self, target: Locator, wait: float) -> None:
        await (target.tap if self._tab.setup.device.touch else target.click)(timeout=wait, no_wait_after=True)

    async def _select(self, step: Step, found: Found, wait: float) -> None:
        """A combobox is opened and its option is tapped, as a user would."""
        if found.widget == "select":
            await found.locator.select_option(step.value, timeout=wait)
            return
        if found.widget != "listbox" and not found.is_expanded:
            await self._tap(found.locator, wait)
        option = None
        if found.widget == "editable":
            option = await find_option(self._tab, found, step.value, TYPE_AHEAD_WAIT)
            if option is None:
                await found.locator.fill(step.value, timeout=wait)
        if not (option := option or await find_option(self._tab, found, step.value, self._limit(step))):
            raise MeasureError("it has no such option")
        await self._tap(option.locator, wait)


def _box(rectangle: FloatRect | None) -> Box:
    if rectangle is None:
        raise MeasureError("its target went away")
    return Box(rectangle["x"], rectangle["y"], rectangle["width"], rectangle["height"])


def _reason(error: Exception) -> str:
    """Playwright's call log quotes what was typed, so only its gist is passed on."""
    if isinstance(error, PlaywrightTimeout):
        causes = {
            "intercepts pointer events": "something covers its target",
            "not enabled": "its target is disabled",
            "not editable": "its target cannot be edited",
            "did not find some options": "it has no such option",
            "outside of the viewport": "its target is off the screen",
        }
        return next(
            (cause for sign, cause in causes.items() if sign in error.message), "its target never became usable"
        )
    if isinstance(error, Error):
        return first_line(error.message)
    return "the page stopped responding" if isinstance(error, TimeoutError) else str(error).rstrip(".")
