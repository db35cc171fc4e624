"""How a long call tells its caller where it is."""

from collections.abc import Callable

Progress = Callable[[str, str, int, int], None]
"""Hears of each cell or flow as it begins: the stage, its name, how many are done, and how many there are.

In a crawl, the total covers the pages that have been found so far.
"""


class Stage:
    """Counts the steps of one stage of the work."""

    def __init__(self, name: str, total: int, progress: Progress | None) -> None:
        self._name, self._total, self._progress, self._begun = name, total, progress, 0

    def begin(self, what: str) -> None:
        self._begun += 1
        if self._progress:
            self._progress(self._name, what, self._begun - 1, max(self._total, self._begun))

    def expect(self, steps: int) -> None:
        """So many steps have not begun yet."""
        self._total = self._begun + steps
