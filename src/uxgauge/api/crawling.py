"""From flags and a baseline to the plan of a crawl, and from a finished crawl to the plan of its pages."""

from collections.abc import Sequence
from urllib.parse import urljoin

from msgspec.structs import replace

from uxgauge.config.crawl import CrawlPlan
from uxgauge.config.plan import MOST_CELLS, Plan
from uxgauge.model.crawl import Crawl
from uxgauge.model.errors import InputError
from uxgauge.model.urls import origin_of


def with_crawl(
    plan: Plan, crawl: bool | None, max_pages: int | None, include: Sequence[str], exclude: Sequence[str]
) -> Plan:
    """A limit or a pattern asks for a crawl too. Exclusions add to the config's, since those may prevent harm."""
    is_limited = max_pages is not None or bool(include or exclude)
    if crawl is False and is_limited:
        raise InputError("--max-pages, --include and --exclude are for a crawl, so they do not go with --no-crawl.")
    if crawl is False or not (crawl or is_limited or plan.crawl):
        return replace(plan, crawl=None)
    own = plan.crawl or CrawlPlan()
    settings = CrawlPlan(
        max_pages=own.max_pages if max_pages is None else max_pages,
        per_template=own.per_template,
        include=_patterns(include) or own.include,
        exclude=own.exclude + _patterns(exclude),
    )
    if plan.native:
        raise InputError("Only a web site can be crawled.")
    if not _is_one_site(plan):
        raise InputError("A crawl covers one site. Give one folder or file, or URLs of one origin.")
    if (cells := settings.max_pages * len(plan.setups)) > MOST_CELLS:
        raise InputError(
            f"{settings.max_pages:,} pages would make {cells:,} cells, and the limit is {MOST_CELLS:,}. "
            "Give fewer devices, or a lower --max-pages."
        )
    return replace(plan, crawl=settings)


def with_baseline(plan: Plan, baseline: Crawl | None) -> Plan:
    """A crawled baseline's pages are measured again, even by a run that looks for no others."""
    if baseline is None or plan.native or not _is_one_site(plan):
        return plan
    return replace(plan, crawl=replace(plan.crawl or CrawlPlan(searches=False), baseline=baseline))


def with_pages_of(plan: Plan, crawl: Crawl | None, measured: Sequence[str]) -> Plan:
    """The plan that captures the ``measured`` scenarios of a finished run again, without crawling."""
    if crawl is None:
        return replace(plan, crawl=None)
    home, given = plan.home or plan.scenarios[0], {each.name: each for each in plan.scenarios}
    found = {
        each.scenario: replace(home, name=each.scenario, path=each.address, kind=each.kind)
        for each in crawl.with_status("measured")
        if each.address.startswith("/") and origin_of(urljoin("http://site", each.address)) == "http://site"
    }
    known = found | given
    return replace(plan, crawl=None, scenarios=tuple(known[name] for name in dict.fromkeys(measured) if name in known))


def _patterns(given: Sequence[str]) -> tuple[str, ...]:
    return (given,) if isinstance(given, str) else tuple(given)


def _is_one_site(plan: Plan) -> bool:
    sources = (each.source for each in plan.scenarios)
    return len({origin_of(each) if isinstance(each, str) else each for each in sources}) == 1
