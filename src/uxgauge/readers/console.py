"""The console log: one JSON record a line, among lines of process output."""

import json
from collections.abc import Iterator

from uxgauge.model.evidence import ConsoleMessage
from uxgauge.readers.text import open_text
from uxgauge.runfolder import RunFolder


def read_console(folder: RunFolder, path: str) -> Iterator[ConsoleMessage]:
    """The records in the log, read a line at a time."""
    with open_text(folder.path(path)) as lines:
        for number, line in enumerate(lines, 1):
            if message := _message(line.strip(), path, number):
                yield message


def _message(line: str, path: str, number: int) -> ConsoleMessage | None:
    try:
        record = json.loads(line) if line.startswith("{") else {}
    except (ValueError, RecursionError):
        return None
    if not (isinstance(record.get("type"), str) and isinstance(record.get("text"), str)):
        return None
    location = record.get("location")
    return ConsoleMessage(
        path=path,
        line=number,
        level=record["type"].lower(),
        text=record["text"],
        url=str(location.get("url") or "") if isinstance(location, dict) else "",
        stack=str(record.get("stack") or ""),
    )
