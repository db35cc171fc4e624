"""Which elements to look up, and which of their aspects, as each rule's ``sources`` say."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace as with_fields
from typing import Any, TypeVar

from msgspec.structs import replace

from uxgauge.model.element import Element
from uxgauge.model.keyboard import Keyboard
from uxgauge.model.locations import ANY_RULE
from uxgauge.model.screen import Layout, Screen
from uxgauge.rules.catalog import all_rules, find_rule
from uxgauge.rules.facts import KEYBOARD
from uxgauge.rules.rule import Hit, Location, Rule
from uxgauge.rules.samples import without_pixels
from uxgauge.rules.traits import AS_MENDED, Question, Sources

MOST_OF_A_RULE = 150
"""So many elements are looked up for a rule in one cell. The first of each cause come first."""

Case = TypeVar("Case", Hit, Question)


def about_layout(layout: Layout) -> list[Question]:
    screen = without_pixels(layout)
    return [each for rule in all_rules() if KEYBOARD not in rule.needs for each in _about_rule(rule, screen)]


def about_keyboard(facts: Keyboard, layout: Layout) -> list[Question]:
    screen = with_fields(without_pixels(layout), keyboard=facts)
    return [each for rule in all_rules() if KEYBOARD in rule.needs for each in _about_rule(rule, screen)]


def about_hit(rule: str, hit: Hit, screen: Screen) -> Question:
    where, found = hit.where, find_rule(rule)
    assert isinstance(where, Element | Location)
    if found and isinstance(found.sources, Sources) and (likely := _likely(screen, found).get(where.locator)):
        return likely
    own = found.sources.aspects if found and isinstance(found.sources, Sources) else ""
    if own == AS_MENDED.aspects and hit.mend:
        peer = hit.peers[0][0].locator if hit.mend.style is None else ""
        return Question(
            where.locator, ((" ".join((str(own), *hit.mend.properties)), where.locator, peer),), hit.cause, rule
        )
    if isinstance(own, str):
        return Question(where.locator, ((own, where.locator, ""),) if own else (), hit.cause, rule)
    return Question(
        where.locator, tuple(own(where, hit.cause, screen)) if isinstance(where, Element) else (), hit.cause, rule
    )


def _likely(screen: Screen, rule: Rule[Any]) -> dict[str, Question]:
    """By locator, for a rule that says itself what to ask."""
    if (key := (_likely, rule)) not in screen.memo:
        likely = rule.sources.likely if isinstance(rule.sources, Sources) else None
        screen.memo[key] = {each.locator: each for each in likely(screen)} if likely else {}
    found: dict[str, Question] = screen.memo[key]
    return found


def _about_rule(rule: Rule[Any], screen: Screen) -> list[Question]:
    """One question for each element. Those of a family of rules serve every member."""
    if not isinstance(rule.sources, Sources):
        return []
    by_element: dict[str, Question] = {}
    for each in rule.sources.likely(screen) if rule.sources.likely else _about_hits(rule, screen):
        by_element.setdefault(each.locator, each)
    return [
        replace(each, rule=ANY_RULE if "*" in rule.id else rule.id)
        for each in _first_of_each_cause(by_element.values())
    ]


def _about_hits(rule: Rule[Screen], screen: Screen) -> Iterator[Question]:
    hits = _first_of_each_cause(hit for hit in rule.hits(screen) if isinstance(hit.where, Element | Location))
    return (about_hit(rule.id, hit, screen) for hit in hits)


def _first_of_each_cause(found: Iterable[Case]) -> list[Case]:
    """As many cases of one rule as are looked up."""
    seen: Counter[str] = Counter()
    ranked = []
    for each in found:
        seen[each.cause] += 1
        ranked.append((seen[each.cause], each))
    return [each for _, each in sorted(ranked, key=lambda pair: pair[0])[:MOST_OF_A_RULE]]
