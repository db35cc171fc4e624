"""The two places where jobs run: local processes and a Dask cluster."""

import atexit
import logging
import os
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple, TypeVar, cast

from uxgauge.capture.process_pool import ProcessPool
from uxgauge.model.errors import InputError, MeasureError
from uxgauge.model.wording import shortened

T = TypeVar("T")
CONNECT_SECONDS, WORKER_SECONDS = 10, 60
MOST_WORKERS, BYTES_A_WORKER = 8, 1_500_000_000
_CGROUP = Path("/sys/fs/cgroup")
_kept = threading.local()


class Venue(NamedTuple):
    submit: Callable[[Callable[[Any], Any], Any], Future[Any]]
    """Takes a function and its job."""
    width: int
    """How many jobs it does at once."""
    check: Callable[[], None] = lambda: None
    """Raises if it is gone for good, which its futures may never tell."""
    abandon: Callable[[], None] = lambda: None
    """Ends the jobs that are running, where that can be done."""


def room_for_workers(cores_each: int = 1) -> int:
    """How many workers, each with its browser, the cores and the free memory of this process allow."""
    import psutil

    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    memory = psutil.virtual_memory().available
    with suppress(OSError, ValueError):  # a container's limits, each of which is "max" if there is none
        memory = min(memory, int(_CGROUP.joinpath("memory.max").read_text()))
    with suppress(OSError, ValueError):
        quota, period = map(int, _CGROUP.joinpath("cpu.max").read_text().split())
        cores = min(cores, quota // period)
    return max(1, min(MOST_WORKERS, cores // cores_each, memory // BYTES_A_WORKER))


def kept_by_worker(key: object, make: Callable[[ExitStack], T]) -> T:
    """What a worker's thread keeps from job to job, such as a browser. It is made anew when the key changes."""
    if getattr(_kept, "key", None) != key:
        getattr(_kept, "stack", ExitStack()).close()
        _kept.key, _kept.stack = None, ExitStack()
        atexit.register(_kept.stack.close)
        _kept.tools, _kept.key = make(_kept.stack), key
    return cast(T, _kept.tools)


@contextmanager
def local_pool(jobs: int | None) -> Iterator[Venue]:
    with closing(ProcessPool(width := jobs or room_for_workers())) as pool:
        yield Venue(pool.submit, width, abandon=pool.abandon)


@contextmanager
def cluster(address: str, jobs: int | None) -> Iterator[Venue]:
    try:
        import distributed
    except ImportError as error:
        raise InputError("--scheduler needs Dask. Install uxgauge with its extra `cluster`.") from error
    dask: Any = distributed
    try:
        client = dask.Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise MeasureError(f"No Dask scheduler answers at {address}: {shortened(str(error), 200)}") from error
    with _unlogged("distributed.client", "concurrent.futures"), client:
        try:
            client.wait_for_workers(1, timeout=WORKER_SECONDS)
        except TimeoutError as error:
            raise MeasureError(f"The scheduler at {address} has had no worker for {WORKER_SECONDS} s.") from error

        def check() -> None:
            if client.status == "closed":
                raise MeasureError(f"The scheduler at {address} was lost. A rerun keeps what is finished.")

        yield Venue(client.get_executor(pure=False).submit, jobs or max(1, sum(client.nthreads().values())), check)


@contextmanager
def _unlogged(*names: str) -> Iterator[None]:
    """A lost scheduler makes these log a traceback for each job in flight."""
    loggers = [logger for logger in map(logging.getLogger, names) if not logger.disabled]
    for logger in loggers:
        logger.disabled = True
    try:
        yield
    finally:
        for logger in loggers:
            logger.disabled = False
