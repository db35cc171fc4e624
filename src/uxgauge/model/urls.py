"""URLs in the forms that are safe to store and stable to compare."""

import re
from urllib.parse import urlsplit

from uxgauge.model.sensitive import UUID, tokens_in

_URL = re.compile(r"\b(?:https?|wss?)://[^\s\"'<>()\\]+", re.IGNORECASE)
_PARAMETERS = re.compile(r"(?:\?[\w%.\[\]-]+|#\w*(?:token|key|secret|code))=[^\s\"'<>()\\]*", re.IGNORECASE)
"""The query of a relative URL, or a fragment such as a login service hands back."""
_LONG_HEX = r"(?<![\w.-])(?=\d*[a-f])[0-9a-f]{16,}(?![\w-]|\.\w)"
"""Not within a file's name, where it is the hash of a build."""
_MOMENT = r"(?<![\w.])1\d{12}\b|\b\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(?:\.\d+)?Z?"
"""As ``Date.now()`` and ``toISOString()`` give it."""
_RANDOM_ID = re.compile(f"{UUID}|{_LONG_HEX}|{_MOMENT}", re.IGNORECASE)
_BLOB = re.compile(rf"\bblob:[^\s\"'<>()]{{0,300}}?{UUID}", re.IGNORECASE)
_POSITION = re.compile(r"(?::\d+){1,2}$")
_LOOPBACK_ORIGIN = re.compile(
    r"\b(?:https?|wss?)://(?:(?:[\w.-]+\.)?localhost|127(?:\.\d+){3}|\[::1\]|0\.0\.0\.0)(?::\d+)?(?![\w.:-])/?",
    re.IGNORECASE,
)


def public_url(url: str) -> str:
    """The URL without what can be a secret: user name, password, query, fragment, and a token in its path."""
    return without_tokens(bare_url(url))


def without_tokens(url: str) -> str:
    """The URL or the address with an asterisk for each token."""
    for token in tokens_in(url) if url.startswith(("/", "http", "ws")) else ():
        url = url.replace(token, "*")
    return url


def bare_url(url: str) -> str:
    """The URL without its user name, password, query and fragment."""
    return re.sub(r"(?<=://)[^/]*@", "", re.split(r"[?#]", url, maxsplit=1)[0], count=1)


def without_credentials(url: str) -> str:
    return re.sub(r"^(\w+://)[^/?#]*@", r"\1", url)


def with_public_urls(text: str) -> str:
    """The text with each URL in it made public. A stack frame keeps its line and column."""

    def public(match: re.Match[str]) -> str:
        url, position = public_url(match[0]), _POSITION.search(match[0])
        return url + position[0] if position and not url.endswith(position[0]) else url

    return _PARAMETERS.sub(public, _URL.sub(public, text))


def without_loopback(text: str) -> str:
    """The text without the parts of URLs that change from run to run: this computer's port, and a blob's name."""
    return _LOOPBACK_ORIGIN.sub("/", _BLOB.sub("blob:*", text))


def is_loopback(url: str) -> bool:
    return without_loopback(url).startswith("/")


def without_random_ids(text: str) -> str:
    """The text with an asterisk for each UUID, long hexadecimal id and time stamp."""
    return _RANDOM_ID.sub("*", text)


def origin_of(url: str) -> str:
    parts = urlsplit(url)
    host = parts.netloc.rpartition("@")[2].lower()
    return f"{parts.scheme}://{host.removesuffix(':443' if parts.scheme == 'https' else ':80')}"


def host_of(url: str) -> str:
    try:
        return urlsplit(url).hostname or ""
    except ValueError:
        return ""
