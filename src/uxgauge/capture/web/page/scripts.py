"""The JavaScript that capture runs in a page."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path


@dataclass(frozen=True)
class Script:
    """A file whose value is an object of functions. It runs in our isolated world, and can use ``dom.js``."""

    path: Path
    libraries: tuple[Path, ...] = ()
    """Files that run before it."""

    @classmethod
    def beside(cls, module_file: str, *libraries: Path) -> "Script":
        """The ``.js`` file that has the module's own name. Pass ``__file__``."""
        return cls(Path(module_file).with_suffix(".js"), libraries)

    @property
    def source(self) -> str:
        return "\n;".join(map(source_of, (*self.libraries, self.path)))


@cache
def source_of(path: Path) -> str:
    return path.read_text(encoding="utf-8")


def shared_path(name: str) -> Path:
    return Path(__file__).with_name(name)


def hooks_script() -> str:
    """What runs in each document's own world before its scripts. It leaves no variable there."""
    regions, hooks, *parts = map(shared_script, ("regions.js", "hooks.js", "feeds.js", "workers.js", "setbacks.js"))
    return f"(() => {{\n{regions}\n({hooks})({', '.join(parts)})\n}})()"


def shared_script(name: str) -> str:
    """The source of a file in this folder."""
    return source_of(shared_path(name))
