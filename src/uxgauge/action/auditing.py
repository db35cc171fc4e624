"""Builds and audits the base and then the head. It leaves the verdict in its outputs, for the action's last step."""

import os
import shlex
import tempfile
from contextlib import chdir
from dataclasses import replace as with_fields
from pathlib import Path

from cyclopts import CycloptsError
from msgspec.structs import replace

from uxgauge import api, runfolder
from uxgauge.action import runner
from uxgauge.action.base import base_of, checked_out, fetched, git
from uxgauge.action.building import built, is_free_for_build, same_server, unserved_origin
from uxgauge.api.reporting import label_of
from uxgauge.api.results import Results
from uxgauge.cli.app import app
from uxgauge.cli.flags import CaptureFlags, ScoreFlags, SpeedFlags
from uxgauge.cli.measure import show_reused
from uxgauge.cli.output import complain, progress_bar, show
from uxgauge.model.errors import InputError, MeasureError, UxgaugeError
from uxgauge.model.urls import host_of
from uxgauge.report import markdown, terminal
from uxgauge.report.changes import with_all_gates
from uxgauge.report.figures import sentence
from uxgauge.report.labels import RunLabel

SARIF = "uxgauge.sarif"
SHORT_HASH = 7
NO_BUILD = "It is a fresh checkout: if the app must be built, give those commands as `build`."


def audit() -> None:
    folder = Path(tempfile.mkdtemp(prefix="uxgauge-", dir=os.environ["RUNNER_TEMP"]))
    try:
        summary, code = _Audits(folder).run()
    except Exception as error:  # or the comment would go on showing an earlier commit's verdict
        known = error if isinstance(error, UxgaugeError) else MeasureError(f"uxgauge failed unexpectedly: {error!r}")
        summary = f"## uxgauge: could not measure\n\n{markdown.escaped(str(known), markdown.LONGEST_REASON)}\n"
        code = known.exit_code
        runner.annotate("error", str(known))
    (folder / runner.SUMMARY).write_text(summary, encoding="utf-8")
    runner.set_outputs({"exit-code": code, "folder": folder})


class _Audits:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._capture, self._scoring, self._speed = _flags(runner.given("args"))
        self._app = Path(os.environ["GITHUB_WORKSPACE"], runner.given("working-directory")).resolve()
        if not self._app.is_dir():
            raise InputError(f"The working-directory {runner.given('working-directory')} is not a folder.")
        self._repository = Path(git(self._app, "rev-parse", "--show-toplevel")).resolve()
        self._targets = _lines(runner.given("target"))
        self._taken: str | None = None
        """The origin of the base's server, if that outlasts the base's build."""

    def run(self) -> tuple[str, int]:
        """The summary and the exit code."""
        base, notice = self._base()
        scoring = with_fields(self._scoring, baseline=str(base[0].folder)) if base else self._scoring
        head = self._audited("head", self._app, self._targets, scoring)
        for message in (*(sentence(each.message) for each in head.gate.failures), *head.gate.errors):
            runner.annotate("error", message)
        if notice:
            runner.annotate("warning", notice)
        sarif = self._folder / SARIF
        sarif.write_text(api.render(head.folder, "sarif", root=self._repository), encoding="utf-8")
        runner.set_outputs(
            {
                "verdict": head.comparison and head.comparison.verdict,
                "reward": head.report.reward,
                "report": head.folder / runfolder.REPORT,
                "sarif": None if head.report.errors else sarif,  # or the alerts of a lost page would count as fixed
            }
        )
        label = _label(head, git(self._repository, "rev-parse", "HEAD"))
        if head.comparison:
            before = _label(*base) if base else RunLabel(head.comparison.base_name)
            comparison = with_all_gates(head.comparison, head.gate)
            return markdown.comparison_as_markdown(comparison, head.report, (before, label)), head.gate.exit_code
        return markdown.as_markdown(head.report, label, head.gate.failures, notice), head.gate.exit_code

    def _base(self) -> tuple[tuple[api.Run, str] | None, str]:
        """Its run and its commit; or a notice of why nothing can be compared.

        A base that cannot be measured does not fail the gate, since the head may be what repairs it.
        """
        revision, targets = runner.given("base"), _lines(runner.given("base-target"))
        if revision == "none" or self._scoring.baseline:
            return None, ""
        if not (revision := revision or base_of(runner.event(), self._repository) or "HEAD" * bool(targets)):
            return None, "This event has no base, so nothing was compared."
        if not targets and any(map(host_of, self._targets)):
            raise InputError("A URL shows the same site for both commits. Give `base-target`, or `base: none`.")
        if not targets and (origin := unserved_origin(self._app, self._targets)) and not is_free_for_build(origin):
            raise same_server(origin)
        commit = fetched(revision, self._repository)
        with checked_out(commit, self._repository, self._folder / "checkout" / self._repository.name) as checkout:
            own = checkout / self._app.relative_to(self._repository)
            try:
                run = self._audited("base", own, targets or self._targets, ScoreFlags(scorers=self._scoring.scorers))
                reason = next(iter(run.gate.errors), None)
            except UxgaugeError as error:
                reason = str(error)
            if not targets and (origin := unserved_origin(own, self._targets)) and not is_free_for_build(origin):
                self._taken = origin
        if reason is None:
            return (run, commit), ""
        notice = f"The base, {commit[:SHORT_HASH]}, could not be measured, so nothing was compared."
        return None, " ".join([notice, *[NO_BUILD] * (not runner.given("build")), reason])

    def _audited(self, name: str, folder: Path, targets: list[str], scoring: ScoreFlags) -> api.Run:
        if not folder.is_dir():
            raise InputError(f"It has no folder {runner.given('working-directory')}.")
        with (
            runner.log_group(f"The {name}"),
            chdir(folder),
            built(name, stops=name == "base"),
            runner.without_commands(),
        ):
            if self._taken and unserved_origin(folder, targets) == self._taken:
                raise same_server(self._taken)
            with progress_bar() as progress:
                options = self._capture.options(self._folder / name)
                run = api.audit(*targets, progress=progress, **scoring.options(), **self._speed.options(), **options)
            show(terminal.summary(run.report, run.findings))
            show_reused(run.folder)
            for warning in run.gate.warnings:
                complain(warning, label="warning")
        return run


def _flags(args: str) -> tuple[CaptureFlags, ScoreFlags, SpeedFlags]:
    """They are split as a shell would split them, but no shell sees them."""
    try:
        words = ["audit", "--no-perf", *(word for word in shlex.split(args) if word != "--no-perf")]
        _, bound, _ = app.parse_args(words, exit_on_error=False, print_error=False)
    except (ValueError, CycloptsError) as error:
        raise InputError(f"Cannot read `args`: {error}") from error
    if bound.args or not bound.kwargs.keys() <= {"capture", "scoring", "speed"} or not bound.kwargs:
        raise InputError("`args` takes the flags for capture, scoring and speed. Give what to audit as `target`.")
    flags = bound.kwargs
    return flags["capture"], flags.get("scoring") or ScoreFlags(), flags.get("speed") or SpeedFlags()


def _lines(text: str) -> list[str]:
    return [line.strip() for line in text.splitlines() if line.strip()]


def _label(run: api.Run, commit: str) -> RunLabel:
    label = label_of(Results(run.report, runfolder.RunFolder(run.folder), run.folder))
    return replace(label, name=commit[:SHORT_HASH])
