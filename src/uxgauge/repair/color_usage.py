"""Who gets a colour from which declaration, so that changing one is known to harm no other element."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import takewhile

from msgspec.structs import replace

from uxgauge.measure.color import oklch, over
from uxgauge.model.element import RGB, RGBA
from uxgauge.repair.changes import Change, edit, spellings
from uxgauge.repair.colors import Choice, definitions, in_form_of, is_same, palette_of, parsed
from uxgauge.repair.facts import RunFacts
from uxgauge.repair.foregrounds import Foreground
from uxgauge.repair.origins.finder import Origins
from uxgauge.repair.selectors import is_repeatable
from uxgauge.repair.themes import Theme, is_replaced_in_the_other, is_unseen_in_a_theme, theme_for
from uxgauge.repair.tree import Applied, Declaration, Node, declaration_of, variables_in

BRAND_SHIFT = 0.12
"""In OKLab's lightness. A brand's colour that moves by no more than this is still taken for the same."""
_STEP = re.compile(r"[a-z]-?(?:25|50|\d[05]0)$")


class ColorUsage:
    """The foregrounds of a run as the repairs so far leave them."""

    def __init__(self, run: RunFacts, origins: Origins | None, *, may_edit: bool) -> None:
        """Without ``origins``, the repairs are CSS that comes after the page's own."""
        self.trees = [each for each in run.trees if not each.is_swept]
        self.foregrounds = [each for each in run.foregrounds if not (each.defect and _has_spilled(each))]
        self.palette = palette_of((each.nodes[0] for each in self.trees), self.foregrounds)
        self._origins = origins
        self._may_edit, self._edited = may_edit, set[Declaration]()
        self._colored_by: dict[Declaration, list[int]] = defaultdict(list)
        self._lying_on: dict[Node | None, list[int]] = defaultdict(list)
        self._filled_by: dict[Declaration, list[Node]] = defaultdict(list)
        self._compiled_to: dict[Declaration, dict[Declaration, Applied]] = defaultdict(dict)
        """For a variable of Sass or Less, the served declarations that have its value."""
        for at, foreground in enumerate(self.foregrounds):
            self._lying_on[backdrop(foreground)].append(at)
            for each in self.sources_of(foreground):
                self._colored_by[each.declaration].append(at)
        for node in filter(None, self._lying_on):
            for each in self.sources_of_fill(node):
                self._filled_by[each.declaration].append(node)

    def sources_of(self, foreground: Foreground) -> list[Applied]:
        """The declaration, then each variable through which it gets its colour."""
        return self._with_sass(definitions(declaration_for(foreground), foreground.color), foreground.color)

    def sources_of_fill(self, node: Node) -> list[Applied]:
        fill = node.color("background-color")
        if fill is None or has_image(node):
            return []
        return self._with_sass(definitions(node.winner("background-color"), fill), fill)

    def _with_sass(self, chain: list[Applied], color: RGBA) -> list[Applied]:
        if not (self._origins and chain and (written := self._origins.rules.written(chain[-1]))):
            return chain
        for variables in self._origins.rules.variables.chains(written, chain[-1].declaration.value):
            if is_same(parsed(value := variables[-1].declaration.value), color):
                names = [Declaration("", (), each.declaration.property, value) for each in variables]
                for each in names:
                    self._compiled_to[each][chain[-1].declaration] = chain[-1]
                return [*chain, *(replace(chain[-1], declaration=each) for each in names)]
        return chain

    def changes_for(self, definition: Applied, choice: Choice) -> tuple[Change, ...]:
        """A variable keeps the form of its value, and is not made to depend on another."""
        own = definition.declaration
        if served := self._compiled_to.get(own):
            return tuple(edit(each, str(Choice(choice.color)), own.property) for each in served.values())
        if own.is_variable:
            return (edit(definition, in_form_of(definition.node.resolved(own.value), choice.color)),)
        return (edit(definition, str(choice)),)

    def failing(self) -> list[int]:
        """Those that are still to be mended, by their index."""
        return [
            at
            for at, foreground in enumerate(self.foregrounds)
            if foreground.defect and not foreground.defect.waived and foreground.fails
            if not (foreground.attribute == "border-color" and self._is_owners_border(foreground))
        ]

    def _is_owners_border(self, border: Foreground) -> bool:
        """One that would come to look stronger than it does with focus. Or one that a class for a shade gives to this
        control alone, while the borders of all controls have to change together."""
        node, won = border.node, declaration_for(border)
        with_focus = (each for each in node.applied(*spellings("border-color"), on_focus=True) if each.match.on_focus)
        colors = (parsed(node.resolved(each.declaration.value)) for each in with_focus)
        utility = self._origins.utility(won) if self._origins and won else None
        is_shade = bool(utility and _STEP.search(utility.partition("/")[0]))
        return is_shade or any(color is None or border.contrast(color) < border.aim() for color in colors)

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
                foreground.node.tree.theme not in themes
                or (foreground.defect and foreground.defect.waived)
                or (self.is_unseen(foreground.node) and not is_replaced_in_the_other(each, foreground.node, self.trees))
                for foreground in users
            )
            if not (each.rule.sheet is None or "@layer" in own.conditions or own in self._edited or is_shared):
                yield from [each] if self._is_ours(each) else ()

    def is_unseen(self, node: Node) -> bool:
        """In another theme that the app has."""
        return is_unseen_in_a_theme(node, self.trees)

    def _is_ours(self, applied: Applied) -> bool:
        """A step of a scale, such as ``--gray-400``, stands for that very shade. So does a utility class."""
        own, origins = applied.declaration, self._origins
        if own.is_variable and _STEP.search(own.property):
            return False
        if origins is None:
            return own.is_variable or is_repeatable(own)
        rules, is_compiled = origins.rules, own in self._compiled_to
        written = rules.variables.definition(own.property, own.value) if is_compiled else rules.written(applied)
        return written is not None and origins.may_patch(written.file)

    def is_harmless(self, declaration: Declaration, old: RGBA, new: RGBA) -> bool:
        """Whether what lies on the backgrounds that it fills stays legible. A brand's variable may not move far."""
        lying_on = (self.foregrounds[at] for at in self.lying_on(self.filled_by(declaration)))
        is_far = shift(old[:3], new[:3]) > BRAND_SHIFT and declaration.is_variable
        return all(stays_legible(each, new) for each in lying_on) and not (is_far and self._has_other_uses(declaration))

    def _has_other_uses(self, variable: Declaration) -> bool:
        """Such as a border or a button's fill, beside the texts."""
        users = (self.foregrounds[at] for at in self._colored_by[variable])
        known = {each.declaration for foreground in users for each in self.sources_of(foreground)}
        if self._origins and variable in self._compiled_to:
            names = {"color", *(each.property for each in known)}
            return any(each.property not in names for each in self._origins.rules.uses_of(variable.property))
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

    def theme_of(self, indices: Iterable[int]) -> Theme:
        """Another theme of the page is left alone."""
        failing = (self.foregrounds[at].node.tree for at in indices)
        return theme_for(failing, self.trees)


def shift(old: RGB, new: RGB) -> float:
    return abs(oklch(old)[0] - oklch(new)[0])


def declaration_for(foreground: Foreground) -> Applied | None:
    node, name = foreground.node, foreground.attribute
    return node.winner(*spellings(name)) if name == "border-color" else node.inherited(name)


def has_image(node: Node) -> bool:
    """A select's arrow and a field's icon do not lie behind the text."""
    return node.style["background-image"] != "none" and node.tag not in ("select", "input")


def _behind(foreground: Foreground) -> Iterator[Node]:
    outer = foreground.node.parent if foreground.attribute == "border-color" else foreground.node
    return outer.lineage() if outer else iter(())


def backdrop(foreground: Foreground) -> Node | None:
    """The nearest node around it with an image or an opaque fill."""
    return next((each for each in _behind(foreground) if has_image(each) or _fill(each)[3] == 1), None)


def up_to(base: Node, foreground: Foreground) -> Iterator[Node]:
    """Its node and those around that, as far as its backdrop."""
    return takewhile(lambda each: each is not base.parent, foreground.node.lineage())


def _has_spilled(foreground: Foreground) -> bool:
    """Text that has run out of the box that it was coloured for needs room, and no other colour."""
    base, text = backdrop(foreground), foreground.node.facts.text
    overhang = foreground.node.px("font-size") / 2  # a font's box may be taller than a tight line
    if not (base and text) or base.tag in ("html", "body") or base.box.holds(text, overhang):
        return False
    return all(
        each.style["overflow-y"] == "visible" and (each is base or each.style["position"] not in ("absolute", "fixed"))
        for each in up_to(base, foreground)
    )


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
