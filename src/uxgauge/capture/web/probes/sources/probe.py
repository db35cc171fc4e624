"""Where the likely defects come from. States add what they find, while the page still shows it."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from uxgauge import runfolder
from uxgauge.capture.web.probes import fonts, images, layout, screenshot
from uxgauge.capture.web.probes.probe import Phase, Probe, Subject, once_a_scenario
from uxgauge.capture.web.probes.sources.lookup import SourceLookup
from uxgauge.capture.web.probes.sources.questions import MOST_OF_A_RULE, about_hit, about_keyboard, about_layout
from uxgauge.model.element import Element
from uxgauge.model.keyboard import Keyboard
from uxgauge.model.screen import Layout, Suspect
from uxgauge.rules.rule import Hit, Location
from uxgauge.rules.samples import without_pixels
from uxgauge.runfolder import StoredCell


async def _gather(subject: Subject) -> SourceLookup | None:
    """None where there is no project to look in."""
    if subject.project is None:
        return None
    await subject.get(fonts.PROBE)
    await subject.get(images.PROBE)
    await subject.get(screenshot.PROBE)
    lookup = SourceLookup(subject.tab, subject.project)
    await lookup.ask(about_layout(subject.with_artifacts(await subject.get(layout.PROBE)).layout))
    if once_a_scenario(subject.plan, subject.tab.setup):
        await lookup.list_declarations()
    return lookup


async def add_suspects(
    subject: Subject,
    now: Layout,
    hits: Mapping[tuple[str, str], Hit],
    suspects: Sequence[Suspect],
    rule: str = "",
    state: str = "",
) -> None:
    """``rule`` is the one that will report the suspects, where that is not their own. ``state`` is a label."""
    if lookup := await subject.get(PROBE):
        screen, found = without_pixels(now), ((each, hits[each.rule, each.key]) for each in suspects[:MOST_OF_A_RULE])
        await lookup.ask(
            [
                replace(about_hit(each.rule, hit, screen), rule=rule or each.rule, widths=each.widths, state=state)
                for each, hit in found
                if isinstance(hit.where, Element | Location)
            ]
        )


async def add_keyboard(subject: Subject, facts: Keyboard) -> None:
    if lookup := await subject.get(PROBE):
        await lookup.ask(about_keyboard(facts, (await subject.get(layout.PROBE)).layout), focused=True)


def _keep(subject: Subject, lookup: SourceLookup | None, cell: StoredCell) -> StoredCell:
    if lookup is None:
        return cell
    if lookup.has_failed:
        subject.notes.append("Some defects have no source: the page navigated or stopped answering during the look-up.")
    return replace(cell, sources=subject.write_json(f"{runfolder.SCREENS}/{subject.stem}-sources.json", lookup.found))


PROBE = Probe(phase=Phase.READS, gather=_gather, keep=_keep, holds_for="page")
