"""The pages that a crawl knows of, their templates, and which to fetch or to measure next.

Every choice follows from the addresses and from what the site answered, so it is the same on every run.
"""

from collections import Counter, defaultdict
from dataclasses import dataclass, field

from uxgauge.capture.web.crawl.links import MAY_ACT
from uxgauge.config.crawl import CrawlPlan
from uxgauge.model import addresses
from uxgauge.model.addresses import depth, identity
from uxgauge.model.crawl import Crawl, CrawledPage, PageStatus
from uxgauge.model.screen import ScenarioKind
from uxgauge.model.urls import without_tokens
from uxgauge.model.wording import counted, shortened

MOST_KNOWN = 50_000
"""As many addresses as one sitemap may hold."""
MOST_LISTED, MOST_HOLDERS = 500, 5
ALIKE = 0.6
"""The share of their kinds of element that two pages of one template have in common."""
WIDGETS = frozenset({"form", "table", "canvas", "video"})
"""A page that has one of these is of another template than a page without."""
FETCHES_FIRST, FETCHES_A_PAGE = 40, 10
"""A crawl may fetch so many pages at its start, and so many more for each that it measures."""
MOST_IN_VAIN = 6
"""Of the pages of a section that are rendered and then not measured. After that, the section is taken as known."""
IDLE_AFTER = 2
"""A parameter makes no pages once so many of its values have changed nothing. One may just be its default."""

DUPLICATE = "It shows the same as a measured page."
ENOUGH = "Enough pages of its template were measured."
LIMIT = "The crawl reached its limit."


@dataclass(eq=False)
class Template:
    name: str
    structure: frozenset[str] = frozenset()
    measured: int = 0


@dataclass(eq=False)
class Page:
    address: str
    status: PageStatus | None = None
    """None while it is undecided."""
    reason: str = ""
    fetched: bool = False
    listed: bool = False
    """A measured page links to it, or the site lists it."""
    holders: list[str] = field(default_factory=list)
    is_vouched_for: bool = False
    """A link or a list shows that it is a page, and no action."""
    had_session: bool = False
    """Its link held a session's id, without which the server may not know it."""
    is_broken: bool = False
    has_html: bool = False
    """It was fetched, and its HTML shows what it is without any script."""
    template: Template | None = None
    scenario: str = ""
    kind: ScenarioKind = "content"
    unchanged: int | None = None
    """The fingerprint of its HTML, if a folder has no such file and answered with its start page."""

    def __post_init__(self) -> None:
        self.pattern, self.section = addresses.pattern(self.address), addresses.section(without_tokens(self.address))
        self.rank = depth(self.address), self.address

    def close(self, status: PageStatus, reason: str = "") -> None:
        self.status, self.reason = status, reason


class Frontier:
    def __init__(self, plan: CrawlPlan) -> None:
        self._plan = plan
        self._pages: dict[str, Page] = {}
        self._aliases: dict[str, Page] = {}
        self._templates: dict[str, list[Template]] = defaultdict(list)
        self._fetched, self._measured, self._in_vain = Counter[str](), Counter[str](), Counter[str]()
        """Each counts by the pattern and by the section of the address."""
        self._fetches = self._renderings = self.measured = 0
        self._idle = Counter[str]()
        """By a parameter's name, how many of its values changed nothing."""

    def __len__(self) -> int:
        return len(self._pages)

    def make_room_for_stories(self, given: int) -> int:
        """Returns how many pages will be measured at most. ``given`` counts the config's own scenarios."""
        self._plan = self._plan.for_stories(max(1, len(self._undecided()) + given))
        sizes = Counter(each.template for each in self._undecided())
        pages = given + sum(min(size, self._plan.per_template) for size in sizes.values())
        return min(pages, self._plan.max_pages)

    def get(self, address: str) -> Page | None:
        key = identity(self._without_idle(address))
        return self._pages.get(key) or self._aliases.get(key)

    def add(self, address: str, holder: str = "", *, listed: bool = True) -> Page:
        """The page, which is new or was known. Past the limit on addresses, a new one is forgotten again."""
        address = self._without_idle(address)
        page = self.get(address) or Page(address)
        if len(self._pages) < MOST_KNOWN and identity(address) not in self._aliases:
            self._pages[identity(address)] = page
        page.listed |= listed
        if holder and holder not in page.holders and len(page.holders) < MOST_HOLDERS:
            page.holders.append(holder)
        return page

    def moved(self, page: Page, address: str) -> Page:
        """The page that this one redirects to. The two count as one from now on."""
        old, target = identity(page.address), self.get(address)
        if target is page:
            page.address = address
            return page
        target = self.add(address, listed=page.listed)
        target.holders = list(dict.fromkeys([*target.holders, *page.holders]))[:MOST_HOLDERS]
        self._pages.pop(old, None)
        self._aliases[old] = target
        return target

    def close_as_copy(self, page: Page, original: Page) -> None:
        """A parameter that only scrolls, such as ``id`` in ``#/guide?id=setup``, is learnt from these."""
        page.close("skipped", DUPLICATE)
        bare, name = addresses.only_parameter(page.address)
        if name and self.get(bare) is original:
            self._idle[name] += 1
            for each in list(self._pages.values()):
                address = self._without_idle(each.address)
                if address != each.address and (each.status is None or each.reason == DUPLICATE):
                    self.moved(each, address)

    def _without_idle(self, address: str) -> str:
        bare, name = addresses.only_parameter(address)
        return bare if self._idle[name] >= IDLE_AFTER else address

    def sort_by_structure(self, page: Page, structure: frozenset[str]) -> None:
        """Gives the page the first template of its section that is like it, or a new one."""
        known = self._templates[page.section]
        page.template = next((each for each in known if _are_alike(each.structure, structure)), None)
        if page.template is None:
            known.append(Template(page.section + f" ({len(known) + 1})" * bool(known), structure))
            page.template = known[-1]

    def to_fetch(self) -> list[Page]:
        """As many as may be fetched now, from as many patterns as possible.

        What only unmeasured pages link to is fetched for a few addresses of a pattern, which ends a calendar.
        """
        left = FETCHES_FIRST + FETCHES_A_PAGE * min(self.measured, self._plan.max_pages) - self._fetches
        counts, ranked = self._fetched.copy(), list[tuple[int, int, int, Page]]()
        for page in sorted((each for each in self._undecided() if not each.fetched), key=lambda each: each.rank):
            if page.listed or counts[page.pattern] < self._plan.per_template:
                ranked.append((counts[page.pattern], counts[f"in {page.section}"], len(ranked), page))
                counts.update((page.pattern, f"in {page.section}"))
        return [each[-1] for each in sorted(ranked)[: max(left, 0)]]

    def count_fetch(self, page: Page) -> None:
        page.fetched = True
        self._fetches += 1
        self._fetched.update((page.pattern, f"in {page.section}"))

    def to_measure(self) -> list[Page]:
        """The page to measure next, and those that would follow it if it led to no others.

        One page of each template comes before a second of any. At one depth, larger sections come first.
        """
        if self._renderings >= 2 * self._plan.max_pages + MOST_IN_VAIN:
            return []
        sizes = Counter(each.section for each in self._pages.values())
        waiting = sorted(
            (each for each in self._undecided() if each.fetched and self.has_room(each)),
            key=lambda each: (
                each.rank[0][0],
                self._measured[f"in {each.section}"],
                each.rank[0],
                -sizes[each.section],
                not each.holders,
                each.address,
            ),
        )
        before, turns = Counter[Template | str](), dict[Page, int]()
        for page in waiting:
            kind = page.template or page.pattern
            turns[page] = before[kind] + (page.template.measured if page.template else self._measured[page.pattern])
            before[kind] += 1
        due = sorted((each for each in waiting if turns[each] < self._plan.per_template), key=turns.__getitem__)
        return due[: max(self._plan.max_pages - self.measured, 0)]

    def has_room(self, page: Page) -> bool:
        """Where only rendering would show the page's structure, its address must do."""
        if page.template:
            return page.template.measured < self._plan.per_template
        return self._measured[page.pattern] < self._plan.per_template and self._in_vain[page.section] < MOST_IN_VAIN

    def count_rendering(self, page: Page) -> None:
        self._renderings += 1
        if page.status != "measured":
            self._in_vain[page.section] += 1
            return
        self.measured += 1
        self._measured.update((page.pattern, f"in {page.section}"))
        if page.template:
            page.template.measured += 1

    def record(self, root: str, notes: list[str]) -> Crawl:
        if unchecked := sum(not each.fetched for each in self._undecided()):
            notes = [*notes, f"{counted(unchecked, 'skipped page')} could be dead: the crawl did not ask for them."]
        for page in self._undecided():
            page.close("skipped", LIMIT if self.has_room(page) else ENOUGH)
        cut = sum(each.kind == "component" and each.reason in (LIMIT, ENOUGH) for each in self._pages.values())
        if cut and self._plan.searches:
            notes = [f"The crawl's limits left out {cut} of the Storybook's stories.", *notes]
        pages: dict[PageStatus | None, list[Page]] = defaultdict(list)
        for page in sorted(self._pages.values(), key=lambda each: each.rank):
            if page.holders or page.status != "dead":  # a config's app.url need not be a page
                pages[page.status].append(page)
        if unsure := [each.address for each in pages["skipped"] if each.reason == MAY_ACT]:
            such_as = shortened(unsure[0], 80)
            notes = [
                f"The crawl skipped {counted(len(unsure), 'link')} that may change data, such as {such_as}.",
                *notes,
            ]
        listed = (*pages["measured"], *pages["failed"], *pages["dead"], *pages["skipped"][:MOST_LISTED])
        return Crawl(
            root=root,
            found=len(pages["measured"]) + len(pages["skipped"]) + len(pages["failed"]),
            measured=len(pages["measured"]),
            skipped=len(pages["skipped"]),
            failed=len(pages["failed"]),
            dead=len(pages["dead"]),
            skipped_because=dict(Counter(each.reason for each in pages["skipped"]).most_common()),
            searched=self._plan.searches,
            notes=tuple(notes),
            pages=tuple(map(_stored, listed)),
        )

    def _undecided(self) -> list[Page]:
        return [each for each in self._pages.values() if each.status is None]


def _are_alike(one: frozenset[str], other: frozenset[str]) -> bool:
    widgets = [WIDGETS.intersection(kind.partition(".")[0] for kind in each) for each in (one, other)]
    return widgets[0] == widgets[1] and len(one & other) >= ALIKE * len(one | other)


def _stored(page: Page) -> CrawledPage:
    return CrawledPage(
        address=page.address,
        status=page.status or "skipped",
        scenario=page.scenario if page.status == "measured" else "",
        kind=page.kind,
        template=page.template.name if page.template else "",
        reason=page.reason,
        is_broken=page.is_broken,
        linked_from=tuple(page.holders) if page.status != "skipped" else (),
    )
