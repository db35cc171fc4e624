"""Computed styles, parsed once for each distinct combination."""

import math
import re
from collections.abc import Sequence
from functools import cached_property, lru_cache

from uxgauge.model.element import RGBA
from uxgauge.model.geometry import Turn
from uxgauge.readers.dom.clip_paths import hides_all

_SIDES = ("top", "right", "bottom", "left")
PROPERTIES = (
    *("display", "position", "visibility", "opacity", "overflow-x", "overflow-y", "clip", "clip-path", "mask-image"),
    *("transform", "translate", "scale", "rotate", "zoom", "filter", "backdrop-filter", "mix-blend-mode"),
    *("pointer-events", "cursor", "appearance", "direction", "flex-direction", "color-scheme", "content-visibility"),
    *("-webkit-text-fill-color", "-webkit-text-stroke-width", "text-shadow", "text-overflow", "-webkit-line-clamp"),
    *("font-size", "font-weight", "font-family", "line-height", "letter-spacing", "writing-mode"),
    *("font-style", "text-align", "text-decoration-line", "text-transform", "object-fit", "image-rendering"),
    *("background-color", "background-image", "background-clip", "box-shadow"),
    *("border-top-style", "border-top-color", "border-top-left-radius", "border-bottom-right-radius"),
    *(f"border-{side}-width" for side in _SIDES),
    *(f"padding-{side}" for side in _SIDES),
    *(f"margin-{side}" for side in _SIDES),
    *("row-gap", "column-gap", "top", "left", "z-index", "backface-visibility", "animation-iteration-count"),
    *("fill", "fill-opacity", "stroke", "stroke-opacity"),
)

_COLOR = re.compile(r"(?:rgba?|oklch|oklab|lch|lab|color)\([^()]*\)")
_NUMBER = re.compile(r"-?[\d.]+(?:e[+-]?\d+)?")
_URL = re.compile(r'url\("(?:[^"\\]|\\.)*"\)')


def numbers(value: str) -> list[float]:
    return [float(number) for number in _NUMBER.findall(value)]


@lru_cache(maxsize=4096)
def length(value: str) -> float:
    """A length in CSS pixels; 0 for a keyword or a percentage."""
    return float(value[:-2]) if value.endswith("px") and _NUMBER.fullmatch(value[:-2]) else 0.0


@lru_cache(maxsize=4096)
def color(value: str) -> RGBA | None:
    """Any computed colour, in sRGB. Like the browser, this clips what lies outside it."""
    if value.startswith("rgb"):
        red, green, blue, *alpha = numbers(value)
        return round(red), round(green), round(blue), alpha[0] if alpha else 1.0
    from coloraide import Color  # slow to import, and most pages never need it

    try:
        parsed = Color(value).convert("srgb").clip()
    except ValueError:
        return None
    red, green, blue = parsed.coords(nans=False)
    return round(red * 255), round(green * 255), round(blue * 255), round(parsed.alpha(nans=False), 3)


def colors_in(value: str) -> tuple[RGBA, ...]:
    return tuple(found for text in _COLOR.findall(value) if (found := color(text)))


def marked_color(mark: str) -> RGBA | None:
    """The colour of a pseudo-element that the page-side probe noted as ``<opacity> <colour>``."""
    opacity, _, declared = mark.partition(" ")
    tone = color(declared)
    return tone and (*tone[:3], tone[3] * float(opacity))


class Css:
    """The computed style of one box. Index it by property for the raw value."""

    def __init__(self, values: Sequence[str]) -> None:
        self._values = dict(zip(PROPERTIES, values, strict=True))
        self.inline = self["display"] == "inline"
        self.position = self["position"]
        self.visible = self["visibility"] == "visible"

    def __getitem__(self, name: str) -> str:
        return self._values[name]

    def has(self, name: str) -> bool:
        return self[name] not in ("none", "")

    @cached_property
    def opacity(self) -> float:
        faded = re.search(r"opacity\(([\d.]+)\)", self["filter"])
        return float(self["opacity"] or 1) * (float(faded[1]) if faded else 1.0)

    @cached_property
    def transformed(self) -> bool:
        return any(self.has(name) for name in ("transform", "translate", "scale", "rotate"))

    @cached_property
    def displaced(self) -> bool:
        """Its author moved it from where the flow would put it."""
        shifted = self.position == "relative" and bool(length(self["top"]) or length(self["left"]))
        top, right, bottom, left = (min(0.0, length(self[f"margin-{side}"])) for side in _SIDES)
        pulled = bool(top or bottom) or left != right  # a grid's row takes back its gutter on both sides
        return self.position in ("absolute", "fixed") or self.transformed or shifted or pulled

    @cached_property
    def looping(self) -> bool:
        """An animation runs on it for ever, as on a ticker or a skeleton."""
        return "infinite" in self["animation-iteration-count"]

    @cached_property
    def flipped(self) -> bool:
        """It is turned over in three dimensions."""
        name, _, arguments = self["transform"].partition("(")
        by_rotate = self["rotate"].startswith(("x", "y")) and math.cos(math.radians(numbers(self["rotate"])[-1])) < 0
        return (name == "matrix3d" and numbers(arguments)[10] < 0) != by_rotate

    @cached_property
    def holds_fixed(self) -> bool:
        """Fixed descendants are placed against this box, not against the viewport."""
        return not self.inline and (self.transformed or self.has("filter") or self.has("backdrop-filter"))

    @cached_property
    def _matrix(self) -> tuple[float, float, float, float]:
        name, _, arguments = self["transform"].partition("(")
        if self.inline or not (m := numbers(arguments)):
            return 1.0, 0.0, 0.0, 1.0
        return (m[0], m[1], m[4], m[5]) if name == "matrix3d" else (m[0], m[1], m[2], m[3])

    @cached_property
    def magnification(self) -> float:
        a, b, c, d = self._matrix
        scale = min((abs(factor) for factor in numbers(self["scale"])[:2] if not self.inline), default=1.0)
        return min(math.hypot(a, b), math.hypot(c, d)) * scale * float(self["zoom"] or 1)

    @cached_property
    def turn(self) -> Turn:
        """How it turns what is inside, in the order in which CSS applies ``rotate``, ``scale`` and ``transform``."""
        if self.inline:
            return Turn()
        angle, scale = numbers(self["rotate"]), numbers(self["scale"])[:2] or [1.0]
        rotated = Turn(angle[0] if len(angle) == 1 and not self["rotate"].startswith(("x", "y")) else 0.0)
        return rotated.then(Turn.of(scale[0], 0, 0, scale[-1])).then(Turn.of(*self._matrix))

    @cached_property
    def tracking(self) -> float:
        return round(length(self["letter-spacing"]) / self.font_size, 3) if self.font_size else 0.0

    @cached_property
    def tilted(self) -> bool:
        turned = any(numbers(self["rotate"])[-1:]) or self["writing-mode"] != "horizontal-tb"
        return turned or abs(self._matrix[1]) > 0.01 or abs(self._matrix[2]) > 0.01

    @cached_property
    def recolors(self) -> bool:
        """What is inside reaches the screen in other colours than the declared ones."""
        filters = set(re.findall(r"([a-z-]+)\(", _COLOR.sub("", self["filter"]))) - {"drop-shadow", "opacity"}
        return bool(filters) or self["mix-blend-mode"] != "normal"

    @cached_property
    def clipped_away(self) -> bool:
        """The ways of hiding a box from sight but not from screen readers."""
        if self.position in ("absolute", "fixed") and len(edges := numbers(self["clip"])) == 4:
            top, right, bottom, left = edges
            if right - left <= 1 or bottom - top <= 1:
                return True
        return hides_all(self["clip-path"])

    @cached_property
    def clips(self) -> tuple[bool, bool]:
        """Whether it cuts off its content sideways, and up and down."""
        boxed = not self.inline and not self["display"].startswith(("table-row", "table-header", "table-footer"))
        return boxed and self["overflow-x"] != "visible", boxed and self["overflow-y"] != "visible"

    @cached_property
    def font_size(self) -> float:
        return length(self["font-size"])

    @cached_property
    def font_weight(self) -> int:
        return round(float(self["font-weight"] or 400))

    @cached_property
    def font_family(self) -> str:
        return self["font-family"].split(",")[0].strip(" \"'")

    @cached_property
    def text_fill(self) -> RGBA | None:
        return color(self["-webkit-text-fill-color"])

    @cached_property
    def paints_text(self) -> bool:
        """Its background shows through its glyphs alone."""
        return "text" in self["background-clip"]

    @cached_property
    def fill(self) -> RGBA | None:
        fill = color(self["background-color"])
        return fill if fill and fill[3] > 0 and not self.paints_text else None

    @cached_property
    def gradient(self) -> tuple[RGBA, ...]:
        return colors_in(_URL.sub("", self["background-image"]))

    @cached_property
    def image(self) -> bool:
        return "url(" in self["background-image"] and not self.paints_text

    @cached_property
    def borders(self) -> tuple[float, ...]:
        return tuple(length(self[f"border-{side}-width"]) for side in _SIDES)

    @cached_property
    def outline(self) -> RGBA | None:
        line = color(self["border-top-color"]) if all(self.borders) else None
        return line if line and line[3] > 0 else None

    @cached_property
    def padding(self) -> tuple[float, ...]:
        return tuple(length(self[f"padding-{side}"]) for side in _SIDES)

    @cached_property
    def shadow_alpha(self) -> float:
        return max((tone[3] for tone in colors_in(self["box-shadow"])), default=0.0)

    @cached_property
    def painted(self) -> bool:
        backdrop = self.image or (self.gradient and not self.paints_text) or self.has("backdrop-filter")
        return bool(self.fill or backdrop or self.outline or self.shadow_alpha)

    def radius(self, short_side: float) -> float:
        """The larger of two opposite corners, which is at most half of the short side."""
        corners = (self[name].split()[0] for name in ("border-top-left-radius", "border-bottom-right-radius"))
        radii = (
            short_side * numbers(corner)[0] / 100 if corner.endswith("%") else length(corner) for corner in corners
        )
        return min(max(radii), short_side / 2)
