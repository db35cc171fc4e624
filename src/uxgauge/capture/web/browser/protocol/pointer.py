"""A mouse and a finger as real input. Points are in CSS pixels of the visual viewport."""

import asyncio

from uxgauge.capture.web.browser.protocol.tab import Tab


async def move_to(tab: Tab, x: float, y: float) -> None:
    await tab.cdp.send("Input.dispatchMouseEvent", {"type": "mouseMoved", "x": x, "y": y})


async def move_away(tab: Tab) -> None:
    await move_to(tab, -1, -1)


async def tap(tab: Tab, x: float, y: float) -> None:
    """A click, where the device has no touch screen."""
    if tab.setup.device.touch:
        touches = ({"type": "touchStart", "touchPoints": [{"x": x, "y": y}]}, {"type": "touchEnd", "touchPoints": []})
        for each in touches:
            await tab.cdp.send("Input.dispatchTouchEvent", each)
    else:
        button = {"x": x, "y": y, "button": "left", "clickCount": 1}
        clicks = ({"type": "mousePressed", "buttons": 1, **button}, {"type": "mouseReleased", "buttons": 0, **button})
        await asyncio.gather(move_to(tab, x, y), *(tab.cdp.send("Input.dispatchMouseEvent", each) for each in clicks))
