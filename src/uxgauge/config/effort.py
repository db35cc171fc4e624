"""What a capture may use to save time. None of it changes a result."""

from dataclasses import dataclass
from pathlib import Path

from uxgauge.model.errors import InputError


@dataclass(frozen=True, kw_only=True)
class Effort:
    reuses: bool = True
    earlier: tuple[Path, ...] = ()
    """Run folders from which unchanged pages are taken."""
    unfinished: Path | None = None
    """Where a crawl keeps each finished page until the run has ended."""
    jobs: int | None = 1
    """How many pages of a crawl are measured at once. None for as many as the machine or the cluster allows."""
    scheduler: str | None = None

    def __post_init__(self) -> None:
        check_jobs(self.jobs)


def check_jobs(jobs: int | None) -> None:
    if jobs is not None and not (type(jobs) is int and 1 <= jobs <= 10_000):
        raise InputError(f"--jobs must be from 1 to 10,000, not {jobs}.")
