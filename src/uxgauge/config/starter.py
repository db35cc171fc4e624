"""The first config of a project, fitted to what its folder holds."""

import json
from contextlib import suppress
from importlib.resources import files
from pathlib import Path

_BUILT = ("dist", "build", "out", "_site", "site")
_PORTS = {"vite": 5173, "astro": 4321, "ng ": 4200}


def starter(folder: Path, target: str | None) -> str:
    template = files(__package__).joinpath("starter.toml").read_text(encoding="utf-8")
    lines = (f"{key} = {json.dumps(value, ensure_ascii=False)}" for key, value in _app(folder, target).items())
    return template.replace("%APP%", "\n".join(lines))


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
