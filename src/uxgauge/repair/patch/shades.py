"""Writes a new colour in terms of the token that gave the old one, so that it still follows that token."""

from __future__ import annotations

import colorsys
import re
from collections.abc import Iterator

from uxgauge.measure.color import luminance, over, rgb_of
from uxgauge.model.element import RGB, RGBA
from uxgauge.repair.colors import BLACK, WHITE, written

A_TOKEN = re.compile(r"var\(--[\w-]+\)|(?:[\w-]+\.)?[$@][\w-]+")
LEAST_OF_A_TOKEN = 60
"""In per cent. A shade that has less of its token is another colour, which its owner has to name."""
_TRANSLUCENT = re.compile(rf"(rgba?\((?:{A_TOKEN.pattern})\s*[,/]\s*)[\d.]+%?\)")
_ADJUSTED = re.compile(rf"(darken|lighten)\(({A_TOKEN.pattern}),\s*([\d.]+)%\)")


def shade_of(was: str, old: RGBA, new: RGBA) -> tuple[str, str] | None:
    """The value to write, and the colour that it gives. It goes just as far as the new colour."""
    if (found := _TRANSLUCENT.fullmatch(was)) and old[:3] == new[:3]:
        return f"{found[1]}{new[3]:g})", written(new)
    goal, is_darker = luminance(new[:3]), bool(luminance(new[:3]) < luminance(old[:3]))
    for text, color in _shades(was, old[:3], is_darker=is_darker) if old[3] == new[3] == 1 else ():
        if luminance(color) <= goal if is_darker else luminance(color) >= goal:
            return text, written((*color, 1))
    return None


def _shades(was: str, old: RGB, *, is_darker: bool) -> Iterator[tuple[str, RGB]]:
    """The nearest first."""
    if found := _ADJUSTED.fullmatch(was):
        hue, lightness, saturation = colorsys.rgb_to_hls(*(each / 255 for each in old))
        for step in range(1, 50):
            amount = float(found[3]) + (step if is_darker == (found[1] == "darken") else -step)
            if amount > 0 and 0 <= (own := lightness + step / (-100 if is_darker else 100)) <= 1:
                color = rgb_of([255 * each for each in colorsys.hls_to_rgb(hue, own, saturation)])
                yield f"{found[1]}({found[2]}, {amount:g}%)", color
    elif A_TOKEN.fullmatch(was):
        for share in range(95, LEAST_OF_A_TOKEN - 1, -5):
            text = f"color-mix(in srgb, {was} {share}%, {'black' if is_darker else 'white'})"
            yield text, over((*old, share / 100), BLACK if is_darker else WHITE)
