"""Scoring in a loop: with a browser that stays warm, or on the page that a test already has open."""

from __future__ import annotations

import asyncio
import tempfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

from msgspec.structs import replace

from uxgauge.api.capturing import CaptureOptions, capture_plan, new_run, plan_for, planned_cells
from uxgauge.api.claim import claimed_draft
from uxgauge.api.drafts import Draft, place_of
from uxgauge.api.reference import Reference
from uxgauge.api.results import Referable, evaluate, lost_its_browser, read_reference
from uxgauge.api.scoring import finish
from uxgauge.api.trying import Audited, Trial
from uxgauge.capture.result import Captured
from uxgauge.config.matrix import matrix
from uxgauge.config.plan import DEFAULT_TIMEOUT, Plan
from uxgauge.config.targets import Target, served_from
from uxgauge.config.widths import WidthsChoice, swept_widths
from uxgauge.model.errors import BrowserLost, InputError
from uxgauge.model.scores import Reward
from uxgauge.model.screen import ScenarioKind
from uxgauge.model.text import well_formed
from uxgauge.readers.run import read_manifest
from uxgauge.runfolder import RunFolder

if TYPE_CHECKING:
    from playwright.async_api import Page as AsyncPage
    from playwright.sync_api import Page

    from uxgauge.reward.discovery import Scorer


class Gauge:
    """Keeps a browser open, for ``with`` or ``async with``. Every page gets a fresh context. Threads may share one.

    It scores on an iPhone 17 without timings unless told otherwise. With ``sealed``, a file reaches no network and
    nothing outside its folder, and each cell has three times ``timeout`` in all. An HTML string is always sealed.

    A page loses points for what it lacks of the ``reference``: a run folder, a ``reward.json`` or an earlier result.
    """

    def __init__(
        self,
        *,
        devices: Sequence[str] = ("iPhone 17",),
        themes: Sequence[str] = (),
        text_sizes: Sequence[str] = (),
        widths: WidthsChoice = None,
        perf: bool = False,
        keyboard: bool = True,
        sources: bool = True,
        explore: bool = False,
        variants: bool = False,
        allow_writes: bool = False,
        offline: bool = False,
        sealed: bool = False,
        timeout: float = DEFAULT_TIMEOUT,
        ignore_https_errors: bool = False,
        scorers: Iterable[Target] = (),
        reference: Referable | None = None,
    ) -> None:
        from uxgauge.capture.web.browser.server import LOOPBACK
        from uxgauge.capture.web.browser.warm import WarmBrowser
        from uxgauge.reward.discovery import discover

        matrix(devices, themes, text_sizes)
        swept_widths(widths, own_devices=True)
        self._options = CaptureOptions(
            devices=devices,
            themes=themes,
            text_sizes=text_sizes,
            widths=widths,
            perf=perf,
            keyboard=keyboard,
            sources=sources,
            explore=explore,
            variants=variants,
            allow_writes=allow_writes,
            offline=offline,
            timeout=timeout,
        )
        self._sealed, self._scorers = sealed, discover(scorers)
        self._reference = read_reference(reference, self._scorers)
        self._reference_place = place_of(reference)
        self._closed = False
        self._browser = WarmBrowser(
            only_hosts=[LOOPBACK] if sealed else None, offline=offline, ignore_https_errors=ignore_https_errors
        )

    def score(
        self,
        target: Target | None = None,
        *,
        html: str | None = None,
        expect: str | Sequence[str] = (),
        kind: ScenarioKind | None = None,
        out: Target | None = None,
        root: Target | None = None,
        reference: Referable | None = None,
    ) -> Reward:
        """Scores a URL, an HTML file, a folder, or a string of HTML. With ``out``, the run folder is kept there.

        ``root`` is the folder of the site that a file belongs to, where that is not the file's own folder.
        ``reference`` replaces the Gauge's own for this page. If it lies at ``out``, the run goes to ``out/candidate``.
        A page that cannot be measured, or that lacks an expected text, has the reward None and says why in ``errors``.
        """
        if html is None and isinstance(target, str) and target.lstrip().startswith("<"):
            target, html = None, target
        if (target is None) == (html is None):
            raise InputError("Give either a target or html.")
        self._require_open()
        kept = self._reference_place if reference is None else reference
        with _scratch() as scratch, claimed_draft(out or scratch / "run", reference=kept) as draft:
            if target is None:
                (target := scratch / "page" / "index.html").parent.mkdir()
                target.write_bytes(well_formed(html or "").encode())
            plan = plan_for([target], self._options, in_project=False)
            sealed = self._sealed or html is not None
            if sealed:
                _refuse_urls(plan)
            wanted = (expect,) if isinstance(expect, str) else tuple(expect)
            scenarios = tuple(
                replace(each, expect=each.expect + wanted, kind=kind or each.kind) for each in plan.scenarios
            )
            if root is not None:
                scenarios = tuple(served_from(Path(root), each) for each in scenarios)
            offline = plan.offline or sealed
            plan = replace(plan, scenarios=scenarios, sealed=sealed, offline=offline, is_only_scored=out is None)
            if held_to := read_reference(reference, self._scorers) or self._reference:
                held_to.matched(planned_cells(plan))
            with suppress(BrowserLost):
                capture_plan(plan, draft, None, self._browser)
                if not lost_its_browser(read_manifest(draft.folder).failures):
                    return _reward(draft, self._scorers, keep=out is not None, reference=held_to)
            self._require_open()
            capture_plan(plan, draft, None, self._browser)
            return _reward(draft, self._scorers, keep=out is not None, reference=held_to)

    def try_css(self, target: Target, css: str, *, baseline: Target, cell: str | None = None) -> Trial:
        """Loads the target with ``css`` after its own sheets, and gives the gate's verdict. It changes no file.

        ``baseline`` is the run folder that ``score(target, out=...)`` wrote. ``cell`` is the id of the one cell to try.
        """
        self._require_open()
        plan = plan_for([target], self._options, in_project=False)
        if self._sealed:
            _refuse_urls(plan)
        plan = replace(plan, sealed=self._sealed, offline=plan.offline or self._sealed)
        return Audited.of(plan, baseline, self._scorers, self._browser).try_css(css, cell=cell)

    def _require_open(self) -> None:
        if self._closed:
            raise InputError("This Gauge is closed. Make a new one, or score within its `with` block.")

    async def score_async(self, target: Target | None = None, **options: Any) -> Reward:
        """As ``score``, without blocking the event loop."""
        return await asyncio.to_thread(self.score, target, **options)

    def close(self) -> None:
        self._closed = True
        self._browser.close()

    def __enter__(self) -> Gauge:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    async def __aenter__(self) -> Gauge:
        return self

    async def __aexit__(self, *_: object) -> None:
        await asyncio.to_thread(self.close)


def score_page(
    page: Page, *, kind: ScenarioKind = "content", scorers: Iterable[Target] = (), out: Target | None = None
) -> Reward:
    """Scores a Chromium page of Playwright's as it stands, and leaves it so. It neither waits nor takes timings."""
    from uxgauge.capture.web.attached import capture_attached
    from uxgauge.capture.web.browser.protocol.attach import run_attached
    from uxgauge.reward.discovery import discover

    def fill(folder: RunFolder) -> Captured:
        return run_attached(page, lambda tab: capture_attached(tab, folder, kind))

    return _score_filled(fill, discover(scorers), out)


async def score_page_async(
    page: AsyncPage, *, kind: ScenarioKind = "content", scorers: Iterable[Target] = (), out: Target | None = None
) -> Reward:
    """As ``score_page``, for Playwright's asynchronous API."""
    from uxgauge.capture.web.attached import capture_attached
    from uxgauge.capture.web.browser.protocol.attach import run_attached_async
    from uxgauge.reward.discovery import discover

    found, loop = discover(scorers), asyncio.get_running_loop()

    def fill(folder: RunFolder) -> Captured:
        work = run_attached_async(page, lambda tab: capture_attached(tab, folder, kind))
        return asyncio.run_coroutine_threadsafe(work, loop).result()

    return await asyncio.to_thread(_score_filled, fill, found, out)


def _score_filled(fill: Callable[[RunFolder], Captured], scorers: Sequence[Scorer], out: Target | None) -> Reward:
    with _scratch() as scratch, claimed_draft(out or scratch / "run") as draft:
        new_run(fill, draft, None)
        return _reward(draft, scorers, keep=out is not None)


def _refuse_urls(plan: Plan) -> None:
    if not all(isinstance(each.source, Path) for each in plan.scenarios):
        raise InputError("A sealed Gauge reaches no network, so it takes no URL.")


@contextmanager
def _scratch() -> Iterator[Path]:
    with tempfile.TemporaryDirectory(prefix="uxgauge-", ignore_cleanup_errors=True) as folder:
        yield Path(folder)


def _reward(draft: Draft, scorers: Sequence[Scorer], *, keep: bool, reference: Reference | None = None) -> Reward:
    if keep:
        return finish(draft, scorers, None, None, reference=reference).report
    draft.discard()
    return evaluate(draft.folder, scorers, reference=reference)[0]
