"""Learns a site's pages and their templates from its links and the HTML that its server sends, without rendering."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from http import HTTPStatus

from uxgauge.capture.web.crawl.fetcher import MOST_REDIRECTS, Answer, Fetcher
from uxgauge.capture.web.crawl.frontier import Frontier, Page
from uxgauge.capture.web.crawl.links import (
    DOWNLOADS,
    HAS_SECRET,
    MAY_ACT,
    PageLinks,
    Verdict,
    judge_alone,
    why_never_followed,
)
from uxgauge.capture.web.crawl.login_watch import LoginWatch, is_login_address, was_turned_away
from uxgauge.capture.web.crawl.scope import Scope
from uxgauge.capture.web.crawl.survey import Link, Survey
from uxgauge.model import addresses
from uxgauge.model.addresses import identity

MOST_LINK_CHECKS = 500
"""When the search is over, so many more links of the measured pages are asked for, to see whether they are dead."""

FORBIDDEN = "robots.txt forbids it."
ELSEWHERE = "It leads to another site."
NO_FILE = "The folder has no such file."
OTHER_BASE = "It is built for the folder that the site is published in."
NEEDS_LOGIN = "It redirects to a login."
LOGS_OUT = "The login was gone after it, so it was not asked for again."


@dataclass
class Explorer:
    _scope: Scope
    _frontier: Frontier
    _fetcher: Fetcher
    _login: LoginWatch | None
    _login_url: str
    _searches: bool
    _html_seen: set[int] = field(default_factory=set)
    """By their fingerprints."""
    _links: dict[str, dict[str, str]] = field(default_factory=dict)
    """For each measured scenario, the addresses that it links to by their ``href``."""

    def add(
        self,
        address: str,
        holder: str = "",
        verdict: Verdict | None = None,
        link: Link | None = None,
        *,
        listed: bool = True,
    ) -> Page:
        """One link that looks harmful closes a page, wherever else it is listed. A doubt can be lifted."""
        address = self._scope.without_base(address)
        page = self._frontier.add(plain := addresses.without_session(address), holder, listed=listed)
        page.had_session |= plain != address
        verdict = verdict or judge_alone(plain)
        page.is_vouched_for |= verdict.vouches
        if (page.status is None or page.reason == MAY_ACT) and page.kind != "component":
            reason = self._scope.why_skipped(plain, Verdict() if page.fetched else verdict, link)
            if (
                reason == DOWNLOADS
                and addresses.is_file(plain)
                and self._scope.files
                and not self._scope.file_of(plain)
            ):
                page.close("dead", NO_FILE)
            elif reason and not (reason == MAY_ACT and page.is_vouched_for):
                page.close("skipped", reason)
            elif page.is_vouched_for:
                page.status, page.reason = None, ""
        return page

    def add_links(self, surveys: Iterable[Survey], holder: Page) -> None:
        """A story's links are examples, which lead nowhere. Without a search, only a folder's dead links are added."""
        if holder.kind == "component" or not (self._searches or self._scope.files):
            return
        is_measured = holder.status == "measured"
        own = self._links.setdefault(holder.scenario, {}) if is_measured else {}
        for links in dict.fromkeys(each.links for each in surveys):
            found = ((self._scope.address_of(link.url), link) for link in links)
            on_page = PageLinks(holder.address, ((self._scope.without_base(at), link) for at, link in found if at))
            for each in on_page.links:
                is_wanted = self._searches or not self._scope.file_of(each.address)
                if is_wanted and self._frontier.get(each.address) is not holder:
                    self.add(each.address, holder.address, on_page.verdict(each), each.link, listed=is_measured)
                    own[each.link.href] = each.address

    async def fetch(self, page: Page, *, follows: bool = True, reads: bool = True) -> None:
        """A redirect is followed only to where a link would be. A hash route has no HTML of its own."""
        self._frontier.count_fetch(page)
        for _ in range(MOST_REDIRECTS):
            if not self._scope.allows(page.address.partition("#")[0]):
                return page.close("skipped", FORBIDDEN)
            if "#" in page.address:
                return None
            if self._scope.folder and not self._scope.file_of(page.address):
                return await self._take_as_route(page)
            if (
                answer := await self._ask_for(page, styled=reads and not self._scope.folder, is_known=not follows)
            ) is None:
                return page.close("skipped", LOGS_OUT)
            if not answer.redirect:
                return self._read(page, answer, reads=reads)
            if (address := self._scope.address_of(answer.redirect)) is None:
                return page.close("skipped", ELSEWHERE)
            if is_login_address(address, self._login_url) and not is_login_address(page.address, self._login_url):
                return page.close("skipped", NEEDS_LOGIN)
            if not follows:
                reason = why_never_followed(address) or judge_alone(address).reason
                return page.close("skipped", reason) if reason and identity(address) != identity(page.address) else None
            if (target := self._frontier.moved(page, addresses.without_session(address))) is not page:
                self.add(address, listed=False)
                if target.status or target.fetched:
                    return None
                page, target.fetched = target, True
        return page.close("failed", "It redirects without end.")

    async def check_links(self) -> None:
        """A folder's files need no asking."""
        linked = (self._frontier.get(address) for own in self._links.values() for address in own.values())
        pages = [each for each in dict.fromkeys(linked) if each and not each.status and not each.fetched]
        for page in [each for each in pages if not self._scope.file_of(each.address)][:MOST_LINK_CHECKS]:
            if page.status is None and not page.fetched:
                await self.fetch(page, reads=False)

    def dead_links(self) -> dict[str, dict[str, str]]:
        """For each measured scenario, the dead addresses by the ``href`` that leads to each."""
        found = {name: {href: self._frontier.get(at) for href, at in own.items()} for name, own in self._links.items()}
        return {
            name: {href: page.address for href, page in own.items() if page and page.status == "dead"}
            for name, own in found.items()
        }

    async def _ask_for(self, page: Page, *, styled: bool, is_known: bool) -> Answer | None:
        """None if that may have logged out. A login can also run out, and then the page is asked for once more."""
        answer = await self._fetcher.page(page.address, styled=styled)
        if (login := self._login) is None:
            return answer
        logins, was_lost = login.logins, await login.was_lost(answer)
        is_innocent = is_known or was_turned_away(page.address, answer) or login.shows_login(answer)
        if login.logins > logins and is_innocent:
            answer = await self._fetcher.page(page.address, styled=styled)
            was_lost = await login.was_lost(answer)
        if was_lost:
            return None
        await login.consider(page.address, answer)
        return answer

    async def _take_as_route(self, page: Page) -> None:
        """A folder answers with its start page where it has no file. That is a page only if a script routes it."""
        is_route = self._scope.files and self._scope.file_of("/") and not addresses.is_html_file(page.address)
        html = (await self._fetcher.page("/")).survey if is_route else None
        if html and html.scripted and (html.is_shell or len(self._scope.files) == 1):
            page.unchanged = html.fingerprint if html.links else None
        else:
            page.close("dead", NO_FILE)

    def _read(self, page: Page, answer: Answer, *, reads: bool) -> None:
        if answer.status in (HTTPStatus.NOT_FOUND, HTTPStatus.GONE):
            if page.had_session:
                return page.close("skipped", HAS_SECRET)
            return page.close("dead", f"It answered with HTTP {answer.status}.")
        if answer.error or answer.status >= HTTPStatus.BAD_REQUEST:
            page.is_broken = answer.status >= HTTPStatus.INTERNAL_SERVER_ERROR
            return page.close("failed", answer.error or f"It answered with HTTP {answer.status}.")
        if (html := answer.survey) is None:
            return page.close("skipped", DOWNLOADS)
        if not reads:
            return None
        if self._is_for_other_base(page, html):
            return page.close("skipped", OTHER_BASE)
        page.has_html = not html.is_shell
        if page.has_html and html.fingerprint not in self._html_seen:
            self._frontier.sort_by_structure(page, html.structure)
        self._html_seen.add(html.fingerprint)
        return self.add_links([html], page)

    def _is_for_other_base(self, page: Page, html: Survey) -> bool:
        """An error page shows at any depth, so its links and styles are absolute even where all others are relative."""
        if page.address != "/404.html" or not self._scope.files:
            return False
        linked = {self._scope.address_of(each.url) for each in html.links} - {page.address}
        files = [self._scope.file_of(each) for each in linked if each]
        return bool(files) and not any(files)
