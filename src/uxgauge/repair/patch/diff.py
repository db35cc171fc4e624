"""Edits files in memory, byte for byte as they are saved, and writes the difference as ``git apply`` takes it."""

from __future__ import annotations

import difflib
import re
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

from uxgauge.model.text import decoded
from uxgauge.readers.text import read_bytes
from uxgauge.repair.origins.edit import Edit

_LINE = re.compile(rb"[^\n]*\n|[^\n]+")


class Draft:
    """One file with its edits. Its encoding, its byte order mark and its line ends stay as they are."""

    def __init__(self, data: bytes | None) -> None:
        """None for a file that does not exist yet."""
        self.old, self._encoding = data, decoded(data).encoding if data else "utf_8"
        self.text = (data or b"").decode(self._encoding)
        self._edits: dict[tuple[int, int], str] = {}
        self._inserted: dict[int, list[str]] = {}

    def offset(self, line: int, column: int) -> int:
        """Both count from 1, as an editor does."""
        start = sum(len(each) + 1 for each in self.text.split("\n")[: line - 1])
        return start + column - 1 + (line == 1 and self.text.startswith("\ufeff"))

    def replace(self, start: int, end: int, text: str) -> None:
        self._edits[start, end] = text

    def insert(self, at: int, text: str) -> None:
        """The same text is inserted only once."""
        if text not in (earlier := self._inserted.setdefault(at, [])):
            earlier.append(text)
            self._edits[at, at] = "".join(earlier)

    @property
    def new(self) -> bytes:
        text, line_end = self.text, "\r\n" if 2 * self.text.count("\r\n") > self.text.count("\n") else "\n"
        for (start, end), new in sorted(self._edits.items(), reverse=True):
            if self._encoding != "utf_8":  # as CSS escapes them
                new = re.sub(r"[^\0-\x7f]", lambda found: f"\\{ord(found[0]):06x}", new)
            text = text[:start] + new.replace("\n", line_end) + text[end:]
        return text.encode(self._encoding)


def drafts_of(edits: Iterable[Edit], root: Path) -> dict[str, Draft]:
    """By their path from the project's folder."""
    drafts: dict[str, Draft] = {}
    for each in dict.fromkeys(edits):
        if (path := each.file.path) not in drafts:
            drafts[path] = Draft(read_bytes(root / path) if (root / path).exists() else None)
        start, end = (drafts[path].offset(*each.file.position(at)) for at in (each.start, each.end))
        drafts[path].insert(start, each.text) if start == end else drafts[path].replace(start, end, each.text)
    return drafts


def as_patch(drafts: Mapping[str, Draft]) -> bytes:
    """It has no ``diff --git`` lines, with which Git would silently skip it below the repository's root."""
    return b"".join(line for path, draft in sorted(drafts.items()) for line in _diff(path, draft))


def _diff(path: str, draft: Draft) -> Iterator[bytes]:
    names = (b"/dev/null" if draft.old is None else _name(f"a/{path}"), _name(f"b/{path}"))
    for line in difflib.diff_bytes(
        difflib.unified_diff, _LINE.findall(draft.old or b""), _LINE.findall(draft.new), *names
    ):
        yield line if line.endswith(b"\n") else line + b"\n\\ No newline at end of file\n"


def _name(path: str) -> bytes:
    """Quoted as Git does, where it has a character that could end it."""
    if not re.search(r'["\\\0-\x1f]', path):
        return path.encode() + b"\t" * (" " in path)
    return b'"' + re.sub(r'["\\\0-\x1f]', lambda found: f"\\{ord(found[0]):03o}", path).encode() + b'"'
