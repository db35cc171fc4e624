"""Curves from a measurement to a share of the credit, from 0 to 1. None of them has a step, so each can be climbed."""

import math

_LEAST_OVERFLOW, _HALF_OVERFLOW = 1 / 8, 0.4
_P10 = 1.2815515655446004
"""The standard score below which a tenth of a normal distribution lies."""


def ramp(value: float, zero: float, one: float) -> float:
    """A straight line from 0 at ``zero`` to 1 at ``one``, level beyond both. ``zero`` may be the larger."""
    return min(1.0, max(0.0, (value - zero) / (one - zero)))


def excess(value: float, allowed: float, half: float) -> float:
    """0 up to ``allowed``, and one half at ``half`` above it. It never reaches 1, so worse is always lower."""
    over = max(0.0, value - allowed)
    return over / (over + half)


def plainness(value: float, least: float, half: float) -> float:
    """The extent of a difference that shows from ``least``: 0.5 there, and about 1 where nobody can miss it."""
    return 0.5 + 0.65 * excess(value, least, half) if value >= least else 0.0


def overflow_extent(ratio: float) -> float:
    """The extent of a page that is so many times as wide as its window."""
    return _LEAST_OVERFLOW + (1 - _LEAST_OVERFLOW) * excess(ratio, 1, _HALF_OVERFLOW)


def overflow_ratio(extent: float) -> float:
    """The inverse of ``overflow_extent``."""
    share = min(ramp(extent, _LEAST_OVERFLOW, 1), 0.9999)
    return 1 + _HALF_OVERFLOW * share / (1 - share)


def log_normal(value: float, good: float, median: float) -> float:
    """0.9 at ``good`` and 0.5 at ``median``, as Lighthouse scores its timings."""
    if value <= 0:
        return 1.0
    return 0.5 * math.erfc(_P10 * math.log(value / median) / math.log(median / good) / math.sqrt(2))
