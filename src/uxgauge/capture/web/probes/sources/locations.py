"""Turns what the page answered into places in the project's files."""

import re
from collections.abc import Iterator, Mapping, Sequence

from msgspec.structs import replace

from uxgauge.capture.web.probes.sources.cascade import Answer, Cascade, Declared, Winner
from uxgauge.model.locations import SourceLocation
from uxgauge.readers.sources.markup import Made, MarkupFinder
from uxgauge.readers.sources.project import File, Project, Written
from uxgauge.readers.sources.selectors import lone_class, selectors_of
from uxgauge.readers.sources.styles import StyleFinder
from uxgauge.readers.sources.stylesheet import APPLY, as_written

MOST_IN_A_UTILITY = 2
"""A class of a package that declares more properties than this is a component, unless its layer says otherwise."""
LONGEST_VALUE = 500
"""A longer one, such as an embedded picture, is cut short and is then not certain."""


class Locations:
    """``written`` has each declaration by its number, and ``made`` the tags of each element."""

    def __init__(
        self,
        project: Project,
        finders: tuple[StyleFinder, MarkupFinder],
        cascade: Cascade,
        written: Mapping[int, Written | None],
        made: Sequence[Sequence[Made]],
    ) -> None:
        self._project, (self._styles, self._markup) = project, finders
        self._cascade, self._written, self._made = cascade, written, made

    def of(self, answer: Answer) -> list[SourceLocation]:
        found = [each for winner in answer.winners for each in self._of_winner(winner)]
        once = {(each.file, each.line, each.column, each.selector, each.property): each for each in reversed(found)}
        tags = () if answer.element is None else reversed(self._made[answer.element])
        return [*(each for each in dict.fromkeys(found) if each in once.values()), *map(self._of_tag, tags)]

    def _of_tag(self, made: Made) -> SourceLocation:
        blank = SourceLocation(kind="markup", file="", component=made.component)
        return self._at(blank, made.file, made.tag.start if made.tag else None)

    def _at(self, location: SourceLocation, file: File, offset: int | None, is_exact: bool = True) -> SourceLocation:
        if offset is None:
            return replace(location, file=file.path)
        line, column = file.position(offset)
        certain = is_exact and self._project.is_authored(file) and len(location.value) <= LONGEST_VALUE
        return replace(location, file=file.path, line=line, column=column, certain=certain)

    def _of_winner(self, winner: Winner) -> Iterator[SourceLocation]:
        served = SourceLocation(
            kind="style",
            file="",
            decides=winner.decides,
            property=winner.property,
            value=_cut(winner.value),
            important=winner.important,
        )
        if winner.number is None:
            yield self._in_attribute(served, self._made[winner.element])
            return
        declared, written = self._cascade.declared[winner.number], self._written[winner.number]
        served = as_served(served, declared)
        is_generated = written and written.declaration.property.startswith("#{")  # by one mixin for all utilities
        is_authored = written and self._project.is_authored(written.file) and not is_generated
        is_tailwind = "@layer utilities" in declared.within or declared.served.is_tailwind
        may_be_utility = not is_authored and (is_tailwind or winner.important or (written and written.file.is_package))
        if may_be_utility and (name := _utility(declared, self._cascade.elements[winner.element][0].classes)):
            served = replace(served, utility=name)
            found = self._markup.class_in(self._made[winner.element], name)
            # Tailwind makes a rule only for a class that it has found in the project.
            if found := found or (self._markup.only_use(name) if is_tailwind else None):
                yield self._at(replace(served, component=found[0].component), found[0].file, found[1])
                return
        if written is None:
            yield served
            return
        yield self._as_written(served, written)
        blank = SourceLocation(kind="style", file="", decides=winner.decides)
        variables = self._styles.variables(written, declared.declaration, winner.decides)
        yield from (self._as_written(blank, each) for each in variables)

    def _as_written(self, location: SourceLocation, written: Written) -> SourceLocation:
        declaration = written.declaration
        location = replace(location, property=declaration.property, value=_cut(declaration.value))
        is_plain = declaration.property != APPLY and "{" not in declaration.property
        return self._at(location, written.file, declaration.start, written.is_exact and is_plain)

    def _in_attribute(self, location: SourceLocation, tags: Sequence[Made]) -> SourceLocation:
        """It has no place if a script set it."""
        name = re.sub(r"\\-(\w)", r"-?\1", re.escape(location.property))
        pattern = re.compile(rf"""(?<![\w-]){name}["']?\s*:\s*|(?<=style:){name}\b""", re.IGNORECASE)
        for made in tags:
            if made.tag and (found := list(pattern.finditer(made.file.text, made.tag.start, made.tag.end))):
                is_plain = made.file.text.startswith(location.value, found[-1].end())
                is_plain &= found[-1][0].startswith(location.property)
                return self._at(replace(location, component=made.component), made.file, found[-1].start(), is_plain)
        return location


def as_served(location: SourceLocation, declared: Declared) -> SourceLocation:
    """With the selector and the conditions under which the browser got the declaration."""
    conditions = tuple(as_written(each) for each in declared.within if each.startswith("@"))
    return replace(location, selector=", ".join(selectors_of(declared.within)), conditions=conditions)


def _cut(value: str) -> str:
    return value if len(value) <= LONGEST_VALUE else value[:LONGEST_VALUE] + "..."


def _utility(declared: Declared, classes: Sequence[str]) -> str | None:
    properties = [each for each in declared.block.declarations if not each.property.startswith("--")]
    if "@layer utilities" not in declared.within and not 0 < len(properties) <= MOST_IN_A_UTILITY:
        return None
    names = [name for name in map(lone_class, selectors_of(declared.within)) if name and name in classes]
    return names[0] if len(names) == 1 else None
