"""Two names for a node: a short CSS selector for people, and a key that outlives unrelated edits."""

import hashlib
import re
from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import lru_cache
from itertools import islice

from uxgauge.model.urls import bare_url, without_loopback
from uxgauge.readers.dom.tree import Node

INTO = " >> "
"""Steps into a frame or a shadow root."""

_PLAIN = re.compile(r"[A-Za-z][A-Za-z0-9_-]{0,48}")
_GENERATED = re.compile(
    r"\d{3}|^ember\d|^(?:css|sc|svelte|astro|radix|headlessui)-"
    r"|^(?:jsx|emotion|mui|react|rc|ng|mat|cdk|el|v)(?:[-_][\w-]*)?\d"
)
"""A counter, or the prefix under which a framework numbers or hashes."""
_MIXED = re.compile(r"\d[A-Za-z]+\d|[a-z]\d+[A-Za-z]|(?:[A-Z][a-z]?){3}")
_WORD, _ACRONYM = r"(?:^[a-z]|[A-Z])(?=[a-z]{0,2}[aeiouy])[a-z]{2,}", r"[A-Z]{2,5}"
_WORDS = re.compile(rf"(?:{_ACRONYM}|[a-z]\d)?(?:{_WORD}(?:\d\d?|{_ACRONYM})?)+")
"""Capitals and digits among letters are a hash, unless they part words, as in ``FAQList`` or ``step2Form``."""
_NOT_IN_KEYS = re.compile(
    r"\d{3}|\d[A-Za-z]+\d|[a-z]\d+[A-Za-z]|(?:[A-Z][a-z]?){3}"  # counters and hashes
    r"|^(?:css|sc|jsx|svelte|astro|emotion|ember|mui|radix|headlessui|react|rc|ng|mat|cdk|el|v)[-_]?[\w-]*\d"
    r"|^(?:css|sc|svelte|astro|radix|headlessui)-"
)
"""A key must stay the same from release to release, so this stays as it is, although it matches some names by hand."""
_NAMING_ATTRIBUTES = ("aria-label", "alt", "name", "placeholder", "title", "href", "src")
_NAMED_BY_CONTENT = frozenset({"a", "button", "label", "summary"})
_SNIPPET = 60


@lru_cache(maxsize=8192)
def is_stable(name: str) -> bool:
    """Whether an id or a class needs no escaping, and looks written by hand rather than generated."""
    if not _PLAIN.fullmatch(name) or _GENERATED.search(name):
        return False
    return not any(_MIXED.search(part) and not _WORDS.fullmatch(part) for part in re.split(r"[-_]", name))


@lru_cache(maxsize=8192)
def _is_for_keys(name: str) -> bool:
    return bool(_PLAIN.fullmatch(name)) and not _NOT_IN_KEYS.search(name)


def _classes(node: Node) -> list[str]:
    return [name for name in dict.fromkeys(node.attributes.get("class", "").split()) if is_stable(name)]


def _steps(node: Node) -> list[str]:
    """The simple selectors that match the node, the most telling first."""
    tag = node.tag if _PLAIN.fullmatch(node.tag) else "*"
    identifier = node.attributes.get("id", "")
    return [*([f"#{identifier}"] if is_stable(identifier) else []), *(f"{tag}.{name}" for name in _classes(node)), tag]


class Names:
    """Locators and keys for the nodes of one tree."""

    def __init__(self, nodes: Sequence[Node]) -> None:
        self._places: dict[str, list[int]] = defaultdict(list)
        self._ranks: dict[int, int] = {}
        self._locators: dict[int, str] = {}
        self._keys: dict[int, str] = {}
        snippets = _snippets(nodes)
        siblings: Counter[tuple[Node | None, str]] = Counter()
        twins: Counter[str] = Counter()
        for node in nodes:
            if node.is_text:
                continue
            for step in _steps(node):
                self._places[step].append(node.index)
            siblings[node.parent, node.tag] += 1
            self._ranks[node.index] = siblings[node.parent, node.tag]
            signature = f"{self._keys[node.parent.index]}{node.tag}" if node.is_pseudo and node.parent else ""
            signature = signature or f"{node.tag} {_signature(node, snippets[node.index])}"
            twins[signature] += 1
            self._keys[node.index] = f"{signature} {twins[signature]}"

    def key(self, node: Node) -> str:
        node = _element_of(node)
        return hashlib.sha256(self._keys[node.index].encode()).hexdigest()[:12]

    def locator(self, node: Node) -> str:
        chain: list[tuple[Node, str]] = []
        within: Node | None = _element_of(node)
        while within and within.index not in self._locators:
            outer, rest = self._last_step(within)
            chain.append((within, rest))
            within = outer
        locator = self._locators[within.index] if within else ""
        for link, rest in reversed(chain):
            locator = self._locators[link.index] = locator + rest
        return locator

    def _last_step(self, node: Node) -> tuple[Node | None, str]:
        """The farthest ancestor within which one simple selector finds only this node, and that selector."""
        if node.is_pseudo:
            return node.parent, node.tag
        steps = _steps(node)
        step = min(steps[:-1] or steps, key=lambda candidate: len(self._places[candidate]) > 1)
        places = self._places[step]
        inner, anchor = node, None
        while (outer := _light_parent(inner)) is not None:
            alone = bisect_right(places, outer.last) - bisect_left(places, outer.index + 1) == 1
            if inner.is_root or _starts_shadow(inner, outer):
                if alone or inner is node:
                    return outer, INTO + step + ("" if alone or node.is_root else self._rank(node))
                break
            if not alone:
                break
            inner = anchor = outer
        else:
            return None, step
        return (anchor, f" {step}") if anchor else (outer, f" > {step}{self._rank(node)}")

    def _rank(self, node: Node) -> str:
        slotted = node.parent is not _light_parent(node)
        return "" if slotted or node.tag == "body" else f":nth-of-type({self._ranks[node.index]})"


def _element_of(node: Node) -> Node:
    return node.parent if node.is_text and node.parent else node


def _starts_shadow(node: Node, parent: Node) -> bool:
    return node.in_shadow and node.parent is parent and (not parent.in_shadow or "-" in parent.tag)


def _light_parent(node: Node) -> Node | None:
    """The snapshot hangs slotted content under its slot, but a selector finds it under the slot's host."""
    inner = node.parent
    if not (inner and inner.tag == "slot" and inner.in_shadow):
        return inner
    while (outer := _light_parent(inner)) and not _starts_shadow(inner, outer):  # a slot may be slotted itself
        inner = outer
    return outer


def _snippets(nodes: Sequence[Node]) -> list[str]:
    """The first words within each node."""
    snippets = [""] * len(nodes)
    for node in reversed(nodes):
        parts = (
            [node.text] if node.is_text else [snippets[child.index] for child in node.children if not child.is_pseudo]
        )
        snippets[node.index] = " ".join(" ".join(parts).split())[:_SNIPPET]
    return snippets


def _signature(node: Node, snippet: str) -> str:
    """What tells the node from others of its tag. Words come first, since ids and classes are often generated."""
    if node.tag in ("html", "body"):
        return ""
    if snippet and (
        node.tag in _NAMED_BY_CONTENT or any(child.is_text and child.text.strip() for child in node.children)
    ):
        return f"says {snippet}"
    for name in _NAMING_ATTRIBUTES:
        value = node.attributes.get(name, "")
        if value := without_loopback(bare_url(value)) if name in ("href", "src") else value:
            return f"{name} {value[:200]}"
    if _is_for_keys(identifier := node.attributes.get("id", "")):
        return f"id {identifier}"
    classes = filter(_is_for_keys, node.attributes.get("class", "").split())
    return f"holds {snippet}" if snippet else " ".join([node.attributes.get("type", ""), *islice(classes, 1)])
