"""Changes a folder wholly or not at all: one process at a time, by renames that can be undone after a kill."""

from __future__ import annotations

import json
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from uxgauge.model.errors import InputError

LOCK = ".uxgauge-lock"
JOURNAL = ".uxgauge-journal"

Move = Callable[[Path, Path], None]


@contextmanager
def claimed(folder: Path) -> Iterator[None]:
    """The folder exists while the block runs. The system frees the lock of a process that is killed."""
    from filelock import FileLock, Timeout

    created, lock = not folder.exists(), FileLock(folder / LOCK, timeout=0)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with suppress(NotImplementedError):  # some network file systems have no locks
            lock.acquire()
    except Timeout as error:
        raise InputError(f"Another uxgauge is writing to {folder}. Wait for it, or give --out a new folder.") from error
    except OSError as error:
        raise InputError(f"Cannot write to {folder}: {error.strerror}.") from error
    try:
        _undo(folder)
        yield
    finally:
        with suppress(OSError):  # first, so that no one locks a file that is about to go; Windows deletes on release
            (folder / LOCK).unlink()
        lock.release()
        with suppress(OSError):
            if created:
                folder.rmdir()


def is_unfinished(folder: Path) -> bool:
    return os.path.lexists(folder / JOURNAL)


def recover(folder: Path) -> None:
    """Undoes the moves of a process that was killed among them."""
    if is_unfinished(folder):
        with claimed(folder):
            pass


@contextmanager
def moving(folder: Path) -> Iterator[Move]:
    """Gives a function that moves a path within the folder to a free place. An error undoes all the moves."""
    try:
        with (folder / JOURNAL).open("w", encoding="ascii") as journal:

            def move(source: Path, target: Path) -> None:
                print(json.dumps([each.relative_to(folder).as_posix() for each in (source, target)]), file=journal)
                journal.flush()
                _rename(source, target, folder)

            yield move
        (folder / JOURNAL).unlink()
    finally:
        _undo(folder)


def _undo(folder: Path) -> None:
    """It may itself be killed, and run again."""
    if not is_unfinished(folder):
        return
    journal = folder / JOURNAL
    try:
        *lines, _ = journal.read_bytes().split(b"\n")  # a line without its end names a move that had not begun
        moves = [(folder / source, folder / target) for source, target in map(json.loads, lines)]
        for source, target in reversed(moves):
            if not (_is_within(source, folder) and _is_within(target, folder)):
                raise ValueError("a path leads outside the folder")
            if os.path.lexists(target) and not os.path.lexists(source):
                _rename(target, source, folder)
            else:
                _prune(target.parent, folder)
        journal.unlink()
    except (ValueError, TypeError) as error:
        raise InputError(f"{journal} is damaged, so {folder} was left alone: {error}.") from error
    except OSError as error:
        raise InputError(f"Cannot put the earlier run back into {folder}: {error.strerror}.") from error


def _is_within(path: Path, folder: Path) -> bool:
    return path.name != ".." and path.parent.resolve().is_relative_to(folder.resolve())


def _rename(source: Path, target: Path, folder: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    source.rename(target)
    _prune(source.parent, folder)


def _prune(emptied: Path, folder: Path) -> None:
    with suppress(OSError):
        while emptied != folder:
            emptied.rmdir()
            emptied = emptied.parent
