"""Crawls one site: decides in which order its pages are explored, and has the chosen ones measured."""

import re
from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from typing import Protocol
from urllib.parse import urljoin, urlsplit

from msgspec import Struct
from msgspec.structs import replace
from playwright.async_api import Error

from uxgauge.capture.web.crawl import listings
from uxgauge.capture.web.crawl.explorer import ELSEWHERE, LOGS_OUT, NO_FILE, Explorer
from uxgauge.capture.web.crawl.fetcher import MOST_REDIRECTS, Fetcher, open_fetcher
from uxgauge.capture.web.crawl.frontier import DUPLICATE, ENOUGH, MOST_KNOWN, Frontier, Page, Template
from uxgauge.capture.web.crawl.links import (
    PageLinks,
    Verdict,
)
from uxgauge.capture.web.crawl.login_watch import LoginLost, LoginWatch
from uxgauge.capture.web.crawl.scope import LEFT_OUT, Scope
from uxgauge.capture.web.crawl.survey import Link, Survey
from uxgauge.capture.web.loading.scenario_setup import LoginState
from uxgauge.capture.web.loading.visit import CaptureSession
from uxgauge.config.crawl import CrawlPlan
from uxgauge.config.names import page_name
from uxgauge.config.plan import MOST_CELLS, Scenario
from uxgauge.model import addresses
from uxgauge.model.addresses import identity
from uxgauge.model.crawl import Crawl
from uxgauge.model.errors import BLANK, ERROR_SCREEN, InputError
from uxgauge.model.urls import host_of, is_loopback, origin_of

NO_ROUTE = "The app shows its screen for a page that it does not have."
NO_SUCH_PAGE = "uxgauge-no-such-page"
_SHOWS_NO_PAGE = (BLANK, ERROR_SCREEN)


class Measurer(Protocol):
    """What a crawl needs of the driver."""

    expect: Callable[[int], None]
    """Hears how many pages are known to be left."""
    looks_ahead: bool
    """Whether it has workers for the pages that are likely to come next."""

    def surveys_of(self, scenario: Scenario) -> Sequence[Survey]:
        """One for each cell of a page that is in the run."""

    async def measure(self, scenarios: Sequence[Scenario]) -> None:
        """A cell that cannot be measured leaves the run without a reward."""

    async def try_to_measure(
        self,
        scenario: Scenario,
        likely: Sequence[Scenario],
        is_wanted: Callable[[Survey], bool],
        is_kept: Callable[[], Awaitable[bool]],
    ) -> str | None:
        """Keeps all of its cells or none, and returns why not. The ``likely`` pages may be loaded meanwhile.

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
        login, login_url = session.plan.login, ""
        self._frontier, self._login = Frontier(plan), None
        self._scope = Scope(home.source, plan, fetcher, session.secrets, login is not None, session.plan.within)
        self._start = self._address_of(home) or "/"
        self._names: set[str] = set()
        self._measured: dict[int, Page] = {}
        """By their fingerprints."""
        self._notes: list[str] = []
        self._no_routes: dict[str, Survey | None] = {}
        self._finds_more = False
        """The last page was new. Beyond a baseline most are not, which one look tells sooner than a worker does."""
        if login:
            login_url = session.url_of(login.form) * bool(login.form.path)
            render_start = partial(measurer.look_at, session.plan.scenarios[0])
            self._login = LoginWatch(fetcher, login_url, render_start, measurer.log_in_again)
        self._explorer = Explorer(self._scope, self._frontier, fetcher, self._login, login_url, plan.searches)

    async def run(self) -> Crawled:
        await self._find_start()
        root, error = urlsplit(urljoin(self._start, ".")).path, ""
        try:
            await self._crawl(root)
        except LoginLost as lost:
            error = str(lost)
        if len(self._frontier) >= MOST_KNOWN:
            self._notes.append(f"The site has over {MOST_KNOWN:,} pages, and only so many were counted.")
        return Crawled(self._scope.masked(self._frontier.record(root, self._notes)), self._explorer.dead_links(), error)

    async def _crawl(self, root: str) -> None:
        given = self._session.plan.scenarios
        self._scope.robots = await listings.robots_of(self._fetcher)
        if not is_loopback(self._fetcher.origin):
            self._fetcher.delay = self._scope.robots.crawl_delay(listings.AGENT) or 0
        is_storybook = await self._add_stories(root)
        has_no_start = is_storybook or bool(self._scope.files and not self._scope.file_of("/") and self._start == "/")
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
        await self._explorer.check_links()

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
        if not self._scope.allows(f"{root}index.json"):
            return False
        stories, components = await listings.stories_of(self._fetcher, root), dict[str, Template]()
        for order, (address, story) in enumerate(stories.items()):
            page = self._frontier.add(address)
            page.fetched, page.kind, page.scenario = True, "component", story.id
            page.template = components.setdefault(story.title, Template(story.title))
            page.rank = (False, order), address
            if self._plan.leaves_out(address) and self._plan.leaves_out(f"/{story.title}"):
                page.close("skipped", LEFT_OUT)
        if stories and self._plan.searches:
            plan = self._session.plan
            pages = self._frontier.make_room_for_stories(sum(each != self._home for each in plan.scenarios))
            if (cells := pages * len(plan.setups)) > MOST_CELLS:
                raise InputError(
                    f"The Storybook's {pages:,} stories would make {cells:,} cells, and the limit is {MOST_CELLS:,}. "
                    "Give fewer devices, or split it into runs with --include, or take a sample with --max-pages."
                )
        return bool(stories)

    async def _measure_given(self, scenarios: Sequence[Scenario]) -> None:
        self._names.update(each.name for each in scenarios)
        self._measurer.expect(max(len(scenarios), self._plan.baseline.measured if self._plan.baseline else 0))
        await self._measurer.measure(scenarios)
        pages = [(each, self._frontier.add(address)) for each in scenarios if (address := self._address_of(each))]
        for scenario, page in pages:
            if page.status == "measured":
                continue
            if surveys := self._measurer.surveys_of(scenario):
                page.scenario = scenario.name
                page.close("measured")
                self._count(page, surveys[0])
            else:
                page.close("failed", "The run's errors say why.")
        for scenario, page in pages:
            self._explorer.add_links(self._measurer.surveys_of(scenario), page)

    async def _measure_baseline(self, root: str) -> None:
        if (baseline := self._plan.baseline) is None:
            return
        pages = []
        for old in baseline.with_status("measured"):
            moved = root + old.address.removeprefix(baseline.root) if old.address.startswith(baseline.root) else None
            address = addresses.address_of(self._fetcher.origin + (moved or old.address), self._fetcher.origin)
            if address and old.scenario not in self._names:
                page = self._explorer.add(address, "the baseline", Verdict(vouches=True))
                if page.status is None:
                    page.scenario, page.kind = old.scenario, old.kind
                    pages.append(page)
        for page in pages:
            if page.status is None and not page.fetched:
                await self._explorer.fetch(page, follows=False)
        while pages := [each for each in pages if each.status is None]:
            await self._measure(pages, whatever_the_limits=True)

    async def _add_listed(self, root: str) -> None:
        self._explorer.add(self._start)
        listed = await listings.sitemap_pages(self._fetcher, root, self._scope.robots, self._scope.allows, self._notes)
        together = PageLinks("/", ((address, Link("", place="menu")) for address in listed))
        for each in together.links:
            self._explorer.add(each.address, listed[each.address], together.verdict(each))
        named = (self._scope.address_of(self._fetcher.origin + each) or "/" for each in self._plan.exact_addresses)
        for address in (*self._scope.files, *named):
            self._explorer.add(address)

    async def _search(self) -> None:
        while True:
            while pages := self._frontier.to_fetch():
                for each in pages:
                    if each.status is None and not each.fetched:
                        await self._explorer.fetch(each)
            if not (due := self._frontier.to_measure()):
                return
            await self._measure(due)

    async def _measure(self, due: Sequence[Page], *, whatever_the_limits: bool = False, again: bool = False) -> None:
        """Measures the first of the pages."""
        self._measurer.expect(len(due))
        page, was_lost, template = due[0], False, due[0].template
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
        scenario = self._scenario(page)
        page.scenario = scenario.name
        is_alone = self._is_gentle or not self._measurer.looks_ahead
        is_promising = whatever_the_limits or self._finds_more or self._plan.baseline is None
        likely = list(map(self._scenario, due[1:])) if is_promising and not is_alone else []
        reason = await self._measurer.try_to_measure(scenario, likely, is_wanted, is_kept)
        surveys = self._measurer.surveys_of(scenario)
        # A harmless page means that the login ran out. And a page that was loaded ahead may have ended it.
        if was_lost and (not is_alone or ((page.has_html or whatever_the_limits) and not again)):
            page.status, page.reason, page.template = None, "", template
            return await self._measure(due, whatever_the_limits=whatever_the_limits, again=is_alone)
        if was_lost:
            page.close("skipped", LOGS_OUT)
        if page.status is None:
            page.close("failed", reason) if reason else page.close("measured")
            page.is_broken = bool(reason and reason.startswith(_SHOWS_NO_PAGE))
        self._finds_more = page.status == "measured" and not whatever_the_limits
        if page.status == "measured":
            self._names.add(scenario.name)
            self._count(page, loaded[0])
        else:
            self._frontier.count_rendering(page)
        if page.status == "measured" or page.reason == ENOUGH:
            self._explorer.add_links([*loaded, *surveys], page)
        return None

    @property
    def _is_gentle(self) -> bool:
        """A site that asks for a delay gets one page at a time. So does one that has once lost its login."""
        return bool(self._fetcher.delay or (self._login and self._login.logins))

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
        return page.has_html and not (is_start or self._scope.folder or "?" in page.address)

    def _count(self, page: Page, shown: Survey) -> None:
        if page.template is None:
            self._frontier.sort_by_structure(page, shown.structure)
        self._measured.setdefault(shown.fingerprint, page)
        if (landed := self._scope.address_of(shown.url)) is None:
            self._notes.append(f"{page.address} leads to {host_of(shown.url)}. To crawl that site, give its address.")
        elif (twin := self._frontier.add(self._scope.without_base(landed))).status is None and not twin.scenario:
            twin.close("skipped", DUPLICATE)
        self._frontier.count_rendering(page)

    def _scenario(self, page: Page) -> Scenario:
        """It hides and ignores what the config does on every page."""
        name = page_name(page.address, self._names, page.scenario)
        is_moved = self._fetcher.origin != origin_of(self._session.addresses[self._home.source])
        path = self._fetcher.origin * is_moved + page.address
        return replace(self._home, name=name, path=path, kind=page.kind)

    def _address_of(self, scenario: Scenario) -> str | None:
        given = origin_of(self._session.addresses[scenario.source])
        address = addresses.address_of(self._session.url_of(scenario), given)
        return address and self._scope.without_base(address)
