"""Runs the app's own server for as long as capture needs it."""

import http.client
import os
import socket
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from typing import IO
from urllib.parse import urlsplit

from uxgauge.capture.processes import Family, stopping
from uxgauge.capture.secrets import Secrets
from uxgauge.config.plan import Serve
from uxgauge.model.errors import MeasureError
from uxgauge.model.text import decode_text
from uxgauge.model.urls import public_url
from uxgauge.model.wording import shortened

SHOWN_LINES = 20
UNWATCHED_SECONDS = 1
"""How long a command without a URL is given to start, or to fail."""
_STARTING = (502, 503, 504)


@contextmanager
def app_server(serve: Serve, secrets: Secrets) -> Iterator[None]:
    """Starts the command and waits until its URL answers. It and its children are stopped, however the block ends."""
    if serve.url and listens(serve.url):
        raise MeasureError(f"Something already listens at {public_url(serve.url)}. Stop it, or take `serve` out.")
    with tempfile.TemporaryFile() as output:
        process = subprocess.Popen(
            serve.command,
            shell=True,
            cwd=serve.folder,
            env={"BROWSER": "none", "PYTHONUNBUFFERED": "1", **os.environ},
            stdin=subprocess.PIPE,  # some dev servers quit when their input ends
            stdout=output,
            stderr=subprocess.STDOUT,
            start_new_session=True,
        )
        with process, stopping(process.pid) as family:
            if problem := _wait(process, family, serve):
                raise MeasureError(secrets.mask(f"`{serve.command}` {problem}.") + _last_lines(output, secrets))
            yield


def _address(url: str) -> tuple[str, int]:
    parts = urlsplit(url)
    return parts.hostname or "", parts.port or (443 if parts.scheme == "https" else 80)


def listens(url: str) -> bool:
    try:
        socket.create_connection(_address(url), timeout=1).close()
    except OSError:
        return False
    return True


def _answers(url: str, patience: float) -> bool:
    """An open port will do for https, whose certificate is the browser's to judge."""
    if urlsplit(url).scheme == "https":
        return listens(url)
    try:
        with closing(http.client.HTTPConnection(*_address(url), timeout=patience)) as connection:
            connection.request("GET", urlsplit(url).path or "/")
            return connection.getresponse().status not in _STARTING
    except (OSError, ValueError, http.client.HTTPException):
        return False


def _wait(process: subprocess.Popen[bytes], family: Family, serve: Serve) -> str | None:
    """What went wrong, if anything. A command that ends well may have left its server running in the background."""
    if serve.url is None:
        with suppress(subprocess.TimeoutExpired):
            process.wait(UNWATCHED_SECONDS)
        return f"ended with exit code {process.returncode}" if process.returncode else None
    deadline = time.monotonic() + serve.timeout
    while not _answers(serve.url, max(0.1, deadline - time.monotonic())):
        if (code := process.poll()) is not None and (code or not family.lives()):
            return f"ended with exit code {code} before {public_url(serve.url)} answered"
        if time.monotonic() > deadline:
            return f"did not answer at {public_url(serve.url)} within {serve.timeout:g} s"
        time.sleep(0.1)
    return None


def _last_lines(output: IO[bytes], secrets: Secrets) -> str:
    if output.seek(max(0, output.seek(0, os.SEEK_END) - 20_000)):
        output.readline()  # it may begin in the middle of a character, or of a secret
    lines = [line for line in secrets.mask(decode_text(output.read())).splitlines() if line.strip()]
    shown = "".join(f"\n{shortened(line, 300)}" for line in lines[-SHOWN_LINES:])
    return f" Its output ends:{shown}" if lines else " It printed nothing."
