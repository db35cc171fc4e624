"""The command that repairs."""

from uxgauge import api, runfolder
from uxgauge.cli.flags import CaptureFlags, OutputFlags, ScoreFlags
from uxgauge.cli.gates import exit_code
from uxgauge.cli.measure import Targets, show_held_back, show_hint
from uxgauge.cli.output import progress_bar, show, show_json
from uxgauge.report import fixes, terminal


def fix(
    *targets: Targets,
    capture: CaptureFlags | None = None,
    scoring: ScoreFlags | None = None,
    output: OutputFlags | None = None,
) -> int:
    """Audit an app, try repairs in its pages, and write the proven ones as CSS and a patch. It edits no file."""
    capture, scoring, output = capture or CaptureFlags(), scoring or ScoreFlags(), output or OutputFlags()
    with progress_bar() as progress:
        run = api.fix(*targets, progress=progress, **scoring.options(), **capture.options(output.out))
    if output.json:
        show_json(run.fixes)
    elif run.fixes.base is not None:
        show(fixes.summary(run.fixes, run.audit.report))
        show_held_back(run.folder)
        show(terminal.files(run.folder, "fixes.css, fixes.patch, fixes.json"), wrap=False)
        if run.fixes.patched:
            show(fixes.apply_line(run.folder / runfolder.FIXES_PATCH, run.project), wrap=False)
        show(terminal.report_line(run.folder / runfolder.REPORT), wrap=False)
        show_hint(run.folder)
    return exit_code(run.gate)
