"""Bytes as text, and text that any file can hold."""

import math
import re

from charset_normalizer import CharsetMatch, from_bytes

_ENCODINGS = ["utf_8", "utf_16", "cp1252", "latin_1"]
"""Latin-1 fits any bytes, so there is always a match."""
_BY_FIRST_ZERO = {0: ["utf_16_be", "latin_1"], 1: ["utf_16_le", "latin_1"]}
"""Offered for every file, UTF-16 without a byte order mark would turn a log with colour codes into Chinese."""
COLOR_CODE = re.compile(r"\x1b\[[\d;]*m")
_SURROGATE = re.compile("[\ud800-\udfff]")


def decoded(data: bytes) -> CharsetMatch:
    """The first encoding that fits. Code and data look like noise to the library, so it is not asked to judge them."""
    candidates = _BY_FIRST_ZERO.get(data.find(0, 0, 2), _ENCODINGS)
    return from_bytes(
        data, steps=1, chunk_size=1, threshold=math.inf, cp_isolation=candidates, preemptive_behaviour=False
    )[0]


def decode_text(data: bytes) -> str:
    return str(decoded(data))


def well_formed(text: str) -> str:
    """The text with a question mark for each half of a surrogate pair. Scripts can make those; UTF-8 has none."""
    return text if text.isascii() else _SURROGATE.sub("?", text)
