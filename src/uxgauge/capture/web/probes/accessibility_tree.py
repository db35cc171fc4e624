"""What assistive technology is told of the page."""

from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from uxgauge import runfolder
from uxgauge.capture.web.probes.probe import Phase, Probe, Subject
from uxgauge.readers.dom import ax
from uxgauge.runfolder import StoredCell


class AccessibilityTree(Struct, frozen=True):
    exposed: dict[int, ax.Accessible]
    """By the backend id of the DOM node."""
    outline: dict[str, Any]


async def _gather(subject: Subject) -> AccessibilityTree:
    trees = await subject.tab.accessibility_trees()
    return AccessibilityTree(ax.exposed_nodes(trees), ax.outline(trees))


def _keep(subject: Subject, tree: AccessibilityTree, cell: StoredCell) -> StoredCell:
    return replace(cell, tree=subject.write_json(f"{runfolder.SNAPSHOTS}/tree-{subject.stem}.json", tree.outline))


PROBE = Probe(phase=Phase.READS, gather=_gather, keep=_keep, holds_for="markup")
