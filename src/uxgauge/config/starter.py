"""The first config of a project, fitted to what its folder holds."""

import json
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from importlib.resources import files
from pathlib import Path

from msgspec import to_builtins

from uxgauge.config.plan import slug
from uxgauge.model.states import StateRecord
from uxgauge.model.variables import verbatim
from uxgauge.model.wording import unbroken

_BUILT = ("dist", "build", "out", "_site", "site")
_PORTS = {"vite": 5173, "astro": 4321, "ng ": 4200}


def starter(folder: Path, target: str | None) -> str:
    template = files(__package__).joinpath("starter.toml").read_text(encoding="utf-8")
    lines = (f"{key} = {json.dumps(value, ensure_ascii=False)}" for key, value in _app(folder, target).items())
    return template.replace("%APP%", "\n".join(lines))


def as_scenarios(cells: Sequence[Sequence[StateRecord]]) -> str:
    """What opened in these cells, as scenarios in comments. A step's writes are real, so none here wrote."""
    seen = Counter(each.state.label for own in cells for each in set(own))
    states = {
        each.state.label: each.state for own in cells for each in own if each.outcome == "opened" and each.picture
    }
    tables, names = [], Counter[str]()
    for state in (each for each in states.values() if not each.replies):
        words = (each.tap or each.hover or each.select for each in state.steps)
        names[name := slug(" ".join(words).replace("css=", ""), 40) or "state"] += 1
        optional = ", optional = true" * (seen[state.label] < len(cells))  # one of the devices lacks the control
        steps = (
            ", ".join(f"{key} = {_quoted(value)}" for key, value in to_builtins(each).items()) for each in state.steps
        )
        header = f"[scenarios.{_quoted(name + f'-{names[name]}' * (names[name] > 1))}]"
        tables.append(f"# {header}\n# steps = [{', '.join(f'{{ {each}{optional} }}' for each in steps)}]\n")
    lead = "# An audit opens these by itself. Take the # from one to give it a cell and a reward of its own.\n"
    return "\n".join(["", lead, *tables]) if tables else ""


def _quoted(text: str) -> str:
    return json.dumps(verbatim(unbroken(text)), ensure_ascii=False)


def _app(folder: Path, target: str | None) -> dict[str, str]:
    if target:
        return {"url": target} if "://" in target else {"folder": Path(target).as_posix()}
    if built := next((name for name in _BUILT if (folder / name / "index.html").is_file()), None):
        return {"folder": built}
    if (folder / "manage.py").is_file():
        return {"url": "http://127.0.0.1:8000", "serve": "python manage.py runserver --noreload"}
    with suppress(OSError, ValueError, KeyError, TypeError):
        scripts = json.loads((folder / "package.json").read_bytes())["scripts"]
        name = "dev" if "dev" in scripts else "start"
        port = next((port for tool, port in _PORTS.items() if tool in scripts[name]), 3000)
        return {"url": f"http://localhost:{port}", "serve": f"npm run {name}"}
    if static := next((name for name in (".", "public") if (folder / name / "index.html").is_file()), None):
        return {"folder": static}
    return {"url": "http://localhost:3000"}
