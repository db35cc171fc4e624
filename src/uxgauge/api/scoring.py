"""From a run folder to its reward."""

from __future__ import annotations

import shutil
from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, Unpack

from msgspec import Struct

from uxgauge import runfolder
from uxgauge.api.capturing import CaptureOptions, capture
from uxgauge.api.checking import Evaluation, source_date
from uxgauge.api.progress import Progress, counting
from uxgauge.config.targets import Target
from uxgauge.model.findings import Findings
from uxgauge.model.flows import FlowRun
from uxgauge.model.scores import Reward
from uxgauge.readers.run import read_flows, read_manifest, read_screen
from uxgauge.readers.text import decode_json
from uxgauge.reward.context import Context
from uxgauge.rubric.findings import as_jsonl
from uxgauge.runfolder import RunFolder, StoredCell

if TYPE_CHECKING:
    from uxgauge.reward.discovery import Scorer


class Run(Struct, frozen=True):
    """A scored run. ``report.reward`` is None, and ``report.errors`` says why, where a cell could not be measured."""

    folder: Path
    report: Reward
    findings: Findings


def audit(
    *targets: Target,
    scorers: Iterable[Target] = (),
    progress: Progress | None = None,
    **options: Unpack[CaptureOptions],
) -> Run:
    """Captures, checks and scores. Each URL, HTML file or folder is one scenario; a ``.toml`` file is a whole app."""
    from uxgauge.reward.discovery import discover

    found = discover(scorers)  # first, so that a broken scorer costs no capture
    source_date()
    return _score(RunFolder(capture(*targets, progress=progress, **options)), found, progress)


def score(
    run: Target, *, scorers: Iterable[Target] = (), out: Target | None = None, progress: Progress | None = None
) -> Run:
    """Checks and scores a run folder, without a browser. With ``out``, it scores a copy and leaves the run alone."""
    from uxgauge.reward.discovery import discover

    folder, found = RunFolder.open(run), discover(scorers)
    if out is not None and Path(out).resolve() != folder.root.resolve():
        root = runfolder.destination(out, read_manifest(folder).run_id)
        with runfolder.staged(root) as copy:
            shutil.copytree(folder.root, copy.root, dirs_exist_ok=True, symlinks=True, ignore=lambda *_: [root.name])
        folder = RunFolder(root)
    return _score(folder, found, progress)


def _score(folder: RunFolder, scorers: Sequence[Scorer], progress: Progress | None) -> Run:
    from uxgauge.reward.aggregate import Subject, aggregate

    manifest = read_manifest(folder)
    flows = read_flows(folder, manifest)
    findings = Evaluation(folder).findings(None)
    report = aggregate(
        [Subject(_context(folder, stored, flows), stored.shot, stored.notes) for stored in manifest.cells],
        scorers,
        findings=findings.items,
        failures=manifest.failures,
        begin=counting("Scoring", len(manifest.cells), progress),
    )
    folder.write(runfolder.FINDINGS, as_jsonl(findings))
    folder.write_json(runfolder.REWARD, report, indent=True)
    return Run(folder.root, report, findings)


def _context(folder: RunFolder, stored: StoredCell, flows: Sequence[FlowRun]) -> Context:
    def tree() -> Mapping[str, Any] | None:
        return decode_json(folder.read(stored.tree), dict[str, Any], folder.root / stored.tree) if stored.tree else None

    return Context(
        cell=stored.cell,
        screenshot=folder.path(stored.shot),
        load_screen=partial(read_screen, folder, stored, flows),
        load_tree=tree,
    )
