"""Screens that are more complicated than their content needs."""

from collections.abc import Iterator

from uxgauge.measure.curves import excess
from uxgauge.measure.spacing import CARD_FROM, cards, surfaces
from uxgauge.measure.texts import texts
from uxgauge.model.element import Element
from uxgauge.model.screen import Screen, lineage
from uxgauge.rules.example_screens import article, grey, on, screen, source, surface, text
from uxgauge.rules.facts import SOURCE
from uxgauge.rules.rule import Hit, Threshold, rule
from uxgauge.rules.wording import named

DEEPEST = Threshold(3, "How deep painted boxes may nest")
DEEPEST_STACK = Threshold(5, "How deep the stacks of one SwiftUI view may nest")
MOST_KINDS = Threshold(24, "The kinds of element that one screen may have")
NARROWEST_CARD = Threshold(120, "A box that is narrower than this, in pt, is a tile or a badge")
SOUND = {"A page of text with a button": lambda: screen(article())}


def _nested(depth: int) -> Screen:
    boxes = [
        surface(16 * n, 16 * n, 400 - 32 * n, 400 - 32 * n, border=grey(0), parent=n - 1) for n in range(1, depth + 1)
    ]
    return on(*boxes, text(x=100, y=100, parent=depth))


def _count_around(screen: Screen, element: Element, among: set[int]) -> int:
    return sum(id(outer) in among for outer in lineage(screen.elements, element))


def _counted(elements: list[Element], fault: str) -> Iterator[Hit]:
    if elements:
        message = f"{named(elements[0])} {fault}; there should be none such, and there are {len(elements)}."
        yield Hit(elements[0], message, excess(len(elements), 0, half=10))


@rule(
    "deep-nesting",
    "advice",
    listed=False,
    thresholds=[DEEPEST],
    fix="Group with space, not with boxes.",
    fires={"Four outlines, one within another": lambda: _nested(4)},
    passes={"Three outlines, one within another": lambda: _nested(3)},
)
def deep_nesting(screen: Screen) -> Iterator[Hit]:
    """Painted boxes nest deeply. Wrappers without paint do not count."""
    boxed = {id(each) for each in surfaces(screen) if not each.control and each.box.short_side >= CARD_FROM}
    depths = [(element, _count_around(screen, element, boxed)) for element in surfaces(screen)]
    deepest, depth = max(depths, key=lambda pair: pair[1], default=(None, 0))
    yield Hit(deepest, f"Boxes nest {depth} deep; at most {DEEPEST:g} should.", excess(depth, DEEPEST, half=2))


@rule(
    "deep-view",
    "advice",
    listed=False,
    needs=[SOURCE],
    thresholds=[DEEPEST_STACK],
    fix="Flatten it, or move its inner part into a view.",
    fires={"Six stacks, one within another": lambda: on(source=source("nesting", amount=6))},
    passes={"Five stacks, one within another": lambda: on(source=source("nesting", amount=5))},
)
def deep_view(screen: Screen) -> Iterator[Hit]:
    """The stacks of one SwiftUI view nest deeply."""
    if screen.source and (deepest := max(screen.source.of("nesting"), key=lambda note: note.amount, default=None)):
        message = f"Stacks nest {deepest.amount:g} deep in {deepest.key}; at most {DEEPEST_STACK:g} should."
        yield Hit(deepest, message, excess(deepest.amount, DEEPEST_STACK, half=3))


@rule(
    "card-in-card",
    "advice",
    listed=False,
    thresholds=[NARROWEST_CARD],
    fix="Drop the inner card's outline, shadow and fill.",
    fires={"One outlined card within another": lambda: _nested(2)},
    passes={"One card": lambda: _nested(1)},
)
def card_in_card(screen: Screen) -> Iterator[Hit]:
    """A card lies within a card. A table's cells, an icon's tile and a card's own header are no cards."""
    carded = {id(element) for element in cards(screen)}
    inner = (card for card in cards(screen) if card.box.width >= NARROWEST_CARD * screen.viewport.zoom)
    nested = [card for card in inner if _count_around(screen, card, carded) > 1 and card.box != screen.viewport.dialog]
    yield from _counted(nested, "is a card within a card")
    if screen.source and not nested and (notes := screen.source.of("card-in-card")):
        message = f"{notes[0].key} has a card within a card; there should be none such, and there are {len(notes)}."
        yield Hit(notes[0], message, excess(len(notes), 0, half=10))


@rule(
    "many-primitives",
    "advice",
    listed=False,
    thresholds=[MOST_KINDS],
    fix="Reuse a few styles.",
    fires={"25 sizes of text": lambda: screen(text(y=30 * n, size=8 + n) for n in range(25))},
    passes=SOUND,
)
def many_primitives(screen: Screen) -> Iterator[Hit]:
    """The screen has many kinds of element, where a kind is a distinct look of a text, a control or a surface."""
    kinds: set[object] = {(round(each.size), each.weight >= 600, each.family) for _, each in texts(screen)}
    kinds |= {
        (bool(e.control), e.style.fill, bool(e.style.border), bool(e.style.shadow), round(min(e.style.radius, 16) / 4))
        for e in surfaces(screen)
    }
    message = f"The screen has {len(kinds)} kinds of element; at most {MOST_KINDS:g} should be needed."
    yield Hit(None, message, excess(len(kinds), MOST_KINDS, half=30))


@rule(
    "empty-block",
    "advice",
    listed=False,
    fix="Fill it with content, or remove it.",
    fires={"A grey box with nothing in it": lambda: on(surface(16, 16, 300, 90, fill=grey(200)))},
    passes={"A grey box with a text": lambda: on(surface(8, 8, 300, 90, fill=grey(200)), text(parent=1))},
)
def empty_block(screen: Screen) -> Iterator[Hit]:
    """A painted block has nothing in it, and is too large to be a divider, a swatch or a bar of a chart."""
    things = [each.visible for each in screen.elements if each.visible and (each.text or each.media or each.control)]
    hollow = [
        element
        for element in surfaces(screen)
        if element.origin == "dom"
        and element.box.height >= CARD_FROM * screen.viewport.zoom
        and element.box.width >= 2 * CARD_FROM * screen.viewport.zoom
        and not (element.style.image and not element.style.fill)
        and not any(thing & element.box for thing in things)
    ]
    return _counted(hollow, "is a painted block with nothing in it")
