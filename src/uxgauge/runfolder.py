"""The run folder: its layout, its manifest, and writes that never leave half a file."""

from __future__ import annotations

import os
import re
import secrets
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from itertools import count
from os import PathLike
from pathlib import Path

import msgspec
from msgspec import Struct, field

from uxgauge import transaction
from uxgauge.model.crawl import Crawl, Unmeasured
from uxgauge.model.errors import InputError
from uxgauge.model.links import DeadLink
from uxgauge.model.scores import Failure, Waiver
from uxgauge.model.screen import Cell, ScenarioKind

FORMAT = 1
LARGEST_FILE = 200_000_000
RUNS = Path(".uxgauge", "runs")

MANIFEST = "manifest.json"
CONSOLE = "console.log"
FINDINGS = "findings.jsonl"
REWARD = "reward.json"
REPORT = "report.html"
COMPARISON = "comparison.html"
FIXES, FIXES_CSS, FIXES_PATCH = "fixes.json", "fixes.css", "fixes.patch"
FIXED = "fixed"
FLOWS = "flows.json"
SOURCE = "source.json"
SCREENSHOTS = "screenshots"
SNAPSHOTS = "ax-snapshots"
SCREENS = "screens"
VIEWS = "views"
SCORES = "scores"
EXCERPTS = "source-excerpts"
CANDIDATE, EARLIER = "candidate", "earlier"
"""Within a run folder: a new run that may not replace it, and the whole run that a failed one took the place of."""
ASIDE = ".uxgauge-aside"
"""Marks those two, so that a run which the user has given such a name is not taken for one."""
STAGING = ".capturing-"
UNFINISHED = ".unfinished-crawl"
_START = 4096


class StoredCell(Struct, frozen=True, kw_only=True):
    """One captured cell. Paths are relative to the run folder and use forward slashes."""

    cell: Cell
    kind: ScenarioKind = "content"
    shot: str
    screen: str
    tree: str | None = None
    keyboard: str | None = None
    """The same file for all the cells of a scenario."""
    sources: str | None = None
    dead_links: tuple[DeadLink, ...] | None = None
    """None unless a crawl has checked its page's links."""
    runtime: dict[str, float] | None = None
    notes: tuple[str, ...] = ()
    selected: dict[str, list[str]] = field(default_factory=dict)
    """For each waiver's selector, the locators of the elements within it."""
    file: str | None = None
    """The stem of the user's screenshot, where the cell is named after its path."""
    id_scope: str = ""
    """Goes into the ids of its defects, so that no two screenshots of different screens share one."""


class Manifest(Struct, frozen=True, kw_only=True):
    uxgauge: str
    """The version that wrote the folder."""
    format: int = FORMAT
    run_id: str
    captured_at: str
    site: str = ""
    """What was captured: a host, an app, or the name of a file or folder."""
    project: str | None = None
    """The folder at which the paths of sources start, from the root of its Git repository, if it lies in one."""
    browser: str = ""
    cells: tuple[StoredCell, ...]
    flows: str | None = None
    source: str | None = None
    files: tuple[str, ...] | None = None
    """What uxgauge wrote, apart from this file and the results. Any other file in the folder is the user's."""
    waivers: tuple[Waiver, ...] = ()
    weights: dict[str, float] = field(default_factory=dict)
    failures: tuple[Failure, ...] = ()
    primaries: dict[str, str] = field(default_factory=dict)
    """The main action of each scenario for which the config names one."""
    former_names: dict[str, str] = field(default_factory=dict)
    """See ``upgrade.cells``."""
    crawl: Crawl | None = None
    unmeasured: Unmeasured = Unmeasured()
    held_back: int = 0
    """How many writes the guard held back. That can vary with timing, so it is not in ``reward.json``."""
    reused: tuple[str, ...] = ()
    """The scenarios that had not changed, and whose facts are those of an earlier run."""


class _Stamp(Struct):
    uxgauge: str
    format: int
    files: frozenset[str] | None = None


@dataclass(frozen=True)
class RunFolder:
    root: Path

    @classmethod
    def open(cls, name: str | PathLike[str]) -> RunFolder:
        """The run at this path. ``latest`` and ``previous`` name the runs under ``.uxgauge/runs``."""
        path = Path(name)
        if (back := {"latest": 1, "previous": 2}.get(str(name))) and not (path / MANIFEST).is_file():
            runs = sorted(manifest.parent for manifest in RUNS.glob(f"*/{MANIFEST}"))
            if len(runs) < back:
                raise InputError(f"There is no {name} run under {RUNS}. Make one with `uxgauge audit`.")
            path = runs[-back]
        if not path.is_dir():
            raise InputError(f"{name} is not a run folder: {'it is a file' if path.exists() else 'it does not exist'}.")
        transaction.recover(path)
        return cls(path)

    def path(self, relative: str) -> Path:
        """The place of a file that the run names. It cannot lie outside the folder."""
        path = self.root / relative
        if "\0" in relative or not path.resolve().is_relative_to(self.root.resolve()):
            raise InputError(f"{self.root}: the path {relative!r} leads outside the run folder.")
        return path

    def files(self, subfolder: str, *suffixes: str) -> list[str]:
        """The files at any depth of a subfolder that end, in any letter case, in a suffix. Hidden ones are left out."""
        found = (path.relative_to(self.root) for path in (self.root / subfolder).rglob("*") if not path.is_dir())
        wanted = (path for path in found if path.suffix.lower() in suffixes and not path.name.startswith("."))
        return self.without_users(sorted(path.as_posix() for path in wanted))

    def without_users(self, paths: list[str]) -> list[str]:
        """Leaves out the files that the user has added to a run of uxgauge's, so that they change no result."""
        stamp = _stamp(self.root)
        return paths if stamp is None or stamp.files is None else [path for path in paths if path in stamp.files]

    def read(self, relative: str) -> bytes:
        try:
            if self.path(relative).stat().st_size > LARGEST_FILE:
                raise InputError(f"{self.root / relative} is larger than the limit of {LARGEST_FILE // 10**6} MB.")
            return self.path(relative).read_bytes()
        except OSError as error:
            raise InputError(f"Cannot read {self.root / relative}: {error.strerror}.") from error

    def write(self, relative: str, data: bytes) -> str:
        """Writes the file whole or not at all, and returns ``relative``."""
        path = self.path(relative)
        partial = path.with_name(f".{path.name}.{secrets.token_hex(4)}.partial")
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            partial.write_bytes(data)
            partial.replace(path)
        except OSError as error:
            raise InputError(f"Cannot write {path}: {error.strerror}.") from error
        finally:
            with suppress(OSError):
                partial.unlink()
        return relative

    def write_over_own(self, relative: str, data: bytes, marker: bytes) -> str | None:
        """For a folder that others write to too. A file without ``marker`` near its start is theirs, and is renamed.

        Returns a sentence that says so.
        """
        path, kept = self.path(relative), None
        try:
            if path.is_file():
                with path.open("rb") as file:
                    start = file.read(_START)
                if start and marker not in start:
                    kept = kept_note(path, path.rename(kept_name(path)))
        except OSError as error:
            raise InputError(f"Cannot write {path}: {error.strerror}.") from error
        self.write(relative, data)
        return kept

    def write_json(self, relative: str, value: object, *, indent: bool = False) -> str:
        data = msgspec.json.encode(value)
        return self.write(relative, (msgspec.json.format(data, indent=2) if indent else data) + b"\n")


def page_record(slug: str) -> str:
    return f"pages/{slug}.json"


def time_stamp(moment: datetime) -> str:
    return f"{moment:%Y-%m-%dT%H:%M:%SZ}"


def new_run_id() -> str:
    """An id that sorts by time and differs between processes."""
    return f"{datetime.now(UTC):%Y%m%d-%H%M%S-%f}-{os.getpid()}"


def destination(out: str | PathLike[str] | None, run_id: str) -> Path:
    """Where a new run will go. Refuses a folder that holds anything but an earlier run."""
    if out is None:
        return RUNS / run_id
    path = Path(out)
    if path.exists() and not (path.is_dir() and (is_run(path) or _is_empty(path) or _is_between_runs(path))):
        raise InputError(f"{path} exists and is not a run folder, so it was left alone. Give --out a new folder.")
    return path


def kept_name(path: Path) -> Path:
    """A free name beside a file of the user's, for when uxgauge needs its own."""
    names = (f"{path.stem}.kept{f'-{number}' * (number > 1)}{path.suffix}" for number in count(1))
    return next(each for each in map(path.with_name, names) if not os.path.lexists(each))


def kept_note(path: Path, kept: Path) -> str:
    return f"{path} was not written by uxgauge, which needs that name. It is now {kept}."


def runs_aside(root: Path, name: str) -> list[Path]:
    """Those that uxgauge has put aside under ``CANDIDATE`` or ``EARLIER``, with or without a number, in order."""
    found = (marker.parent for marker in root.glob(f"{name}*/{ASIDE}"))
    own = (run for run in found if re.fullmatch(rf"{name}(-\d+)?", run.name) and not run.is_symlink())
    return sorted(own, key=lambda run: (len(run.name), run.name))


def _is_between_runs(folder: Path) -> bool:
    return transaction.is_unfinished(folder) or bool(runs_aside(folder, EARLIER))


def _is_empty(folder: Path) -> bool:
    return all(entry.name.startswith((STAGING, UNFINISHED, transaction.LOCK)) for entry in folder.iterdir())


def is_run(folder: Path) -> bool:
    """Web apps have a ``manifest.json`` too, so the name alone proves nothing."""
    return _stamp(folder) is not None


def _stamp(folder: Path) -> _Stamp | None:
    try:
        return msgspec.json.decode((folder / MANIFEST).read_bytes(), type=_Stamp)
    except (OSError, ValueError, msgspec.MsgspecError):
        return None
