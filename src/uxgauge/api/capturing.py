"""From targets and flags to a run folder."""

import os
import re
from collections.abc import Sequence
from datetime import UTC, datetime
from pathlib import Path
from typing import TypedDict, Unpack

from msgspec.structs import replace

from uxgauge import runfolder
from uxgauge.api.progress import Progress, counting
from uxgauge.config.load import DEFAULT_NAME, load_plan
from uxgauge.config.matrix import matrix
from uxgauge.config.plan import DEFAULT_TIMEOUT, Plan
from uxgauge.config.targets import Target, scenarios_for
from uxgauge.model.errors import InputError
from uxgauge.readers.usage import count_events
from uxgauge.runfolder import Manifest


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
        begin = counting("Capturing", len(plan.scenarios) * len(plan.setups) + replays, progress)
        captured = capture_web(plan, folder, begin)
        manifest = Manifest(
            uxgauge=version("uxgauge"),
            run_id=run_id,
            captured_at=runfolder.time_stamp(began),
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
