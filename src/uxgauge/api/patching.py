"""Makes the patch for proven repairs, and loads the patched files to see that they give the proven page."""

from __future__ import annotations

from pathlib import Path
from urllib.parse import unquote, urljoin, urlsplit

from uxgauge.api.capturing import planned_cells
from uxgauge.api.trying import Audited
from uxgauge.capture.web.browser.server import Site
from uxgauge.capture.web.preview import preview
from uxgauge.config.plan import Plan
from uxgauge.model.errors import MeasureError
from uxgauge.model.wording import in_words
from uxgauge.repair.facts import RunFacts
from uxgauge.repair.patch.assemble import Patch, Patcher
from uxgauge.repair.patch.sameness import first_difference
from uxgauge.repair.review import Review
from uxgauge.repair.tree import Tree

NO_HOME = "No style sheet or page of the project's own was found for the new rules. Load fixes.css after all other CSS."
NOT_LOADED = "The patched files were not loaded, since they must be built or served. Apply them, and audit again."
UNBUILT = "Changes to {} show only after a build, so the patch has them in plain CSS too. Delete those once you build."


def proven_patch(audited: Audited, original: RunFacts, proof: Review | None) -> tuple[Patch, list[str]]:
    """With notes for the user. Where changes in place give another page, the patch links the proven CSS instead."""
    plan, notes = audited.plan, list[str]()
    if proof is None or plan.project is None:
        return Patch(has_the_rest=False), [NO_HOME] * bool(proof)
    patcher = Patcher(plan.project, original, _pages(plan))
    for make in (patcher.natural, patcher.literal):
        patch = make(proof.repairs)
        missing = [NO_HOME] * (not patch.has_the_rest)
        if not (patch.drafts and patch.has_the_rest):
            return patch, notes + missing
        changed = {plan.project.resolve() / path: draft.new for path, draft in patch.drafts.items()}
        if not patcher.has_own_pages:
            return patch, [*notes, NOT_LOADED]
        if not (difference := _difference(audited, changed, proof)):
            return patch, [*notes, UNBUILT.format(in_words(patch.unbuilt))] if patch.unbuilt else notes
        notes.append(f"A patch of {', '.join(sorted(patch.drafts))} was given up: {difference}.")
    return Patch(has_the_rest=False), [*notes, NO_HOME]


def _pages(plan: Plan) -> dict[str, Path]:
    """The HTML file of each scenario that uxgauge serves itself."""
    found = {}
    for each in plan.scenarios:
        if isinstance(each.source, Path):
            site = Site(each.source)
            if file := site.find(unquote(urlsplit(urljoin(site.start, each.path)).path), is_navigation=True):
                found[each.name] = file.resolve()
    return found


def _difference(audited: Audited, changed: dict[Path, bytes], proof: Review) -> str | None:
    try:
        patched = preview(audited.plan, changed, audited.folder, audited.browser)
    except MeasureError as error:
        return str(error).removesuffix(".")
    proven = {each.cell: each for each in proof.trial.trees if not (each.is_swept or each.state)}
    trees = (Tree(cell, facts) for cell, facts in zip(planned_cells(audited.plan), patched, strict=True))
    return next(filter(None, (first_difference(proven[each.cell], each, proof.repairs) for each in trees)), None)
