"""Copies a project, so that its own server can run patched files while the user's stay as they are."""

import os
import shutil
from collections.abc import Collection, Iterator
from pathlib import Path

from uxgauge.model.errors import MeasureError

MOST_BYTES = 4_000_000_000
_LEFT_OUT = frozenset({".git", ".hg", ".uxgauge"})


def copy_project(project: Path, into: Path, *, without: Collection[Path] = ()) -> Path:
    """The project's place in the copy. No file is shared, since a server writes its caches into ``node_modules``.

    A package of a workspace is copied with the whole workspace, which has what it depends on.
    """
    project = project.resolve()
    top = _workspace(project)
    copy = into / top.name
    try:
        entries = list(_entries(top, {each.resolve() for each in without} | {into.resolve()}))
        if (size := sum(each.lstat().st_size for each in entries)) > MOST_BYTES:
            raise MeasureError(f"It has {size / 1e9:.1f} GB, and at most {MOST_BYTES / 1e9:g} GB are copied.")
        copy.mkdir(parents=True)
        for each in entries:
            _copy(each, copy / each.relative_to(top), top, copy)
    except OSError as error:
        raise MeasureError(f"{error.strerror}: {error.filename}.") from error
    return copy / project.relative_to(top)


def _workspace(project: Path) -> Path:
    """The outermost folder with installed packages, within the project's repository."""
    around = [project, *project.parents]
    repository = next((at for at, each in enumerate(around) if (each / ".git").exists()), 0)
    return next((each for each in around[repository::-1] if (each / "node_modules").is_dir()), project)


def _entries(folder: Path, without: Collection[Path]) -> Iterator[Path]:
    """A folder comes before what it holds."""
    for each in sorted(folder.iterdir()):
        if each.name not in _LEFT_OUT and each not in without:
            yield each
            yield from _entries(each, without) if _is_folder(each) else ()


def _is_folder(path: Path) -> bool:
    """A link that stands for the installed packages is followed, or the caches in them would be the user's."""
    is_shared = path.name == "node_modules" and "node_modules" not in path.parent.parts
    return path.is_dir() and (is_shared or not path.is_symlink())


def _copy(source: Path, target: Path, top: Path, copy: Path) -> None:
    if _is_folder(source):
        target.mkdir()
    elif source.is_symlink():
        written = source.readlink()
        real = Path(os.path.normpath(source.parent / written))
        target.symlink_to(copy / real.relative_to(top) if real.is_relative_to(top) else real, source.is_dir())
    elif source.is_file():
        shutil.copy2(source, target)
