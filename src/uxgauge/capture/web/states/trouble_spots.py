"""Signs of a broken layout, which are quick to get. They only say where the rules are worth running."""

from collections.abc import Sequence
from contextlib import suppress

import msgspec
from msgspec import Struct
from playwright.async_api import Error

from uxgauge.capture.web.browser.protocol.world import World
from uxgauge.capture.web.page.scripts import Script
from uxgauge.model.geometry import Box
from uxgauge.rules import clipping
from uxgauge.rules.traits import TroubleSpot

_JS = Script.beside(__file__)
_LIMITS = {
    "side": float(clipping.SIDE_SLACK),
    "height": float(clipping.HEIGHT_SLACK),
    "word": float(clipping.WORD_WIDTH),
}
ALIKE = 0.8
"""Where a sign has this share of its greatest amount, the rules would say the same as there."""


class Sign(Struct, frozen=True):
    kind: TroubleSpot
    amount: float
    """It compares only with that of the same sign in another layout."""
    box: Box


async def read_signs(worlds: Sequence[World]) -> dict[str, Sign]:
    """By keys that stay the same while the same nodes are involved. A frame that has gone is passed over."""
    page, *frames = worlds
    found = await page.call(_JS, "signs", _LIMITS)
    for at, world in enumerate(frames):
        with suppress(Error):
            found |= {f"{key} in {at}": sign for key, sign in (await world.call(_JS, "signs", _LIMITS)).items()}
    return msgspec.convert(found, dict[str, Sign])
