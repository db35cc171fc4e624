"""Work that may outlast the call that began it."""

import threading
import time
from collections.abc import Callable, Hashable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any

from uxgauge.api import Progress
from uxgauge.model.errors import InputError


class Job:
    def __init__(self, work: Callable[[Progress], Any], threads: ThreadPoolExecutor) -> None:
        self.began, self.status = time.monotonic(), "Waiting for earlier work"
        self._stopped = threading.Event()
        self.result: Future[Any] = threads.submit(self._run, work)

    def _run(self, work: Callable[[Progress], Any]) -> Any:
        self._hear("Starting", "", 0, 0)
        return work(self._hear)

    def _hear(self, stage: str, _what: str, done: int, total: int) -> None:
        """The status leaves out the cell's name, which a page may have chosen."""
        if self._stopped.is_set():
            raise InputError("The work was stopped.")
        self.status = f"{stage} cell {done + 1} of {total}" if total else stage

    def stop(self) -> None:
        """It ends at its next cell."""
        self._stopped.set()


class Jobs:
    """Keeps each job until a call has collected its result. A call that is cancelled or gives up leaves it running."""

    def __init__(self) -> None:
        self._in_turn, self._beside = ThreadPoolExecutor(1), ThreadPoolExecutor(4)
        self._jobs: dict[Hashable, Job] = {}

    def find(self, call: Hashable) -> Job | None:
        return self._jobs.get(call)

    def start(self, call: Hashable, work: Callable[[Progress], Any], *, in_turn: bool) -> Job:
        """Jobs that are ``in_turn`` run one after the other, in the order of their calls."""
        job = self._jobs[call] = Job(work, self._in_turn if in_turn else self._beside)
        return job

    def collect(self, call: Hashable, job: Job) -> Any:
        if self._jobs.get(call) is job:
            del self._jobs[call]
        return job.result.result()

    def stop(self) -> int:
        """Returns how many were under way."""
        running = {call: job for call, job in self._jobs.items() if not job.result.done()}
        for call, job in running.items():
            job.stop()
            del self._jobs[call]
        return len(running)

    def wait(self) -> None:
        for threads in (self._in_turn, self._beside):
            threads.shutdown()
