"""The font that each text is really drawn in, and the glyphs and icons that no font could draw."""

from contextlib import suppress

import msgspec
from playwright.async_api import Error

from uxgauge.capture.web.page.scripts import Script
from uxgauge.capture.web.probes import layout
from uxgauge.capture.web.probes.probe import Phase, Probe, Subject
from uxgauge.readers.dom.fonts import Answer, Font, Fonts, Loading, questions, read_fonts, text_nodes, with_fonts

_JS = Script.beside(__file__)


async def _gather(subject: Subject) -> Fonts:
    tab, page = subject.tab, await subject.get(layout.PROBE)
    texts = text_nodes(page)
    answers: dict[Font, Answer] = {}
    for root, asked in questions(texts).items():
        with suppress(Error):  # a frame has gone; its fonts stay unknown
            found = await tab.call_on(root.backend_id, _JS, "inspect", msgspec.to_builtins(list(asked.values())))
            answers |= zip(asked, msgspec.convert(found, list[Answer]), strict=True)
    fonts = read_fonts(texts, answers, Loading(tab.failures.failed, tab.failures.blocked))
    subject.notes += fonts.notes
    return fonts


PROBE = Probe(phase=Phase.READS, gather=_gather, store=with_fonts)
