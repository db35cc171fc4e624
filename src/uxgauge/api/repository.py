"""Names files as the Git repository around a run does, from its root."""

import os
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path, PurePosixPath

from uxgauge.config.targets import Target
from uxgauge.model.errors import InputError


def from_its_root(folder: Path) -> str | None:
    """The folder's path within the Git repository that holds it."""
    return folder.resolve().relative_to(root).as_posix() if (root := _root_above(folder.resolve())) else None


def _root_above(path: Path) -> Path | None:
    return next((each for each in (path, *path.parents) if (each / ".git").exists()), None)


@dataclass(frozen=True)
class Repository:
    root: Path
    run: Path
    """A run folder or a ``reward.json``."""
    project: str | None = None
    """Where the run's source paths start, from the root of the repository that held them."""

    @classmethod
    def around(cls, run: Path, root: Target | None = None, project: str | None = None) -> "Repository | None":
        """The one at ``root``, else the one that holds the run."""
        run = run.resolve()
        if root is None:
            return cls(found, run, project) if (found := _root_above(run)) else None
        if not Path(root).is_dir():
            raise InputError(f"The repository's root {root} is not a folder.")
        return cls(Path(root).resolve(), run, project)

    def evidence(self, path: str) -> str:
        """For a file of the run folder. A bare ``reward.json`` stands in for all of them."""
        if self.run.is_file():
            return self._inside(self.run) or self.run.name
        return self._inside(self.run / path) or path

    def source(self, path: str) -> str:
        """A run stores no absolute path, so a source file is known only from its project's own folder.

        If the run does not name that, it is the working folder, a folder above the run, or the only folder in the
        repository that has the file.
        """
        name = PurePosixPath(path).name
        named = [] if self.project is None else [self.root / self.project]
        for folder in (*named, Path.cwd(), *self.run.parents, self.root):
            if (found := self._inside(folder / path)) and found in self._files.get(name, ()):
                return found
        matches = [each for each in self._files.get(name, ()) if each.endswith(f"/{path}")]
        return matches[0] if len(matches) == 1 else path

    def _inside(self, path: Path) -> str | None:
        path = Path(os.path.normpath(path))
        return path.relative_to(self.root).as_posix() if path.is_relative_to(self.root) else None

    @cached_property
    def _files(self) -> dict[str, list[str]]:
        """By name, without hidden folders and installed packages."""
        files: dict[str, list[str]] = {}
        for folder, folders, names in os.walk(self.root):
            folders[:] = [each for each in folders if not each.startswith(".") and each != "node_modules"]
            for name in names:
                files.setdefault(name, []).append(Path(folder, name).relative_to(self.root).as_posix())
        return files
