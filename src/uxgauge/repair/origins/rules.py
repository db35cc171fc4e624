"""From a rule that the browser matched to the block that its author wrote, in CSS, Sass, Less or a component."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import NamedTuple

from uxgauge.model.locations import SourceLocation
from uxgauge.readers.sources.project import COMPONENTS, PAGES, STYLE_SHEETS, File, Project, Written, written_in
from uxgauge.readers.sources.selectors import classes_in, is_same_value, signatures, written_class
from uxgauge.readers.sources.styles import is_computed
from uxgauge.readers.sources.stylesheet import Block, Declaration
from uxgauge.readers.sources.variables import Variables
from uxgauge.repair.tree import Applied

_REPEATING = re.compile(r"@(mixin|each|for|while|function)\b|%")
_SHORTHANDS = {
    "background-color": ("background",),
    "background-image": ("background",),
    "border-color": ("border",),
    "border-bottom-color": ("border-bottom", "border-color", "border"),
    "text-wrap-mode": ("white-space", "text-wrap"),
    "text-decoration-line": ("text-decoration",),
    **dict.fromkeys(("border-top-left-radius", "border-bottom-right-radius"), ("border-radius",)),
    **dict.fromkeys(("outline-style", "outline-width", "outline-color"), ("outline",)),
}


class Rule(NamedTuple):
    """A rule as it is written, with all its declarations, even where nested rules stand between them."""

    file: File
    block: Block
    variables: Variables

    def declaration(self, name: str) -> Written | None:
        """The last that sets this longhand."""
        names = (name, *_SHORTHANDS.get(name, ()))
        own = (each for each in reversed(self.block.declarations) if self.variables.spelled(each.property) in names)
        return next((Written(self.file, self.block, each, True) for each in own), None)


class RuleFinder:
    def __init__(self, project: Project, sources: Iterable[SourceLocation], pages: Sequence[File]) -> None:
        """``sources`` are those of the run's defects, and ``pages`` the HTML files that are served as they are."""
        self._project, self._pages, self.variables = project, pages, Variables(project)
        self._looked_up: dict[str, set[SourceLocation]] = defaultdict(set)
        for each in sources:
            if each.kind == "style" and each.certain and each.selector and not each.utility:
                self._looked_up[_squeezed(each.selector, *each.conditions)].add(each)
        self._found: dict[tuple[object, ...], list[Rule]] = {}
        self._in_file: dict[File, list[Rule]] = {}

    def rule(self, applied: Applied) -> Rule | None:
        """The one authored rule that it can be, which has that declaration."""
        rules = [each for each in self._rules(applied) if each.declaration(applied.declaration.property)]
        rules = rules or self._rules(applied)
        return rules[0] if len(rules) == 1 else None

    def written(self, applied: Applied) -> Written | None:
        rule = self.rule(applied)
        return rule.declaration(applied.declaration.property) if rule else None

    def uses_of(self, variable: str) -> list[Declaration]:
        use = re.compile(rf"{re.escape(variable)}(?![\w-])")
        files = (each for each in self._sheets if variable in each.text)
        return [each.declaration for file in files for each in written_in(file) if use.search(each.declaration.value)]

    def _rules(self, applied: Applied) -> list[Rule]:
        rule, tree = applied.rule, applied.node.tree
        sheet = tree.facts.sheets[rule.sheet] if rule.sheet is not None and tree.facts.sheets else ""
        key = (sheet, rule.selector, rule.conditions, *rule.declarations.items())
        if key not in self._found:
            found = self._by_look_up(applied) or self._by_signature(applied, sheet) if rule.selector else []
            self._found[key] = [each for each in found if not any(map(_REPEATING.match, each.block.within))]
        return self._found[key]

    def _by_look_up(self, applied: Applied) -> list[Rule]:
        """Capture has followed source maps and mixins for the declarations that cause defects."""
        found = []
        for place in self._looked_up.get(_squeezed(_as_listed(applied.rule.selector), *applied.rule.conditions), ()):
            file = self._project.file(place.file)
            for rule in self._rules_in(file) if file else ():
                if any(
                    rule.file.position(each.start) == (place.line, place.column) for each in rule.block.declarations
                ):
                    found += [rule] if rule not in found and _agreement(rule, applied) else []
        return found

    def _by_signature(self, applied: Applied, sheet: str) -> list[Rule]:
        wanted = signatures((*applied.rule.conditions, _as_listed(applied.rule.selector)))
        alike = {
            (rule.file, rule.block.start): rule
            for selector, queries in wanted
            for own, rule in self._by_selector.get(selector, ())
            if own == queries or (own and queries and not all(own))  # a mixin or a variable gives the widths
        }
        named = self._project.named(sheet) if sheet else None
        is_module = any(written_class(each) not in (each, None) for each in classes_in(applied.rule.selector))
        rules = [each for each in alike.values() if each.file is named]
        if not rules and not (named and (named.is_package or ".module." in named.path)):
            rules = [each for each in alike.values() if (".module." in each.file.path) <= is_module]
        scored = [(_agreement(each, applied), each) for each in rules]
        best = max((score for score, _ in scored), default=0)
        return [each for score, each in scored if score == best > 0]

    @cached_property
    def _sheets(self) -> list[File]:
        return [*self._project.authored((*STYLE_SHEETS, *COMPONENTS)), *(self._pages or self._project.authored(PAGES))]

    @cached_property
    def _by_selector(self) -> dict[str, list[tuple[tuple[str, ...], Rule]]]:
        found = defaultdict(list)
        for rule in (rule for file in self._sheets for rule in self._rules_in(file)):
            for selector, queries in signatures(rule.block.within):
                found[selector].append((queries, rule))
        return found

    def _rules_in(self, file: File) -> list[Rule]:
        if file not in self._in_file:
            whole: dict[int, Block] = {}
            for block in file.styles.blocks:
                whole.setdefault(block.start, block._replace(declarations=[])).declarations.extend(block.declarations)
            self._in_file[file] = [Rule(file, each, self.variables) for each in whole.values()]
        return self._in_file[file]


def _agreement(rule: Rule, applied: Applied) -> int:
    """How many of the served declarations it bears out. A variable that differs rules it out, as in another theme."""
    has_hidden = any(each.property.startswith("@") for each in rule.block.declarations)
    if "color" in applied.rule.declarations and not (has_hidden or rule.declaration("color")):
        return 0
    score = 0
    for name, served in applied.rule.declarations.items():
        if written := rule.declaration(name):
            own = written.declaration
            if is_same_value(own.value, served.value):
                score += 2
            elif rule.variables.spelled(own.property) != name or is_computed(own):
                score += 1
            elif name == applied.declaration.property and name.startswith("--"):
                return 0
    # A shorthand such as `padding` is served as its longhands.
    shorthands = {name.partition("-")[0] for name in applied.rule.declarations if "-" in name}
    return score + sum(each.property in shorthands for each in rule.block.declarations)


def _squeezed(*parts: str) -> str:
    return re.sub(r"[\s\"']", "", "|".join(parts))


def _as_listed(selector: str) -> str:
    """Nesting leaves an ``:is()`` around the outer selectors."""
    found = re.fullmatch(r":is\(([^()]*)\)([^,]*)", selector)
    return ", ".join(each.strip() + found[2] for each in found[1].split(",")) if found else selector
