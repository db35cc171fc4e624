"""Chooses a colour that passes, and writes it as the page writes its own."""

from __future__ import annotations

import cmath
import colorsys
import math
import re
from collections.abc import Callable, Iterable, Iterator, Sequence

from msgspec import Struct

from uxgauge.measure.color import difference, hex_of, luminance, nearest_passing, oklch, over
from uxgauge.model.element import RGB, RGBA
from uxgauge.readers.dom import css
from uxgauge.repair.foregrounds import Foreground
from uxgauge.repair.tree import DEEPEST_VARIABLE, Applied, Node, variables_in

BLACK, WHITE = (0, 0, 0), (255, 255, 255)
GREY_CHROMA, SAME_HUE = 0.045, 15
"""In OKLCH, a colour under this chroma is a grey, and hues this many degrees apart are one."""
SAME_TINT = 0.02
"""Two greys are of one tint within this distance in OKLab's plane of colour. A warm grey is no slate."""
TOKEN_DETOUR = 0.07
"""In OKLab, a colour of the page's own is taken where it lies no more than this beyond the nearest that passes."""
_ALPHAS = [each / 100 for each in range(5, 101, 5)]
_RGB_CHANNELS = re.compile(r"(\d+)(\s*,\s*|\s+)(\d+)[\s,]+(\d+)")
_HSL_CHANNELS = re.compile(r"([\d.]+)(?:deg)?(\s*,\s*|\s+)([\d.]+)%[\s,]+([\d.]+)%")


class Choice(Struct, frozen=True):
    color: RGBA
    token: str = ""
    """The page's variable that has this colour."""

    def __str__(self) -> str:
        return f"var({self.token})" if self.token else written(self.color)


def written(color: RGBA) -> str:
    red, green, blue, alpha = color
    return hex_of(color[:3]) if alpha == 1 else f"rgba({red}, {green}, {blue}, {alpha:g})"


def parsed(value: str) -> RGBA | None:
    """A colour as an author writes it, or the bare channels that a variable may hold for ``rgb()`` or ``hsl()``."""
    if found := _HSL_CHANNELS.fullmatch(value):
        value = f"hsl({found[1]} {found[3]}% {found[4]}%)"
    elif found := _RGB_CHANNELS.fullmatch(value):
        value = f"rgb({value})"
    try:  # in capitals, it is parsed in full and not as a computed colour, which has no percentages
        return css.color(value.upper())
    except ValueError:
        return None


def in_form_of(old: str, color: RGBA) -> str:
    """In the notation of the old value. Bare channels stay bare channels."""
    if found := _RGB_CHANNELS.fullmatch(old):
        return found[2].join(map(str, color[:3]))
    if found := _HSL_CHANNELS.fullmatch(old):
        hue, lightness, saturation = colorsys.rgb_to_hls(*(each / 255 for each in color[:3]))
        return found[2].join((f"{360 * hue:.1f}", f"{saturation:.1%}", f"{lightness:.1%}"))
    return _as_function(old, color) or written(color)


def _as_function(old: str, color: RGBA) -> str | None:
    name, alpha = old.lower().partition("(")[0], f"{color[3]:g}"
    if name == "oklch":
        lightness, chroma, hue = oklch(color[:3])
        light = f"{lightness:.1%}" if "%" in old.split()[0] else f"{round(lightness, 3):g}"
        channels = [light, f"{round(chroma, 3):g}", f"{round(hue, 1) if round(chroma, 3) else 0:g}"]
        if (own := re.findall(r"[\d.]+", old)[2:3]) and abs(float(own[0]) - hue) < 1:  # it has only been rounded
            channels[2] = own[0]
    elif name in ("hsl", "hsla"):
        channels = in_form_of("0 0% 0%", color).split()
    elif name in ("rgb", "rgba"):
        channels = list(map(str, color[:3]))
    else:
        return None
    if "," in old:
        has_alpha = color[3] < 1 or name.endswith("a")
        return f"{name[:3]}{'a' * has_alpha}({', '.join(channels + [alpha] * has_alpha)})"
    return f"{name}({' '.join(channels)}{f' / {alpha}' * (color[3] < 1)})"


def is_same(one: RGBA | None, other: RGBA) -> bool:
    """But for rounding."""
    if one is None:
        return False
    return all(abs(a - b) <= 1 for a, b in zip(one[:3], other[:3], strict=True)) and abs(one[3] - other[3]) < 0.01


def definitions(won: Applied | None, color: RGBA, depth: int = DEEPEST_VARIABLE) -> list[Applied]:
    """The declaration, then each variable through which it gets this colour."""
    if won is None:
        return []
    for name in variables_in(won.declaration.value) if depth else ():
        if (inner := won.node.inherited(name)) and is_same(parsed(inner.node.resolved(inner.declaration.value)), color):
            return [won, *definitions(inner, color, depth - 1)]
    return [won]


def palette_of(roots: Iterable[Node], foregrounds: Iterable[Foreground]) -> list[Choice]:
    """The page's own colours: its variables that are alike in all these trees, then those of its texts."""
    tokens: list[dict[str, RGBA | None]] = []
    for root in roots:
        rules = (root.tree.facts.rules[each.rule] for each in root.facts.matches)
        names = (name for rule in rules for name in rule.declarations if name.startswith("--"))
        values = {name: root.declared(name) for name in names}
        tokens.append({name: parsed(value) for name, value in values.items() if "(" in value or value.startswith("#")})
    foregrounds = list(foregrounds)
    failing = {each.color for each in foregrounds if each.defect}  # these may be about to change
    shared = [(name, color) for first in tokens[:1] for name, color in first.items() if color]
    choices = [Choice(color, name) for name, color in shared if all(each.get(name) == color for each in tokens)]
    choices += map(Choice, dict.fromkeys(each.color for each in foregrounds if each.attribute == "color"))
    return [each for each in choices if each.color[3] == 1 and each.color not in failing]


def is_lighter(foreground: Foreground) -> bool:
    return bool(luminance(over(foreground.color, foreground.background)) > luminance(foreground.background))


def passing(foregrounds: Sequence[Foreground], palette: Sequence[Choice]) -> Choice | None:
    """For foregrounds of one colour, the nearest colour that serves them all, if there is one."""
    old, failing = foregrounds[0].color, [each for each in foregrounds if each.defect]
    distinct = list(
        {(each.background, each.opacity, each.aim(), not each.defect): each for each in foregrounds}.values()
    )

    def serves(color: RGBA) -> bool:
        return all(each.is_served_by(color) for each in distinct)

    if old[3] and (denser := next((a for a in _ALPHAS if a > old[3] and serves((*old[:3], a))), None)):
        return Choice((*old[:3], denser))
    start = old[:3] if old[3] else failing[0].background
    options = (
        nearest_passing(start, *need) for need in dict.fromkeys((each.background, each.aim()) for each in failing)
    )
    return nearest(start, [(*each, 1.0) for each in (*options, BLACK, WHITE) if each], palette, serves)


def nearest(
    old: RGB, options: Iterable[RGBA], palette: Sequence[Choice], serves: Callable[[RGBA], bool]
) -> Choice | None:
    """Of the options that serve, the nearest; or a colour of the page's own, of the same hue, that is about as near."""
    best = min(filter(serves, options), key=lambda color: difference(old, color[:3]), default=None)
    if best is None:
        return None
    own = (each for each in _of_hue(old, palette) if difference(best[:3], each.color[:3]) <= TOKEN_DETOUR)
    own = (each for each in own if oklch(old)[1] >= GREY_CHROMA or abs(_tint(old) - _tint(each.color[:3])) <= SAME_TINT)
    ranked = sorted(own, key=lambda each: (not each.token, difference(old, each.color[:3])))
    return next((each for each in ranked if serves(each.color)), Choice(best))


def opposite(foregrounds: Sequence[Foreground], palette: Sequence[Choice]) -> Choice | None:
    """Dark text in place of light, or light in place of dark: a grey of the page's own if one passes."""
    extreme = BLACK if is_lighter(foregrounds[0]) else WHITE
    greys = sorted(_of_hue(extreme, palette), key=lambda each: (difference(each.color[:3], extreme), not each.token))
    options = (*greys[:1], Choice((*extreme, 1.0)))
    return next(
        (each for each in options if all(foreground.is_served_by(each.color) for foreground in foregrounds)), None
    )


def _tint(color: RGB) -> complex:
    _, chroma, hue = oklch(color)
    return cmath.rect(chroma, math.radians(hue))


def _of_hue(color: RGB, palette: Sequence[Choice]) -> Iterator[Choice]:
    _, chroma, hue = oklch(color)
    for each in palette:
        _, own_chroma, own_hue = oklch(each.color[:3])
        is_near = min(abs(hue - own_hue), 360 - abs(hue - own_hue)) <= SAME_HUE and own_chroma >= GREY_CHROMA
        if own_chroma < GREY_CHROMA if chroma < GREY_CHROMA else is_near:
            yield each
