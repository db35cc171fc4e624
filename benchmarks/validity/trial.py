"""What a run of the benchmark was asked for, and how it prints a figure."""

import random
from collections.abc import Iterable, Sequence
from itertools import chain, islice, zip_longest
from pathlib import Path
from typing import TypeVar

from msgspec import Struct

from validity.corpus import Page
from validity.subject import Subject

AT_REST = {"perf": False, "offline": True, "explore": False, "variants": False}
"""The options of a capture that only looks at the page as it loads."""
P = TypeVar("P")


class Trial(Struct, frozen=True, kw_only=True):
    work: Path
    pages: tuple[Page, ...]
    sample: int
    seed: int
    jobs: int
    held_out: bool = False
    subject_set: str = "first"
    subjects: tuple[Subject, ...] = ()
    recapture: bool = False
    pattern: str = "*"

    def drawn(self, edits: Iterable[str], pages: Sequence[P]) -> list[tuple[str, P]]:
        """Pairs of an edit and a page, with each edit used equally often. A larger sample contains a smaller one."""
        chance, names = random.Random(self.seed), list(edits)
        chance.shuffle(names)
        columns = [
            [(name, page) for page in random.Random(f"{self.seed} {name}").sample(pages, len(pages))] for name in names
        ]
        return list(islice(filter(None, chain.from_iterable(zip_longest(*columns))), self.sample))


def reaches(what: str, results: Sequence[bool], target: float = 1) -> bool:
    """Prints how many of the results are true, and says whether that is at least the target's share."""
    share = f", {sum(results) / len(results):.1%}" if results else ""
    print(f"  {what}: {sum(results)} of {len(results)}{share} (target: {target:.0%})")
    return sum(results) >= target * len(results)
