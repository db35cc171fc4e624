"""Reads text and JSON files, with errors that name the file."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO, TypeVar

import msgspec

from uxgauge.model.encoding import encoding_of
from uxgauge.model.errors import InputError

T = TypeVar("T")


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
        return msgspec.json.decode(data.decode(encoding_of(data[:2]), errors="replace"), type=shape)
    except msgspec.ValidationError as error:
        raise InputError(f"{name} is not in the expected form: {error}.") from error
    except (msgspec.DecodeError, RecursionError) as error:
        raise InputError(f"{name} is not valid JSON: {error if data.strip() else 'the file is empty'}.") from error


def read_json(path: Path, shape: type[T]) -> T:
    with open_text(path) as text:
        return decode_json(text.read().encode(), shape, path)
