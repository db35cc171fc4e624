"""All that shows on a screen, as a tree that has the wrappers too."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field

from uxgauge.measure.controls import is_behind_overlay
from uxgauge.measure.memo import per_screen
from uxgauge.measure.paint import shows_its_box
from uxgauge.measure.spacing import CARD_FROM, is_surface
from uxgauge.measure.texts import texts
from uxgauge.model.element import Element, Text
from uxgauge.model.geometry import Box
from uxgauge.model.markup import Tag
from uxgauge.model.screen import Screen

FIELDS = frozenset({"input", "select", "textarea"})
PROSE = frozenset({"heading", "label", "paragraph"})
"""The nouns of parts that a user reads, and never chooses."""
_REGIONS = frozenset({"nav", "footer", "aside", "dialog", "form", "table", "pre", "blockquote", "figure"})
_NOUNS = {"p": "paragraph", "label": "label", "td": "cell", "th": "cell", "li": "item", "img": "picture"}
_SAME_SIZE = 3
"""In a screenshot, boxes whose sides differ by up to this many points have one size."""


@dataclass(eq=False)
class Part:
    tag: Tag
    parent: Part | None = None
    element: Element | None = None
    """None for a wrapper and for a divider."""
    words: Text | None = None
    """Its own text, if that can be read."""
    is_boxed: bool = False
    """Its own box shows, as that of a card, a picture or a filled button does."""
    children: list[Part] = field(default_factory=list)
    flow: list[Part] = field(default_factory=list)
    """The children that take room in it."""
    seen: Box = field(default_factory=lambda: Box(0, 0, 0, 0))
    """Around all that it shows."""
    region: Part | None = None
    """The nearest menu, form, table or the like around it."""
    order: int = 0

    def lineage(self) -> Iterator[Part]:
        part: Part | None = self
        while part:
            yield part
            part = part.parent

    def subtree(self) -> Iterator[Part]:
        waiting = [self]
        while waiting:
            yield (part := waiting.pop())
            waiting += reversed(part.children)

    @property
    def is_wrapper(self) -> bool:
        return not (self.is_boxed or self.words or any(self.tag.borders))

    @property
    def core(self) -> Part:
        """What it holds, if it is a wrapper around one thing; else the part itself."""
        part = self
        while part.is_wrapper and len(part.flow) == 1 and not part.tag.level:
            part = part.flow[0]
        return part

    def end(self, at: int) -> Part:
        """The first (0) or the last (-1) thing that it shows."""
        part = self
        while part.is_wrapper and part.flow and not part.tag.level:
            part = part.flow[at]
        return part

    @property
    def first_text(self) -> Part | None:
        return next((each for each in self.subtree() if each.words), None)

    @property
    def surface(self) -> Part | None:
        """The nearest box that shows around it."""
        return next((each for each in self.lineage() if each.is_boxed and each is not self), None)

    @property
    def frame(self) -> Box:
        """Its box without the padding that nobody can see."""
        return self.tag.box if self.is_boxed or any(self.tag.borders) else self.tag.content

    @property
    def in_sentence(self) -> bool:
        return self.tag.display.startswith("inline") and bool(self.parent and self.parent.words)

    @property
    def is_control(self) -> bool:
        return bool(self.element and self.element.control)

    @property
    def spokesman(self) -> Element | None:
        """The element that stands for it in a defect."""
        return next((each.element for each in self.subtree() if each.element), None)

    @property
    def noun(self) -> str:
        if self.tag.level or (self.tag.display == "inline" and self.parent and self.parent.tag.level):
            return "heading"
        if self.tag.name in FIELDS:
            return "field"
        if self.is_boxed and self.tag.box.short_side >= 1.5 * CARD_FROM and self.children:
            return "card"
        if self.is_control and self.tag.name != "label":
            return "button" if self.is_boxed or self.tag.name != "a" else "link"
        return _NOUNS.get(self.tag.name) or ("box" if self.is_boxed else "text" if self.words else "item")


@per_screen
def parts(screen: Screen) -> list[Part]:
    """Each comes before those in it. The inside of a picture is left out."""
    every = _from_markup(screen) if screen.layout.markup else _from_boxes(screen)
    dialog, kept = screen.viewport.dialog, set[Part | None]()
    for part in reversed(every):
        if part in kept or part.element:
            kept.update((part, part.parent))
    found: list[Part] = []
    for part in every:
        outer = part.parent
        divides = any(part.tag.borders) and outer in kept and (not dialog or dialog.holds(part.tag.box))
        if outer and (outer not in kept or (outer.element and outer.element.media)):
            kept.discard(part)
        elif part in kept or divides:
            part.order, part.region = len(found), outer and (outer if outer.tag.name in _REGIONS else outer.region)
            found.append(part)
            if outer:
                outer.children.append(part)
    for part in reversed(found):
        part.flow = [each for each in part.children if not each.tag.lifted]
        part.seen = _extent(part)
    return found


@per_screen
def places(screen: Screen) -> dict[Part, int]:
    """The index of each part in its parent's flow."""
    return {each: at for part in parts(screen) for at, each in enumerate(part.flow)}


def _extent(part: Part) -> Box:
    box = part.tag.box
    if part.is_boxed:
        return box
    shown = [each.seen for each in part.flow] + [line.box for line in (part.words.lines if part.words else ())]
    top, left = Box(box.x, box.y, box.width, 0), Box(box.x, box.y, 0, box.height)
    edges = (top, left.moved(box.width, 0), top.moved(0, box.height), left)
    shown += [edge for edge, width in zip(edges, part.tag.borders, strict=True) if width]
    return Box.around(shown) if shown else box


def _from_markup(screen: Screen) -> list[Part]:
    every: list[Part] = []
    for tag in screen.layout.markup or ():
        every.append(Part(tag, None if tag.parent is None else every[tag.parent]))
    legible = {id(element) for element, _ in texts(screen)}
    for each in screen.elements:
        if each.tag is not None and each.parent is not None and each.visible and not is_behind_overlay(each):
            part = every[each.tag]
            part.words = part.words or (each.text if id(each) in legible else None)
            part.is_boxed |= (
                bool(each.media)
                or part.tag.name in FIELDS
                or (is_surface(screen, each) and (not each.control or shows_its_box(screen, each)))
            )
            part.is_boxed |= each.inline and each.style.painted
            part.element = part.element or (each if part.is_boxed or each.text or each.control else None)
    return every


def _from_boxes(screen: Screen) -> list[Part]:
    """Without markup, boxes of one kind, size and fill count as having one class."""
    kinds: list[Element] = []
    every = [Part(Tag(name="html", box=screen.viewport.page))]
    by_index = {0: every[0]}
    inner = [(at, each) for at, each in enumerate(screen.elements) if at and each.visible]
    for at, each in inner:
        is_boxed = each.style.painted or (each.origin == "tree" and bool(each.control or each.media))
        if is_boxed and not any(_is_alike(each, other) for other in kinds):
            kinds.append(each)
        kind = next((number for number, other in enumerate(kinds) if is_boxed and _is_alike(each, other)), -at)
        tag = Tag(name="box" if is_boxed else "span", box=each.box, classes=(kind,), display="flex")
        by_index[at] = Part(tag, by_index.get(each.parent or 0, every[0]), each, is_boxed=is_boxed)
    depth = {part: sum(1 for _ in part.lineage()) for part in by_index.values()}
    return every + sorted((by_index[at] for at, _ in inner), key=lambda part: (depth[part], part.tag.box.y))


def _is_alike(one: Element, other: Element) -> bool:
    sides = (one.box.width - other.box.width, one.box.height - other.box.height)
    fills = zip(one.style.fill or (0, 0, 0), other.style.fill or (0, 0, 0), strict=False)
    return max(map(abs, sides)) <= _SAME_SIZE and all(abs(a - b) <= 4 for a, b in fills)


def is_above(upper: Box, lower: Box) -> bool:
    """The two are stacked. Tight lines and boxes that were nudged may overlap a little."""
    slack = min(upper.height, lower.height) / 3
    return upper.bottom - slack <= lower.y and upper.x < lower.right and lower.x < upper.right


def is_beside(one: Box, other: Box) -> bool:
    across = min(one.right, other.right) - max(one.x, other.x)
    down = min(one.bottom, other.bottom) - max(one.y, other.y)
    return across <= min(one.width, other.width) / 4 and down > min(one.height, other.height) / 4
