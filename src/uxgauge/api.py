"""Capture, check and score, as functions. The browser and NumPy are imported only by the calls that need them."""

from __future__ import annotations

import os
import re
import shutil
from collections.abc import Callable, Iterable, Mapping, Sequence
from datetime import UTC, datetime
from functools import partial
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypedDict, Unpack

from msgspec import Struct
from msgspec.structs import replace

from uxgauge import runfolder
from uxgauge.config.load import DEFAULT_NAME, load_plan
from uxgauge.config.matrix import matrix
from uxgauge.config.plan import DEFAULT_TIMEOUT, Plan
from uxgauge.config.targets import Target, scenarios_for
from uxgauge.model.errors import InputError
from uxgauge.model.findings import Findings
from uxgauge.model.flows import FlowRun
from uxgauge.model.scores import Reward
from uxgauge.readers.axe import axe_files, read_axe
from uxgauge.readers.console import read_console
from uxgauge.readers.run import read_flows, read_manifest, read_screen
from uxgauge.readers.text import decode_json
from uxgauge.readers.usage import count_events
from uxgauge.reward.context import Context
from uxgauge.rubric import axe_violations, console_errors, onboarding_steps
from uxgauge.rubric.findings import Observation, as_jsonl, collect
from uxgauge.runfolder import Manifest, RunFolder, StoredCell

if TYPE_CHECKING:
    from uxgauge.reward.discovery import Scorer

Progress = Callable[[str, str, int, int], None]
"""Hears of each cell or flow as it begins: the stage, its name, how many are done, and how many there are."""

_TIME = "%Y-%m-%dT%H:%M:%SZ"


class CaptureOptions(TypedDict, total=False):
    """The command line's shared flags."""

    out: Target | None
    devices: Sequence[str]
    themes: Sequence[str]
    text_sizes: Sequence[str]
    perf: bool
    offline: bool
    headed: bool
    ignore_https_errors: bool
    timeout: float


class Run(Struct, frozen=True):
    """A scored run. ``report.reward`` is None, and ``report.errors`` says why, where a cell could not be measured."""

    folder: Path
    report: Reward
    findings: Findings


def audit(
    *targets: Target,
    scorers: Iterable[Target] = (),
    progress: Progress | None = None,
    **options: Unpack[CaptureOptions],
) -> Run:
    """Captures, checks and scores. Each URL, HTML file or folder is one scenario; a ``.toml`` file is a whole app."""
    from uxgauge.reward.discovery import discover

    found = discover(scorers)  # first, so that a broken scorer costs no capture
    _source_date()
    return _score(RunFolder(capture(*targets, progress=progress, **options)), found, progress)


def capture(*targets: Target, progress: Progress | None = None, **options: Unpack[CaptureOptions]) -> Path:
    """Writes the run folder and returns its path. Its manifest lists the cells that could not be measured."""
    from importlib.metadata import version

    if unknown := options.keys() - CaptureOptions.__annotations__.keys():
        raise TypeError(f"Unknown option: {', '.join(sorted(unknown))}")
    plan = _plan(targets, options)
    run_id, began = runfolder.new_run_id(), datetime.now(UTC)
    root = runfolder.destination(options.get("out"), run_id)

    from uxgauge.capture.web.driver import capture_web

    with runfolder.staged(root) as folder:
        replays = len(plan.flows) * len(plan.flow_setups)
        begin = _counting("Capturing", len(plan.scenarios) * len(plan.setups) + replays, progress)
        captured = capture_web(plan, folder, begin)
        manifest = Manifest(
            uxgauge=version("uxgauge"),
            run_id=run_id,
            captured_at=f"{began:{_TIME}}",
            browser=captured.browser,
            cells=tuple(captured.cells),
            flows=captured.flows,
            failures=tuple(captured.failures),
        )
        folder.write_json(runfolder.MANIFEST, manifest, indent=True)
    return root


def _plan(targets: Sequence[Target], options: CaptureOptions) -> Plan:
    choices = (options.get("devices", ()), options.get("themes", ()), options.get("text_sizes", ()))
    if not (targets or Path(DEFAULT_NAME).is_file()):
        raise InputError(
            f"Nothing to capture. Give a URL, an HTML file or a folder, or make a {DEFAULT_NAME} with `uxgauge init`."
        )
    configs = [
        target for target in targets or [DEFAULT_NAME] if re.fullmatch(r"(?i)(?!https?:).*\.toml", os.fspath(target))
    ]
    if configs and len(targets) > 1:
        raise InputError(f"{configs[0]} describes a whole app, so it must be the only target.")
    plan = (
        load_plan(Path(configs[0]), *choices)
        if configs
        else Plan(scenarios=scenarios_for(targets), setups=matrix(*choices))
    )
    counts = count_events(plan.usage, [flow.event for flow in plan.flows]) if plan.usage else {}
    return replace(
        plan,
        flows=tuple(replace(flow, weight=counts.get(flow.event, flow.weight)) for flow in plan.flows),
        perf=options.get("perf", True),
        offline=options.get("offline", False),
        headed=options.get("headed", False),
        ignore_https_errors=options.get("ignore_https_errors", False),
        timeout=options.get("timeout", DEFAULT_TIMEOUT),
    )


def score(
    run: Target, *, scorers: Iterable[Target] = (), out: Target | None = None, progress: Progress | None = None
) -> Run:
    """Checks and scores a run folder, without a browser. With ``out``, it scores a copy and leaves the run alone."""
    from uxgauge.reward.discovery import discover

    folder, found = RunFolder.open(run), discover(scorers)
    if out is not None and Path(out).resolve() != folder.root.resolve():
        root = runfolder.destination(out, read_manifest(folder).run_id)
        with runfolder.staged(root) as copy:
            shutil.copytree(folder.root, copy.root, dirs_exist_ok=True, symlinks=True, ignore=lambda *_: [root.name])
        folder = RunFolder(root)
    return _score(folder, found, progress)


def _score(folder: RunFolder, scorers: Sequence[Scorer], progress: Progress | None) -> Run:
    from uxgauge.reward.aggregate import Subject, aggregate

    manifest = read_manifest(folder)
    flows = read_flows(folder, manifest)
    findings = _check(folder, manifest, flows)
    report = aggregate(
        [Subject(_context(folder, stored, flows), stored.shot, stored.notes) for stored in manifest.cells],
        scorers,
        findings=findings.items,
        failures=manifest.failures,
        begin=_counting("Scoring", len(manifest.cells), progress),
    )
    folder.write(runfolder.FINDINGS, as_jsonl(findings))
    folder.write_json(runfolder.REWARD, report, indent=True)
    return Run(folder.root, report, findings)


def _context(folder: RunFolder, stored: StoredCell, flows: Sequence[FlowRun]) -> Context:
    def tree() -> Mapping[str, Any] | None:
        return decode_json(folder.read(stored.tree), dict[str, Any], folder.root / stored.tree) if stored.tree else None

    return Context(
        cell=stored.cell,
        screenshot=folder.path(stored.shot),
        load_screen=partial(read_screen, folder, stored, flows),
        load_tree=tree,
    )


def _check(folder: RunFolder, manifest: Manifest, flows: Sequence[FlowRun]) -> Findings:
    observed: dict[str, Iterable[Observation]] = {}
    skipped = {"liquid-glass-conformance": "the app is a web app"}
    if reason := onboarding_steps.why_skipped(flows):
        skipped[onboarding_steps.NAME] = reason
    else:
        observed[onboarding_steps.NAME] = onboarding_steps.check(flows)
    if files := axe_files(folder):
        observed[axe_violations.NAME] = axe_violations.check(
            result for path in files for result in read_axe(folder, path)
        )
    else:
        skipped[axe_violations.NAME] = f"there is no {runfolder.SNAPSHOTS}/axe-*.json"
    if folder.path(runfolder.CONSOLE).is_file():
        observed[console_errors.NAME] = console_errors.check(read_console(folder, runfolder.CONSOLE))
    else:
        skipped[console_errors.NAME] = f"there is no {runfolder.CONSOLE}"
    return collect(observed, skipped, manifest.run_id, _source_date() or manifest.captured_at)


def _source_date() -> str | None:
    if not (epoch := os.environ.get("SOURCE_DATE_EPOCH")):
        return None
    try:
        return f"{datetime.fromtimestamp(int(epoch), UTC):{_TIME}}"
    except (ValueError, OverflowError, OSError) as error:
        raise InputError(f"SOURCE_DATE_EPOCH is {epoch!r}, which is not a time in whole seconds.") from error


def _counting(stage: str, total: int, progress: Progress | None) -> Callable[[str], None]:
    done = count()
    return lambda what: progress(stage, what, next(done), total) if progress else None
