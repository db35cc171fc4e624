"""Crawls one site: fetches its pages to learn their links and templates, and has the chosen ones measured."""

import re
from collections.abc import Callable, Iterable, Sequence
from http import HTTPStatus
from pathlib import Path
from typing import Protocol
from urllib.parse import unquote, urljoin, urlsplit

from msgspec.structs import replace
from playwright.async_api import Error

from uxgauge.capture.web.crawl import addresses, listings
from uxgauge.capture.web.crawl.fetcher import MOST_REDIRECTS, Answer, Fetcher, open_fetcher
from uxgauge.capture.web.crawl.frontier import DUPLICATE, ENOUGH, MOST_KNOWN, Frontier, Page, Template
from uxgauge.capture.web.server import Site
from uxgauge.capture.web.survey import Link, Survey
from uxgauge.capture.web.visit import CaptureSession
from uxgauge.config.crawl import CrawlPlan
from uxgauge.config.names import page_name
from uxgauge.config.plan import Scenario
from uxgauge.model.crawl import Crawl
from uxgauge.model.sensitive import reads_as_words
from uxgauge.model.urls import host_of, origin_of
from uxgauge.readers.robots import Robots

SHELL_TEXT = 200
"""HTML with scripts and fewer characters than this does not show what the page will look like."""

LEFT_OUT = "A pattern leaves it out."
FORBIDDEN = "robots.txt forbids it."
ELSEWHERE = "It leads to another site."
NO_FILE = "The folder has no such file."
OTHER_BASE = "It is built for the folder that the site is published in."
NEEDS_LOGIN = "It redirects to a login."
_LOGIN = re.compile(r"\b(?:log|sign)[-_]?in\b", re.IGNORECASE)


class Measurer(Protocol):
    """What a crawl needs of the driver."""

    surveys: dict[str, list[Survey]]
    """Of each cell, by its scenario's name."""

    async def measure(self, scenarios: Sequence[Scenario]) -> None:
        """A cell that cannot be measured leaves the run without a reward."""

    async def try_to_measure(self, scenario: Scenario, is_wanted: Callable[[Survey], bool]) -> str | None:
        """Keeps all of its cells or none, and returns why not. ``is_wanted`` is asked once the page has loaded."""


async def crawl(session: CaptureSession, plan: CrawlPlan, measurer: Measurer) -> Crawl | None:
    """Measures the plan's own scenarios too. None where the site cannot be reached."""
    home = session.plan.home or session.plan.scenarios[0]
    async with open_fetcher(session, urljoin(session.addresses[home.source], home.path)) as fetcher:
        if fetcher:
            return await _Crawler(session, plan, measurer, fetcher, home).run()
    await measurer.measure(session.plan.scenarios)
    return None


def _is_shell(html: Survey) -> bool:
    return html.scripted and html.characters < SHELL_TEXT


class _Crawler:
    def __init__(
        self, session: CaptureSession, plan: CrawlPlan, measurer: Measurer, fetcher: Fetcher, home: Scenario
    ) -> None:
        self._session, self._plan, self._measurer, self._fetcher, self._home = session, plan, measurer, fetcher, home
        self._frontier, self._robots = Frontier(plan), Robots(b"")
        self._folder = Site(home.source) if isinstance(home.source, Path) else None
        self._start = self._address_of(home) or "/"
        is_folder = isinstance(home.source, Path) and home.source.is_dir()
        self._files = list(listings.html_files(Path(home.source))) if is_folder else []
        self._names: set[str] = set()
        self._html_seen: set[int] = set()
        self._measured: dict[int, Page] = {}
        """Both go by fingerprints."""
        self._notes: list[str] = []

    async def run(self) -> Crawl:
        await self._find_start()
        root, given = urlsplit(urljoin(self._start, ".")).path, self._session.plan.scenarios
        self._robots = await listings.robots_of(self._fetcher)
        self._fetcher.delay = 0 if listings.is_loopback(self._fetcher.origin) else self._robots.delay
        is_storybook = await self._add_stories(root)
        has_no_start = is_storybook or bool(self._files and not self._file_of("/") and self._start == "/")
        if has_no_start:  # a Storybook's start page is its own interface
            given = tuple(each for each in given if each != self._home)
        await self._measure_given(given)
        await self._measure_baseline(root)
        if self._plan.searches and (self._frontier.measured or has_no_start):
            if not is_storybook:
                await self._add_listed(root)
            await self._search()
        if len(self._frontier) >= MOST_KNOWN:
            self._notes.append(f"The site has over {MOST_KNOWN:,} pages, and only so many were counted.")
        return self._masked(self._frontier.record(root, self._notes))

    async def _find_start(self) -> None:
        """The site is where its address leads: on https, with or without ``www``, and in a folder with its slash."""
        for _ in range(MOST_REDIRECTS):
            target = (await self._fetcher.page(self._start.partition("#")[0])).redirect
            origin = origin_of(target)
            ours, theirs = (host_of(each).removeprefix("www.") for each in (self._fetcher.origin, target))
            address = addresses.address_of(target, origin) or ""
            is_same_page = addresses.identity(address) == addresses.identity(self._start.partition("#")[0])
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
                page = self._add(address, "the baseline")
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
        for address, sitemap in listed.items():
            self._add(address, sitemap)
        for address in self._files:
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

    def _add(self, address: str, holder: str = "", link: Link | None = None, *, listed: bool = True) -> Page:
        """One link that looks harmful closes a page, wherever else it is listed, unless it is a folder's own file."""
        page = self._frontier.add(address := self._without_base(address), holder, listed=listed)
        if page.status is None and page.kind != "component" and (reason := self._why_skipped(address, link)):
            is_file = reason == addresses.DOWNLOADS and addresses.is_file(address)
            if is_file and self._files and not self._file_of(address):
                page.close("dead", NO_FILE)
            else:
                page.close("skipped", reason)
        return page

    def _why_skipped(self, address: str, link: Link | None) -> str:
        if reason := addresses.why_not_followed(address, link):
            is_own_file = "#" not in address and self._file_of(address)
            if reason := addresses.why_not_followed(address) if is_own_file else reason:
                return reason
        if self._without_secrets(address) != address:
            return addresses.HAS_SECRET
        return LEFT_OUT if self._plan.leaves_out(address) else ""

    def _without_base(self, address: str) -> str:
        return self._folder.without_base(address) if self._folder else address

    def _file_of(self, address: str) -> Path | None:
        return self._folder.find(unquote(urlsplit(address).path), is_navigation=False) if self._folder else None

    def _add_links(self, surveys: Iterable[Survey], holder: Page) -> None:
        """A story's links are examples, which lead nowhere."""
        if self._plan.searches and holder.kind != "component":
            for link in dict.fromkeys(link for each in surveys for link in each.links):
                address = addresses.address_of(link.url, self._fetcher.origin)
                if address and self._frontier.get(self._without_base(address)) is not holder:
                    self._add(address, holder.address, link, listed=holder.status == "measured")

    async def _fetch(self, page: Page, *, follows: bool = True) -> None:
        """A redirect is followed only to where a link would be. A hash route has no HTML of its own."""
        self._frontier.count_fetch(page)
        for _ in range(MOST_REDIRECTS):
            if not self._allows(page.address.partition("#")[0]):
                return page.close("skipped", FORBIDDEN)
            if "#" in page.address:
                return None
            if self._folder and not self._file_of(page.address):
                return await self._take_as_route(page)
            answer = await self._fetcher.page(page.address)
            if not answer.redirect:
                return self._read(page, answer)
            if (address := addresses.address_of(answer.redirect, self._fetcher.origin)) is None:
                return page.close("skipped", ELSEWHERE)
            if _LOGIN.search(address) and not _LOGIN.search(page.address):
                return page.close("skipped", NEEDS_LOGIN)
            if not follows:
                reason = addresses.why_not_followed(address)
                return page.close("skipped", reason) if reason else None
            if (target := self._frontier.moved(page, address)) is not page:
                self._add(address, listed=False)
                if target.status or target.fetched:
                    return None
                page, target.fetched = target, True
        return page.close("failed", "It redirects without end.")

    async def _take_as_route(self, page: Page) -> None:
        """A folder answers with its start page where it has no file. That is a page only if a script routes it."""
        is_route = self._files and self._file_of("/") and not addresses.is_html_file(page.address)
        html = (await self._fetcher.page("/")).survey if is_route else None
        if html and html.scripted and (_is_shell(html) or len(self._files) == 1):
            page.unchanged = html.fingerprint if html.links else None
        else:
            page.close("dead", NO_FILE)

    def _read(self, page: Page, answer: Answer) -> None:
        if answer.status in (HTTPStatus.NOT_FOUND, HTTPStatus.GONE):
            return page.close("dead", f"It answered with HTTP {answer.status}.")
        if answer.error or answer.status >= HTTPStatus.BAD_REQUEST:
            return page.close("failed", answer.error or f"It answered with HTTP {answer.status}.")
        if (html := answer.survey) is None:
            return page.close("skipped", addresses.DOWNLOADS)
        if self._is_for_other_base(page, html):
            return page.close("skipped", OTHER_BASE)
        if not _is_shell(html) and html.fingerprint not in self._html_seen:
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

    async def _measure(self, page: Page, *, whatever_the_limits: bool = False) -> None:
        def is_wanted(shown: Survey) -> bool:
            is_duplicate = shown.fingerprint in self._measured and page.kind != "component"
            if shown.story_error:
                page.close("failed", f"The story shows an error: {shown.story_error}")
            elif origin_of(shown.url) != self._fetcher.origin:
                page.close("skipped", ELSEWHERE)
            elif page.unchanged is not None and (is_duplicate or shown.fingerprint == page.unchanged):
                page.close("dead", NO_FILE)
            elif is_duplicate and not whatever_the_limits:
                self._frontier.close_as_copy(page, self._measured[shown.fingerprint])
            elif page.template is None:
                self._frontier.sort_by_structure(page, shown.structure)
                if not (whatever_the_limits or self._frontier.has_room(page)):
                    page.close("skipped", ENOUGH)
            loaded.append(shown)
            return page.status is None

        loaded: list[Survey] = []
        await self._fetcher.wait_turn()
        reason = await self._measurer.try_to_measure(scenario := self._scenario(page), is_wanted)
        surveys = self._measurer.surveys.pop(scenario.name, ())
        if page.status is None:
            page.close("failed", reason) if reason else page.close("measured")
        if page.status == "measured":
            self._names.add(scenario.name)
            self._count(page, loaded[0])
        else:
            self._frontier.count_rendering(page)
        if page.status == "measured" or page.reason == ENOUGH:
            self._add_links([*loaded, *surveys], page)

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
        return replace(self._home, name=page.scenario, path=path, kind=page.kind, former_name=None)

    def _address_of(self, scenario: Scenario) -> str | None:
        given = origin_of(self._session.addresses[scenario.source])
        address = addresses.address_of(self._session.url_of(scenario), given)
        return address and self._without_base(address)

    def _allows(self, address: str) -> bool:
        return listings.is_loopback(self._fetcher.origin) or self._robots.allows(address)

    def _without_secrets(self, address: str) -> str:
        """A step such as ``admin`` that is also someone's password is a coincidence."""
        mask = self._session.secrets.mask
        return "/".join(step if reads_as_words(step) else mask(step) for step in address.split("/"))

    def _masked(self, found: Crawl) -> Crawl:
        def public(address: str) -> str:
            has_token = addresses.why_not_followed(address) == addresses.HAS_SECRET
            return self._without_secrets(address.partition("?")[0] if has_token else address)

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
