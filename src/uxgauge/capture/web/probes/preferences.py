"""How the page answers another text size and a request for reduced motion."""

from msgspec import Struct

from uxgauge.capture.web.loading.stillness import finish_animations
from uxgauge.capture.web.probes.probe import Phase, Probe, Subject
from uxgauge.capture.web.probes.views import probe as views
from uxgauge.model.screen import Layout
from uxgauge.readers.dom.page import Page
from uxgauge.readers.dom.preferences import PROPERTIES, with_preferences
from uxgauge.readers.dom.tree import Snapshot


class Preferences(Struct, frozen=True):
    snapshot: Snapshot
    enlarged: bool
    """The cell has large text, so the snapshot has the default size."""
    fading_animations: frozenset[str]


async def _gather(subject: Subject) -> Preferences:
    await subject.get(views.PROBE)  # it erases the text, and the snapshot shows where that worked
    tab, enlarged = subject.tab, subject.cell.enlarged
    await tab.set_text_size("default" if enlarged else "enlarged")
    await tab.set_reduced_motion(True)
    await finish_animations(tab)
    return Preferences(await tab.snapshot(PROPERTIES, with_boxes=False), enlarged, subject.fading_animations)


def _store(page: Page, found: Preferences) -> Layout:
    return with_preferences(page, found.snapshot, enlarged=found.enlarged, stationary=found.fading_animations).layout


async def _undo(subject: Subject) -> None:
    await subject.tab.set_text_size(subject.tab.setup.text_size)
    await subject.tab.set_reduced_motion(False)
    await finish_animations(subject.tab)


PROBE = Probe(phase=Phase.RESTYLES, gather=_gather, store=_store, undo=_undo)
