"""How the page takes the wider spacing of WCAG 1.4.12: what it locks, and a layout and pictures of what is lost."""

import json

from msgspec.structs import replace

from uxgauge.capture.web.page.scripts import Script
from uxgauge.capture.web.probes import layout
from uxgauge.capture.web.probes.probe import Phase, Subject, new_mark
from uxgauge.capture.web.states.retakes import retake, to_retake
from uxgauge.capture.web.states.state import Moment, State
from uxgauge.capture.web.states.trouble_spots import ALIKE, find_trouble_spots
from uxgauge.model.screen import LockedSpacing, Sample, TextSpacing
from uxgauge.readers.dom.page import Page
from uxgauge.rules.clipping import truncated_text
from uxgauge.rules.samples import likely_hits
from uxgauge.rules.text_spacing import LOSSES, PARAGRAPH_SPACING, SPACING, text_spacing

_JS = Script.beside(__file__)
_WANTED = {name: float(ems) for name, ems in SPACING.items()}


async def _gather(subject: Subject) -> TextSpacing:
    if subject.cell.enlarged:
        return TextSpacing()
    tab, mark, worlds = subject.tab, new_mark(), await subject.tab.worlds()
    before = await find_trouble_spots(worlds)
    has_locked = any(await tab.in_every_frame(_JS, "markLocked", _WANTED, mark))
    try:
        await tab.in_every_frame(_JS, "spaceOut", _WANTED, float(PARAGRAPH_SPACING))
        is_worse = any(
            spot.kind in ("cut", "collision") and (key not in before or before[key].amount < ALIKE * spot.amount)
            for key, spot in (await find_trouble_spots(worlds)).items()
        )
        if mended := [each for each in to_retake(subject) if each.rule == text_spacing.id]:
            now = await Moment.of(subject, (), same_markup=True)
            await retake(now.subject, now.page, mended)
        if not (has_locked or is_worse):
            return TextSpacing()
        spaced = await Moment.of(subject, LOSSES, same_markup=True)
        return TextSpacing(_locked(spaced.page, mark), await _losses(subject, spaced))
    finally:
        await tab.in_every_frame(_JS, "restore")


def _locked(page: Page, mark: str) -> tuple[LockedSpacing, ...]:
    """Only text that can be seen counts."""
    found = (
        LockedSpacing(element.identity, name, round(ems, 3))
        for element, node in zip(page.layout.elements, page.nodes, strict=True)
        if element.text and element.visible and (owner := node.parent if node.is_text else node)
        for name, ems in json.loads(owner.attributes.get(mark, "{}")).items()
    )
    return tuple(dict.fromkeys(found))


async def _losses(subject: Subject, spaced: Moment) -> Sample | None:
    """Of the texts that were there, and whole, with the page's own spacing."""
    own = (await subject.get(layout.PROBE)).layout
    whole = {each.identity for each in own.elements if each.text and each.visible}
    whole -= {key for _, key in likely_hits(own, (*LOSSES, truncated_text))}
    lost = spaced.suspects(lambda _, key: key in whole)
    return await spaced.sample("spaced", [lost], reported_as="text-spacing") if lost else None


STATE = State(phase=Phase.RESTYLES, gather=_gather, store=lambda page, found: replace(page.layout, text_spacing=found))
