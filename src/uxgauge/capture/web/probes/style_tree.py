"""Every element with the CSS rules that match it. Only ``fix`` asks for that."""

import msgspec
from msgspec.structs import replace

from uxgauge.capture.web.browser.protocol.resources import Loaded
from uxgauge.capture.web.browser.protocol.tab import Tab
from uxgauge.capture.web.page.scripts import Script
from uxgauge.capture.web.probes import layout
from uxgauge.capture.web.probes.probe import Phase, Probe, Subject
from uxgauge.model.screen import Layout
from uxgauge.model.style_tree import StyleTree

_JS = Script.beside(__file__)


async def read_style_tree(tab: Tab, seen: Layout | None = None) -> StyleTree:
    """``seen`` is the layout whose locators it should find."""
    locators = {each.locator for each in seen.elements} if seen else set()
    locators |= {each.locator for each in seen.violations or ()} if seen else set()
    texts = await Loaded(tab).sheets(apart_from=await tab.call(_JS, "readable"))
    return msgspec.json.decode(await tab.call(_JS, "read", sorted(locators), texts), type=StyleTree)


async def _gather(subject: Subject) -> StyleTree:
    return await read_style_tree(subject.tab, (await subject.get(layout.PROBE)).layout)


PROBE = Probe(
    phase=Phase.READS,
    gather=_gather,
    store=lambda page, tree: replace(page.layout, style_trees=(tree,)),
    runs_in=lambda plan, _: plan.style_trees,
)
