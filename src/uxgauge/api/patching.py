"""Puts repairs on trial as the patch itself where the patched app can be run, and else as CSS that does the same."""

from __future__ import annotations

import dataclasses
import re
from collections.abc import Callable, Sequence
from pathlib import Path
from urllib.parse import unquote, urljoin, urlsplit

from msgspec.structs import replace

from uxgauge.api.trying import Audited
from uxgauge.capture.project_copy import copy_project
from uxgauge.capture.web.browser.server import Site
from uxgauge.config.plan import Plan
from uxgauge.model.comparison import Comparison
from uxgauge.model.errors import BrowserLost, MeasureError
from uxgauge.model.fixes import Proof
from uxgauge.model.wording import shortened
from uxgauge.repair.changes import Repair
from uxgauge.repair.facts import RunFacts
from uxgauge.repair.origins.finder import Origins
from uxgauge.repair.patch.diff import Draft, drafts_of
from uxgauge.repair.stylesheet import stylesheet

Outcome = tuple[RunFacts, Comparison]
Run = Callable[[Audited, str, Sequence[Repair]], Outcome]
"""Captures this app with this CSS, as a trial of these repairs."""

ON_A_COPY = "The patch itself was proven: your `serve` command ran a patched copy of the project."
FROM_MEMORY = "The patch itself was proven: the pages were served with the patched files."
AS_CSS = "The patch itself was not run, only CSS that does the same. {} Apply it, and audit again."
NO_PATCH = "None of the project's own files was found to patch. Load fixes.css after all other CSS."
NO_SERVE = "To prove it, give the config a `serve` command that builds and serves the app."
NO_EFFECT = "Your `serve` command did not show the changes to a copy, so it may serve an earlier build."
LONGEST_REASON = 200
_LOADED_AS_WRITTEN = (".css", ".html", ".htm", ".js", ".mjs")
_TAILWIND_IN_THE_PAGE = re.compile(r"<script[^>]*tailwind", re.IGNORECASE)


class Prover:
    def __init__(self, audited: Audited, original: RunFacts, scratch: Path, run: Run) -> None:
        plan = audited.plan
        self.origins = Origins(plan.project, original, _pages(plan)) if plan.project else None
        self.proofs: list[tuple[Proof, str]] = []
        """For each trial, what it ran, and a note that says so."""
        self._audited, self._original, self._scratch, self._run = audited, original, scratch, run
        self._copy: Path | None = None
        self._changed: dict[str, Draft] = {}
        self._no_copy = "" if plan.serve else NO_SERVE
        """Why no copy can be run."""
        self._copy_works = False

    def attempt(self, repairs: Sequence[Repair]) -> Outcome:
        self.proofs.append(("css", NO_PATCH))
        edits = [each for repair in repairs for each in repair.edits]
        if self.origins and edits:
            drafts = drafts_of(edits, self.origins.root)
            if self._is_static(repairs):
                self.proofs[-1] = "patch", FROM_MEMORY
                return self._with(
                    repairs, patched={self.origins.root / path: each.new for path, each in drafts.items()}
                )
            self.proofs[-1] = "patch", ON_A_COPY
            if not self._no_copy and (outcome := self._on_the_copy(drafts, repairs)):
                return outcome
            self.proofs[-1] = "css", AS_CSS.format(self._no_copy)
        return self._run(self._audited, stylesheet(repairs, self._original.trees, with_stand_ins=True), repairs)

    def _is_static(self, repairs: Sequence[Repair]) -> bool:
        """Whether the browser gets each changed file as it is. A new class needs Tailwind to run."""
        pages = self.origins.pages if self.origins else []
        has_tailwind = all(_TAILWIND_IN_THE_PAGE.search(each.text) for each in pages)
        return bool(pages) and all(
            each.file.path.lower().endswith(_LOADED_AS_WRITTEN)
            and (has_tailwind or not (each.source and each.source.utility))
            for repair in repairs
            for each in repair.edits
        )

    def _with(self, repairs: Sequence[Repair], **changes: object) -> Outcome:
        return self._run(dataclasses.replace(self._audited, plan=replace(self._audited.plan, **changes)), "", repairs)

    def _on_the_copy(self, drafts: dict[str, Draft], repairs: Sequence[Repair]) -> Outcome | None:
        """None where the copy is of no use. A failure that the unpatched copy does not have is the patch's."""
        try:
            outcome = self._served(drafts, repairs)
        except BrowserLost:
            raise
        except MeasureError as error:
            if self._copy_works or (self._copy and self._runs_unpatched()):
                raise
            self._no_copy = f"A copy of the project could not be run: {shortened(str(error), LONGEST_REASON)}"
            return None
        aimed = {name for each in repairs for name in each.defects}
        is_mended = any(each.id in aimed for each in outcome[1].defects.fixed)
        if not (self._copy_works or is_mended or _styles_of(outcome[0]) - _styles_of(self._original)):
            self._no_copy = NO_EFFECT
            return None
        self._copy_works = True
        return outcome

    def _served(self, drafts: dict[str, Draft], repairs: Sequence[Repair]) -> Outcome:
        serve, root = self._audited.plan.serve, self.origins and self.origins.root
        assert serve and root
        self._copy = self._copy or copy_project(root, self._scratch / "copy", without=[self._audited.folder.root])
        for path, old in self._changed.items():
            (self._copy / path).unlink() if old.old is None else (self._copy / path).write_bytes(old.old)
        self._changed = drafts
        for path, draft in drafts.items():
            (self._copy / path).unlink(missing_ok=True)  # it may be read-only
            (self._copy / path).write_bytes(draft.new)
        return self._with(repairs, serve=replace(serve, folder=self._copy))

    def _runs_unpatched(self) -> bool:
        try:
            self._served({}, ())
        except BrowserLost:
            raise
        except MeasureError:
            return False
        self._copy_works = True
        return True


def _styles_of(run: RunFacts) -> set[object]:
    """All the declarations and the lists of classes that its pages have."""
    rules = (rule for tree in run.trees for rule in tree.facts.rules if rule.selector)
    declared = {(rule.selector, *each) for rule in rules for each in rule.declarations.items()}
    return {*declared, *(node.classes for tree in run.trees for node in tree.facts.nodes)}


def _pages(plan: Plan) -> dict[str, Path]:
    """The HTML file of each scenario that uxgauge serves itself."""
    found = {}
    for each in plan.scenarios:
        if isinstance(each.source, Path):
            site = Site(each.source)
            if file := site.find(unquote(urlsplit(urljoin(site.start, each.path)).path), is_navigation=True):
                found[each.name] = file.resolve()
    return found
