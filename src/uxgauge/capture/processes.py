"""Stops a process with all its children. Run as a program, it is a watchdog that does so once its input ends."""

import os
import signal
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import psutil

GRACE_SECONDS = 3


class Family:
    """A process that leads its own group, and all that it starts."""

    def __init__(self, leader: int) -> None:
        self._group = leader
        self._leader: psutil.Process | None = None  # unlike its number, this never comes to mean a stranger
        with suppress(psutil.Error):
            self._leader = psutil.Process(leader)

    def lives(self) -> bool:
        return self._signal(0)

    def stop(self) -> None:
        """The group has the children whose parent has gone, and the tree those that left the group."""
        members: list[psutil.Process] = []
        with suppress(psutil.Error):
            members = [self._leader, *self._leader.children(recursive=True)] if self._leader else []
        self._signal(signal.SIGTERM)
        for member in members:
            with suppress(psutil.Error):
                member.terminate()
        deadline = time.monotonic() + GRACE_SECONDS
        while any(map(_runs, members)) and time.monotonic() < deadline:
            time.sleep(0.02)
        self._signal(getattr(signal, "SIGKILL", signal.SIGTERM))
        kill(*members)

    def _signal(self, number: int) -> bool:
        if sys.platform == "win32":
            return False
        try:
            os.killpg(self._group, number)
        except OSError:
            return False
        return True


def kill(*processes: psutil.Process) -> None:
    for process in processes:
        with suppress(psutil.Error):
            process.kill()


def _runs(member: psutil.Process) -> bool:
    try:
        return bool(member.status() != psutil.STATUS_ZOMBIE)
    except psutil.Error:
        return False


@contextmanager
def stopping(leader: int) -> Iterator[Family]:
    """Stops the leader's family when the block ends. A watchdog does it if we are killed first."""
    family, nowhere = Family(leader), subprocess.DEVNULL
    command = [sys.executable, "-P", __file__, str(leader)]
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=nowhere, stderr=nowhere, start_new_session=True
    ) as dog:
        try:
            yield family
        finally:
            family.stop()
            dog.kill()


if __name__ == "__main__":
    watched = Family(int(sys.argv[1]))
    sys.stdin.read()
    watched.stop()
