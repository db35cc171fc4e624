"""The console log: one JSON record a line, among lines of process output. It is streamed, in constant memory."""

import json
import re
from collections.abc import Iterator
from functools import partial
from typing import Any

from uxgauge.model.errors import InputError
from uxgauge.model.evidence import ConsoleMessage
from uxgauge.readers.text import open_text
from uxgauge.runfolder import RunFolder

LONGEST_LINE = 4_000_000
KEPT = 8000
"""The characters of a text, an address or a stack that are looked at."""
_DECODER = json.JSONDecoder(strict=False)
_NAMES = re.compile(r"console\.(?:log|ndjson|jsonl)|page-?errors?\.(?:ndjson|jsonl)", re.IGNORECASE)


def console_files(folder: RunFolder) -> list[str]:
    return sorted(path.name for path in folder.root.glob("*") if _NAMES.fullmatch(path.name))


def read_console(folder: RunFolder, path: str) -> Iterator[ConsoleMessage]:
    """The records in the log. One that is too long to read is an error, raised once the others have been read."""
    number, at_start, too_long = 0, True, 0
    with open_text(folder.path(path)) as file:
        for piece in iter(partial(file.readline, LONGEST_LINE), ""):
            line = piece.lstrip("\ufeff \t") if at_start else ""
            number, at_start = number + at_start, len(piece) < LONGEST_LINE or piece.endswith(("\n", "\r"))
            if line.startswith("{") and not at_start:
                too_long = too_long or number
            elif line.startswith("{") and (message := _message(line, path, number)):
                yield message
    if too_long:
        raise InputError(f"{folder.root / path}: line {too_long} is over the limit of {LONGEST_LINE:,} characters.")


def _message(line: str, path: str, number: int) -> ConsoleMessage | None:
    try:
        record: dict[str, Any] = _DECODER.raw_decode(line)[0]  # process output may follow on the same line
    except (ValueError, RecursionError):
        return None
    level, text = record.get("type"), record.get("text", record.get("message"))
    if level is None and {"name", "message", "stack"} <= record.keys():  # an Error, as `pageerror` hands it over
        level, text = "pageerror", f"{record['name'] or 'Error'}: {text}"
    if not (isinstance(level, str) and isinstance(text, str)):
        return None
    location = record.get("location")
    url = location.get("url") if isinstance(location, dict) else location
    return ConsoleMessage(
        path=path,
        line=number,
        level=level.lower(),
        text=text[:KEPT],
        url=url[:KEPT] if isinstance(url, str) else "",
        stack=str(record.get("stack") or "")[:KEPT],
    )
