"""The command line."""

from uxgauge.cli.app import main

__all__ = ["main"]
