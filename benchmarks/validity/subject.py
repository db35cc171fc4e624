"""The apps and component libraries of subjects.toml: how one is installed and audited."""

import os
import shutil
import socket
import subprocess
import sys
import time
import tomllib
from pathlib import Path

from msgspec import Struct, convert

from validity.packages import install_from_npm, python_with

HERE = Path(__file__).parent
SETS = tomllib.loads((HERE / "subjects.toml").read_text(encoding="utf-8"))


class Subject(Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    npm: tuple[str, ...] = ()
    pip: tuple[str, ...] = ()
    build: str = ""

    def installed(self, work: Path) -> tuple[Path, dict[str, str]]:
        """Its config in the work folder, and the environment that the config needs."""
        folder = work / "subjects" / self.name
        shutil.copytree(HERE / "subjects" / self.name, folder, dirs_exist_ok=True)
        commands = python_with(self.pip, work).parent if self.pip else install_from_npm(self.npm, folder)
        environment = {**os.environ, "PATH": f"{commands}{os.pathsep}{os.environ['PATH']}", "PORT": str(_free_port())}
        if self.build:
            subprocess.run(self.build, shell=True, cwd=folder, env=environment, check=True, stdout=subprocess.DEVNULL)
        return folder / "uxgauge.toml", environment

    def audit(self, work: Path, out: Path) -> None:
        """In a process of its own, since each subject has its own environment."""
        config, environment = self.installed(work)
        began = time.monotonic()
        command = [sys.executable, "-m", "uxgauge", "audit", config, "--out", out, "--offline", "--no-perf"]
        command += ["--no-explore", "--no-variants"]
        done = subprocess.run(command, env=environment, capture_output=True, text=True)
        print(f"  {self.name}: exit {done.returncode} after {time.monotonic() - began:.0f} s", flush=True)
        if done.returncode:
            print(done.stderr, file=sys.stderr)


def subjects(name_of_set: str) -> list[Subject]:
    return [convert({"name": name, **table}, Subject) for name, table in SETS[name_of_set].items()]


def _free_port() -> int:
    with socket.socket() as listener:
        listener.bind(("127.0.0.1", 0))
        return int(listener.getsockname()[1])
