"""What a state is, and the one way to look at a page that is in one."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from uxgauge.capture.web.probes import layout
from uxgauge.capture.web.probes.probe import Artifact, Probe, Subject
from uxgauge.capture.web.probes.sources import probe as sources
from uxgauge.capture.web.probes.views import probe as views
from uxgauge.capture.web.probes.views.plan import Planner, Stop
from uxgauge.measure.dialog import in_front
from uxgauge.measure.excerpt import excerpt
from uxgauge.model.element import Element
from uxgauge.model.screen import Layout, Sample, Screen, Suspect, TriedState
from uxgauge.readers.dom.page import Page
from uxgauge.rules.rule import Hit, Rule
from uxgauge.rules.samples import is_level_with, likely_hits

MOST_PICTURES = 8
"""Of one sample, unless it has more groups than that."""


def storing(*kinds: str) -> Callable[[Page, Sequence[TriedState]], Layout]:
    """A state's ``store``, if it gathers what ``try_state`` gave. ``kinds`` are those that it has looked for."""

    def store(page: Page, tried: Sequence[TriedState]) -> Layout:
        own = page.layout
        return replace(own, states=(*own.states, *tried), tried_kinds=(*own.tried_kinds, *kinds))

    return store


@dataclass(frozen=True, eq=False, kw_only=True)
class State(Probe[Artifact]):
    """Puts the page under a condition. A module in ``states/`` that names one ``STATE`` is found and run.

    ``gather`` gets the page as it was at rest. It enters each condition, looks at it through a ``Moment``, and leaves
    it again. What ``try_state`` gave needs only ``storing`` to be stored, judged and reported.
    """


@dataclass(frozen=True)
class Moment:
    """A fresh snapshot of the page, with what some rules find in it without pixels."""

    subject: Subject
    page: Page
    hits: Mapping[tuple[str, str], Hit]
    """By their rule's id and their suspect's key."""

    @classmethod
    async def of(cls, subject: Subject, rules: Sequence[Rule[Screen]], *, same_markup: bool) -> Moment:
        """With ``same_markup``, roles, names and axe's results stay those of the page at rest, which is quicker."""
        now = subject.afresh(same_markup=same_markup)
        page = await now.get(layout.PROBE)
        return cls(now, page, likely_hits(page.layout, rules))

    def suspects(self, is_new: Callable[[str, str], bool]) -> list[Suspect]:
        """The worst first. ``is_new`` is asked with the rule's id and the key."""
        worst_first = sorted(self.hits, key=lambda name: -self.hits[name].extent)
        return [Suspect(*name) for name in worst_first if is_new(*name)]

    async def sample(self, name: str, groups: Sequence[Sequence[Suspect]], reported_as: str = "") -> Sample:
        """Pictures the suspects, looks up their sources, and keeps the elements around them.

        Each group's first suspect is pictured, then the others up to the limit. ``name`` starts the pictures' files.
        ``reported_as`` is the rule that will report the suspects, where that is not their own.
        """
        laid_out, planner = self.page.layout, Planner(self.page.layout)
        places = {key: hit.where for key, hit in self.hits.items() if isinstance(hit.where, Element)}
        stops: list[Stop] = []
        leads, others = [group[0] for group in groups], [each for group in groups for each in group[1:]]
        for at, suspect in enumerate(leads + others):
            if at >= len(leads) and len(stops) >= MOST_PICTURES:
                break
            element = _in(laid_out, places.get((suspect.rule, suspect.key)))
            if not any(is_level_with(element.box, laid_out.viewport.box.moved(0, stop.distance)) for stop in stops):
                stops.append(planner.stop_at(element))
        pictured = await views.pictured_at(self.subject, self.page, stops, name)
        suspects = tuple(each for group in groups for each in group)
        await sources.add_suspects(self.subject, laid_out, self.hits, suspects, reported_as)
        keys = {places[each.rule, each.key].identity for each in suspects if (each.rule, each.key) in places}
        return Sample(excerpt(in_front(pictured), keys), suspects)


def _in(laid_out: Layout, place: Element | None) -> Element:
    """The layout's own element, since that of a hit may come from its dialog alone. The page if there is none."""
    same = (each for each in laid_out.elements if place and (each.identity, each.box) == (place.identity, place.box))
    return next(same, laid_out.elements[0])
