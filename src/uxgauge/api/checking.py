"""Rubric v1 on a run folder, whichever harness wrote it."""

import os
import re
from collections.abc import Callable, Iterable, Iterator
from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from typing import TypeVar

from msgspec.structs import replace

from uxgauge import runfolder
from uxgauge.config.targets import Target
from uxgauge.model.errors import InputError
from uxgauge.model.findings import Findings
from uxgauge.model.source import LegacySurface, Source
from uxgauge.model.text import well_formed
from uxgauge.readers.axe import axe_files, read_axe
from uxgauge.readers.console import console_files, read_console
from uxgauge.readers.gallery import Gallery
from uxgauge.readers.run import read_flows, read_manifest, read_stored_source
from uxgauge.readers.snapshots import read_snapshot, snapshot_files
from uxgauge.readers.swift.project import nearest_project
from uxgauge.readers.swift.source import read_source
from uxgauge.rubric import axe_violations, console_errors, liquid_glass, onboarding_steps
from uxgauge.rubric.findings import Observation, Skipped, as_jsonl, collect
from uxgauge.rubric.fingerprint import fingerprint
from uxgauge.runfolder import Manifest, RunFolder

T = TypeVar("T")
_LAYOUT = (runfolder.SNAPSHOTS, runfolder.SCREENSHOTS, runfolder.MANIFEST, "results.json", "exit_code")


def check(run: Target, *, source: Target | None = None, all_nodes: bool = False) -> Findings:
    """Applies the rubric and writes ``findings.jsonl``. ``source`` is by default the Swift project above the run."""
    folder = RunFolder.open(run)
    if source is None and not (console_files(folder) or any((folder.root / name).exists() for name in _LAYOUT)):
        raise InputError(
            f"{folder.root} is not a run folder: it has no {runfolder.SNAPSHOTS}, {runfolder.SCREENSHOTS} or "
            f"{runfolder.CONSOLE}. To check Swift source alone, give --source."
        )
    stored = (
        read_stored_source(folder, read_manifest(folder)) if source is None and runfolder.is_run(folder.root) else None
    )
    root = Path(source) if source is not None else None if stored else nearest_project(folder.root)
    findings = Evaluation(folder, all_nodes=all_nodes).findings(read_source(root) if root else stored)
    if kept := folder.write_over_own(runfolder.FINDINGS, as_jsonl(findings), marker=b'"_meta"'):
        return replace(findings, warnings=(kept, *findings.warnings))
    return findings


def source_date() -> str | None:
    if not (epoch := os.environ.get("SOURCE_DATE_EPOCH")):
        return None
    try:
        return runfolder.time_stamp(datetime.fromtimestamp(int(epoch), UTC))
    except (ValueError, OverflowError, OSError) as error:
        raise InputError(f"SOURCE_DATE_EPOCH is {epoch!r}, which is not a time in whole seconds.") from error


class Evaluation:
    """Gathers each check's evidence. A file that cannot be read is noted, and the rest is still checked."""

    def __init__(self, folder: RunFolder, *, all_nodes: bool = False) -> None:
        self._folder, self._all_nodes = folder, all_nodes
        self._gallery = Gallery(folder)
        self._warnings: list[str] = []
        self._unreadable: list[str] = []
        self._manifest: Manifest | None = read_manifest(folder) if runfolder.is_run(folder.root) else None

    def findings(self, source: Source | None) -> Findings:
        checks: dict[str, Callable[[], Iterable[Observation]]] = {
            onboarding_steps.NAME: self._onboarding,
            axe_violations.NAME: self._axe,
            console_errors.NAME: self._console,
            liquid_glass.NAME: partial(self._glass, source),
        }
        observed, skipped = {}, {}
        for name, observe in checks.items():
            try:
                observed[name] = observe()
            except Skipped as reason:
                skipped[name] = str(reason)
        run_id = self._manifest.run_id if self._manifest else self._folder.root.resolve().name
        found = collect(observed, skipped, run_id, source_date() or self._captured_at(run_id))
        return replace(found, warnings=(*self._warnings, *found.warnings), unreadable=tuple(self._unreadable))

    def _captured_at(self, run_id: str) -> str:
        """Other harnesses name the folder ``<pid>-<epoch ms>``."""
        if self._manifest:
            return self._manifest.captured_at
        epoch = re.fullmatch(r"\d+-(\d{10})\d{3}", run_id)
        return runfolder.time_stamp(datetime.fromtimestamp(int(epoch[1]), UTC) if epoch else datetime.now(UTC))

    def _each(self, paths: Iterable[str], read: Callable[[RunFolder, str], Iterable[T]]) -> Iterator[T]:
        for path in paths:
            try:
                yield from read(self._folder, path)
            except InputError as error:
                self._unreadable.append(str(error))

    def _onboarding(self) -> Iterable[Observation]:
        if manifest := self._manifest:
            flows = self._each([runfolder.FLOWS], lambda folder, _: read_flows(folder, manifest))
            return onboarding_steps.check(list(flows), self._warnings.append)
        snapshots = self._each(snapshot_files(self._folder), read_snapshot)
        pictured = [replace(each, shot=self._gallery.of_file(each.path)) for each in snapshots]
        return onboarding_steps.check_snapshots(pictured, self._warnings.append)

    def _axe(self) -> Iterable[Observation]:
        if not (files := axe_files(self._folder)):
            raise Skipped(f"there is no {runfolder.SNAPSHOTS}/axe-*.json")
        results = (replace(each, shot=self._gallery.of_file(each.path)) for each in self._each(files, read_axe))
        return axe_violations.check(results, all_nodes=self._all_nodes)

    def _console(self) -> Iterable[Observation]:
        if not (files := console_files(self._folder)):
            raise Skipped(f"there is no {runfolder.CONSOLE}")
        return console_errors.check(self._each(files, read_console))

    def _glass(self, source: Source | None) -> Iterable[Observation]:
        self._unreadable += source.unreadable if source else ()
        return liquid_glass.check(source, self._picture_or_excerpt)

    def _picture_or_excerpt(self, surface: LegacySurface) -> str:
        name = fingerprint(liquid_glass.SCOPE, liquid_glass.CHECK_ID, surface.locator)
        return self._gallery.of_screen(surface.view, surface.frame) or self._folder.write(
            f"{runfolder.EXCERPTS}/{name}.txt", well_formed(f"{surface.place}\n\n{surface.excerpt}\n").encode()
        )
