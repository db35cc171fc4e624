"""What travels between a batch and its workers. A job carries its files, since a worker may share no disk."""

import hashlib

import msgspec
from msgspec import Struct, field
from msgspec.structs import force_setattr

from uxgauge.api.reference import Reference
from uxgauge.config.plan import DEFAULT_TIMEOUT

Files = tuple[tuple[str, bytes], ...]
"""Relative paths with their content."""


class Settings(Struct, frozen=True, kw_only=True):
    devices: tuple[str, ...] = ("iPhone 17",)
    themes: tuple[str, ...] = ()
    text_sizes: tuple[str, ...] = ()
    timeout: float = DEFAULT_TIMEOUT
    keyboard: bool = True
    explore: bool = False
    variants: bool = False

    def __post_init__(self) -> None:
        force_setattr(self, "timeout", float(self.timeout))  # 4 and 4.0 must give one digest


class Job(Struct, frozen=True, kw_only=True):
    input: str
    files: Files
    """The page or the image first, then what it needs."""
    settings: Settings
    scorers: tuple[Files, ...]
    """The modules in each folder of further scorers."""
    version: str
    reference: Reference | None = None

    @property
    def digest(self) -> str:
        return hashlib.sha256(msgspec.msgpack.encode(self)).hexdigest()[:16]


class Line(Struct, frozen=True, kw_only=True):
    """One line of ``results.jsonl``."""

    input: str
    reward: float = 0.0
    weighted_mean: float | None = None
    intact: float = 1.0
    error: str | None = None
    by_category: dict[str, float] = field(default_factory=dict)
    digest: str = ""
    """Of the files and the settings, by which a rerun knows that the line still holds."""
    missing: tuple[str, ...] = ()
    """The files that the page asked for and did not get, as paths from the batch's folder."""
