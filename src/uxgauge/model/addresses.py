"""A page's address within its site, and what the address alone says about the page."""

import re
from collections.abc import Sequence
from functools import lru_cache
from pathlib import PurePosixPath
from urllib.parse import parse_qsl, quote, unquote, urlsplit

from uxgauge.model.sensitive import tokens_in
from uxgauge.model.urls import origin_of

HTML_SUFFIXES = (".html", ".htm", ".xhtml")
LONGEST_ADDRESS = 2000
MOST_REMEMBERED = 4096
"""Each page of a site has the links of its menus, so what an address says is worked out once."""

_ASSET = r"css|m?js|map|wasm|png|jpe?g|gif|webp|avif|svg|ico|bmp|tiff?|woff2?|[ot]tf"
_MEDIA = r"mp[34]|m4[av]|mov|avi|webm|ogg|wav|flac"
_FILE = re.compile(
    r"\.(?:pdf|zip|t?gz|bz2|xz|zst|tar|7z|rar|dmg|pkg|exe|msi|apk|deb|rpm|iso|whl|jar|bin|csv|tsv|xlsx?|docx?|pptx?"
    rf"|od[tsp]|rtf|epub|ics|vcf|txt|md|rst|py|ipynb|sh|sql|json|ya?ml|toml|xml|rss|atom|{_ASSET}|{_MEDIA})$",
    re.IGNORECASE,
)
_TRACKING = re.compile(r"(?:utm_\w+|fbclid|gclid|msclkid)(?:=|$)")
_YEAR, _MONTH = r"(?:19|20)\d\d", r"/[0-3]?\d(?![^/])"
_NO_RECORD = re.compile(
    rf"(?:^|/)(?:(?:archives?|blog|news|posts)/(?={_YEAR})|page/|(?={_YEAR}{_MONTH})|^)(\d+(?:{_MONTH}){{0,2}})(?![^/])"
)
_URL_PUNCTUATION = "%/?#&=+:@!$'()*,;~[]"


@lru_cache(MOST_REMEMBERED)
def address_of(url: str, origin: str) -> str | None:
    """The path, the query and the hash route. None for a URL on another origin."""
    try:
        split, is_ours = urlsplit(url), origin_of(url) == origin
    except ValueError:
        return None
    if not is_ours or len(url) > LONGEST_ADDRESS:
        return None
    query = "&".join(each for each in split.query.split("&") if each and not _TRACKING.match(each))
    route = split.fragment if split.fragment.startswith(("/", "!/")) else ""
    path = re.sub("^/*", "/", split.path)  # two slashes would begin another host's name
    return quote(path + f"?{query}" * bool(query) + f"#{route}" * bool(route), _URL_PUNCTUATION, errors="replace")


def without_session(address: str) -> str:
    """A server that has seen no cookie yet may write its session into each link, as ``;jsessionid=``."""
    path, mark, query = address.partition("?")
    return re.sub(r";[^/#;=]+=[^/#;]*", lambda own: "" if tokens_in(f"/{own[0]}") else own[0], path) + mark + query


def steps_and_query(address: str) -> tuple[list[str], str]:
    """The steps of the path and of the hash route, and both of their queries."""
    document, _, route = address.partition("#")
    (path, _, query), (inner, _, inner_query) = document.partition("?"), route.lstrip("!").partition("?")
    steps = [unquote(each) for each in re.sub(r"/index\.html?$", "", path).split("/") if each]
    if inner_steps := [unquote(each) for each in inner.split("/") if each]:
        steps += [f"#/{inner_steps[0]}", *inner_steps[1:]]
    return steps, "&".join(sorted(filter(None, f"{query}&{inner_query}".split("&"))))


@lru_cache(MOST_REMEMBERED)
def identity(address: str) -> str:
    """Equal for the spellings of one page: with ``index.html``, a trailing slash, or its query in another order."""
    steps, query = steps_and_query(re.sub(r"/iframe\.html(?=\?id=)", "/iframe", address))  # a story, on any server
    return f"/{'/'.join(steps)}?{query}"


def depth(address: str) -> tuple[bool, int]:
    """It sorts the pages near the top of the site first, and those with a query last."""
    steps, query = steps_and_query(address)
    return bool(query), len(steps)


def pattern(address: str) -> str:
    """Equal for addresses that differ only in their ids, numbers and queries, such as ``/orders/*/edit``."""
    steps, query = steps_and_query(address)
    return "/" + "/".join(map(_without_id, steps)) + "?*" * bool(query)


def section(address: str) -> str:
    """The first folder and the depth, such as ``/docs/*/*``. Only pages of one section can share a template."""
    steps = steps_and_query(address)[0]
    return "/" + "/".join([*map(_without_id, steps[:-1][:1]), *"*" * len(steps[1:] or steps)])


def _without_id(step: str) -> str:
    is_id = re.fullmatch(r"[\d_.-]+|(?=.*\d)[0-9A-Za-z]{8,}|[0-9a-fA-F-]{36}", PurePosixPath(step).stem)
    return "*" if is_id else re.sub(r"\d+", "*", step)


def only_parameter(address: str) -> tuple[str, str]:
    """The address without it, and its name. That is empty unless the address ends in a query of one parameter."""
    found = re.fullmatch(r"([^?]*)\?([^=&#]+)=[^&#]*", address)
    return (found[1], found[2]) if found else (address, "")


def is_file(address: str) -> bool:
    """It ends like a file that is no web page."""
    return bool(_FILE.search(urlsplit(address).path))


def is_html_file(address: str) -> bool:
    return urlsplit(address).path.lower().endswith(HTML_SUFFIXES)


def is_asset(address: str) -> bool:
    """It ends like a style sheet, a script, a picture or a font."""
    return bool(re.search(rf"\.(?:{_ASSET})$", urlsplit(address).path, re.IGNORECASE))


@lru_cache(MOST_REMEMBERED)
def is_id(text: str) -> bool:
    """A number, a UUID, a code such as ``INV-204``, or a run of letters and digits that is no word."""
    stem = re.sub(r"\.[a-z]{2,5}$", "", text)
    is_code = re.fullmatch(r"[A-Za-z0-9]{6,}", stem) and len(re.findall(r"\d+", stem)) >= 2
    return bool(is_code or re.fullmatch(r"\d+|[A-Za-z]{1,6}[-_]?\d{2,}|[A-Z]+-\d+|[0-9a-fA-F-]{36}", stem))


def record_ids(steps: Sequence[str]) -> set[int]:
    """Which steps are the ids of records. The parts of a date are not, nor is a page's number or a leading version."""
    path = "/".join(steps)
    others = {
        path.count("/", 0, found.start(1)) + at
        for found in _NO_RECORD.finditer(path)
        for at in range(found[1].count("/") + 1)
    }
    return {at for at, step in enumerate(steps) if is_id(step) and at not in others}


def has_id_parameter(address: str) -> bool:
    parameters = parse_qsl(steps_and_query(address)[1])
    return any(re.search(r"(?:^|_)(?:id|pk|uuid)s?$|[a-z]Ids?$", name) for name, _ in parameters)
