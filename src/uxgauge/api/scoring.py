"""From a run folder to its reward."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from threading import Thread
from typing import TYPE_CHECKING, Unpack

from msgspec import Struct
from msgspec.structs import replace

from uxgauge import runfolder
from uxgauge.api.capturing import (
    CaptureOptions,
    capture_plan,
    new_run,
    plan_for,
    planned_cells,
    source_for_scoring,
    starting_browser,
)
from uxgauge.api.checking import source_date
from uxgauge.api.claim import claimed_draft, claimed_run, recover_run
from uxgauge.api.comparing import Baseline
from uxgauge.api.crawling import with_baseline
from uxgauge.api.drafts import Draft, JudgedBy, copy_run, earlier_note, place_of
from uxgauge.api.effort import clear_unfinished, with_earlier_runs
from uxgauge.api.kept_scores import KeptScores
from uxgauge.api.progress import Progress, Stage
from uxgauge.api.reference import Reference
from uxgauge.api.reporting import html_of
from uxgauge.api.results import Referable, Results, evaluate, read_reference
from uxgauge.api.trying import Audited
from uxgauge.comparison.gates import Limits, apply_gates
from uxgauge.comparison.verdict import TOLERANCE
from uxgauge.comparison.waivers import with_waivers
from uxgauge.config.effort import Effort
from uxgauge.config.load import Settings, project_settings
from uxgauge.config.plan import Plan
from uxgauge.config.targets import Target
from uxgauge.model.comparison import Comparison, GateResult
from uxgauge.model.errors import InputError
from uxgauge.model.findings import Findings
from uxgauge.model.omitted import cut
from uxgauge.model.scores import Reward
from uxgauge.model.source import Source
from uxgauge.readers.run import read_manifest
from uxgauge.readers.shots import chosen_shots
from uxgauge.readers.xcresult import is_export
from uxgauge.report.changes import with_all_gates
from uxgauge.rubric.findings import as_jsonl
from uxgauge.runfolder import RunFolder

if TYPE_CHECKING:
    from uxgauge.reward.discovery import Scorer


class Run(Struct, frozen=True):
    """A scored run. ``report.reward`` is None, and ``report.errors`` says why, where a cell could not be measured."""

    folder: Path
    """``out``, or a folder within it if the run was not allowed to replace its baseline or its reference there."""
    report: Reward
    findings: Findings
    comparison: Comparison | None = None
    """With its baseline, if it was given one and has a reward."""
    gate: GateResult = GateResult()
    """Whether it passes ``min``, ``fail_on`` and its baseline. The command line exits by this."""


def audit(
    *targets: Target,
    scorers: Iterable[Target] = (),
    baseline: Target | None = None,
    reference: Referable | None = None,
    tolerance: float = TOLERANCE,
    allow_removal: bool = False,
    min: float | None = None,
    fail_on: str | None = None,
    reuse: bool = True,
    jobs: int | None = 1,
    scheduler: str | None = None,
    progress: Progress | None = None,
    **options: Unpack[CaptureOptions],
) -> Run:
    """Captures, checks and scores. Each URL, HTML file or folder is one scenario; a ``.toml`` file is a whole app."""
    limits = Limits.of(min, fail_on)
    return audit_plan(
        plan_for(targets, options),
        options.get("out"),
        scorers=scorers,
        baseline=baseline,
        reference=reference,
        tolerance=tolerance,
        allow_removal=allow_removal,
        limits=limits,
        progress=progress,
        effort=Effort(reuses=reuse, jobs=jobs, scheduler=scheduler),
    )


def audit_plan(
    plan: Plan,
    out: Target | None,
    *,
    scorers: Iterable[Target],
    baseline: Target | None,
    reference: Referable | None,
    tolerance: float,
    allow_removal: bool,
    limits: Limits,
    progress: Progress | None,
    effort: Effort | None = None,
    then: Callable[[Audited, Reference | None], None] | None = None,
) -> Run:
    """``then`` goes on with a run that has a reward, while the browser is warm and before the report is written."""
    with starting_browser(plan) as browser, ExitStack() as stack:
        from uxgauge.report.html.page import compile_templates
        from uxgauge.reward.discovery import discover, reweighted

        found = discover(scorers)
        reweighted(found, plan.weights)  # all that can be refused is refused before the capture
        source_date()
        recover_run(out)
        base = Baseline.of(baseline, tolerance, allow_removal, found)
        plan = replace(with_baseline(plan, base.base.report.crawl if base else None), is_kept=True)
        if (held_to := read_reference(reference, found)) and not plan.crawl:  # a crawl's cells are not known yet
            held_to.matched(planned_cells(plan))
        Thread(target=compile_templates, daemon=True).start()
        draft = stack.enter_context(claimed_draft(out, baseline, reference))
        effort = with_earlier_runs(effort, plan, draft, base.base.folder if base else None) if effort else Effort()
        capture_plan(plan, draft, progress, browser, effort)
        if browser and not then:
            browser.stop_early()

        def when_scored(report: Reward) -> None:
            if then and browser and report.reward is not None:
                then(Audited.of(plan, draft.folder.root, found, browser, report), held_to)

        run = finish(
            draft,
            found,
            base,
            progress,
            limits=limits,
            reference=held_to,
            when_scored=when_scored,
            notes=plan.notes,
            kept=KeptScores(draft.folder, base.base.folder if base and effort.reuses else None),
        )
        clear_unfinished(effort, run.report)
        return run


def score(
    *inputs: Target,
    matrix: Target | None = None,
    tree: Target | None = None,
    source: Target | None = None,
    runtime: Target | Sequence[Target] | None = None,
    scenario: str | None = None,
    scale: float | None = None,
    recursive: bool = False,
    scorers: Iterable[Target] = (),
    baseline: Target | None = None,
    reference: Referable | None = None,
    tolerance: float = TOLERANCE,
    allow_removal: bool = False,
    min: float | None = None,
    fail_on: str | None = None,
    out: Target | None = None,
    progress: Progress | None = None,
) -> Run:
    """Scores a run folder, screenshots, or the rows of a ``matrix`` file. It needs no browser.

    Screenshots become a new run folder. A run folder is scored in place; with ``out``, a copy of it is.
    """
    from uxgauge.reward.discovery import discover, reweighted

    limits = Limits.of(min, fail_on)
    found, facts = discover(scorers), None if source is None else source_for_scoring(source)
    settings = project_settings()
    reweighted(found, settings.weights)
    source_date()
    recover_run(out)
    base = Baseline.of(baseline, tolerance, allow_removal, found)
    held_to = read_reference(reference, found)
    source_root = None if source is None else Path(source)
    scored = partial(
        finish,
        scorers=found,
        baseline=base,
        progress=progress,
        source=source_root,
        limits=limits,
        reference=held_to,
        settings=settings,
        notes=settings.notes,
    )
    if len(inputs) == 1 and matrix is None and _is_run(inputs[0]):
        if (tree, scenario, scale) != (None, None, None) or runtime:
            raise InputError(f"{inputs[0]} is a run folder. A tree, runtime, scenario or scale goes with screenshots.")
        run = RunFolder.open(inputs[0])
        read_manifest(run)
        is_in_place = out is None or Path(out).resolve() == run.root.resolve()
        if is_in_place and not JudgedBy(place_of(baseline), place_of(reference)).role_of(run.root):
            with claimed_run(out):
                return scored(_with_source(run, facts))
        with claimed_draft(run.root if out is None else out, baseline, reference) as draft:
            copy_run(run, draft.folder)
            _with_source(draft.folder, facts)
            return scored(draft)
    shots = chosen_shots(inputs, matrix, tree, runtime, scenario, scale, recursive)
    if out is not None and any(shot.image.resolve().is_relative_to(Path(out).resolve()) for shot in shots):
        raise InputError(f"{out} holds the screenshots themselves, so it was left alone. Give --out a new folder.")
    from uxgauge.capture.files import capture_files

    with claimed_draft(out, baseline, reference) as draft:
        new_run(partial(capture_files, shots, begin=Stage("Reading", len(shots), progress).begin), draft, facts)
        return scored(draft)


def _is_run(name: Target) -> bool:
    recover_run(name)
    if Path(name, runfolder.MANIFEST).is_file():
        return runfolder.is_run(Path(name)) or not is_export(Path(name))
    return str(name) in ("latest", "previous") and not Path(name).exists()


def _with_source(folder: RunFolder, facts: Source | None) -> RunFolder:
    """``facts`` replace those that the run has stored."""
    if facts:
        manifest = replace(read_manifest(folder), source=folder.write_json(runfolder.SOURCE, facts))
        folder.write_json(runfolder.MANIFEST, manifest, indent=True)
    return folder


def finish(
    run: RunFolder | Draft,
    scorers: Sequence[Scorer],
    baseline: Baseline | None,
    progress: Progress | None,
    source: Path | None = None,
    limits: Limits | None = None,
    reference: Reference | None = None,
    when_scored: Callable[[Reward], None] = lambda report: None,
    settings: Settings | None = None,
    notes: Sequence[str] = (),
    kept: KeptScores | None = None,
) -> Run:
    """Scores the run, writes its results, and places a draft. They are written even if the baseline is incomparable.

    ``settings`` add to the waivers that it was captured with, and replace its weights. ``notes`` are for the summary.
    """
    draft, folder = (run, run.folder) if isinstance(run, Draft) else (None, run)
    weights = (settings.weights or None) if settings else None
    report, findings = evaluate(
        folder, scorers, weights=weights, progress=progress, source_root=source, reference=reference, kept=kept
    )
    report = with_waivers(report, settings.waivers, {}) if settings else report
    folder.write(runfolder.FINDINGS, as_jsonl(findings))
    folder.write_json(runfolder.REWARD, stored := cut(report), indent=not stored.omitted)
    own = Results(report, folder, run.root)
    base = comparison = shown = None
    try:
        when_scored(report)
        if baseline and report.reward is not None:
            base, own, comparison = baseline.judge(own)
        gate = apply_gates(limits or Limits(), report, findings, comparison, baseline.base.report if baseline else None)
        gate = replace(gate, notes=tuple(notes))
        unmeasured = replace(gate, errors=(*gate.errors, *(each.error for each in report.errors)))
        own = replace(own, name=draft.home(unmeasured)) if draft else own
        comparison = (
            replace(comparison, candidate_name=str(own.name), notes=(*notes, *comparison.notes)) if comparison else None
        )
        shown = with_all_gates(comparison, gate) if comparison else None
    finally:
        folder.write(runfolder.REPORT, page := html_of(own, findings, scorers, base, shown).encode())
        if shown and folder.path(runfolder.COMPARISON).is_file():  # an earlier verdict must not stand beside this one
            folder.write(runfolder.COMPARISON, page)
    if draft:
        draft.place(unmeasured)
        gate = replace(
            gate, warnings=(*draft.notes, *(earlier_note(own.name) if unmeasured.errors else ()), *gate.warnings)
        )
    return Run(own.name, report, findings, comparison, gate)
