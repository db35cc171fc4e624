"""The flags, config keys and output fields that users see. With a release's code, it prints its ``surface.json``."""

import contextlib
import inspect
import io
import json
import shutil
import sys
import tempfile
import typing
from enum import IntEnum
from pathlib import Path

import msgspec

from releases import RELEASE_0_1
from uxgauge.cli.app import app, run
from uxgauge.config.schema import ConfigFile

REQUIRED = "<required>"
COMMANDS = {
    "score": ["score", "{run}", "--baseline", "{run}", "--out", "{run}-again"],
    "compare": ["compare", "{run}", "{run}"],
    "check": ["check", "{run}"],
    "explain": ["explain"],
    "explain NAME": ["explain", "contrast"],
}


def _default(value):
    if value is inspect.Parameter.empty:
        return REQUIRED
    plain = value is None or isinstance(value, str | int | float | tuple | list)
    return repr(float(value) if type(value) is int or isinstance(value, IntEnum) else value) if plain else "<object>"


def _records_in(annotation):
    if inspect.isclass(origin := typing.get_origin(annotation) or annotation) and issubclass(origin, msgspec.Struct):
        yield origin
    for each in typing.get_args(annotation):
        yield from _records_in(each)


def commands():
    """The flags in each command's help, and its positional arguments by their place, with their defaults."""
    found = {}
    for name in (name for name in app if not name.startswith("-")):
        flags = found[name] = {}
        for each in app[name].assemble_argument_collection(default_parameter=app.default_parameter):
            if each.show and not each.children:
                default = REQUIRED if each.required else _default(each.field_info.default)
                options = [option for option in each.names if option.startswith("--")] or [f"at {each.index}"]
                flags |= dict.fromkeys(options, "any" if each.is_var_positional() else default)
    return {name: {"arguments": flags} for name, flags in found.items()}


def config_keys(table=ConfigFile):
    keys, tables = {}, {}
    for each in msgspec.structs.fields(table):
        keys[each.encode_name] = REQUIRED if each.required else _default(each.default)
        for inner in _records_in(each.type):
            tables[each.encode_name] = config_keys(inner)
    return {"arguments": keys, "tables": tables}


def fields_of(value, into=None):
    """The keys of a JSON value at every depth. A scorer's evidence is its own affair."""
    into = {} if into is None else into
    for each in value if isinstance(value, list) else ():
        fields_of(each, into)
    for key, each in value.items() if isinstance(value, dict) else ():
        fields_of(None if key == "evidence" else each, into.setdefault(key, {}))
    return into


def printed(*words):
    with contextlib.redirect_stdout(io.TextIOWrapper(io.BytesIO(), encoding="utf-8")) as out:
        run(words)
        out.flush()
        return out.buffer.getvalue().decode()


def outputs():
    """The fields that ``--json`` prints for a stored run folder, and those of ``findings.jsonl``."""
    with tempfile.TemporaryDirectory() as scratch:
        folder = shutil.copytree(RELEASE_0_1 / "run", Path(scratch, "run"))
        found = {
            name: json.loads(printed(*(word.format(run=folder) for word in words), "--json"))
            for name, words in COMMANDS.items()
        }
        lines = (folder / "findings.jsonl").read_text(encoding="utf-8").splitlines()
    return {name: fields_of(each) for name, each in (found | {"findings.jsonl": list(map(json.loads, lines))}).items()}


def explained():
    return [[each["name"], each["kind"]] for each in json.loads(printed("explain", "--json"))]


if __name__ == "__main__":
    parts = {"commands": commands(), "config": config_keys(), "outputs": outputs()}
    json.dump(parts | {"explain": explained()}, sys.stdout, separators=(",", ":"))
