"""The ``init`` command."""

import os
import tempfile
from pathlib import Path

import msgspec
from rich.text import Text

from uxgauge import api
from uxgauge.cli.output import complain, progress_bar, show, show_json
from uxgauge.config.load import DEFAULT_NAME
from uxgauge.config.schema import json_schema
from uxgauge.config.starter import as_scenarios, starter
from uxgauge.model.errors import InputError, UxgaugeError
from uxgauge.model.wording import counted
from uxgauge.readers.run import read_manifest, read_screen
from uxgauge.runfolder import RunFolder

SCHEMA_NAME = "uxgauge.schema.json"
DEVICES = ("iPhone SE", "Desktop")


def init(target: str | None = None, /, *, schema: bool = False, no_explore: bool = False) -> int:
    """Write a starter uxgauge.toml here, with the states that it finds at the target, and a JSON Schema for editors.

    Parameters
    ----------
    target
        The app's URL, or its folder of static files. By default it is guessed from this folder.
    schema
        Only print the JSON Schema.
    no_explore
        Do not open the target to look for its menus and dialogs.
    """
    if schema:
        show_json(json_schema())
        return 0
    if os.path.lexists(DEFAULT_NAME):
        raise InputError(f"{DEFAULT_NAME} already exists, so it was left alone.")
    if target and not (target.startswith(("http://", "https://")) or Path(target).is_dir()):
        raise InputError(f"{target} is not a folder. A URL starts with http:// or https://.")
    here = RunFolder(Path())
    found = _scenarios_in(target) if target and not no_explore else ""
    here.write(DEFAULT_NAME, (starter(here.root, target) + found).encode())
    text = msgspec.json.format(msgspec.json.encode(json_schema()), indent=2) + b"\n"
    if kept := here.write_over_own(SCHEMA_NAME, text, marker=b"#/$defs/ConfigFile"):
        complain(kept, label="warning")
    show(Text(f"Wrote {DEFAULT_NAME} and {SCHEMA_NAME}. Check its [app] section, then run `uxgauge audit`."))
    if count := found.count("# [scenarios."):
        show(Text(f"It ends with the {counted(count, 'state')} that exploring found, as scenarios in comments."))
    return 0


def _scenarios_in(target: str) -> str:
    """An app that does not run yet still gets its config."""
    try:
        with tempfile.TemporaryDirectory(prefix="uxgauge-") as scratch, progress_bar() as progress:
            options = api.CaptureOptions(devices=DEVICES, perf=False, keyboard=False, sources=False, variants=False)
            run = api.capture(target, progress=progress, **(options | {"out": Path(scratch, "run")}))
            manifest = read_manifest(folder := RunFolder(run))
            cells = [[each.record for each in read_screen(folder, cell).layout.states] for cell in manifest.cells]
    except UxgaugeError as error:
        complain(f"{target} was not explored: {error}", label="warning")
        return ""
    for failure in manifest.failures[:1]:
        complain(f"{target} was not explored on every device: {failure.error}", label="warning")
    return as_scenarios(cells)
