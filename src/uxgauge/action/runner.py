"""Reads what GitHub's runner gives a step, and writes what it takes back."""

import json
import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from uxgauge.model.wording import one_line

SUMMARY = "summary.md"
"""The file in which one step leaves its Markdown for the next."""


def given(name: str) -> str:
    """One of the action's inputs."""
    return os.environ.get(f"UXGAUGE_INPUTS_{name.upper().replace('-', '_')}", "").strip()


def event() -> Any:
    return json.loads(Path(os.environ["GITHUB_EVENT_PATH"]).read_bytes())


def append(variable: str, text: str) -> None:
    """To the file that a variable such as ``GITHUB_STEP_SUMMARY`` names."""
    with Path(os.environ[variable]).open("a", encoding="utf-8") as file:
        file.write(text)


def set_outputs(outputs: dict[str, object]) -> None:
    append("GITHUB_OUTPUT", "".join(f"{name}={value}\n" for name, value in outputs.items() if value is not None))


def annotate(level: str, message: str) -> None:
    print(f"::{level} title=uxgauge::{one_line(message).replace('%', '%25')}", flush=True)


@contextmanager
def log_group(title: str) -> Iterator[None]:
    print(f"::group::{title}", flush=True)
    try:
        yield
    finally:
        print("::endgroup::", flush=True)


@contextmanager
def without_commands() -> Iterator[None]:
    """The runner would obey a line of the log that starts with ``::``. Within the block, a page's words stay words.

    A build must run outside it: the runner would print its ``::add-mask::`` line, with the secret, and mask nothing.
    """
    token = secrets.token_hex(16)
    print(f"\n::stop-commands::{token}", flush=True)
    try:
        yield
    finally:
        print(f"\n::{token}::", flush=True)
