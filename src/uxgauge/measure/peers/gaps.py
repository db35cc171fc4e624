"""The space between peers, and between a heading or a label and what it belongs to."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from itertools import pairwise

from msgspec import Struct

from uxgauge.measure.curves import plainness
from uxgauge.measure.memo import per_screen
from uxgauge.measure.peers.edges import in_order, least_miss, off_line
from uxgauge.measure.peers.odd import Odd, nearest
from uxgauge.measure.peers.parts import Part, is_above, is_beside, parts, places
from uxgauge.measure.peers.roles import kinship
from uxgauge.measure.texts import body_size
from uxgauge.measure.words import words_in
from uxgauge.model.geometry import Box
from uxgauge.model.screen import Screen

WIDEST_STEP = 64
"""A gap that is wider than the others by more than this, in px, parts two groups."""
_MOST_COMPARED = 40


class _Gap(Struct, frozen=True):
    before: Part
    after: Part
    between_boxes: float
    seen: float
    pitches: tuple[float, ...]
    """From start to start, from middle to middle and from end to end."""


class Spaced(Struct, frozen=True):
    """A part with the things above and below it, and the gaps that show between them, in points."""

    part: Part
    above: Part
    below: Part

    @property
    def gap_above(self) -> float:
        return max(0.0, self.part.seen.y - self.above.seen.bottom)

    @property
    def gap_below(self) -> float:
        return max(0.0, self.below.seen.y - self.part.seen.bottom)


def _span(box: Box, is_down: bool, is_leftward: bool) -> tuple[float, float, float]:
    """Its start, its middle and its end, along the way that the series runs."""
    if is_down:
        return box.y, box.centre[1], box.bottom
    return (-box.right, -box.centre[0], -box.x) if is_leftward else (box.x, box.centre[0], box.right)


def _gap(before: Part, after: Part, is_down: bool) -> _Gap:
    is_leftward = after.seen.centre[0] < before.seen.centre[0]
    a, b, seen_a, seen_b = (
        _span(box, is_down, is_leftward) for box in (before.frame, after.frame, before.seen, after.seen)
    )
    return _Gap(before, after, b[0] - a[2], seen_b[0] - seen_a[2], tuple(y - x for x, y in zip(a, b, strict=True)))


@per_screen
def uneven(screen: Screen) -> list[Odd]:
    """Where the same two kinds of part follow each other again and again, those at another distance than the rest."""
    twin, crooked = kinship(screen).twin, {each.part for each in off_line(screen) if each.trait == "rotate"}
    series: dict[tuple[Hashable, ...], list[_Gap]] = defaultdict(list)
    for parent in parts(screen):
        is_text = (parent.element and parent.element.text) or (parent.region and parent.region.tag.name == "pre")
        flow = [] if is_text else in_order(screen, parent)
        in_rows = any(is_beside(a.seen, b.seen) for a, b in pairwise(flow))
        for one, other in pairwise(flow):
            before, after = one.core, other.core
            is_down = not in_rows and is_above(before.seen, after.seen)
            is_series = twin[one] == twin[other]
            if crooked & {before, after} or not (is_down or (is_series and is_beside(before.seen, after.seen))):
                continue
            if screen.layout.markup or (is_series and before.is_boxed):
                is_by_margins = is_down and parent.tag.display == "block" and screen.layout.markup
                room = None if is_by_margins else (parent, None if is_down else round(one.tag.box.y / 64))
                ends = twin[_last(before)], twin[after.end(0)]
                series[is_down, room, twin[before], twin[after], ends if is_down else None].append(
                    _gap(before, after, is_down)
                )
    found: dict[Part, Odd] = {}
    for key, gaps in series.items():
        for odd in _unlike_gaps(screen, gaps, "margin-top" if key[0] else "margin-left"):
            found.setdefault(odd.part, odd)
    return list(found.values())


def _last(part: Part) -> Part:
    """Its margin may add to the gap."""
    while part.flow and not part.is_boxed and not (part.words and part.flow[-1].tag.display == "inline"):
        part = part.flow[-1]
    return part


def _unlike_gaps(screen: Screen, gaps: Sequence[_Gap], trait: str) -> Iterator[Odd]:
    least, zoom, twin = 1.5 * least_miss(screen), screen.viewport.zoom, kinship(screen).twin
    if len(gaps) < (2 if screen.layout.markup else 3):
        return

    def is_like(one: _Gap, other: _Gap) -> bool:
        by_pitch = zip(one.pitches, other.pitches, strict=True) if twin[one.before] == twin[one.after] else ()
        pairs = ((one.between_boxes, other.between_boxes), (one.seen, other.seen))
        return any(abs(a - b) < least for a, b in pairs) or any(abs(a - b) < 1 for a, b in by_pitch)

    sample = gaps[:_MOST_COMPARED]
    usual = max(sample, key=lambda each: (sum(is_like(each, other) for other in sample), -each.seen))
    plain = [each.after for each in gaps if is_like(each, usual)]
    odd = [each for each in gaps if not is_like(each, usual) and abs(each.seen - usual.seen) <= WIDEST_STEP * zoom]
    widths = {round(each.between_boxes / least) for each in odd}
    may_group = usual.after.noun not in ("card", "paragraph", "field", "heading") or not screen.layout.markup
    for each in odd:
        narrow, wide = sorted((each.seen, usual.seen))
        if not (
            may_group and len(widths) == 1 and wide >= 2 * narrow + 12 * zoom and twin[each.before] == twin[each.after]
        ):
            own = usual.seen + each.between_boxes - usual.between_boxes
            extent = plainness(abs(own - usual.seen) / zoom, 2.5, 4)
            near = nearest(plain, each.after)
            yield Odd(each.after, near, trait, round(own / zoom), round(usual.seen / zoom), extent)


def neighbour(screen: Screen, part: Part, step: int) -> Part | None:
    """What is straight above it (-1) or below it (1) on the same surface, if no line parts the two."""
    for inner in part.lineage():
        outer = inner.parent
        if outer is None or inner.tag.lifted or outer.words:
            return None
        at = places(screen)[inner] + step
        if 0 <= at < len(outer.flow):
            other = outer.flow[at]
            upper, lower = (other, part) if step < 0 else (part, other)
            return other if is_above(upper.seen, lower.seen) else None
        if outer.is_boxed or outer.tag.borders[1 + step] or outer.tag.display == "table":
            return None
    return None


def _is_divided(above: Part, part: Part) -> bool:
    last = above.end(-1)
    return bool(part.tag.borders[0] or part.is_boxed or (not last.is_boxed and any(last.tag.borders)))


@per_screen
def captions(screen: Screen) -> list[Spaced]:
    """Each heading between the end of an earlier section and its own, and each label between two fields."""
    found: list[Spaced] = []
    last_heading: Part | None = None
    for part in (each for each in parts(screen) if each.tag.level or each.tag.name == "label"):
        above, below = neighbour(screen, part, -1), neighbour(screen, part, 1)
        if above and below and not _is_divided(above, part):
            last, first = above.end(-1), below.end(0)
            if part.tag.level:
                follows_a_section = last_heading and any(each is above.parent for each in last_heading.lineage())
                is_empty = first.tag.name == "hr" or not any(each is above.parent for each in below.lineage())
                is_whole = not (is_empty or last.tag.level or _is_overline(screen, last))
                found += [Spaced(part, above, below)] if follows_a_section and is_whole else []
            elif last.noun == first.noun == "field":
                found.append(Spaced(part, above, below))
        last_heading = part if part.tag.level else last_heading
    return found


def _is_overline(screen: Screen, part: Part) -> bool:
    """A picture, a badge or a small line such as a date may belong to the heading under it."""
    words = part.words
    is_small = words and len(words_in(words.content)) <= 5 and (words.size < body_size(screen) or part.tag.capitals)
    return bool(is_small or (part.element and part.element.media))


@per_screen
def list_items(screen: Screen) -> list[tuple[Part, Part, float, float]]:
    """Each item that only space sets off, with the twin above it, the gap between them, and the widest gap in it."""
    twin, found = kinship(screen).twin, []
    for parent in parts(screen):
        flow = [each.core for each in parent.flow]
        for before, item in pairwise(flow) if len(flow) > 2 else ():
            if twin[before] == twin[item] and item.is_wrapper and is_above(before.seen, item.seen):
                steps = list(pairwise(each.seen for each in item.flow))
                is_stack = 0 < len(steps) <= 3 and all(is_above(*pair) for pair in steps)
                is_plain = not _is_divided(before, item.end(0)) and len({twin[each] for each in item.flow}) > 1
                if is_stack and is_plain:
                    within = max(lower.y - upper.bottom for upper, lower in steps)
                    found.append((item, before, max(0.0, item.seen.y - before.seen.bottom), within))
    return found
