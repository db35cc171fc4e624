"""What the base's crawl knew of the pages and the dead links that the candidate's crawl found."""

from uxgauge.model.addresses import depth, identity
from uxgauge.model.crawl import Crawl, CrawledPage


class KnownSite:
    """Addresses are the candidate's. A base that did not search its site says nothing of other pages than its own."""

    def __init__(self, base: Crawl | None, candidate: Crawl | None) -> None:
        self._base, self._candidate = base, candidate
        self._before = {identity(each.address): each for each in base.pages} if base else {}
        self._now = {identity(each.address): each for each in candidate.pages} if candidate else {}
        self._scenarios = {each.scenario: each for each in self._now.values() if each.scenario}
        skipped = base.with_status("skipped") if base else []
        self._list_ends = _rank(skipped[-1].address) if base and skipped and base.skipped > len(skipped) else None

    def may_have_had(self, scenario: str) -> bool:
        """Whether the base's site may have had this page, which it did not measure."""
        page = self._scenarios.get(scenario)
        return page is not None and self._may_have_had(page.address, set())

    def newly_broken(self) -> list[CrawledPage]:
        """The linked pages that fail by a fault of their own, and that the base lacked or could read."""
        broken = (each for each in self._now.values() if each.is_broken and each.linked_from)
        return [
            each
            for each in broken
            if not self._may_have_had(each.address, set()) or ((old := self._listed(each.address)) and _was_read(old))
        ]

    def still_has(self, scenario: str) -> bool:
        """Whether the candidate's crawl found this page of the base, although it did not measure it."""
        old = {identity(each.address) for each in self._before.values() if each.scenario == scenario}
        return any(
            each.status != "dead" and identity(self._in_base(each.address)) in old for each in self._now.values()
        )

    def was_dead(self, address: str) -> bool:
        return (page := self._listed(address)) is not None and page.status == "dead"

    def would_list_as_dead(self, address: str) -> bool:
        """For a link on a page that the base measured. It may have skipped the address without asking for it."""
        if page := self._listed(address):
            return _was_read(page)
        return self._would_list(address)

    def _may_have_had(self, address: str, asked: set[str]) -> bool:
        if listed := self._listed(address):
            return listed.status != "dead"
        if not self._would_list(address):
            return True
        asked.add(identity(address))
        holders = page.linked_from if (page := self._now.get(identity(address))) else ()
        return bool(holders) and all(self._may_have_hidden(each, asked) for each in holders)

    def _may_have_hidden(self, holder: str, asked: set[str]) -> bool:
        """Whether the base never saw the links of this page. A sitemap is no page, and was read."""
        if listed := self._listed(holder):
            return listed.status != "dead" and not _was_read(listed)
        return identity(holder) in asked or (identity(holder) in self._now and self._may_have_had(holder, asked))

    def _would_list(self, address: str) -> bool:
        """Of the skipped pages, only the first are listed."""
        is_past_the_list = self._list_ends is not None and _rank(self._in_base(address)) > self._list_ends
        return self._base is not None and self._base.searched and not is_past_the_list

    def _listed(self, address: str) -> CrawledPage | None:
        return self._before.get(identity(self._in_base(address)))

    def _in_base(self, address: str) -> str:
        """The two sites may be served from different folders."""
        if self._base and self._candidate and address.startswith(self._candidate.root):
            return self._base.root + address.removeprefix(self._candidate.root)
        return address


def _was_read(page: CrawledPage) -> bool:
    return page.status == "measured" or (page.status == "skipped" and bool(page.template))


def _rank(address: str) -> tuple[tuple[bool, int], str]:
    return depth(address), address
