"""Each colour that must stand out from its background, with the node whose style gives it that colour."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from functools import reduce
from itertools import islice

from msgspec import Struct
from msgspec.structs import replace

from uxgauge.measure.color import difference, over, ratio
from uxgauge.measure.marks import Mark, marks
from uxgauge.model.element import RGB, RGBA, Element
from uxgauge.model.scores import TWINS, Defect
from uxgauge.model.screen import Screen, lineage
from uxgauge.repair.tree import Node, Tree
from uxgauge.rules import contrast
from uxgauge.rules.catalog import remedy_for
from uxgauge.rules.marks import LEAST_RATIO
from uxgauge.rules.traits import Remedy

MARGIN, UNEVEN_MARGIN = 1.01, 1.1
"""A repair aims this much above the required ratio. A gradient or a photo reads a little differently each time."""
SAME_COLOR = 0.08
"""In OKLab. A thin icon never shows its full colour."""


class Foreground(Struct, frozen=True):
    node: Node
    attribute: str
    """The CSS property."""
    color: RGBA
    opacity: float
    """That of the node and of all around it."""
    background: RGB
    required: float
    defect: Defect | None = None
    """None where it passes."""
    uneven: bool = False
    is_overridden: bool = False
    """A repair has given it a rule of its own."""

    @property
    def fails(self) -> bool:
        return self.defect is not None and self.contrast() < self.aim()

    def contrast(self, color: RGBA | None = None) -> float:
        red, green, blue, alpha = color or self.color
        return ratio(over((red, green, blue, alpha * self.opacity), self.background), self.background)

    def aim(self) -> float:
        return self.required * (UNEVEN_MARGIN if self.uneven else MARGIN)

    def is_served_by(self, color: RGBA) -> bool:
        """A failing one must pass with it, and any other must not come to fail."""
        return self.contrast(color) >= (self.aim() if self.defect else min(self.aim(), self.contrast()))


def foregrounds_of(screen: Screen, tree: Tree, defects: Sequence[Defect]) -> Iterator[Foreground]:
    known = {(remedy_for(each.rule), each.key): each for each in defects if each.rule not in TWINS}
    for each in contrast.judged_texts(screen):
        reading, block = each.reading, tree.find(each.element.locator)
        if block is None or reading.state == "unknown" or _is_switched_off(screen, each.element):
            continue
        defect, required = known.get((Remedy.TEXT_COLOR, each.element.identity)), contrast.required_ratio(each.text)
        for node in _text_holders(block, is_placeholder=each.text.kind == "placeholder", in_field=each.text.in_field):
            name = "fill" if node.tag in ("text", "tspan") else "color"
            # Text has no known colour where it fades together with its background.
            color, own = node.color(name), each.text.color
            if color and (color[:3] == own[:3] if own else opacity_of(node) < 1):
                yield Foreground(
                    node, name, color, opacity_of(node), reading.background, required, defect, reading.uneven
                )
    for mark in marks(screen):
        if mark.kind != "chart" and (control := tree.find(mark.element.locator)):
            yield from _foregrounds_of_mark(mark, control, known.get((Remedy.CONTROL_COLOR, mark.element.identity)))


def in_theme(own: Foreground, tree: Tree) -> Foreground | None:
    """The same element under another theme, by its declared colours, where those explain what was measured.

    A state reports no defect that the page has at rest, so this is how a repair learns that both themes fail.
    """
    node, before = tree.at(own.node.path), _declared_background(own.node, own.attribute)
    if not (node and node.is_shown and before and difference(before, own.background) < SAME_COLOR / 2):
        return None
    color, background = node.color(own.attribute), _declared_background(node, own.attribute)
    if not (color and background):
        return None
    twin = replace(own, node=node, color=color, opacity=opacity_of(node), background=background)
    return twin if twin.contrast() < twin.required else replace(twin, defect=None)


def _declared_background(node: Node, attribute: str) -> RGB | None:
    layers: list[RGBA] = []
    for each in islice(node.lineage(), attribute == "border-color", None):
        if each.style["background-image"] != "none" and each.tag not in ("select", "input"):
            return None
        layers += filter(None, [each.color("background-color")])
        if layers and layers[-1][3] == 1:
            break
    else:
        if node.tree.theme == "dark":
            return None
    return reduce(lambda below, layer: over(layer, below), reversed(layers), (255, 255, 255))


def _is_switched_off(screen: Screen, element: Element) -> bool:
    """A control that takes no clicks is pale on purpose, even where its markup does not say so."""
    return any(each.control and not each.control.enabled for each in lineage(screen.elements, element))


def opacity_of(node: Node) -> float:
    return math.prod(float(each.style["opacity"]) for each in node.lineage())


def _text_holders(block: Node, *, is_placeholder: bool, in_field: bool) -> Iterator[Node]:
    """A text's locator names its block. The words may stand in any inline element within that."""
    if is_placeholder or in_field or block.is_pseudo:
        yield block.pseudo("::placeholder") or block if is_placeholder else block
        return
    waiting = [block]
    while waiting:
        if (node := waiting.pop()).facts.text:
            yield node
        # One with a background of its own is measured on its own.
        waiting += [each for each in node.children if each.is_inline and not each.has_fill]


def _foregrounds_of_mark(mark: Mark, control: Node, defect: Defect | None) -> Iterator[Foreground]:
    def foreground(node: Node, name: str) -> Foreground | None:
        color = node.color(name)
        return (
            Foreground(node, name, color, opacity_of(node), mark.background, LEAST_RATIO, defect, True)
            if color
            else None
        )

    if mark.kind == "icon":
        options = [
            foreground(node, name) for node in control.subtree() if node.is_shown for name in _color_properties(node)
        ]
        yield from (each for each in options if each and difference(_seen(each), mark.foreground) < SAME_COLOR)
        return
    around = [
        control,
        *control.children,
        *(control.parent.subtree() if control.parent and mark.kind == "toggle" else ()),
    ]
    around += [control.parent] if control.parent and control.parent.box.height < 2 * control.box.height else []
    edged = (each for each in around if each.is_shown and each.px("border-bottom-width") and opacity_of(each))
    if found := foreground(next(edged, control), "border-color"):
        yield found


def _color_properties(node: Node) -> tuple[str, ...]:
    """The properties that may colour an icon: a glyph's, or a drawing's, which mostly follows the text's colour."""
    if node.tag in ("path", "circle", "rect", "line", "polyline", "polygon", "ellipse", "use"):
        own = tuple(name for name in ("fill", "stroke") if node.color(name))
        return ("color",) if any(node.color(name) == node.color() for name in own) else own
    return ("color",) if node.is_pseudo or node.facts.text else ()


def _seen(foreground: Foreground) -> RGB:
    return over((*foreground.color[:3], foreground.color[3] * foreground.opacity), foreground.background)
