"""Audits, comparisons and trials of CSS in one warm browser, each of which can refer to those before it."""

from __future__ import annotations

import tempfile
import threading
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Unpack

from msgspec.structs import replace

from uxgauge.api.capturing import CaptureOptions, capture_plan, plan_for
from uxgauge.api.comparing import Baseline
from uxgauge.api.crawling import with_baseline
from uxgauge.api.progress import Progress
from uxgauge.api.results import Results
from uxgauge.api.scoring import Run, finish
from uxgauge.api.trying import Audited, Trial
from uxgauge.capture.web.browser.warm import WarmBrowser
from uxgauge.comparison.verdict import TOLERANCE
from uxgauge.config.load import project_settings
from uxgauge.config.plan import Plan
from uxgauge.config.targets import Target
from uxgauge.model.comparison import Comparison
from uxgauge.model.errors import InputError, MeasureError
from uxgauge.reward.discovery import discover, reweighted
from uxgauge.runfolder import RunFolder

TRIAL = "trial"
"""Names the run of the last trial of CSS."""


class Workbench:
    """Its caller chooses targets and configs, but starts a program only with ``allow_serve``. Threads take turns."""

    def __init__(
        self,
        *,
        allow_serve: bool = False,
        offline: bool = False,
        ignore_https_errors: bool = False,
        scorers: Iterable[Target] = (),
    ) -> None:
        self.scorer_folders = tuple(scorers)
        self._scorers = discover(self.scorer_folders)
        self._allow_serve, self._offline = allow_serve, offline
        self._plans: dict[Path, Plan] = {}
        """Of each audit that has a reward, the oldest first."""
        self._trial: Results | None = None
        self._turn = threading.Lock()
        self._scratch = tempfile.TemporaryDirectory(prefix="uxgauge-", ignore_cleanup_errors=True)
        self._browser = WarmBrowser(offline=offline, ignore_https_errors=ignore_https_errors)

    def __enter__(self) -> Workbench:
        return self

    def __exit__(self, *_: object) -> None:
        self._browser.close()
        self._scratch.cleanup()

    def audit(
        self,
        targets: Sequence[Target],
        *,
        baseline: str | None = None,
        allow_removal: bool = False,
        progress: Progress | None = None,
        adjusted: Callable[[Plan], Plan] = lambda plan: plan,
        **options: Unpack[CaptureOptions],
    ) -> Run:
        """Writes a new run folder. Raises where the run has no reward."""
        options["offline"] = self._offline or options.get("offline", False)
        plan = adjusted(plan_for(targets, options))
        if not self._allow_serve:
            _refuse_programs(plan)
        reweighted(self._scorers, plan.weights)
        with self._turn:
            base = (
                Baseline(self.results(baseline), TOLERANCE, allow_removal, self._scorers, strict=True)
                if baseline
                else None
            )
            plan = replace(with_baseline(plan, base.base.report.crawl if base else None), is_kept=True)
            run = finish(RunFolder(capture_plan(plan, None, progress, self._browser)), self._scorers, base, progress)
            if run.report.reward is None:
                raise MeasureError("\n".join(run.gate.errors))
            self._plans[run.folder.resolve()], self._trial = plan, None
        return run

    def compare(self, base: str, candidate: str, *, allow_removal: bool = False) -> tuple[Results, Comparison]:
        """The candidate as it was compared, and the verdict."""
        baseline = Baseline(self.results(base), TOLERANCE, allow_removal, self._scorers, strict=True)
        return baseline.judge(self.results(candidate), project_settings())[1:]

    def try_css(self, css: str, run: str, *, cell: str | None = None, progress: Progress | None = None) -> Trial:
        """Tries it on the app of one of this workbench's own audits."""
        with self._turn:
            folder = Path(self._place(run)).resolve()
            if folder not in self._plans:
                raise InputError("CSS is tried on an audit that this server has made. Call audit first.")
            if self._plans[folder].attach:
                raise InputError("An attached tab is left as it is, so no CSS is tried in it. Audit its URL first.")
            if self._plans[folder].allow_writes and not self._allow_serve:
                raise InputError("With `allow_writes`, a trial would change the app's data. That takes --allow-serve.")
            audited = Audited.of(self._plans[folder], folder, self._scorers, self._browser)
            self._trial, out = None, Path(self._scratch.name, TRIAL)
            trial = audited.try_css(css, cell=cell, out=out, progress=progress)
            self._trial = Results(trial.report, RunFolder(out), Path(TRIAL))
        return trial

    def results(self, run: str) -> Results:
        """Of a run folder, a ``reward.json``, ``latest``, ``previous`` or ``trial``."""
        if run != TRIAL:
            return Results.stored(self._place(run), self._scorers)
        if self._trial is None:
            raise InputError("No CSS has been tried since the last audit.")
        return self._trial

    def _place(self, run: str) -> Target:
        """Its own audits come first, so that neither a failed one nor another process's run is the latest."""
        own = dict(zip(("latest", "previous"), reversed(self._plans), strict=False))
        return own.get(run, run)


def _refuse_programs(plan: Plan) -> None:
    if plan.serve or plan.native:
        what = "a native app" if plan.native else "its `serve` command"
        raise InputError(
            f"This config would start {what}, and the server was started without --allow-serve. "
            "Ask the user to allow that, or audit an app that is already running."
        )
