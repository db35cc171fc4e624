"""Jobs that end badly, in a module that a worker's process can import."""

import os
import time
from multiprocessing.connection import Connection


def do(job):
    """A job is what to do, and a folder in which each attempt leaves a file named after it and its process."""
    name, folder = job
    is_first = not list(folder.glob(f"{name}-*"))
    (folder / f"{name}-{os.getpid()}-{time.time_ns()}").touch()
    if name == "raises":
        raise ValueError("No such page.")
    if name == "dies":
        os._exit(1)
    if name == "stutters" and is_first:
        Connection._send = _send_half_and_die
    while name == "waits" and not (folder / "go").exists():
        time.sleep(0.01)
    return os.getpid()


def _send_half_and_die(pipe, data):
    os.write(pipe.fileno(), data[: len(data) // 2])
    os._exit(1)
