"""Finds the screenshot that belongs to a snapshot or to a screen, by the words of its name."""

import re
from functools import cached_property
from pathlib import PurePosixPath

from uxgauge import runfolder
from uxgauge.runfolder import RunFolder

IMAGE_SUFFIXES = (".png", ".jpg", ".jpeg", ".webp")
_TIME = re.compile(r"\d{4}-\d\d-\d\d[\dTZ:_.-]*|\d{10,}")
_FILLER = frozenset({"axe", "aria", "ax", "tree", "snapshot", "screenshot", "shot", "screen", "view", "page"})

Words = tuple[str, ...]


def _words(name: str) -> Words:
    """``DashboardScreen``, ``axe-dashboard-1715688000123`` and ``dashboard`` all have the one word dashboard."""
    parts = re.findall(r"\d+|[A-Z]+(?![a-z])|[^\W\d_][^\W\d_A-Z]*", _TIME.sub("", name))
    return tuple(word for part in parts if (word := part.lower().lstrip("0") or "0") not in _FILLER)


class Gallery:
    def __init__(self, folder: RunFolder) -> None:
        self._folder = folder

    @cached_property
    def _shots(self) -> dict[Words, str]:
        """Each screenshot by the words of its name, and by those of its subfolder with and without its name."""
        root = self._folder.root.resolve()
        shots: dict[Words, str] = {}
        paths = self._folder.files(runfolder.SCREENSHOTS, *IMAGE_SUFFIXES)
        inside = [path for path in paths if (real := (root / path).resolve()).is_relative_to(root) and real.is_file()]
        for form in ("{stem}", "{folder} {stem}", "{folder}"):
            for path in map(PurePosixPath, inside):
                shots.setdefault(_words(form.format(stem=path.stem, folder=" ".join(path.parts[1:-1]))), str(path))
        shots.pop((), None)
        return shots

    def of_file(self, path: str) -> str | None:
        """The one of the same name, else the one whose name starts so and is the shortest."""
        return self._starting_with(_words(PurePosixPath(path).stem))

    def of_screen(self, view: str, frame: str) -> str | None:
        return self._shots.get(_words(f"{view} {frame}")) or self._starting_with(_words(view))

    def _starting_with(self, words: Words) -> str | None:
        if not words or words in self._shots:
            return self._shots.get(words)
        longer = (name for name in self._shots if name[: len(words)] == words)
        return self._shots.get(min(longer, key=len, default=()))
