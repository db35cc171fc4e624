"""The page's elements, with their boxes, text and styles. The other probes add their facts to this layout."""

import asyncio
from collections.abc import Iterator
from pathlib import Path

from msgspec.structs import replace

from uxgauge.capture.web.page.scripts import Script
from uxgauge.capture.web.probes import accessibility_tree, axe, blocked, ignored
from uxgauge.capture.web.probes.probe import Phase, Probe, Subject, new_mark
from uxgauge.readers.dom import css
from uxgauge.readers.dom.blocked import Pictures
from uxgauge.readers.dom.disclosures import SHUT
from uxgauge.readers.dom.page import Observation, Page, read_page
from uxgauge.rules.catalog import rules_judging
from uxgauge.rules.samples import likely_hits

_JS = Script.beside(__file__)
_SHUT_BOXES = Script(Path(__file__).with_name("shut_boxes.js"))


async def _gather(subject: Subject) -> Page:
    page = await _read(subject, is_whole=subject.at_rest is None)
    if not subject.tab.failures.blocked:
        return page
    undecided = {*_without_pictures(subject, page), *await _without_fonts(subject, page)}
    return replace(page, layout=replace(page.layout, undecided=tuple(sorted(undecided))))


def _without_pictures(subject: Subject, page: Page) -> Iterator[tuple[str, str]]:
    pictures = Pictures(page, subject.tab.failures.blocked)
    for elements, rules in (
        (pictures.in_front(), rules_judging("contrast")),
        (pictures.laid_over(), rules_judging("contrast", "fit")),
        (pictures.sized_by_them(), rules_judging("control size")),
    ):
        yield from ((rule.id, each.identity) for each in elements for rule in rules)


async def _without_fonts(subject: Subject, page: Page) -> set[tuple[str, str]]:
    """What does not fit in a fallback font, and would fit in a blocked font that is narrower."""
    rules = rules_judging("fit")
    if not (blocked.may_lack_fonts(subject.tab) and (failing := likely_hits(page.layout, rules))):
        return set()
    async with blocked.narrow_fonts(subject.tab) as has_any:
        return failing.keys() - likely_hits((await _read(subject)).layout, rules).keys() if has_any else set()


async def _read(subject: Subject, *, is_whole: bool = False) -> Page:
    tab, pseudo_mark = subject.tab, new_mark()
    checked, tree = await subject.get(axe.PROBE), await subject.get(accessibility_tree.PROBE)
    await tab.in_every_frame(_JS, "markPseudos", pseudo_mark)
    await tab.in_every_frame(_SHUT_BOXES, "mark", pseudo_mark, SHUT)
    seen = Observation(
        snapshot=await tab.snapshot(css.PROPERTIES, with_boxes=True),
        metrics=await tab.layout_metrics(),
        accessible=tree.exposed,
        violations=checked.violations,
        device=tab.setup.device,
        theme=tab.setup.theme,
        covers_screen=subject.covers_screen,
        pseudo_mark=pseudo_mark,
        violation_mark=checked.mark,
        ignored_mark=await subject.get(ignored.PROBE),
    )
    return await asyncio.to_thread(read_page, seen, is_whole=is_whole)  # other cells go on meanwhile


PROBE = Probe(phase=Phase.READS, gather=_gather)
