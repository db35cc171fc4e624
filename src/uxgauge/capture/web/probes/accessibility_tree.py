"""What assistive technology is told of the page."""

from typing import Any

from msgspec import Struct

from uxgauge.capture.web.probes.probe import Phase, Probe, Subject
from uxgauge.readers.dom import ax


class AccessibilityTree(Struct, frozen=True):
    exposed: dict[int, ax.Accessible]
    """By the backend id of the DOM node."""
    outline: dict[str, Any]


async def _gather(subject: Subject) -> AccessibilityTree:
    trees = await subject.tab.accessibility_trees()
    return AccessibilityTree(ax.exposed_nodes(trees), ax.outline(trees))


PROBE = Probe(phase=Phase.READS, gather=_gather)
