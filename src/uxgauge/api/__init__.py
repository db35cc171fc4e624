"""Capture, check and score, as functions. The browser and NumPy are imported only by the calls that need them."""

from uxgauge.api.capturing import CaptureOptions, capture
from uxgauge.api.checking import check
from uxgauge.api.progress import Progress
from uxgauge.api.scoring import Run, audit, score

__all__ = ["CaptureOptions", "Progress", "Run", "audit", "capture", "check", "score"]
