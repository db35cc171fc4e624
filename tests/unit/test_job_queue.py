"""A local worker may die at any moment. That costs a retry of its own job, and never a wait without end."""

import subprocess
import sys
from collections import Counter
from contextlib import closing
from multiprocessing import active_children

import psutil
import pytest

from trial_jobs import do
from uxgauge.capture.job_queue import JobQueue


class Trial:
    def __init__(self, folder):
        self.folder, self.ended = folder, {}
        hear = self.ended.__setitem__
        self.queue = JobQueue(do, lambda name: (name, folder), hear, hear, jobs=2, scheduler=None)

    def until(self, is_reached):
        for _ in range(1200):
            if is_reached():
                return
            self.queue.step(0.05)
        pytest.fail(f"The queue hangs with {list(self.queue.in_flight)}.")

    def finish(self, name):
        self.queue.waiting.append(name)
        self.until(lambda: name in self.ended)
        return self.ended[name]

    def attempts(self):
        return Counter(each.name.partition("-")[0] for each in self.folder.glob("*-*"))


@pytest.fixture
def trial(tmp_path):
    with closing((made := Trial(tmp_path)).queue):
        yield made


def test_a_worker_that_dies_in_its_reply_costs_one_retry_and_no_other_job(trial):
    trial.queue.waiting.append("waits")
    trial.until(trial.attempts)
    assert isinstance(trial.finish("stutters"), int)
    (trial.folder / "go").touch()
    trial.until(lambda: "waits" in trial.ended)
    assert trial.attempts() == {"waits": 1, "stutters": 2}


def test_a_job_that_always_fails_is_given_up_with_its_reason(trial):
    assert (trial.finish("dies"), trial.finish("raises")) == ("Its worker's process ended.", "No such page.")
    assert trial.attempts() == {"dies": 3, "raises": 3}


def test_a_worker_that_dies_while_idle_is_replaced(trial):
    first = trial.finish("first")
    (worker,) = (each for each in active_children() if each.pid == first)
    worker.kill()
    worker.join()
    assert trial.finish("second") != first
    assert trial.attempts() == {"first": 1, "second": 1}


def test_closing_ends_a_job_that_is_running(trial):
    trial.queue.waiting.append("waits")
    trial.until(trial.attempts)
    pid = int(next(trial.folder.glob("waits-*")).name.split("-")[1])
    trial.queue.close()
    assert not psutil.pid_exists(pid)


def test_a_script_without_a_main_guard_goes_on_only_in_its_own_process(tmp_path):
    (script := tmp_path / "script.py").write_text(
        "from uxgauge.capture.job_queue import JobQueue\n"
        "queue = JobQueue(abs, int, print, print, jobs=1, scheduler=None)\n"
        "queue.waiting.append(1)\n"
        "while queue.waiting or queue.in_flight:\n    queue.step(1)\n"
        "queue.close()\n"
    )
    ended = subprocess.run([sys.executable, script], capture_output=True, text=True, check=True)
    assert (ended.stdout, "__main__" in ended.stderr) == ("1 Its worker's process ended.\n", True)
