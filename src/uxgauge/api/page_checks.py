"""What a check within a test means, for pytest and for Playwright Test alike."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from uxgauge import runfolder
from uxgauge.api.comparing import compare
from uxgauge.api.open_page import PageOptions
from uxgauge.api.scoring import Run
from uxgauge.comparison.verdict import TOLERANCE
from uxgauge.model.errors import UxgaugeError
from uxgauge.model.wording import counted, one_line
from uxgauge.report import sources
from uxgauge.report.causes import by_cause
from uxgauge.report.figures import sentence

MOST_CAUSES = 10


@dataclass(frozen=True)
class PageCheck:
    options: PageOptions
    baseline: Path | None
    renews: bool
    """The page may become the baseline, so it is not held to the stored one."""

    @property
    def held_to(self) -> Path | None:
        return None if self.renews else self.baseline

    @property
    def gates(self) -> PageOptions:
        """Without a baseline, any fault fails."""
        return self.options if self.baseline else {"fail_on": "fault", **self.options}

    def has_changed(self, run: Run) -> bool:
        """Whether the stored baseline is out of date. One that is missing, or that cannot be compared, is."""
        if self.baseline is None:
            return False
        try:
            found = compare(
                self.baseline,
                run.folder,
                tolerance=self.options.get("tolerance", TOLERANCE),
                allow_removal=self.options.get("allow_removal", False),
                scorers=self.options.get("scorers", ()),
            )
        except UxgaugeError:
            return True
        return found.verdict != "unchanged" or not found.passed


def failure_of(run: Run, how_to_renew: str) -> str:
    """Why the test fails; empty if it passes."""
    return "" if run.gate.passed else "\n".join(map(one_line, _explanation(run, how_to_renew)))


def _explanation(run: Run, how_to_renew: str) -> Iterator[str]:
    yield from (sentence(each.message) for each in run.gate.failures)
    yield from run.gate.errors
    failing = {id for each in run.gate.failures for id in each.defects}
    found = (*run.report.defects, *(run.comparison.lost_content if run.comparison else ()))
    causes = by_cause(each for each in found if each.id in failing)
    for cause in causes[:MOST_CAUSES]:
        first, others = cause.defects[0], len(cause.places) - 1
        yield f"- {cause.level} {first.rule} on {first.locator}{f' and {others} more' * bool(others)}: {first.message}"
        yield f"  Fix: {first.fix}"
        if source := sources.to_change(cause):
            yield f"  In: {sources.said(source)}"
    if len(causes) > MOST_CAUSES:
        yield f"And {counted(len(causes) - MOST_CAUSES, 'more cause')}."
    if run.comparison and not run.comparison.passed:
        yield f"If the change is meant, run {how_to_renew}."
    yield f"Report: {(run.folder / runfolder.REPORT).as_uri()}"
