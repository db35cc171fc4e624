"""The page at every width: the ranges in which it fails, each with a layout and a picture from within it."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from msgspec.structs import replace

from uxgauge.capture.web.probes import layout
from uxgauge.capture.web.probes.probe import Phase, Subject, once_a_scenario
from uxgauge.capture.web.probes.style_tree import read_style_tree
from uxgauge.capture.web.states.retakes import retake, to_retake
from uxgauge.capture.web.states.state import Moment, State
from uxgauge.capture.web.states.trouble_spots import ALIKE, find_trouble_spots
from uxgauge.capture.web.states.widths.search import Budget, Failing, LeftOut, Name, Range, Scan, WidthSearch
from uxgauge.capture.web.states.widths.window import PageWouldLeave, Window
from uxgauge.config.plan import Plan, Setup
from uxgauge.model.element import Element
from uxgauge.model.screen import Layout, Sample, Suspect, Sweep
from uxgauge.model.style_tree import StyleTree
from uxgauge.model.wording import counted
from uxgauge.readers.dom.page import Page
from uxgauge.rules.catalog import swept_rules
from uxgauge.rules.rule import Hit
from uxgauge.rules.samples import likely_hits

MOST_RANGES = 24
"""So many different ranges are pictured and reported, the widest first."""


def _is_swept(plan: Plan, setup: Setup) -> bool:
    return plan.widths is not None and once_a_scenario(plan, setup)


async def _gather(subject: Subject) -> tuple[Sweep | None, list[StyleTree]]:
    """For ``fix``, each sample comes with the style tree at its width."""
    assert subject.plan.widths
    window, sweep, trees = await Window.open(subject.tab), None, []
    try:
        sweep = await _sweep(subject, window, subject.plan.widths)
        for sample in sweep.samples if subject.plan.style_trees else ():
            await window.resize(round(sample.layout.viewport.box.width))
            trees.append(await read_style_tree(subject.tab, sample.layout))
        await _retake(subject, window)
    except PageWouldLeave:
        subject.notes.append("The widths were not swept, since the page loads anew when its window is resized.")
    await window.close()
    return sweep, trees


async def _sweep(subject: Subject, window: Window, widths: tuple[int, int]) -> Sweep:
    device = window.device

    async def scan(width: int) -> Scan:
        state = await window.resize(width)
        return Scan(await find_trouble_spots(window.worlds), state, await window.heights())

    async def read(width: int) -> Mapping[Name, Failing]:
        await window.resize(width)
        now = await Moment.of(subject, swept_rules(), same_markup=True)
        return _failures(now.page.layout, now.hits)

    search = WidthSearch(scan, read, widths, window.breakpoints, Budget.for_page(window.elements))
    await search.survey()
    await window.start_over()
    if device.width in search.scans and not device.touch:
        at_rest = (await subject.get(layout.PROBE)).layout
        search.readings[device.width] = _failures(at_rest, likely_hits(at_rest, swept_rules()))
    ranges = await search.ranges()
    spans = sorted({(each.first, each.last) for each in ranges}, key=lambda span: (span[0] - span[1], span))
    kept = [each for each in ranges if (each.first, each.last) in spans[:MOST_RANGES]]
    samples = [await _sample(subject, window, *each) for each in sorted(_by_width(kept).items(), reverse=True)]
    subject.notes += _notes(search.left_out, len(spans))
    return Sweep(widths, len(search.scans), tuple(each for each in samples if each))


def _failures(laid_out: Layout, hits: Mapping[Name, Hit]) -> dict[Name, Failing]:
    """What belongs to no one element, as overflow does, is given the whole page."""
    page = laid_out.viewport.page
    return {
        name: Failing(
            hit.extent, hit.where.box if name[1] and isinstance(hit.where, Element) else page, hit.level == "advice"
        )
        for name, hit in hits.items()
    }


def _by_width(ranges: Sequence[Range]) -> dict[int, list[Range]]:
    """Each failure is kept at a width where it is about its worst. Several share one where they can."""
    chosen: dict[int, list[Range]] = defaultdict(list)
    for each in sorted(ranges, key=lambda each: -max(each.extents.values())):
        most = max(each.extents.values())
        alike = [width for width, extent in each.extents.items() if extent >= ALIKE * most]
        chosen[min(alike, key=lambda width: (width not in chosen, -each.extents[width], width))].append(each)
    return chosen


async def _sample(subject: Subject, window: Window, width: int, ranges: Sequence[Range]) -> Sample | None:
    """The page is read once more, so what it showed only in passing is dropped."""
    await window.resize(width)
    now = await Moment.of(subject, swept_rules(), same_markup=True)
    groups: dict[tuple[str, int, int], list[Suspect]] = defaultdict(list)
    for each in (each for each in ranges if each.name in now.hits):
        groups[each.name[0], each.first, each.last].append(Suspect(*each.name, (each.first, each.last)))
    if not groups:
        return None
    await subject.tab.hooks("freeze")  # or the scrolling for the pictures would set off the page's scripts
    sample = await now.sample(f"at-{width}", list(groups.values()))
    await subject.tab.hooks("catchUp")
    return sample


async def _retake(subject: Subject, window: Window) -> None:
    for defect in to_retake(subject):
        if defect.widths and defect.picture_box:
            await window.resize(round(defect.picture_box.width))
            now = await Moment.of(subject, (), same_markup=True)
            await subject.tab.hooks("freeze")
            await retake(now.subject, now.page, [defect])
            await subject.tab.hooks("catchUp")


def _notes(left_out: LeftOut, ranges: int) -> Iterator[str]:
    if left_out.breakpoints:
        yield f"The sweep of widths left out {counted(left_out.breakpoints, 'breakpoint')}, spread evenly."
    if left_out.switches:
        yield f"The sweep of widths left out the container breakpoints within {counted(left_out.switches, 'step')}."
    if left_out.spots:
        yield f"The sweep of widths left out {counted(left_out.spots, 'place')} where the layout may fail."
    if left_out.exact_ends:
        yield "The sweep of widths used up its budget, so the ends of some ranges are not exact."
    if ranges > MOST_RANGES:
        yield f"The page fails in {ranges} different ranges of widths. The widest {MOST_RANGES} are reported."


def _store(page: Page, found: tuple[Sweep | None, list[StyleTree]]) -> Layout:
    own = page.layout.style_trees
    return replace(page.layout, sweep=found[0], style_trees=own and (*own, *found[1]))


STATE = State(phase=Phase.RESIZES, gather=_gather, store=_store, runs_in=_is_swept)
