"""Finds the top folder of the site that a single page belongs to, by the files that the page asks for."""

import html
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path
from stat import S_ISVTX
from urllib.parse import unquote

from uxgauge.capture.web.browser.base_path import COMMENT, MOST_ADDRESSES, base_of
from uxgauge.model.errors import InputError
from uxgauge.readers.text import decode_text, read_bytes

MOST_FILES_READ = 20
_NAME = (
    r"""(?<=")[^"<>\n?#,]{1,300}\.\w{2,5}(?=["?#])|(?<=')[^'<>\n?#,]{1,300}\.\w{2,5}(?=['?#])"""
    r"""|(?<=[\s"'(=,])[^\s"'`()<>=,;?#]{1,300}\.\w{2,5}(?![\w/.])"""
)
"""In quotes, where it may have spaces, or as a bare word, as in ``srcset`` and ``url()``."""
_FILE_NAME, _ABSOLUTE_NAME = re.compile(_NAME), re.compile(f"(?=/)(?:{_NAME})")
_BASE = re.compile(r"""<base\s[^<>]*?\bhref\s*=\s*["']?(/(?:[^\s"'<>?#]*/)?)""", re.IGNORECASE)


def site_root(page: Path, is_asset: Callable[[Path], bool]) -> Path:
    """The folder in which most of the page's absolute paths lead to a file. Of several such, the nearest."""
    paths = list(islice(dict.fromkeys(_absolute_paths(page, is_asset)), MOST_ADDRESSES))

    def votes(folder: Path, path: str) -> int:
        """A file that is there only without a base path, or under one that the page's own folders spell, says less."""
        base = base_of(path, lambda rest: is_asset(folder / rest[1:]), is_link=False)
        is_on_the_way = page.is_relative_to(folder / path.split("/")[1])
        return 0 if base is None else 2 if base == "/" and not is_on_the_way else 1

    return max(_folders(page), key=lambda folder: sum(votes(folder, path) for path in paths))


def _folders(page: Path) -> Iterator[Path]:
    """Up to a repository's top. No site begins in the home folder, above it, or in a shared one such as ``/tmp``."""
    yield (inner := page.parent)
    with suppress(OSError, RuntimeError):
        home = Path.home().resolve()
        for folder in inner.parents:
            if (inner / ".git").exists() or home.is_relative_to(folder) or folder.stat().st_mode & S_ISVTX:
                return
            yield (inner := folder)


def _absolute_paths(page: Path, is_asset: Callable[[Path], bool]) -> Iterator[str]:
    """Those in the page, and in the style sheets and scripts that it names by a relative path."""
    markup = COMMENT.sub("", decode_text(read_bytes(page)))
    base = found[1] if (found := _BASE.search(markup)) else ""
    names = [name if name.startswith("/") else base + name for name in _names_in(markup, _FILE_NAME)]
    linked = (page.parent / name for name in names if name[0] != "/" and name.endswith((".css", ".js", ".mjs")))
    for file in list(islice(filter(is_asset, linked), MOST_FILES_READ)):
        with suppress(InputError):
            names += _names_in(decode_text(read_bytes(file)), _ABSOLUTE_NAME)
    return (name for name in names if name.startswith("/") and not re.search(r"//|/\.\./|\\", name))


def _names_in(text: str, pattern: re.Pattern[str]) -> list[str]:
    names = (unquote(html.unescape(name)) for name in dict.fromkeys(pattern.findall(text)))
    return [name for name in names if name and ":" not in name and "\0" not in name]
