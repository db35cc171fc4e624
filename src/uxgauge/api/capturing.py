"""From targets and flags to a run folder."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, TypedDict, Unpack
from urllib.parse import urlsplit

from msgspec.structs import replace

from uxgauge import runfolder
from uxgauge.api.attaching import attach_plan
from uxgauge.api.claim import claimed_run
from uxgauge.api.crawling import with_crawl
from uxgauge.api.drafts import Draft, drafted
from uxgauge.api.progress import Progress, Stage
from uxgauge.api.repository import from_its_root
from uxgauge.capture.result import Captured
from uxgauge.capture.secrets import Secrets
from uxgauge.config.effort import Effort
from uxgauge.config.load import DEFAULT_NAME, load_plan, project_settings
from uxgauge.config.matrix import matrix
from uxgauge.config.plan import DEFAULT_TIMEOUT, Plan
from uxgauge.config.project import project_of
from uxgauge.config.targets import Target, is_config, scenarios_for
from uxgauge.config.widths import WidthsChoice, swept_widths
from uxgauge.model.errors import InputError
from uxgauge.model.screen import Cell
from uxgauge.model.source import Source
from uxgauge.model.urls import public_url
from uxgauge.readers.swift.source import read_source
from uxgauge.readers.usage import count_events
from uxgauge.runfolder import Manifest, RunFolder
from uxgauge.upgrade.scenarios import former_names

if TYPE_CHECKING:
    from uxgauge.capture.web.browser.warm import WarmBrowser


class CaptureOptions(TypedDict, total=False):
    """The command line's shared flags."""

    out: Target | None
    attach: str | None
    devices: Sequence[str]
    themes: Sequence[str]
    text_sizes: Sequence[str]
    widths: WidthsChoice
    crawl: bool | None
    max_pages: int | None
    include: Sequence[str]
    exclude: Sequence[str]
    perf: bool
    keyboard: bool
    sources: bool
    explore: bool | None
    variants: bool | None
    allow_writes: bool
    offline: bool
    headed: bool
    ignore_https_errors: bool
    timeout: float


def capture(*targets: Target, progress: Progress | None = None, **options: Unpack[CaptureOptions]) -> Path:
    """Writes the run folder and returns its path. Its manifest lists the cells that could not be measured."""
    plan, out = plan_for(targets, options), options.get("out")
    with claimed_run(out):
        return capture_plan(replace(plan, is_kept=True), out, progress)


@contextmanager
def starting_browser(plan: Plan) -> Iterator[WarmBrowser | None]:
    """The browser that the plan needs, if any. It starts while the caller loads and checks the rest."""
    if plan.native or plan.attach:
        yield None
        return
    from uxgauge.capture.web.browser.warm import WarmBrowser

    with WarmBrowser.for_plan(plan) as browser:
        browser.start_early()
        yield browser


def capture_plan(
    plan: Plan,
    out: Target | Draft | None,
    progress: Progress | None,
    warm: WarmBrowser | None = None,
    effort: Effort | None = None,
) -> Path:
    flows = len(plan.flows) * len(plan.flow_setups)
    stage = Stage("Capturing", len(plan.scenarios) * len(plan.setups) + flows, progress)
    if plan.native:
        from uxgauge.capture.apple.driver import capture_native, require_tools

        require_tools(plan.native)
        source = source_for_scoring(plan.native.source) if plan.native.source else None
        return new_run(partial(capture_native, plan, begin=stage.begin), out, source, plan)

    if plan.attach:
        from uxgauge.capture.web.attached import capture_open_tab

        return new_run(partial(capture_open_tab, plan, begin=stage.begin), out, None, plan)

    from uxgauge.capture.web.driver import capture_web

    def expect(pages: int) -> None:
        stage.expect(pages * len(plan.setups) + flows)

    fill = partial(capture_web, plan, begin=stage.begin, expect=expect, effort=effort or Effort(), warm=warm)
    return new_run(fill, out, None, plan)


def new_run(
    fill: Callable[[RunFolder], Captured], out: Target | Draft | None, source: Source | None, plan: Plan | None = None
) -> Path:
    """A run folder with the cells that ``fill`` writes. A draft is filled anew, and left for the caller to place."""
    from importlib.metadata import version

    began = datetime.now(UTC)
    with nullcontext(out) if isinstance(out, Draft) else drafted(out) as draft:
        draft.clear()
        captured = fill(folder := draft.folder)
        manifest = Manifest(
            uxgauge=version("uxgauge"),
            run_id=draft.run_id,
            captured_at=runfolder.time_stamp(began),
            site=captured.site or (_site_of(plan) if plan else ""),
            project=from_its_root(plan.project) if plan and plan.project else None,
            browser=captured.browser,
            cells=tuple(captured.cells),
            flows=captured.flows,
            source=folder.write_json(runfolder.SOURCE, source) if source else None,
            waivers=plan.waivers if plan else (),
            weights=plan.weights if plan else {},
            failures=tuple(captured.failures),
            primaries={each.name: each.primary for each in plan.scenarios if each.primary} if plan else {},
            former_names=plan.former_names if plan else {},
            crawl=captured.crawl,
            unmeasured=captured.unmeasured,
            held_back=captured.held_back,
            reused=captured.reused,
        )
        folder.write_json(runfolder.MANIFEST, manifest, indent=True)
    return draft.root if draft.is_settled else folder.root


def _site_of(plan: Plan) -> str:
    """Several files go by the folder that holds them. No path, password or query is kept."""
    if plan.native:
        return plan.native.name
    sources = list(dict.fromkeys(scenario.source for scenario in plan.scenarios))
    names = (
        urlsplit(public_url(each)).netloc
        if isinstance(each, str)
        else (each.parent if len(sources) > 1 and each.is_file() else each).name
        for each in sources
    )
    return Secrets(plan.secrets).mask(", ".join(dict.fromkeys(names)))


def source_for_scoring(root: Target) -> Source:
    source = read_source(Path(root), with_facts=True)
    if source.facts is None and not source.surfaces:
        raise InputError(f"The source {root} has no SwiftUI views. Builds, dependencies and tests are not read.")
    return source


def plan_for(targets: Sequence[Target], options: CaptureOptions, *, in_project: bool = True) -> Plan:
    """``in_project`` gives targets without a config the waivers and weights of ``./uxgauge.toml``."""
    if unknown := options.keys() - CaptureOptions.__annotations__.keys():
        raise TypeError(f"Unknown option: {', '.join(sorted(unknown))}")
    if (endpoint := options.get("attach")) is not None:
        return attach_plan(endpoint, targets, options)
    choices = (options.get("devices", ()), options.get("themes", ()), options.get("text_sizes", ()))
    if not (targets or Path(DEFAULT_NAME).is_file()):
        raise InputError(
            f"Nothing to capture. Give a URL, an HTML file or a folder, or make a {DEFAULT_NAME} with `uxgauge init`."
        )
    configs = list(filter(is_config, targets or [DEFAULT_NAME]))
    if configs and len(targets) > 1:
        raise InputError(f"{configs[0]} describes a whole app, so it must be the only target.")
    if configs:
        plan = load_plan(Path(configs[0]), *choices, options.get("widths"))
    else:
        widths = swept_widths(options.get("widths"), own_devices=bool(options.get("devices")))
        crawls = any(map(options.get, ("crawl", "max_pages", "include", "exclude")))
        scenarios = scenarios_for(targets, crawls=crawls)
        plan = Plan(scenarios=scenarios, setups=matrix(*choices), widths=widths, former_names=former_names(scenarios))
        plan = replace(plan, explore=True, variants=True)
        if in_project:
            settings = project_settings()
            plan = replace(plan, waivers=settings.waivers, weights=settings.weights, notes=settings.notes)
    patterns = options.get("include", ()), options.get("exclude", ())
    plan = with_crawl(plan, options.get("crawl"), options.get("max_pages"), *patterns)
    project = Path(configs[0]).resolve().parent if configs else project_of(plan.scenarios)
    counts = count_events(plan.usage, [flow.event for flow in plan.flows]) if plan.usage else {}
    return replace(
        plan,
        flows=tuple(replace(flow, weight=counts.get(flow.event, flow.weight)) for flow in plan.flows),
        project=project if options.get("sources", True) else None,
        perf=options.get("perf", True),
        keyboard=plan.keyboard and options.get("keyboard", True),
        explore=plan.explore if (explore := options.get("explore")) is None else explore,
        variants=plan.variants if (variants := options.get("variants")) is None else variants,
        allow_writes=plan.allow_writes or options.get("allow_writes", False),
        offline=options.get("offline", False),
        headed=options.get("headed", False),
        ignore_https_errors=options.get("ignore_https_errors", False),
        timeout=options.get("timeout", DEFAULT_TIMEOUT),
    )


def planned_cells(plan: Plan) -> list[Cell]:
    """A native app's cells are named only once its device is known."""
    scenarios = () if plan.native else plan.scenarios
    return [each.cell(setup) for each in scenarios for setup in plan.setups]
