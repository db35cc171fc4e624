"""The console log: one JSON record a line among process output, or an array of records. It is streamed."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any, TextIO

from uxgauge.model.errors import InputError
from uxgauge.model.evidence import ConsoleMessage
from uxgauge.model.text import COLOR_CODE
from uxgauge.readers.text import open_text, reread
from uxgauge.runfolder import RunFolder

LONGEST_LINE = 4_000_000
KEPT = 8000
"""The characters of a text, an address or a stack that are looked at."""
_BLOCK = 65_536
_DOCUMENT = re.compile(r'(?:[^{]*\n)?[ \t]*(?:\[\s*\{|\{ *[\r\n])\s*"')
"""The log's first brace opens a record within an array, or one that goes on over several lines."""
_DECODER = json.JSONDecoder(strict=False)
_NAMES = re.compile(r"console\.(?:log|ndjson|jsonl)|page-?errors?\.(?:ndjson|jsonl)", re.IGNORECASE)

Records = Iterator[tuple[int, dict[str, Any]]]
"""Each with the number of its line."""


def console_files(folder: RunFolder) -> list[str]:
    return folder.without_users(sorted(path.name for path in folder.root.glob("*") if _NAMES.fullmatch(path.name)))


def read_console(folder: RunFolder, path: str) -> Iterator[ConsoleMessage]:
    """The records in the log. One that cannot be read is an error, raised once the others have been read."""
    with open_text(folder.path(path)) as file:
        is_document = _DOCUMENT.match(file.read(_BLOCK))
        file.seek(0)
        for number, record in (_document_records if is_document else _line_records)(file, folder.root / path):
            if message := _message(record, path, number):
                yield message


def _line_records(file: TextIO, name: Path) -> Records:
    number, at_start, too_long = 0, True, 0
    for piece in iter(partial(file.readline, LONGEST_LINE), ""):
        line = piece.lstrip("\ufeff \t") if at_start else ""
        number, at_start = number + at_start, len(piece) < LONGEST_LINE or piece.endswith(("\n", "\r"))
        if line.startswith("{") and not at_start:
            too_long = too_long or number
        elif line.startswith("{"):
            with suppress(ValueError, RecursionError):
                yield number, _DECODER.raw_decode(line)[0]  # process output may follow on the same line
    if too_long:
        raise InputError(f"{name}: line {too_long} is over the limit of {LONGEST_LINE:,} characters.")


def _document_records(file: TextIO, name: Path) -> Records:
    """The objects of an array, or of indented JSON, which may span lines or share one."""
    text, at, number = "", 0, 1
    while (start := text.find("{", at)) >= 0 or (more := file.read(_BLOCK)):
        end = start if start >= 0 else len(text)
        number, at = number + text.count("\n", at, end), end
        if start < 0:
            text, at = more, 0
            continue
        try:
            record, end = _DECODER.raw_decode(text, at)
        except (ValueError, RecursionError) as error:
            if len(text) - at < LONGEST_LINE and (more := file.read(max(_BLOCK, len(text) - at))):
                text, at = text[at:] + more, 0
                continue
            file.seek(0)  # process output may have begun here, with more records in it
            yield from (each for each in _line_records(file, name) if each[0] > number)
            raise InputError(f"{name}: line {number} is not JSON, or its record is too long.") from error
        yield number, record
        number, at = number + text.count("\n", at, end), end


def _message(record: dict[str, Any], path: str, number: int) -> ConsoleMessage | None:
    level, text = record.get("type"), record.get("text", record.get("message"))
    if level is None and {"name", "message", "stack"} <= record.keys():  # an Error, as `pageerror` hands it over
        level, text = "pageerror", f"{record['name'] or 'Error'}: {text}"
    if not (isinstance(level, str) and isinstance(text, str)) or record.get("injected") is True:
        return None
    location = record.get("location")
    url = location.get("url") if isinstance(location, dict) else location
    return ConsoleMessage(
        path=path,
        line=number,
        level=level.lower(),
        text=COLOR_CODE.sub("", reread(text[:KEPT])),
        url=reread(url[:KEPT]) if isinstance(url, str) else "",
        stack=reread(str(record.get("stack") or "")[:KEPT]),
        cell=reread(str(record.get("cell") or "")[:KEPT]),
    )
