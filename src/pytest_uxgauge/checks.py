"""What the fixture ``ux`` does: it turns the gates' result for an open page into a test's result."""

from __future__ import annotations

import hashlib
import re
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Unpack

import pytest

from pytest_uxgauge.options import UPDATE
from uxgauge import InputError, Run, runfolder
from uxgauge.api.open_page import PageOptions, audit_page, audit_page_async
from uxgauge.api.page_checks import PageCheck, failure_of

if TYPE_CHECKING:
    from playwright.async_api import Page as AsyncPage
    from playwright.sync_api import Page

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
        check = PageCheck(options, self._file(baseline), self.update)
        return self._judged(audit_page(page, self.new_folder(), check.held_to, **check.gates), check.baseline)

    async def check_async(
        self, page: AsyncPage, *, baseline: bool | str = False, **options: Unpack[PageOptions]
    ) -> Run:
        """As ``check``, for Playwright's asynchronous API."""
        __tracebackhide__ = True
        check = PageCheck(options, self._file(baseline), self.update)
        run = await audit_page_async(page, self.new_folder(), check.held_to, **check.gates)
        return self._judged(run, check.baseline)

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
        if failure := failure_of(run, f"pytest with {UPDATE}"):
            pytest.fail(failure)
        if file and self.update:
            runfolder.RunFolder(file.parent).write(file.name, (run.folder / runfolder.REWARD).read_bytes())
        return run


def file_name(test: str) -> str:
    """One that any file system takes. Where that changes the test's name, a hash keeps two tests apart."""
    plain = re.sub(r"[^a-z0-9_.-]+", "-", test.lower())[:LONGEST_NAME].strip("-")
    return f"{plain}.json" if plain == test else f"{plain}-{hashlib.sha256(test.encode()).hexdigest()[:8]}.json"
