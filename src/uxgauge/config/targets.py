"""Scenarios from the command line's targets: URLs, HTML files and folders."""

import re
from collections import Counter
from collections.abc import Sequence
from os import PathLike, fspath
from pathlib import Path
from urllib.parse import unquote, urlsplit

from msgspec.structs import replace

from uxgauge.config.plan import Scenario, slug
from uxgauge.model.errors import InputError
from uxgauge.model.urls import host_of, public_url

Target = str | PathLike[str]
HTML_SUFFIXES = (".html", ".htm", ".xhtml")


def scenarios_for(targets: Sequence[Target]) -> tuple[Scenario, ...]:
    """One scenario for each target, named after its page, so that two builds of an app get the same names."""
    scenarios = [_scenario(source) for source in dict.fromkeys(_source(fspath(target)) for target in targets)]
    shared = Counter(scenario.name for scenario in scenarios)
    named: dict[str, Scenario] = {}
    for scenario in scenarios:
        stem = _longer_name(scenario) if shared[scenario.name] > 1 else scenario.name
        name, number = stem, 1
        while name in named:
            name = f"{stem}-{(number := number + 1)}"
        named[name] = replace(scenario, name=name)
    return tuple(named.values())


def _source(target: str) -> str | Path:
    if target.lower().startswith("file:"):
        from urllib.request import url2pathname  # slow to import, and rarely needed

        target = url2pathname(urlsplit(target).path)
    elif re.match(r"https?://", target, re.IGNORECASE):
        if not host_of(target):
            raise InputError(f"{public_url(target)} is not a valid URL: it has no host.")
        return target
    elif scheme := re.match(r"(\w{2,})://", target):
        raise InputError(f"Cannot open {public_url(target)}: {scheme[1]} is not supported. Use http or https.")
    path = Path(target).expanduser()
    if path.is_dir():
        if not (path / "index.html").is_file():
            raise InputError(f"The folder {target} has no index.html. Give the built site's folder, or an HTML file.")
    elif not path.is_file():
        if re.match(r"(localhost|[\d.]+|\[::1\]):\d+(/|$)", target):
            return f"http://{target}"
        raise InputError(f"{public_url(target)} is not a file or a folder. A URL starts with http:// or https://.")
    elif path.suffix.lower() not in HTML_SUFFIXES:
        raise InputError(f"{target} is not an HTML file. Give a URL, an HTML file or a folder of static files.")
    return path.resolve()


def _scenario(source: str | Path) -> Scenario:
    if isinstance(source, Path):
        name = last = "index" if source.is_dir() else source.stem
    else:
        url = urlsplit(source)
        route = url.fragment.partition("?")[0] if url.fragment.startswith(("/", "!/")) else ""
        path = re.sub(r"\.x?html?$", "", unquote(url.path), flags=re.IGNORECASE)
        steps = [step for step in f"{path}/{route}".split("/") if step not in ("", "!", "index")] or ["index"]
        name, last = "-".join(steps), steps[-1]
    return Scenario(slug(name) or "index", source, "empty" if last.lower() == "empty" else "content")


def _longer_name(scenario: Scenario) -> str:
    if not isinstance(scenario.source, Path):
        return scenario.name
    folder = slug((scenario.source if scenario.source.is_dir() else scenario.source.parent).name)
    return folder if folder and scenario.name == "index" else slug(f"{folder}-{scenario.name}")
