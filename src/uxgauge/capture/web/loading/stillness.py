"""Holds a page still, so that two captures of it are alike."""

import asyncio

from uxgauge.capture.web.browser.protocol.tab import Tab
from uxgauge.capture.web.page.scripts import Script

_JS = Script.beside(__file__)
STILLNESS_TRIES = 8


async def hold_still(tab: Tab) -> frozenset[str]:
    """Stops timers and animations. Returns the names of the CSS animations that only fade or change colour."""
    await tab.hooks("freeze")
    return frozenset(name for names in await tab.in_every_frame(_JS, "holdStill") for name in names)


async def steady_screenshot(tab: Tab, scale: float = 1.0) -> bytes | None:
    """A quick screenshot that came twice alike; None if the pixels never held still."""
    last = await tab.quick_screenshot(scale)
    for _ in range(STILLNESS_TRIES):
        before, last = last, await tab.quick_screenshot(scale)
        if before == last:
            return last[1]
        await asyncio.sleep(0.1)
    return None


async def finish_animations(tab: Tab) -> None:
    """Sends transitions and finite animations to their end."""
    await tab.in_every_frame(_JS, "finishAnimations")


async def let_move(tab: Tab) -> None:
    """Takes back what ``hold_still`` did to the document, and removes the probes' marks."""
    await tab.in_every_frame(_JS, "restore")
