"""Runs the rules on a page that is in a state, and keeps what the page at rest lacks."""

import asyncio
from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace as with_fields
from functools import cache, partial

from msgspec import Struct
from msgspec.structs import replace

from uxgauge.capture.web.loading.stillness import finish_animations
from uxgauge.capture.web.probes import axe, axe_overruled, blocked, fonts, images, layout, waived
from uxgauge.capture.web.probes.probe import Phase, Probe, Subject
from uxgauge.capture.web.probes.sources import probe as sources
from uxgauge.capture.web.probes.style_tree import read_style_tree
from uxgauge.capture.web.probes.views import probe as views
from uxgauge.capture.web.probes.views.plan import Planner, Stop
from uxgauge.capture.web.states.concealing import conceal_secrets
from uxgauge.capture.web.states.retakes import retake, to_retake
from uxgauge.capture.web.states.state import MOST_PICTURES
from uxgauge.measure.dialog import in_front
from uxgauge.measure.excerpt import excerpt
from uxgauge.model.element import Element
from uxgauge.model.screen import Layout, Sample, Screen, Suspect, TriedState
from uxgauge.model.states import Condition
from uxgauge.readers.dom.page import Page
from uxgauge.readers.dom.tree import Node
from uxgauge.readers.run import read_picture
from uxgauge.rules.catalog import rules_judging, state_rules
from uxgauge.rules.clipping import horizontal_overflow
from uxgauge.rules.contrast import invisible_text
from uxgauge.rules.facts import AXE
from uxgauge.rules.rule import Hit, Location, Rule
from uxgauge.rules.samples import is_level_with, likely_hits, worst_hits

Hits = dict[tuple[str, str], Hit]
FADED = "faded"
"""The mark's value on what a state has only recoloured."""


class Judged(Struct, frozen=True):
    tried: TriedState
    page: Page
    added: list[tuple[Element, Node]]
    """What the state's mark is on, or all of a whole page, if nothing shuts that off."""


async def _names_at_rest(subject: Subject) -> set[tuple[str, str]]:
    page = subject.with_artifacts(await subject.get(layout.PROBE))
    hits = await asyncio.to_thread(likely_hits, page.layout, state_rules())
    grave = {name: hit for name, hit in hits.items() if hit.level != "advice"}
    return {*grave, *((rule, _place(hit)) for (rule, _), hit in grave.items())}


async def _numbers(_: Subject) -> Counter[str]:
    return Counter()


_AT_REST = Probe(phase=Phase.READS, gather=_names_at_rest)
_NUMBERS = Probe(phase=Phase.READS, gather=_numbers)


def _place(hit: Hit) -> str:
    """Other words give an element another key, and leave it its locator."""
    return f"at {hit.member} {hit.where.locator}" if isinstance(hit.where, Element | Location) else ""


async def _picture_name(at_rest: Subject, kind: str) -> str:
    """The next of its kind within the cell. A label is no name for a file, since it has the page's words."""
    (counts := await at_rest.get(_NUMBERS))[kind] += 1
    return f"state-{kind}-{counts[kind]}"


async def try_state(
    subject: Subject,
    condition: Condition,
    rules: Sequence[Rule[Screen]] = (),
    *,
    screens: int = 1,
    same_markup: bool = False,
) -> TriedState:
    """Judges the whole page as it is now, by ``state_rules`` unless others are given. It must be held still.

    So many of its screens are pictured, and then those with likely defects. Declared colours stand for the rest.
    """
    return (await judge(subject, condition, rules or state_rules(), screens=screens, same_markup=same_markup)).tried


async def judge(
    subject: Subject,
    condition: Condition,
    rules: Sequence[Rule[Screen]],
    *,
    part: str = "",
    screens: int = 1,
    same_markup: bool = False,
) -> Judged:
    """With ``part``, only the elements that have this attribute are judged. It is "top" on the outermost new ones."""
    now = with_fields(subject.afresh(same_markup=same_markup), part=part)
    assert now.at_rest
    page = await _read(now, with_axe=any(AXE in each.needs for each in rules))
    secrets = await conceal_secrets(now)
    texts = ((each.identity, each.text.content) for each in page.layout.elements if each.text)
    concealed = {identity for identity, text in texts if any(each in text for each in secrets)}
    marks_of = [(pair, _mark_of(*pair, part) if part else "") for pair in in_reach(page)]
    marked = [pair for pair, mark in marks_of if mark is not None]
    marks = {each.identity: mark for (each, _), mark in marks_of if mark is not None} if part else None
    finder = _Finder(now, rules, marks, await now.at_rest.get(_AT_REST), concealed)
    stops = await asyncio.to_thread(finder.stops, page.layout, [each for each, _ in marked], screens)
    page = replace(
        page, layout=await views.pictured_at(now, page, stops, await _picture_name(now.at_rest, condition.kind))
    )
    hits = await asyncio.to_thread(finder.pictured_hits, page.layout)
    if any(rule == invisible_text.id for rule, _ in hits):
        page = await views.with_erased_known(now.tab, page)
        hits = finder.pictured_hits(page.layout)
    first, *others = page.layout.views
    sample = await _sample(now, condition, page.layout, finder, hits) if hits else None
    for path in () if sample else filter(None, (first.bare, *(p for each in others for p in (each.image, each.bare)))):
        now.folder.path(path).unlink()
    await retake(now, page, [each for each in to_retake(now) if each.state == condition])
    tried = TriedState(condition, sample, view=replace(first, bare=None))
    return Judged(tried, page, [pair for pair, mark in marks_of if mark not in (None, FADED)])


def in_reach(page: Page) -> list[tuple[Element, Node]]:
    """Those that no modal dialog or popup shuts off."""
    front = {(each.identity, each.box) for each in in_front(page.layout).elements}
    return [
        pair for pair in zip(page.layout.elements, page.nodes, strict=True) if (pair[0].identity, pair[0].box) in front
    ]


async def _read(now: Subject, *, with_axe: bool) -> Page:
    await blocked.stand_in_for_icons(now.tab)
    await finish_animations(now.tab)
    if not with_axe:
        now.artifacts[axe.PROBE] = axe.NOT_RUN
    await now.get(fonts.PROBE)
    await now.get(images.PROBE)
    if (await now.get(axe.PROBE)).violations:
        await now.get(axe_overruled.PROBE)
    return now.with_artifacts(await now.get(layout.PROBE))


def _mark_of(element: Element, node: Node, part: str) -> str | None:
    while node.parent and (node.is_text or node.is_pseudo):
        node = node.parent
    if not element.text or part in node.attributes:
        return node.attributes.get(part)
    # The words of a block may stand in a span or a slot, which is no element of its own.
    within = node.subtree(until=lambda each: each.css is not None and not each.css.inline)
    flowing = (each for each in within if each.css is None or each.css.inline)
    return next((each.attributes[part] for each in flowing if part in each.attributes), None)


class _Finder:
    """``marks`` has the mark of each element that is to be judged, by its identity. It is None for the whole page."""

    def __init__(
        self,
        now: Subject,
        rules: Sequence[Rule[Screen]],
        marks: Mapping[str, str] | None,
        at_rest: set[tuple[str, str]],
        concealed: Collection[str],
    ) -> None:
        self._now, self._marks, self._at_rest, self._concealed = now, marks, at_rest, concealed
        self._rules = {each.id: each for each in rules}
        self._picture = cache(partial(read_picture, now.folder))

    def judged_part(self, whole: Layout, keys: Collection[str] | None = None) -> Layout:
        front, keys = in_front(whole), self._marks if keys is None else keys
        return front if keys is None else replace(excerpt(front, keys), violations=front.violations)

    def stops(self, whole: Layout, marked: Sequence[Element], screens: int) -> list[Stop]:
        """One picture shows most states whole, and then no rule has to say where else to look."""
        planner, view = Planner(whole), whole.viewport.box
        shown = [each for each in marked if each.visible and (each.text or each.control)]
        if self._marks is None:
            stops = planner.stops()[:screens]
        else:
            stops = [planner.stop_at(whole.elements[0] if any(each.shown for each in shown) or not shown else shown[0])]
            if all(each.shown for each in shown):
                return stops
        elements = {each.identity: each for each in whole.elements}
        for _, key in self._new(likely_hits(self.judged_part(whole), self._rules.values()).items()):
            element = elements.get(key)
            if element and not any(is_level_with(element.box, view.moved(0, each.distance)) for each in stops):
                stops.append(planner.stop_at(element))
        return stops[: screens + MOST_PICTURES]

    def pictured_hits(self, whole: Layout) -> Hits:
        part = self.judged_part(whole)
        screen = Screen(cell=self._now.cell, layout=part, shot=part.views[0].image, picture=self._picture)
        return self._new(worst_hits(screen, self._rules.values()).items())

    def _new(self, hits: Iterable[tuple[tuple[str, str], Hit]]) -> Hits:
        """The worst first."""
        found = (each for each in hits if self._counts(*each[0], each[1]))
        return dict(sorted(found, key=lambda each: -each[1].extent))

    def _counts(self, rule: str, key: str, hit: Hit) -> bool:
        """A rule's mild and doubtful cases are left out, so that a sound state costs nothing."""
        is_mild = hit.level == "advice" and self._rules[rule].level != "advice"
        if is_mild or key in self._concealed or {(rule, key), (rule, _place(hit))} & self._at_rest:
            return False
        if self._marks is None or rule == horizontal_overflow.id or hit.member:
            return True
        mark = self._marks.get(key)
        return mark is not None and (mark != FADED or self._rules[rule] in rules_judging("contrast"))


async def _sample(now: Subject, condition: Condition, whole: Layout, finder: _Finder, hits: Hits) -> Sample:
    assert now.at_rest
    suspects = tuple(Suspect(*name) for name in hits)
    await sources.add_suspects(now, whole, hits, suspects, state=condition.label)
    await keep_waived(now)
    keys = {each.where.identity for each in hits.values() if isinstance(each.where, Element)}
    part = finder.judged_part(whole, keys)
    failing = {(each.member, each.where.locator) for each in hits.values() if isinstance(each.where, Location)}
    violations = tuple(each for each in part.violations or () if (each.rule, each.locator or each.target) in failing)
    trees = (await read_style_tree(now.tab, part),) if now.plan.style_trees else None
    return Sample(replace(part, violations=violations, style_trees=trees), suspects)


async def keep_waived(now: Subject) -> None:
    """Adds the elements of a state to those that the cell's waivers select."""
    assert now.at_rest
    selected = await now.at_rest.get(waived.PROBE)
    for selector, locators in (await now.get(waived.PROBE)).items():
        selected[selector] = sorted({*selected.get(selector, ()), *locators})
