"""Hands results to the reports, with what those need from the run folder."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import cache
from importlib.metadata import version
from pathlib import Path, PurePosixPath
from typing import TYPE_CHECKING, Literal, get_args

from uxgauge import runfolder
from uxgauge.api.checking import Evaluation
from uxgauge.api.repository import Repository
from uxgauge.api.results import Results
from uxgauge.config.targets import Target
from uxgauge.model.comparison import Comparison
from uxgauge.model.errors import InputError
from uxgauge.model.findings import Findings
from uxgauge.model.scores import FindingRef, Reward
from uxgauge.readers.run import read_findings, read_fixes, read_keyboard, read_layout, read_manifest, read_stored_source
from uxgauge.report.junit import as_junit
from uxgauge.report.labels import RunLabel
from uxgauge.report.markdown import as_markdown, comparison_as_markdown
from uxgauge.report.sarif import as_sarif
from uxgauge.runfolder import RunFolder

if TYPE_CHECKING:
    from uxgauge.report.html.proven import ShownFixes
    from uxgauge.report.html.run import ShownRun
    from uxgauge.reward.discovery import Scorer

Format = Literal["html", "markdown", "sarif", "sarif-full", "junit"]


def render(run: Target, format: Format = "html", *, scorers: Iterable[Target] = (), root: Target | None = None) -> str:
    """A run folder or a ``reward.json`` as one document. A folder that has only been checked gives its findings.

    ``sarif`` is written for GitHub if the run lies in a Git repository, or ``root`` names one. ``sarif-full`` never is.
    """
    from uxgauge.reward.discovery import discover

    if format not in get_args(Format):
        raise InputError(f"The format must be one of {', '.join(get_args(Format))}, not {format!r}.")
    if root is not None and format != "sarif":
        raise InputError(f"The repository's root goes with the format sarif, not with {format}.")
    found = discover(scorers)
    path = Path(run) if Path(run).is_file() else RunFolder.open(run).root
    if (path / runfolder.FINDINGS).is_file() and not (runfolder.is_run(path) or (path / runfolder.REWARD).exists()):
        items = read_findings(RunFolder(path))
        results = Results(Reward.empty(tuple(map(FindingRef.of, items))), None, path)
        findings = Findings(run_id="", evaluated_at="", items=items, applied=(), skipped={})
    else:
        results = Results.stored(path, found)
        findings = findings_of(results)
    if format == "html":
        return html_of(results, findings, found)
    if format == "markdown":
        return as_markdown(results.report, label_of(results))
    if format == "junit":
        return as_junit(results.report, findings)
    repository = repository_of(results, root) if format == "sarif" else None
    return as_sarif(results.report, findings, version("uxgauge"), repository)


def repository_of(results: Results, root: Target | None = None) -> Repository | None:
    return Repository.around(results.name, root, read_manifest(results.folder).project if results.folder else None)


def findings_of(results: Results) -> Findings:
    """A bare report has only their titles, which the report itself holds."""
    if (folder := results.folder) is None:
        return Findings(run_id="", evaluated_at="", items=(), applied=(), skipped={})
    return Evaluation(folder).findings(read_stored_source(folder, read_manifest(folder)))


def label_of(results: Results, other: Results | None = None) -> RunLabel:
    """Its name has the folder above it too where the other run is named alike."""
    path = results.name.resolve()
    name = "/".join(path.parts[-2:]) if other and other.name.resolve().name == path.name else path.name
    if results.folder is None:
        return RunLabel(name)
    manifest = read_manifest(results.folder)
    return RunLabel(name, manifest.site, manifest.captured_at)


def held_back_in(folder: RunFolder | None) -> int:
    """How many writes were kept from the app. A bare report does not say."""
    return read_manifest(folder).held_back if folder else 0


def markdown_of(base: Results, candidate: Results, comparison: Comparison) -> str:
    return comparison_as_markdown(comparison, candidate.report, (label_of(base, candidate), label_of(candidate, base)))


def sarif_of(candidate: Results, comparison: Comparison) -> str:
    return as_sarif(candidate.report, findings_of(candidate), version("uxgauge"), repository_of(candidate), comparison)


def html_of(
    own: Results,
    findings: Findings,
    scorers: Sequence[Scorer],
    base: Results | None = None,
    comparison: Comparison | None = None,
) -> str:
    from uxgauge.report.html import page

    methods = {scorer.name: scorer.method for scorer in scorers}
    shown_base = shown_run(base, own) if base else None
    fixes, earlier = _shown_fixes(own, scorers), b""
    with suppress(InputError):
        earlier = base.folder.read(runfolder.REPORT) if base and base.folder else b""
    return page.render(shown_run(own, base), findings, methods, comparison, shown_base, fixes, earlier)


def _shown_fixes(own: Results, scorers: Sequence[Scorer]) -> ShownFixes | None:
    from uxgauge.report.html.proven import ShownFixes

    if not (own.folder and (fixes := read_fixes(own.folder))):
        return None
    fixed = own.folder.path(runfolder.FIXED)
    trial = shown_run(Results.stored(fixed, scorers)) if runfolder.is_run(fixed) else None
    return ShownFixes(fixes, trial, read_manifest(own.folder).project)


def shown_run(results: Results, other: Results | None = None) -> ShownRun:
    from uxgauge.report.html.album import Pictures
    from uxgauge.report.html.run import ShownRun

    pictures = None
    if folder := results.folder:
        cells = {each.cell.id: each for each in read_manifest(folder).cells}
        by_folder = {f"{runfolder.VIEWS}/{PurePosixPath(each.screen).stem}": each.cell for each in cells.values()}
        pictures = Pictures(
            folder.read,
            lambda cell: read_layout(folder, cells[cell].screen),
            cache(lambda cell: read_keyboard(folder, path) if (path := cells[cell].keyboard) else None),
            lambda path: by_folder.get(path.rpartition("/")[0]),
        )
    return ShownRun(results.report, pictures, label_of(results, other))
