"""Scenarios from the command line's targets: URLs, HTML files and folders."""

import re
from collections.abc import Sequence
from os import PathLike, fspath
from pathlib import Path
from urllib.parse import quote, urlsplit, urlunsplit

from msgspec.structs import replace

from uxgauge.config.names import named
from uxgauge.config.plan import Scenario
from uxgauge.model.addresses import HTML_SUFFIXES
from uxgauge.model.errors import InputError
from uxgauge.model.urls import host_of, public_url

Target = str | PathLike[str]


def is_config(target: Target) -> bool:
    return bool(re.fullmatch(r"(?i)(?!https?:).*\.toml", fspath(target)))


def scenarios_for(targets: Sequence[Target], *, crawls: bool = False) -> tuple[Scenario, ...]:
    """One scenario for each target. Only a crawl can do with a folder that has no start page."""
    places = {_source_and_path(fspath(target)): target for target in targets}
    for (source, _), target in places.items():
        if isinstance(source, Path) and source.is_dir() and not (crawls or (source / "index.html").is_file()):
            raise InputError(
                f"The folder {target} has no index.html. Give the built site's folder or an HTML file, or add --crawl."
            )
    return named(list(places))


def served_from(root: Path, scenario: Scenario) -> Scenario:
    """A file's scenario as a page of the site in ``root``."""
    file, site = scenario.source, root.resolve()
    if not (isinstance(file, Path) and file.is_relative_to(site)):
        raise InputError(f"{public_url(str(file))} is not a file within {root}.")
    return replace(scenario, source=site, path=quote(file.relative_to(site).as_posix()) + scenario.path)


def _source_and_path(target: str) -> tuple[str | Path, str]:
    """A file or a folder may be followed by a query or a fragment, as a URL is."""
    if target.lower().startswith("file:"):
        from urllib.request import url2pathname  # slow to import, and rarely needed

        url = urlsplit(target)
        return _source(url2pathname(url.path)), urlunsplit(("", "", "", url.query, url.fragment))
    if not _exists(target):
        for mark in reversed(list(re.finditer(r"(?<=.)[?#]", target))):
            if _exists(target[: mark.start()]):
                return _source(target[: mark.start()]), target[mark.start() :]
    return _source(target), ""


def _source(target: str) -> str | Path:
    if re.match(r"https?://", target, re.IGNORECASE):
        if not host_of(target):
            raise InputError(f"{public_url(target)} is not a valid URL: it has no host.")
        return target
    if scheme := re.match(r"(\w{2,})://", target):
        raise InputError(f"Cannot open {public_url(target)}: {scheme[1]} is not supported. Use http or https.")
    path = Path(target).expanduser()
    if path.is_dir():
        return path.resolve()
    if not path.is_file():
        if re.match(r"(localhost|[\d.]+|\[::1\]):\d+(/|$)", target):
            return f"http://{target}"
        raise InputError(f"{public_url(target)} is not a file or a folder. A URL starts with http:// or https://.")
    if path.suffix.lower() not in HTML_SUFFIXES:
        raise InputError(f"{target} is not an HTML file. Give a URL, an HTML file or a folder of static files.")
    return path.resolve()


def _exists(name: str) -> bool:
    try:
        return Path(name).expanduser().exists()
    except (OSError, RuntimeError):  # such as a URL that is too long for a file's name
        return False
