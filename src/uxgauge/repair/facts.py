"""All that a run shows, as repairs need it: its trees, its measured colours, and where each defect is."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property

from msgspec import Struct

from uxgauge.comparison.defects import defects_by_cell
from uxgauge.model.element import Element
from uxgauge.model.scores import Defect, Reward
from uxgauge.model.screen import Cell, Screen
from uxgauge.repair.foregrounds import Foreground, foregrounds_of, in_theme
from uxgauge.repair.tree import Node, Tree
from uxgauge.rules.catalog import find_rule, remedy_for
from uxgauge.rules.rule import Hit
from uxgauge.rules.samples import screen_of, without_pixels
from uxgauge.rules.traits import Remedy

DEFAULT_LAYOUT_WIDTH = 980


class Occurrence(Struct, frozen=True):
    """A defect in one cell, in its state, or at the width at which the sweep pictured it."""

    defect: Defect
    tree: Tree
    node: Node | None
    """None for the whole screen, and for an element in a frame or a shadow root."""

    @property
    def remedy(self) -> Remedy | None:
        return remedy_for(self.defect.rule)


class RunFacts:
    def __init__(self, report: Reward, screens: Callable[[], Iterable[Screen]]) -> None:
        """It keeps no pictures, so that they can go one by one."""
        self.report, self.trees, self._screens = report, list[Tree](), screens
        self.without_viewport: set[str] = set()
        """The scenarios that a phone lays out as wide as a desktop, for want of a tag. No CSS makes those fit."""
        self._layouts: dict[Cell, Screen] = {}
        for screen in screens():
            if trees := screen.layout.style_trees:
                self._layouts[screen.cell] = without_pixels(screen.layout)
                tree = Tree(screen.cell, trees[0], is_touch=screen.viewport.touch)
                if screen.viewport.zoom < 1 and trees[0].width >= DEFAULT_LAYOUT_WIDTH:
                    self.without_viewport.add(screen.cell.scenario)
                self.trees += [tree, *(Tree(screen.cell, each, is_swept=True) for each in trees[1:])]
                self.trees += [
                    Tree(screen.cell, own, is_touch=screen.viewport.touch, state=state.condition)
                    for state in screen.layout.states
                    for own in (state.sample and state.sample.layout.style_trees) or filter(None, [state.style_tree])
                ]
        self.occurrences: dict[str, list[Occurrence]] = defaultdict(list)
        """By the defect's id."""
        waived = {each.id for each in report.defects if each.waived}
        for tree in self.trees:
            for each in self._seen_in(tree):
                if each.defect.id not in waived:
                    self.occurrences[each.defect.id].append(each)

    @cached_property
    def foregrounds(self) -> list[Foreground]:
        """Empty where no colour fails, since reading the pictures again is slow."""
        if not self.of(Remedy.TEXT_COLOR, Remedy.CONTROL_COLOR):
            return []
        trees = {(each.cell, each.state): each for each in self.trees if not each.is_swept}
        waived, defects = {each.id: each for each in self.report.defects if each.waived}, defects_by_cell(self.report)
        found: list[Foreground] = []
        for screen in self._screens():
            states = ((each.condition, screen_of(each.sample, screen)) for each in screen.layout.states if each.sample)
            for state, shown in ((None, screen), *states):
                own = [waived.get(each.id, each) for each in defects[screen.cell.id] if (each.state or None) == state]
                found += foregrounds_of(shown, trees[screen.cell, state], own) if (screen.cell, state) in trees else ()
        return [*found, *self._in_the_dark(found)]

    def _in_the_dark(self, found: Sequence[Foreground]) -> Iterator[Foreground]:
        dark = {each.cell: each for each in self.trees if each.state and each.state.kind == "theme"}
        known = {(each.node, each.attribute) for each in found}
        for own in (each for each in found if not each.node.tree.state and each.node.tree.cell in dark):
            twin = in_theme(own, dark[own.node.tree.cell])
            yield from [twin] if twin and (twin.node, twin.attribute) not in known else ()

    def _seen_in(self, tree: Tree) -> Iterator[Occurrence]:
        cell = next(each for each in self.report.cells if each.id == tree.cell.id)
        for defect in (defect for result in cell.categories for defect in result.defects):
            first, last = defect.widths or (0, -1)
            node = tree.find(defect.locator)
            if (defect.state or None) != tree.state:
                continue
            if first <= tree.facts.width <= last and node if tree.is_swept else not defect.widths:
                yield Occurrence(defect, tree, node)

    def hit_of(self, seen: Occurrence) -> Hit | None:
        """What the rule knew of a defect beyond what a report stores, such as its peers."""
        rule = find_rule(seen.defect.rule)
        hits = rule.hits(self._layouts[seen.tree.cell]) if rule else ()
        return next((e for e in hits if isinstance(e.where, Element) and e.where.identity == seen.defect.key), None)

    def of(self, *remedies: Remedy) -> list[Occurrence]:
        """Where the defects are that these repair, but for the waived ones."""
        return [each for seen in self.occurrences.values() for each in seen if each.remedy in remedies]
