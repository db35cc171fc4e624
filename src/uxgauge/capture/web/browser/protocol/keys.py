"""The Tab key as real input. Playwright's own keyboard waits for each event of a press, which is slower."""

import asyncio

from uxgauge.capture.web.browser.protocol.tab import Tab

_TAB = {"key": "Tab", "code": "Tab", "windowsVirtualKeyCode": 9}
_SHIFT = 8


async def press_tab(tab: Tab, *, backwards: bool = False) -> None:
    key = {**_TAB, "modifiers": _SHIFT if backwards else 0}
    await asyncio.gather(
        *(tab.cdp.send("Input.dispatchKeyEvent", {"type": kind, **key}) for kind in ("rawKeyDown", "keyUp"))
    )
