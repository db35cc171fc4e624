"""What the tools share: the project, its workbench, and the work that is under way."""

import asyncio
import json
import os
import tempfile
import time
from collections.abc import Callable, Mapping
from contextlib import ExitStack
from itertools import count
from pathlib import Path
from typing import TypeVar

from mcp.server.mcpserver import Context
from mcp.server.mcpserver.exceptions import ToolError
from mcp.types import ListRootsResult

from uxgauge.api import Progress
from uxgauge.api.workbench import Workbench
from uxgauge.mcp.answers import as_data
from uxgauge.mcp.jobs import Job, Jobs
from uxgauge.mcp.roots import Roots
from uxgauge.model.errors import MeasureError, UxgaugeError
from uxgauge.model.wording import shortened

T = TypeVar("T")
LONGEST_ERROR = 2000
POLL_SECONDS = 1.0
Work = Callable[[Workbench, Roots, Progress], T]


class Workplace:
    def __init__(self, new_bench: Callable[[], Workbench], project: Path | None, patience: float) -> None:
        """``project`` takes the place of the client's roots. A call waits ``patience`` seconds for its work."""
        self._new_bench, self.patience = new_bench, patience
        self.given = Roots((project.resolve(),)) if project else None
        self._working_folder, self._project = Path.cwd().resolve(), Path()
        self.jobs, self._open = Jobs(), ExitStack()
        self._scratch = tempfile.TemporaryDirectory(prefix="uxgauge-", ignore_cleanup_errors=True)
        self.scratch = Path(self._scratch.name)
        self.bench = self._open.enter_context(new_bench())

    def close(self) -> None:
        self.jobs.stop()
        self._open.close()
        self.jobs.wait()
        self._scratch.cleanup()

    async def answer(
        self,
        context: Context,
        listed: ListRootsResult,
        call: Mapping[str, object],
        work: Work[T],
        *,
        in_turn: bool,
        only_reads: bool = False,
    ) -> tuple[T | str, int]:
        """The work's result, or word that it goes on; and how many seconds ago an earlier call began it, if one did.

        ``call`` is the tool with its arguments. The same call again collects the work, and does not start it anew.
        What ``only_reads`` is read again once it has ended, since `latest` may be another run by then.
        """
        try:
            roots = self.given or Roots.of((str(each.uri) for each in listed.roots), self._working_folder)
            key = roots, json.dumps(call, sort_keys=True)
            if (earlier := self.jobs.find(key)) and only_reads and earlier.result.done():
                earlier = None
            job = earlier or self.jobs.start(
                key,
                lambda progress: work(self._bench_in(roots), roots, progress),
                in_turn=in_turn or roots.folders[0] != self._project,
            )
            await self._wait(context, job)
            if not job.result.done():
                again = f"Call {call['tool']} again with the same arguments to collect it. Edit nothing meanwhile."
                return json.dumps({"status": "running", "progress": job.status, "next": again}), 0
            return self.jobs.collect(key, job), max(1, round(time.monotonic() - job.began)) if earlier else 0
        except MeasureError as error:
            raise ToolError(as_data({"error": shortened(str(error), LONGEST_ERROR)})) from error
        except (UxgaugeError, OSError) as error:
            raise ToolError(shortened(str(error), LONGEST_ERROR)) from error

    async def _wait(self, context: Context, job: Job) -> None:
        deadline, steps, told = time.monotonic() + self.patience, count(1), job.status
        ended = asyncio.wrap_future(job.result)  # `wait` never cancels it
        ended.add_done_callback(lambda own: own.exception())  # `collect` raises it
        while not ended.done() and (left := deadline - time.monotonic()) > 0:
            await asyncio.wait([ended], timeout=min(left, POLL_SECONDS))
            if told != (told := job.status):
                await context.report_progress(next(steps), message=told)

    def _bench_in(self, roots: Roots) -> Workbench:
        """Another project starts afresh, so that `latest` is never the run of an earlier one."""
        if (project := roots.folders[0]) != self._project:
            os.chdir(project)
            if self._project != Path():
                self._open.close()
                self.bench = self._open.enter_context(self._new_bench())
            self._project = project
        roots.check_own_files()
        return self.bench
