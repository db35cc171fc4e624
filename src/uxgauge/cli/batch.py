"""The ``batch`` command."""

from pathlib import Path
from typing import Annotated

from cyclopts import Parameter
from msgspec.structs import asdict
from rich.text import Text

from uxgauge.batch import Settings, run_batch
from uxgauge.cli.output import complain, progress_bar, show, show_json
from uxgauge.config.plan import DEFAULT_TIMEOUT
from uxgauge.model.errors import MeasureError
from uxgauge.model.wording import counted, one_line

Repeated = Annotated[list[str] | None, Parameter(json_list=False)]


def batch(
    folder: Path,
    /,
    *,
    out: Path | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    device: Repeated = None,
    theme: Repeated = None,
    text_size: Repeated = None,
    timeout: float = DEFAULT_TIMEOUT,
    scorers: list[Path] | None = None,
    reference: str | None = None,
    no_keyboard: bool = False,
    explore: bool = False,
    variants: bool = False,
    json: bool = False,
) -> int:
    """Score each HTML page and image in a folder on its own, offline and without timings. A rerun resumes.

    Parameters
    ----------
    folder
        It is searched at any depth.
    out
        The folder for results.jsonl. By default, one under .uxgauge/batches.
    jobs
        How many run at once. By default, as many as the cores and the memory allow, or the threads of the cluster.
    scheduler
        The address of a running Dask scheduler, in place of local processes.
    device
        A name, or WxH[@SCALE]. Repeatable; iPhone 17 by default.
    theme
        light or dark. Repeatable.
    text_size
        default or enlarged. Repeatable.
    timeout
        The seconds that a page may take to load (20). A cell may take three times that in all.
    scorers
        A folder of further scorer modules, which is sent to the workers. Repeatable.
    reference
        A run folder or a reward.json. What it shows and an input lacks is lost-content, and lowers the reward.
    no_keyboard
        Press no keys, and leave the keyboard's rules unchecked.
    explore
        Open and use each page's controls too.
    variants
        Try other data, longer text and the dark theme too.
    json
        Print the summary alone, as JSON.
    """
    settings = Settings(
        devices=tuple(device or Settings().devices),
        themes=tuple(theme or ()),
        text_sizes=tuple(text_size or ()),
        timeout=timeout,
        keyboard=not no_keyboard,
        explore=explore,
        variants=variants,
    )
    with progress_bar() as progress:
        done = run_batch(
            folder,
            out=out,
            jobs=jobs,
            scheduler=scheduler,
            settings=settings,
            scorers=scorers or (),
            reference=reference,
            progress=progress,
        )
    if json:
        show_json(asdict(done) | {"results": str(done.results)})
    else:
        mean = "" if done.mean_reward is None else f"; mean reward {done.mean_reward:.1f}"
        show(Text(f"{counted(done.inputs, 'input')}: {done.resumed} resumed, {done.errors} with an error{mean}"))
        show(Text.assemble(("Results  ", "bold"), one_line(str(done.results))), wrap=False)
        for name, file in list(done.missing.items())[:1]:
            lacks = one_line(f"such as {name}, which asks for {file}")
            show(Text(f"{counted(len(done.missing), 'page')} lacked a file, {lacks}. See `missing` in the results."))
    for name, reason in list(done.unfinished.items())[:1]:
        complain(
            f"{counted(len(done.unfinished), 'input')} got no line, such as {name}: {reason} Run it again to resume."
        )
    return MeasureError.exit_code if done.unfinished else 0
