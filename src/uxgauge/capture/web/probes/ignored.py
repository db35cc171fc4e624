"""The elements that the config excludes. The artifact is the name of the attribute that marks them."""

from uxgauge.capture.web.page.scripts import Script
from uxgauge.capture.web.probes.probe import Phase, Probe, Subject, new_mark
from uxgauge.model.errors import InputError

_JS = Script.beside(__file__)


async def _gather(subject: Subject) -> str:
    """In a state it marks what has come since, with the same attribute."""
    mark = await subject.at_rest.get(PROBE) if subject.at_rest else new_mark()
    if subject.ignore:
        for invalid in filter(None, await subject.tab.in_every_frame(_JS, "markIgnored", mark, subject.ignore)):
            raise InputError(f"The config's {invalid!r}, under ignore, is not a valid CSS selector.")
    return mark


PROBE = Probe(phase=Phase.READS, gather=_gather, holds_for="markup")
