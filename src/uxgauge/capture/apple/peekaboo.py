"""Peekaboo's command line, in its versions 3 and 4.

An app is only ever addressed by its process id. Version 3 takes a name for a part of any app's name, so that "Code"
may stand for Xcode.
"""

import os
import re
import time
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import Any

from msgspec import Struct

from uxgauge.capture.apple.tools import run_tool
from uxgauge.model.errors import MeasureError
from uxgauge.model.geometry import Box
from uxgauge.model.text import decode_text
from uxgauge.readers.text import decode_json, loose_json

KEYS = {
    "enter": "return",
    "meta": "cmd",
    "controlormeta": "cmd",
    "control": "ctrl",
    "backspace": "delete",
    "delete": "forward_delete",
    ",": "comma",
    "-": "minus",
}
"""The web's names for keys, and Peekaboo's."""
LIMITS = {"PEEKABOO_AX_MAX_DEPTH": "60", "PEEKABOO_AX_MAX_ELEMENTS": "5000", "PEEKABOO_AX_MAX_CHILDREN": "1000"}
"""Of the tree that ``see`` reads. The flags for them differ between versions, and the variables do not."""
CACHE_SECONDS = 1.5


class App(Struct, frozen=True):
    pid: int
    name: str
    bundle_id: str = ""


class _Apps(Struct, frozen=True):
    apps: list[App]


class _Listed(Struct, frozen=True):
    data: _Apps


class Peekaboo:
    _cached_until = 0.0

    def _run(self, *arguments: object) -> bytes:
        return run_tool(["peekaboo", *map(str, arguments), "--json"]).stdout

    def _ask(self, *arguments: object) -> Any:
        return loose_json(self._run(*arguments), f"The answer of `peekaboo {arguments[0]}`")

    @cached_property
    def _version(self) -> tuple[int, int]:
        """A build that names none is taken to be recent."""
        found = re.match(r"\D*(\d+)\.(\d+)", decode_text(run_tool(["peekaboo", "--version"]).stdout))
        return (int(found[1]), int(found[2])) if found else (4, 0)

    @property
    def tells_of_cuts(self) -> bool:
        """Version 3.2 stops at depth 12, at 400 elements and at 50 children, and does not say that it did."""
        return self._version >= (3, 3)

    @property
    def _in_front(self) -> tuple[str, ...]:
        """From 3.3, an element is otherwise only asked to act in place of a click. Version 4 also refuses keys."""
        return ("--foreground",) * (self._version >= (3, 3))

    def lacks(self, permissions: tuple[str, ...]) -> list[str]:
        granted = dict(_permissions(self._ask("permissions", "status")))
        return [name for name in permissions if not granted.get(_folded(name))]

    def apps(self) -> list[App]:
        answer = self._run("app", "list", "--include-hidden", "--include-background")
        return decode_json(answer, _Listed, "The answer of `peekaboo app list`").data.apps

    def force_quit(self, pid: int) -> None:
        self._run("app", "quit", "--pid", pid, "--force")

    def window(self, pid: int) -> Box | None:
        with suppress(MeasureError, LookupError, TypeError, ValueError):
            bounds = self._ask("window", "list", "--pid", pid)["data"]["windows"][0]["bounds"]
            return Box(*(float(bounds[key]) for key in ("x", "y", "width", "height")))
        return None

    def see(self, pid: int, picture: Path) -> bytes:
        """Sooner after the last call, a new picture would come with the tree of the old one."""
        time.sleep(max(0, self._cached_until - time.monotonic()))
        command = ["peekaboo", "see", "--pid", str(pid), "--path", str(picture), "--no-web-focus", "--json"]
        seen = run_tool(command, environment={name: os.environ.get(name, most) for name, most in LIMITS.items()})
        self._cached_until = time.monotonic() + CACHE_SECONDS
        return seen.stdout

    def click(self, element: str, snapshot: str) -> None:
        self._run("click", "--on", element, "--snapshot", snapshot, *self._in_front)

    def type(self, pid: int, text: str) -> None:
        """Peekaboo reads a backslash as the start of an escape."""
        run_tool(["peekaboo", "type", "--pid", str(pid), *self._in_front, "--", text.replace("\\", "\\\\")])

    def press(self, pid: int, chord: str) -> None:
        """In version 3, ``press`` knows only the keys that type nothing, and ``hotkey`` knows the others."""
        names = (re.sub(r"^(?:arrow|key|digit)(?=.)", "", each) for each in chord.lower().split("+"))
        keys = [KEYS.get(each, each) for each in names]
        if self._version < (4, 0):
            is_special = not keys[1:] and len(chord) > 1 and len(keys[0]) > 1
            self._run("press" if is_special else "hotkey", ",".join(keys), "--pid", pid, *self._in_front)
        else:
            self._run("press", "+".join(keys), "--pid", pid, *self._in_front)

    def scroll(self, pid: int, ticks: int, element: str, snapshot: str) -> None:
        """Down, or up if negative."""
        way = ("--direction", "down" if ticks > 0 else "up", "--amount", abs(ticks))
        in_front = self._in_front * (self._version >= (4, 0))
        self._run("scroll", *way, "--on", element, "--snapshot", snapshot, "--pid", pid, *in_front)


def _folded(name: str) -> str:
    return re.sub(r"[\W_]", "", name.lower())


def _permissions(answer: Any) -> Iterator[tuple[str, bool]]:
    """Peekaboo's versions give a list of named records, with a flag or with a status, or a flag for each name."""
    if isinstance(answer, dict) and "name" in answer:
        yield _folded(str(answer["name"])), answer.get("isGranted") is True or answer.get("status") == "granted"
    elif isinstance(answer, dict | list):
        for key, value in answer.items() if isinstance(answer, dict) else enumerate(answer):
            yield from [(_folded(str(key)), value)] if isinstance(value, bool) else _permissions(value)
