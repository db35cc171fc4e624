"""From a run folder to its reward."""

from __future__ import annotations

import shutil
from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, Unpack

from msgspec import Struct
from msgspec.structs import replace

from uxgauge import runfolder
from uxgauge.api.capturing import CaptureOptions, capture, new_run, source_for_scoring
from uxgauge.api.checking import Evaluation, source_date
from uxgauge.api.progress import Progress, counting
from uxgauge.config.targets import Target
from uxgauge.model.errors import InputError
from uxgauge.model.findings import Findings
from uxgauge.model.flows import FlowRun
from uxgauge.model.scores import Reward
from uxgauge.model.source import Source
from uxgauge.readers.run import read_flows, read_manifest, read_screen, read_stored_source
from uxgauge.readers.shots import chosen_shots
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
    *inputs: Target,
    matrix: Target | None = None,
    tree: Target | None = None,
    source: Target | None = None,
    runtime: Target | Sequence[Target] | None = None,
    scenario: str | None = None,
    scale: float | None = None,
    scorers: Iterable[Target] = (),
    out: Target | None = None,
    progress: Progress | None = None,
) -> Run:
    """Scores a run folder, screenshots, or the rows of a ``matrix`` file. It needs no browser.

    Screenshots become a new run folder. A run folder is scored in place; with ``out``, a copy of it is.
    """
    from uxgauge.reward.discovery import discover

    found, facts = discover(scorers), None if source is None else source_for_scoring(source)
    source_date()
    if len(inputs) == 1 and matrix is None and _is_run(inputs[0]):
        if (tree, scenario, scale) != (None, None, None) or runtime:
            raise InputError(f"{inputs[0]} is a run folder. A tree, runtime, scenario or scale goes with screenshots.")
        folder = _copied(RunFolder.open(inputs[0]), out)
        if facts:
            manifest = replace(read_manifest(folder), source=folder.write_json(runfolder.SOURCE, facts))
            folder.write_json(runfolder.MANIFEST, manifest, indent=True)
    else:
        from uxgauge.capture.files import capture_files

        shots = chosen_shots(inputs, matrix, tree, runtime, scenario, scale)
        if out is not None and any(shot.image.resolve().is_relative_to(Path(out).resolve()) for shot in shots):
            raise InputError(f"{out} holds the screenshots themselves, so it was left alone. Give --out a new folder.")
        begin = counting("Reading", len(shots), progress)
        folder = RunFolder(new_run(partial(capture_files, shots, begin=begin), out, facts))
    return _score(folder, found, progress, None if source is None else Path(source))


def _is_run(name: Target) -> bool:
    return Path(name, runfolder.MANIFEST).is_file() or (str(name) in ("latest", "previous") and not Path(name).exists())


def _copied(folder: RunFolder, out: Target | None) -> RunFolder:
    if out is None or Path(out).resolve() == folder.root.resolve():
        return folder
    root = runfolder.destination(out, read_manifest(folder).run_id)
    with runfolder.staged(root) as copy:
        shutil.copytree(folder.root, copy.root, dirs_exist_ok=True, symlinks=True, ignore=lambda *_: [root.name])
    return RunFolder(root)


def _score(
    folder: RunFolder, scorers: Sequence[Scorer], progress: Progress | None, source_root: Path | None = None
) -> Run:
    from uxgauge.reward.aggregate import Subject, aggregate

    manifest = read_manifest(folder)
    flows, source = read_flows(folder, manifest), read_stored_source(folder, manifest)
    findings = Evaluation(folder).findings(source)
    report = aggregate(
        [
            Subject(_context(folder, stored, flows, source, source_root), stored.shot, stored.notes)
            for stored in manifest.cells
        ],
        scorers,
        findings=findings.items,
        failures=manifest.failures,
        begin=counting("Scoring", len(manifest.cells), progress),
    )
    folder.write(runfolder.FINDINGS, as_jsonl(findings))
    folder.write_json(runfolder.REWARD, report, indent=True)
    return Run(folder.root, report, findings)


def _context(
    folder: RunFolder, stored: StoredCell, flows: Sequence[FlowRun], source: Source | None, source_root: Path | None
) -> Context:
    def tree() -> Mapping[str, Any] | None:
        return decode_json(folder.read(stored.tree), dict[str, Any], folder.root / stored.tree) if stored.tree else None

    return Context(
        cell=stored.cell,
        screenshot=folder.path(stored.shot),
        load_screen=partial(read_screen, folder, stored, flows, source),
        load_tree=tree,
        source_root=source_root,
    )
