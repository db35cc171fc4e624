"""The start tags of a page, a template or a component, with what is written out in them."""

import html
import re
from functools import lru_cache
from typing import NamedTuple

LONGEST_TAG = 5000
LONGEST_TEXT = 80
TEST_IDS = ("data-testid", "data-test-id", "data-test", "data-cy")
NAMING = (
    "id",
    "name",
    "href",
    "src",
    "alt",
    "aria-label",
    "aria-labelledby",
    "placeholder",
    "title",
    "for",
    "value",
    *TEST_IDS,
)
"""The attributes that tell one element from another."""

_CODE = r"\{[^{}]*+\}"
for _ in range(5):
    _CODE = rf"\{{(?:[^{{}}]++|{_CODE})*+\}}"
_QUOTED = r""""(?:\{%[^%]*+%\}|[^"])*+"|'(?:\{%[^%]*+%\}|[^'])*+'"""
_START = re.compile(
    r"<!--.*?(?:-->|\Z)|\{#\s.*?(?:#\}|\Z)|\{% comment\b.*?(?:\{% endcomment|\Z)"
    r"|<(script|style)\b[^<>]*+(?<!/)>.*?(?:</\1|\Z)|<([A-Za-z][\w.:-]*+)",
    re.DOTALL,
)
_REST = re.compile(rf"""((?:[^<>"'{{]++|{_QUOTED}|{_CODE})*+)>([^<]*+)""")
_ATTRIBUTE = re.compile(rf"""([^\s="'{{/]++)(?:\s*+=\s*+({_QUOTED}|{_CODE}|[^\s>]++))?|{_CODE}""")
_STATEMENT = re.compile(r"\{% if\b.*?\{% endif %\}|\S*\{%.*?%\}\S*|\S*\{.*?\}+\S*", re.DOTALL)
_ALIASES = {"classname": "class", "htmlfor": "for"}


class Tag(NamedTuple):
    name: str
    start: int
    end: int
    attributes: dict[str, str]
    """Those of ``NAMING`` whose value is written out."""
    classes: frozenset[str]
    """Those that it always has."""
    has_other_classes: bool
    """Code may give it more."""
    text: str | None
    """The words that follow it at once; None where code makes them."""
    spreads: bool
    """It passes on the attributes that its component was given."""


@lru_cache(maxsize=64)
def read_tags(text: str) -> list[Tag]:
    return [tag for found in _START.finditer(text) if found[2] and (tag := tag_at(text, found.start()))]


def tag_at(text: str, start: int) -> Tag | None:
    opening = _START.match(text, start)
    rest = _REST.match(text, opening.end(), start + LONGEST_TAG) if opening and opening[2] else None
    if not (opening and rest):
        return None
    written = {_ALIASES.get(name.lower(), name.lower()): value for name, value in _ATTRIBUTE.findall(rest[1])}
    values = {name: value[1:-1] if value[:1] in ("'", '"') else value for name, value in written.items()}
    classes = values.get("class", "")
    is_code = written.get("class", "").startswith("{")
    words = "" if rest[1].endswith("/") else rest[2]
    return Tag(
        name=opening[2],
        start=start,
        end=rest.start(2),
        attributes={name: html.unescape(values[name]) for name in NAMING if "{" not in values.get(name, "{")},
        classes=frozenset(() if is_code else _STATEMENT.sub(" ", classes).split()),
        has_other_classes="{" in classes or any("class" in name and name != "class" for name in values),
        text=None if "{" in words else " ".join(html.unescape(words).split())[:LONGEST_TEXT],
        spreads="{..." in rest[1],
    )
