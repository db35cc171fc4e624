"""Changes, adds and removes declarations in the text of a style sheet, laid out as their neighbours are."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence

from uxgauge.model.element import RGBA
from uxgauge.readers.sources.project import File, Written
from uxgauge.readers.sources.selectors import selectors_of
from uxgauge.readers.sources.stylesheet import Declaration
from uxgauge.repair.colors import is_same, parsed
from uxgauge.repair.origins.edit import Edit, location
from uxgauge.repair.origins.rules import Rule

_TOKEN = re.compile(r"[\w.-]+\((?:[^()]|\([^()]*\))*\)|#\{[^{}]*\}|(?:[\w-]+\.)?[#$@]?[\w.%-]+")
_FLAG = re.compile(r"\s*!\s*(?:important|default)", re.IGNORECASE)
_REST_OF_LINE = re.compile(r"[ \t]*;(?:[ \t]*(?:/\*[^\n]*?\*/|//[^\n]*))?[ \t]*(?=\n)")
_BRACE = re.compile(r"""/\*.*?\*/|(?<![:"'(])//[^\n]*|"[^"\n]*"|'[^'\n]*'|([{}])""", re.DOTALL)


def value_span(written: Written) -> tuple[int, int]:
    own = written.declaration
    start = written.file.text.index(own.value, own.start + len(own.property))
    return start, start + len(own.value)


def color_span(written: Written, old: RGBA | None) -> tuple[int, int] | None:
    """The whole value, or in a shorthand the one part that is the colour."""
    start, end = value_span(written)
    if not written.declaration.property.startswith(("background", "border")) or "color" in written.declaration.property:
        return start, end
    tokens = list(_TOKEN.finditer(written.file.text, start, end))
    literal = [each for each in tokens if old and is_same(parsed(each[0]), old)]
    variables = [each for each in tokens if re.search(r"[$@]|var\(", each[0])]
    return next((found[0].span() for found in (tokens, literal, variables) if len(found) == 1), None)


def replaced(written: Written, span: tuple[int, int], text: str) -> Edit:
    own = written.declaration
    return Edit(written.file, *span, text, location(written.file, own.start, own.property, own.value))


def renamed(written: Written, name: str) -> Edit:
    start = written.declaration.start
    return replaced(written, (start, start + len(written.declaration.property)), name)


def removed(written: Written) -> Edit:
    """With its line, and with its rule if that has nothing else."""
    text, own = written.file.text, written.declaration
    start, end = own.start, _end(written.file, own)
    end += len(found[0]) if (found := re.compile(r"\s*;").match(text, end)) else 0
    closing = _closing(text, written.block.start)
    if text[:start].rstrip().endswith("{") and not text[end:closing].strip():
        start, end = written.block.start, closing + 1
    return replaced(written, (len(text[:start].rstrip()), end), "")


def appended(rule: Rule, name: str, value: str) -> Edit:
    """A limit comes right after the size that it limits, and anything else at the end."""
    sizes = [each for each in rule.block.declarations if name in (f"min-{each.property}", f"max-{each.property}")]
    file, last = rule.file, (sizes or rule.block.declarations)[-1]
    end, indent = _end(file, last), _indent(file.text, last.start)
    source = location(file, rule.block.start)
    if indent is not None and (rest := _REST_OF_LINE.match(file.text, end)):
        return Edit(file, rest.end(), rest.end(), f"\n{indent}{name}: {value};", source, name)
    return Edit(file, end, end, f";{' ' if indent is None else chr(10) + indent}{name}: {value}", source, name)


def variant(rule: Rule, style: Mapping[str, str], media: Sequence[str], ancestor: str, state: str) -> Edit | None:
    """A rule for the same elements under some conditions, right after this one. In Sass and Less it is nested."""
    file, block = rule.file, rule.block
    closing, outer = _closing(file.text, block.start), _indent(file.text, block.start) or ""
    step = (_indent(file.text, block.declarations[-1].start) or "").removeprefix(outer) or "  "
    is_scoped = ".module." in file.path or file.path.endswith((".svelte", ".astro"))
    ancestor = f":global({ancestor})" if ancestor and is_scoped else ancestor
    lines = [f"{name}: {value};" for name, value in style.items()]
    if file.is_preprocessed:
        preludes = [f"{ancestor} &{state}".strip()] * bool(ancestor or state)
        at, outer = len(file.text[:closing].rstrip()), outer + step
        lead = "" if file.text[at - 1] in ";}" or "//" in file.text[file.text.rfind("\n", 0, at) : at] else ";"
    elif block.within[-1].startswith("@") or (ancestor and len(block.within) > 1 and "&" in block.within[-1]):
        return None
    else:
        preludes = [", ".join(f"{ancestor} {each}{state}".strip() for each in selectors_of(block.within[-1:]))]
        at, lead = closing + 1, ""
    for prelude in reversed([*(f"@media {each}" for each in media), *preludes]):
        lines = [f"{prelude} {{", *(step + each for each in lines), "}"]
    text = lead + "\n" + "".join(f"\n{outer}{each}" for each in lines)
    return Edit(file, at, at, text, location(file, block.start), " ".join((*media, ancestor, state, *style)))


def _end(file: File, own: Declaration) -> int:
    end = file.text.index(own.value, own.start + len(own.property)) + len(own.value)
    return found.end() if (found := _FLAG.match(file.text, end)) else end


def _indent(text: str, at: int) -> str | None:
    """None unless it starts its line."""
    before = text[text.rfind("\n", 0, at) + 1 : at]
    return None if before.strip() else before


def _closing(text: str, start: int) -> int:
    """The brace that ends the rule that starts here."""
    depth = 0
    for found in _BRACE.finditer(text, start):
        depth += {"{": 1, "}": -1}.get(found[1], 0)
        if found[1] == "}" and not depth and text[found.end() :].lstrip(" ")[:1] != "{":
            return found.start()
    return len(text) - 1
