"""How far a crawl goes."""

import re
from enum import IntEnum
from fnmatch import fnmatchcase
from urllib.parse import unquote

from msgspec import Struct
from msgspec.structs import replace

from uxgauge.model.crawl import Crawl
from uxgauge.model.errors import InputError


class Default(IntEnum):
    """A limit that the user has not chosen. It keeps a crawl to a sample of a site's pages, and cuts no story."""

    MAX_PAGES = 50
    PER_TEMPLATE = 3


MAX_PAGES: int = Default.MAX_PAGES
PER_TEMPLATE: int = Default.PER_TEMPLATE


class CrawlPlan(Struct, frozen=True, kw_only=True):
    max_pages: int = MAX_PAGES
    per_template: int = PER_TEMPLATE
    include: tuple[str, ...] = ()
    exclude: tuple[str, ...] = ()
    baseline: Crawl | None = None
    """Its measured pages are measured again, whatever the limits."""
    searches: bool = True
    """False to measure only the targets and the baseline's pages."""

    def __post_init__(self) -> None:
        if type(self.max_pages) not in (int, Default) or self.max_pages < 1:
            raise InputError(f"The most pages of a crawl must be a whole number from 1, not {self.max_pages!r}.")
        for pattern in (*self.include, *self.exclude):
            if not pattern.strip() or re.match(r"(?i)https?://", pattern):
                raise InputError(f"A crawl's pattern is a path such as /blog/*, without the host, not {pattern!r}.")

    @property
    def exact_addresses(self) -> list[str]:
        """Those that ``include`` names in full. The user has vouched for each, whatever its link looks like."""
        return [each.strip() for each in self.include if "*" not in each and each.strip().startswith("/")]

    def for_stories(self, pages: int) -> "CrawlPlan":
        """Each story shows another state on purpose, so a sample would miss the one that is broken."""
        limits = {"max_pages": self.max_pages, "per_template": self.per_template}
        return replace(self, **{name: pages for name, limit in limits.items() if isinstance(limit, Default)})

    def leaves_out(self, address: str) -> bool:
        is_included = not self.include or any(_matches(address, each) for each in self.include)
        return not is_included or any(_matches(address, each) for each in self.exclude)


def _matches(address: str, pattern: str) -> bool:
    """A pattern also matches all that lies below it. Without a leading slash, it may begin at any step of the path."""
    own = unquote(pattern.strip())
    own = re.sub(r"[?\[]", r"[\g<0>]", own if own.startswith("/") else f"*/{own}").removesuffix("/")
    return any(fnmatchcase(unquote(address), own + rest) for rest in ("", "[/?#]*"))
