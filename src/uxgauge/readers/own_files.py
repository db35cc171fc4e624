"""Tells the files that uxgauge wrote into a run folder from those that its user put there."""

import os
import re
from contextlib import suppress
from pathlib import Path

from msgspec import Struct

from uxgauge import runfolder
from uxgauge.model.errors import InputError
from uxgauge.readers.text import decode_json
from uxgauge.runfolder import RunFolder
from uxgauge.upgrade.files import files_by_name

_LATER = re.compile(
    "|".join(map(re.escape, (runfolder.REWARD, runfolder.FINDINGS, runfolder.REPORT, runfolder.COMPARISON)))
    + rf"|{runfolder.EXCERPTS}/[0-9a-f]{{16}}\.txt"
)
"""What scoring, checking and comparing may add to a run at any time."""


class _Names(Struct):
    """The part of a manifest that names files, which is read even where the rest cannot be."""

    files: tuple[str, ...] | None = None
    flows: str | None = None
    source: str | None = None


def all_files(root: Path) -> list[str]:
    """Relative to ``root``, at any depth. A link counts as a file, and is not followed."""
    return sorted(
        Path(place, name).relative_to(root).as_posix()
        for place, folders, names in os.walk(root)
        for name in (*names, *(each for each in folders if Path(place, each).is_symlink()))
    )


def to_list(root: Path) -> list[str]:
    """The manifest's ``files``, for a folder that only uxgauge has written to."""
    return [path for path in all_files(root) if path != runfolder.MANIFEST and not _LATER.fullmatch(path)]


def own_files(root: Path) -> list[str]:
    """The manifest comes first. A folder that is no run has none."""
    if not runfolder.is_run(root):
        return []
    folder, present, names = RunFolder(root), all_files(root), _Names()
    with suppress(InputError):
        names = decode_json(folder.read(runfolder.MANIFEST), _Names, root)
    own = {*(files_by_name(folder, present) if names.files is None else names.files), names.flows, names.source}
    if runfolder.FIXES in own:
        own.update(f"{runfolder.FIXED}/{path}" for path in own_files(root / runfolder.FIXED))
    return [runfolder.MANIFEST, *(path for path in present if path in own or _LATER.fullmatch(path))]
