"""Makes up for what ``--offline`` blocked, before the other probes look: with stand-ins, or by not measuring."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from urllib.parse import unquote_plus

import msgspec

from uxgauge.capture.web.browser.protocol.tab import Tab
from uxgauge.capture.web.page.scripts import Script
from uxgauge.capture.web.probes import ignored
from uxgauge.capture.web.probes.probe import Phase, Probe, Subject
from uxgauge.model.errors import MeasureError
from uxgauge.model.urls import public_url
from uxgauge.model.wording import in_words, shortened
from uxgauge.readers.dom.blocked import Classes, foundation_of, layout_sources, may_hold_icons, widget_classes

_JS = Script.beside(__file__)
ICON_MARK = "uxgauge:icon"
"""The attribute of each element that has a stand-in for its icon."""
MOST_LEFT_OUT = 0.5
"""The share of a page's text that may be in widgets whose style sheets were blocked."""


async def _gather(subject: Subject) -> None:
    if layout_sources(subject.tab.failures.blocked):
        await _leave_out_unstyled(subject)
    await stand_in_for_icons(subject.tab)


async def stand_in_for_icons(tab: Tab) -> None:
    blocked = tab.failures.blocked
    has_source, has_font = may_hold_icons(blocked), "font" in blocked.values()
    if has_source or has_font:
        await tab.in_every_frame(_JS, "standInForIcons", has_source, has_font)


async def _leave_out_unstyled(subject: Subject) -> None:
    """A page without its layout gets no reward. With its rules switched off instead, it would get a high one."""
    tab, blocked = subject.tab, subject.tab.failures.blocked
    if (classes := msgspec.convert(await tab.call(_JS, "classes", list(blocked)), Classes | None)) is None:
        return
    if url := foundation_of(classes, blocked):
        raise _not_measured(url)
    if widgets := widget_classes(classes, blocked):
        sheets = sorted(set(widgets.values()))
        if await tab.call(_JS, "leaveOut", await subject.get(ignored.PROBE), list(widgets)) > MOST_LEFT_OUT:
            raise _not_measured(sheets[0])
        names = in_words([shortened(public_url(each), 100) for each in sheets[:3]])
        subject.notes.append(f"--offline blocked {names}, so the elements with its classes were not checked.")


def _not_measured(url: str) -> MeasureError:
    return MeasureError(
        f"The page's layout rests on {shortened(public_url(url), 120)}, which --offline blocked. "
        "Serve that file with the page, or run `audit` without --offline."
    )


def may_lack_fonts(tab: Tab) -> bool:
    return any(kind in ("font", "stylesheet") for kind in tab.failures.blocked.values())


@asynccontextmanager
async def narrow_fonts(tab: Tab) -> AsyncIterator[bool]:
    """Meanwhile, text whose font was blocked is as narrow as that font may be. Yields whether there is such text."""
    blocked = tab.failures.blocked
    sheets = unquote_plus(" ".join(url for url, kind in blocked.items() if kind == "stylesheet"))
    try:
        yield any(await tab.in_every_frame(_JS, "narrow", sheets, "font" in blocked.values()))
    finally:
        await tab.in_every_frame(_JS, "restore")


PROBE = Probe(phase=Phase.READS, gather=_gather, holds_for="page")
