"""The pages that a site lists by itself: in its sitemaps, as files in its folder, and as a Storybook's stories."""

import os
import posixpath
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from urllib.parse import quote, urljoin, urlsplit

from protego import Protego

from uxgauge.capture.web.crawl.fetcher import Fetcher
from uxgauge.model.addresses import HTML_SUFFIXES, address_of
from uxgauge.model.errors import InputError
from uxgauge.model.text import decode_text
from uxgauge.model.urls import is_loopback, origin_of
from uxgauge.readers.sitemap import LARGEST_SITEMAP, read_sitemap
from uxgauge.readers.storybook import Story, read_stories
from uxgauge.runfolder import is_run

MOST_SITEMAPS = 20
LARGEST_INDEX = 20_000_000
AGENT = "uxgauge"
LARGEST_ROBOTS = 500 * 2**10
"""RFC 9309 asks a crawler to read at least this many bytes."""
_FORBIDS_ALL = "User-agent: *\nDisallow: /"


async def robots_of(fetcher: Fetcher) -> Protego:
    """By RFC 9309, a site without the file allows everything, and one whose server fails on it allows nothing."""
    answer = await fetcher.file("/robots.txt", LARGEST_ROBOTS)
    return Protego.parse(_FORBIDS_ALL if answer.error or answer.status >= 500 else decode_text(answer.body))


async def stories_of(fetcher: Fetcher, root: str) -> dict[str, Story]:
    """By the address at which each is shown alone."""
    stories = read_stories((await fetcher.file(f"{root}index.json", LARGEST_INDEX)).body)
    frame = f"{root}iframe.html"
    # A server that takes `.html` off, as `npx serve` does, may drop the query as it redirects.
    if stories and urlsplit((await fetcher.page(frame)).redirect).path.rstrip("/") == f"{root}iframe":
        frame = f"{root}iframe"
    return {f"{frame}?id={quote(each.id, safe='')}&viewMode=story": each for each in stories}


def html_files(folder: Path) -> Iterator[str]:
    """The address of each, but for those in hidden folders, in ``node_modules`` and in our own run folders."""
    for parent, folders, files in os.walk(folder):
        shown = (each for each in folders if not each.startswith(".") and each != "node_modules")
        folders[:] = sorted(each for each in shown if not is_run(Path(parent, each)))
        for name in sorted(files):
            if name.lower().endswith(HTML_SUFFIXES) and not name.startswith("."):
                path = Path(parent, name).relative_to(folder).as_posix()
                yield quote(f"/{path.removesuffix(name) if name == 'index.html' else path}", errors="replace")


async def sitemap_pages(
    fetcher: Fetcher, root: str, robots: Protego, allows: Callable[[str], bool], notes: list[str]
) -> dict[str, str]:
    """Each page's address, with that of the sitemap that lists it. ``notes`` is told what could not be read."""
    origin, pages = fetcher.origin, dict[str, str]()
    waiting = [f"{root}sitemap.xml", "/sitemap.xml", *_addresses(list(robots.sitemaps), origin)]
    read: set[str] = set()
    while waiting := [each for each in waiting if each not in read and allows(each)]:
        if len(read) == MOST_SITEMAPS:
            notes.append(f"Only the first {MOST_SITEMAPS} sitemaps were read.")
            break
        read.add(name := waiting[0])
        try:
            sitemap = read_sitemap((await fetcher.file(name, LARGEST_SITEMAP + 1)).body, name)
        except InputError as error:
            notes.append(str(error))
            continue
        is_top = name == f"{root}sitemap.xml"
        pages = dict.fromkeys(_addresses(sitemap.pages, origin, root if is_top else None), name) | pages
        waiting += _addresses(sitemap.sitemaps, origin)
    return pages


def _addresses(listed: Sequence[str], origin: str, root: str | None = None) -> list[str]:
    """A local build's sitemap names the host that the site is published on, and perhaps a folder there.

    So on loopback, where no address is ours, those of the first host stand for ours. If they all lie in a folder that
    is itself listed, that stands for ``root``.
    """
    urls = []
    for each in listed:
        with suppress(ValueError):
            urls.append(urljoin(origin, each))
    own = [address for url in urls if (address := address_of(url, origin))]
    if own or not (urls and is_loopback(origin)):
        return own
    published = [address for url in urls if (address := address_of(url, origin_of(urls[0])))]
    if root is None or not published:
        return published
    paths = [urlsplit(each).path for each in published]
    folder = posixpath.commonpath(paths).rstrip("/") + "/"
    if {folder, f"{folder}index.html"}.isdisjoint(paths):
        return published
    return [root + each[len(folder) :] for each in published]
