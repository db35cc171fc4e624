"""How the page answers another text size and a request for reduced motion."""

from msgspec import Struct

from uxgauge.capture.web.loading.stillness import finish_animations
from uxgauge.capture.web.probes.probe import Phase, Probe, Subject
from uxgauge.capture.web.probes.views import probe as views
from uxgauge.model.screen import Layout
from uxgauge.readers.dom.page import Page
from uxgauge.readers.dom.preferences import PROPERTIES, with_erased, with_preferences
from uxgauge.readers.dom.tree import Snapshot


class Preferences(Struct, frozen=True):
    snapshot: Snapshot
    enlarged: bool
    """The cell has large text, so the snapshot has the default size."""
    fading_animations: frozenset[str]
    is_tried: bool
    """The settings of the user's own browser stay as they are."""


async def _gather(subject: Subject) -> Preferences:
    await subject.get(views.PROBE)  # it erases the text, and the snapshot shows where that worked
    tab, enlarged = subject.tab, subject.cell.enlarged
    if is_tried := not subject.plan.attach:  # another text size crosses breakpoints, as a resize does
        await tab.set_text_size("default" if enlarged else "enlarged")
        await tab.set_reduced_motion(True)
        await finish_animations(tab)
    return Preferences(await tab.snapshot(PROPERTIES, with_boxes=False), enlarged, subject.fading_animations, is_tried)


def _store(page: Page, found: Preferences) -> Layout:
    if not found.is_tried:
        return with_erased(page, found.snapshot).layout
    return with_preferences(page, found.snapshot, enlarged=found.enlarged, stationary=found.fading_animations).layout


async def _undo(subject: Subject) -> None:
    if subject.plan.attach:
        return
    await subject.tab.set_text_size(subject.tab.setup.text_size)
    await subject.tab.set_reduced_motion(False)
    await finish_animations(subject.tab)


PROBE = Probe(phase=Phase.RESTYLES, gather=_gather, store=_store, undo=_undo)
