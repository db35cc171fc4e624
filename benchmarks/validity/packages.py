"""Pinned packages from npm and PyPI, each fetched once into the work folder."""

import shutil
import subprocess
import sys
import tarfile
import tempfile
import venv
from collections.abc import Sequence
from pathlib import Path

PINS = dict(pin.rsplit("@", 1) for pin in Path(__file__).with_name("packages.txt").read_text(encoding="utf-8").split())


def from_npm(name: str, work: Path) -> Path:
    """The package's own files, without its dependencies. None of its scripts is run."""
    folder = work / "packages" / f"{name.replace('/', '-').lstrip('@')}-{PINS[name]}"
    if not folder.is_dir():
        folder.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
            command = [shutil.which("npm") or "npm", "pack", "--silent", "--ignore-scripts", f"{name}@{PINS[name]}"]
            subprocess.run(command, cwd=scratch, check=True, stdout=subprocess.DEVNULL)
            with tarfile.open(next(Path(scratch).glob("*.tgz"))) as archive:
                archive.extractall(scratch, filter="data")
            Path(scratch, "package").rename(folder)
    return folder


def install_from_npm(pins: Sequence[str], folder: Path) -> Path:
    """Installs the packages and their dependencies, and returns the folder of their commands. No script is run."""
    ready = folder / "node_modules/.ready"
    if not ready.is_file() or ready.read_text().split() != list(pins):
        flags = ["--ignore-scripts", "--no-save", "--no-audit", "--no-fund", "--legacy-peer-deps", "--loglevel=error"]
        command = [shutil.which("npm") or "npm", "install", "--prefix", folder, *flags, *pins]
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
        ready.write_text(" ".join(pins))
    return folder / "node_modules/.bin"


def python_with(requirements: Sequence[str], work: Path) -> Path:
    """The interpreter of an environment that has these requirements."""
    folder = work / "packages" / requirements[0].replace("==", "-")
    python = folder / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")
    if not (ready := folder / ".ready").is_file():
        venv.create(folder, clear=True, with_pip=True)
        subprocess.run([python, "-m", "pip", "install", "--quiet", "--no-compile", *requirements], check=True)
        ready.touch()
    return python
