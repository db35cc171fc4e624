"""Decides for each change whether it is made in place, and finds a home for the rules that are new."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path, PurePosixPath

from uxgauge.model.locations import SourceLocation
from uxgauge.readers.sources.project import Project
from uxgauge.repair.changes import Change, Repair
from uxgauge.repair.facts import RunFacts
from uxgauge.repair.patch.diff import Draft
from uxgauge.repair.patch.in_place import places_for, rewritten
from uxgauge.repair.stylesheet import stylesheet
from uxgauge.repair.tree import Tree, declaration_of

NEW_SHEET = "uxgauge-fixes.css"
_LOADED_AS_WRITTEN = (".css", ".html", ".htm")
_ENTRY = re.compile(r"(^|/)(index|main|app|globals?|styles?)\.s?css$")
_SHEET_TAG = re.compile(r"</style\s*>|<link\b[^>]*stylesheet[^>]*>", re.IGNORECASE)


@dataclass
class Patch:
    drafts: dict[str, Draft] = field(default_factory=dict)
    """By their path from the project's folder."""
    in_place: dict[Change, list[SourceLocation]] = field(default_factory=dict)
    has_the_rest: bool = True
    """The changes that are not made in place are in it too."""
    unbuilt: list[str] = field(default_factory=list)
    """Sources that static pages get only through a build. Their changes are in plain CSS as well."""


class Patcher:
    def __init__(self, root: Path, run: RunFacts, pages: Mapping[str, Path]) -> None:
        """``pages`` has the HTML file of each scenario that is served from a file."""
        self._root, self._project, self._run, self._pages = root.resolve(), Project(root), run, pages
        self._trees = [each for each in run.trees if not each.is_swept]

    @cached_property
    def has_own_pages(self) -> bool:
        """Every page is a file that its author wrote, so no server and no build stands between it and the browser."""
        paths = self._page_paths()
        return bool(paths) and all(self._draft(Patch(), each) for each in paths)

    def natural(self, repairs: Sequence[Repair]) -> Patch:
        """As the project's author would write it: at the declarations, and at the end of a sheet of their own."""
        patch = Patch()
        for repair in repairs:
            sources = [
                each
                for name in sorted(repair.defects)
                for seen in self._run.occurrences[name]
                for each in seen.defect.sources
            ]
            for change in repair.changes:
                self._make_in_place(patch, change, places_for(change, sources))
        if self.has_own_pages:
            patch.unbuilt = sorted(each for each in patch.drafts if not each.lower().endswith(_LOADED_AS_WRITTEN))
        done = {
            change
            for change, places in patch.in_place.items()
            if all(each.file not in patch.unbuilt for each in places)
        }
        if rest := stylesheet(repairs, self._run.trees, done=done):
            repeated = [each for repair in repairs for each in repair.changes if each.replaces and each not in done]
            patch.has_the_rest = self._append(patch, rest, repeated) or self._link(patch, rest)
        return patch

    def literal(self, repairs: Sequence[Repair]) -> Patch:
        """The very CSS that was proven, in a new sheet that each page links last."""
        patch = Patch()
        patch.has_the_rest = self._link(patch, stylesheet(repairs, self._run.trees))
        return patch

    def _draft(self, patch: Patch, path: str) -> Draft | None:
        file = self._project.file(path)
        is_plain = file and self._project.is_authored(file) and (self._root / path).resolve() == self._root / path
        return patch.drafts.get(path) or (Draft.of(self._root / path) if is_plain else None)

    def _make_in_place(self, patch: Patch, change: Change, places: Sequence[SourceLocation]) -> None:
        """At all of its places, or at none."""
        drafts = {each.file: draft for each in places if (draft := self._draft(patch, each.file))}
        edits = [(each.file, rewritten(drafts[each.file], each, change)) for each in places if each.file in drafts]
        if places and len(edits) == len(places) and all(edit for _, edit in edits):
            for path, (start, end, text) in ((path, edit) for path, edit in edits if edit):
                drafts[path].insert(start, text) if start == end else drafts[path].replace(start, end, text)
            patch.drafts |= drafts
            patch.in_place[change] = list(places)

    def _append(self, patch: Patch, css: str, repeated: Sequence[Change]) -> bool:
        """To the last of the project's sheets that every page has. A repeated rule must come after its original."""
        homes = [list(self._sheets(tree, repeated)) for tree in self._trees]
        shared = [each for each in reversed(homes[0]) if all(each in others for others in homes)]
        for path in shared if self.has_own_pages else (*shared, *self._bundled()):
            if draft := self._draft(patch, path):
                draft.insert(len(draft.text), "\n" * (1 if draft.text.endswith("\n") else 2) + css)
                patch.drafts[path] = draft
                return True
        return self._append_to_page(patch, css)

    def _sheets(self, tree: Tree, repeated: Sequence[Change]) -> Iterator[str]:
        olds = {each.replaces for each in repeated}
        rules = [each for each in tree.facts.rules if each.sheet is not None]
        holding = (rule for rule in rules if any(declaration_of(rule, name) in olds for name in rule.declarations))
        first = max((each.sheet or 0 for each in holding), default=0)
        for index, name in list(enumerate(tree.facts.sheets))[first:]:
            is_always_on = any(
                each.sheet == index and not any("@media" in one for one in each.conditions) for each in rules
            )
            file = self._project.named(name) if name and is_always_on else None
            if file and _is_global(file.path):
                yield file.path

    def _bundled(self) -> list[str]:
        """The sheets that a build has taken in, as the defects of every page name them. A partial comes last."""
        named: dict[str, set[str]] = {each.cell.scenario: set() for each in self._trees}
        for seen in (each for occurrences in self._run.occurrences.values() for each in occurrences):
            styles = (each for each in seen.defect.sources if each.kind == "style" and each.certain)
            named[seen.tree.cell.scenario] |= {each.file for each in styles if _is_global(each.file)}
        is_one_bundle = len({each.facts.sheets for each in self._trees}) == 1
        paths = (set.union if is_one_bundle else set.intersection)(*named.values())
        paths |= self._compiled_from()
        return sorted(paths, key=lambda each: (not _ENTRY.search(each), "/_" in f"/{each}", each.count("/"), each))

    def _compiled_from(self) -> set[str]:
        """The project's one sheet that is named like a built one that every page has, as styles.scss is."""
        loaded = set.intersection(*({_stem(name) for name in tree.facts.sheets if name} for tree in self._trees))
        paths = {each.path for each in self._project.authored((".css", ".scss")) if _stem(each.path) in loaded}
        return paths if len(paths) == 1 else set()

    def _append_to_page(self, patch: Patch, css: str) -> bool:
        """Where there is one page, and its last sheet is a ``style`` element of its head."""
        paths = self._page_paths()
        if len(paths) != 1 or "</" in css or not (draft := self._draft(patch, paths[0])):
            return False
        last = [*_SHEET_TAG.finditer(draft.text)][-1:]
        opening = draft.text.lower().rfind("<style", 0, last[0].start()) if last else -1
        if not (
            last and last[0][0].startswith("</") and draft.text[opening : opening + len("<style>")].lower() == "<style>"
        ):
            return False
        draft.insert(len(draft.text[: last[0].start()].rstrip()), "\n\n" + css.rstrip())
        patch.drafts[paths[0]] = draft
        return True

    def _page_paths(self) -> list[str]:
        """Empty unless every scenario is a file of the project's."""
        files = [self._pages.get(each.cell.scenario) for each in self._trees]
        inside = [each for each in files if each and each.is_relative_to(self._root)]
        return sorted({each.relative_to(self._root).as_posix() for each in inside}) if len(inside) == len(files) else []

    def _link(self, patch: Patch, css: str) -> bool:
        paths = self._page_paths()
        drafts = {path: draft for path in paths if (draft := self._draft(patch, path))}
        if not paths or len(drafts) < len(paths):
            return False
        for path, draft in drafts.items():
            names = (
                PurePosixPath(path).with_name(NEW_SHEET.replace(".", f"{end}."))
                for end in ("", *map(str, range(2, 100)))
            )
            sheet = next(each for each in names if not (self._root / each).exists())
            patch.drafts.setdefault(str(sheet), Draft(None)).insert(0, css)
            link = f'{_indent_of_sheets(draft.text)}<link rel="stylesheet" href="{sheet.name}">\n'
            draft.insert(_after_the_sheets(draft.text), link)
        patch.drafts |= drafts
        return True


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
