"""Selectors and values as an author writes them, and as a build leaves them."""

import re
from collections.abc import Sequence
from functools import lru_cache

from PIL import ImageColor

MOST_SELECTORS = 200
LONGEST_SELECTOR = 2000

_ESCAPE = re.compile(r"\\([0-9a-fA-F]{1,6})\s?|\\(.)", re.DOTALL)
_CLASS = re.compile(r"\.((?:[\w-]|\\[0-9a-fA-F]{1,6}\s?|\\.)++)")
_BRACKET = re.compile(r"""\\.|"[^"]*+"|'[^']*+'|[()\[\],]""")
_SCOPING = re.compile(
    r"\[data-(?:v|astro-cid)-\w+\]|\[_ng(?:content|host)-[\w-]+\]|:where\(\.svelte-\w+\)|\.svelte-\w+"
    r"|:(?:global|deep|slotted)\(([^()]*)\)"
)
_MODULE_CLASS = re.compile(r"_([A-Za-z][\w-]*)_[a-z0-9]{5}_\d+|[A-Za-z0-9-]+_([A-Za-z][A-Za-z0-9-]*)__[\w-]{5}")
"""As Vite and as Next.js name a class of a CSS module."""
_COLOR = re.compile(r"#\w+$|(?:rgba?|hsla?|hwb|(?:ok)?l(?:ab|ch))\([^$(]*$", re.IGNORECASE)
_NUMBER = re.compile(r"\d*\.?\d+")


def selectors_of(within: Sequence[str]) -> list[str]:
    """The selector list that nested rules amount to."""
    outer: list[str] = []
    for prelude in within:
        if prelude.startswith("@theme"):  # Tailwind's place for variables
            outer = [":root"]
        elif prelude.startswith("@utility "):
            outer = [f".{prelude.removeprefix('@utility ')}"]
        elif not prelude.startswith("@"):
            own = _split(prelude)[:MOST_SELECTORS]
            outer = [_nested(parent, each) for parent in outer for each in own][:MOST_SELECTORS] if outer else own
    return outer


def _nested(parent: str, own: str) -> str:
    return (own.replace("&", parent) if "&" in own else f"{parent} {own}")[:LONGEST_SELECTOR]


def _split(prelude: str) -> list[str]:
    if "," not in prelude:
        return [prelude]
    parts, depth, start = [], 0, 0
    for found in _BRACKET.finditer(prelude):
        depth += (found[0] in "([") - (found[0] in ")]")
        if found[0] == "," and not depth:
            parts.append(prelude[start : found.start()].strip())
            start = found.end()
    return [*parts, prelude[start:].strip()]


def classes_in(selector: str) -> list[str]:
    return [_ESCAPE.sub(_unescaped, name) if "\\" in name else name for name in _CLASS.findall(selector)]


def _unescaped(found: re.Match[str]) -> str:
    return found[2] or chr(min(int(found[1], 16), 0xD7FF))


def needed_classes(prelude: str) -> list[frozenset[str]]:
    """For each selector of a list, classes without which it cannot match."""
    return [frozenset(classes_in(re.split(r"(?<!\\)[(\[]", each, maxsplit=1)[0])) for each in _split(prelude)]


def lone_class(selector: str) -> str | None:
    """The class, if the selector is one class with nothing but states, as that of a utility is."""
    found = _CLASS.match(selector)
    rest = selector[found.end() :] if found else ""
    is_state = not rest or (rest[0] in ":[" and " " not in re.sub(r"\(.*\)", "", rest))
    return classes_in(found[0])[0] if found and is_state else None


def written_class(name: str) -> str | None:
    """A class as its author wrote it; None for one that only a compiler added."""
    if name.startswith("svelte-"):
        return None
    found = _MODULE_CLASS.fullmatch(name)
    return found[1] or found[2] if found else name


@lru_cache(maxsize=4096)
def signatures(within: tuple[str, ...]) -> frozenset[tuple[str, tuple[str, ...]]]:
    """What stays of each selector and of its media queries when a build scopes, renames and minifies them."""
    queries = tuple(
        sorted(
            "|".join((*_NUMBER.findall(each), *re.findall("dark|light|print", each)))
            for each in within
            if each.startswith(("@media", "@container", "@include"))
        )
    )
    return frozenset((_bare(each), queries) for each in selectors_of(within))


def _bare(selector: str) -> str:
    selector = _CLASS.sub(lambda found: f".{written_class(found[1])}", _SCOPING.sub(r"\1", selector))
    return re.sub(r"""\s*([>+~,])\s*|["']|\*(?=[:.\[])|:(?=:)""", r"\1", selector).strip()


def is_same_value(one: str, other: str) -> bool:
    """Whether a minifier could have made one of the other."""
    if _minified(one) == _minified(other):
        return True
    return (color := _color(one)) is not None and color == _color(other)


def _minified(value: str) -> list[str]:
    value = re.sub(r"#(\w)\1(\w)\2(\w)\3\b", r"#\1\2\3", value.lower()).replace("none", "0")
    return sorted(re.findall(r"""[^\s,()'"/]+""", re.sub(r"(?<![\w.#])(?:(0)px\b|0(?=\.\d))", r"\1", value)))


def _color(value: str) -> str | None:
    if not (value.lower() in ImageColor.colormap or _COLOR.match(value)):
        return None
    from coloraide import Color  # slow to import

    found = Color.match(value, fullmatch=True)
    return found.color.convert("srgb").to_string(hex=True) if found else None
