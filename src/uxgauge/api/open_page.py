"""An audit, with its gates, of the page that a test has open."""

from __future__ import annotations

import asyncio
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypedDict, Unpack

import msgspec

from uxgauge.api.capturing import new_run
from uxgauge.api.claim import claimed_draft
from uxgauge.api.comparing import Baseline
from uxgauge.api.scoring import Run, finish
from uxgauge.capture.result import Captured
from uxgauge.capture.web.attached import capture_attached
from uxgauge.capture.web.browser.protocol.attach import Work, run_attached, run_attached_async
from uxgauge.comparison.gates import Limits
from uxgauge.comparison.verdict import TOLERANCE
from uxgauge.config.load import waivers_of
from uxgauge.config.plan import Plan
from uxgauge.config.schema import WaiverTable
from uxgauge.config.targets import Target
from uxgauge.model.errors import InputError
from uxgauge.model.scores import Waiver
from uxgauge.model.screen import ScenarioKind
from uxgauge.reward.discovery import discover
from uxgauge.runfolder import RunFolder

if TYPE_CHECKING:
    from playwright.async_api import Page as AsyncPage
    from playwright.sync_api import Page


class PageOptions(TypedDict, total=False):
    """As ``audit`` and ``score_page`` take them. Each of ``waive`` has the keys of a config's waiver."""

    fail_on: str | None
    min: float | None
    tolerance: float
    allow_removal: bool
    waive: Sequence[Mapping[str, str | Sequence[str]]]
    kind: ScenarioKind
    scorers: Iterable[Target]


def audit_page(page: Page, out: Path, baseline: Target | None, **options: Unpack[PageOptions]) -> Run:
    _require_chromium(page)
    return audit_open_page(partial(run_attached, page), out, baseline, options)


async def audit_page_async(page: AsyncPage, out: Path, baseline: Target | None, **options: Unpack[PageOptions]) -> Run:
    _require_chromium(page)
    loop = asyncio.get_running_loop()

    def on_the_page(work: Work[Captured]) -> Captured:
        return asyncio.run_coroutine_threadsafe(run_attached_async(page, work), loop).result()

    return await asyncio.to_thread(audit_open_page, on_the_page, out, baseline, options)


def audit_open_page(
    on_the_page: Callable[[Work[Captured]], Captured],
    out: Path,
    baseline: Target | None,
    options: PageOptions,
    project: Path | None = None,
) -> Run:
    """``on_the_page`` does some work on the page's tab. Sources are looked up in ``project``."""
    if unknown := options.keys() - PageOptions.__annotations__.keys():
        raise TypeError(f"Unknown option: {', '.join(sorted(unknown))}")
    limits, scorers = Limits.of(options.get("min"), options.get("fail_on")), discover(options.get("scorers", ()))
    base = Baseline.of(baseline, options.get("tolerance", TOLERANCE), options.get("allow_removal", False), scorers)
    waivers, kind = _waivers(options.get("waive", ())), options.get("kind", "content")

    plan = Plan(scenarios=(), setups=(), waivers=waivers, project=project)

    def fill(folder: RunFolder) -> Captured:
        return on_the_page(lambda tab: capture_attached(tab, folder, kind, plan))

    with claimed_draft(out, baseline) as draft:
        new_run(fill, draft, None, plan)
        return finish(draft, scorers, base, None, limits=limits)


def _waivers(tables: Any) -> tuple[Waiver, ...]:
    try:
        return waivers_of(msgspec.convert(tables, list[WaiverTable]))
    except msgspec.ValidationError as error:
        raise InputError(f"Each of `waive` has a rule, a reason and perhaps a locator. {error}") from error


def _require_chromium(page: Page | AsyncPage) -> None:
    if (browser := page.context.browser) and (name := browser.browser_type.name) != "chromium":
        raise InputError(f"uxgauge measures only Chromium's pages, and this one is in {name}.")
