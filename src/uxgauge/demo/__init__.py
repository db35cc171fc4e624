"""Wren, a small chat app for a coding agent, and a flawed variant of it."""

from pathlib import Path

SCENARIOS = ("empty", "short", "tool", "long", "code")


def pages(*, flawed: bool = False) -> list[Path]:
    """The app's page for each scenario."""
    return [Path(__file__).parent / ("flawed" if flawed else "good") / f"{name}.html" for name in SCENARIOS]
