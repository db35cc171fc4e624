"""Gives each repair the place at which the project's owner would make it. One that has none is left to the owner."""

from __future__ import annotations

import dataclasses
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from msgspec.structs import replace

from uxgauge.model.wording import in_words, shortened
from uxgauge.repair.candidates import candidates
from uxgauge.repair.changes import (
    LONGEST_NAME,
    MOST_NAMED,
    Change,
    NewStyle,
    NewValue,
    Repair,
    named,
    paths_of,
    rules_for,
    spellings,
)
from uxgauge.repair.facts import RunFacts
from uxgauge.repair.origins.edit import Edit
from uxgauge.repair.origins.finder import Origins
from uxgauge.repair.origins.tailwind import version_in
from uxgauge.repair.patch.breakpoints import with_breakpoint
from uxgauge.repair.patch.in_classes import in_class_list
from uxgauge.repair.patch.in_rules import at_declaration, in_own_rule, is_named
from uxgauge.repair.patch.new_rules import NewRules
from uxgauge.repair.patch.placed import Placed
from uxgauge.repair.selectors import is_repeatable, is_telling
from uxgauge.repair.stylesheet import as_css
from uxgauge.repair.tree import Node

_FORCED = re.compile(r"^:root (?!:)|:not\(#_\)")


class Placer:
    def __init__(self, origins: Origins | None) -> None:
        """Without files to patch, a repair is CSS that comes after the page's own."""
        self._origins = origins if origins and (origins.has_sources or NewRules(origins).has_home) else None
        self._new_rules = self._origins and NewRules(self._origins)
        self._taken: list[Edit] = []

    def repairs(self, run: RunFacts, *, may_edit: bool = True) -> list[Repair]:
        found = [
            each for repair in candidates(run, self._origins, may_edit=may_edit) for each in self._placed(repair, run)
        ]
        return list({each.edits or each: each for each in found}.values())

    def _placed(self, repair: Repair, run: RunFacts) -> Iterator[Repair]:
        """What goes into style sheets stays one repair. Each string of classes makes one of its own."""
        if repair.edits:
            yield from [repair] if self._take(repair.edits) else ()
            return
        parts: list[Placed] = []
        in_classes: dict[tuple[str, tuple[Edit, ...], NewStyle], list[Node]] = defaultdict(list)
        for change in repair.changes:
            if isinstance(change.aim, NewValue):
                parts += self._new_value(change, change.aim)
        for aim in dict.fromkeys(each.aim for each in repair.changes if isinstance(each.aim, NewStyle)):
            if self._origins is None:
                parts += _as_css(aim, run)
            elif snapped := with_breakpoint(aim, run.trees, is_tailwind=bool(self._origins.tailwind)):
                is_advice = all(each.level == "advice" for each in run.report.defects if each.id in repair.defects)
                parts += self._for_advice(snapped) if is_advice else self._new_style(snapped, in_classes)
        if parts:
            fallback = next(self._placed(repair.fallback, run), None) if repair.fallback else None
            whole = _of_parts(repair, parts, run)
            yield replace(whole, fallback=fallback if fallback and fallback.changes != whole.changes else None)
        for (summary, edits, aim), nodes in in_classes.items():
            own = _of_parts(repair, [Placed(edits, _stand_ins(aim, nodes), tuple(nodes))], run)
            yield replace(own, summary=summary, fallback=None)

    def _new_value(self, change: Change, aim: NewValue) -> list[Placed]:
        own = aim.applied.declaration
        if self._origins is None:
            return [Placed((), (change,))] if own.is_variable or is_repeatable(own) else []
        found = at_declaration(change, aim, self._origins)
        return [found] if found and self._take(found.edits) else []

    def _for_advice(self, aim: NewStyle) -> Iterator[Placed]:
        """Advice is worth a declaration in a rule that exists, but no new rule and no new class."""
        assert self._origins
        for node in () if aim.media or aim.theme.name else {each.path: each for each in aim.targets}.values():
            if (placed := in_own_rule(aim, node, self._origins)) and self._take(placed.edits):
                yield placed if placed.changes else replace(placed, changes=_stand_ins(aim, placed.nodes))

    def _new_style(
        self, aim: NewStyle, in_classes: dict[tuple[str, tuple[Edit, ...], NewStyle], list[Node]]
    ) -> Iterator[Placed]:
        assert self._origins
        left: list[Node] = []
        for node in {each.path: each for each in aim.targets}.values():
            if (placed := in_own_rule(aim, node, self._origins)) and self._take(placed.edits):
                yield placed if placed.changes else replace(placed, changes=_stand_ins(aim, placed.nodes))
            elif not self._origins.tailwind:
                left.append(node)
            elif (found := in_class_list(aim, node, self._origins)) and self._take(found[0].edits):
                in_classes[found[1], found[0].edits, aim].append(node)
        yield from self._new_rule(dataclasses.replace(aim, targets=left)) if left else ()

    def _new_rule(self, aim: NewStyle) -> Iterator[Placed]:
        """Only by names that the project's markup has, with no force, and not to undo a rule of its own."""
        origins, new_rules = self._origins, self._new_rules
        assert origins and new_rules

        def has_own_cause(node: Node) -> bool:
            causes = (node.inherited(name) if name == "color" else node.winner(*spellings(name)) for name in aim.style)
            rules = (origins.rules.rule(each) for each in causes if each)
            return any(each and (is_named(each) or "color" in aim.style) for each in rules)

        targets = [each for each in aim.targets if not has_own_cause(each)] if new_rules.has_home else []
        changes, reached = rules_for(
            dataclasses.replace(aim, targets=targets),
            lambda name: is_telling(name) and origins.classes.is_written(name[1:]),
        )
        forced = {each.selector for each in changes if each.important or _FORCED.search(each.selector)}
        if changes := tuple(_plain(each, reached) for each in changes if each.selector not in forced):
            yield Placed(new_rules.edits(as_css(changes)), changes, tuple(reached))

    def _take(self, edits: Sequence[Edit]) -> bool:
        """Two repairs may make the same edit, but not different ones at one place."""
        is_free = not any(each.clashes_with(other) for each in edits for other in self._taken)
        self._taken += edits if is_free else ()
        return is_free


def _plain(change: Change, reached: Iterable[Node]) -> Change:
    """In the last sheet, a rule wins over one that is just as specific."""
    plain = change.selector.removeprefix("html ")
    rivals = (each.rule.selector for node in reached if (each := node.winner(*spellings(change.property))))
    return replace(change, selector=plain) if all(each == plain for each in rivals) else change


def _as_css(aim: NewStyle, run: RunFacts) -> list[Placed]:
    """Tailwind makes a utility of nearly any word, so on its pages only an id is a name."""
    is_tailwind = any(map(version_in, run.trees[:1]))
    changes, reached = rules_for(aim, lambda name: is_telling(name) and (name[0] == "#" or not is_tailwind))
    return [Placed((), changes, tuple(reached))] if changes else []


def _stand_ins(aim: NewStyle, nodes: Sequence[Node]) -> tuple[Change, ...]:
    changes, _ = rules_for(dataclasses.replace(aim, targets=nodes, accepts=lambda _: False))
    return tuple(replace(each, is_stand_in=True) for each in changes)


def _of_parts(repair: Repair, parts: Sequence[Placed], run: RunFacts) -> Repair:
    """It aims only at the defects in and around the elements that it still reaches."""
    changes = tuple(dict.fromkeys(each for part in parts for each in part.changes))
    places = paths_of(node for part in parts for node in part.nodes)
    if not all(each.nodes for each in parts):
        places |= repair.places

    def is_reached(name: str) -> bool:
        paths = (each.node.path if each.node else () for each in run.occurrences.get(name, ()))
        return any(path[: len(own)] == own[: len(path)] for path in paths for own in places)

    names = list(dict.fromkeys(shortened(each.name, LONGEST_NAME) for each in parts if each.name))
    more = len(names) - MOST_NAMED
    summary = _renamed(
        repair, in_words([*names[:MOST_NAMED], f"{more} more"] if more > 1 else names) if names else named(changes)
    )
    if widths := {each for change in changes for each in change.conditions if "-width" in each}:
        summary = re.sub(r" at \(m.*\)\.$", f" at {min(widths).removeprefix('@media ')}.", summary)
    else:
        summary = re.sub(r"( at \(m.*\)|, for enlarged text on a narrow screen)\.$", ".", summary)
    return replace(
        repair,
        summary=summary,
        changes=changes,
        edits=tuple(dict.fromkeys(each for part in parts for each in part.edits)),
        places=places,
        defects=frozenset(filter(is_reached, repair.defects)) or repair.defects,
        cells=repair.cells if any(each.conditions for each in changes) else None,
    )


def _renamed(repair: Repair, names: str) -> str:
    """Its summary, with other selectors."""
    old = named(repair.fallback.changes if repair.fallback else repair.changes)
    return repair.summary.replace(f" {old}", f" {names}", 1)
