"""The design values in SwiftUI source: colours, type, spacing, radii and shadows, each a token or a literal."""

import colorsys
import re
from collections.abc import Iterator

from uxgauge.measure.color import hex_of, rgb_of
from uxgauge.model.styles import StyleKind, StyleUse
from uxgauge.readers.swift.names import Names
from uxgauge.readers.swift.syntax import Block, Chain, Declaration, Link, Value, chains, outcomes

TEXT_STYLES = frozenset(
    {"largeTitle", "title", "title2", "title3", "headline", "subheadline", "body", "callout", "footnote", "caption"}
    | {"caption2"}
)
SYSTEM_COLORS = {"purple": "#af52de", "indigo": "#5856d6", "cyan": "#32ade6"}
"""Those of the system's colours whose value a scorer needs."""
_PAINTS = frozenset({"foregroundStyle", "foregroundColor", "background", "fill", "tint", "stroke", "strokeBorder"})
_EDGES = frozenset({"all", "horizontal", "vertical", "top", "bottom", "leading", "trailing"})
_COLOR_TYPES = frozenset({"Color", "UIColor", "NSColor"})
_LARGEST_SPACING = 96
_MOST_HOPS = 6

Found = tuple[StyleKind, str | float, bool]


class Values:
    def __init__(self, names: Names) -> None:
        self._names = names

    def uses(self, within: Declaration) -> Iterator[StyleUse]:
        """A constant's own value is no use of it. Each place that names it is one."""
        if is_constant(within):
            return
        for chain in chains(within.body):
            for link in chain.links:
                for kind, value, token in self._of_link(link, within) if link.arguments else ():
                    yield StyleUse(kind, value, token, f"{within.file}:{within.line_at(link.offset)}")

    def _of_link(self, link: Link, within: Declaration) -> Iterator[Found]:
        for label, value in link.arguments:
            in_insets = link.name == "EdgeInsets" and label in _EDGES
            if label.lower().endswith("spacing") or in_insets or (link.name == "padding" and not label):
                spaces = self.numbers(value, within)
                yield from (("spacing", round(n, 1), token) for n, token in spaces if 0 < n <= _LARGEST_SPACING)
            elif label == "cornerRadius" or (link.name == "cornerRadius" and not label):
                yield from (("radius", round(n, 1), token) for n, token in self.numbers(value, within) if n > 0)
            elif (link.name in _PAINTS and not label) or label == "colors":
                yield from (("color", color, token) for color, token in self.colors(value, within))
        if link.name == "font":
            for font, around, token in self.resolved(link.arguments[0][1], within):
                yield from self._font(font, around, token) if isinstance(font, Chain) else ()
        elif link.name == "shadow":
            radius, token = next(self.numbers(link.get("radius"), within), (0.0, True))
            faded = next((found for each in chains(link.get("color")) if (found := each.find("opacity"))), None)
            alpha, _ = next(self.numbers(faded.get("") if faded else None, within), (1.0, True))
            yield "shadow", f"radius {radius:g}, opacity {alpha:g}", token

    def resolved(
        self, value: Value | None, within: Declaration, hops: int = 0
    ) -> Iterator[tuple[Chain | str | float, Declaration, bool]]:
        """Each thing that the value can come to, where that is written, and whether a constant's name led there."""
        for each in outcomes(value):
            known = self._names.resolve(each, within) if isinstance(each, Chain) and hops < _MOST_HOPS else None
            if known and is_constant(known):
                yield from list(self.resolved(known.body, known, hops + 1))[:4]
            else:
                yield each, within, hops > 0

    def numbers(self, value: Value | None, within: Declaration) -> Iterator[tuple[float, bool]]:
        """The parts of a sum or a product are no values of their own."""
        if not (isinstance(value, Block) and value.kind == "other"):
            yield from ((each, token) for each, _, token in self.resolved(value, within) if isinstance(each, float))

    def colors(self, value: Value | None, within: Declaration) -> Iterator[tuple[str, bool]]:
        """A colour with a name, from the system, an asset or a constant, is a token."""
        for each, around, token in self.resolved(value, within):
            if not isinstance(each, Chain):
                continue
            first, *others = each.links
            made = first if first.called else next((link for link in others if link.name == "init"), None)
            if first.name in _COLOR_TYPES and made and (spelled := self._spelled(made, around)):
                yield spelled, token
            elif first.name in _COLOR_TYPES and made and made.arguments:
                inner = next(outcomes(made.arguments[0][1]), "")
                yield (inner.names[-1] if isinstance(inner, Chain) else str(inner)), True
            elif (each.implicit or (first.name in _COLOR_TYPES and others)) and "Gradient" not in first.name:
                name = first.name if each.implicit else others[0].name
                yield SYSTEM_COLORS.get(name, name), True

    def _spelled(self, call: Link, within: Declaration) -> str | None:
        given = {label: next(self.numbers(value, within), (None,))[0] for label, value in call.arguments}
        for labels in (("red", "green", "blue"), ("white",) * 3, ("hue", "saturation", "brightness")):
            if None not in (parts := [given.get(label) for label in labels]):
                one, two, three = (min(1.0, max(0.0, part or 0.0)) for part in parts)
                rgb = colorsys.hsv_to_rgb(one, two, three) if "hue" in given else (one, two, three)
                return hex_of(rgb_of([255 * channel for channel in rgb]))
        code = call.get("hex") if call.get("hex") is not None else call.get("")
        if isinstance(code, float) and 0 <= code < 2**24:
            return f"#{int(code):06x}"
        match = re.fullmatch(r"#?([0-9a-f]{6})(?:[0-9a-f]{2})?", code.lower()) if isinstance(code, str) else None
        return match and f"#{match[1]}"

    def _font(self, font: Chain, within: Declaration, token: bool) -> Iterator[Found]:
        maker = font.find("system", "custom")
        if style := text_style(font):
            yield "font-size", f".{style}", True
        if maker:
            sizes = self.numbers(maker.get("size") or maker.get("fixedSize"), within)
            yield from (("font-size", size, token or named) for size, named in sizes if size > 0 and not style)
        if maker and maker.name == "custom":
            for family, _, named in self.resolved(maker.get(""), within):
                if isinstance(family, str):
                    yield "font-family", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", family.partition("-")[0]), token or named
        elif style or maker:
            yield "font-family", "system", True

    def font_scales(self, value: Value, within: Declaration) -> bool | None:
        """Whether a font follows Dynamic Type; None where that cannot be told."""
        for font, around, _ in self.resolved(value, within):
            if not isinstance(font, Chain):
                continue
            maker = font.find("system", "custom")
            if text_style(font) or (maker and maker.name == "custom" and maker.get("fixedSize") is None):
                return True
            size = maker.get("size") or maker.get("fixedSize") if maker else None
            known = self._names.resolve(size, around) if isinstance(size, Chain) else None
            if known and "ScaledMetric" in known.annotation:
                return True
            if size is not None and next(self.numbers(size, around), None):
                return False
        return None


def text_style(font: Chain) -> str | None:
    """The system's style in ``.body.bold()``, ``Font.title`` or ``.system(.caption, design: .rounded)``."""
    maker = font.find("system")
    inner = maker.get("") if maker else None
    names = inner.names if isinstance(inner, Chain) else font.names if font.implicit or font.names[0] == "Font" else []
    return next((name for name in names[:2] if name in TEXT_STYLES), None)


def is_constant(declaration: Declaration) -> bool:
    """A named value, as against a view or what builds one."""
    if re.search(r"\b(?:some|View|ViewBuilder|State|Binding)\b", declaration.annotation):
        return False
    values = list(outcomes(declaration.body))
    return bool(values) and not any(
        isinstance(each, Chain) and each.find("padding", "frame", "font") for each in values
    )
