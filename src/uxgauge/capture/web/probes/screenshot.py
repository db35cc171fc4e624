"""The first screen, as a PNG at the device's own resolution."""

import asyncio

from uxgauge.capture.web.probes.probe import Phase, Probe, Subject
from uxgauge.capture.web.probes.views.check import looks_tiled

RETAKES, PAUSE = 3, 0.1


async def _gather(subject: Subject) -> bytes:
    tab = subject.tab
    png = await tab.screenshot()
    for _ in range(RETAKES):
        if not await asyncio.to_thread(looks_tiled, png, tab.setup.device.width):
            break
        await asyncio.sleep(PAUSE)
        png = await tab.screenshot()
    return png


# The browser's own process encodes the picture, so the page's can run the other probes meanwhile.
PROBE = Probe(phase=Phase.READS, gather=_gather, in_background=True)
