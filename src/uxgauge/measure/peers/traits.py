"""What is compared between peers: the traits of their type and of their boxes."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal

from uxgauge.measure.color import difference, over
from uxgauge.measure.curves import plainness
from uxgauge.measure.memo import per_screen
from uxgauge.measure.paint import background_of
from uxgauge.measure.peers.parts import PROSE, Part, is_beside, parts, places
from uxgauge.measure.texts import is_code, line_count
from uxgauge.measure.words import words_in
from uxgauge.model.element import RGB, Text
from uxgauge.model.screen import Screen

PILL = 999.0
JOINED = 1.5
"""Boxes that are at most this many points apart are segments of one shape, whose ends differ from its middle."""
NEAR_SIZE, NEAR_HEIGHT = 1.13, 12
"""Peers that are no twins may differ by more than this ratio of font sizes, or this many px of height, on purpose."""
_TEXT_INSET, _SENTENCE = 8, 5
_SYSTEM_FONT = {"system-ui", "-apple-system", "blinkmacsystemfont", "ui-sans-serif"}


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


def _from(least: float, half: float) -> Callable[[float, float], float]:
    return lambda one, other: plainness(abs(one - other), least, half)


def _sizes_apart(one: float, other: float) -> float:
    return _from(0.06, 0.08)(max(one, other) / max(min(one, other), 1), 1) if abs(one - other) >= 0.9 else 0.0


def _colors_apart(one: RGB, other: RGB) -> float:
    return _from(0.06, 0.05)(difference(one, other), 0)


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


def typeface(words: Text) -> str | None:
    """The names by which font stacks ask for the system's own font are one typeface."""
    return "system-ui" if (words.family or "").lower() in _SYSTEM_FONT else words.family


def _same_type(_: Screen, one: Part, other: Part) -> bool:
    a, b = one.words, other.words
    if not (a and b) or (one.noun != other.noun and {one.noun, other.noun} != {"paragraph", "item"}):
        return False
    is_prose = one.noun != "button" and min(len(words_in(a.content)), len(words_in(b.content))) > 2
    is_a_pair = one.noun == "button" and one.parent is other.parent
    may_be_code = (is_code(a) or is_code(b)) and not (is_a_pair or (is_prose and one.tag.classes == other.tag.classes))
    is_lettered_alike = (a.italic, a.weight, one.tag.capitals) == (b.italic, b.weight, other.tag.capitals)
    if (one.noun == "button" or one.surface is not other.surface) and not is_beside(one.seen, other.seen):
        return is_a_pair
    return abs(a.size - b.size) < 0.5 and is_lettered_alike and not may_be_code


def _nearly_one_size(_: Screen, one: Part, other: Part) -> bool:
    a, b = one.words, other.words
    is_alike = a and b and (a.weight, a.color, typeface(a)) == (b.weight, b.color, typeface(b))
    is_near = a and b and max(a.size, b.size) <= NEAR_SIZE * min(a.size, b.size)
    return bool(is_alike and is_near and one.noun in ("heading", "label", "button") and _are_neighbours(one, other))


def _are_neighbours(one: Part, other: Part) -> bool:
    return is_beside(one.seen, other.seen) or (one.noun in ("field", "label") and one.region is other.region)


def _is_joined(screen: Screen, part: Part) -> bool:
    """It touches a box beside it, or both sides of the box around it."""
    box = part.tag.box
    for inner in part.lineage():
        if (outer := inner.parent) is None or inner.tag.lifted:
            return False
        at = places(screen)[inner]
        near = (each.core for each in outer.flow[max(0, at - 1) : at + 2] if each is not inner)
        if any(each.is_boxed or any(each.tag.borders) for each in near if each.seen.gap_to(box) <= JOINED):
            return True
        if outer.is_boxed or len(outer.flow) > 1:
            return outer.is_boxed and outer.tag.box.width - box.width <= 2 * JOINED
    return False


def _boxed(of: Callable[[Screen, Part, Any], Any]) -> Callable[[Screen, Part], Any]:
    def read(screen: Screen, part: Part) -> Any:
        if not (part.is_boxed and part.element) or part.element.media or part.tag.display == "table":
            return None
        has_content = part.element.style.painted if part.noun == "field" else part.first_text
        return of(screen, part, part.element.style) if has_content and not _is_joined(screen, part) else None

    return read


def _radius(screen: Screen, part: Part, style: Any) -> float | None:
    if not style.painted:
        return None
    return PILL if style.radius >= part.tag.box.short_side / 2 - 0.5 else in_px(screen, style.radius)


def in_px(screen: Screen, points: float) -> float:
    return round(points / screen.viewport.zoom, 1)


def _height(screen: Screen, part: Part, _: Any) -> float | None:
    """That of a control of one line."""
    lines = [each.words for each in part.subtree() if each.words]
    is_plain = part.noun in ("button", "field") and part.tag.name != "textarea" and len(lines) <= 1
    size = max((each.size for each in lines), default=16)
    is_short = all(line_count(each) == 1 for each in lines) and part.tag.box.height < 5 * size
    return in_px(screen, part.tag.box.height) if is_plain and is_short else None


def _are_of_a_set(_: Screen, one: Part, other: Part) -> bool:
    """Two cards, buttons or fields side by side, or two fields of one form."""
    is_near = one.seen.gap_to(other.seen) <= 48 or one.noun == "field"
    return (
        one.noun == other.noun and one.noun in ("card", "button", "field") and is_near and _are_neighbours(one, other)
    )


def _are_panels(screen: Screen, one: Part, other: Part) -> bool:
    """Buttons differ by rank, and a card or a field in another colour has something to say."""
    fills = {each.element.style.fill for each in (one, other) if each.element}
    return one.noun != "button" and len(fills) == 1 and _are_of_a_set(screen, one, other)


def _must_share_a_side(screen: Screen, one: Part, other: Part) -> bool:
    """A title or a note may be centred, but a heading or a whole sentence is seldom meant to stand on the far side."""
    if one.noun not in PROSE or other.noun not in PROSE or abs(one.tag.content.x - other.tag.content.x) > 1:
        return False
    return one.noun == other.noun == "label" or is_on_the_far_side(screen, one)


def is_on_the_far_side(screen: Screen, part: Part) -> bool:
    """It is aligned against the page's direction, and is no total, date or signature."""
    said = text.words.content if (text := part.first_text) and text.words else ""
    is_a_note = part.noun == "paragraph" and (len(words_in(said)) < _SENTENCE or any(map(str.isdigit, said)))
    return part.tag.align not in ("center", _near_side(screen)) and not is_a_note


@per_screen
def _near_side(screen: Screen) -> str:
    sides = Counter(each.tag.align for each in parts(screen))
    return "right" if sides["right"] > sides["left"] else "left"


def _top_padding(screen: Screen, part: Part, _: Any) -> float | None:
    return None if part.tag.name in ("select", "textarea") else in_px(screen, part.tag.padding[0])


def _border(screen: Screen, part: Part, _: Any) -> str:
    return f"{in_px(screen, min(part.tag.borders)):g}px {'dashed' if part.tag.dashed else 'solid'}"


def _borders_apart(one: str, other: str) -> float:
    (own, own_style), (usual, usual_style) = one.split("px"), other.split("px")
    return plainness(abs(float(own) - float(usual)) + (own_style != usual_style), 0.9, 0.7)


def _nearly_one_height(screen: Screen, one: Part, other: Part) -> bool:
    sizes = {each.words.size for each in (one, other) if each.words}
    is_set_alike = one.noun == other.noun and len(sizes) < 2
    is_near = in_px(screen, abs(one.tag.box.height - other.tag.box.height)) <= NEAR_HEIGHT * (2 if is_set_alike else 1)
    in_a_row = is_beside(one.seen, other.seen) and one.seen.gap_to(other.seen) <= 32
    return is_near and (in_a_row or (one.noun == other.noun == "field" and one.region is not None))


def _fill(screen: Screen, part: Part, style: Any) -> RGB | None:
    is_prose = part.noun in ("card", *PROSE)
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
    Trait("font-family", _typed(lambda _, __, words: typeface(words)), beyond_twins=_same_type),
    Trait("font-size", _typed(lambda s, _, words: in_px(s, words.size)), _sizes_apart, beyond_twins=_nearly_one_size),
    Trait("font-weight", _typed(lambda _, __, words: words.weight), _from(200, 60), "state"),
    Trait("color", _typed(_color), _colors_apart, "data"),
    Trait("font-style", _typed(lambda _, __, words: "italic" if words.italic else "normal"), marks="state"),
    Trait("text-transform", _typed(lambda _, part, __: "uppercase" if part.tag.capitals else "none")),
    Trait("letter-spacing", _typed(lambda _, __, words: round(words.tracking, 2)), _from(0.04, 0.03)),
    Trait("text-decoration", _typed(lambda _, part, __: "underline" if part.tag.underlined else "none"), marks="state"),
    Trait(
        "line-height",
        _typed(lambda _, part, words: part.tag.line_height or None if not words.in_field else None),
        _from(0.2, 0.12),
    ),
)
BOX = (
    Trait("border-radius", _boxed(_radius), _from(2.5, 3), beyond_twins=_are_of_a_set),
    Trait("border", _boxed(_border), _borders_apart, "state", _are_panels),
    Trait("box-shadow", _boxed(lambda _, __, style: style.shadow or "none"), marks="state", beyond_twins=_are_panels),
    Trait("background-color", _boxed(_fill), _colors_apart, "data"),
    Trait("padding-top", _boxed(_top_padding), _from(3, 3)),
    Trait(
        "padding-left", _boxed(lambda s, p, _: None if p.noun == "field" else in_px(s, p.tag.padding[3])), _from(3, 3)
    ),
    Trait("height", _boxed(_height), _from(3, 3), beyond_twins=_nearly_one_height),
)
SIDE = Trait("text-align", _side, beyond_twins=_must_share_a_side)
