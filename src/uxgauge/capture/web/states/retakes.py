"""Pictures of a trial where its audit had a defect. A sound state keeps none, and a report must show the repair."""

from collections.abc import Sequence

from msgspec.structs import replace

from uxgauge import runfolder
from uxgauge.capture.web.probes.probe import Phase, Probe, Subject
from uxgauge.capture.web.probes.views import probe as views
from uxgauge.capture.web.probes.views.plan import Planner
from uxgauge.model.keyboard import Picture
from uxgauge.model.scores import Defect
from uxgauge.readers.dom.page import Page


async def _none_yet(_: Subject) -> dict[str, Picture]:
    return {}


_TAKEN = Probe(phase=Phase.READS, gather=_none_yet, store=lambda page, taken: replace(page.layout, retakes=taken))


def to_retake(subject: Subject) -> list[Defect]:
    """The plan's defects whose own pictures are from this cell."""
    return [each for each in subject.plan.retakes if each.picture.startswith(f"{runfolder.VIEWS}/{subject.stem}/")]


async def retake(now: Subject, page: Page, defects: Sequence[Defect]) -> None:
    """Pictures the element of each, on the page as it is now. One that is no longer there is left out."""
    elements, taken = page.layout.elements, await (now.at_rest or now).get(_TAKEN)
    named = {each.locator: each for each in elements} | {each.identity: each for each in elements}
    for defect in defects:
        if element := named.get(defect.key) or named.get(defect.locator):
            stop = Planner(page.layout).stop_at(element)
            (view,) = (await views.pictured_at(now, page, [stop], f"retake-{len(taken)}")).views
            taken[defect.id] = Picture(view.image, view.box, element.box_like(defect.box).rounded())
