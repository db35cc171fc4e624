"""Feeds jobs to local processes or to a cluster, a few at a time, and tries again those whose worker was lost."""

from collections import Counter, deque
from collections.abc import Callable, Collection, Hashable
from concurrent.futures import FIRST_COMPLETED, Future, wait
from contextlib import ExitStack
from typing import Generic, TypeVar

from uxgauge.capture.executors import Venue, cluster, local_pool
from uxgauge.model.wording import shortened

Name = TypeVar("Name", bound=Hashable)
Job = TypeVar("Job")
Result = TypeVar("Result")
ATTEMPTS = 3


class JobQueue(Generic[Name, Job, Result]):
    """The caller puts names into ``waiting`` and calls ``step``. No worker starts before it is needed."""

    def __init__(
        self,
        do: Callable[[Job], Result],
        job_for: Callable[[Name], Job | None],
        on_result: Callable[[Name, Result], None],
        on_lost: Callable[[Name, str], None],
        *,
        jobs: int | None,
        scheduler: str | None,
        ahead: int = 1,
    ) -> None:
        """``job_for`` is asked before each attempt, and gives None to drop the name. ``on_lost`` hears of a job whose
        every attempt failed. ``ahead`` jobs are in flight for each that can run, which bounds the memory."""
        self._do, self._job_for, self._on_result, self._on_lost = do, job_for, on_result, on_lost
        self._jobs, self._scheduler, self._ahead = jobs, scheduler, ahead
        self._stack = ExitStack()
        self._venue: Venue | None = None
        self._flying: dict[Future[Result], Name] = {}
        self._losses: Counter[Name] = Counter()
        self.waiting: deque[Name] = deque()

    @property
    def in_flight(self) -> Collection[Name]:
        return self._flying.values()

    @property
    def venue(self) -> Venue:
        if self._venue is None:
            opened = cluster(self._scheduler, self._jobs) if self._scheduler else local_pool(self._jobs)
            self._venue = self._stack.enter_context(opened)
        return self._venue

    def step(self, seconds: float) -> None:
        """Starts what there is room for, and waits so long for a job to end."""
        venue = self.venue
        try:
            self._start(venue)
        finally:
            venue.check()
        for future in wait(self._flying, timeout=seconds, return_when=FIRST_COMPLETED).done:
            self._land(self._flying.pop(future), future)

    def close(self) -> None:
        for future in self._flying:
            future.cancel()
        if self._venue and self._flying:
            self._venue.abandon()
        self._flying, self._venue = {}, None
        self._stack.close()

    def _start(self, venue: Venue) -> None:
        while self.waiting and len(self._flying) < self._most_in_flight(venue.width):
            if (job := self._job_for(self.waiting[0])) is not None:
                self._flying[venue.submit(self._do, job)] = self.waiting[0]
            self.waiting.popleft()

    def _most_in_flight(self, width: int) -> int:
        """A job's last attempt runs alone, so that it shares neither the memory nor a cluster's worker with another."""
        suspect = any(self._losses[name] == ATTEMPTS - 1 for name in (self.waiting[0], *self._flying.values()))
        return 1 if suspect else self._ahead * width

    def _land(self, name: Name, future: Future[Result]) -> None:
        try:
            result = future.result()
        except Exception as error:
            self.venue.check()
            self._losses[name] += 1
            if self._losses[name] < ATTEMPTS:
                self.waiting.appendleft(name)
            else:
                self._on_lost(name, shortened(str(error) or type(error).__name__, 300))
        else:
            self._on_result(name, result)
