"""URLs in the forms that are safe to store and stable to compare."""

import re
from urllib.parse import urlsplit

_URL = re.compile(r"\b(?:https?|wss?)://[^\s\"'<>()\\]+", re.IGNORECASE)
_POSITION = re.compile(r"(?::\d+){1,2}$")
_LOOPBACK_ORIGIN = re.compile(
    r"\b(?:https?|wss?)://(?:(?:[\w.-]+\.)?localhost|127(?:\.\d+){3}|\[::1\]|0\.0\.0\.0)(?::\d+)?(?![\w.:-])/?",
    re.IGNORECASE,
)


def public_url(url: str) -> str:
    """The URL without the parts that can carry a secret: user name, password, query and fragment."""
    return re.sub(r"(?<=://)[^/]*@", "", re.split(r"[?#]", url, maxsplit=1)[0], count=1)


def with_public_urls(text: str) -> str:
    """The text with each URL in it made public. A stack frame keeps its line and column."""

    def public(match: re.Match[str]) -> str:
        url, position = public_url(match[0]), _POSITION.search(match[0])
        return url + position[0] if position and not url.endswith(position[0]) else url

    return _URL.sub(public, text)


def without_loopback(text: str) -> str:
    """The text with each URL on this computer cut down to its path, since the port changes from run to run."""
    return _LOOPBACK_ORIGIN.sub("/", text)


def host_of(url: str) -> str:
    try:
        return urlsplit(url).hostname or ""
    except ValueError:
        return ""
