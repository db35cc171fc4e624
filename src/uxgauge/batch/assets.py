"""Finds the files that a page names, and those that they name in turn. Links to other pages are not followed."""

import html
import os
import re
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path
from urllib.parse import unquote

from uxgauge.model.addresses import HTML_SUFFIXES
from uxgauge.model.errors import InputError
from uxgauge.model.text import decode_text
from uxgauge.readers.text import read_bytes

LARGEST_JOB = 50_000_000
_REFERENCES = [
    *(re.compile(rf"""(?<={mark})[^{mark}<>\n?#]{{1,300}}\.\w{{1,12}}(?=[{mark}?#])""") for mark in "\"'"),
    re.compile(r"""(?<![^\s"'`(=,])[^\s"'`()<>=,;?#]{1,300}\.[A-Za-z0-9]{1,5}(?![\w/.])"""),
    re.compile(r"""\b(?:href|src)\s*=\s*["']?([^\s"'<>?#]{1,300})""", re.IGNORECASE),
    re.compile(r"""\burl\(\s*["']?((?:\\.|[^\\"'()?#\n]){1,300})""", re.IGNORECASE),
]
"""In quotes, as a bare word, in an attribute, and in CSS. What names no file does no harm."""
_NAMES_OTHERS = (*HTML_SUFFIXES, ".css", ".js", ".mjs", ".json", ".svg")
_BASE = re.compile(r"""<base\s[^>]*?\bhref\s*=\s*["']?([^\s"'>?#]*/)""", re.IGNORECASE)
_LINK = re.compile(r"<a\s[^>]*>|data:[\w/+.-]+;base64,[\w+/=]*", re.IGNORECASE)


def assets_of(page: Path, root: Path) -> dict[Path, Path]:
    """The page and its files under ``root``: where the browser will ask for each, and where it is."""
    found = {page: page}
    waiting = [page] if is_within(page, root) else []
    while waiting:
        file = found[place := waiting.pop()]
        for name in _names_in(file, file.stat().st_mtime_ns) if file.suffix.lower() in _NAMES_OTHERS else ():
            for asked, other in _places(name, place, file, page, root):
                visible = _is_visible(asked, root) and _is_visible(other, root)
                if asked not in found and visible and is_within(other, root):
                    found[asked] = other
                    waiting.append(asked)
    return found


def _places(name: str, place: Path, file: Path, page: Path, root: Path) -> Iterator[tuple[Path, Path]]:
    """A batch may hold several sites, so a path from the root is looked for in each folder above the page."""
    if name.startswith("/"):
        for site in (folder for folder in page.parents if folder.is_relative_to(root)):
            yield _joined(root, name.lstrip("/")), _joined(site, name.lstrip("/"))
        return
    for asked, real in ((place.parent, file.parent), (page.parent, page.parent)):
        yield _joined(asked, name), _joined(real, name)


def _joined(folder: Path, name: str) -> Path:
    return Path(os.path.normpath(folder / name))


def _is_visible(path: Path, root: Path) -> bool:
    return path.is_relative_to(root) and not any(step.startswith(".") for step in path.relative_to(root).parts)


def is_within(path: Path, folder: Path) -> bool:
    try:
        return path.is_file() and path.resolve().is_relative_to(folder.resolve())
    except (OSError, ValueError, RuntimeError):
        return False


@lru_cache(maxsize=64)
def _names_in(file: Path, changed: int) -> list[str]:
    try:
        text = _LINK.sub("", decode_text(read_bytes(file, LARGEST_JOB)))
    except InputError:  # it is reported when the job is made
        return []
    names = {name.strip() for pattern in _REFERENCES for name in pattern.findall(text) if "://" not in name}
    if base := _BASE.search(text):
        names |= {base[1] + name for name in names if not name.startswith("/")}
    return sorted({unquote(html.unescape(re.sub(r"\\(\W)", r"\1", name))) for name in names})
