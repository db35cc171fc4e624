"""The ``compare`` and ``report`` commands."""

import re
from pathlib import Path
from typing import Annotated, Literal

from cyclopts import Parameter

from uxgauge import api, runfolder
from uxgauge.api.comparing import Baseline
from uxgauge.api.reporting import Format, findings_of, held_back_in, html_of, markdown_of, sarif_of
from uxgauge.api.results import Results
from uxgauge.cli.gates import exit_code
from uxgauge.cli.output import complain, show, show_json, show_text
from uxgauge.comparison.gates import Limits, apply_gates, gone_blank
from uxgauge.comparison.verdict import TOLERANCE
from uxgauge.config.load import project_settings
from uxgauge.model.comparison import GateResult
from uxgauge.model.errors import InputError
from uxgauge.readers.own_files import own_files
from uxgauge.report import terminal
from uxgauge.report.brief import as_json, brief_of
from uxgauge.report.changes import comparison_summary
from uxgauge.report.junit import comparison_as_junit
from uxgauge.runfolder import RunFolder
from uxgauge.upgrade.waivers import stale_waivers


def compare(
    base: Annotated[str | None, Parameter(name="BASE")] = None,
    candidate: Annotated[str | None, Parameter(name="CANDIDATE")] = None,
    /,
    *,
    baseline_json: str | None = None,
    candidate_json: str | None = None,
    tolerance: float = TOLERANCE,
    allow_removal: bool = False,
    format: Literal["text", "markdown", "html", "junit", "sarif"] = "text",
    out: Path | None = None,
    scorers: list[Path] | None = None,
    json: bool = False,
    brief: bool = False,
) -> int:
    """Say whether a candidate is better or worse than its base. Exits with 1 if the gate fails.

    Parameters
    ----------
    base
        A run folder, a reward.json, `latest` or `previous`.
    candidate
        The same.
    baseline_json
        Another way to give BASE.
    candidate_json
        Another way to give CANDIDATE.
    tolerance
        The points by which the reward may fall (0.5).
    allow_removal
        Let the candidate lack pages of the base, and content that seems to be lost by accident.
    format
        markdown suits a pull request's comment, junit a CI's list of tests, and sarif code scanning.
    out
        The file for any format but text. By default, standard output.
    scorers
        A folder of further scorer modules, for runs that must be scored again. Repeatable.
    json
        Print the result alone, as JSON.
    brief
        Print at most 4 KB of JSON, for a coding agent: the verdict, the reward, counts, and the new defects.
    """
    from uxgauge.reward.discovery import discover

    names = [name for name in (baseline_json, base, candidate, candidate_json) if name is not None]
    if len(names) != 2:
        raise InputError("Give a base and a candidate, such as `uxgauge compare previous latest`.")
    _refuse_as_output(out, names)
    found = discover(scorers or ())
    baseline = Baseline(Results.stored(names[0], found), tolerance, allow_removal, found)
    after = Results.stored(names[1], found)
    if gone_blank(baseline.base.report, after.report):
        return exit_code(apply_gates(Limits(), after.report, base=baseline.base.report))
    before, after, comparison = baseline.judge(after, project_settings())

    def html() -> str:
        return html_of(after, findings_of(after), found, before, comparison)

    if out or (format != "text" and not (json or brief)):
        is_markdown = format == "markdown" or (format == "text" and out is not None and out.suffix.lower() == ".md")
        if format == "junit":
            _deliver(comparison_as_junit(comparison), out)
        elif format == "sarif":
            _deliver(sarif_of(after, comparison), out)
        else:
            _deliver(markdown_of(before, after, comparison) if is_markdown else html(), out)
    gate = GateResult(failures=comparison.failures, warnings=tuple(stale_waivers(after.report)))
    if brief:
        show_text(
            as_json(brief_of(after.report, gate, comparison, str(after.name), held_back=held_back_in(after.folder)))
        )
    elif json:
        show_json(comparison)
    elif format == "text" or out:
        show(comparison_summary(comparison))
        if after.folder and not out:
            after.folder.write(runfolder.COMPARISON, page := html().encode())
            _renew_report(after.folder, page)
            show(terminal.report_line(after.folder.root / runfolder.COMPARISON), wrap=False)
    return exit_code(gate)


def _renew_report(folder: RunFolder, page: bytes) -> None:
    """The run's own report may hold an earlier verdict, which must not stand beside this one."""
    report = folder.root / runfolder.REPORT
    if report.is_file() and re.search(rb"The gate (?:passes|fails)", report.read_bytes()):
        folder.write(runfolder.REPORT, page)


def report(
    run: str,
    /,
    *,
    format: Format = "html",
    out: Path | None = None,
    scorers: list[Path] | None = None,
    root: Path | None = None,
) -> int:
    """Render a run again, as HTML, Markdown, SARIF or JUnit XML.

    Parameters
    ----------
    run
        A run folder, a reward.json, `latest` or `previous`.
    format
        html by default. In a Git repository, sarif is written for GitHub; sarif-full keeps what is waived.
    out
        The file to write. By default, the run folder's report.html for HTML, and standard output for the others.
    scorers
        A folder of further scorer modules, for their methods. Repeatable.
    root
        For sarif, the repository's root, where the run lies outside it.
    """
    _refuse_as_output(out, [run])
    document = api.render(run, format, scorers=scorers or (), root=root)
    if format == "html" and out is None and not Path(run).is_file():
        out = (folder := RunFolder.open(run)).root / runfolder.REPORT
        if kept := folder.write_over_own(runfolder.REPORT, document.encode(), marker=b"uxgauge"):
            complain(kept, label="warning")
    else:
        _deliver(document, out)
    if out:
        show(terminal.report_line(out), wrap=False)
    return 0


def _refuse_as_output(out: Path | None, inputs: list[str]) -> None:
    """A document may take the place of an earlier one, but not of what it is made from, or of a run's data."""
    if out is None or not out.is_file():
        return
    real = out.resolve()
    sources = [each for name in inputs for each in (Path(name), Path(name, runfolder.REWARD)) if each.is_file()]
    if real.name not in (runfolder.REPORT, runfolder.COMPARISON):
        sources += [run / name for run in real.parents for name in own_files(run) if (run / name).is_file()]
    if any(map(real.samefile, sources)):
        raise InputError(f"{out} holds a run's data, so it was left alone. Give --out another file.")


def _deliver(document: str, out: Path | None) -> None:
    if out is None:
        show_text(document)
    elif out.is_dir():
        raise InputError(f"{out} is a folder. Here, --out names the file to write.")
    else:
        RunFolder(out.resolve().parent).write(out.resolve().name, document.encode())
