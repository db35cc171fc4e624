"""Names each target's scenario after its page, so that two builds of an app get the same names."""

import hashlib
import re
from collections import defaultdict
from collections.abc import Container, Iterable, Sequence
from pathlib import Path
from urllib.parse import parse_qsl, unquote, urlsplit

from msgspec.structs import replace

from uxgauge.config.plan import Scenario, slug
from uxgauge.model.sensitive import is_secret_field, reads_as_words
from uxgauge.model.urls import without_tokens

LONGEST = 52
"""Of a name that gets an ending, which must survive in the 60 bytes that a file's name keeps of it."""

Parameter = tuple[str, str]


def named(targets: Sequence[tuple[str | Path, str]]) -> tuple[Scenario, ...]:
    """A scenario for each source and path. Those of one page are told apart by their folder, then by their query."""
    scenarios = [_scenario(*target) for target in targets]
    stems = _with_folders(scenarios)
    addresses = [each.path if isinstance(each.source, Path) else each.source for each in scenarios]
    queries: dict[str, list[set[Parameter]]] = defaultdict(list)
    for stem, address in zip(stems, addresses, strict=True):
        queries[stem].append(_parameters(address))
    names = _numbered(
        _with_query(stem, _parameters(at), queries[stem]) for stem, at in zip(stems, addresses, strict=True)
    )
    return tuple(replace(scenario, name=name) for scenario, name in zip(scenarios, names, strict=True))


def names_by_page(sources: Sequence[str | Path]) -> list[str]:
    """Numbers tell those of one page apart."""
    return _numbered(_with_folders([_scenario(source, "") for source in sources]))


def page_name(address: str, taken: Container[str], wanted: str = "") -> str:
    """For a page that a crawl found. Unless its name is taken, other pages do not change it."""
    stem, own = _scenario(f"http://site{address}", "").name, _parameters(address)
    name = slug(wanted) or _with_query(stem, own, [own, set()])
    return f"{slug(name, LONGEST)}-{_digest(address)}" if name in taken else name


def _scenario(source: str | Path, path: str) -> Scenario:
    url = urlsplit(path if isinstance(source, Path) else without_tokens(source))
    route = url.fragment.partition("?")[0] if url.fragment.startswith(("/", "!/")) else ""
    page = re.sub(r";[^/;=]+=\*|\.x?html?$", "", unquote(url.path), flags=re.IGNORECASE)
    if isinstance(source, Path) and not source.is_dir():
        page = source.stem
    steps = [step for step in f"{page}/{route}".split("/") if step not in ("", "!", "index")] or ["index"]
    kind = steps[-1].lower()
    return Scenario(slug("-".join(steps)) or "index", source, "empty" if kind == "empty" else "content", path)


def _with_folders(scenarios: Sequence[Scenario]) -> list[str]:
    sources = defaultdict(set)
    for scenario in scenarios:
        sources[scenario.name].add(scenario.source)
    return [_with_folder(each) if len(sources[each.name]) > 1 else each.name for each in scenarios]


def _with_folder(scenario: Scenario) -> str:
    if not isinstance(scenario.source, Path):
        return scenario.name
    folder = slug((scenario.source if scenario.source.is_dir() else scenario.source.parent).name)
    return folder if folder and scenario.name == "index" else slug(f"{folder}-{scenario.name}")


def _parameters(address: str) -> set[Parameter]:
    """Those of the query and of the fragment, but for the ones named like secrets."""
    url = urlsplit(address)
    fragment = url.fragment.partition("?")[2] if url.fragment.startswith(("/", "!/")) else url.fragment
    return {
        each for each in parse_qsl(f"{url.query}&{fragment}", keep_blank_values=True) if not is_secret_field(each[0])
    }


def _with_query(stem: str, own: set[Parameter], siblings: Sequence[set[Parameter]]) -> str:
    """A value that could be a token counts only where it differs, and then by its hash."""
    if all(other == own for other in siblings):
        return stem
    telling = [
        each for each in sorted(own) if all(map(_is_plain, each)) or any(each not in other for other in siblings)
    ]
    name = "-".join([stem, *(part if _is_plain(part) else _digest(part) for each in telling for part in each)])
    return slug(name) if len(name.encode()) <= LONGEST or not telling else f"{slug(name, LONGEST)}-{_digest(name)}"


def _is_plain(text: str) -> bool:
    return len(text) <= 5 or all(reads_as_words(word) for word in text.split())


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="surrogateescape")).hexdigest()[:6]


def _numbered(stems: Iterable[str]) -> list[str]:
    names: dict[str, None] = {}
    for stem in stems:
        name, number = stem, 1
        while name in names:
            name = f"{slug(stem, LONGEST + 4)}-{(number := number + 1)}"
        names[name] = None
    return list(names)
