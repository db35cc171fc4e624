"""Turns the parts that differ from their peers into hits."""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence

from msgspec.structs import replace

from uxgauge.measure.peers.odd import Odd
from uxgauge.measure.peers.parts import Part
from uxgauge.model.pairing import locator_pattern
from uxgauge.model.screen import Screen
from uxgauge.model.wording import in_words
from uxgauge.rules.rule import Fact, Hit, Mend
from uxgauge.rules.wording import named

MOST_PEERS = 4
"""So many are marked beside the odd one."""
MARKUP: Fact[Screen] = Fact("the nesting of its markup", lambda screen: screen.layout.markup is not None)
NESTING: Fact[Screen] = Fact(MARKUP.name, lambda screen: screen.layout.markup is not None or not screen.layout.css)
"""A screenshot and a native tree have boxes within boxes in its place."""

_SIDES = ("top", "right", "bottom", "left")
_MOVES = ("top", "left", "transform", "translate")
_CORNERS = tuple(f"border-{a}-{b}-radius" for a in ("top", "bottom") for b in ("left", "right"))
_BORDERS = tuple(f"border-{side}-{part}" for side in _SIDES for part in ("width", "style", "color"))
PROPERTIES: Mapping[str, tuple[str, ...]] = {
    "text-decoration": ("text-decoration-line",),
    "border-radius": _CORNERS,
    "border": _BORDERS,
    "border-style": ("border-top-style",),
    "look": (
        *("font-family", "font-size", "line-height", "color", "background-color", "height", "width"),
        *(f"padding-{side}" for side in _SIDES),
        *_BORDERS,
        *_CORNERS,
    ),
    "padding-top": ("padding-top", "padding-bottom"),
    "padding-left": ("padding-left", "padding-right"),
    "height": ("height", "padding-top", "padding-bottom", "font-size", "line-height"),
    "width": ("width", "margin-left", "margin-right"),
    "rotate": ("rotate", "transform"),
    "top": ("margin-top", "margin-bottom", "padding-top", "align-self", *_MOVES),
    "left": ("margin-left", "margin-right", "padding-left", *_MOVES),
    "margin-top": ("margin-top", "margin-bottom", "padding-top", "padding-bottom", *_MOVES),
    "margin-left": ("margin-left", "margin-right", "padding-left", "padding-right", *_MOVES),
}
"""The longhands that can cause a difference in a trait, where that is not the one of its own name."""


def called(part: Part) -> str:
    """Such as ``the card "Basic"``."""
    text = part if part.noun == "field" else part.first_text
    name = named(text.element) if text and text.element else ""
    return f"the {part.noun} {name}" if name.startswith('"') else f"the {part.noun}"


def the_others(odd: Odd) -> str:
    count = len(odd.peers)
    return "the other one" if count == 1 else f"the other {count}"


def as_hits(found: Iterable[Odd], say: Callable[[Odd], str], advise: Callable[[Odd], str]) -> list[Hit]:
    """One for each part, which names up to three of its differences. A message is ``called(part)`` and ``say``."""
    by_part: dict[Part, list[Odd]] = defaultdict(list)
    for odd in found:
        by_part[odd.part].append(odd)
    return together(hit for own in by_part.values() for hit in _hit(own, say, advise))


def _hit(own: Sequence[Odd], say: Callable[[Odd], str], advise: Callable[[Odd], str]) -> Iterator[Hit]:
    first, *_ = ranked = sorted(own, key=lambda each: -each.extent)
    peers = [(element, each.seen) for each in first.peers[:MOST_PEERS] if (element := each.spokesman)]
    if peers and (element := first.part.spokesman):
        place = locator_pattern(element.locator) if element.origin == "dom" else ""
        yield Hit(
            element,
            f"{called(first.part)} {'; it '.join(map(say, ranked[:3]))}.",
            math.sqrt(sum(each.extent**2 / (at + 1) for at, each in enumerate(ranked))),
            cause=f"{first.trait} {first.part.noun} {place}",
            fix=f"{(advice := in_words([advise(each) for each in ranked[:3]]))[0].upper()}{advice[1:]}.",
            box=first.part.seen,
            peers=tuple(peers),
            mend=Mend(tuple(dict.fromkeys(n for each in ranked for n in PROPERTIES.get(each.trait, (each.trait,))))),
        )


def together(hits: Iterable[Hit]) -> list[Hit]:
    """The hits of one cause count as the root of their number, so that a long list costs little more than a short."""
    found = list(hits)
    counts = Counter(each.cause for each in found)
    return [replace(each, weight=each.weight / math.sqrt(counts[each.cause])) for each in found]


def restyled(
    part: Part, message: str, extent: float, style: Mapping[str, str], *peers: Part, fix: str
) -> Iterator[Hit]:
    """The hit for a part that this style would mend."""
    holder = next((each for each in part.subtree() if each.element), None)
    if holder and holder.element:
        levels = next(at for at, each in enumerate(holder.lineage()) if each is part)
        yield Hit(
            holder.element,
            message,
            extent,
            cause=f"{part.tag.name} {' '.join(style)}",
            fix=fix,
            box=part.seen,
            peers=tuple((element, each.seen) for each in peers if (element := each.spokesman)),
            mend=Mend(tuple(PROPERTIES.get(name, (name,))[0] for name in style), style, levels),
        )
