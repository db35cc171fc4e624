"""What one trial of many repairs says of each: what it mended, and what harm it may have done."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence

from uxgauge.model.comparison import Comparison
from uxgauge.model.scores import Defect
from uxgauge.repair.changes import Kind, Repair
from uxgauge.repair.facts import RunFacts
from uxgauge.repair.tree import Node, NodePath, nearness
from uxgauge.rules.catalog import remedy_for
from uxgauge.rules.traits import Remedy

MOST_LOSS = 0.1
"""What one repair costs in new advice is an estimate, so that of a fault may exceed its gain by this many points."""


class Review:
    def __init__(
        self,
        original: RunFacts,
        trial: RunFacts,
        comparison: Comparison,
        repairs: Sequence[Repair],
        trusted: Collection[Repair] = (),
    ) -> None:
        """``trusted`` repairs did no harm in an earlier trial, so others are suspected first."""
        self.trial, self.comparison, self.repairs = trial, comparison, repairs
        self._original, self._trusted = original, trusted
        self.mended: dict[Repair, list[Defect]] = defaultdict(list)
        self.harms: dict[Repair, list[Defect]] = defaultdict(list)
        self.gains = dict.fromkeys(repairs, 0.0)
        self.gone: set[str] = set()
        """The ids of the defects that were mended, by whichever repair."""
        self._credit()
        self._blame()

    @property
    def passed(self) -> bool:
        return self.comparison.passed and self.comparison.steady_delta > 0

    @property
    def is_proof(self) -> bool:
        return self.passed and all(self.mended[each] and self.pays(each) for each in self.repairs)

    def pays(self, repair: Repair) -> bool:
        is_advice = all(each.level == "advice" for each in self.mended[repair])
        return self.gains[repair] > (0 if is_advice else -MOST_LOSS)

    def shares(self) -> dict[Repair, float]:
        """The measured rise of the reward, divided by what each one's defects had cost."""
        total = math.fsum(max(0.0, each) for each in self.gains.values())
        return {each: self.comparison.delta * max(0.0, gain) / (total or 1) for each, gain in self.gains.items()}

    def _credit(self) -> None:
        before = {each.id: each for each in self._original.report.defects}
        unchanged = (each for each in self.comparison.defects.unchanged if each.id in before)
        eased = [before[each.id] for each in unchanged if each.level == "advice" != before[each.id].level]
        left = {
            (each.defect.rule, node.path)
            for seen in self.trial.occurrences.values()
            for each in seen
            if each.node and each.defect.level != "advice"
            for node in _up_to_its_block(each.node)
        }
        for defect in (
            *self.comparison.defects.fixed,
            *eased,
            *filter(self._is_recolored, self.comparison.defects.removed),
        ):
            # Other classes may give the element another id, and a state reports what the page at rest has lost.
            if any((defect.rule, e.node.path) in left for e in self._original.occurrences.get(defect.id, ()) if e.node):
                continue
            self.gone.add(defect.id)
            aimed = [each for each in self.repairs if defect.id in each.defects]
            for repair in (found := aimed or self._touching(defect, self._original)):
                self.mended[repair].append(defect)
                self.gains[repair] += defect.gain / len(found)

    def _is_recolored(self, defect: Defect) -> bool:
        """A span that gets a colour of its own is read as a new text, so the one that it was a part of seems gone."""
        seen = [each.node for each in self._original.occurrences.get(defect.id, ()) if each.node]
        trees = {(each.cell, each.state): each for each in self.trial.trees if not each.is_swept}

        def is_still_shown(node: Node) -> bool:
            now = trees.get((node.tree.cell, node.tree.state))
            twins = (now and now.at(each.path) for each in node.subtree() if each.facts.text)
            return all(each and each.is_shown and each.facts.text for each in twins)

        return remedy_for(defect.rule) is Remedy.TEXT_COLOR and bool(seen) and all(map(is_still_shown, seen))

    def _blame(self) -> None:
        for defect in self.comparison.failing:
            for repair in self._suspects(defect):
                self.harms[repair].append(defect)
        # A point costs more on a page that is less broken.
        scale = self._original.report.intact / (self.trial.report.intact or 1)
        for defect in (each for each in self.comparison.defects.new if each.level == "advice"):
            for repair in (found := self._touching(defect, self.trial)):
                self.gains[repair] -= scale * defect.gain / len(found)

    def _suspects(self, defect: Defect) -> list[Repair]:
        """Those of its kind that change the element itself, else those that move the nearest thing."""
        run = self.trial if defect.id in self.trial.occurrences else self._original
        # One that was aimed at this very defect did not cause it. A change of layout has brought it into view.
        if _kind(defect) != "layout" and (
            own := [r for r in self._touching(defect, run) if defect.id not in r.defects]
        ):
            return self._untrusted(own)
        moving = self._untrusted([each for each in self._active(defect) if each.kind == "layout"])
        places = _places(defect, run)
        near = {each: _nearness(each, places) for each in moving}
        return [each for each in moving if near[each] == max(near.values())]

    def _touching(self, defect: Defect, run: RunFacts) -> list[Repair]:
        """Of its kind, those that change the innermost of the element and all around it."""
        around = {place[:depth] for place in _places(defect, run) for depth in range(1, len(place) + 1)}
        own = (each for each in self._active(defect) if each.kind == _kind(defect))
        depths = {each: max(map(len, found)) for each in own if (found := each.places & around)}
        return [each for each, depth in depths.items() if depth == max(depths.values())]

    def _active(self, defect: Defect) -> list[Repair]:
        """What the sweep finds is listed under every cell, but was seen in a desktop's window."""
        windows = {each.cell.id for each in self.trial.trees if each.is_swept}
        cells = set(defect.cells[:1]) if not defect.widths else windows
        return [each for each in self.repairs if each.cells is None or not cells or each.cells & cells]

    def _untrusted(self, repairs: list[Repair]) -> list[Repair]:
        return [each for each in repairs if each not in self._trusted] or repairs


def _up_to_its_block(node: Node) -> Iterator[Node]:
    yield node
    if node.parent and node.is_inline and not node.parent.facts.text and len(node.parent.children) == 1:
        yield from _up_to_its_block(node.parent)


def _kind(defect: Defect) -> Kind:
    remedy = remedy_for(defect.rule)
    if remedy in (Remedy.TEXT_COLOR, Remedy.CONTROL_COLOR, Remedy.UNDERLINE):
        return "color"
    return "focus" if remedy in (Remedy.FOCUS_RING, Remedy.SCROLL_PADDING) else "layout"


def _places(defect: Defect, run: RunFacts) -> set[NodePath]:
    found = (tree.find(defect.locator) for tree in run.trees if tree.cell.id in defect.cells)
    return {each.path for each in found if each}


def _nearness(repair: Repair, places: Iterable[NodePath]) -> tuple[int, bool]:
    """A box around the element is nearer than another thing in that box."""
    pairs = ((own, other) for own in repair.places for other in places)
    return max(((nearness(own, other), own == other[: len(own)]) for own, other in pairs), default=(0, False))
