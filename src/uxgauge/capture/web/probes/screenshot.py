"""The first screen, as a PNG at the device's own resolution."""

import asyncio

from msgspec.structs import replace

from uxgauge import runfolder
from uxgauge.capture.web.probes.probe import Phase, Probe, Subject
from uxgauge.capture.web.probes.views.check import looks_tiled
from uxgauge.runfolder import StoredCell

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


def _keep(subject: Subject, png: bytes, cell: StoredCell) -> StoredCell:
    return replace(cell, shot=subject.folder.write(f"{runfolder.SCREENSHOTS}/{subject.stem}.png", png))


# The browser's own process encodes the picture, so the page's can run the other probes meanwhile.
PROBE = Probe(phase=Phase.READS, gather=_gather, keep=_keep, in_background=True)
