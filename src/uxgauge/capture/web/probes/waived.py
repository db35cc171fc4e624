"""For each selector of a waiver or of a primary action, the locators of the elements within it."""

from msgspec.structs import replace

from uxgauge.capture.web.page.scripts import Script
from uxgauge.capture.web.probes import layout
from uxgauge.capture.web.probes.probe import Phase, Probe, Subject

_JS = Script.beside(__file__)


async def _gather(subject: Subject) -> dict[str, list[str]]:
    """Only the browser knows what a selector matches, since a locator names few classes."""
    selectors = [waiver.locator for waiver in subject.plan.waivers if waiver.locator]
    primaries = (each.primary or "" for each in subject.plan.scenarios if each.name == subject.cell.scenario)
    selectors += [name.removeprefix("css=") for name in primaries if name.startswith("css=")]
    if not selectors:
        return {}
    seen = (await subject.get(layout.PROBE)).layout
    locators = sorted({each.locator for each in seen.elements} | {each.locator for each in seen.violations or ()})
    found = await subject.tab.call(_JS, "within", selectors, locators)
    return {selector: matched for selector, matched in zip(selectors, found, strict=True) if matched}


PROBE = Probe(phase=Phase.READS, gather=_gather, keep=lambda _, found, cell: replace(cell, selected=found))
