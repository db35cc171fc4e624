"""Judges the page as it was laid out under other conditions than its cell's, by the same rules as a cell."""

from collections.abc import Iterable, Iterator
from dataclasses import replace as with_fields
from typing import Any

import numpy as np
from msgspec.structs import replace

from uxgauge.measure.dialog import in_front
from uxgauge.model.element import Element
from uxgauge.model.geometry import Box
from uxgauge.model.screen import Cell, Layout, Sample, Screen, Suspect, TriedState
from uxgauge.rules.clipping import horizontal_overflow
from uxgauge.rules.rule import Hit, Location, Rule


def suspect_key(rule_id: str, hit: Hit) -> str:
    """What tells a hit from the others of its rule. Overflow is the page's, whichever element sticks out farthest."""
    if isinstance(hit.where, Location):
        return f"{hit.member} {hit.where.key or hit.where.locator}"
    return hit.where.identity if isinstance(hit.where, Element) and rule_id != horizontal_overflow.id else ""


def worst_hits(screen: Screen, rules: Iterable[Rule[Screen]]) -> dict[tuple[str, str], Hit]:
    """By their rule's id and their ``suspect_key``."""
    found: dict[tuple[str, str], Hit] = {}
    for rule in rules:
        for hit in rule.hits(screen):
            name = rule.id, suspect_key(rule.id, hit)
            if name not in found or hit.extent > found[name].extent:
                found[name] = hit
    return found


def likely_hits(layout: Layout, rules: Iterable[Rule[Screen]]) -> dict[tuple[str, str], Hit]:
    """What the rules find without pixels, by the rule's id and the suspect's key."""
    return worst_hits(without_pixels(layout), rules)


def without_pixels(layout: Layout) -> Screen:
    no_pixels = np.zeros((1, 1, 3), dtype=np.uint8)
    return Screen(cell=Cell("", ""), layout=in_front(layout), shot="", picture=lambda _: no_pixels)


def screen_of(sample: Sample, cell: Screen) -> Screen:
    views, kind = sample.layout.views, sample.kind or cell.kind
    return with_fields(cell, layout=sample.layout, kind=kind, shot=views[0].image if views else cell.shot, memo={})


def confirmed(sample: Sample, screen: Screen, rules: Iterable[Rule[Screen]]) -> Iterator[tuple[Suspect, Hit]]:
    """Each suspect that its rule finds on the sample's screen, now with pixels, and with its picture."""
    hits = worst_hits(screen, rules)
    for suspect in sample.suspects:
        if hit := hits.get((suspect.rule, suspect.key)):
            box = hit.box or (hit.where.box if isinstance(hit.where, Element) else screen.viewport.box)
            views = sample.layout.views
            view = next((each for each in views if is_level_with(box, each.box)), None)
            view = view or next((each for each in views if box & each.box), None)
            yield suspect, replace(hit, picture=view.image, picture_box=view.box) if view else hit


def hits_with_states(rule: Rule[Any], subject: object) -> list[Hit]:
    """The rule's hits at rest, and then those that only a state has, each from the first state that has it."""
    found = list(rule.hits(subject))
    if isinstance(subject, Screen) and subject.layout.states:
        seen = {suspect_key(rule.id, each) for each in found}
        for at, state in enumerate(subject.layout.states):
            if (sample := state.sample) and any(each.rule == rule.id for each in sample.suspects):
                screen = subject.memo.setdefault((screen_of, at), screen_of(sample, subject))
                for suspect, hit in confirmed(sample, screen, [rule]):
                    if suspect.key not in seen:
                        seen.add(suspect.key)
                        found.append(in_state(hit, state))
    return found


def in_state(hit: Hit, state: TriedState) -> Hit:
    """The hit with the way to it."""
    message = f"{state.condition.label}: {hit.message}"
    fix = f"{hit.fix} Do so in that theme alone." if hit.fix and state.condition.kind == "theme" else hit.fix
    return replace(
        hit, message=message, fix=fix, state=state.condition, level="advice" if state.advice_only else hit.level
    )


def is_level_with(box: Box, view: Box) -> bool:
    """Whether a view has a good part of the box's height. What is cut off may lie wholly to the side of it."""
    return min(box.bottom, view.bottom) - max(box.y, view.y) >= min(box.height, view.height) / 2
