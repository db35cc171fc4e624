"""What the fixture ``ux`` does: it turns the gates' result for an open page into a test's result."""

from __future__ import annotations

import hashlib
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Unpack

import pytest

from pytest_uxgauge.options import UPDATE
from uxgauge import InputError, Run, runfolder
from uxgauge.api.open_page import PageOptions, audit_page, audit_page_async
from uxgauge.model.wording import counted, one_line
from uxgauge.report.causes import by_cause
from uxgauge.report.figures import sentence

if TYPE_CHECKING:
    from playwright.async_api import Page as AsyncPage
    from playwright.sync_api import Page

MOST_CAUSES = 10
LONGEST_NAME = 100


@dataclass
class PageChecks:
    test: str
    baselines: Path
    update: bool
    new_folder: Callable[[], Path]
    _used: set[Path] = field(default_factory=set)

    def check(self, page: Page, *, baseline: bool | str = False, **options: Unpack[PageOptions]) -> Run:
        """Fails the test on any ``broken`` defect or ``fault``; with ``baseline``, only on what is worse than that.

        A string names the baseline, for a test that has several.
        """
        __tracebackhide__ = True
        file = self._file(baseline)
        run = audit_page(page, self.new_folder(), None if self.update else file, **_with_defaults(options, file))
        return self._judged(run, file)

    async def check_async(
        self, page: AsyncPage, *, baseline: bool | str = False, **options: Unpack[PageOptions]
    ) -> Run:
        """As ``check``, for Playwright's asynchronous API."""
        __tracebackhide__ = True
        file = self._file(baseline)
        stored = None if self.update else file
        run = await audit_page_async(page, self.new_folder(), stored, **_with_defaults(options, file))
        return self._judged(run, file)

    def _file(self, baseline: bool | str) -> Path | None:
        __tracebackhide__ = True
        if baseline is False:
            return None
        file = self.baselines / file_name(self.test if baseline is True else f"{self.test}.{baseline}")
        if file in self._used:
            raise InputError('This test has used that baseline already. Give each a name, as in baseline="paid".')
        self._used.add(file)
        if not (self.update or file.is_file()):
            pytest.fail(f"There is no baseline at {file}. Run pytest with {UPDATE}, and commit that file.")
        return file

    def _judged(self, run: Run, file: Path | None) -> Run:
        __tracebackhide__ = True
        if not run.gate.passed:
            pytest.fail("\n".join(map(one_line, _explanation(run))))
        if file and self.update:
            runfolder.RunFolder(file.parent).write(file.name, (run.folder / runfolder.REWARD).read_bytes())
        return run


def file_name(test: str) -> str:
    """One that any file system takes. Where that changes the test's name, a hash keeps two tests apart."""
    plain = re.sub(r"[^a-z0-9_.-]+", "-", test.lower())[:LONGEST_NAME].strip("-")
    return f"{plain}.json" if plain == test else f"{plain}-{hashlib.sha256(test.encode()).hexdigest()[:8]}.json"


def _with_defaults(options: PageOptions, baseline: Path | None) -> PageOptions:
    return options if baseline else {"fail_on": "fault", **options}


def _explanation(run: Run) -> Iterator[str]:
    yield from (sentence(each.message) for each in run.gate.failures)
    yield from run.gate.errors
    failing = {id for each in run.gate.failures for id in each.defects}
    found = (*run.report.defects, *(run.comparison.lost_content if run.comparison else ()))
    causes = by_cause(each for each in found if each.id in failing)
    for cause in causes[:MOST_CAUSES]:
        first, others = cause.defects[0], len(cause.places) - 1
        yield f"- {cause.level} {first.rule} on {first.locator}{f' and {others} more' * bool(others)}: {first.message}"
        yield f"  Fix: {first.fix}"
    if len(causes) > MOST_CAUSES:
        yield f"And {counted(len(causes) - MOST_CAUSES, 'more cause')}."
    if run.comparison and not run.comparison.passed:
        yield f"If the change is meant, run pytest with {UPDATE}."
    yield f"Report: {(run.folder / runfolder.REPORT).as_uri()}"
