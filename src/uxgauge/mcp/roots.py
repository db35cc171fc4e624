"""The folders that an agent may work in. No file outside them is opened."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit
from urllib.request import url2pathname

from msgspec import Struct, structs

from uxgauge import runfolder
from uxgauge.config.load import DEFAULT_NAME, load_plan
from uxgauge.config.plan import Plan
from uxgauge.config.targets import is_config
from uxgauge.model.errors import InputError
from uxgauge.model.wording import shortened
from uxgauge.readers.text import read_json


class Roots(Struct, frozen=True):
    folders: tuple[Path, ...]
    """The first is the project: relative paths start from it, and it gets the runs."""

    @classmethod
    def of(cls, uris: Iterable[str], working_folder: Path) -> "Roots":
        """A client's roots, else the working folder. Some clients start a server in ``/`` or in the home folder."""
        urls = (each for each in map(urlsplit, uris) if each.scheme == "file" and each.netloc in ("", "localhost"))
        if folders := tuple(path for each in urls if (path := Path(url2pathname(each.path)).resolve()).is_dir()):
            return cls(folders)
        if Path.home().resolve().is_relative_to(working_folder):
            raise InputError(
                f"The client names no folder as its root, and the working folder, {working_folder}, is no project. "
                "Ask the user to start the server with --project."
            )
        return cls((working_folder,))

    def inside(self, path: str | Path) -> Path:
        """Where it really is, past every link."""
        try:
            real = (self.folders[0] / Path(path).expanduser()).resolve()
        except (OSError, RuntimeError, ValueError) as error:
            raise InputError(f"{shortened(repr(str(path)), 200)} is not a usable path.") from error
        if not any(real.is_relative_to(each) for each in self.folders):
            raise InputError(
                f"{shortened(str(path), 200)} leads outside the project, {self.folders[0]}, so it was not opened."
            )
        return real

    def check_own_files(self) -> None:
        """Those that are read or written without being named."""
        for each in (DEFAULT_NAME, runfolder.RUNS):
            self.inside(each)

    def check_run(self, name: str) -> None:
        place = runfolder.RUNS if name in ("latest", "previous") else Path(name)
        runs = [place, *(self.inside(place).glob("*") if place == runfolder.RUNS else ())]
        for run in (*runs, Path(name)):
            for file in (run, run / runfolder.REWARD, run / runfolder.MANIFEST):
                self.inside(file)

    def check_config(self, target: str) -> None:
        """Before a plan is made of it, which reads its usage log."""
        if is_config(target):
            self.inside(target)
            self.check_plan(load_plan(Path(target)))

    def check_plan(self, plan: Plan) -> None:
        for path in _paths_in(plan):
            self.inside(path)
        for har in {each.har for each in plan.scenarios if each.har and each.har.suffix.lower() != ".zip"}:
            for name in _attached_files(read_json(har, dict[str, Any])):
                self.inside(har.parent / name)


def _paths_in(value: object) -> Iterator[Path]:
    if isinstance(value, Path):
        yield value
    elif isinstance(value, Struct | tuple):
        for each in structs.astuple(value) if isinstance(value, Struct) else value:
            yield from _paths_in(each)


def _attached_files(har: object) -> Iterator[str]:
    """Playwright keeps the bodies of a HAR in files beside it."""
    if isinstance(har, dict) and isinstance(name := har.get("_file"), str):
        yield name
    for each in har.values() if isinstance(har, dict) else har if isinstance(har, list) else ():
        yield from _attached_files(each)
