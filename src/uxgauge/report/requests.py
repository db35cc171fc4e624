"""The requests for data that failed. Every report leads with them: without its data, a page may be another page."""

from uxgauge.model.scores import FAILED_REQUEST, Reward

MOST_REQUESTS = 3


def failed_requests(report: Reward) -> list[str]:
    said = [each.error for each in report.errors] + [note for cell in report.cells for note in cell.notes]
    said += [page.reason for page in report.crawl.pages] if report.crawl else []
    return list(dict.fromkeys(each.strip() for text in said for each in text.split(FAILED_REQUEST)[1:]))
