"""Links that lead nowhere."""

from msgspec import Struct

from uxgauge.model.keyboard import Target


class DeadLink(Struct, frozen=True):
    link: Target
    address: str
    """As the crawl lists it."""
