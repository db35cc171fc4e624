"""Spots where the layout may be broken, which are quick to find. They only say where the rules are worth running."""

from collections.abc import Sequence
from contextlib import suppress

import msgspec
from msgspec import Struct
from playwright.async_api import Error

from uxgauge.capture.web.browser.protocol.world import World
from uxgauge.capture.web.page.scripts import Script
from uxgauge.measure import occlusion, overflow
from uxgauge.model.geometry import Box
from uxgauge.rules import clipping, spill
from uxgauge.rules.traits import SpotKind

_JS = Script.beside(__file__)
_LIMITS: dict[str, float] = {
    "glyphHeight": occlusion.GLYPH_HEIGHT,
    "sideSlack": clipping.SIDE_SLACK,
    "heightSlack": clipping.HEIGHT_SLACK,
    "wordWidth": clipping.WORD_WIDTH,
    "squeezed": clipping.SQUEEZED,
    "leastSpill": spill.LEAST_SPILL,
    "rounding": overflow.ROUNDING,
    "mainScroller": overflow.MAIN_SCROLLER,
}
ALIKE = 0.8
"""Where a spot has this share of its greatest amount, the rules would say the same as there."""


class TroubleSpot(Struct, frozen=True):
    kind: SpotKind
    amount: float
    """It compares only with that of the same spot in another layout."""
    box: Box


async def find_trouble_spots(worlds: Sequence[World]) -> dict[str, TroubleSpot]:
    """By keys that stay the same while the same nodes are involved. A frame that has gone is passed over."""
    page, *frames = worlds
    found = await page.call(_JS, "find", _LIMITS)
    for at, world in enumerate(frames):
        with suppress(Error):
            found |= {f"{key} in {at}": spot for key, spot in (await world.call(_JS, "find", _LIMITS)).items()}
    return msgspec.convert(found, dict[str, TroubleSpot])
