"""The commands that capture and score."""

import tempfile
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Annotated, Literal

import msgspec
from cyclopts import Parameter
from rich.text import Text

from uxgauge import api, runfolder
from uxgauge import demo as demo_app
from uxgauge.api.drafts import earlier_note
from uxgauge.api.reporting import held_back_in
from uxgauge.cli.flags import CaptureFlags, FileFlags, OutputFlags, ResultFlags, ScoreFlags, SpeedFlags
from uxgauge.cli.gates import exit_code, unmeasured
from uxgauge.cli.output import complain, progress_bar, show, show_json, show_text
from uxgauge.comparison.gates import Limits
from uxgauge.model.omitted import cut
from uxgauge.model.wording import counted, one_line
from uxgauge.readers.run import read_manifest
from uxgauge.report import pages, terminal
from uxgauge.report.brief import as_json, brief_of
from uxgauge.report.changes import comparison_summary, with_all_gates
from uxgauge.runfolder import RunFolder

Targets = Annotated[
    str,
    Parameter(
        name="TARGET", help="URLs, HTML files or folders, one scenario each; or a config, by default ./uxgauge.toml."
    ),
]
Inputs = Annotated[
    str,
    Parameter(
        name="INPUT", help="A run folder, `latest` or `previous`; or PNG, JPEG and WebP files, or a folder of them."
    ),
]


def audit(
    *targets: Targets,
    capture: CaptureFlags | None = None,
    scoring: ScoreFlags | None = None,
    speed: SpeedFlags | None = None,
    output: ResultFlags | None = None,
) -> int:
    """Capture an app, check it and score it."""
    capture, scoring, output = capture or CaptureFlags(), scoring or ScoreFlags(), output or ResultFlags()
    options = scoring.options() | (speed or SpeedFlags()).options()
    work = partial(api.audit, *targets, **options, **capture.options(output.out))
    return _report(work, output, hints=True)


def capture(*targets: Targets, capture: CaptureFlags | None = None, output: OutputFlags | None = None) -> int:
    """Only write the run folder."""
    output = output or OutputFlags()
    with progress_bar() as progress:
        folder = api.capture(*targets, progress=progress, **(capture or CaptureFlags()).options(output.out))
    manifest = read_manifest(RunFolder(folder))
    if output.json:
        show_json({"folder": str(folder), "cells": manifest.cells, "errors": manifest.failures})
    else:
        show(Text(f"Captured {counted(len(manifest.cells), 'cell')} into {one_line(str(folder))}"), wrap=False)
        show_held_back(folder)
    for note in earlier_note(folder):
        complain(note, label="warning")
    return unmeasured(manifest.failures)


def score(
    *inputs: Inputs,
    files: FileFlags | None = None,
    scoring: ScoreFlags | None = None,
    output: ResultFlags | None = None,
) -> int:
    """Score a run folder, or screenshots that you already have. It needs no browser."""
    files, scoring, output = files or FileFlags(), scoring or ScoreFlags(), output or ResultFlags()
    work = partial(
        api.score,
        *inputs,
        matrix=files.matrix_json,
        tree=files.tree,
        source=files.source,
        runtime=files.runtime,
        scenario=files.scenario,
        scale=files.scale,
        recursive=files.recursive,
        out=output.out,
        **scoring.options(),
    )
    return _report(work, output)


def demo(
    *,
    only: Literal["good", "flawed"] | None = None,
    capture: CaptureFlags | None = None,
    scoring: ScoreFlags | None = None,
    output: ResultFlags | None = None,
) -> int:
    """Audit the bundled chat app's flawed variant, then its good one, and compare the two.

    Parameters
    ----------
    only
        Audit one variant, and compare nothing.
    """
    capture, scoring, output = capture or CaptureFlags(), scoring or ScoreFlags(), output or ResultFlags()
    if only or scoring.baseline:
        return audit(str(demo_app.config(flawed=only == "flawed")), capture=capture, scoring=scoring, output=output)
    Limits.of(scoring.min, scoring.fail_on)  # refused before the first audit
    with tempfile.TemporaryDirectory() as scratch:
        with progress_bar() as progress:
            options = capture.options(Path(scratch) if output.out else None)
            flawed = api.audit(demo_app.config(flawed=True), scorers=scoring.scorers, progress=progress, **options)
        if not (output.json or output.brief):
            show(Text("The flawed variant\n", "bold underline"))
            _show(flawed, kept=not output.out)
            show(Text("\nThe good variant, compared with it\n", "bold underline"))
        # The good variant drops the flawed one's decoration, which is meant.
        against = replace(scoring, baseline=str(flawed.folder), allow_removal=True)
        return audit(str(demo_app.config()), capture=capture, scoring=against, output=output)


def _report(work: Callable[..., api.Run], output: ResultFlags, *, hints: bool = False) -> int:
    with progress_bar() as progress:
        run = work(progress=progress)
    if output.brief:
        held_back = held_back_in(RunFolder(run.folder))
        show_text(as_json(brief_of(run.report, run.gate, run.comparison, str(run.folder), held_back=held_back)))
    elif output.json:
        show_json(msgspec.structs.asdict(cut(run.report)) | ({"comparison": run.comparison} if run.comparison else {}))
    else:
        _show(run)
        if hints:
            show_hint(run.folder)
    return exit_code(run.gate)


def show_held_back(run: Path) -> None:
    if count := held_back_in(RunFolder(run)):
        said = f"{counted(count, 'write')} {'was' if count == 1 else 'were'} held back, and did not reach the app."
        show(Text.assemble(("Writes  ", "bold"), said, "\n"), wrap=False)


def show_reused(run: Path) -> None:
    manifest = read_manifest(RunFolder(run))
    if count := len(manifest.reused):
        of, verb = counted(len({each.cell.scenario for each in manifest.cells}), "page"), "is" if count == 1 else "are"
        said = f"{count} of {of} {verb} unchanged, and {verb} not measured again (--no-reuse turns that off)."
        show(Text.assemble(("Reused  ", "bold"), said, "\n"), wrap=False)


def show_hint(run: Path) -> None:
    if hint := pages.hint(read_manifest(RunFolder(run)).unmeasured):
        show(Text.assemble(("Hint  ", "bold"), hint), wrap=False)


def _show(run: api.Run, *, kept: bool = True) -> None:
    if run.comparison:
        show(comparison_summary(with_all_gates(run.comparison, run.gate)))
        show(Text())
    show(terminal.summary(run.report, run.findings, run.comparison))
    show_held_back(run.folder)
    show_reused(run.folder)
    for note in () if run.comparison else run.gate.notes:  # a comparison has them among its own
        show(Text.assemble(("Config  ", "bold"), note, "\n"))
    if kept:
        show(terminal.files(run.folder, "reward.json, findings.jsonl, screenshots/"), wrap=False)
        show(terminal.report_line(run.folder / runfolder.REPORT), wrap=False)
