"""The ``init`` command."""

import os
from pathlib import Path

import msgspec
from rich.text import Text

from uxgauge.cli.output import complain, show, show_json
from uxgauge.config.load import DEFAULT_NAME
from uxgauge.config.schema import json_schema
from uxgauge.config.starter import starter
from uxgauge.model.errors import InputError
from uxgauge.runfolder import RunFolder

SCHEMA_NAME = "uxgauge.schema.json"


def init(target: str | None = None, /, *, schema: bool = False) -> int:
    """Write a starter uxgauge.toml here, and its JSON Schema for editors.

    Parameters
    ----------
    target
        The app's URL, or its folder of static files. By default it is guessed from this folder.
    schema
        Only print the JSON Schema.
    """
    if schema:
        show_json(json_schema())
        return 0
    if os.path.lexists(DEFAULT_NAME):
        raise InputError(f"{DEFAULT_NAME} already exists, so it was left alone.")
    if target and not (target.startswith(("http://", "https://")) or Path(target).is_dir()):
        raise InputError(f"{target} is not a folder. A URL starts with http:// or https://.")
    here = RunFolder(Path())
    here.write(DEFAULT_NAME, starter(here.root, target).encode())
    text = msgspec.json.format(msgspec.json.encode(json_schema()), indent=2) + b"\n"
    if kept := here.write_over_own(SCHEMA_NAME, text, marker=b"#/$defs/ConfigFile"):
        complain(kept, label="warning")
    show(Text(f"Wrote {DEFAULT_NAME} and {SCHEMA_NAME}. Check its [app] section, then run `uxgauge audit`."))
    return 0
