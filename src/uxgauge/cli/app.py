"""Wires up the commands, and turns every error into a message and an exit code."""

import gc
import io
import os
import signal
import sys
import traceback
from collections.abc import Callable, Sequence
from importlib.metadata import version
from typing import NoReturn

from cyclopts import App, CycloptsError, Parameter

from uxgauge.cli import batch, check, compare, doctor, explain, fix, init, mcp, measure, worker
from uxgauge.cli.output import complain
from uxgauge.model.errors import InputError, MeasureError, UxgaugeError

INTERRUPTED = 130

ALLOCATIONS_PER_COLLECTION = 200_000
"""A large page is millions of records with few cycles, which Python would search far too often."""

app = App(
    name="uxgauge",
    help="Tells you whether a UI got better or worse, and what to fix first.\n\n"
    "Exit codes: 0 done, 1 a gate failed, 2 bad usage or input, 3 could not measure.",
    version=lambda: version("uxgauge"),
    default_parameter=Parameter(negative=(), show_default=False),
    result_action="return_value",
    suppress_keyboard_interrupt=False,
)
_COMMANDS: list[Callable[..., int]] = [
    measure.audit,
    fix.fix,
    measure.capture,
    check.check,
    measure.score,
    compare.compare,
    compare.report,
    batch.batch,
    mcp.mcp,
    init.init,
    measure.demo,
    explain.explain,
    doctor.doctor,
]
for order, command in enumerate(_COMMANDS):
    app.command(command, sort_key=order)
app.command(worker.playwright_worker, show=False)


def run(arguments: Sequence[str]) -> int:
    """Runs one command and returns its exit code. ``UXGAUGE_DEBUG=1`` shows the traceback of an unexpected error."""
    try:
        return int(app(arguments, exit_on_error=False, print_error=False) or 0)
    except CycloptsError as error:
        complain(f"{error} See `uxgauge --help`.")
        return InputError.exit_code
    except UxgaugeError as error:
        complain(str(error))
        return error.exit_code
    except KeyboardInterrupt:
        complain("Interrupted.")
        return INTERRUPTED
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or Python complains again when it flushes
        return 0
    except Exception as error:
        if isinstance(error, OSError) and error.strerror:  # such as a full disk, or a folder that may not be read
            complain(f"{error.filename or 'Cannot go on'}: {error.strerror}.")
            return InputError.exit_code
        if os.environ.get("UXGAUGE_DEBUG"):
            traceback.print_exc()
        said = f"uxgauge failed unexpectedly: {type(error).__name__}: {error}. Set UXGAUGE_DEBUG=1 for the details."
        complain("\n".join([said, *getattr(error, "__notes__", ())]))
        return MeasureError.exit_code


def main() -> NoReturn:
    gc.set_threshold(ALLOCATIONS_PER_COLLECTION)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    for name in ("SIGTERM", "SIGHUP", "SIGBREAK"):  # each cleans up as Ctrl-C does, unless `nohup` said to ignore it
        if (number := getattr(signal, name, None)) and signal.getsignal(number) == signal.SIG_DFL:
            signal.signal(number, signal.default_int_handler)
    sys.exit(run(sys.argv[1:]))
