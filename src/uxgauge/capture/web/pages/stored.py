"""A page's record in a run folder, by which a later run can take its facts in place of measuring it."""

from contextlib import suppress

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from uxgauge import runfolder
from uxgauge.capture.web.browser.fetched import has_plain_query
from uxgauge.capture.web.crawl.survey import Survey
from uxgauge.capture.web.loading.visit import CaptureSession
from uxgauge.capture.web.pages.facts import ANY_PORT, Files, PageFacts, digest, moved
from uxgauge.config.plan import Scenario, slug
from uxgauge.model.addresses import address_of
from uxgauge.model.errors import InputError
from uxgauge.model.sensitive import tokens_in
from uxgauge.model.urls import origin_of, without_credentials
from uxgauge.readers.run import read_sources
from uxgauge.readers.sources.project import Project
from uxgauge.runfolder import RunFolder


class Record(Struct, frozen=True):
    """Only the very code that wrote one ever uses it, so its form may change freely."""

    conditions: str
    facts: PageFacts
    files: dict[str, str]
    """The digest of each of the page's files."""
    sources: dict[str, str]
    """That of each source file that a defect names. One can change, and still build to the same bytes."""

    def files_in(self, folder: RunFolder) -> Files | None:
        """None if any is missing or has been changed."""
        with suppress(InputError):
            files = self.facts.read_files(folder)
            return files if {path: digest(data) for path, data in files.items()} == self.files else None
        return None

    def has_its_sources(self, project: Project | None) -> bool:
        return all(_digest_in(project, path) == own for path, own in self.sources.items())


def record_path(scenario: Scenario) -> str:
    return runfolder.page_record(slug(scenario.name))


def read_record(folder: RunFolder, scenario: Scenario) -> Record | None:
    with suppress(InputError, msgspec.MsgspecError):
        return msgspec.json.decode(folder.read(record_path(scenario)), type=Record)
    return None


def encoded_record(
    session: CaptureSession, scenario: Scenario, facts: PageFacts, files: Files, conditions: str
) -> bytes | None:
    """None where it would hold a secret. The page's files must be in the session's folder."""
    is_crawl = session.plan.crawl is not None
    surveys = tuple(_own_links(each, all_queries=is_crawl) for each in facts.surveys)
    loaded = facts.loaded and _own_links(facts.loaded, all_queries=is_crawl)
    seen = [*surveys, *filter(None, [loaded])]
    urls = [url for each in seen for url in (each.url, *(link.url for link in each.links))]
    if any(tokens_in(url) or without_credentials(url) != url or not (is_crawl or has_plain_query(url)) for url in urls):
        return None
    hrefs = {link.href for each in seen for link in each.links}
    links = session.secrets.masked({href: own for href, own in sorted(facts.links.items()) if href in hrefs})
    console = session.secrets.masked(facts.console, is_log=True)
    facts = replace(facts, surveys=surveys, loaded=loaded, links=links, console=console, held_back=0)
    named = {each.file for cell in facts.cells for each in read_sources(session.folder, cell).locations if each.file}
    record = Record(
        conditions,
        moved(facts, session.served_origin(scenario), ANY_PORT),
        {path: digest(data) for path, data in files.items()},
        {path: _digest_in(session.project, path) for path in named},
    )
    data = msgspec.json.encode(record, order="deterministic")
    return None if session.secrets.are_in(data.decode()) else data


def _own_links(survey: Survey, *, all_queries: bool) -> Survey:
    """A crawl stores its site's addresses anyway. Any other run only counts them."""
    own = (each for each in survey.links if address_of(each.url, origin_of(survey.url)))
    return replace(survey, links=tuple(each for each in own if all_queries or has_plain_query(each.url)))


def _digest_in(project: Project | None, path: str) -> str:
    file = project.file(path) if project else None
    return digest(file.text.encode(errors="replace")) if file else ""
