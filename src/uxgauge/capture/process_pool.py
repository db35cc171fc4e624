"""Local worker processes that share nothing, so that one may die at any moment and cost only its own job.

``ProcessPoolExecutor`` cannot promise that. It waits for ever if a worker dies in the middle of its reply, and on
Python 3.11 for a job that is submitted just as a worker dies. And one death ends the jobs of all the other workers.
"""

from __future__ import annotations

import os
import signal
import tempfile
import threading
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from multiprocessing import get_context
from multiprocessing.connection import Connection, wait
from typing import Any, TypeVar, cast

Job = TypeVar("Job")
Result = TypeVar("Result")
_SPAWN = get_context("spawn")


class JobFailed(Exception):
    """It raised an error, or its worker was lost."""


class ProcessPool:
    """A thread sees each job through, with an idle worker or else a new one."""

    def __init__(self, width: int) -> None:
        self._threads = ThreadPoolExecutor(width, "uxgauge-worker")
        self._lifeline, self._held = _SPAWN.Pipe(duplex=False)
        # A worker that is ended cannot remove its temporary files, so they are in a folder of ours.
        self._scratch = tempfile.TemporaryDirectory(prefix="uxgauge-", ignore_cleanup_errors=True)
        # The first starts here, so that the caller hears of it where none can, as in a script without a main guard.
        self._idle = [_Worker(self._lifeline, self._scratch.name)]

    def submit(self, do: Callable[[Job], Result], job: Job) -> Future[Result]:
        return self._threads.submit(self._run, do, job)

    def abandon(self) -> None:
        """Ends every worker at once, with the job that it is doing."""
        self._held.close()

    def close(self) -> None:
        with self._scratch, self._lifeline, self._held:
            self._threads.shutdown(cancel_futures=True)
            for worker in self._idle:
                worker.pipe.close()
            for worker in self._idle:
                worker.process.join()

    def _run(self, do: Callable[[Job], Result], job: Job) -> Result:
        worker = self._worker()
        try:
            worker.pipe.send((do, job))
            reply = worker.pipe.recv()
        except (EOFError, OSError) as error:
            worker.process.join()
            raise JobFailed("Its worker's process ended.") from error
        self._idle.append(worker)
        if isinstance(reply, JobFailed):
            raise reply
        return cast(Result, reply)

    def _worker(self) -> _Worker:
        with suppress(IndexError):
            while True:
                if (worker := self._idle.pop()).process.is_alive():
                    return worker
        return _Worker(self._lifeline, self._scratch.name)


class _Worker:
    def __init__(self, lifeline: Connection, scratch: str) -> None:
        self.pipe, theirs = _SPAWN.Pipe()
        self.process = _SPAWN.Process(target=_serve, args=(theirs, lifeline, scratch))
        with theirs:  # with a copy open here, the worker's death would not end the pipe
            self.process.start()


def _serve(pipe: Connection, lifeline: Connection, scratch: str) -> None:
    """Ctrl-C is the parent's to handle. Once it has let go of the lifeline, or was killed, no worker must stay."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    tempfile.tempdir = scratch

    def watch() -> None:
        wait([lifeline])
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()
    with suppress(EOFError, ConnectionError):
        while True:
            pipe.send(_reply(*pipe.recv()))


def _reply(do: Callable[[Any], object], job: object) -> object:
    try:
        return do(job)
    except Exception as error:
        return JobFailed(str(error) or type(error).__name__)
