"""Repairs contrast where one of Tailwind's classes gives the colour, by putting another class in its place."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from uxgauge.measure.color import hex_of, oklch
from uxgauge.model.element import RGBA
from uxgauge.repair.backgrounds import needs_another_background, surface_of
from uxgauge.repair.changes import Change, Repair, added, paths_of
from uxgauge.repair.color_usage import ColorUsage, backdrop, declaration_for, on_fill, stays_legible, up_to
from uxgauge.repair.colors import is_lighter, parsed, passing, written
from uxgauge.repair.foregrounds import Foreground
from uxgauge.repair.origins.classes import ClassList
from uxgauge.repair.origins.edit import Edit
from uxgauge.repair.origins.finder import Origins
from uxgauge.repair.origins.tailwind import ColorClass, Scale, scale_of
from uxgauge.repair.tree import Applied, Node, Tree, variables_in

ERROR_COLORS = ("destructive", "error", "danger")
REDS, LEAST_RED = range(10, 36), 0.03
"""Their hues and their least chroma, in OKLCH."""
FARTHEST_FILL = 200
"""A fill moves by at most two shades, so that it is still the brand's."""
_WHILE_USED = re.compile(r"(^|:)(hover|focus|active):$")


class _Use(NamedTuple):
    """A class in one string."""

    where: ClassList
    name: ColorClass
    is_fill: bool


class _Member(NamedTuple):
    at: int
    """The index of a failing foreground."""
    node: Node
    """The one that has the class."""


Choice = tuple[ColorClass, RGBA]


def color_class_repairs(usage: ColorUsage, origins: Origins) -> Iterator[Repair]:
    """A class that names a token, as ``text-muted`` may, is left to the repair of that token."""
    uses: dict[_Use, list[_Member]] = defaultdict(list)
    for at in usage.failing():
        foreground = usage.foregrounds[at]
        is_fill = foreground.attribute != "border-color" and needs_another_background(foreground)
        node, surface = surface_of(foreground)
        won = node.winner("background-color") if is_fill else declaration_for(foreground)
        if won and (surface == "fill" or not is_fill) and (found := _written(won, origins)):
            uses[_Use(*found, is_fill)].append(_Member(at, won.node))
    failing = {(use.where, use.name) for use in uses}
    for use, members in uses.items():
        if repair := _Swap(use, usage, origins, failing).repair(members):
            yield repair


def _written(won: Applied, origins: Origins) -> tuple[ClassList, ColorClass] | None:
    """In the markup, or in the ``@apply`` of a rule of the project's own."""
    name = origins.utility(won)
    node = won.node.parent if won.node.is_pseudo and won.node.parent else won.node
    if name and (own := ColorClass.of(name)) and (where := origins.classes.list_of(node, name)):
        return (where, own) if origins.may_patch(where.file) else None
    selector, shown = " ".join((won.rule.selector, *won.rule.conditions)), won.node.color(won.declaration.property)
    variants = {each for each in ("dark", "hover", "focus", "placeholder") if each in selector}
    kind = {"color": "text", "background-color": "bg"}.get(won.declaration.property, won.declaration.property)
    found = [
        (where, own)
        for where in origins.classes.applied_in(won.rule.selector)
        for own in filter(None, (ColorClass.of(name) for name, _ in where.names))
        if kind.startswith(own.kind) and set(own.variants.split(":")[:-1]) == variants
        if shown and scale_of(own, shown, origins.project) and origins.may_patch(where.file)
    ]
    return found[0] if len(found) == 1 else None


class _Swap:
    def __init__(
        self, use: _Use, usage: ColorUsage, origins: Origins, failing: Collection[tuple[ClassList, ColorClass]]
    ) -> None:
        """``failing`` has all the classes that are about to be changed."""
        self._use, self._usage, self._origins, self._failing = use, usage, origins, failing
        self._beside = [own for name, _ in use.where.names if (own := ColorClass.of(name))]
        self._scale: Scale = {}

    def repair(self, members: Sequence[_Member]) -> Repair | None:
        use, usage, old = self._use, self._usage, self._use.name
        first = usage.foregrounds[members[0].at]
        name = "background-color" if use.is_fill else first.attribute
        shown = members[0].node.color(name) or first.color
        self._scale = scale_of(old, shown, self._origins.project) or {}
        is_split = self._serves_both_themes(members)
        by_theme: dict[str, list[_Member]] = defaultdict(list)
        for each in members:
            by_theme[each.node.tree.theme if is_split else ""].append(each)
        chosen = {theme: self._choice(own, shown) for theme, own in by_theme.items()}
        new = {theme: each for theme, each in chosen.items() if each}
        if len(new) < len(chosen) or (is_split and not self._origins.classes.uses("dark:")):
            return None
        light = (new.get("") or new.get("light") or (old,))[0]
        suits_the_dark = light.name in ERROR_COLORS and not any(usage.is_unseen(each.node) for each in members)
        dark = new["dark"][0] if "dark" in new else old if is_split and not suits_the_dark else light
        changes: list[Change] = []
        for theme, (_, color) in new.items():
            nodes, indices = [each.node for each in by_theme[theme]], [each.at for each in by_theme[theme]]
            style, within = {name: written(color)}, usage.theme_of(indices)
            changes += added(nodes, style, usage.trees, accepts=lambda _: False, theme=within)[0]
            if use.is_fill:
                usage.note_fill(nodes, color)
            for at in () if use.is_fill else indices:
                usage.foregrounds[at] = replace(usage.foregrounds[at], color=color, is_overridden=True)
        text = str(light) if dark == light else f"{light} dark:{dark}"
        return Repair(
            "color",
            f"Change {old} to {text} in {use.where.place}.",
            tuple(replace(each, is_stand_in=True) for each in changes),
            usage.defects_of(each.at for each in members),
            paths_of(each.node for each in members),
            edits=(use.where.swapped(str(old), text), *self._for_its_neighbours(light, dark)),
        )

    def _choice(self, members: Sequence[_Member], old: RGBA) -> Choice | None:
        own = [self._usage.foregrounds[each.at] for each in members]
        others = [self._usage.foregrounds[at] for at in self._usage.lying_on(each.node for each in members)]

        def serves(color: RGBA) -> bool:
            if not self._use.is_fill:
                return all(each.is_served_by(color) for each in own)
            passes = all(on_fill(each, color).contrast() >= each.aim() for each in own)
            return passes and all(stays_legible(each, color) for each in others)

        return next((each for each in self._options(own, old) if serves(each[1])), None)

    def _options(self, foregrounds: Sequence[Foreground], old: RGBA) -> Iterator[Choice]:
        """The best first."""
        own, is_fill = self._use.name, self._use.is_fill
        if own.alpha and not is_fill:
            for alpha in range(int(own.alpha) // 10 * 10 + 10, 101, 10):
                yield own._replace(alpha=str(alpha) if alpha < 100 else None), (*old[:3], alpha / 100)
        _, chroma, hue = oklch(old[:3])
        if self._scale and own.kind == "text" and int(hue) in REDS and chroma > LEAST_RED:
            yield from self._error_colors(foregrounds[0].node)
        shade, goes_darker = own.shade or 0, is_lighter(foregrounds[0]) == is_fill
        for each in sorted(self._scale, key=lambda each: abs(each - shade)):
            is_near = not is_fill or (abs(each - shade) <= FARTHEST_FILL and not own.alpha)
            if each != shade and (each > shade) == goes_darker and is_near:
                yield own._replace(name=f"{own.family}-{each}", alpha=None), self._scale[each]
        if own.name.startswith("[#") and not is_fill and (choice := passing(foregrounds, [])):
            yield own._replace(name=f"[{hex_of(choice.color[:3])}]", alpha=None), (*choice.color[:3], 1.0)

    def _error_colors(self, node: Node) -> Iterator[Choice]:
        for name in (each for each in ERROR_COLORS if self._origins.classes.is_written(f"text-{each}")):
            values = (node.resolved(f"var({prefix}{name})") for prefix in ("--color-", "--"))
            if color := next(filter(None, map(parsed, filter(None, values))), None):
                yield self._use.name._replace(name=name, alpha=None), color

    def _serves_both_themes(self, members: Sequence[_Member]) -> bool:
        """Whether the class holds in the dark too, together with another colour than in the light."""
        old, usage = self._use.name, self._usage
        node, first = members[0].node, usage.foregrounds[members[0].at]
        has_both = len({each.theme for each in usage.trees}) > 1
        names = (node.parent if node.is_pseudo and node.parent else node).facts.classes
        beside = [*self._beside, *filter(None, map(ColorClass.of, names))]
        if old.is_dark or not has_both or any(_is_dark_twin(each, old) for each in beside):
            return False
        if unseen := [own for each in members if usage.is_unseen((own := usage.foregrounds[each.at]).node)]:
            return not all(map(self._is_fixed, unseen))
        if self._use.is_fill:
            return any(each.startswith("dark:text-") for each in first.node.facts.classes)
        return _follows_the_theme(first, usage.trees)

    def _is_fixed(self, foreground: Foreground) -> bool:
        """Whether its classes alone show that it and its background are the same in both themes."""
        base = backdrop(foreground)
        colors = declaration_for(foreground), base and base.winner("background-color")
        names = (ColorClass.of(self._origins.utility(each) or "") if each else None for each in colors)
        around = up_to(base, foreground) if base else ()
        has_twins = any(name.startswith("dark:") for each in around for name in each.facts.classes)
        return not has_twins and all(each and (each.shade or each.name in ("white", "black")) for each in names)

    def _for_its_neighbours(self, light: ColorClass, dark: ColorClass) -> Iterator[Edit]:
        """A shade for hover that the new one has caught up with moves on, and a twin that now says the same goes."""
        old, where = self._use.name, self._use.where
        for own in (each for each in self._beside if each.kind == old.kind and (where, each) not in self._failing):
            if _is_dark_twin(own, old) and own[1:] == light[1:]:
                yield where.swapped(str(own), "")
            elif _WHILE_USED.search(own.variants) and own != old and (own.shade or own.name.isalpha()):
                moved = self._moved(own, dark if own.is_dark else light) if own.is_dark >= old.is_dark else own
                # A new class for the dark theme would win over this one there.
                needs_twin = dark != light and not own.is_dark and not any(_is_dark_twin(e, own) for e in self._beside)
                if own.is_dark > old.is_dark and dark == light:
                    continue
                text = f"{moved} dark:{self._moved(own, dark)}" if needs_twin else str(moved)
                yield from [where.swapped(str(own), text)] if text != str(own) else ()

    def _moved(self, own: ColorClass, new: ColorClass) -> ColorClass:
        old, shades = self._use.name, sorted(self._scale)
        if not (own.family == old.family and own.shade in shades and old.shade in shades and new.shade in shades):
            return own
        at, start, end = (shades.index(each.shade or 0) for each in (own, old, new))
        if start == end or not min(start, end) <= at <= max(start, end):
            return own
        return own._replace(name=f"{own.family}-{shades[max(0, min(at + end - start, len(shades) - 1))]}")


def _is_dark_twin(own: ColorClass, other: ColorClass) -> bool:
    return own.kind == other.kind and own.variants.replace("dark:", "", 1) == other.variants != own.variants


def _follows_the_theme(foreground: Foreground, trees: Sequence[Tree]) -> bool:
    """Whether its background differs in the dark. Where no tree shows that, a class or a token for it tells."""
    node = backdrop(foreground)
    others = (each.at(node.path) for each in trees if node and each.theme != node.tree.theme)
    if node and (other := next(filter(None, others), None)):
        return other.color("background-color") != node.color("background-color")
    won = node.winner("background-color") if node else None
    if node is None or won is None or any(each.startswith("dark:bg-") for each in node.facts.classes):
        return True
    return any(not re.search(r"-(\d+|white|black)$|^--tw-", each) for each in variables_in(won.declaration.value))
