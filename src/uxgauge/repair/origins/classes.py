"""From an element's classes to the string that lists them: in an attribute, or in a call such as ``cn()``."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

from uxgauge.model.locations import SourceLocation
from uxgauge.readers.sources.project import COMPONENTS, PAGES, SCRIPTS, STYLE_SHEETS, File, Project
from uxgauge.readers.sources.selectors import signatures
from uxgauge.readers.sources.stylesheet import APPLY
from uxgauge.readers.sources.tags import tag_at
from uxgauge.repair.origins.edit import Edit, location
from uxgauge.repair.tree import Node, NodePath

TELLING = 4
"""So many classes identify a string by themselves. Fewer do if they are half of the element's."""
_NAME = r"""(?:[^\s"'`\[\]{}<>$;\\]|\[(?:[^\s\[\]]|\[[^\s\]]*+\])*+\])++"""
_LIST = re.compile(rf"""(?<=["'`}}])\s*+{_NAME}(?:\s++{_NAME})*+\s*+(?=["'`]|\$?\{{)""")
_APPLIED = re.compile(rf"\s*+{_NAME}(?:\s++{_NAME})*+")


class ClassList(NamedTuple):
    file: File
    names: tuple[tuple[str, int], ...]
    """Each with its offset in the file."""

    @property
    def start(self) -> int:
        return self.names[0][1]

    @property
    def place(self) -> str:
        return f"{self.file.path.rpartition('/')[2]}:{self.file.position(self.start)[0]}"

    def has(self, name: str) -> bool:
        return any(own == name for own, _ in self.names)

    def fit(self, node: Node) -> int:
        """How many of its classes the element has. It may lack a few, which tailwind-merge has taken out."""
        shared = sum(f".{name}" in node.names for name, _ in self.names)
        return shared if 4 * shared >= 3 * len(self.names) else 0

    def swapped(self, old: str, new: str) -> Edit:
        """An empty ``new`` takes the class out, with the space beside it."""
        at = next(at for at, (name, _) in enumerate(self.names) if name == old)
        start = self.names[at][1]
        span = start, start + len(old)
        if not new and at + 1 < len(self.names):
            span = start, self.names[at + 1][1]
        elif not new and at:
            span = self.names[at - 1][1] + len(self.names[at - 1][0]), span[1]
        return Edit(self.file, *span, new, location(self.file, start, utility=old))

    def extended(self, new: str) -> Edit:
        """After the last class that has no variant, or at the end for one that has, as Tailwind's own order is."""
        plain = [each for each in self.names if ":" not in each[0]]
        last, start = (plain if plain and ":" not in new.partition("[")[0] else self.names)[-1]
        end = start + len(last)
        source = location(self.file, self.start, utility=new)
        return Edit(self.file, end, end, f" {new}", source, adds=new.rpartition("-")[0] or new)


class ClassFinder:
    def __init__(self, project: Project, sources: Mapping[NodePath, Sequence[SourceLocation]]) -> None:
        """``sources`` are those of the defects of each element."""
        self._project, self._sources = project, sources
        self._lists: dict[File, list[ClassList]] = {}

    def uses(self, pattern: str) -> bool:
        """Whether the project writes a class like this anywhere."""
        wanted = re.compile(rf"""(?<![^\s"'`]){pattern}""")
        return any(wanted.search(each.text) for each in self._files)

    def list_of(self, node: Node, name: str = "") -> ClassList | None:
        """The string that gives the element this class, or else most of its classes. None where several could."""
        near = [each for path, own in self._sources.items() if path[: len(node.path)] == node.path for each in own]
        for place in (each for each in near if name and each.utility == name and each.certain):
            for found in self._around(place):
                if (name, found.file.at(place)) in found.names and found.fit(node):
                    return found
        words = [name] if name else node.facts.classes
        files = (each for each in self._files if any(word in each.text for word in words))
        lists = [each for file in files for each in self._lists_in(file) if not name or each.has(name)]
        fitting = [each for each in lists if each.fit(node)]
        for place in (each for each in self._sources.get(node.path, ()) if each.kind == "markup" and each.certain):
            if own := _best(node, [each for each in fitting if _is_in_tag(each, place)]):
                return own[0]
        best = _best(node, fitting)
        if len(best) > 1:
            paths = {each.file for each in near}
            best = [each for each in best if each.file.path in paths] or best
            best = _in_order(node, best) or _nearest(best, [each for each in near if each.kind == "markup"])
        if len(best) != 1:
            return None
        is_telling = best[0].fit(node) >= min(TELLING, len(node.facts.classes) / 2) or (name and len(lists) == 1)
        return best[0] if is_telling else None

    def applied_in(self, selector: str) -> list[ClassList]:
        """The classes that the project's rules for this selector take in with ``@apply``."""
        wanted = {_without_variants(each) for each, _ in signatures((selector,))}
        rules = self._project.declarations(APPLY)
        own = (each for each in rules if wanted & {name for name, _ in signatures(each.block.within)})
        found = ((each.file, _APPLIED.match(each.file.text, each.declaration.start + len(APPLY))) for each in own)
        return [_list(file, match) for file, match in found if match]

    def is_written(self, name: str) -> bool:
        """Whether the project's own markup has this class or id."""
        return self.uses(rf"""{re.escape(name)}(?![^\s"'`])""")

    @cached_property
    def _files(self) -> list[File]:
        own = self._project.authored((*PAGES, *COMPONENTS, *SCRIPTS))
        return [each for each in own if not each.is_test]

    def _around(self, place: SourceLocation) -> list[ClassList]:
        file = self._project.file(place.file)
        return self._lists_in(file) if file and not file.path.endswith(STYLE_SHEETS) else []

    def _lists_in(self, file: File) -> list[ClassList]:
        if file not in self._lists:
            self._lists[file] = [_list(file, each) for each in _LIST.finditer(file.text)]
        return self._lists[file]


def _list(file: File, found: re.Match[str]) -> ClassList:
    names = re.finditer(r"\S+", found[0])
    return ClassList(file, tuple((each[0], found.start() + each.start()) for each in names))


def _without_variants(selector: str) -> str:
    return re.sub(r":(is|where)\([^()]*\)|:(hover|focus|placeholder)$|^\.dark ", "", selector)


def _is_in_tag(found: ClassList, place: SourceLocation) -> bool:
    tag = tag_at(found.file.text, found.file.at(place)) if found.file.path == place.file else None
    return bool(tag and tag.start < found.start < tag.end)


def _best(node: Node, lists: Sequence[ClassList]) -> list[ClassList]:
    scores = [3 * each.fit(node) - 2 * len(each.names) for each in lists]
    return [each for each, score in zip(lists, scores, strict=True) if score == max(scores)]


def _in_order(node: Node, lists: Sequence[ClassList]) -> list[ClassList]:
    """Where one file has as many such strings as the page has such elements, they come in the same order."""
    twins = [each for each in node.tree.named(node.tag) if each.facts.classes == node.facts.classes]
    is_paired = len(twins) == len(lists) and len({each.file for each in lists}) == 1
    return [lists[twins.index(node)]] if is_paired else []


def _nearest(lists: Sequence[ClassList], inner: Iterable[SourceLocation]) -> list[ClassList]:
    """Of strings that are alike, the last before the tags of the elements within."""
    found = set()
    for place in inner:
        own = [each for each in lists if each.file.path == place.file]
        before = [each for each in own if place.line and each.file.position(each.start)[0] <= place.line]
        found |= set(own if len(own) == 1 else before[-1:])
    return list(found)
