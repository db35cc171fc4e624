"""Tries CSS on an app that has been audited, and judges the outcome against that audit."""

from __future__ import annotations

import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec import Struct
from msgspec.structs import replace

from uxgauge import runfolder
from uxgauge.api.capturing import capture_plan, planned_cells
from uxgauge.api.claim import claimed_run
from uxgauge.api.crawling import with_pages_of
from uxgauge.api.progress import Progress
from uxgauge.api.reference import Reference
from uxgauge.api.results import Results, evaluate, first_error, lost_its_browser
from uxgauge.comparison.verdict import compare_rewards
from uxgauge.config.plan import Plan
from uxgauge.config.targets import Target
from uxgauge.model.comparison import Comparison
from uxgauge.model.errors import BrowserLost, InputError, MeasureError
from uxgauge.model.scores import Defect, Reward
from uxgauge.model.text import well_formed
from uxgauge.model.wording import shortened
from uxgauge.readers.run import read_flows, read_manifest
from uxgauge.runfolder import RunFolder

if TYPE_CHECKING:
    from uxgauge.capture.web.browser.warm import WarmBrowser
    from uxgauge.reward.discovery import Scorer

LONGEST_CSS = 1_000_000


class Trial(Struct, frozen=True):
    """An app with some CSS added."""

    report: Reward
    """It has the timings of the original, so that noise in them does not pass for an effect of the CSS.

    Its defects have no sources: the original names those of the old ones, and the CSS causes the new ones.
    """
    comparison: Comparison
    """With the original. ``verdict`` and ``passed`` are the gate's."""


@dataclass(frozen=True)
class Audited:
    """An audit, with what it takes to capture its app again."""

    plan: Plan
    folder: RunFolder
    report: Reward
    scorers: Sequence[Scorer]
    browser: WarmBrowser

    @classmethod
    def of(
        cls, plan: Plan, run: Target, scorers: Sequence[Scorer], browser: WarmBrowser, report: Reward | None = None
    ) -> Audited:
        """``run`` is a run folder that was captured with this plan. ``report`` spares reading its reward again."""
        if plan.native:
            raise InputError(f"{plan.native.name} is a native app, which has no CSS.")
        stored = Results(report, RunFolder(Path(run)), Path(run)) if report else Results.stored(run, scorers)
        if stored.folder is None:
            raise InputError(f"{run} is not a run folder. CSS is tried against a whole run.")
        if stored.report.reward is None:
            raise MeasureError(f"{run} has no reward, so there is nothing to compare with.{first_error(stored.report)}")
        plan = with_pages_of(plan, stored.report.crawl, [each.scenario for each in stored.report.cells])
        planned, captured = [each.id for each in planned_cells(plan)], [each.id for each in stored.report.cells]
        if odd := sorted(set(planned) ^ set(captured)):
            raise InputError(f"{run} is of another target or matrix: only one of the two has the cell {odd[0]}.")
        return cls(plan, stored.folder, stored.report, scorers, browser)

    def try_css(
        self,
        css: str,
        *,
        cell: str | None = None,
        out: Target | None = None,
        progress: Progress | None = None,
        reference: Reference | None = None,
        retakes: Sequence[Defect] = (),
    ) -> Trial:
        """Loads the app with ``css`` after its own sheets, in every cell or in the one with this id.

        Nothing is written but to ``out``, which keeps the run folder. Raises if the app can then not be measured.
        ``reference`` is the one that the audit was held to. ``retakes`` are as in the plan.
        """
        if len(css) > LONGEST_CSS:
            raise InputError(f"The CSS has {len(css):,} characters, and the limit is {LONGEST_CSS:,}.")
        plan = self.plan if cell is None else self._only(cell)
        plan = replace(plan, is_trial=True, css=well_formed(css), perf=False, is_kept=False, project=None)
        plan = replace(plan, retakes=tuple(retakes))
        with claimed_run(out), tempfile.TemporaryDirectory(prefix="uxgauge-", ignore_cleanup_errors=True) as scratch:
            folder = RunFolder(capture_plan(plan, out or Path(scratch, "run"), progress, self.browser))
            self._carry_over(folder, with_flows=cell is not None)
            report = evaluate(folder, self.scorers, progress=progress, reference=reference)[0]
        if lost_its_browser(report.errors):
            raise BrowserLost(BrowserLost.IN_USE)
        if report.reward is None:
            raise MeasureError(f"With this CSS, the app cannot be measured.{first_error(report)}")
        return Trial(report, compare_rewards(self.report, report, is_part=cell is not None))

    def _only(self, cell: str) -> Plan:
        """The keyboard, the sweep of widths and the states come with the cells in which the audit ran them."""
        from uxgauge.capture.web.probes.probe import narrowest_and_widest, once_a_scenario

        plan = self.plan
        places = zip(planned_cells(plan), product(plan.scenarios, plan.setups), strict=True)
        known = {each.id: place for each, place in places}
        if cell not in known:
            raise InputError(f"The audit has no cell {shortened(cell, 80)}. It has {shortened(', '.join(known), 300)}.")
        scenario, setup = known[cell]
        one = replace(plan, scenarios=(scenario,), setups=(setup,), flows=())
        if not narrowest_and_widest(plan, setup):
            one = replace(one, explore=False, variants=False)
        return one if once_a_scenario(plan, setup) else replace(one, keyboard=False, widths=None)

    def _carry_over(self, folder: RunFolder, *, with_flows: bool) -> None:
        """Gives a trial what it did not measure itself."""
        original, manifest = read_manifest(self.folder), read_manifest(folder)
        first = {each.cell: each for each in original.cells}
        cells = tuple(
            replace(each, runtime=first[each.cell].runtime, dead_links=first[each.cell].dead_links)
            for each in manifest.cells
        )
        if with_flows and (flows := read_flows(self.folder, original)):
            manifest = replace(manifest, flows=folder.write_json(runfolder.FLOWS, flows, indent=True))
        folder.write_json(runfolder.MANIFEST, replace(manifest, cells=cells), indent=True)
