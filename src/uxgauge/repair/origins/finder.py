"""All that repairs may ask of the project's files."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping
from pathlib import Path

from uxgauge.model.locations import SourceLocation
from uxgauge.readers.sources.project import File, Project
from uxgauge.repair.facts import RunFacts
from uxgauge.repair.origins.classes import ClassFinder
from uxgauge.repair.origins.rules import RuleFinder
from uxgauge.repair.origins.tailwind import class_of, version_in
from uxgauge.repair.tree import Applied, NodePath


class Origins:
    def __init__(self, root: Path, run: RunFacts, pages: Mapping[str, Path]) -> None:
        """``run`` is the audit. ``pages`` has the HTML file of each scenario that is served from a file."""
        self.root, self.project, self.run = root.resolve(), Project(root), run
        self.sources: dict[NodePath, list[SourceLocation]] = defaultdict(list)
        """Those of the defects of each element."""
        for seen in (each for occurrences in run.occurrences.values() for each in occurrences):
            self.sources[seen.node.path if seen.node else (seen.tree.cell.scenario,)] += seen.defect.sources
        self.pages = self._own_pages(pages)
        """Empty unless every page is a file that its author wrote, with no server and no build in between."""
        self.rules = RuleFinder(self.project, (each for own in self.sources.values() for each in own), self.pages)
        self.classes = ClassFinder(self.project, self.sources)
        self.tailwind = max((version_in(each) or 0 for each in run.trees), default=0)
        """Its major version, or 0."""

    @property
    def has_sources(self) -> bool:
        """Whether the project's own files are seen to have made the pages. Those of a minified build are not."""
        nodes = {each.node.path: each.node for seen in self.run.occurrences.values() for each in seen if each.node}
        # Any two projects may share their rules for the root, and their reset.
        within = (each for each in self.run.trees[0].nodes if each.tag not in ("html", "body"))
        matched = (each for node in within for each in node.matched() if each.match.specificity)
        return (
            any(each.certain for own in self.sources.values() for each in own)
            or any(self.classes.list_of(node) for node in nodes.values() if self.tailwind)
            or any(map(self.rules.rule, matched))
        )

    def may_patch(self, file: File) -> bool:
        """Not through a link, which Git does not follow, and not in UTF-16, which it takes for binary."""
        path = self.root / file.path
        if not path.exists():
            return not file.text
        return self.project.is_authored(file) and path.resolve() == path and b"\0" not in path.read_bytes()

    def utility(self, applied: Applied) -> str | None:
        """The class, where Tailwind has made this rule for it."""
        return class_of(applied) if self.tailwind and not self.rules.rule(applied) else None

    def _own_pages(self, pages: Mapping[str, Path]) -> list[File]:
        paths = [pages.get(name) for name in dict.fromkeys(each.cell.scenario for each in self.run.trees)]
        inside = [each.relative_to(self.root).as_posix() for each in paths if each and each.is_relative_to(self.root)]
        files = [file for each in inside if (file := self.project.file(each)) and self.may_patch(file)]
        return list(dict.fromkeys(files)) if len(files) == len(paths) else []
