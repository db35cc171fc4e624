"""The JavaScript that capture runs in a page.

A script is a file with one expression. A part of the library, in ``library/``, is a file with one variable of its
own name: ``var regions = (() => { ... })();``. Each names the parts that it needs at its top, as TypeScript does:
``/// <reference path="../page/library/regions.js" />``. A part runs again for each script that names it.
"""

import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path

_HERE = Path(__file__).resolve().parent
DOM = _HERE / "library" / "dom.js"
"""The part that our isolated world always has. Only what also runs in the page's own world needs to name it."""
_REFERENCE = re.compile(r'^/// <reference path="(.+\.js)" />$', re.MULTILINE)


@dataclass(frozen=True)
class Script:
    """A file whose value is an object of functions. It runs in our isolated world."""

    path: Path
    libraries: tuple[Path, ...] = ()
    """Files that run before it although it does not name them, such as those of other projects."""

    @classmethod
    def beside(cls, module_file: str, *libraries: Path) -> "Script":
        """The ``.js`` file that has the module's own name. Pass ``__file__``."""
        return cls(Path(module_file).with_suffix(".js"), libraries)

    @property
    def source(self) -> str:
        files = (*self.libraries, self.path)
        return "\n;".join(source_of(each) for each in (*_parts_for(*files), *files) if each != DOM)


@cache
def source_of(path: Path) -> str:
    return path.read_text(encoding="utf-8")


def page_function(path: Path, *first_arguments: Path) -> str:
    """A script whose value is a function, with its parts, for the page's own world. It leaves no variable there."""
    parts = "".join(map(source_of, _parts_for(path, *first_arguments)))
    function, *values = (f"({source_of(each).rstrip().removesuffix(';')})" for each in (path, *first_arguments))
    return f"((...values) => {{\n{parts}\nreturn {function}({', '.join([*values, '...values'])})\n}})"


def hooks_script() -> str:
    """What runs in each document's own world before its scripts."""
    return page_function(*(_HERE / f"{name}.js" for name in ("hooks", "feeds", "workers", "setbacks"))) + "()"


@cache
def _parts_for(*files: Path) -> tuple[Path, ...]:
    """The parts that the files name, each once and after those that it needs itself."""
    named = [(file.parent / name).resolve() for file in files for name in _REFERENCE.findall(source_of(file))]
    return tuple(dict.fromkeys(each for part in named for each in (*_parts_for(part), part)))
