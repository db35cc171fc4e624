"""Runs a commit's build, and tells whether a config's server can be that build's own."""

import subprocess
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from uxgauge.action import runner
from uxgauge.capture.app_server import listens
from uxgauge.capture.processes import GRACE_SECONDS, stopping
from uxgauge.config.load import load_plan
from uxgauge.model.errors import InputError, MeasureError
from uxgauge.model.urls import is_loopback, origin_of


@contextmanager
def built(name: str, *, stops: bool) -> Iterator[None]:
    """With ``stops``, what the build leaves running ends with the block, so that the next can take its port."""
    command = ["bash", "-e", "-o", "pipefail", "-c", runner.given("build")]
    with subprocess.Popen(command, start_new_session=stops) as process, ExitStack() as stack:
        if stops:
            stack.enter_context(stopping(process.pid))
        if code := process.wait():
            raise MeasureError(f"The build of the {name} ended with exit code {code}. The job's log has more.")
        yield


def unserved_origin(folder: Path, targets: list[str]) -> str | None:
    """That of a config's ``app.url``, where it has no ``app.serve``."""
    if len(targets) == 1 and targets[0].lower().endswith(".toml"):
        with suppress(InputError):  # it may need the build, and the audit reports what is wrong with it
            plan = load_plan(folder / targets[0])
            if plan.home and isinstance(plan.home.source, str) and not (plan.serve or plan.native):
                return origin_of(plan.home.source)
    return None


def is_free_for_build(origin: str) -> bool:
    """Whether a server that answers there after the next build can only be one that this build has started."""
    if not (runner.given("build") and is_loopback(origin)):
        return False
    deadline = time.monotonic() + GRACE_SECONDS  # a server that has just been stopped may still hold its port
    while (is_taken := listens(origin)) and time.monotonic() < deadline:
        time.sleep(0.1)
    return not is_taken


def same_server(origin: str) -> InputError:
    return InputError(
        f"The config's `app.url` shows the same server for both commits: {origin} does not start and end with the "
        "build. Give the command that starts it as `app.serve`, or give `base-target`, or `base: none`."
    )
