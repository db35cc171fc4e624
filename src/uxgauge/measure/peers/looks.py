"""Peers that differ in their type or in their boxes, for no reason that the markup or the design gives."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from uxgauge.measure.color import difference, hex_of, over
from uxgauge.measure.controls import has_default_look
from uxgauge.measure.curves import ramp
from uxgauge.measure.memo import per_screen
from uxgauge.measure.paint import background_of
from uxgauge.measure.peers.odd import Odd
from uxgauge.measure.peers.parts import Part, is_beside
from uxgauge.measure.peers.roles import Peers, peer_groups
from uxgauge.measure.texts import is_code, line_count
from uxgauge.measure.words import words_in
from uxgauge.model.element import RGB
from uxgauge.model.screen import Screen

PILL = 999.0
JOINED = 1.5
"""Boxes that are at most this many points apart are segments of one shape, whose ends differ from its middle."""
NEAR_SIZE, NEAR_HEIGHT = 1.13, 12
"""Peers that are no twins may differ by more than this ratio of font sizes, or this many px of height, on purpose."""
_NEVER_CHOSEN = frozenset({"heading", "label", "paragraph"})
_TEXT_INSET = 8


@dataclass(frozen=True)
class Trait:
    name: str
    of: Callable[[Screen, Part], Any]
    """None where a part does not have it."""
    apart: Callable[[Any, Any], float] = lambda one, other: float(one != other)
    """How plain a difference is: 0 where nobody would see it, and up to 1."""
    marks: Literal["state", "data"] | None = None
    """What a difference may stand for: the chosen one among its peers, or that and also a value or a category."""
    beyond_twins: Callable[[Screen, Part, Part], bool] = lambda *_: False
    """Whether it must be equal for these two peers although they are no twins."""


def _from(least: float, full: float) -> Callable[[float, float], float]:
    """A difference that just shows already counts for something."""
    return lambda one, other: 0.5 + ramp(gap, least, full) / 2 if (gap := abs(one - other)) >= least else 0.0


def _sizes_apart(one: float, other: float) -> float:
    return _from(0.06, 0.3)(max(one, other) / max(min(one, other), 1), 1) if abs(one - other) >= 0.9 else 0.0


def _colors_apart(one: RGB, other: RGB) -> float:
    return _from(0.06, 0.2)(difference(one, other), 0)


def _typed(of: Callable[[Screen, Part, Any], Any]) -> Callable[[Screen, Part], Any]:
    def read(screen: Screen, part: Part) -> Any:
        words = part.words
        return of(screen, part, words) if words and not (words.disabled or words.tilted) else None

    return read


def _color(screen: Screen, part: Part, words: Any) -> RGB | None:
    """Only on one background do two texts need one colour."""
    if not (words.color and part.element) or part.is_boxed:
        return None
    return over(words.color, background_of(screen, part.element))


def _same_type(_: Screen, one: Part, other: Part) -> bool:
    a, b = one.words, other.words
    return bool(a and b and abs(a.size - b.size) < 0.5 and a.weight == b.weight and not (is_code(a) or is_code(b)))


def _nearly_one_size(_: Screen, one: Part, other: Part) -> bool:
    a, b = one.words, other.words
    is_alike = a and b and (a.weight, a.color, a.family) == (b.weight, b.color, b.family)
    is_near = a and b and max(a.size, b.size) <= NEAR_SIZE * min(a.size, b.size)
    return bool(is_alike and is_near and one.noun in ("heading", "label", "button") and _are_neighbours(one, other))


def _are_neighbours(one: Part, other: Part) -> bool:
    return is_beside(one.seen, other.seen) or (one.noun in ("field", "label") and one.region is other.region)


def _is_joined(part: Part) -> bool:
    """It touches a box beside it, or both sides of the box around it."""
    box = part.tag.box
    for inner in part.lineage():
        outer = inner.parent
        if outer is None:
            return False
        at = next((at for at, each in enumerate(outer.flow) if each is inner), 0)
        near = (each.core for each in outer.flow[max(0, at - 1) : at + 2] if each is not inner)
        if any(
            not each.is_wrapper and not each.words or each.is_boxed for each in near if each.seen.gap_to(box) <= JOINED
        ):
            return True
        if outer.is_boxed or len(outer.flow) > 1:
            return outer.is_boxed and outer.parent is not None and outer.tag.box.width - box.width <= 2 * JOINED
    return False


def _boxed(of: Callable[[Screen, Part, Any], Any]) -> Callable[[Screen, Part], Any]:
    def read(screen: Screen, part: Part) -> Any:
        if not (part.is_boxed and part.element) or part.element.media or part.tag.display == "table":
            return None
        has_content = part.noun == "field" or part.first_text
        return of(screen, part, part.element.style) if has_content and not _is_joined(part) else None

    return read


def _radius(screen: Screen, part: Part, style: Any) -> float | None:
    if not style.painted:
        return None
    return PILL if style.radius >= part.tag.box.short_side / 2 - 0.5 else _px(screen, style.radius)


def _px(screen: Screen, points: float) -> float:
    return round(points / screen.viewport.zoom, 1)


def _height(screen: Screen, part: Part, _: Any) -> float | None:
    """That of a control of one line."""
    lines = [each.words for each in part.subtree() if each.words]
    is_plain = part.noun in ("button", "field") and part.tag.name != "textarea" and len(lines) <= 1
    size = max((each.size for each in lines), default=16)
    is_short = all(line_count(each) == 1 for each in lines) and part.tag.box.height < 5 * size
    return _px(screen, part.tag.box.height) if is_plain and is_short else None


def _are_of_a_set(_: Screen, one: Part, other: Part) -> bool:
    """Two cards, buttons or fields side by side, or two fields of one form."""
    is_near = one.seen.gap_to(other.seen) <= 48 or one.noun == "field"
    return (
        one.noun == other.noun and one.noun in ("card", "button", "field") and is_near and _are_neighbours(one, other)
    )


def _nearly_one_height(screen: Screen, one: Part, other: Part) -> bool:
    is_near = _px(screen, abs(one.tag.box.height - other.tag.box.height)) <= NEAR_HEIGHT
    in_a_row = is_beside(one.seen, other.seen) and one.seen.gap_to(other.seen) <= 32
    return is_near and (in_a_row or (one.noun == other.noun == "field" and one.region is not None))


def _fill(screen: Screen, part: Part, style: Any) -> RGB | None:
    is_prose = part.noun in ("card", *_NEVER_CHOSEN)
    return over(style.fill, background_of(screen, part.element)) if style.fill and is_prose and part.element else None


def _side(_: Screen, part: Part) -> str | None:
    """The alignment of a block's lines, where it shows."""
    runs = [each for each in (part, *(child for child in part.flow if child.tag.display == "inline")) if each.words]
    if not runs or part.tag.display.startswith(("inline", "flex")) or part.noun in ("field", "button"):
        return None
    lines = [line.box for each in runs if each.words for line in each.words.lines]
    room, start, end = part.tag.content, min(each.x for each in lines), max(each.right for each in lines)
    has_room = room.width - (end - start) > 2 * _TEXT_INSET or len({round(each.y) for each in lines}) > 1
    return part.tag.align if has_room else None


TYPE = (
    Trait("font-family", _typed(lambda _, __, words: words.family), beyond_twins=_same_type),
    Trait("font-size", _typed(lambda s, _, words: _px(s, words.size)), _sizes_apart, beyond_twins=_nearly_one_size),
    Trait("font-weight", _typed(lambda _, __, words: words.weight), _from(200, 300), "state"),
    Trait("color", _typed(_color), _colors_apart, "data"),
    Trait("font-style", _typed(lambda _, __, words: "italic" if words.italic else "normal"), marks="state"),
    Trait("text-transform", _typed(lambda _, part, __: "uppercase" if part.tag.capitals else "none")),
    Trait("letter-spacing", _typed(lambda _, __, words: round(words.tracking, 2)), _from(0.04, 0.12)),
    Trait("text-decoration", _typed(lambda _, part, __: "underline" if part.tag.underlined else "none"), marks="state"),
    Trait(
        "line-height",
        _typed(lambda _, part, words: part.tag.line_height or None if not words.in_field else None),
        _from(0.2, 0.6),
    ),
)
BOX = (
    Trait("border-radius", _boxed(_radius), _from(2.5, 12), beyond_twins=_are_of_a_set),
    Trait("border-width", _boxed(lambda s, part, _: _px(s, min(part.tag.borders))), _from(0.9, 3), "state"),
    Trait("box-shadow", _boxed(lambda _, __, style: style.shadow or "none"), marks="state"),
    Trait("background-color", _boxed(_fill), _colors_apart, "data"),
    Trait("padding-top", _boxed(lambda s, part, _: _px(s, part.tag.padding[0])), _from(3, 12)),
    Trait(
        "padding-left", _boxed(lambda s, p, _: None if p.noun == "field" else _px(s, p.tag.padding[3])), _from(3, 12)
    ),
    Trait("height", _boxed(_height), _from(3, 12), beyond_twins=_nearly_one_height),
)
SIDE = Trait("text-align", _side, beyond_twins=lambda _, one, other: one.noun == other.noun == "label")


@per_screen
def unlike_type(screen: Screen) -> list[Odd]:
    return list(_odd_ones(screen, TYPE))


@per_screen
def unlike_boxes(screen: Screen) -> list[Odd]:
    return [*_unstyled(screen), *_odd_ones(screen, BOX)]


def _is_bare(screen: Screen, part: Part) -> bool:
    return bool(part.noun in ("field", "button") and part.element and has_default_look(screen, part.element))


def _unstyled(screen: Screen) -> Iterator[Odd]:
    """Fields that keep the browser's look among styled ones."""
    found: dict[Part, Odd] = {}
    for group in peer_groups(screen):
        fields = [each for each in group.members if each.noun == "field" and each.element and _is_bare(screen, each)]
        styled = [
            each
            for each in group.members
            if each.noun == "field" and each.element and each.element.style.painted and each not in fields
        ]
        for part in fields if styled else ():
            near = sorted(styled, key=lambda each: (each.tag.name != part.tag.name, each.seen.gap_to(part.seen)))
            heights = (round(_px(screen, each.tag.box.height)) for each in (part, near[0]))
            found.setdefault(part, Odd(part, near, "look", next(heights), next(heights), 1))
    yield from found.values()


@per_screen
def unlike_sides(screen: Screen) -> list[Odd]:
    return list(_odd_ones(screen, [SIDE]))


def _odd_ones(screen: Screen, traits: Iterable[Trait]) -> Iterator[Odd]:
    grouped = dict.fromkeys(each for group in peer_groups(screen) for each in group.members)
    members = [each for each in grouped if not _is_bare(screen, each)]
    for trait in traits:
        values = {each: value for each in members if (value := trait.of(screen, each)) is not None}
        everywhere, judged = Counter(values.values()), set[Part]()
        for group in peer_groups(screen):
            for odd in _in_group(screen, group, trait, values, everywhere):
                if odd.part not in judged and odd.peers[0] not in judged:
                    judged.add(odd.part)
                    yield odd


def _in_group(
    screen: Screen, group: Peers, trait: Trait, values: dict[Part, Any], everywhere: Counter[Any]
) -> list[Odd]:
    members = [each for each in group.members if each in values]
    counts = Counter(values[each] for each in members)
    if len(counts) < 2:
        return []
    usual = max(counts, key=lambda value: (counts[value], value if trait.name == "height" else everywhere[value]))
    plain = [each for each in members if values[each] == usual]
    found = []
    for part in (each for each in members if trait.apart(values[each], usual)):
        near = sorted(plain, key=lambda each: each.seen.gap_to(part.seen)) if len(plain) < 200 else plain
        if group.are_twins or trait.beyond_twins(screen, part, near[0]):
            own = values[part]
            found.append(Odd(part, near, trait.name, _said(own), _said(usual), trait.apart(own, usual)))
    return [] if not found or _has_a_reason(screen, trait, found, members, values) else found


def _said(value: Any) -> str | float:
    return hex_of(value) if isinstance(value, tuple) else "pill" if value == PILL else value  # type: ignore[arg-type]


def _has_a_reason(
    screen: Screen, trait: Trait, found: Sequence[Odd], members: Sequence[Part], values: dict[Part, Any]
) -> bool:
    """Whether the differences follow a pattern that designers use."""
    first, looks = found[0].part, 1 + len({each.own for each in found})
    by_parent: dict[Part | None, list[Any]] = defaultdict(list)
    for each in members:
        by_parent[each.parent].append(values[each])
    if len(by_parent) > 1 and len({tuple(each) for each in by_parent.values()}) == 1:
        return True  # each card has it, as a price above a description
    if first.noun in ("paragraph", "text") and trait.name != "font-family" and all(map(_is_set_apart, found)):
        return True
    if trait.name == "color" and len({background_of(screen, each.element) for each in members if each.element}) > 1:
        return True
    if trait.marks == "data" and (looks < 3 or _shows_values(members, values)):
        return looks >= 3 or first.noun not in ("heading", "label") or len(members) < 3 or trait.name != "color"
    if trait.marks == "state" and first.noun not in _NEVER_CHOSEN:
        return len(found) < 2 or (looks < 3 and first.noun not in ("link", "card", "field", "button"))
    return False


def _is_set_apart(odd: Odd) -> bool:
    """A lead, a subtitle or a closing note: the first or the last paragraph of a text."""
    part = odd.part
    run = [each for each in (part.parent.flow if part.parent else ()) if each.tag.name == part.tag.name]
    shares_it = any(each.parent is part.parent for each in odd.peers) or len(odd.peers) < 2
    return shares_it and (not run or part in (run[0], run[-1])) and odd.own != "right"


def _shows_values(members: Sequence[Part], values: dict[Part, Any]) -> bool:
    """Colour stands for the content: that is a figure, or equal words always have one colour."""
    said: dict[str, list[Any]] = defaultdict(list)
    for each in members:
        if (text := each.first_text) and text.words:
            said[text.words.content].append(values[each])
    repeated = [each for each in said.values() if len(each) > 1]
    figures = sum(any(map(str.isdigit, each)) and len(words_in(each)) <= 3 for each in said)
    return 2 * figures > len(said) or (bool(repeated) and all(len(set(each)) == 1 for each in repeated))
