"""The variables of Sass and Less, which the browser never sees: where each is defined, and the names they spell."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property

from uxgauge.readers.sources.project import COMPONENTS, PREPROCESSED, Project, Written
from uxgauge.readers.sources.selectors import is_same_value

LONGEST_CHAIN = 8
_NAME = r"[$@][A-Za-z_][\w-]*"
_ALIAS = re.compile(rf"(?:#\{{)?(?:[\w-]+\.)?({_NAME})\}}?")
_USE = re.compile(rf"--(?:[\w-]|#\{{[^{{}}]*\}})+|({_NAME})")
"""One within a custom property's name, as in ``var(--#{$prefix}ink)``, gives no value."""
_INTERPOLATED = re.compile(rf"#\{{({_NAME})\}}")
_PART = re.compile(r"[\w#.%-]+(?:\([^()]*\))?")
_HAS_OWN_VARIABLES = ("@mixin", "@each", "@for", "@function")


class Variables:
    def __init__(self, project: Project) -> None:
        self._project = project
        self._values: dict[str, set[str]] = {}

    def chains(self, written: Written, served: str) -> Iterator[list[Written]]:
        """For each variable in a value, its definition and those of the variables that it equals.

        ``served`` is the value as the browser got it.
        """
        is_local = any(each.startswith(_HAS_OWN_VARIABLES) for each in written.block.within)
        if is_local or not written.file.path.endswith((*PREPROCESSED, *COMPONENTS)):
            return
        for name in filter(None, _USE.findall(written.declaration.value)):
            chain: list[Written] = []
            while (own := self.definition(name, served)) and own not in (written, *chain):
                chain.append(own)
                if len(chain) == LONGEST_CHAIN or not (name := _alias(own)):
                    break
            yield from [chain] if chain else ()

    def definition(self, name: str, served: str) -> Written | None:
        """Of several, such as a theme's and its framework's ``!default``, the only one that gives the served value."""
        own = self._project.declarations(name)
        if len(own) > 1:
            parts = (served, *_PART.findall(served))
            own = [each for each in own if any(is_same_value(a, b) for a in self._ends(each) for b in parts)]
        return own[0] if len(own) == 1 else None

    def spelled(self, name: str) -> str:
        """A property's name as the browser gets it, such as ``--bs-ink`` for ``--#{$prefix}ink``."""

        def filled(use: re.Match[str]) -> str:
            values = {each.strip("\"'") for each in self._values_of(use[1])}
            return values.pop() if len(values) == 1 else use[0]

        return _INTERPOLATED.sub(filled, name) if "{" in name else name

    def declarations(self, name: str) -> list[Written]:
        """Those of the project that set this property, however they spell it."""
        return [*self._project.declarations(name), *self._by_spelled_name.get(name, ())]

    @cached_property
    def _by_spelled_name(self) -> dict[str, list[Written]]:
        found: dict[str, list[Written]] = defaultdict(list)
        for name in self._project.properties:
            if (spelled := self.spelled(name)) != name:
                found[spelled] += self._project.declarations(name)
        return found

    def _ends(self, definition: Written) -> set[str]:
        """The values that it may have, once the variables that it equals are filled in."""
        return self._values_of(name) if (name := _alias(definition)) else {definition.declaration.value}

    def _values_of(self, variable: str) -> set[str]:
        if variable not in self._values:
            names, values = [variable], set()
            for name in names:
                for each in self._project.declarations(name):
                    if not (other := _alias(each)):
                        values.add(each.declaration.value)
                    elif other not in names:
                        names.append(other)
            self._values[variable] = values
        return self._values[variable]


def _alias(definition: Written) -> str:
    """The variable that it equals, if any."""
    return found[1] if (found := _ALIAS.fullmatch(definition.declaration.value)) else ""
