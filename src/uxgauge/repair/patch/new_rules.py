"""Finds a home for a new rule: the last of the project's own sheets that every page has."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cached_property
from pathlib import PurePosixPath

from uxgauge.readers.sources.project import File
from uxgauge.repair.origins.edit import Edit
from uxgauge.repair.origins.finder import Origins
from uxgauge.repair.tree import Tree

NEW_SHEET = "uxgauge-fixes.css"
_ENTRY = re.compile(r"(^|/)(index|main|app|globals?|styles?)\.s?css$")
_SHEET_TAG = re.compile(r"</style\s*>|<link\b[^>]*stylesheet[^>]*>", re.IGNORECASE)


class NewRules:
    def __init__(self, origins: Origins) -> None:
        self._origins, self._project = origins, origins.project
        self._trees = [each for each in origins.run.trees if not each.is_swept]

    @property
    def has_home(self) -> bool:
        return bool(self._sheet or self._origins.pages)

    def edits(self, css: str) -> tuple[Edit, ...]:
        """Static pages without a sheet of their own get a link to a new one."""
        if file := self._sheet:
            gap = "\n" * (1 if file.text.endswith("\n") else 2)
            return (Edit(file, len(file.text), len(file.text), gap + css),)
        return self._in_page(css) or tuple(each for page in self._origins.pages for each in self._linked(page, css))

    @cached_property
    def _sheet(self) -> File | None:
        homes = [list(self._sheets(tree)) for tree in self._trees]
        shared = [each for each in reversed(homes[0]) if all(each in others for others in homes)]
        files = map(self._project.file, shared if self._origins.pages else (*shared, *self._bundled()))
        return next((each for each in files if each and self._origins.may_patch(each)), None)

    def _sheets(self, tree: Tree) -> Iterator[str]:
        always_on = {each.sheet for each in tree.facts.rules if not any("@media" in one for one in each.conditions)}
        for index, name in enumerate(tree.facts.sheets):
            file = self._project.named(name) if name and index in always_on else None
            if file and _is_global(file.path):
                is_built = not (file.is_package or self._project.is_authored(file))
                sources = self._compiled_from({_stem(name)}) if is_built else set()
                yield from sources or [file.path]

    def _bundled(self) -> list[str]:
        """The sheets that a build has taken in, as the defects of every page name them. A partial comes last."""
        named: dict[str, set[str]] = {each.cell.scenario: set() for each in self._trees}
        for (scenario, *_), sources in self._origins.sources.items():
            named[scenario] |= {each.file for each in sources if each.certain and _is_global(each.file)}
        is_one_bundle = len({each.facts.sheets for each in self._trees}) == 1
        paths = (set.union if is_one_bundle else set.intersection)(*named.values())
        loaded = set.intersection(*({_stem(name) for name in tree.facts.sheets if name} for tree in self._trees))
        paths |= self._compiled_from(loaded)
        return sorted(paths, key=lambda each: (not _ENTRY.search(each), "/_" in f"/{each}", each.count("/"), each))

    def _compiled_from(self, stems: set[str]) -> set[str]:
        """The project's one sheet that is named like a built one, as styles.scss is. Empty if there is none."""
        paths = {each.path for each in self._project.authored((".css", ".scss")) if _stem(each.path) in stems}
        return paths if len(paths) == 1 else set()

    def _in_page(self, css: str) -> tuple[Edit, ...]:
        """Where there is one page, and its last sheet is a plain ``style`` element."""
        if len(self._origins.pages) != 1 or "</" in css:
            return ()
        text = self._origins.pages[0].text
        last = [*_SHEET_TAG.finditer(text)][-1:]
        opening = text.lower().rfind("<style", 0, last[0].start()) if last else -1
        if not (last and last[0][0].startswith("</") and text[opening:].lower().startswith("<style>")):
            return ()
        at = len(text[: last[0].start()].rstrip())
        return (Edit(self._origins.pages[0], at, at, "\n\n" + css.rstrip()),)

    def _linked(self, page: File, css: str) -> tuple[Edit, Edit]:
        ends = ("", *map(str, range(2, 100)))
        names = (PurePosixPath(page.path).with_name(NEW_SHEET.replace(".", f"{end}.")) for end in ends)
        sheet = next(each for each in names if not (self._origins.root / each).exists())
        link = f'{_indent_of_sheets(page.text)}<link rel="stylesheet" href="{sheet.name}">\n'
        at = _after_the_sheets(page.text)
        return Edit(File(str(sheet), ""), 0, 0, css), Edit(page, at, at, link)


def _stem(path: str) -> str:
    return PurePosixPath(path).name.partition(".")[0]


def _is_global(path: str) -> bool:
    return path.endswith((".css", ".scss")) and ".module." not in path


def _indent_of_sheets(page: str) -> str:
    last = max((each.start() for each in _SHEET_TAG.finditer(page)), default=0)
    indent = page[page.rfind("\n", 0, last) + 1 : last]
    return "" if indent.strip() else indent


def _after_the_sheets(page: str) -> int:
    """The end of the head, or of the body if that has a sheet too."""
    last = max((each.end() for each in _SHEET_TAG.finditer(page)), default=0)
    end = re.compile(r"[ \t]*</(head|body)\s*>", re.IGNORECASE).search(page, last)
    return end.start() if end else len(page)
