"""The pages and screenshots in a folder, and the files that each needs."""

import os
from pathlib import Path

from uxgauge.batch.assets import LARGEST_JOB, assets_of, is_within
from uxgauge.batch.jobs import Files
from uxgauge.model.addresses import HTML_SUFFIXES
from uxgauge.model.errors import InputError
from uxgauge.readers.gallery import IMAGE_SUFFIXES
from uxgauge.readers.shots import tree_beside
from uxgauge.readers.text import read_bytes
from uxgauge.runfolder import is_run


def find_inputs(folder: Path) -> list[Path]:
    """At any depth. An image that a page uses is no input, nor is anything hidden or in a run folder."""
    if not folder.is_dir():
        raise InputError(f"{folder} is not a folder.")
    files: list[Path] = []
    for root, folders, names in os.walk(folder):
        folders[:] = sorted(
            name for name in folders if not (name.startswith(".") or name == "node_modules" or is_run(Path(root, name)))
        )
        files += [Path(root, name) for name in sorted(names) if not name.startswith(".")]
    pages = [file for file in files if file.suffix.lower() in HTML_SUFFIXES]
    images = {file for file in files if file.suffix.lower() in IMAGE_SUFFIXES}
    for page in pages if images else ():
        images.difference_update(assets_of(page, folder).values())
    if not (pages or images):
        raise InputError(f"{folder} has no HTML page and no PNG, JPEG or WebP image.")
    return sorted([*pages, *images])


def files_of(path: Path, root: Path | None = None) -> Files:
    """A page's files are named from ``root``, the batch's folder. By default that is the page's own."""
    if path.suffix.lower() in HTML_SUFFIXES:
        needed = assets_of(path, root := root or path.parent)
    else:
        needed, root = {each: each for each in (path, tree_beside(path)) if each}, path.parent
    if not all(is_within(each, root) for each in needed.values()):
        raise InputError("It is not a file within its folder: it may be a link to another place.")
    if sum(each.stat().st_size for each in needed.values()) > LARGEST_JOB:
        raise InputError(f"With the files that it names, it is over the limit of {LARGEST_JOB // 10**6} MB.")
    return tuple((place.relative_to(root).as_posix(), read_bytes(file)) for place, file in needed.items())
