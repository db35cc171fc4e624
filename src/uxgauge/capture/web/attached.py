"""Measures a page that someone else's Playwright has open, and leaves it as it was found."""

from uxgauge.capture.result import Captured
from uxgauge.capture.secrets import Secrets
from uxgauge.capture.web.browser.protocol.tab import Tab
from uxgauge.capture.web.loading.stillness import finish_animations, let_move
from uxgauge.capture.web.measuring import measure
from uxgauge.capture.web.probes.probe import Phase, Subject
from uxgauge.config.plan import Plan
from uxgauge.model.errors import MeasureError
from uxgauge.model.scores import Failure, Waiver
from uxgauge.model.screen import Cell, ScenarioKind
from uxgauge.runfolder import RunFolder


async def capture_attached(
    tab: Tab, folder: RunFolder, kind: ScenarioKind, waivers: tuple[Waiver, ...] = ()
) -> Captured:
    cell = Cell(tab.setup.device.name, "page", theme=tab.setup.theme)
    plan = Plan(scenarios=(), setups=(tab.setup,), perf=False, waivers=waivers)
    subject = Subject(tab=tab, plan=plan, folder=folder, secrets=Secrets(), cell=cell, kind=kind)
    try:
        await finish_animations(tab)
        stored = await measure(subject, last_phase=Phase.RESTYLES)
    except MeasureError as error:
        return Captured("", [], None, [Failure(cell.id, str(error))])
    finally:
        await subject.undo()
        await let_move(tab)
    return Captured("", [stored], None, [])
