"""From a declaration that the browser was served to the one that its author wrote."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from msgspec import Struct

from uxgauge.readers.sources.project import PAGES, File, Project, Written, written_in
from uxgauge.readers.sources.selectors import is_same_value, signatures
from uxgauge.readers.sources.stylesheet import APPLY, INCLUDE, Block, Declaration, source_map_url
from uxgauge.readers.sources.variables import LONGEST_CHAIN, Variables

LEAST_SHARED = 0.5
"""A file is taken to be part of a bundle if this share of its rules is in it."""
_COMPUTED = re.compile(r"[$@][\w{-]|\b(?:darken|lighten|mix|theme|v-bind|color\.\w+|math\.\w+|map[.-]get)\(")
_A_NUMBER = re.compile(r"-?[\d.]")


class Mapped(Struct, frozen=True):
    """Where a source map leads."""

    source: str
    line: int
    column: int
    text: str | None
    """The source's own text, where the map has it."""


@dataclass(frozen=True, eq=False)
class Served:
    """A style sheet as the browser got it."""

    sheet: File
    url: str
    """Empty for a ``style`` element, and for what a script made."""
    made_from: File | None
    """The file that a development server names, or the page that holds the ``style`` element."""
    is_in_template: bool = False
    """It is a ``style`` element of a page that a server or a build has made."""

    @cached_property
    def map_url(self) -> str | None:
        return source_map_url(self.sheet.text)

    @cached_property
    def is_tailwind(self) -> bool:
        return "--tw-" in self.sheet.text

    @cached_property
    def rules(self) -> frozenset[str]:
        return frozenset(name for block in self.sheet.styles.blocks for name, _ in signatures(block.within))

    def sets(self, name: str, rules: frozenset[object]) -> int:
        """How often it declares a property for rules with these signatures."""
        blocks = (block for block in self.sheet.styles.blocks if rules & signatures(block.within))
        return sum(each.property == name for block in blocks for each in block.declarations)


class StyleFinder:
    def __init__(self, project: Project) -> None:
        self._project, self._variables = project, Variables(project)
        self._copies: dict[Served, tuple[File, int] | None] = {}
        self._is_part: dict[tuple[File, Served], bool] = {}

    def find(self, served: Served, block: Block, declaration: Declaration, mapped: Mapped | None) -> Written | None:
        """By the source map, else in the file that was served as it is, else by the one rule that is like it."""
        if mapped and (found := self._by_map(mapped, block, declaration)):
            return found
        copy = self.in_copy(served, block, declaration)
        if copy and (self._project.is_authored(copy.file) or copy.file.is_package):
            return copy
        if found := self._by_signature(served, block, declaration):
            return found
        return None if copy and copy.file.is_output and copy.file.is_minified else copy

    def variables(self, found: Written, served: Declaration, decides: str) -> list[Written]:
        """The variables of Sass or Less behind a value. Of a shorthand's, a colour does not come from its width."""

        def may_decide(chain: list[Written]) -> bool:
            return not (decides.endswith("color") and _A_NUMBER.match(chain[-1].declaration.value))

        behind = [found]
        while len(behind) <= LONGEST_CHAIN:
            chain = next(filter(may_decide, self._variables.chains(behind[-1], served.value)), None)
            if chain is None or chain[0] in behind:
                break
            behind += chain
        return behind[1:]

    def in_copy(self, served: Served, block: Block, declaration: Declaration) -> Written | None:
        """In the file that was served as it is, if there is one."""
        if served not in self._copies:
            file = self._project.served(served.url, served.sheet.text) if served.url else served.made_from
            text = served.sheet.text.strip()
            if served.is_in_template:
                holders = [each for each in self._project.authored(PAGES) if text in each.text]
                file = holders[0] if len(holders) == 1 else file
            shift = file.text.find(text) - served.sheet.text.find(text) if file else 0
            self._copies[served] = (file, shift) if file and file.text.count(text) == 1 else None
        if (copy := self._copies[served]) is None:
            return None
        return Written(copy[0], block, declaration._replace(start=declaration.start + copy[1]), True)

    def _by_map(self, mapped: Mapped, block: Block, declaration: Declaration) -> Written | None:
        """A map may mark only where each rule starts, and may be out of date, so the file must bear it out."""
        file = self._project.named(mapped.source, mapped.text)
        if file is None or (offset := file.offset(mapped.line, mapped.column)) is None:
            return None
        near = [
            Written(file, own, each, True)
            for own in file.styles.blocks
            if own.start <= offset <= own.declarations[-1].start
            for each in own.declarations
        ]
        for each in near:
            if each.declaration.start == offset and _may_be(each.declaration, declaration):
                return each
        alike = [each for each in near if signatures(each.block.within) & signatures(block.within)]
        return _only([each for each in alike if each.declaration.property == declaration.property], declaration)

    def _by_signature(self, served: Served, block: Block, declaration: Declaration) -> Written | None:
        """The file that is named for the sheet comes first, and then the others that went into it."""
        wanted, named = signatures(block.within), served.made_from

        def alike(pool: Iterable[Written]) -> list[Written]:
            return [each for each in pool if wanted & signatures(each.block.within)]

        own = alike(written_in(named)) if named and self._project.is_authored(named) else []
        if served.is_in_template:
            in_pages = alike(each for file in self._project.authored(PAGES) for each in written_in(file))
            own = [each for each in in_pages if self._part_of(each, served)]
        for name in (declaration.property, INCLUDE, APPLY):
            found = [each for each in own if each.declaration.property == name]
            found = found or [each for each in alike(self._variables.declarations(name)) if self._part_of(each, served)]
            if name == INCLUDE:
                mixins = {_mixin(each.declaration.value) for each in found}
                in_mixins = (each for each in self._variables.declarations(declaration.property) if each.block.within)
                found = [each for each in in_mixins if _mixin(each.block.within[-1].removeprefix("@mixin ")) in mixins]
                found = [each for each in found if each.block.within[-1].startswith("@mixin ")]
            if only := _only(found, declaration):
                return only if only.is_exact or served.sets(declaration.property, wanted) == 1 else None
            if found:
                return None
        return None

    def _part_of(self, found: Written, served: Served) -> bool:
        if (key := (found.file, served)) not in self._is_part:
            blocks = (each for each in found.file.styles.blocks if not "".join(each.within[:1]).startswith("@mixin"))
            rules = {name for block in blocks for name, _ in signatures(block.within)}
            rules = {name for name in rules if "{" not in name}
            self._is_part[key] = len(rules & served.rules) >= LEAST_SHARED * len(rules)
        return self._is_part[key]


def _mixin(call: str) -> str:
    """Its name, without a namespace and arguments."""
    return call.partition("(")[0].strip().rpartition(".")[2]


def is_computed(written: Declaration) -> bool:
    return written.property == APPLY or bool(_COMPUTED.search(written.value))


def _may_be(written: Declaration, served: Declaration) -> bool:
    return written.property in (served.property, APPLY) or "{" in written.property


def _only(found: list[Written], served: Declaration) -> Written | None:
    """The one with the served value, else the one whose value a preprocessor works out."""
    found = [each for each in found if each.declaration.important == served.important]
    same = [each for each in found if is_same_value(each.declaration.value, served.value)]
    computed = [each._replace(is_exact=False) for each in found if is_computed(each.declaration)]
    best = same or computed
    return best[0] if len(best) == 1 else None
