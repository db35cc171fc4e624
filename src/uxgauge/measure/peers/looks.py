"""Peers that differ in their type or in their boxes, for no reason that the markup or the design gives."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import pairwise
from typing import Any

from uxgauge.measure.color import hex_of
from uxgauge.measure.controls import has_default_look
from uxgauge.measure.memo import per_screen
from uxgauge.measure.paint import background_of
from uxgauge.measure.peers.odd import Odd, nearest
from uxgauge.measure.peers.parts import PROSE, Part, is_beside
from uxgauge.measure.peers.roles import Peers, peer_groups
from uxgauge.measure.peers.traits import BOX, PILL, SIDE, TYPE, Trait, in_px, is_on_the_far_side
from uxgauge.measure.words import words_in
from uxgauge.model.screen import Screen

Values = Mapping[Part, Any]
_CLOUD = 8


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
        fields = [
            each for each in group.members if each.noun == "field" and each.element and each.element.style.painted
        ]
        styled = [each for each in fields if not _is_bare(screen, each)]
        for part in (each for each in fields if _is_bare(screen, each)):
            if near := nearest(
                [e for e in styled if (e.tag.name == "textarea") == (part.tag.name == "textarea")], part
            ):
                own, usual = (round(in_px(screen, each.tag.box.height)) for each in (part, near[0]))
                found.setdefault(part, Odd(part, near, "look", own, usual, 1))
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


def _in_group(screen: Screen, group: Peers, trait: Trait, values: Values, everywhere: Counter[Any]) -> list[Odd]:
    """The commonest value is the norm. In a tie the page's commonest is, and of two heights the greater."""
    own = {each: values[each] for each in group.members if each in values}
    if len(counts := Counter(own.values())) < 2:
        return []
    usual = max(counts, key=lambda value: (counts[value], value if trait.name == "height" else everywhere[value]))
    plain = [each for each in own if own[each] == usual]
    found = []
    for part, value in own.items():
        if extent := trait.apart(value, usual):
            near = nearest(plain, part)
            if group.are_twins or trait.beyond_twins(screen, part, near[0]):
                found.append(Odd(part, near, trait.name, _said(value), _said(usual), extent))
    is_meant = found and (
        _is_a_pattern(screen, trait, found, own) or _may_mean_something(screen, group, trait, found, own)
    )
    return [] if is_meant else found


def _said(value: Any) -> str | float:
    return hex_of((value[0], value[1], value[2])) if isinstance(value, tuple) else "pill" if value == PILL else value


def _is_a_pattern(screen: Screen, trait: Trait, found: Sequence[Odd], values: Values) -> bool:
    by_parent: dict[Part | None, list[Any]] = defaultdict(list)
    for each, value in values.items():
        by_parent[each.parent].append(value)
    if len(by_parent) > 1 and len({tuple(each) for each in by_parent.values()}) == 1:
        return True  # each card has it, as a price above a description
    if trait.name == "font-size" and len(values) >= _CLOUD and _are_in_lines(list(values)):
        return True  # a cloud of tags
    if trait is SIDE and all(map(_faces_outward, found)):
        return True
    return trait.name != "font-family" and all(_is_set_apart(screen, each) for each in found)


def _are_in_lines(run: Sequence[Part]) -> bool:
    """They follow each other like words, over several lines."""
    beside = [is_beside(one.seen, other.seen) for one, other in pairwise(run)]
    return 2 * sum(beside) >= len(beside) and not all(beside) and all(each.noun in ("link", "text") for each in run)


def _faces_outward(odd: Odd) -> bool:
    """The ends of a bar, and the two sides of a timeline or a chat, keep to their own sides."""
    own, other = odd.part.tag.box, odd.peers[0].tag.box
    is_in_a_card = any(each.noun == "card" and odd.peers[0] not in each.subtree() for each in odd.part.lineage())
    is_opposite = {odd.own, odd.usual} == {"left", "right"} and (own.right <= other.x or other.right <= own.x)
    is_a_bar = is_beside(own, other) and len(odd.peers) == 1
    return (is_opposite and not (is_in_a_card and is_beside(own, other))) or (is_a_bar and not is_in_a_card)


def _is_set_apart(screen: Screen, odd: Odd) -> bool:
    """A lead, a subtitle or a closing note: the first or the last paragraph of a text."""
    part = odd.part
    run = [each for each in (part.parent.flow if part.parent else ()) if each.tag.name == part.tag.name]
    shares_it = any(each.parent is part.parent for each in odd.peers) or len(odd.peers) < 2
    is_at_an_end = not run or part is run[0] or part is run[-1]
    is_far = odd.trait == SIDE.name and is_on_the_far_side(screen, part)
    return part.noun in ("paragraph", "text") and shares_it and is_at_an_end and not is_far


def _may_mean_something(screen: Screen, group: Peers, trait: Trait, found: Sequence[Odd], values: Values) -> bool:
    """Scripts mark a state or a value with inline styles too, which the markup does not tell from a slip."""
    noun, looks = found[0].part.noun, 1 + len({each.own for each in found})
    if trait.marks is None:
        return False
    if trait in TYPE and len({background_of(screen, each.element) for each in values if each.element}) > 1:
        return True
    if trait.marks == "data":
        is_a_title = trait in TYPE and noun in ("heading", "label") and len(values) > 2
        return _shows_values(values) if looks > 2 else not is_a_title
    if not group.are_twins and looks < 3:
        return len(found) < 2 or len({each.element.style.border for each in values if each.element}) > 1
    return noun not in PROSE and len(found) < 2


def _shows_values(values: Values) -> bool:
    """Colour stands for the content: that is a figure, or equal words always have one colour."""
    said: dict[str, list[Any]] = defaultdict(list)
    for each, value in values.items():
        if (text := each.first_text) and text.words:
            said[text.words.content].append(value)
    repeated = [each for each in said.values() if len(each) > 1]
    figures = sum(any(map(str.isdigit, each)) and len(words_in(each)) <= 3 for each in said)
    return 2 * figures > len(said) or (bool(repeated) and all(len(set(each)) == 1 for each in repeated))
