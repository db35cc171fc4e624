"""Computes a measure once for each screen, however many scorers ask for it."""

from collections.abc import Callable
from functools import wraps
from typing import TypeVar

from uxgauge.model.screen import Screen

T = TypeVar("T")


def per_screen(measure: Callable[[Screen], T]) -> Callable[[Screen], T]:
    @wraps(measure)
    def remembered(screen: Screen) -> T:
        if measure not in screen.memo:
            screen.memo[measure] = measure(screen)
        result: T = screen.memo[measure]
        return result

    return remembered
