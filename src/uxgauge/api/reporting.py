"""Renders stored results again."""

from __future__ import annotations

from collections.abc import Iterable
from importlib.metadata import version
from pathlib import Path
from typing import Literal

from uxgauge import runfolder
from uxgauge.api.checking import Evaluation
from uxgauge.api.results import Results, html_of
from uxgauge.config.targets import Target
from uxgauge.model.findings import Findings
from uxgauge.model.scores import FindingRef, Reward
from uxgauge.readers.run import read_findings, read_manifest, read_stored_source
from uxgauge.report.junit import as_junit
from uxgauge.report.markdown import as_markdown
from uxgauge.report.sarif import as_sarif
from uxgauge.runfolder import RunFolder

Format = Literal["html", "markdown", "sarif", "junit"]


def render(run: Target, format: Format = "html", *, scorers: Iterable[Target] = ()) -> str:
    """A run folder or a ``reward.json`` as one document. A folder that has only been checked gives its findings."""
    from uxgauge.reward.discovery import discover

    found = discover(scorers)
    root = Path(run) if Path(run).is_file() else RunFolder.open(run).root
    if (root / runfolder.FINDINGS).is_file() and not (runfolder.is_run(root) or (root / runfolder.REWARD).exists()):
        items = read_findings(RunFolder(root))
        results = Results(Reward.empty(tuple(map(FindingRef.of, items))), None, root)
        findings = Findings(run_id="", evaluated_at="", items=items, applied=(), skipped={})
    else:
        results = Results.stored(root, found)
        findings = findings_of(results)
    if format == "html":
        return html_of(results, findings, found)
    if format == "sarif":
        return as_sarif(results.report, findings, version("uxgauge"))
    return as_junit(results.report, findings) if format == "junit" else as_markdown(results.report)


def findings_of(results: Results) -> Findings:
    """A bare report has only their titles, which the report itself holds."""
    if (folder := results.folder) is None:
        return Findings(run_id="", evaluated_at="", items=(), applied=(), skipped={})
    return Evaluation(folder).findings(read_stored_source(folder, read_manifest(folder)))
