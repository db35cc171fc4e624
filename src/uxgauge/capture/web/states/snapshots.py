"""Keeps the page as it is laid out right now, with pictures of what fails, for the rules to judge later."""

from collections.abc import Mapping, Sequence

from uxgauge.capture.web.probes.probe import Subject
from uxgauge.capture.web.probes.views import probe as views
from uxgauge.capture.web.probes.views.plan import Planner, Stop
from uxgauge.measure.dialog import in_front
from uxgauge.measure.excerpt import excerpt
from uxgauge.model.element import Element
from uxgauge.model.screen import Layout, Sample, Suspect
from uxgauge.readers.dom.page import Page
from uxgauge.rules.rule import Hit
from uxgauge.rules.samples import is_level_with
from uxgauge.rules.samples import likely_hits as likely_hits
from uxgauge.rules.samples import without_pixels as without_pixels

Hits = Mapping[tuple[str, str], Hit]
MOST_PICTURES = 8
"""Of one sample, unless it has more groups than that."""


async def take_sample(
    subject: Subject, name: str, page: Page, hits: Hits, groups: Sequence[Sequence[Suspect]]
) -> Sample:
    """Each group's first suspect is pictured, then the others up to the limit. ``hits`` are those of ``page``."""
    planner = Planner(page.layout)
    places = {key: hit.where for key, hit in hits.items() if isinstance(hit.where, Element)}
    stops: list[Stop] = []
    leads, others = [group[0] for group in groups], [each for group in groups for each in group[1:]]
    for at, suspect in enumerate(leads + others):
        if at >= len(leads) and len(stops) >= MOST_PICTURES:
            break
        element = _in(page.layout, places.get((suspect.rule, suspect.key)))
        if not any(is_level_with(element.box, page.layout.viewport.box.moved(0, stop.distance)) for stop in stops):
            stops.append(planner.stop_at(element))
    pictured = await views.pictured_at(subject, page, stops, name)
    suspects = tuple(each for group in groups for each in group)
    keys = {places[each.rule, each.key].identity for each in suspects if (each.rule, each.key) in places}
    return Sample(excerpt(in_front(pictured), keys), suspects)


def _in(layout: Layout, place: Element | None) -> Element:
    """The layout's own element, since that of a hit may come from its dialog alone. The page if there is none."""
    same = (each for each in layout.elements if place and (each.identity, each.box) == (place.identity, place.box))
    return next(same, layout.elements[0])
