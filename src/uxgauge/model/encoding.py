"""Text as people save it: UTF-8 or UTF-16, with or without a byte order mark."""

import codecs


def encoding_of(start: bytes) -> str:
    """The encoding that the first two bytes of a file show."""
    if start.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    if len(start) >= 2 and (start[0] == 0) != (start[1] == 0):
        return "utf-16-be" if start[0] == 0 else "utf-16-le"
    return "utf-8-sig"
