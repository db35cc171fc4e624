"""The style tree at each width at which the sweep pictured a failure."""

from msgspec.structs import replace

from uxgauge.capture.web.probes.probe import Phase, Probe, Subject
from uxgauge.capture.web.probes.style_tree import read_style_tree
from uxgauge.capture.web.states.widths import state as widths
from uxgauge.capture.web.states.widths.window import Window
from uxgauge.model.style_tree import StyleTree


async def _gather(subject: Subject) -> list[StyleTree]:
    sweep = await subject.get(widths.PROBE)
    if not (sweep and sweep.samples):
        return []
    window, trees = await Window.open(subject.tab), []
    for sample in sweep.samples:
        await window.resize(round(sample.layout.viewport.box.width))
        trees.append(await read_style_tree(subject.tab, sample.layout))
    await window.close()
    return trees


PROBE = Probe(
    phase=Phase.RESIZES,
    gather=_gather,
    store=lambda page, trees: replace(page.layout, style_trees=(*(page.layout.style_trees or ()), *trees)),
    runs_in=lambda plan, setup: plan.style_trees and widths.PROBE.runs_in(plan, setup),
)
