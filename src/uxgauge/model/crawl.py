"""What a crawl found, and what became of each page."""

from typing import Literal

from msgspec import Struct

from uxgauge.model.screen import ScenarioKind

PageStatus = Literal["measured", "failed", "dead", "skipped"]


class CrawledPage(Struct, frozen=True, kw_only=True, omit_defaults=True):
    address: str
    """Its path, query and hash route, without the origin."""
    status: PageStatus
    scenario: str = ""
    """The name of its cells, if it was measured."""
    kind: ScenarioKind = "content"
    template: str = ""
    """Equal for the pages of one template. It is empty where the page's structure was never seen."""
    reason: str = ""
    """Why it was not measured."""
    is_broken: bool = False
    """It failed by a fault of its own: it answers with a server's error, is blank, or shows an error screen."""
    linked_from: tuple[str, ...] = ()
    """The first pages that link to it. A skipped page has none."""


class Crawl(Struct, frozen=True, kw_only=True):
    root: str
    """The folder of the start page, by which another crawl finds the same pages under its own."""
    found: int
    """The measured, the skipped and the failed pages together. A dead link is no page."""
    measured: int
    skipped: int
    failed: int
    dead: int
    skipped_because: dict[str, int]
    searched: bool = True
    """False where the run only measured its baseline's pages again, and so says nothing of others."""
    notes: tuple[str, ...] = ()
    pages: tuple[CrawledPage, ...]
    """Of the skipped ones, only the first are listed."""

    def with_status(self, status: PageStatus) -> list[CrawledPage]:
        return [each for each in self.pages if each.status == status]


class Unmeasured(Struct, frozen=True):
    """What a run saw and did not measure."""

    pages: int = 0
    dark_theme: bool = False
