"""How many pages a run without a crawl saw and left out."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from uxgauge.capture.web.browser.server import Site
from uxgauge.capture.web.crawl.links import PageLinks, why_never_followed
from uxgauge.capture.web.crawl.listings import html_files
from uxgauge.capture.web.crawl.survey import Survey
from uxgauge.capture.web.loading.visit import CaptureSession
from uxgauge.model.addresses import address_of, identity
from uxgauge.model.urls import origin_of


def further_pages(session: CaptureSession, surveys: Mapping[str, Sequence[Survey]]) -> int:
    """Those that the measured pages link to, and a folder's HTML files. Nothing is fetched."""
    seen, measured = set[str](), set[str]()
    for scenario in session.plan.scenarios:
        source = scenario.source
        plain = Site(source, within=session.plan.within).without_base if isinstance(source, Path) else str
        for page in surveys.get(scenario.name, ()):
            origin = origin_of(page.url)
            own = (address_of(url, origin_of(url)) for url in (page.url, session.url_of(scenario)))
            measured.update(identity(plain(at)) for at in own if at)
            links = ((address_of(link.url, origin), link) for link in page.links)
            on_page = PageLinks(address_of(page.url, origin) or "/", ((at, link) for at, link in links if at))
            for each in on_page.links:
                may_act = on_page.verdict(each).reason and not isinstance(scenario.source, Path)
                if not (may_act or why_never_followed(each.address, each.link)):
                    seen.add(identity(plain(each.address)))
    for source in session.addresses if measured else ():
        if isinstance(source, Path) and source.is_dir():
            seen.update(identity(at) for at in html_files(source))
    return len(seen - measured)
