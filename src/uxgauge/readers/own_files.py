"""Tells the files that uxgauge wrote into a run folder from those that its user put there."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path, PurePosixPath

from msgspec import Struct

from uxgauge import runfolder
from uxgauge.config.plan import slug
from uxgauge.model.errors import InputError
from uxgauge.readers.text import decode_json
from uxgauge.runfolder import RunFolder

_LATER = re.compile(
    "|".join(map(re.escape, (runfolder.REWARD, runfolder.FINDINGS, runfolder.REPORT, runfolder.COMPARISON)))
    + rf"|{runfolder.EXCERPTS}/[0-9a-f]{{16}}\.txt"
)
"""What scoring, checking and comparing may add to a run at any time."""

_OF_A_CELL = (
    rf"{runfolder.SCREENSHOTS}/(.+)\.png",
    rf"{runfolder.SNAPSHOTS}/(?:axe|tree)-(.+)\.json",
    rf"{runfolder.SCREENS}/(.+?)(?:-keyboard|-sources)?\.json",
    rf"{runfolder.VIEWS}/(.+)/(?:(?:at-\d+|spaced|keyboard|dialog)-)?\d+(?:-bare)?\.png",
)
_OF_A_FLOW = (
    rf"{runfolder.SCREENSHOTS}/(.+)_(?:\d\d+|end)\.png",
    rf"{runfolder.SNAPSHOTS}/(.+)_(?:\d\d+|end)\.json",
    rf"{runfolder.VIEWS}/(.+)/dialog-\d+\.png",
)
_FLOW_NAME = "flows."


class _Cell(Struct):
    shot: str
    screen: str
    tree: str | None = None


class _Failure(Struct):
    cell: str


class _Flow(Struct):
    name: str
    device: str


class _Names(Struct):
    """The part of a manifest that names files, which is read even where the rest cannot be."""

    files: tuple[str, ...] | None = None
    flows: str | None = None
    source: str | None = None
    cells: tuple[_Cell, ...] = ()
    failures: tuple[_Failure, ...] = ()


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
    own = {*(_unlisted(folder, names, present) if names.files is None else names.files), names.flows, names.source}
    if runfolder.FIXES in own:
        own.update(f"{runfolder.FIXED}/{path}" for path in own_files(root / runfolder.FIXED))
    return [runfolder.MANIFEST, *(path for path in present if path in own or _LATER.fullmatch(path))]


def _unlisted(folder: RunFolder, names: _Names, present: list[str]) -> Iterator[str]:
    """Where a manifest has no list, the files are known by the names of its cells and flows, failed ones too."""
    yield runfolder.CONSOLE
    yield from filter(None, (path for each in names.cells for path in (each.shot, each.screen, each.tree)))
    if runfolder.FIXES in present:
        yield from (runfolder.FIXES, runfolder.FIXES_CSS, runfolder.FIXES_PATCH)
    cells, flows = {PurePosixPath(each.shot).stem for each in names.cells}, list[_Flow]()
    with suppress(InputError):
        flows += decode_json(folder.read(names.flows), list[_Flow], folder.root) if names.flows else ()
    for failure in names.failures:
        device, _, rest = failure.cell.partition("/")
        if rest.startswith(_FLOW_NAME):
            flows.append(_Flow(rest.removeprefix(_FLOW_NAME), device))
        scenario, *setup = rest.rsplit("/", 2)
        cells.add("_".join((slug(scenario), slug(device), *setup)))
    walks = {f"{kind}_{slug(each.name)}_{slug(each.device)}" for each in flows for kind in ("flow", "onboarding")}
    for stems, patterns in ((cells, _OF_A_CELL), (walks, _OF_A_FLOW)):
        matches = (re.fullmatch(pattern, path) for pattern in patterns for path in present)
        yield from (match[0] for match in matches if match and match[1] in stems)
