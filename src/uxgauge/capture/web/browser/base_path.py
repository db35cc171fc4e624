"""Finds the path that a static site was built to be published under, such as ``/project/`` on GitHub Pages."""

import html
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import islice
from urllib.parse import unquote, urljoin, urlsplit

MOST_ADDRESSES = 200
"""Of one page."""
COMMENT = re.compile(r"<!--.*?(?:-->|\Z)", re.DOTALL)
_ADDRESS = re.compile(
    r"""<(a|base|img|link|script)\s(?:[^<>]*?\s)?(?:href|src)\s*=\s*(?:"([^"<>]*)"|'([^'<>]*)'|([^\s<>]+))""",
    re.IGNORECASE,
)
_ASSET_FOLDER = re.compile(r"/(?:assets|static|public|dist|build|css|styles?|js|scripts?|img|images|media|vendor)/$")


def base_path(pages: Iterable[str], has_file: Callable[[str], bool]) -> str:
    """With both of its slashes, or ``/``. The first page whose markup tells decides.

    An address speaks for a base path if it leads to a file only without it. One that leads to a file as it is speaks
    for ``/``, so that a wrong link in an ordinary site stays wrong.
    """
    for markup in pages:
        votes = Counter({"/": 0})
        for path, is_link in islice(dict.fromkeys(_paths(markup)), MOST_ADDRESSES):
            if base := base_of(path, has_file, is_link=is_link):
                votes[base] += 1 if is_link else 2
        base, count = votes.most_common(1)[0]
        if count > 1:  # one link alone may be a dead one
            return base
    return "/"


def holds_only_assets(base: str) -> bool:
    """Under such a base, as under Django's ``/static/``, a site has its styles and scripts, but not its pages."""
    return bool(_ASSET_FOLDER.search(base))


def _paths(markup: str) -> Iterator[tuple[str, bool]]:
    """The absolute paths that a page names on its own site, and whether each is a link that a user follows."""
    document = ""
    for tag, *values in _ADDRESS.findall(COMMENT.sub("", markup)):
        with suppress(ValueError):
            url = urlsplit(address := urljoin(document, html.unescape("".join(values)).strip()))
            if tag.lower() == "base":
                document = document or address
            elif url.path.startswith("/") and not (url.scheme or url.netloc):
                yield unquote(url.path), tag.lower() == "a"


def base_of(path: str, has_file: Callable[[str], bool], *, is_link: bool) -> str | None:
    """The shortest start of the path without which it leads to a file."""
    for slash in re.finditer("/", path):
        base, rest = path[: slash.end()], path[slash.start() :]
        # Any path that ends in a slash would lead to the start page. `/css/a.css` is missing if `a.css` has moved.
        is_chance = rest in ("/", "/index.html") or (holds_only_assets(base) and (is_link or "/" not in rest[1:]))
        if not is_chance and has_file(rest):
            return base
    return None
