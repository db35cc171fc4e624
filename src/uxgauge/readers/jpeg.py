"""Takes out most of what lossy compression adds to a screenshot, so that it is read like the original."""

from __future__ import annotations

from typing import TYPE_CHECKING

import cv2
import numpy as np

if TYPE_CHECKING:
    from uxgauge.model.screen import Pixels

RIPPLE = 10
"""The height of the ripples beside a sharp edge at quality 90, of 255. Steps well above it are kept."""
SHARP, BLOCKS = 32, (15, 15)
"""Ripples lie in the block of a sharp edge. Elsewhere, smoothing would only wipe out the faint edges of cards."""
WINDOW = (5, 5)
FLAT_VARIANCE = 20
"""Brightness that varies less than this within the window says nothing about colour."""


def restored(pixels: Pixels) -> Pixels:
    """Smooths the ripples, and sharpens the edges of colours, which are stored at half the resolution.

    Near an edge, colour changes in step with brightness, which is stored in full. That is the guided filter of He, Sun
    and Tang (2010).
    """
    luma, *chroma = cv2.split(cv2.cvtColor(pixels, cv2.COLOR_RGB2YCrCb))
    is_rippled = cv2.morphologyEx(luma, cv2.MORPH_GRADIENT, np.ones(BLOCKS, np.uint8)) > SHARP
    luma = np.where(is_rippled, cv2.bilateralFilter(luma, 5, RIPPLE, 3), luma)
    size = luma.shape[::-1]
    guide = cv2.GaussianBlur(_halved(luma), (3, 3), 0.6)
    mean = cv2.blur(guide, WINDOW)
    variance = cv2.blur(guide * guide, WINDOW) - mean * mean + FLAT_VARIANCE
    channels = [luma]
    for channel in map(_halved, chroma):
        slope = (cv2.blur(guide * channel, WINDOW) - mean * cv2.blur(channel, WINDOW)) / variance
        sharp = cv2.resize(slope, size)
        sharp *= luma
        sharp += cv2.resize(cv2.bilateralFilter(channel - slope * guide, 3, RIPPLE, 3), size)
        channels.append(cv2.convertScaleAbs(sharp))
    return np.asarray(cv2.cvtColor(cv2.merge(channels), cv2.COLOR_YCrCb2RGB), np.uint8)


def _halved(channel: np.ndarray) -> np.ndarray:
    return cv2.resize(channel, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA).astype(np.float32)
