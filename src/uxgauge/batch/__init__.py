"""Scores many pages and screenshots, each on its own, on this computer or on a Dask cluster."""

from uxgauge.batch.jobs import Line, Settings
from uxgauge.batch.runner import Summary, run_batch

__all__ = ["Line", "Settings", "Summary", "run_batch"]
