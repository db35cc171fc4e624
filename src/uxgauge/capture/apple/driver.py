"""Captures every cell and flow of a native app into a run folder."""

import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import partial

from msgspec.structs import replace

from uxgauge import runfolder
from uxgauge.capture.app_server import app_server
from uxgauge.capture.apple.host import Host
from uxgauge.capture.apple.mac import Mac
from uxgauge.capture.apple.session import Session, Sight
from uxgauge.capture.apple.simulator import Simulator
from uxgauge.capture.result import Captured, write_logs
from uxgauge.capture.scenes import scene_of
from uxgauge.capture.secrets import Secrets
from uxgauge.capture.stills import Stills
from uxgauge.config.plan import Flow, NativeApp, Plan, Scenario, Setup
from uxgauge.model.errors import InputError, MeasureError, StepFailed
from uxgauge.model.flows import FlowRun, Scene, StepRecord
from uxgauge.model.scores import Failure
from uxgauge.model.screen import Cell
from uxgauge.model.urls import with_public_urls
from uxgauge.readers.trees.merge import outline
from uxgauge.runfolder import RunFolder


def require_tools(app: NativeApp) -> None:
    (Simulator if app.platform == "ios" else Mac).require()


def capture_native(plan: Plan, folder: RunFolder, begin: Callable[[str], None]) -> Captured:
    """A cell that cannot be measured becomes a failure, and the others go on."""
    assert plan.native
    run, tool = _Run(plan, folder, begin), ""
    for device in dict.fromkeys(setup.device for setup in plan.setups):
        host: Host = (Simulator if plan.native.platform == "ios" else Mac)(plan.native, device.name)
        run.on_device(host, [setup for setup in plan.setups if setup.device == device])
        tool = host.tool
    return Captured(tool, run.stills.finish(), write_logs(folder, run.secrets, run.console, run.flows), run.failures)


class _Run:
    def __init__(self, plan: Plan, folder: RunFolder, begin: Callable[[str], None]) -> None:
        self._plan, self._folder, self._begin = plan, folder, begin
        self.secrets = Secrets(plan.secrets)
        self.stills = Stills(folder, self.secrets)
        self.failures: list[Failure] = []
        self.flows: list[FlowRun] = []
        self.console: list[dict[str, object]] = []

    def on_device(self, host: Host, setups: list[Setup]) -> None:
        plan, device = self._plan, setups[0].device.name
        jobs: dict[str, Callable[[], None]] = {}
        for setup, scenario in ((setup, scenario) for setup in setups for scenario in plan.scenarios):
            cell = Cell(device, scenario.name, setup.text_size, setup.theme)
            jobs[cell.id] = partial(self._cell, host, setup, scenario, cell)
        for flow in () if host.no_tree else plan.flows:
            jobs[f"{device}/flows.{flow.name}"] = partial(self._flow, host, setups[0], flow)
        with ExitStack() as stack:
            try:
                stack.enter_context(host.prepared())
            except MeasureError as error:
                self.failures += [Failure(name, self.secrets.mask(str(error))) for name in jobs]
                return
            for name, job in jobs.items():
                self._begin(name)
                try:
                    job()
                except MeasureError as error:
                    self.failures.append(Failure(name, self.secrets.mask(str(error))))

    @contextmanager
    def _at(self, host: Host, setup: Setup, scenario: Scenario) -> Iterator[tuple[Session, Sight, float]]:
        """The app at a scenario, and the milliseconds from its launch to the frame that then held still."""
        if host.no_tree and (scenario.steps or scenario.expect):
            raise MeasureError(f"The scenario's steps and expected texts need a tree, and {host.no_tree}.")
        session = Session(host, setup.device, self.secrets, self._plan.timeout)
        with ExitStack() as stack:
            if scenario.launch.helper:
                stack.enter_context(app_server(scenario.launch.helper, self.secrets))
            host.configure(setup)
            host.quit()
            before = host.still() if host.times_launch else None
            began = time.monotonic()
            host.launch(scenario.launch)
            try:
                first = session.look(unlike=before)
                try:
                    sight = session.take(first, scenario.steps, scenario.expect)
                except StepFailed as error:
                    raise MeasureError(f"The scenario was not reached: {error}.") from error
                yield session, sight, round(1000 * (first.since - began))
            finally:
                ran = host.quit()
                for record in host.errors(time.monotonic() - began):
                    self.console.append(record | {"text": with_public_urls(str(record["text"]))})
            if not ran:
                raise MeasureError("The app had quit or crashed by the time of the screenshot.")

    def _cell(self, host: Host, setup: Setup, scenario: Scenario, cell: Cell) -> None:
        with self._at(host, setup, scenario) as (_, sight, milliseconds):
            pass
        notes = []
        if host.no_tree:
            notes.append(
                f"There is no tree, {'and no flow was replayed, ' * bool(self._plan.flows)}since {host.no_tree}."
            )
        if sight.moving:
            notes.append("The screen never held still, so two captures of this cell may differ.")
        timed = self._plan.perf and host.times_launch and not sight.moving
        try:
            self.stills.add(
                sight.still, cell, scenario.kind, {"cold_launch_ms": milliseconds} if timed else None, *notes
            )
        except InputError as error:
            raise MeasureError(str(error)) from error

    def _flow(self, host: Host, setup: Setup, flow: Flow) -> None:
        stem, error, shot, end = flow.stem(setup.device), None, "", None

        def record(name: str, sight: Sight, in_dialog: bool | None) -> tuple[str, Scene | None]:
            shot = self._folder.write(f"{runfolder.SCREENSHOTS}/{stem}_{name}.png", sight.still.picture.png)
            if not flow.onboarding:
                return shot, None
            tree = outline(sight.nodes)
            snapshot = self._folder.write_json(f"{runfolder.SNAPSHOTS}/{stem}_{name}.json", self.secrets.masked(tree))
            return shot, scene_of(tree, "", in_dialog, snapshot)

        def witness(step: StepRecord, sight: Sight, in_dialog: bool | None) -> StepRecord:
            shot, scene = record(f"{len(session.done) + 1:02}", sight, in_dialog)
            return replace(step, shot=shot, scene=scene)

        with self._at(host, setup, flow.start) as (session, sight, _):
            try:
                shot, end = record("end", session.take(sight, flow.steps, flow.expect, witness), None)
            except StepFailed as failure:
                error = str(failure)
                with suppress(MeasureError):
                    shot, end = record("end", session.look(), None)
        first = next((step.scene.headings[0] for step in session.done[:1] if step.scene and step.scene.headings), None)
        self.flows.append(
            FlowRun(
                name=flow.name,
                device=setup.device.name,
                path=first or flow.name,
                weight=flow.weight,
                onboarding=flow.onboarding,
                steps=tuple(session.done),
                error=error,
                shot=shot,
                end=end,
            )
        )
