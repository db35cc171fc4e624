"""The places where a page changed, each with what happened there."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import dist

from uxgauge.model.element import Element
from uxgauge.model.geometry import Box
from uxgauge.model.wording import counted, in_words, shortened
from uxgauge.report.html.album import UNREADABLE
from uxgauge.report.html.diff.elements import Pair, Pairing, Shift, is_content, shift_of, shown_share, words_of
from uxgauge.report.html.diff.pixels import BLOCK, Canvas, unmatched
from uxgauge.report.html.screens import CellPictures

NEAR = 24
"""Changes that are no farther apart than this, in points, are one region."""
TALLEST = 480
"""A region grows no taller by joining others, so that its crop can be read."""
SPECK = 2 * BLOCK**2
"""A photo that moved by part of a pixel leaves differences of up to this area."""
MOST_SHIFTS, MOST_SAID = 32, 3
LEAST_MOVE = 3
_OPEN_REGIONS = 30


@dataclass(frozen=True)
class Area:
    box: Box
    element: Element | None = None
    neighbour: Element | None = None
    """For a place without an element, one nearby that scrolls as it does."""


@dataclass(frozen=True)
class Region:
    """A side is None where nothing changed in that run's page, as in the candidate's for something removed."""

    before: Area | None
    after: Area | None
    events: tuple[tuple[str, str], ...] = ()
    """Each a verb and what it happened to. There are none where only the pixels tell."""

    def places(self, pairing: Pairing) -> tuple[Area, Area]:
        """In the base and in the candidate. For a side that it lacks, the same place as on the other."""
        if self.before and self.after and not self.events:
            whole = Box.around((self.after.box, pairing.to_candidate(self.before.box)))
            return Area(pairing.to_base(whole)), Area(whole)
        if self.before:
            return self.before, self.after or _counterpart(self.before, pairing, side=0)
        assert self.after
        return _counterpart(self.after, pairing, side=1), self.after

    @property
    def area(self) -> float:
        return max(each.box.area for each in (self.before, self.after) if each)

    @property
    def description(self) -> str:
        sentences = []
        for verb in dict.fromkeys(verb for verb, _ in self.events):
            names = list(dict.fromkeys(name for own, name in self.events if own == verb and name))
            more = [f"{len(names) - MOST_SAID} more"] if len(names) > MOST_SAID else []
            count = sum(own == verb for own, _ in self.events)
            boxes = "a box" if count == 1 else f"{count} boxes"
            sentences.append(f"{verb}: {in_words(names[:MOST_SAID] + more) or boxes}.")
        return " ".join(sentences) or "It looks different."


def _counterpart(place: Area, pairing: Pairing, side: int) -> Area:
    """The same place in the other run. ``side`` is 0 for a place of the base."""
    box, pair = place.box, pairing.landmark(place.box, side, place.element)
    options = [(pair, shift_of(pair)[1])] if pair else []
    for changed in pairing.changed:  # it may have grown or shrunk, and what is under it follows its lower edge
        old, new = (each.visible or each.box for each in changed)
        own = new if side else old
        if is_content(changed[side]) and own.bottom <= box.y + 1 and own.x < box.right and box.x < own.right:
            options.append((changed, round(new.bottom - old.bottom)))
    if not options:
        return Area(box)
    nearest, down = min(options, key=lambda each: each[0][side].box.gap_to(box))
    return Area(box.moved(0, -down if side else down), neighbour=nearest[1 - side])


def changed_regions(base: CellPictures, candidate: CellPictures, pairing: Pairing) -> list[Region]:
    """From the top of the page down."""
    named = list(_by_elements(pairing))
    others = () if _same_pictures(base, candidate) else _by_pixels(base, candidate, pairing, named)
    regions = list(map(_named_sides, _joined([*named, *others], pairing)))
    for move in _moves(pairing):
        if not any(_explains(each, move, candidate.layout.viewport.box.height) for each in regions):
            regions.append(move)
    return sorted(regions, key=_top)


def _named_sides(region: Region) -> Region:
    """Where something was removed, the other side shows that place, and not an edge that moved because of it."""
    before, after = (each if each and each.element else None for each in (region.before, region.after))
    return Region(before, after, region.events) if region.events else region


def _name(element: Element) -> str:
    if any(map(str.isalnum, words := shortened(words_of(element), 40).rstrip("."))):
        return f"“{words}”"
    if element.media:
        return "an icon" if element.media == "icon" else "a picture"
    return f"a {element.control.kind}" if element.control else ""


def _place(element: Element) -> Area:
    lines = [line.box for line in element.text.lines] if element.text and not element.style.painted else []
    return Area(Box.around(lines) if lines and not element.control else element.box, element)


def _by_elements(pairing: Pairing) -> Iterator[Region]:
    """What was found in a screenshot is too uncertain to be named: there, the pixels alone tell."""
    yield from (Region(_place(each), None, (("Removed", _name(each)),)) for each in pairing.removed if _is_sure(each))
    yield from (Region(None, _place(each), (("Added", _name(each)),)) for each in pairing.added if _is_sure(each))
    for old, new in pairing.changed:
        if _is_sure(old) and _is_sure(new):
            reworded = words_of(old) != words_of(new) and _name(old) and _name(new)
            event = ("Reworded", f"{_name(old)} to {_name(new)}") if reworded else (_restyled(old, new), _name(new))
            yield Region(_place(old), _place(new), (event,))
    for old, new in pairing.reordered:
        with_the_rest = pairing.to_candidate(old.box)
        if _is_sure(new) and is_content(new) and dist(with_the_rest.centre, new.box.centre) >= LEAST_MOVE:
            yield Region(_place(old), _place(new), (("Moved", _name(new)),))


def _restyled(old: Element, new: Element) -> str:
    """Such as "Changed in text colour and corners"."""
    if shown_share(new) != shown_share(old):
        return (
            "Cut off"
            if shown_share(new) < shown_share(old)
            else "Less cut off"
            if shown_share(new) < 1
            else "No longer cut off"
        )
    before, after = _aspects(old), _aspects(new)
    found = [name for name in before if before[name] != after[name]]
    return f"Changed in {in_words(found) or ('size' if old.style == new.style else 'look')}"


def _aspects(element: Element) -> dict[str, object]:
    text, style = element.text, element.style
    return {
        "text colour": text and text.color,
        "text size": text and text.size,
        "font": text and (text.family, text.weight),
        "background": (style.fill, style.gradient, style.image),
        "border": style.border,
        "corners": style.radius,
        "shadow": style.shadow,
    }


def _is_sure(element: Element) -> bool:
    return element.origin != "pixels"


def _same_pictures(base: CellPictures, candidate: CellPictures) -> bool:
    try:
        return len(base.views) == len(candidate.views) and all(
            old.source.read(old.path) == new.source.read(new.path)
            for old, new in zip(base.views, candidate.views, strict=True)
        )
    except UNREADABLE:
        return True


def _by_pixels(
    base: CellPictures, candidate: CellPictures, pairing: Pairing, named: Sequence[Region]
) -> Iterator[Region]:
    """Those that the named changes do not account for."""
    before, after = Canvas(base), Canvas(candidate)
    groups = sorted(pairing.by_shift.items(), key=lambda group: -len(group[1]))[:MOST_SHIFTS]

    def band(pairs: Sequence[Pair], side: int) -> Box:
        """Backgrounds and rules shift with the elements around them, up to a screen away."""
        return Box.around(pair[side].box for pair in pairs).grown(0, candidate.layout.viewport.box.height)

    forward = [(shift, band(pairs, 0)) for shift, pairs in groups]
    back: list[tuple[Shift, Box]] = [((-dx, -dy), band(pairs, 1)) for (dx, dy), pairs in groups]
    for old, new in (each.places(pairing) for each in named):
        before.forget(old.box.grown(NEAR, NEAR))
        after.forget(new.box.grown(NEAR, NEAR))
    least = SPECK if any(shift != (0, 0) for shift, _ in groups) else 0
    yield from (Region(Area(box), None) for box in unmatched(before, after, forward) if box.area > least)
    yield from (Region(None, Area(box)) for box in unmatched(after, before, back) if box.area > least)


def _moves(pairing: Pairing) -> list[Region]:
    """For each distance that content moved by, the topmost of it."""
    moves = []
    for (dx, dy), group in pairing.by_shift.items():
        if max(abs(dx), abs(dy)) >= LEAST_MOVE and (pairs := [pair for pair in group if is_content(pair[1])]):
            old, new = min(pairs, key=lambda pair: pair[1].box.y)
            ways = ((dx, "right" if dx > 0 else "left"), (dy, "down" if dy > 0 else "up"))
            verb = f"Moved {in_words([f'{abs(far)} px {way}' for far, way in ways if abs(far) >= LEAST_MOVE])}"
            others = f", with {counted(len(pairs) - 1, 'other element')}" if len(pairs) > 1 else ""
            moves.append(Region(_place(old), _place(new), ((verb, (_name(new) or "a text") + others),)))
    return sorted(moves, key=_top)


def _explains(change: Region, move: Region, screen_height: float) -> bool:
    """A change pushes what lies below it, and on a page that is centred, what lies above it on the same screen."""
    return _top(change) < _top(move) + screen_height


def _top(region: Region) -> float:
    return min(each.box.y for each in (region.before, region.after) if each)


def _joined(changes: Sequence[Region], pairing: Pairing) -> list[Region]:
    """First those that are near each other in one run, then those that are the same place in the two."""
    regions: list[Region] = []
    for change in sorted(changes, key=_top):
        for at in reversed(range(max(0, len(regions) - _OPEN_REGIONS), len(regions))):
            other = regions[at]
            if (
                _are_near(other.before, change.before)
                or _are_near(other.after, change.after)
                or _in_a_row(other, change)
            ):
                change = _union(regions.pop(at), change)
        regions.append(change)
    gone = [each for each in regions if each.after is None]
    regions = [each for each in regions if each.after]
    for change in gone:
        there = change.places(pairing)[1]
        twin = next((at for at, each in enumerate(regions) if not each.before and _are_near(each.after, there)), None)
        regions.append(change if twin is None else _union(change, regions.pop(twin)))
    return regions


def _are_near(one: Area | None, other: Area | None) -> bool:
    if not (one and other) or one.box.gap_to(other.box) > NEAR:
        return False
    return Box.around((one.box, other.box)).height <= max(TALLEST, one.box.height, other.box.height)


def _in_a_row(one: Region, other: Region) -> bool:
    """As the cells of a table's row are, which come and go together however far apart they lie."""
    alike = {verb for verb, _ in one.events} == {verb for verb, _ in other.events}
    own, theirs = ((each.after or each.before) for each in (one, other))
    centred = own and theirs and one.events and abs(own.box.centre[1] - theirs.box.centre[1]) <= BLOCK
    return alike and bool(centred or abs(_top(one) - _top(other)) <= BLOCK)


def _union(one: Region, other: Region) -> Region:
    def both(a: Area | None, b: Area | None) -> Area | None:
        return Area(Box.around((a.box, b.box)), a.element or b.element) if a and b else a or b

    return Region(both(one.before, other.before), both(one.after, other.after), one.events + other.events)
