"""How a long call tells its caller where it is."""

from collections.abc import Callable
from itertools import count

Progress = Callable[[str, str, int, int], None]
"""Hears of each cell or flow as it begins: the stage, its name, how many are done, and how many there are."""


def counting(stage: str, total: int, progress: Progress | None) -> Callable[[str], None]:
    done = count()
    return lambda what: progress(stage, what, next(done), total) if progress else None
