"""Results go to standard output; progress and errors go to standard error."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager

import msgspec
from rich.console import Console, RenderableType
from rich.progress import BarColumn, MofNCompleteColumn, TextColumn, TimeElapsedColumn, TimeRemainingColumn
from rich.progress import Progress as Bar
from rich.text import Text

from uxgauge.api import Progress
from uxgauge.model.wording import one_line

_PIPE_WIDTH = 120


def _console(*, stderr: bool = False) -> Console:
    piped = not (sys.stderr if stderr else sys.stdout).isatty()
    return Console(stderr=stderr, markup=False, highlight=False, emoji=False, width=_PIPE_WIDTH if piped else None)


def show(result: RenderableType, *, wrap: bool = True) -> None:
    """A path is shown without wrapping, so that it can be copied."""
    _console().print(result, soft_wrap=not wrap)


def show_json(result: object) -> None:
    show_text(msgspec.json.format(msgspec.json.encode(result), indent=2).decode() + "\n")


def show_text(document: str) -> None:
    """In UTF-8, whatever the terminal's own encoding."""
    sys.stdout.flush()
    sys.stdout.buffer.write(document.encode())
    sys.stdout.buffer.flush()


def complain(message: str, label: str = "error") -> None:
    lines = "\n  ".join(map(one_line, message.split("\n")))
    _console(stderr=True).print(
        Text.assemble((f"{label}: ", "bold yellow" if label == "warning" else "bold red"), lines), soft_wrap=True
    )


@contextmanager
def progress_bar() -> Iterator[Progress]:
    """A bar on a terminal, and one line for each captured cell or scored input in a log."""
    console = _console(stderr=True)
    times = (TimeElapsedColumn(), TextColumn("left"), TimeRemainingColumn())
    columns = (BarColumn(20), MofNCompleteColumn(), *times, TextColumn("{task.description}", markup=False))
    began = time.monotonic()
    with Bar(*columns, console=console, transient=True, disable=not console.is_terminal) as bar:
        task = bar.add_task("Starting", total=None)

        def advance(stage: str, what: str, done: int, total: int) -> None:
            bar.update(task, description=f"{stage} {one_line(what)}", completed=done, total=total)
            if not console.is_terminal and stage == "Capturing":
                console.print(f"[{done + 1}/{total}] {stage} {one_line(what)}", soft_wrap=True)
            elif not console.is_terminal and stage == "Scored":
                left = (time.monotonic() - began) / done * (total - done)
                console.print(f"[{done}/{total}] ETA {left:.0f} s  {one_line(what)}", soft_wrap=True)

        yield advance
