"""All that measuring one scenario gives, in a form that can be stored and sent."""

import hashlib
from collections.abc import Mapping
from typing import Any, TypeVar

import msgspec
from msgspec import Struct, field

from uxgauge.capture.secrets import Secrets
from uxgauge.capture.web.browser.fetched import Asked
from uxgauge.capture.web.crawl.survey import Survey
from uxgauge.model.keyboard import Target
from uxgauge.runfolder import RunFolder, StoredCell

R = TypeVar("R", bound=Struct)
Files = Mapping[str, bytes]
"""By their paths in the run folder."""
ANY_PORT = "http://folder.invalid"
"""Stands for the origin of a folder that we serve, whose port differs in each process."""


class PageFacts(Struct, frozen=True, kw_only=True):
    cells: tuple[StoredCell, ...] = ()
    reasons: dict[str, str] = field(default_factory=dict)
    """Why each of the other cells could not be measured, by its id."""
    unreachable: str = ""
    """Why the page is not worth loading again."""
    files: tuple[str, ...] = ()
    console: list[dict[str, Any]] = field(default_factory=list)
    loaded: Survey | None = None
    """Of a page that a crawl has found, as it first loaded."""
    surveys: tuple[Survey, ...] = ()
    """Of each cell, once all of the page was there."""
    links: dict[str, list[Target]] = field(default_factory=dict)
    """In a crawl, by their ``href``."""
    has_dark_theme: bool = False
    held_back: int = 0
    shared: dict[str, bool] = field(default_factory=dict)
    """For each of its controls that pages share, whether this page tried it."""
    asked: tuple[Asked, ...] | None = None
    """All that it got from servers. None where that is in doubt."""

    def follows(self, claimed: Mapping[str, str]) -> bool:
        """Whether it tried just those shared controls that the pages before it have left."""
        return all(is_own != (name in claimed) for name, is_own in self.shared.items())

    def read_files(self, folder: RunFolder) -> Files:
        return {path: folder.read(path) for path in self.files}


def moved(record: R, origin: str, to: str) -> R:
    """As if its folder had been served from another origin. An empty one is that of a site which we do not serve."""
    if origin == to or not origin:
        return record
    return msgspec.json.decode(msgspec.json.encode(record).replace(origin.encode(), to.encode()), type=type(record))


def shows_secret(files: Files, secrets: Secrets) -> bool:
    """Whether files from elsewhere hold a secret that was not known there."""
    return any(secrets.are_in(data.decode(errors="replace")) for path, data in files.items() if path.endswith(".json"))


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:32]
