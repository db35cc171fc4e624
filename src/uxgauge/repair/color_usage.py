"""Who gets a colour from which declaration, so that changing one is known to harm no other element."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from msgspec.structs import replace

from uxgauge.measure.color import oklch, over
from uxgauge.model.element import RGB, RGBA
from uxgauge.repair.changes import spellings
from uxgauge.repair.colors import Choice, definitions, in_form_of, palette_of
from uxgauge.repair.foregrounds import Foreground
from uxgauge.repair.tree import Applied, Declaration, Node, Tree, declaration_of, variables_in

BRAND_SHIFT = 0.12
"""In OKLab's lightness. A brand's colour that moves by no more than this is still taken for the same."""


class ColorUsage:
    """The foregrounds of a run as the repairs so far leave them."""

    def __init__(self, trees: Iterable[Tree], foregrounds: Sequence[Foreground], *, may_edit: bool) -> None:
        self.trees, self.foregrounds = [each for each in trees if not each.is_swept], list(foregrounds)
        self.palette = palette_of((each.nodes[0] for each in self.trees), foregrounds)
        self._may_edit, self._edited = may_edit, set[Declaration]()
        self._colored_by: dict[Declaration, list[int]] = defaultdict(list)
        self._lying_on: dict[Node | None, list[int]] = defaultdict(list)
        self._filled_by: dict[Declaration, list[Node]] = defaultdict(list)
        for at, foreground in enumerate(foregrounds):
            self._lying_on[backdrop(foreground)].append(at)
            for each in sources_of(foreground):
                self._colored_by[each.declaration].append(at)
        for node in filter(None, self._lying_on):
            for each in sources_of_fill(node):
                self._filled_by[each.declaration].append(node)

    def failing(self) -> list[int]:
        """Those that are still to be mended, by their index."""
        return [
            at
            for at, foreground in enumerate(self.foregrounds)
            if foreground.defect and not foreground.defect.waived and foreground.fails
        ]

    def colored_by(self, declaration: Declaration) -> list[int]:
        return [at for at in self._colored_by[declaration] if not self.foregrounds[at].is_overridden]

    def lying_on(self, nodes: Iterable[Node]) -> list[int]:
        return [at for node in nodes for at in self._lying_on[node]]

    def filled_by(self, declaration: Declaration) -> list[Node]:
        return self._filled_by[declaration]

    def editable(self, chain: Sequence[Applied], failing: Iterable[int]) -> Iterator[Applied]:
        """From the deepest variable outward, those that no waiver covers and that serve only the failing themes."""
        themes = {self.foregrounds[at].node.tree.theme for at in failing}
        for each in reversed(chain) if self._may_edit else ():
            own = each.declaration
            users = [self.foregrounds[at] for at in (*self.colored_by(own), *self.lying_on(self.filled_by(own)))]
            is_shared = any(
                foreground.node.tree.theme not in themes or (foreground.defect and foreground.defect.waived)
                for foreground in users
            )
            if not (each.rule.sheet is None or "@layer" in own.conditions or own in self._edited or is_shared):
                yield each

    def is_harmless(self, declaration: Declaration, old: RGBA, new: RGBA) -> bool:
        """Whether what lies on the backgrounds that it fills stays legible. A brand's variable may not move far."""
        lying_on = (self.foregrounds[at] for at in self.lying_on(self.filled_by(declaration)))
        is_far = shift(old[:3], new[:3]) > BRAND_SHIFT and declaration.property.startswith("--")
        return all(stays_legible(each, new) for each in lying_on) and not (is_far and self._has_other_uses(declaration))

    def _has_other_uses(self, variable: Declaration) -> bool:
        """Such as a border or a button's fill, beside the texts."""
        known = {each.declaration for at in self._colored_by[variable] for each in sources_of(self.foregrounds[at])}
        return any(
            variable.property in variables_in(own.value) and name != "color" and declaration_of(rule, name) not in known
            for tree in self.trees
            for rule in tree.facts.rules
            for name, own in rule.declarations.items()
            if not (name.startswith("border-") and any(each.property.startswith("border-") for each in known))
        )

    def note_edit(self, declaration: Declaration, new: RGBA) -> None:
        self._edited.add(declaration)
        self.palette.append(Choice(new))  # so that the next repair adds no further shade
        self.note_fill(self.filled_by(declaration), new)
        for at in self.colored_by(declaration):
            self.foregrounds[at] = replace(self.foregrounds[at], color=new)

    def note_fill(self, nodes: Iterable[Node], new: RGBA) -> None:
        for at in self.lying_on(nodes):
            self.foregrounds[at] = on_fill(self.foregrounds[at], new)

    def defects_of(self, indices: Iterable[int]) -> frozenset[str]:
        return frozenset(defect.id for at in indices if (defect := self.foregrounds[at].defect))

    def scope(self, indices: Iterable[int]) -> tuple[str, list[Tree]]:
        """The media query for a new rule, and the trees that it holds in. Another theme of the page is left alone."""
        themes = {self.foregrounds[at].node.tree.theme for at in indices}
        conditions = (each for tree in self.trees for rule in tree.facts.rules for each in rule.conditions)
        has_others = any(each.theme not in themes for each in self.trees)
        if themes not in ({"light"}, {"dark"}) or not (
            has_others or any("prefers-color-scheme" in each for each in conditions)
        ):
            return "", self.trees
        return f"(prefers-color-scheme: {min(themes)})", [each for each in self.trees if each.theme in themes]


def value_for(definition: Applied, choice: Choice) -> str:
    """A variable keeps the form of its value, and is not made to depend on another."""
    own = definition.declaration
    if own.property.startswith("--"):
        return in_form_of(definition.node.resolved(own.value), choice.color)
    return str(choice)


def shift(old: RGB, new: RGB) -> float:
    return abs(oklch(old)[0] - oklch(new)[0])


def sources_of(foreground: Foreground) -> list[Applied]:
    is_own = foreground.attribute == "border-color"
    return definitions(
        foreground.node.winner(*spellings(foreground.attribute))
        if is_own
        else foreground.node.inherited(foreground.attribute),
        foreground.color,
    )


def sources_of_fill(node: Node) -> list[Applied]:
    fill = node.color("background-color")
    return definitions(node.winner("background-color"), fill) if fill and not has_image(node) else []


def has_image(node: Node) -> bool:
    """A select's arrow and a field's icon do not lie behind the text."""
    return node.style["background-image"] != "none" and node.tag not in ("select", "input")


def _behind(foreground: Foreground) -> Iterator[Node]:
    outer = foreground.node.parent if foreground.attribute == "border-color" else foreground.node
    return outer.lineage() if outer else iter(())


def backdrop(foreground: Foreground) -> Node | None:
    """The nearest node around it with an image or an opaque fill."""
    return next((each for each in _behind(foreground) if has_image(each) or _fill(each)[3] == 1), None)


def _fill(node: Node) -> RGBA:
    return node.color("background-color") or (0, 0, 0, 0.0)


def on_fill(foreground: Foreground, fill: RGBA) -> Foreground:
    """The foreground as it would be if its backdrop had this colour."""
    base, layers = backdrop(foreground), []
    for each in _behind(foreground):
        if each is base:
            break
        layers.append(_fill(each))
    background = fill[:3]
    for layer in reversed(layers):
        background = over(layer, background)
    return replace(foreground, background=background)


def stays_legible(foreground: Foreground, fill: RGBA) -> bool:
    return foreground.fails or on_fill(foreground, fill).contrast() >= min(foreground.aim(), foreground.contrast())
