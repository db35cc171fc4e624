"""Audits an app, tries repairs in its live pages, and writes the proven ones into the run folder."""

from __future__ import annotations

import shutil
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Unpack

from msgspec import Struct
from msgspec.structs import replace

from uxgauge import runfolder
from uxgauge.api.capturing import CaptureOptions, plan_for
from uxgauge.api.progress import Progress
from uxgauge.api.reference import Reference
from uxgauge.api.results import Referable
from uxgauge.api.scoring import Run, audit_plan
from uxgauge.api.trying import Audited
from uxgauge.comparison.gates import Limits
from uxgauge.comparison.verdict import TOLERANCE
from uxgauge.config.targets import Target
from uxgauge.model.comparison import Comparison, GateResult
from uxgauge.model.errors import InputError
from uxgauge.model.fixes import Fixes
from uxgauge.model.omitted import cut
from uxgauge.model.scores import LEVELS, Defect, Reward
from uxgauge.model.screen import Screen
from uxgauge.readers.run import read_fixes, read_manifest, read_screen
from uxgauge.runfolder import RunFolder

if TYPE_CHECKING:
    from uxgauge.repair.changes import Repair
    from uxgauge.repair.facts import RunFacts


class FixRun(Struct, frozen=True):
    """An audit, and the repairs that were proven against it."""

    folder: Path
    fixes: Fixes
    audit: Run
    """Of the app as it is."""
    project: Path | None
    """The folder at which the paths in the patch start."""

    @property
    def gate(self) -> GateResult:
        """The audit's, since no file of the app has changed."""
        return self.audit.gate


def fix(
    *targets: Target,
    scorers: Iterable[Target] = (),
    baseline: Target | None = None,
    reference: Referable | None = None,
    tolerance: float = TOLERANCE,
    allow_removal: bool = False,
    min: float | None = None,
    fail_on: str | None = None,
    progress: Progress | None = None,
    **options: Unpack[CaptureOptions],
) -> FixRun:
    """Takes what ``audit`` takes. It writes ``fixes.css``, ``fixes.patch`` and ``fixes.json``, and edits no file."""
    limits, plan = Limits.of(min, fail_on), plan_for(targets, options)
    if plan.attach:
        raise InputError("`fix` loads the page again for each repair, and an attached tab is left alone. Give its URL.")
    if plan.native:
        raise InputError(f"{plan.native.name} is a native app, and `fix` writes CSS. Use `uxgauge audit`.")
    run = audit_plan(
        replace(plan, style_trees=True),
        options.get("out"),
        scorers=scorers,
        baseline=baseline,
        reference=reference,
        tolerance=tolerance,
        allow_removal=allow_removal,
        limits=limits,
        progress=progress,
        then=partial(_repair, progress=progress),
    )
    return FixRun(run.folder, read_fixes(RunFolder(run.folder)) or Fixes(base=None, reward=None), run, plan.project)


def _repair(audited: Audited, reference: Reference | None, progress: Progress | None) -> None:
    from uxgauge.api.patching import Prover
    from uxgauge.repair.patch.diff import as_patch, drafts_of
    from uxgauge.repair.patch.placing import Placer
    from uxgauge.repair.record import fixes_of
    from uxgauge.repair.search import search
    from uxgauge.repair.stylesheet import stylesheet

    folder, trials = audited.folder, dict[int, RunFolder]()
    original = _facts(folder, audited.report)
    with tempfile.TemporaryDirectory(prefix="uxgauge-", ignore_cleanup_errors=True) as scratch:

        def capture(app: Audited, css: str, repairs: Sequence[Repair]) -> tuple[RunFacts, Comparison]:
            trials[turn := len(prover.proofs)] = trial = RunFolder(Path(tempfile.mkdtemp(dir=scratch), "run"))
            told = progress and partial(_in_trial, progress, turn)
            retakes = _to_picture(repairs, audited.report)
            tried = app.try_css(css, out=trial.root, progress=told, reference=reference, retakes=retakes)
            return _facts(trial, tried.report), tried.comparison

        prover = Prover(audited, original, Path(scratch), capture)
        found = search(original, prover.attempt, Placer(prover.origins).repairs)
        if found.proof:
            trials[found.trial].write_json(runfolder.REWARD, cut(found.proof.trial.report))
            shutil.move(trials[found.trial].root, folder.path(runfolder.FIXED))
    kept = found.proof.repairs if found.proof else ()
    drafts = drafts_of((each for own in kept for each in own.edits), prover.origins.root) if prover.origins else {}
    folder.write(runfolder.FIXES_CSS, stylesheet(kept, original.trees).encode())
    folder.write(runfolder.FIXES_PATCH, as_patch(drafts))
    proof = prover.proofs[found.trial - 1] if kept else None
    folder.write_json(runfolder.FIXES, fixes_of(original, found, drafts, proof), indent=True)


def _to_picture(repairs: Sequence[Repair], report: Reward) -> list[Defect]:
    """For each repair, the gravest of its defects that a cell's screenshots do not show."""
    pictured = [each for each in report.defects if each.picture]
    pictured.sort(key=lambda each: (LEVELS.index(each.level), -each.gain, each.id))
    firsts = (next((each for each in pictured if each.id in repair.defects), None) for repair in repairs)
    return list(filter(None, firsts))


def _in_trial(progress: Progress, trial: int, stage: str, what: str, done: int, total: int) -> None:
    progress(stage, f"{what} in trial {trial}", done, total)


def _facts(folder: RunFolder, report: Reward) -> RunFacts:
    from uxgauge.repair.facts import RunFacts

    def screens() -> Iterator[Screen]:
        return (read_screen(folder, each) for each in read_manifest(folder).cells)

    return RunFacts(report, screens)
