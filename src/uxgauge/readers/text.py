"""Reads text, JSON, YAML and XML files, with errors that name the file."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TextIO, TypeVar
from xml.etree.ElementTree import Element

import msgspec

from uxgauge.model.encoding import encoding_of
from uxgauge.model.errors import InputError
from uxgauge.model.wording import shortened
from uxgauge.runfolder import LARGEST_FILE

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
    return decode_json(read_bytes(path), shape, path)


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


def decode_xml(data: bytes, name: object) -> Element:
    """Entities are refused."""
    from defusedxml import DefusedXmlException
    from defusedxml.ElementTree import ParseError, fromstring

    text = decode_text(data)
    try:  # `uiautomator dump` prints a line of its own after the tree
        root: Element = fromstring(text[text.find("<") : text.rfind(">") + 1].encode(errors="replace").decode())
    except DefusedXmlException as error:
        raise InputError(f"{name} declares XML entities, which uxgauge does not expand.") from error
    except (ParseError, ValueError, LookupError) as error:
        raise InputError(f"{name} is not valid XML: {error}.") from error
    return root


def read_bytes(path: Path, limit: int = LARGEST_FILE) -> bytes:
    try:
        if path.stat().st_size > limit:
            raise InputError(f"{path} is larger than the limit of {limit // 10**6} MB.")
        return path.read_bytes()
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from error
