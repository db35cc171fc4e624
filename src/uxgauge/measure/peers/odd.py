"""A part that differs from its peers."""

from collections.abc import Sequence

from msgspec import Struct

from uxgauge.measure.peers.parts import Part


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
