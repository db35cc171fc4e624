"""Reads text, JSON and YAML files, with errors that name the file."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TextIO, TypeVar

import msgspec

from uxgauge.model.encoding import encoding_of
from uxgauge.model.errors import InputError
from uxgauge.model.wording import shortened

T = TypeVar("T")
DEEPEST, MOST_ALIASES = 400, 30


@contextmanager
def open_text(path: Path) -> Iterator[TextIO]:
    """The file as a stream of lines, in whichever encoding it was saved."""
    try:
        with path.open("rb") as start:
            encoding = encoding_of(start.read(2))
        with path.open(encoding=encoding, errors="replace", newline="") as lines:
            yield lines
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from error


def decode_json(data: bytes, shape: type[T], name: object) -> T:
    """The JSON as ``shape``, or an error that names the file and what is wrong in it."""
    try:
        return msgspec.json.decode(decode_text(data), type=shape)
    except msgspec.ValidationError as error:
        raise InputError(f"{name} is not in the expected form: {error}.") from error
    except (msgspec.DecodeError, RecursionError) as error:
        raise InputError(f"{name} is not valid JSON: {error if data.strip() else 'the file is empty'}.") from error


def read_json(path: Path, shape: type[T]) -> T:
    with open_text(path) as text:
        return decode_json(text.read().encode(), shape, path)


def decode_text(data: bytes) -> str:
    return data.decode(encoding_of(data[:2]), errors="replace")


def loose_json(data: bytes, name: object) -> Any:
    """JSON from JavaScript, where a cut text can end in half a surrogate pair, which stricter parsers refuse."""
    try:
        return json.loads(decode_text(data), strict=False)
    except (ValueError, RecursionError) as error:
        raise InputError(f"{name} is not valid JSON: {error if data.strip() else 'the file is empty'}.") from error


def decode_yaml(data: bytes, name: object) -> Any:
    """Lists, mappings and texts, with no other type. Deep nesting and aliases that multiply are refused first."""
    import yaml

    loader, text = getattr(yaml, "CBaseLoader", yaml.BaseLoader), decode_text(data)
    depth = aliases = 0
    try:
        for event in yaml.parse(text, loader):
            depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
            aliases += isinstance(event, yaml.AliasEvent)
            if depth > DEEPEST or aliases > MOST_ALIASES:
                raise InputError(f"{name} is past a limit of YAML: {DEEPEST} levels, or {MOST_ALIASES} aliases.")
        return yaml.load(text, loader)
    except yaml.YAMLError as error:
        raise InputError(f"{name} is not valid YAML: {shortened(str(error), 200)}.") from error
