"""Sorts the parts of a screen into groups of peers, such as the cards of a grid or the labels of a form.

Peers have one role. Twins are peers that nothing in the markup tells apart: they, and all the boxes around them, have
the same tags, classes and states. So one that is selected, primary or in error has peers but no twin.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator

from msgspec import Struct

from uxgauge.measure.memo import per_screen
from uxgauge.measure.peers.parts import FIELDS, PROSE, Part, is_beside, parts
from uxgauge.model.screen import Screen

MOST_ROLES = 60
"""Among the children of one role, only the commonest so many roles take in parts with other classes."""
_ITEMS = frozenset({"li", "tr", "td", "th", "a", "button"})
"""Siblings with one of these tags are peers even if only some have a class."""
_MEANINGLESS = frozenset({"div", "span", "small", "b", "i", "strong", "em", "font"})


class Peers(Struct, frozen=True):
    members: list[Part]
    are_twins: bool


class Kinship(Struct, frozen=True):
    """Peers have equal numbers in ``role``, and twins in ``twin`` too."""

    role: dict[Part, int]
    twin: dict[Part, int]


@per_screen
def kinship(screen: Screen) -> Kinship:
    every = parts(screen)
    slots = {child: slot for part in every for child, slot in _slots(part)}
    role, twin, numbers = dict[Part, int](), dict[Part, int](), dict[Hashable, int]()
    waiting = [every[:1]] if every else []
    for number, same in enumerate(waiting):  # it grows
        role |= dict.fromkeys(same, number)
        waiting += _by_role([child for part in same for child in part.children], slots)
    for part in every:
        key = (twin[part.parent] if part.parent else None, role[part], part.tag.classes, part.tag.states)
        twin[part] = numbers.setdefault(key, len(numbers))
    return Kinship(role, twin)


def _slots(parent: Part) -> Iterator[tuple[Part, Hashable]]:
    """What tells apart siblings of one tag: a cell's column, a label's kind, or the place of a bare text."""
    for at, child in enumerate(parent.children):
        if child.tag.name in ("td", "th"):
            yield child, (at, len(parent.children))
        elif child.tag.name == "label":
            yield child, _is_in_a_choice(child)
        elif child.tag.name in _MEANINGLESS and not child.tag.classes:
            inside = tuple(dict.fromkeys(each.tag.name for each in child.children))
            yield child, inside if inside and not child.words else at
        else:
            yield child, None


def _by_role(children: list[Part], slots: dict[Part, Hashable]) -> list[list[Part]]:
    kinds = Counter((each.tag.name, slots[each], each.tag.classes) for each in children)
    heads: list[tuple[str, Hashable, tuple[int, ...]]] = []
    head_of = {}
    for kind, _ in kinds.most_common():
        alike = (head for head in heads[:MOST_ROLES] if head[:2] == kind[:2] and _overlap(kind[0], head[2], kind[2]))
        head_of[kind] = next(alike, kind)
        heads += [kind] if head_of[kind] == kind else []
    return _grouped(children, lambda each: head_of[each.tag.name, slots[each], each.tag.classes])


def _overlap(name: str, one: tuple[int, ...], other: tuple[int, ...]) -> bool:
    shared = len(set(one) & set(other))
    return 2 * shared >= max(len(one), len(other)) if one and other else name in _ITEMS


def _grouped(found: Iterable[Part], key: Callable[[Part], Hashable]) -> list[list[Part]]:
    groups: dict[Hashable, list[Part]] = defaultdict(list)
    for each in found:
        groups[key(each)].append(each)
    return list(groups.values())


@per_screen
def peer_groups(screen: Screen) -> list[Peers]:
    """Twins come first. A part may be in several groups. Words within a sentence, and code, are in none."""
    kin = kinship(screen)
    every = [each for each in parts(screen) if not each.in_sentence or each.tag.name in FIELDS]
    every = [each for each in every if not (each.region and each.region.tag.name == "pre")]
    in_forms = [each for each in every if each.noun in ("field", "label") and not _is_in_a_choice(each)]
    prose = [each for each in every if each.tag.level or each.tag.name == "p"]
    controls = [each for each in every if each.is_control and each.is_boxed and each.parent]
    named = [each for each in every if each.words and each.noun in (*PROSE, "button")]
    twins = [
        *_grouped(every, kin.twin.__getitem__),
        *_grouped(
            (each for each in in_forms if each.region and each.region.tag.name == "form"),
            lambda each: (each.region, each.noun, each.tag.classes, _states(each), each.surface),
        ),
    ]
    others = [
        *_grouped(every, kin.role.__getitem__),
        *_grouped(in_forms, lambda each: (each.region or each.surface, each.noun)),
        *_grouped(prose, lambda each: (each.region, each.tag.name, each.tag.classes, each.tag.states)),
        *_grouped(
            named, lambda each: (_menu(each), each.noun, each.tag.name, round(each.words.size if each.words else 0))
        ),
        *_grouped((each for each in every if each.noun in PROSE), lambda each: each.parent),
        *_grouped((each for each in every if each.noun == "paragraph" or (each.noun == "item" and each.words)), _text),
        *_grouped(controls, lambda each: next(o for o in each.lineage() if o.core is not each or not o.parent)),
    ]
    found: dict[tuple[Part, ...], Peers] = {}
    for groups, are_twins in ((twins, True), (others, False)):
        for members in (each for each in groups if len(each) > 1):
            found.setdefault(tuple(members), Peers(members, are_twins))
    return list(found.values())


def _states(part: Part) -> tuple[int, ...]:
    return (*part.tag.states, *(part.parent.tag.states if part.parent else ()))


def _text(part: Part) -> Part | None:
    """The box that holds a paragraph, or the list of an item."""
    return part.parent.parent if part.parent and part.noun == "item" else part.parent


def _menu(part: Part) -> Part | None:
    """Its region, unless that belongs to the page's own content."""
    return None if part.region and part.region.tag.name in ("form", "dialog") else part.region


def _is_in_a_choice(label: Part) -> bool:
    """The label of a checkbox or a radio button is an answer, and not a question."""
    if label.noun != "label" or not label.parent:
        return False
    near = (
        each for each in label.parent.children if len(label.parent.children) == 2 or is_beside(each.seen, label.seen)
    )
    around = (*label.children, *near)
    is_toggle = label.element and label.element.control and label.element.control.kind == "toggle"
    return bool(is_toggle or any(each.tag.name in ("checkbox", "radio") for each in around))
