"""What to capture, and how: the scenarios, the matrix and the browser's options."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import product
from os import PathLike, fspath
from pathlib import Path
from urllib.parse import unquote, urlsplit

from msgspec import Struct
from msgspec.structs import replace

from uxgauge.model.devices import Device, find_device
from uxgauge.model.errors import InputError
from uxgauge.model.screen import ScenarioKind
from uxgauge.model.urls import host_of, public_url

Target = str | PathLike[str]

DEFAULT_DEVICES = ("iPhone 17", "iPhone SE", "Desktop")
DEFAULT_TIMEOUT = 20.0
HTML_SUFFIXES = (".html", ".htm", ".xhtml")
THEMES = {"light": "light", "dark": "dark"}
TEXT_SIZES = {"default": "default", "large": "default", "enlarged": "enlarged", "accessibility-large": "enlarged"}
"""Apple calls its default size ``large``."""


class Scenario(Struct, frozen=True):
    """One content state of the app: a URL, an HTML file or a folder of static files."""

    name: str
    source: str | Path
    kind: ScenarioKind = "content"


class Setup(Struct, frozen=True):
    """The conditions under which every scenario is captured once."""

    device: Device
    text_size: str = "default"
    theme: str = "light"


class Plan(Struct, frozen=True, kw_only=True):
    scenarios: tuple[Scenario, ...]
    setups: tuple[Setup, ...]
    perf: bool = True
    offline: bool = False
    headed: bool = False
    ignore_https_errors: bool = False
    timeout: float = DEFAULT_TIMEOUT
    """The seconds that a page may take to load."""

    def __post_init__(self) -> None:
        if not 0 < self.timeout <= 3600:
            raise InputError(f"The timeout must be above 0 and at most 3600 seconds, not {self.timeout:g}.")


def matrix(
    devices: Sequence[str] = (), themes: Sequence[str] = (), text_sizes: Sequence[str] = ()
) -> tuple[Setup, ...]:
    """Every combination of the choices. With no device and no text size, the first phone also gets enlarged text."""
    chosen = [find_device(name) for name in devices or DEFAULT_DEVICES]
    sizes = [_choice("text size", size, TEXT_SIZES) for size in text_sizes or ["default"]]
    pairs = list(product(chosen, sizes))
    if not devices and not text_sizes:
        pairs.append((chosen[0], "enlarged"))
    looks = [_choice("theme", theme, THEMES) for theme in themes or ["light"]]
    return tuple(dict.fromkeys(Setup(device, size, theme) for theme in looks for device, size in pairs))


def _choice(what: str, given: str, known: dict[str, str]) -> str:
    if (choice := known.get(given.strip().lower())) is None:
        raise InputError(f"Unknown {what} {given!r}. Use {' or '.join(dict.fromkeys(known.values()))}.")
    return choice


def scenarios_for(targets: Sequence[Target]) -> tuple[Scenario, ...]:
    """One scenario for each target, named after its page, so that two builds of an app get the same names."""
    if not targets:
        raise InputError("Nothing to capture. Give a URL, an HTML file or a folder of static files.")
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


def slug(name: str, limit: int = 60) -> str:
    """The name in lower case, with only letters, digits and hyphens, so that any file system takes it."""
    return re.sub(r"\W+", "-", name.lower()).encode()[:limit].decode(errors="ignore").strip("-")
