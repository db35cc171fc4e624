"""The pages and screenshots in a folder, and the files that each needs."""

import os
import re
from functools import lru_cache
from pathlib import Path
from urllib.parse import unquote

from uxgauge.batch.jobs import Files
from uxgauge.config.targets import HTML_SUFFIXES
from uxgauge.model.errors import InputError
from uxgauge.readers.gallery import IMAGE_SUFFIXES
from uxgauge.readers.shots import tree_beside
from uxgauge.readers.text import decode_text, read_bytes
from uxgauge.runfolder import is_run

LARGEST_JOB = 50_000_000
_REFERENCE = re.compile(
    r"""(?<=["'])[^"'<>\n?#,()]{1,300}\.\w{1,5}(?=["'?#])"""
    r"""|(?<![^\s"'`(=,])[^\s"'`()<>=,;?#]{1,300}\.[A-Za-z0-9]{1,5}(?![\w/.])"""
)
_NAMES_OTHERS = (*HTML_SUFFIXES, ".css", ".js", ".mjs", ".json", ".svg")
_LINK = re.compile(r"<a\s[^>]*>|data:[\w/+.-]+;base64,[\w+/=]*", re.IGNORECASE)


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
        images.difference_update(_needed(page))
    if not (pages or images):
        raise InputError(f"{folder} has no HTML page and no PNG, JPEG or WebP image.")
    return sorted([*pages, *images])


def files_of(path: Path) -> Files:
    needed = _needed(path) if path.suffix.lower() in HTML_SUFFIXES else [path, *filter(None, [tree_beside(path)])]
    if not all(_is_within(each, path.parent) for each in needed):
        raise InputError("It is not a file within its folder: it may be a link to another place.")
    if sum(each.stat().st_size for each in needed) > LARGEST_JOB:
        raise InputError(f"With the files that it names, it is over the limit of {LARGEST_JOB // 10**6} MB.")
    return tuple((each.relative_to(path.parent).as_posix(), read_bytes(each)) for each in needed)


def _is_within(path: Path, folder: Path) -> bool:
    try:
        return path.is_file() and path.resolve().is_relative_to(folder.resolve())
    except (OSError, ValueError, RuntimeError):
        return False


def _needed(page: Path) -> list[Path]:
    """The page, and each file under its folder that it names, or that such a file names. Links are not followed."""
    home, found = page.parent, {page: None}
    waiting = [page] if _is_within(page, home) else []
    while waiting:
        file = waiting.pop()
        for name in _names_in(file, file.stat().st_mtime_ns) if file.suffix.lower() in _NAMES_OTHERS else ():
            for base in dict.fromkeys((file.parent, home)):
                other = Path(os.path.normpath(base / name))
                hidden = other.is_relative_to(home) and any(
                    step.startswith(".") for step in other.relative_to(home).parts
                )
                if other not in found and other.is_relative_to(home) and not hidden and _is_within(other, home):
                    found[other] = None
                    waiting.append(other)
    return list(found)


@lru_cache(maxsize=64)
def _names_in(file: Path, changed: int) -> list[str]:
    try:
        text = _LINK.sub("", decode_text(read_bytes(file, LARGEST_JOB)))
    except InputError:  # it is reported when the job is made
        return []
    return sorted({unquote(name).lstrip("/") for name in _REFERENCE.findall(text) if "://" not in name})
