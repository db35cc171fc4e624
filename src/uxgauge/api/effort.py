"""From flags and a baseline to what a capture may use to save time."""

import hashlib
import shutil
from dataclasses import replace
from pathlib import Path

from uxgauge import runfolder
from uxgauge.api.drafts import Draft
from uxgauge.config.effort import Effort
from uxgauge.config.plan import Plan
from uxgauge.model.errors import InputError
from uxgauge.model.scores import Reward
from uxgauge.model.urls import public_url
from uxgauge.runfolder import RunFolder


def with_earlier_runs(effort: Effort, plan: Plan, draft: Draft, baseline: RunFolder | None) -> Effort:
    """Adds the baseline, and the pages of a crawl that was cut short."""
    if effort.scheduler and not plan.crawl:
        raise InputError("--scheduler spreads the pages of a crawl, so it needs --crawl.")
    unfinished = _unfinished(plan, draft) if plan.crawl else None
    earlier = tuple(filter(None, (unfinished, baseline.root if baseline else None))) if effort.reuses else ()
    return replace(effort, earlier=earlier, unfinished=unfinished)


def clear_unfinished(effort: Effort, report: Reward) -> None:
    """Once the run is in its place. A crawl that lost its browser or its login still needs its pages."""
    if effort.unfinished and all(each.cell != "crawl" for each in report.errors):
        shutil.rmtree(effort.unfinished, ignore_errors=True)


def _unfinished(plan: Plan, draft: Draft) -> Path:
    """Without ``out``, each run has a folder of its own, so the pages wait beside those, under the site's name."""
    if draft.root.parent != runfolder.RUNS:
        return draft.root / runfolder.UNFINISHED
    site = hashlib.sha256(public_url(str(plan.scenarios[0].source)).encode(errors="replace")).hexdigest()[:12]
    return runfolder.RUNS / f"{runfolder.UNFINISHED}-{site}"
