"""What a driver hands back, and the files that every driver writes alike."""

import json
from collections.abc import Mapping, Sequence

from msgspec import Struct

from uxgauge import runfolder
from uxgauge.capture.secrets import Secrets
from uxgauge.model.crawl import Crawl, Unmeasured
from uxgauge.model.flows import FlowRun
from uxgauge.model.scores import Failure
from uxgauge.runfolder import RunFolder, StoredCell


class Captured(Struct, frozen=True):
    browser: str
    """The browser, or the tool that drove the app."""
    cells: list[StoredCell]
    flows: str | None
    failures: list[Failure]
    crawl: Crawl | None = None
    unmeasured: Unmeasured = Unmeasured()
    held_back: int = 0
    """How many writes the guard held back."""
    reused: tuple[str, ...] = ()
    site: str = ""
    """The host, where the plan does not know it."""


def write_logs(
    folder: RunFolder, secrets: Secrets, console: Sequence[Mapping[str, object]], flows: Sequence[FlowRun]
) -> str | None:
    """Writes the console's records and the flows, without the secrets. Returns the flows' path, if there are any."""
    records = secrets.masked(console, is_log=True)
    folder.write(runfolder.CONSOLE, "".join(f"{json.dumps(record)}\n" for record in records).encode())
    return folder.write_json(runfolder.FLOWS, secrets.masked(flows), indent=True) if flows else None
