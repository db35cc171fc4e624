"""Crawls one site: fetches its pages to learn their links and templates, and has the chosen ones measured."""

import re
from collections.abc import Awaitable, Callable, Iterable, Sequence
from functools import partial
from http import HTTPStatus
from pathlib import Path
from typing import Protocol
from urllib.parse import unquote, urljoin, urlsplit

from msgspec import Struct
from msgspec.structs import replace
from playwright.async_api import Error
from protego import Protego

from uxgauge.capture.web.browser.server import Site
from uxgauge.capture.web.crawl import listings
from uxgauge.capture.web.crawl.fetcher import MOST_REDIRECTS, Answer, Fetcher, open_fetcher
from uxgauge.capture.web.crawl.frontier import DUPLICATE, ENOUGH, MOST_KNOWN, Frontier, Page, Template
from uxgauge.capture.web.crawl.links import (
    DOWNLOADS,
    HAS_SECRET,
    MAY_ACT,
    PageLinks,
    Verdict,
    judge_alone,
    why_never_followed,
)
from uxgauge.capture.web.crawl.login_watch import LoginLost, LoginWatch, is_login_address, was_turned_away
from uxgauge.capture.web.crawl.survey import Link, Survey
from uxgauge.capture.web.loading.scenario_setup import LoginState
from uxgauge.capture.web.loading.visit import CaptureSession
from uxgauge.config.crawl import CrawlPlan
from uxgauge.config.names import page_name
from uxgauge.config.plan import Scenario
from uxgauge.model import addresses
from uxgauge.model.addresses import identity
from uxgauge.model.crawl import Crawl
from uxgauge.model.errors import BLANK, ERROR_SCREEN
from uxgauge.model.sensitive import reads_as_words, tokens_in
from uxgauge.model.urls import host_of, origin_of, without_tokens

MOST_LINK_CHECKS = 500
"""When the search is over, so many more links of the measured pages are asked for, to see whether they are dead."""

LEFT_OUT = "A pattern leaves it out."
FORBIDDEN = "robots.txt forbids it."
ELSEWHERE = "It leads to another site."
NO_FILE = "The folder has no such file."
NO_ROUTE = "The app shows its screen for a page that it does not have."
OTHER_BASE = "It is built for the folder that the site is published in."
NEEDS_LOGIN = "It redirects to a login."
LOGS_OUT = "The login was gone after it, so it was not asked for again."
NO_SUCH_PAGE = "uxgauge-no-such-page"
_SHOWS_NO_PAGE = (BLANK, ERROR_SCREEN)


class Measurer(Protocol):
    """What a crawl needs of the driver."""

    surveys: dict[str, list[Survey]]
    """Of each cell, by its scenario's name."""

    async def measure(self, scenarios: Sequence[Scenario]) -> None:
        """A cell that cannot be measured leaves the run without a reward."""

    async def try_to_measure(
        self, scenario: Scenario, is_wanted: Callable[[Survey], bool], is_kept: Callable[[], Awaitable[bool]]
    ) -> str | None:
        """Keeps all of its cells or none, and returns why not.

        ``is_wanted`` is asked once the page has loaded, and ``is_kept`` at the end, however that went.
        """

    async def look_at(self, scenario: Scenario) -> Survey | None:
        """Loads its page without measuring it. None if that fails."""

    async def log_in_again(self) -> LoginState:
        """For all that it loads from now on."""


class Crawled(Struct, frozen=True):
    record: Crawl
    dead_links: dict[str, dict[str, str]]
    """For each scenario whose links were checked, the dead addresses by the ``href`` that leads to each."""
    error: str
    """Why it could not go on."""


async def crawl(session: CaptureSession, plan: CrawlPlan, measurer: Measurer) -> Crawled | None:
    """Measures the plan's own scenarios too. None where the site cannot be reached."""
    home = session.plan.home or session.plan.scenarios[0]
    async with open_fetcher(session, urljoin(session.addresses[home.source], home.path)) as fetcher:
        if fetcher:
            return await _Crawler(session, plan, measurer, fetcher, home).run()
    await measurer.measure(session.plan.scenarios)
    return None


def _is_not_found(page: Page, shown: Survey, no_route: Survey | None) -> bool:
    """A link to the screen itself, as a theme's demo has, is not dead."""
    is_like_it = bool(no_route and no_route.says_not_found and no_route.structure == shown.structure)
    return is_like_it and shown.says_not_found and not re.search(r"404|not-?found|error", page.address, re.IGNORECASE)


class _Crawler:
    def __init__(
        self, session: CaptureSession, plan: CrawlPlan, measurer: Measurer, fetcher: Fetcher, home: Scenario
    ) -> None:
        self._session, self._plan, self._measurer, self._fetcher, self._home = session, plan, measurer, fetcher, home
        self._frontier, self._robots = Frontier(plan), Protego.parse("")
        self._folder = Site(home.source) if isinstance(home.source, Path) else None
        self._start = self._address_of(home) or "/"
        is_folder = isinstance(home.source, Path) and home.source.is_dir()
        self._files = list(listings.html_files(Path(home.source))) if is_folder else []
        self._names: set[str] = set()
        self._html_seen: set[int] = set()
        self._measured: dict[int, Page] = {}
        """Both go by fingerprints."""
        self._notes: list[str] = []
        self._links: dict[str, dict[str, str]] = {}
        """For each measured scenario, the addresses that it links to by their ``href``."""
        self._no_routes: dict[str, Survey | None] = {}
        self._exact = set(map(identity, plan.exact_addresses))
        self._login, self._form_url = None, ""
        if login := session.plan.login:
            self._form_url = session.url_of(login.form) * bool(login.form.path)
            render_start = partial(measurer.look_at, session.plan.scenarios[0])
            self._login = LoginWatch(fetcher, self._form_url, render_start, measurer.log_in_again)

    async def run(self) -> Crawled:
        await self._find_start()
        root, error = urlsplit(urljoin(self._start, ".")).path, ""
        try:
            await self._crawl(root)
        except LoginLost as lost:
            error = str(lost)
        if len(self._frontier) >= MOST_KNOWN:
            self._notes.append(f"The site has over {MOST_KNOWN:,} pages, and only so many were counted.")
        dead = {
            scenario: {href: page.address for href, at in own.items() if (page := self._dead_page(at))}
            for scenario, own in self._links.items()
        }
        return Crawled(self._masked(self._frontier.record(root, self._notes)), dead, error)

    async def _crawl(self, root: str) -> None:
        given = self._session.plan.scenarios
        self._robots = await listings.robots_of(self._fetcher)
        if not listings.is_loopback(self._fetcher.origin):
            self._fetcher.delay = self._robots.crawl_delay(listings.AGENT) or 0
        is_storybook = await self._add_stories(root)
        has_no_start = is_storybook or bool(self._files and not self._file_of("/") and self._start == "/")
        if has_no_start:  # a Storybook's start page is its own interface
            given = tuple(each for each in given if each != self._home)
        if self._login:
            await self._login.begin(self._start)
        for old in self._plan.baseline.with_status("skipped") if self._plan.baseline else ():
            if old.reason == LOGS_OUT:
                self._frontier.add(old.address).close("skipped", LOGS_OUT)
        await self._measure_given(given)
        if self._login and self._frontier.measured:
            await self._login.was_lost()
        await self._measure_baseline(root)
        if self._plan.searches and (self._frontier.measured or has_no_start):
            if not is_storybook:
                await self._add_listed(root)
            await self._search()
        await self._check_links()

    async def _find_start(self) -> None:
        """The site is where its address leads: on https, with or without ``www``, and in a folder with its slash."""
        for _ in range(MOST_REDIRECTS):
            target = (await self._fetcher.page(self._start.partition("#")[0])).redirect
            origin = origin_of(target)
            ours, theirs = (host_of(each).removeprefix("www.") for each in (self._fetcher.origin, target))
            address = addresses.address_of(target, origin) or ""
            is_same_page = identity(address) == identity(self._start.partition("#")[0])
            if ours != theirs or not is_same_page:
                break
            if origin != (former := self._fetcher.origin):
                try:
                    await self._fetcher.move_to(origin)
                except Error:  # measuring the start page says why
                    return await self._fetcher.move_to(former)
            self._start = address + "".join(self._start.partition("#")[1:])
        return None

    async def _add_stories(self, root: str) -> bool:
        if not self._allows(f"{root}index.json"):
            return False
        stories, components = await listings.stories_of(self._fetcher, root), dict[str, Template]()
        for order, (address, story) in enumerate(stories.items()):
            page = self._frontier.add(address)
            page.fetched, page.kind, page.scenario = True, "component", story.id
            page.template = components.setdefault(story.title, Template(story.title))
            page.rank = (False, order), address
            if self._plan.leaves_out(address) and self._plan.leaves_out(f"/{story.title}"):
                page.close("skipped", LEFT_OUT)
        return bool(stories)

    async def _measure_given(self, scenarios: Sequence[Scenario]) -> None:
        self._names.update(each.name for each in scenarios)
        await self._measurer.measure(scenarios)
        pages = [(each, self._frontier.add(address)) for each in scenarios if (address := self._address_of(each))]
        for scenario, page in pages:
            if page.status == "measured":
                continue
            if surveys := self._measurer.surveys.get(scenario.name):
                page.scenario = scenario.name
                page.close("measured")
                self._count(page, surveys[0])
            else:
                page.close("failed", "The run's errors say why.")
        for scenario, page in pages:
            self._add_links(self._measurer.surveys.pop(scenario.name, ()), page)

    async def _measure_baseline(self, root: str) -> None:
        if (baseline := self._plan.baseline) is None:
            return
        pages = []
        for old in baseline.with_status("measured"):
            moved = root + old.address.removeprefix(baseline.root) if old.address.startswith(baseline.root) else None
            address = addresses.address_of(self._fetcher.origin + (moved or old.address), self._fetcher.origin)
            if address and old.scenario not in self._names:
                page = self._add(address, "the baseline", Verdict(vouches=True))
                if page.status is None:
                    page.scenario, page.kind = old.scenario, old.kind
                    pages.append(page)
        for page in pages:
            if page.status is None and not page.fetched:
                await self._fetch(page, follows=False)
            if page.status is None:
                await self._measure(page, whatever_the_limits=True)

    async def _add_listed(self, root: str) -> None:
        self._add(self._start)
        listed = await listings.sitemap_pages(self._fetcher, root, self._robots, self._allows, self._notes)
        together = PageLinks("/", ((address, Link("", place="menu")) for address in listed))
        for each in together.links:
            self._add(each.address, listed[each.address], together.verdict(each))
        for address in (*self._files, *(self._address_at(each) for each in self._plan.exact_addresses)):
            self._add(address)

    async def _search(self) -> None:
        while True:
            while pages := self._frontier.to_fetch():
                for each in pages:
                    if each.status is None and not each.fetched:
                        await self._fetch(each)
            if (page := self._frontier.to_measure()) is None:
                return
            await self._measure(page)

    async def _check_links(self) -> None:
        """A folder's files need no asking."""
        linked = (self._frontier.get(address) for own in self._links.values() for address in own.values())
        pages = [each for each in dict.fromkeys(linked) if each and not each.status and not each.fetched]
        for page in [each for each in pages if not self._file_of(each.address)][:MOST_LINK_CHECKS]:
            if page.status is None and not page.fetched:
                await self._fetch(page, reads=False)

    def _dead_page(self, address: str) -> Page | None:
        return page if (page := self._frontier.get(address)) and page.status == "dead" else None

    def _add(
        self,
        address: str,
        holder: str = "",
        verdict: Verdict | None = None,
        link: Link | None = None,
        *,
        listed: bool = True,
    ) -> Page:
        """One link that looks harmful closes a page, wherever else it is listed. A doubt can be lifted."""
        address = self._without_base(address)
        page = self._frontier.add(plain := addresses.without_session(address), holder, listed=listed)
        page.had_session |= plain != address
        verdict = verdict or judge_alone(plain)
        page.is_vouched_for |= verdict.vouches
        if (page.status is None or page.reason == MAY_ACT) and page.kind != "component":
            reason = self._why_skipped(plain, Verdict() if page.fetched else verdict, link)
            if reason == DOWNLOADS and addresses.is_file(plain) and self._files and not self._file_of(plain):
                page.close("dead", NO_FILE)
            elif reason and not (reason == MAY_ACT and page.is_vouched_for):
                page.close("skipped", reason)
            elif page.is_vouched_for:
                page.status, page.reason = None, ""
        return page

    def _why_skipped(self, address: str, verdict: Verdict, link: Link | None) -> str:
        """A folder has no actions, unless its scripts route the address and have a login to act with."""
        file = self._file_of(address) if "#" not in address else None
        is_own_page = file is not None and addresses.is_html_file(f"/{file.name}")
        reason = why_never_followed(address, link)
        if (reason and not (is_own_page and reason == DOWNLOADS)) or self._without_secrets(address) != address:
            return reason or HAS_SECRET
        is_harmless = is_own_page or bool(self._folder and not self._login) or identity(address) in self._exact
        return LEFT_OUT if self._plan.leaves_out(address) else "" if is_harmless else verdict.reason

    def _address_at(self, path: str) -> str:
        return addresses.address_of(self._fetcher.origin + path, self._fetcher.origin) or "/"

    def _without_base(self, address: str) -> str:
        return self._folder.without_base(address) if self._folder else address

    def _file_of(self, address: str) -> Path | None:
        return self._folder.find(unquote(urlsplit(address).path), is_navigation=False) if self._folder else None

    def _add_links(self, surveys: Iterable[Survey], holder: Page) -> None:
        """A story's links are examples, which lead nowhere. Without a search, only a folder's dead links are added."""
        if holder.kind == "component" or not (self._plan.searches or self._files):
            return
        is_measured = holder.status == "measured"
        own = self._links.setdefault(holder.scenario, {}) if is_measured else {}
        for links in dict.fromkeys(each.links for each in surveys):
            found = ((addresses.address_of(link.url, self._fetcher.origin), link) for link in links)
            on_page = PageLinks(holder.address, ((self._without_base(at), link) for at, link in found if at))
            for each in on_page.links:
                is_wanted = self._plan.searches or not self._file_of(each.address)
                if is_wanted and self._frontier.get(each.address) is not holder:
                    self._add(each.address, holder.address, on_page.verdict(each), each.link, listed=is_measured)
                    own[each.link.href] = each.address

    async def _fetch(self, page: Page, *, follows: bool = True, reads: bool = True) -> None:
        """A redirect is followed only to where a link would be. A hash route has no HTML of its own."""
        self._frontier.count_fetch(page)
        for _ in range(MOST_REDIRECTS):
            if not self._allows(page.address.partition("#")[0]):
                return page.close("skipped", FORBIDDEN)
            if "#" in page.address:
                return None
            if self._folder and not self._file_of(page.address):
                return await self._take_as_route(page)
            if (answer := await self._ask_for(page, styled=reads and not self._folder, is_known=not follows)) is None:
                return page.close("skipped", LOGS_OUT)
            if not answer.redirect:
                return self._read(page, answer, reads=reads)
            if (address := addresses.address_of(answer.redirect, self._fetcher.origin)) is None:
                return page.close("skipped", ELSEWHERE)
            if is_login_address(address, self._form_url) and not is_login_address(page.address, self._form_url):
                return page.close("skipped", NEEDS_LOGIN)
            if not follows:
                reason = why_never_followed(address) or judge_alone(address).reason
                return page.close("skipped", reason) if reason and identity(address) != identity(page.address) else None
            if (target := self._frontier.moved(page, addresses.without_session(address))) is not page:
                self._add(address, listed=False)
                if target.status or target.fetched:
                    return None
                page, target.fetched = target, True
        return page.close("failed", "It redirects without end.")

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
        is_route = self._files and self._file_of("/") and not addresses.is_html_file(page.address)
        html = (await self._fetcher.page("/")).survey if is_route else None
        if html and html.scripted and (html.is_shell or len(self._files) == 1):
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
        return self._add_links([html], page)

    def _is_for_other_base(self, page: Page, html: Survey) -> bool:
        """An error page shows at any depth, so its links and styles are absolute even where all others are relative."""
        if page.address != "/404.html" or not self._files:
            return False
        linked = {addresses.address_of(each.url, self._fetcher.origin) for each in html.links} - {page.address}
        files = [self._file_of(each) for each in linked if each]
        return bool(files) and not any(files)

    async def _measure(self, page: Page, *, whatever_the_limits: bool = False, again: bool = False) -> None:
        was_lost, template = False, page.template
        no_route = None if page.has_html or page.kind == "component" else await self._no_route(page)

        def is_wanted(shown: Survey) -> bool:
            is_duplicate = shown.fingerprint in self._measured and page.kind != "component"
            if shown.story_error:
                page.close("failed", f"The story shows an error: {shown.story_error}")
            elif origin_of(shown.url) != self._fetcher.origin:
                page.close("skipped", ELSEWHERE)
            elif not page.has_html and _is_not_found(page, shown, no_route):
                page.close("dead", NO_ROUTE)
            elif page.unchanged is not None and (is_duplicate or shown.fingerprint == page.unchanged):
                page.close("dead", NO_FILE)
            elif is_duplicate and not (whatever_the_limits or self._stands_alone(page, shown)):
                self._frontier.close_as_copy(page, self._measured[shown.fingerprint])
            elif page.template is None:
                self._frontier.sort_by_structure(page, shown.structure)
                if not (whatever_the_limits or self._frontier.has_room(page)):
                    page.close("skipped", ENOUGH)
            loaded.append(shown)
            return page.status is None

        async def is_kept() -> bool:
            nonlocal was_lost
            was_lost = bool(self._login and await self._login.was_lost())
            return not was_lost

        loaded: list[Survey] = []
        await self._fetcher.wait_turn()
        reason = await self._measurer.try_to_measure(scenario := self._scenario(page), is_wanted, is_kept)
        surveys = self._measurer.surveys.pop(scenario.name, ())
        if was_lost and (page.has_html or whatever_the_limits) and not again:  # it was harmless, so the login ran out
            page.status, page.reason, page.template = None, "", template
            return await self._measure(page, whatever_the_limits=whatever_the_limits, again=True)
        if was_lost:
            page.close("skipped", LOGS_OUT)
        if page.status is None:
            page.close("failed", reason) if reason else page.close("measured")
            page.is_broken = bool(reason and reason.startswith(_SHOWS_NO_PAGE))
        if page.status == "measured":
            self._names.add(scenario.name)
            self._count(page, loaded[0])
        else:
            self._frontier.count_rendering(page)
        if page.status == "measured" or page.reason == ENOUGH:
            self._add_links([*loaded, *surveys], page)
        return None

    async def _no_route(self, page: Page) -> Survey | None:
        """What a single-page app shows for a route that it does not have. Its server answers every address."""
        document, mark, route = page.address.partition("#")
        made_up = f"{document}#{route.partition('/')[0]}/" if mark else urljoin(self._start, ".")
        if made_up not in self._no_routes:
            nowhere = self._scenario(Page(made_up + NO_SUCH_PAGE))
            self._no_routes[made_up] = await self._measurer.look_at(nowhere)
        return self._no_routes[made_up]

    def _stands_alone(self, page: Page, shown: Survey) -> bool:
        """Two paths that a server draws are two pages, even while they say the same. The start page has other names."""
        is_start = identity(self._measured[shown.fingerprint].address) == identity(self._start)
        return page.has_html and not (is_start or self._folder or "?" in page.address)

    def _count(self, page: Page, shown: Survey) -> None:
        if page.template is None:
            self._frontier.sort_by_structure(page, shown.structure)
        self._measured.setdefault(shown.fingerprint, page)
        if (landed := addresses.address_of(shown.url, self._fetcher.origin)) is None:
            self._notes.append(f"{page.address} leads to {host_of(shown.url)}. To crawl that site, give its address.")
        elif (twin := self._frontier.add(self._without_base(landed))).status is None and not twin.scenario:
            twin.close("skipped", DUPLICATE)
        self._frontier.count_rendering(page)

    def _scenario(self, page: Page) -> Scenario:
        """It hides and ignores what the config does on every page."""
        page.scenario = page_name(page.address, self._names, page.scenario)
        is_moved = self._fetcher.origin != origin_of(self._session.addresses[self._home.source])
        path = self._fetcher.origin * is_moved + page.address
        return replace(self._home, name=page.scenario, path=path, kind=page.kind)

    def _address_of(self, scenario: Scenario) -> str | None:
        given = origin_of(self._session.addresses[scenario.source])
        address = addresses.address_of(self._session.url_of(scenario), given)
        return address and self._without_base(address)

    def _allows(self, address: str) -> bool:
        origin = self._fetcher.origin
        return listings.is_loopback(origin) or bool(self._robots.can_fetch(origin + address, listings.AGENT))

    def _without_secrets(self, address: str) -> str:
        """A step such as ``admin`` that is also someone's password is a coincidence."""
        mask = self._session.secrets.mask
        return "/".join(step if reads_as_words(step) else mask(step) for step in address.split("/"))

    def _masked(self, found: Crawl) -> Crawl:
        def public(address: str) -> str:
            return self._without_secrets(without_tokens(address.partition("?")[0]) if tokens_in(address) else address)

        mask = self._session.secrets.mask
        pages = (
            replace(
                each,
                address=public(each.address),
                template=self._without_secrets(each.template),
                reason=mask(each.reason),
                linked_from=tuple(map(public, each.linked_from)),
            )
            for each in found.pages
        )
        return replace(found, root=public(found.root), notes=tuple(map(mask, found.notes)), pages=tuple(pages))
