"""Colour arithmetic: WCAG 2 contrast, and OKLab for how different two colours look."""

from __future__ import annotations

import math
from functools import lru_cache

import numpy as np
from numpy.typing import ArrayLike, NDArray

from uxgauge.model.element import RGB, RGBA

Floats = NDArray[np.float64]

_LEVELS = np.arange(256) / 255
_LINEAR = np.where(_LEVELS <= 0.04045, _LEVELS / 12.92, ((_LEVELS + 0.055) / 1.055) ** 2.4)
_LUMINANCE = np.array([0.2126, 0.7152, 0.0722])
# Björn Ottosson's matrices, from linear sRGB to cone responses and on to OKLab.
_CONES = np.array(
    [
        [0.4122214708, 0.5363325363, 0.0514459929],
        [0.2119034982, 0.6806995451, 0.1073969566],
        [0.0883024619, 0.2817188376, 0.6299787005],
    ]
)
_OPPONENTS = np.array(
    [
        [0.2104542553, 0.7936177850, -0.0040720468],
        [1.9779984951, -2.4285922050, 0.4505937099],
        [0.0259040371, 0.7827717662, -0.8086757660],
    ]
)
_LIGHTNESS = np.linspace(0, 1, 401)
_TINTED, _MOST_GAIN = 0.03, 3
"""A colour with less chroma than the first is a grey, and gains none. Another gains at most so many times its own."""


def hex_of(rgb: RGB) -> str:
    return "#{:02x}{:02x}{:02x}".format(*rgb)


def rgb_of(values: ArrayLike) -> RGB:
    red, green, blue = (int(channel) for channel in np.clip(np.rint(values), 0, 255))
    return red, green, blue


def over(top: RGBA, background: RGB) -> RGB:
    red, green, blue = (round(top[3] * a + (1 - top[3]) * b) for a, b in zip(top[:3], background, strict=True))
    return red, green, blue


def luminance(rgb: ArrayLike) -> Floats:
    """Relative luminance, over the last axis."""
    result: Floats = _LINEAR[np.asarray(rgb)] @ _LUMINANCE
    return result


def ratios(one: ArrayLike, other: ArrayLike) -> Floats:
    a, b = luminance(one) + 0.05, luminance(other) + 0.05
    result: Floats = np.maximum(a, b) / np.minimum(a, b)
    return result


@lru_cache(maxsize=4096)
def ratio(one: RGB, other: RGB) -> float:
    return float(ratios(one, other))


def oklab(rgb: ArrayLike) -> Floats:
    result: Floats = np.cbrt(_LINEAR[np.asarray(rgb)] @ _CONES.T) @ _OPPONENTS.T
    return result


@lru_cache(maxsize=4096)
def oklch(rgb: RGB) -> tuple[float, float, float]:
    """Lightness from 0 to 1, chroma, and hue in degrees."""
    lightness, a, b = (float(value) for value in oklab(rgb))
    return lightness, math.hypot(a, b), math.degrees(math.atan2(b, a)) % 360


@lru_cache(maxsize=4096)
def difference(one: RGB, other: RGB, hue_weight: float = 1) -> float:
    """The distance in OKLab: 1 from black to white, and about 0.02 where two colours just differ."""
    return float(np.linalg.norm((oklab(one) - oklab(other)) * (1, hue_weight, hue_weight)))


@lru_cache(maxsize=1024)
def nearest_passing(color: RGB, against: RGB, required: float) -> RGB | None:
    """The colour of the same hue, lighter or darker by as little as will do, that has the required contrast."""
    shades = _shades(color)
    passing = np.flatnonzero(ratios(shades, against) >= required)
    return rgb_of(shades[passing[np.argmin(np.abs(_LIGHTNESS[passing] - oklch(color)[0]))]]) if passing.size else None


@lru_cache(maxsize=256)
def _shades(color: RGB) -> NDArray[np.intp]:
    """One for each lightness. Each keeps the colour's chroma as far as sRGB allows.

    A pale tint has little chroma only because sRGB has little there. It keeps its share of what there is, so that a
    pale red becomes a red and not a brown.
    """
    lightness, chroma, hue = oklch(color)
    levels = np.append(_LIGHTNESS, lightness)
    direction = np.array([0, math.cos(math.radians(hue)), math.sin(math.radians(hue))])

    def linear(chromas: Floats) -> Floats:
        lab = np.outer(levels, (1, 0, 0)) + np.outer(chromas, direction)
        result: Floats = (lab @ np.linalg.inv(_OPPONENTS).T) ** 3 @ np.linalg.inv(_CONES).T
        return result

    most = np.zeros_like(levels)
    for step in 0.25 / 2 ** np.arange(12):
        most += step * (np.abs(linear(most + step) - 0.5) <= 0.5 + 1e-4).all(axis=1)
    wanted = chroma * np.clip(most / max(most[-1], 1e-4), 1, _MOST_GAIN if chroma >= _TINTED else 1)
    return np.minimum(np.searchsorted(_LINEAR, linear(np.minimum(wanted, most))[:-1] - 1e-6), 255)


def toned_down(color: RGB) -> RGB:
    """A pale tint of a light colour, or a deep shade of a dark one, so that the text on it stays legible."""
    is_light = ratio(color, (0, 0, 0)) > ratio(color, (255, 255, 255))
    return over((*color, 0.15), (255, 255, 255)) if is_light else over((*color, 0.4), (24, 24, 24))
