"""Which elements to look up, and which of their aspects, for each rule. ``aspects.js`` defines the aspects.

Capture cannot wait for the scores, so it asks the rules that need no pixels, and takes every likely case of the rest.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace as with_fields
from typing import TypeVar

from msgspec import Struct

from uxgauge.measure.color import over, ratio
from uxgauge.measure.contrast import BLANK_RATIO
from uxgauge.measure.targets import hit_box
from uxgauge.model.element import Element
from uxgauge.model.keyboard import Keyboard
from uxgauge.model.locations import ANY_RULE
from uxgauge.model.screen import Layout, Screen
from uxgauge.rules.catalog import find_rule
from uxgauge.rules.contrast import SMALLEST_SIZE, required_ratio
from uxgauge.rules.keyboard import focus_order
from uxgauge.rules.rule import Hit, Place
from uxgauge.rules.samples import without_pixels
from uxgauge.rules.targets import required_side

MOST_OF_A_RULE = 150
"""So many elements are looked up for a rule in one cell. The first of each cause come first."""
CONTRAST_MARGIN = 1.02
"""The pixels may show a little less contrast than the declared colours have."""

ASPECTS = {
    "broken-words": "measure",
    "clipped-text": "clipped",
    "crowded-target": "",
    "hard-to-read": "lettering",
    "horizontal-overflow": "too-wide",
    "long-line": "measure",
    "narrow-column": "measure",
    "off-screen": "too-wide",
    "overlap": "",
    "small-target": "",
    "spilled-content": "spilled",
    "tight-lines": "line-height",
    "truncated-text": "clipped",
    "under-chrome": "",
}
"""The rules whose cause is a style. Those without an aspect here have one that depends on the case."""
IN_MARKUP = (
    "broken-font",
    "broken-image",
    "hidden-from-tree",
    "junk-name",
    "leaked-value",
    "missing-name",
    "missing-role",
    "placeholder-label",
    "placeholder-text",
)

Aspect = tuple[str, str, str]
"""Its name, the locator of the element that has it, and that of another element that it concerns."""


class Question(Struct, frozen=True):
    rule: str
    locator: str
    aspects: tuple[Aspect, ...] = ()
    widths: tuple[int, int] | None = None
    cause: str = ""


Case = TypeVar("Case", Hit, Question)


def about_layout(layout: Layout) -> list[Question]:
    screen = without_pixels(layout)
    questions = [*_about_texts(screen), *_about_marks(screen)]
    for rule in filter(None, map(find_rule, (*ASPECTS, *IN_MARKUP))):
        hits = _first_of_each_cause(hit for hit in rule.hits(screen) if isinstance(hit.where, Element))
        questions += (about_hit(rule.id, hit, screen) for hit in hits)
    questions += (Question(ANY_RULE, each.locator, cause=each.rule) for each in layout.violations or () if each.locator)
    return _limited(questions)


def about_hit(rule: str, hit: Hit, screen: Screen) -> Question:
    element = hit.where
    assert isinstance(element, Element)
    own = element.locator
    aspects: list[Aspect] = [(ASPECTS[rule], own, "")] if ASPECTS.get(rule) else []
    if rule in ("small-target", "crowded-target") and element.control:
        box, side = hit_box(element.control), required_side(screen.viewport)
        aspects = [(f"target-{name}", own, "") for name in ("height", "width") if getattr(box, name) < side]
    elif rule in ("overlap", "under-chrome"):
        other = next((each.locator for each in screen.elements if each.identity == hit.cause), None)
        if rule == "under-chrome":
            aspects = [("pinned", other or own, "")]
        elif other := other or _text_under(element, screen):
            aspects = [("placed", own, other), ("placed", other, own)]
        else:
            aspects = [("line-height", own, "")]
    return Question(rule, own, tuple(aspects), cause=hit.cause)


def about_keyboard(facts: Keyboard, layout: Layout) -> list[Question]:
    out_of_order = focus_order.hits(with_fields(without_pixels(layout), keyboard=facts))
    questions = [Question(focus_order.id, hit.where.locator) for hit in out_of_order if isinstance(hit.where, Place)]
    for stop in facts.stops:
        own = stop.target.locator
        if stop.indicator and not stop.indicator.changed_pixels:
            questions.append(Question("invisible-focus", own, (("outline", own, ""),) * stop.indicator.in_sight))
        if stop.covering:
            questions.append(Question("obscured-focus", own, (("pinned", stop.covering.by.locator, ""),)))
    questions += (Question("keyboard-trap", each.targets[0].locator) for each in facts.loops)
    questions += (Question("unreachable-control", each.target.locator) for each in facts.unreached)
    questions += (Question("dialog-focus", each.target.locator) for each in facts.dialogs)
    return _limited(questions)


def _about_texts(screen: Screen) -> Iterator[Question]:
    for element in screen.elements:
        if not ((text := element.text) and element.visible):
            continue
        own = element.locator
        if text.size < SMALLEST_SIZE:
            yield Question("tiny-text", own, (("font-size", own, ""),), cause=str(text.size))
        is_known = text.color and text.background
        contrast = ratio(over(text.color, text.background), text.background) if text.color and text.background else 0
        if contrast < CONTRAST_MARGIN * required_ratio(text):
            color = "placeholder" if text.kind == "placeholder" else "color"
            aspects = (color, own, ""), ("background" if text.background else "background-image", own, "")
            cause = f"{text.color} {text.background}"
            yield Question("low-contrast", own, aspects, cause=cause)
            if contrast < CONTRAST_MARGIN * BLANK_RATIO and is_known:
                yield Question("invisible-text", own, aspects, cause=cause)


def _about_marks(screen: Screen) -> Iterator[Question]:
    for element in screen.elements:
        if (control := element.control) is None:
            continue
        has_edge = control.kind in ("field", "toggle") or element.role in ("checkbox", "radio", "switch")
        if has_edge or len(control.label) <= 1:
            aspect = ("edge" if has_edge else "icon", element.locator, "")
            for rule in ("low-contrast-control", "invisible-control"):
                yield Question(rule, element.locator, (aspect,), cause=f"{control.kind} {element.style}")


def _text_under(element: Element, screen: Screen) -> str | None:
    lines = [line.box for line in element.text.lines] if element.text else []
    shared = {
        each.locator: sum(both.area for line in each.text.lines for own in lines if (both := line.box & own))
        for each in screen.elements
        if each.text and each is not element and each.box.grown(element.box.width, element.box.height) & element.box
    }
    return max((each for each in shared if shared[each]), key=lambda each: shared[each], default=None)


def _first_of_each_cause(found: Iterable[Case]) -> list[Case]:
    """As many cases of one rule as are looked up."""
    seen: Counter[str] = Counter()
    ranked = []
    for each in found:
        seen[each.cause] += 1
        ranked.append((seen[each.cause], each))
    return [each for _, each in sorted(ranked, key=lambda pair: pair[0])[:MOST_OF_A_RULE]]


def _limited(questions: Iterable[Question]) -> list[Question]:
    by_rule: dict[str, dict[str, Question]] = {}
    for each in questions:
        by_rule.setdefault(each.rule, {}).setdefault(each.locator, each)
    return [each for own in by_rule.values() for each in _first_of_each_cause(own.values())]
