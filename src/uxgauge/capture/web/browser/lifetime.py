"""Makes sure that nothing of a browser outlasts it, however it ends: no process, profile or temporary file."""

import os
import shutil
import tempfile
from collections.abc import Callable
from contextlib import suppress
from inspect import signature
from pathlib import Path
from typing import Any

import psutil

from uxgauge.capture.processes import kill

_LONGEST_TMPDIR = 60
"""Chromium puts a socket 46 characters below it, and a socket's path ends at 107."""
_PROFILE = "--user-data-dir="


class Footprint:
    """What one launch puts on this computer."""

    def __init__(self) -> None:
        self._folder = tempfile.mkdtemp(prefix="uxgauge-")
        self._browser: psutil.Process | None = None
        self._driver: psutil.Process | None = None
        self._profile: str | None = None
        self.argument = f"--uxgauge={Path(self._folder).name}"
        """Tells this browser from the others that our process has started. Chromium ignores it."""

    def launch_options(self, launch: Callable[..., object]) -> dict[str, Any]:
        """They put the temporary files into our folder. Playwright's own can be placed only in its later versions."""
        options: dict[str, Any] = {}
        if len(self._folder) <= _LONGEST_TMPDIR:
            options["env"] = {**os.environ, "TMPDIR": self._folder}
        if "artifacts_dir" in signature(launch).parameters:
            options["artifacts_dir"] = self._folder
        return options

    def find_processes(self) -> None:
        for process in psutil.Process().children(recursive=True):
            with suppress(psutil.Error):
                if self.argument in " ".join(command := process.cmdline()):
                    self._browser, self._driver = process, process.parent() if process.ppid() != os.getpid() else None
                    profile = next((each for each in command if each.startswith(_PROFILE)), "")
                    self._profile = profile.removeprefix(_PROFILE) or None
                    return

    def kill_browser(self) -> None:
        if self._browser:
            with suppress(psutil.Error):
                kill(self._browser, *self._browser.children(recursive=True))

    def remove(self) -> None:
        """Playwright does most of this itself, unless its own process has died or frozen too."""
        self.kill_browser()
        kill(*filter(None, [self._driver]))
        for folder in filter(None, (self._profile, self._folder)):
            shutil.rmtree(folder, ignore_errors=True)
