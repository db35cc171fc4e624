"""A part that differs from its peers."""

from bisect import bisect_left
from collections.abc import Sequence

from msgspec import Struct

from uxgauge.measure.peers.parts import Part

_NEIGHBOURS = 12


class Odd(Struct, frozen=True):
    part: Part
    peers: Sequence[Part]
    """Those that set the norm."""
    trait: str
    """What differs, mostly named as its CSS property."""
    own: str | float
    usual: str | float
    extent: float
    """How plain the difference is, from 0 to 1."""


def nearest(peers: Sequence[Part], part: Part) -> list[Part]:
    """All the peers, with those first that are nearest to the part. They are given in the order of the tree."""
    at = bisect_left(peers, part.order, key=lambda each: each.order)
    start, end = max(0, at - _NEIGHBOURS), at + _NEIGHBOURS
    return [*sorted(peers[start:end], key=lambda each: each.seen.gap_to(part.seen)), *peers[:start], *peers[end:]]
