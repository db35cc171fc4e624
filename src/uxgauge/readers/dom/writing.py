"""Whose words a text holds, and how they were written before the browser drew them."""

import re
from collections.abc import Sequence

from uxgauge.model.element import TextKind
from uxgauge.readers.dom.roles import input_type
from uxgauge.readers.dom.tree import Node

_CODE_TAGS = frozenset({"code", "pre", "kbd", "samp", "tt", "var", "xmp", "math"})
_EDITORS = frozenset({"monaco-editor", "CodeMirror", "ace_editor"})
"""The classes of the code editors that draw their text in plain elements."""
_SPACES = re.compile(r"[ \t\n\r\f]+")


def kind_of(parts: Sequence[Node]) -> TextKind:
    around = {outer for part in parts for outer in part.ancestors()}
    if any(outer.attributes.get("contenteditable", "false") != "false" for outer in around):
        return "typed"
    return "code" if any(map(_holds_code, around)) else "prose"


def _holds_code(node: Node) -> bool:
    is_editor = not _EDITORS.isdisjoint(node.attributes.get("class", "").split())
    return node.tag in _CODE_TAGS or node.attributes.get("role") == "code" or is_editor


def field_kind(field: Node) -> TextKind:
    if field.tag == "select" or input_type(field) in ("button", "submit", "reset"):
        return "prose"
    return "typed" if field.text else "placeholder"


def as_written(parts: Sequence[Node]) -> str:
    """Neighbouring nodes are joined without a space, since frameworks give ``$`` and its number a node each."""
    words, last = "", -1
    for part in parts:
        # Only letter case is taken back: ``-webkit-text-security`` draws a secret as dots.
        own = part.text if part.text.casefold().split() == part.drawn.casefold().split() else part.drawn
        words += own if part.index == last + 1 else f" {own}"
        last = part.index
    return _SPACES.sub(" ", words).strip(" ")
