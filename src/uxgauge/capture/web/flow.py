"""Replays one flow on one device, with a picture of each step, and for an onboarding a snapshot too."""

from contextlib import suppress
from urllib.parse import urlsplit

from msgspec.structs import replace
from playwright.async_api import Error

from uxgauge import runfolder
from uxgauge.capture.scenes import scene_of
from uxgauge.capture.web.loading.settle import route_of
from uxgauge.capture.web.loading.steps import Observer
from uxgauge.capture.web.loading.targets import Found
from uxgauge.capture.web.loading.visit import Visit
from uxgauge.capture.web.states.keyboard.dialogs import DialogWatch
from uxgauge.capture.web.states.keyboard.pictures import numbered
from uxgauge.config.plan import Flow
from uxgauge.model.errors import StepFailed
from uxgauge.model.flows import FlowRun, Scene, StepRecord
from uxgauge.model.keyboard import Dialog
from uxgauge.model.urls import public_url
from uxgauge.readers.dom.ax import outline


class FlowReplay:
    def __init__(self, here: Visit, flow: Flow) -> None:
        self._here, self._flow = here, flow
        self._stem = flow.stem(here.tab.setup.device)
        self._watch = DialogWatch(here.tab, numbered(here.session.folder, self._stem, "dialog"))

    async def run(self) -> FlowRun:
        """A step that fails ends the flow, and is recorded. A start that cannot be reached is an error."""
        here, flow, watch = self._here, self._flow, self._watch
        if here.session.plan.keyboard:
            here.steps.between_steps = watch.look
        error = await self._take_steps(self._record_step)
        shot, end = "", None
        with suppress(Error):
            shot, end = await self._picture("end"), await self._scene("end", None)
        return FlowRun(
            name=flow.name,
            device=here.tab.setup.device.name,
            path=public_url(flow.start.path) or urlsplit(here.session.url_of(flow.start)).path or "/",
            weight=flow.weight,
            onboarding=flow.onboarding,
            steps=tuple(here.steps.done),
            error=error,
            shot=shot,
            end=end,
            dialogs=watch.dialogs,
        )

    async def try_dialogs(self) -> tuple[Dialog, ...] | None:
        """Takes the steps again, and presses Tab in each dialog. None if the flow then fails.

        It is for a visit that is played back, since the next step could save what those keys have typed.
        """
        self._here.steps.between_steps = self._watch.look_and_try
        return None if await self._take_steps() else self._watch.dialogs

    async def _take_steps(self, observer: Observer | None = None) -> str | None:
        await self._here.arrive()
        self._here.tab.guard.begin_steps()
        try:
            await self._here.steps.take(self._flow.steps, observer, expect=self._flow.expect)
        except StepFailed as failure:
            return str(failure)
        return None

    async def _record_step(self, record: StepRecord, found: Found | None) -> StepRecord:
        number = f"{len(self._here.steps.done) + 1:02}"
        return replace(record, shot=await self._picture(number), scene=await self._scene(number, found))

    async def _picture(self, name: str) -> str:
        _, png = await self._here.tab.quick_screenshot()
        return self._here.session.folder.write(f"{runfolder.SCREENSHOTS}/{self._stem}_{name}.png", png)

    async def _scene(self, name: str, found: Found | None) -> Scene | None:
        if not self._flow.onboarding:
            return None
        here = self._here
        await here.learn_secrets()
        tree = outline(await here.tab.accessibility_trees())
        route = "#".join(filter(None, route_of(here.tab.page.url))) or "/"
        snapshot = here.session.write_json(f"{runfolder.SNAPSHOTS}/{self._stem}_{name}.json", tree)
        return scene_of(tree, route, found.in_dialog if found else None, snapshot)
