"""Wren, a small chat app for a coding agent, and a flawed variant of it."""

from pathlib import Path


def config(*, flawed: bool = False) -> Path:
    return Path(__file__).parent / ("flawed.toml" if flawed else "good.toml")
