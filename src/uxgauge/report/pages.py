"""A crawl in words and as rows, which every format shows alike."""

from collections import defaultdict
from collections.abc import Iterable
from statistics import fmean

from msgspec import Struct

from uxgauge.model.crawl import Crawl, CrawledPage, Unmeasured
from uxgauge.model.scores import CellScore, Defect, Level, Reward
from uxgauge.model.wording import counted, in_words, one_line, shortened
from uxgauge.report.figures import by_level, defects_of

LONGEST_ADDRESS, MOST_NAMED = 200, 2


class PageRow(Struct, frozen=True):
    address: str
    scenario: str
    reward: float
    """The mean of its cells."""
    counts: dict[Level, int]
    """Of causes."""
    worst_cell: str


def addresses(report: Reward) -> dict[str, str]:
    """Of a crawl's pages, by their scenarios."""
    return {each.scenario: each.address for each in report.crawl.with_status("measured")} if report.crawl else {}


def page_rows(report: Reward) -> list[PageRow]:
    """The lowest first. There are none without a crawl."""
    if report.crawl is None:
        return []
    known = addresses(report)
    cells: dict[str, list[CellScore]] = defaultdict(list)
    for cell in report.cells:
        cells[cell.scenario].append(cell)
    waived = {each.id for each in report.defects if each.waived}
    rows = (
        PageRow(
            known.get(name, name),
            name,
            fmean(cell.reward for cell in own),
            _causes({d.id: d for cell in own for d in defects_of(cell) if d.id not in waived}.values()),
            min(own, key=lambda cell: cell.reward).id,
        )
        for name, own in cells.items()
    )
    return sorted(rows, key=lambda row: row.reward)


def _causes(defects: Iterable[Defect]) -> dict[Level, int]:
    return {level: len(causes) for level, causes in by_level(defects).items()}


def tally(crawl: Crawl) -> str:
    """Such as ``40 found, 12 measured, 28 skipped; 1 dead link``."""
    failed = f", {crawl.failed} could not be measured" * bool(crawl.failed)
    dead = f"; {counted(crawl.dead, 'dead link')}" * bool(crawl.dead)
    return f"{crawl.found} found, {crawl.measured} measured, {crawl.skipped} skipped{failed}{dead}"


def problems(crawl: Crawl) -> list[tuple[str, str]]:
    """A label and a sentence for each dead link, and for each page that could not be measured."""
    labelled = (("Dead link", crawl.with_status("dead")), ("Not measured", crawl.with_status("failed")))
    return [(label, _problem(page)) for label, pages in labelled for page in pages]


def _problem(page: CrawledPage) -> str:
    holders = [shortened(each, LONGEST_ADDRESS) for each in page.linked_from[:MOST_NAMED]]
    holders += ["more"] * (len(page.linked_from) > MOST_NAMED)
    where = f", linked from {in_words(holders)}" * bool(holders)
    return one_line(f"{shortened(page.address, LONGEST_ADDRESS)}{where}. {page.reason}")


def hint(unmeasured: Unmeasured, crawl: str = "--crawl", themes: str = "--theme light --theme dark") -> str:
    """Empty where the run saw nothing that it left out. The arguments say how to ask for each."""
    seen = [f"{counted(unmeasured.pages, 'more page')} (add {crawl})"] * bool(unmeasured.pages)
    seen += [f"a dark theme (add {themes})"] * unmeasured.dark_theme
    return f"This run did not measure {in_words(seen)}." if seen else ""
