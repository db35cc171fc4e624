"""The project's files. Every name that a page or a source map gives is looked up here, and leads nowhere else."""

import os
import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path, PurePosixPath
from typing import NamedTuple
from urllib.parse import unquote

from uxgauge.model.errors import InputError
from uxgauge.model.locations import SourceLocation
from uxgauge.model.text import well_formed
from uxgauge.readers.sources.stylesheet import Block, Declaration, Stylesheet, read_style_tags, read_stylesheet
from uxgauge.readers.text import decode_text, read_bytes
from uxgauge.runfolder import MANIFEST, is_run

LARGEST_FILE = 5_000_000
MOST_ENTRIES = 50_000
MOST_SEARCHED = 20_000_000
"""A search reads at most this many bytes. In a larger project, only what the page itself names is read."""
MINIFIED_LINE = 250
"""A file without indentation whose lines have this many characters on average was minified."""

PREPROCESSED = (".scss", ".less")
STYLE_SHEETS = (".css", ".pcss", *PREPROCESSED)
COMPONENTS = (".vue", ".svelte", ".astro")
PAGES = (".html", ".htm", ".xhtml", ".jinja", ".jinja2", ".j2", ".njk")
JSX = (".jsx", ".tsx")
SCRIPTS = (*JSX, ".js", ".ts", ".mjs", ".cjs")
_READ = (*STYLE_SHEETS, *COMPONENTS, *PAGES, *SCRIPTS)
_TEST = re.compile(r"\.(test|spec|stories)\.|(^|/)(__tests__|e2e)/")
_PACKAGES = frozenset({"node_modules", "bower_components", "site-packages", "vendor"})
_OUTPUT = frozenset({"dist", "build", "out", "_site", "_build", "staticfiles", "storybook-static", "coverage"})
_HASH = re.compile(r"\.[0-9a-f]{12}(?=\.css$)")
"""What Django's ``collectstatic`` may add to a name."""
_BUILT_BY_TAILWIND = re.compile(r"! tailwindcss v\d")
_NOT_WALKED = frozenset({"node_modules", "bower_components", "site-packages", "__pycache__"})


def with_plain_lines(text: str) -> str:
    """As a browser reads it, so that a file and what was served of it compare equal."""
    return text.replace("\r\n", "\n").removeprefix("\ufeff")


@dataclass(frozen=True, eq=False)
class File:
    path: str
    text: str

    @cached_property
    def is_package(self) -> bool:
        return not _PACKAGES.isdisjoint(self.path.split("/"))

    @cached_property
    def is_minified(self) -> bool:
        has_long_lines = len(self.text) > MINIFIED_LINE * (self.text.strip().count("\n") + 1)
        return ".min." in self.path or (has_long_lines and not re.search(r"\n[ \t]", self.text))

    @cached_property
    def is_output(self) -> bool:
        return not self.is_package and bool(_OUTPUT.intersection(self.path.split("/")) or _HASH.search(self.path))

    @property
    def is_test(self) -> bool:
        return bool(_TEST.search(self.path))

    @cached_property
    def styles(self) -> Stylesheet:
        if self.path.lower().endswith(STYLE_SHEETS):
            return (
                read_stylesheet(self.text, line_comments=True) if self.is_preprocessed else read_stylesheet(self.text)
            )
        return read_style_tags(self.text)

    @property
    def is_preprocessed(self) -> bool:
        return self.path.lower().endswith(PREPROCESSED)

    @cached_property
    def _line_starts(self) -> list[int]:
        return [0, *(found.end() for found in re.finditer("\n", self.text))]

    def position(self, offset: int) -> tuple[int, int]:
        """The line and the column, both from 1."""
        line = bisect_right(self._line_starts, offset)
        return line, offset - self._line_starts[line - 1] + 1

    def at(self, place: SourceLocation) -> int:
        """The offset of a place that is certain."""
        return self._line_starts[(place.line or 1) - 1] + (place.column or 1) - 1

    def map_position(self, offset: int) -> tuple[int, int]:
        """As a source map counts: lines from 1, and columns from 0 in UTF-16 units."""
        line, column = self.position(offset)
        return line, len(self.text[offset - column + 1 : offset].encode("utf-16-le", "surrogatepass")) // 2

    def offset(self, line: int, column: int) -> int | None:
        """Of a position as a source map counts it."""
        if not (0 < line <= len(self._line_starts) and column >= 0):
            return None
        start = self._line_starts[line - 1]
        units = self.text[start : start + column].encode("utf-16-le", "surrogatepass")[: 2 * column]
        before = units.decode("utf-16-le", "ignore")
        return None if "\n" in before else start + len(before)


class Written(NamedTuple):
    file: File
    block: Block
    declaration: Declaration
    is_exact: bool
    """It was found by its place or has the served value. Otherwise only its selector and its property are the same."""


def written_in(file: File) -> Iterator[Written]:
    return (Written(file, block, each, True) for block in file.styles.blocks for each in block.declarations)


class Project:
    """It reads each file once, so it serves one run: the next may come after an edit."""

    def __init__(self, root: Path) -> None:
        self._root = root.resolve()
        self._files: dict[str, File | None] = {}
        self._searched: dict[tuple[str, ...], list[File]] = {}

    def file(self, path: str) -> File | None:
        """Only styles and markup are read, and nothing that is hidden or that a link leads to from outside."""
        if path not in self._files:
            self._files[path] = None
            with suppress(InputError, OSError, ValueError, RuntimeError):
                real = (self._root / path).resolve()
                steps = (*path.split("/"), *real.relative_to(self._root).parts)
                is_hidden = any(step.startswith(".") and step != ".pnpm" for step in steps)
                if real.suffix.lower() in _READ and not is_hidden and real.is_file():
                    text = with_plain_lines(decode_text(read_bytes(real, LARGEST_FILE)))
                    self._files[path] = File(well_formed(path), text)
        return self._files[path]

    def named(self, name: str, text: str | None = None) -> File | None:
        """The file that a URL, a path or a source map's entry stands for. With ``text``, it must have that text."""
        path = unquote(re.sub(r"^[a-z-]{2,}://[^/]*|[?#].*", "", name.replace("\\", "/"))).removeprefix("/@fs")
        path = re.sub(r"^/(?=[A-Za-z]:)", "", path)
        steps = [step for step in path.split("/") if step not in ("", ".", "..")]
        wanted = None if text is None else with_plain_lines(text).strip()
        if not steps:
            return None
        if Path(path).is_absolute() and Path(path).is_relative_to(self._root):
            paths = [Path(path).relative_to(self._root).as_posix()]
        elif "node_modules" in steps:
            paths = ["/".join(steps[steps.index("node_modules") :])]
        else:
            paths = self._by_name.get(steps[-1], [])
        if wanted is None:
            paths = [each for each in paths if _shared_end(each, steps) == min(len(steps), each.count("/") + 1)]
        files = [file for each in paths if (file := self.file(each)) and wanted in (None, file.text.strip())]
        files = self._without_collected(files) if len(files) > 1 else files
        ranks = {file: (self.is_authored(file), _shared_end(file.path, steps)) for file in files}
        best = [file for file in files if ranks[file] == max(ranks.values())]
        return best[0] if len(best) == 1 else None

    def _without_collected(self, copies: list[File]) -> list[File]:
        """Django's ``collectstatic`` copies several folders into one of any name, so that one has the most files."""
        if "manage.py" not in self._by_name:
            return copies
        shared = min(_shared_end(each.path, copies[0].path.split("/")) for each in copies)
        folders = {each: "".join(f"{step}/" for step in each.path.split("/")[:-shared]) for each in copies}
        sheets = [path for name, paths in self._by_name.items() if name.endswith(".css") for path in paths]
        sizes = {each: sum(path.startswith(folders[each]) for path in sheets) for each in copies}
        return [each for each in copies if sizes[each] < max(sizes.values())] or copies

    def served(self, url: str, text: str) -> File | None:
        """The file that was served as it is. A page's address may leave out its file's name or suffix."""
        path = re.sub(r"[?#].*", "", url).rstrip("/")
        names = (_HASH.sub("", path), f"{path}/index.html", f"{path}.html", path)
        return next((file for name in dict.fromkeys(names) if (file := self.named(name, text))), None)

    def is_authored(self, file: File) -> bool:
        """Whether an edit to it would last."""
        if file.is_package or file.is_output or file.is_minified:
            return False
        name = PurePosixPath(file.path)
        is_compiled = "sourceMappingURL=" in file.text or any(name.stem + end in self._by_name for end in PREPROCESSED)
        return not (name.suffix == ".css" and (is_compiled or _BUILT_BY_TAILWIND.search(file.text)))

    def authored(self, suffixes: tuple[str, ...]) -> list[File]:
        """All such files that the project's authors wrote, or none if they are too much to search."""
        if suffixes not in self._searched:
            named = (path for name, paths in self._by_name.items() if name.lower().endswith(suffixes) for path in paths)
            paths = sorted(path for path in named if (_PACKAGES | _OUTPUT).isdisjoint(path.split("/")))
            self._searched[suffixes] = []
            with suppress(OSError):
                if sum((self._root / path).lstat().st_size for path in paths) <= MOST_SEARCHED:
                    files = filter(None, map(self.file, paths))
                    self._searched[suffixes] = [file for file in files if self.is_authored(file)]
        return self._searched[suffixes]

    def declarations(self, name: str) -> list[Written]:
        """Those of the authored sheets and components that set this property."""
        return self._by_property.get(name, [])

    @property
    def properties(self) -> Iterable[str]:
        """The names that those declare, as they are written."""
        return self._by_property.keys()

    @cached_property
    def _by_property(self) -> dict[str, list[Written]]:
        found = defaultdict(list)
        for file in self.authored((*STYLE_SHEETS, *COMPONENTS)):
            for each in written_in(file):
                found[each.declaration.property].append(each)
        return dict(found)

    @cached_property
    def _by_name(self) -> dict[str, list[str]]:
        """Empty past the limit, since a part of the files cannot show that a match is the only one."""
        paths, entries = defaultdict(list), 0
        for folder, folders, names in os.walk(self._root):
            if (entries := entries + len(folders) + len(names)) > MOST_ENTRIES:
                return {}
            if MANIFEST in names and is_run(Path(folder)):  # its report and its fixes.css are not the project's
                folders.clear()
                continue
            is_environment = "pyvenv.cfg" in names
            folders[:] = [each for each in folders if not (is_environment or each[0] == "." or each in _NOT_WALKED)]
            within = Path(folder).relative_to(self._root).parts
            for name in names:
                if name.lower().endswith(_READ) or name == "manage.py":
                    paths[name].append("/".join((*within, name)))
        return dict(paths)


def _shared_end(path: str, steps: list[str]) -> int:
    pairs = list(zip(reversed(path.split("/")), reversed(steps), strict=False))
    return next((at for at, (one, other) in enumerate(pairs) if one != other), len(pairs))
