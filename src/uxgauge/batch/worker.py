"""Does one job. Each thread of a worker keeps a browser warm from job to job."""

import os
import tempfile
from collections.abc import Sequence
from contextlib import ExitStack
from functools import partial
from importlib.metadata import version
from pathlib import Path
from urllib.parse import unquote

from msgspec.structs import asdict

from uxgauge import api
from uxgauge.api.capturing import new_run
from uxgauge.api.reference import Reference
from uxgauge.api.results import evaluate, lost_its_browser
from uxgauge.batch.jobs import Files, Job, Line
from uxgauge.capture.executors import kept_by_worker
from uxgauge.capture.files import capture_files
from uxgauge.model.addresses import HTML_SUFFIXES
from uxgauge.model.errors import BrowserLost, UxgaugeError
from uxgauge.model.scores import Reward
from uxgauge.readers.shots import chosen_shots
from uxgauge.reward.discovery import Scorer, discover
from uxgauge.runfolder import RunFolder


def do(job: Job) -> Line:
    """A bad page gives a line with an error. Whatever is the worker's own fault is raised, to be tried again."""
    if (own := version("uxgauge")) != job.version:
        raise RuntimeError(f"A worker has uxgauge {own}, and the batch has {job.version}.")
    gauge, scorers = kept_by_worker((job.settings, job.scorers), partial(_tools, job))
    with tempfile.TemporaryDirectory(prefix="uxgauge-") as scratch:
        path = _unpacked(job.files, root := Path(scratch, "input"))
        try:
            report = (
                gauge.score(path, root=root, reference=job.reference)
                if path.suffix.lower() in HTML_SUFFIXES
                else _of_image(path, scorers, Path(scratch, "run"), job.reference)
            )
        except BrowserLost:
            raise
        except UxgaugeError as error:
            if isinstance(error.__cause__, OSError) and error.__cause__.errno:  # such as a full disk
                raise
            return Line(input=job.input, error=str(error).replace(f"{path.parent}{os.sep}", ""), digest=job.digest)
    if lost_its_browser(report.errors):
        raise BrowserLost(BrowserLost.IN_USE)
    missing = tuple(
        sorted(unquote(each.locator).lstrip("/") for each in report.findings if each.check_id == "error-http-4xx")
    )
    if report.reward is None:
        return Line(input=job.input, error=report.errors[0].error, digest=job.digest, missing=missing)
    means = {name: mean.mean for name, mean in report.by_category.items()}
    return Line(
        input=job.input,
        reward=report.reward,
        weighted_mean=report.weighted_mean,
        intact=report.intact,
        by_category=means,
        digest=job.digest,
        missing=missing,
    )


def _of_image(path: Path, scorers: Sequence[Scorer], out: Path, reference: Reference | None) -> Reward:
    shots = chosen_shots([path], None, None, None, None, None)
    folder = RunFolder(new_run(partial(capture_files, shots, begin=lambda _: None), out, None))
    return evaluate(folder, scorers, reference=reference)[0]


def _unpacked(files: Files, folder: Path) -> Path:
    for name, data in files:
        RunFolder(folder).write(name, data)
    return folder / files[0][0]


def _tools(job: Job, stack: ExitStack) -> tuple[api.Gauge, Sequence[Scorer]]:
    home = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="uxgauge-")))
    folders = [_unpacked(files, home / str(at)).parent for at, files in enumerate(job.scorers)]
    return stack.enter_context(api.Gauge(**asdict(job.settings), sealed=True, scorers=folders)), discover(folders)
