"""Peers that just miss the line on which the others stand, or that are tilted."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence

from uxgauge.measure.curves import plainness
from uxgauge.measure.memo import per_screen
from uxgauge.measure.peers.odd import Odd, nearest
from uxgauge.measure.peers.parts import PROSE, Part, is_above, is_beside, parts
from uxgauge.measure.peers.roles import kinship, peer_groups
from uxgauge.model.geometry import Box
from uxgauge.model.screen import Screen

LEAST_MISS = 2
"""A miss shows from this many px."""
LEAST_ESTIMATED = 4
"""The edges in a screenshot are only estimates."""
FARTHEST_TWIN, FARTHEST_HEADING, FARTHEST_PEER = 40, 24, 12
"""What stands further off, in px, does so on purpose."""
LEAST_TILT, MOST_TILT = 0.4, 8
LEAST_INDENT = 8
_DESCENT = 0.22
_MOST_COMPARED = 40


def least_miss(screen: Screen) -> float:
    """In points."""
    return (LEAST_MISS if screen.layout.markup else LEAST_ESTIMATED) * screen.viewport.zoom - 0.1


def in_order(screen: Screen, parent: Part) -> list[Part]:
    """What takes room in it. Without markup, that is row by row."""
    if screen.layout.markup:
        return [each for each in parent.flow if not each.in_sentence and each.tag.name not in ("td", "th")]
    rows: list[list[Part]] = []
    for each in parent.flow:
        if rows and any(is_beside(each.seen, other.seen) for other in rows[-1]):
            rows[-1].append(each)
        else:
            rows.append([each])
    return [each for row in rows for each in sorted(row, key=lambda each: each.seen.x)]


@per_screen
def off_line(screen: Screen) -> list[Odd]:
    found: dict[Part, Odd] = {each.part: each for each in _tilted(screen)}
    crooked = {outer for each in found for outer in (each, *found[each].peers)}
    for odd in (*_off_rows(screen), *_off_columns(screen), *_off_headings(screen)):
        if not any(outer in crooked for outer in odd.part.lineage()) and odd.peers[0] not in found:
            found.setdefault(odd.part, odd)
    return list(found.values())


def _tilted(screen: Screen) -> Iterator[Odd]:
    for group in peer_groups(screen):
        cards = [each for each in group.members if each.is_boxed and not each.tag.lifted and each.first_text]
        upright = [each for each in cards if abs(each.tag.turn) < LEAST_TILT]
        if len({each.tag.turn for each in cards}) > 1 and (group.are_twins or len(upright) > 1):
            for each in (each for each in cards if LEAST_TILT <= abs(each.tag.turn) <= MOST_TILT):
                peers = upright or [other for other in cards if other is not each]
                yield Odd(each, peers, "rotate", each.tag.turn, 0, plainness(abs(each.tag.turn), LEAST_TILT, 0.5))


def _off_rows(screen: Screen) -> Iterator[Odd]:
    role = kinship(screen).role
    for parent in parts(screen):
        runs: dict[Hashable, list[list[Part]]] = defaultdict(list)
        for item in in_order(screen, parent):
            core = item.core
            is_control = core.is_control and core.noun in ("button", "field") and core.is_boxed
            rows = runs["controls" if is_control and screen.layout.markup else (role[item], role[core])]
            if rows and is_beside(rows[-1][-1].seen, core.seen):
                rows[-1].append(core)
            else:
                rows.append([core])
        for rows in runs.values():
            for at, row in enumerate(rows):
                if len(row) > 1 and not (at and _is_masonry(screen, row, rows[:at])):
                    yield from _misses(screen, [each for each in row if _has_content(each)], "top", _miss_down)


def _has_content(part: Part) -> bool:
    """The marks of a chart have none."""
    return any(each.words or (each.element and (each.element.text or each.is_control)) for each in part.subtree()) or (
        part.noun == "picture"
    )


def _is_masonry(screen: Screen, row: Sequence[Part], before: Sequence[Sequence[Part]]) -> bool:
    """Each hangs at one distance under the item above it."""
    over = [each.seen for earlier in before[-3:] for each in earlier]
    gaps = [min((each.seen.y - box.bottom for box in over if is_above(box, each.seen)), default=0) for each in row]
    return max(gaps) - min(gaps) < least_miss(screen)


def _levels(box: Box) -> tuple[float, float, float]:
    return box.y, box.centre[1], box.bottom


def _miss_down(part: Part, other: Part) -> float:
    """The least of the distances between their tops, middles, bottoms and baselines. Tops are preferred."""
    pairs = [(part.seen, other.seen)]
    if not (part.is_boxed and other.is_boxed):
        if part.end(0).tag.name != other.end(0).tag.name:
            return 0.0
        pairs.append((part.end(0).seen, other.end(0).seen))
    misses = [own - theirs for a, b in pairs for own, theirs in zip(_levels(a), _levels(b), strict=True)]
    one, two = part.first_text, other.first_text
    if one and one.words and two and two.words and not (part.is_boxed and other.is_boxed):
        misses.append(_baseline(one) - _baseline(two))
    least = min(misses, key=abs)
    return misses[0] if abs(misses[0]) - abs(least) < 1 or (part.noun == "card" and abs(least) >= LEAST_MISS) else least


def _baseline(part: Part) -> float:
    assert part.words
    return part.words.lines[0].box.bottom - _DESCENT * part.words.size


def _off_columns(screen: Screen) -> Iterator[Odd]:
    """Only parts that have the same room, and a line to themselves, must start at one edge."""
    alone = {each for parent in parts(screen) for each in _alone(screen, parent)}
    groups = [each.members for each in peer_groups(screen)]
    for parent in parts(screen) if screen.layout.markup else ():
        groups.append([each for each in parent.flow if each.noun in PROSE and not each.is_boxed])
        groups.append([each for each in parent.flow if each.noun in ("card", "field")])
    for members in groups:
        columns: dict[Hashable, list[Part]] = defaultdict(list)
        for each in members:
            if each.parent and each in alone and _has_content(each):
                room = each.parent.tag.content
                side = None if each.is_boxed else each.tag.align
                columns[round(room.x), round(room.right), each.is_boxed, side].append(each)
        for column in columns.values():
            yield from _misses(screen, column, "left", _miss_across)
            yield from _short(screen, column)


def _off_headings(screen: Screen) -> Iterator[Odd]:
    """Like headings on one surface catch the eye together, even where their sections have nothing else in common."""
    alike: dict[Hashable, list[Part]] = defaultdict(list)
    for each in parts(screen):
        if each.tag.level and not (each.is_boxed or any(each.tag.borders)) and (text := each.first_text) and text.words:
            alike[each.tag.name, text.words.size, each.surface, each.region, each.tag.align].append(each)
    for group in (each[:_MOST_COMPARED] for each in alike.values()):
        for at, part in enumerate(group):
            for other in group[:at]:
                trait, miss = _miss_of_headings(part, other)
                if LEAST_MISS < abs(miss := miss / screen.viewport.zoom) <= FARTHEST_HEADING:
                    own, theirs = (sum(abs(e.seen.x - one.seen.x) < 1 for e in group) for one in (part, other))
                    odd, usual, miss = (other, part, -miss) if trait == "left" and own > theirs else (part, other, miss)
                    yield Odd(odd, [usual], trait, round(miss), 0, _extent(miss))


def _miss_of_headings(part: Part, other: Part) -> tuple[str, float]:
    """Each must be the first thing in its section, so that no content before it decides where it stands."""
    shared = set(part.lineage()) & set(other.lineage())
    own, theirs = ([each for each in one.lineage() if each not in shared][-1:] for one in (part, other))
    if not (own and theirs and own[0].end(0) is part and theirs[0].end(0) is other):
        return "", 0.0
    a, b = own[0].seen, theirs[0].seen
    if is_beside(a, b):
        is_centred = any(abs(x - y) < 2 * LEAST_MISS for x, y in zip(_levels(a)[1:], _levels(b)[1:], strict=True))
        return "top", 0.0 if is_centred else part.seen.y - other.seen.y
    is_flush = part.tag.align == "left" and abs(a.x - part.seen.x) < 1 and abs(b.x - other.seen.x) < 1
    return "left", part.seen.x - other.seen.x if is_flush and abs(a.centre[0] - b.centre[0]) > 1 else 0.0


def _alone(screen: Screen, parent: Part) -> Iterator[Part]:
    flow = [] if parent.words else in_order(screen, parent)
    for at, each in enumerate(flow):
        if not any(is_beside(each.seen, other.seen) for other in flow[max(0, at - 1) : at + 2] if other is not each):
            yield each


def _spans(part: Part) -> bool:
    return bool(part.parent and abs(part.parent.tag.content.width - part.tag.box.width) < 1)


def _miss_across(part: Part, other: Part) -> float:
    """It must miss both by its box and by what it shows."""
    least = []
    pairs = [(part.frame, other.frame), (part.seen, other.seen)]
    if not part.is_boxed:  # a rule under a heading may be wider than its words
        pairs.append((part.tag.content, other.tag.content))
    for a, b in pairs:
        misses = {"left": a.x - b.x, "center": a.centre[0] - b.centre[0], "right": a.right - b.right}
        if part.is_boxed and abs(misses["center"]) < 1:
            return 0.0
        is_flush = _spans(other) or (not other.is_boxed and other.frame.width - other.seen.width > LEAST_INDENT)
        least.append(misses[part.tag.align] if is_flush else min(misses.values(), key=abs))
    return min(least, key=abs)


def _short(screen: Screen, column: Sequence[Part]) -> Iterator[Odd]:
    """Cards and fields that end a little before those that fill their column."""
    twin = kinship(screen).twin
    if screen.layout.markup and (full := [each for each in column if _spans(each)]):
        for each in (each for each in column if each.noun in ("card", "field")):
            own, usual = (part.tag.box.width / screen.viewport.zoom for part in (each, full[0]))
            is_alike = twin[each] == twin[full[0]] or (each.noun == "field" and each.tag.classes == full[0].tag.classes)
            if is_alike and 2 * LEAST_MISS <= usual - own <= FARTHEST_TWIN:
                yield Odd(each, full, "width", round(own), round(usual), _extent((usual - own) / 2))


def _extent(miss: float) -> float:
    return plainness(max(abs(miss), LEAST_MISS), LEAST_MISS, 1.5)


def _misses(screen: Screen, line: Sequence[Part], trait: str, miss: Callable[[Part, Part], float]) -> Iterator[Odd]:
    least, twin = least_miss(screen), kinship(screen).twin
    if len(line) < (2 if screen.layout.markup else 3):
        return
    sample = line[:_MOST_COMPARED]
    agreeing = {each: [other for other in sample if abs(miss(other, each)) < least] for each in sample}
    anchor = max(
        sample, key=lambda each: (len(agreeing[each]), not (each.element and each.element.shifted), _spans(each))
    )
    peers = agreeing[anchor]
    if not screen.layout.markup and len(peers) < 2:
        return
    offsets = {each: miss(each, anchor) / screen.viewport.zoom for each in line if abs(miss(each, anchor)) >= least}
    if trait == "left" and _is_a_tree(offsets):
        return
    for each, offset in offsets.items():
        is_twin = twin[each] == twin[anchor] and screen.layout.markup
        is_ragged = each.noun in PROSE and (each.noun == "heading" or len(set(map(round, offsets.values()))) > 1)
        is_far_wrong = is_twin or (trait == "left" and is_ragged) or not screen.layout.markup
        farthest = FARTHEST_TWIN if is_far_wrong else FARTHEST_PEER
        if abs(offset) <= farthest and (is_twin or _may_be_compared(each, anchor)):
            yield Odd(each, nearest(peers, each), trait, round(offset), 0, _extent(offset))


def _is_a_tree(offsets: dict[Part, float]) -> bool:
    """The items of a list are indented in equal steps, to show their levels."""
    steps = [abs(each) for each in offsets.values()]
    is_list = all(each.noun in ("item", "link", "text", "button", "box") for each in offsets)
    step = min(steps, default=0)
    return is_list and step >= LEAST_INDENT and all(abs(each / step - round(each / step)) < 0.08 for each in steps)


def _may_be_compared(part: Part, other: Part) -> bool:
    """A chosen tab or a featured plan may stand out of line. A wrapper's classes may well be there to move it."""
    if part.tag.states != other.tag.states and part.noun != "field" and other.noun != "field":
        return False
    if part.noun == "card" and part.element and other.element:
        return part.element.style == other.element.style
    return not (part.is_wrapper or other.is_wrapper) or part.noun == "heading"
