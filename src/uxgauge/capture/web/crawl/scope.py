"""Which addresses a crawl may ask for, and how it writes them down."""

from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from urllib.parse import unquote, urlsplit

from msgspec.structs import replace
from protego import Protego

from uxgauge.capture.secrets import Secrets
from uxgauge.capture.web.browser.server import Site
from uxgauge.capture.web.crawl import listings
from uxgauge.capture.web.crawl.fetcher import Fetcher
from uxgauge.capture.web.crawl.links import DOWNLOADS, HAS_SECRET, Verdict, why_never_followed
from uxgauge.capture.web.crawl.survey import Link
from uxgauge.config.crawl import CrawlPlan
from uxgauge.model import addresses
from uxgauge.model.crawl import Crawl
from uxgauge.model.sensitive import reads_as_words, tokens_in
from uxgauge.model.urls import is_loopback, without_tokens

LEFT_OUT = "A pattern leaves it out."


class Scope:
    def __init__(
        self,
        source: Path | str,
        plan: CrawlPlan,
        fetcher: Fetcher,
        secrets: Secrets,
        has_login: bool,
        within: Sequence[Path],
    ) -> None:
        self._plan, self._fetcher, self._mask, self._has_login = plan, fetcher, secrets.mask, has_login
        self._exact = set(map(addresses.identity, plan.exact_addresses))
        self.robots = Protego.parse("")
        self.folder = Site(source, within=within) if isinstance(source, Path) else None
        self.files = list(listings.html_files(source)) if isinstance(source, Path) and source.is_dir() else []
        """The addresses of a folder's pages."""
        self.file_of = lru_cache(addresses.MOST_REMEMBERED)(self._file_of)
        self.without_base = lru_cache(addresses.MOST_REMEMBERED)(self._without_base)

    def address_of(self, url: str) -> str | None:
        """None on another site."""
        return addresses.address_of(url, self._fetcher.origin)

    def _without_base(self, address: str) -> str:
        return self.folder.without_base(address) if self.folder else address

    def _file_of(self, address: str) -> Path | None:
        return self.folder.find(unquote(urlsplit(address).path), is_navigation=False) if self.folder else None

    def allows(self, address: str) -> bool:
        """By robots.txt, which does not bind a crawl of this machine."""
        origin = self._fetcher.origin
        return is_loopback(origin) or bool(self.robots.can_fetch(origin + address, listings.AGENT))

    def why_skipped(self, address: str, verdict: Verdict, link: Link | None) -> str:
        """A folder has no actions, unless its scripts route the address and have a login to act with."""
        file = self.file_of(address) if "#" not in address else None
        is_own_page = file is not None and addresses.is_html_file(f"/{file.name}")
        reason = why_never_followed(address, link)
        if (reason and not (is_own_page and reason == DOWNLOADS)) or self._without_secrets(address) != address:
            return reason or HAS_SECRET
        is_static = is_own_page or bool(self.folder and not self._has_login)
        is_harmless = is_static or addresses.identity(address) in self._exact
        return LEFT_OUT if self._plan.leaves_out(address) else "" if is_harmless else verdict.reason

    def masked(self, found: Crawl) -> Crawl:
        def public(address: str) -> str:
            return self._without_secrets(without_tokens(address.partition("?")[0]) if tokens_in(address) else address)

        pages = (
            replace(
                each,
                address=public(each.address),
                template=self._without_secrets(each.template),
                reason=self._mask(each.reason),
                linked_from=tuple(map(public, each.linked_from)),
            )
            for each in found.pages
        )
        return replace(found, root=public(found.root), notes=tuple(map(self._mask, found.notes)), pages=tuple(pages))

    def _without_secrets(self, address: str) -> str:
        """A step such as ``admin`` that is also someone's password is a coincidence."""
        return "/".join(step if reads_as_words(step) else self._mask(step) for step in address.split("/"))
