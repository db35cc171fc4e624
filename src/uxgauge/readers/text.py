"""Text and JSON files as people save them: UTF-8 or UTF-16, with or without a byte order mark."""

import codecs
from typing import TypeVar

import msgspec

from uxgauge.model.errors import InputError

T = TypeVar("T")


def encoding_of(start: bytes) -> str:
    """The encoding that the first bytes of a file show."""
    if start.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    if len(start) >= 2 and (start[0] == 0) != (start[1] == 0):
        return "utf-16-be" if start[0] == 0 else "utf-16-le"
    return "utf-8-sig"


def decode_json(data: bytes, shape: type[T], name: object) -> T:
    """The JSON as ``shape``, or an error that names the file and what is wrong in it."""
    try:
        return msgspec.json.decode(data.decode(encoding_of(data[:2]), errors="replace"), type=shape)
    except msgspec.ValidationError as error:
        raise InputError(f"{name} is not in the expected form: {error}.") from error
    except (msgspec.DecodeError, RecursionError) as error:
        raise InputError(f"{name} is not valid JSON: {error if data.strip() else 'the file is empty'}.") from error
