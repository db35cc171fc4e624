"""The run that a page is held to, so that it gains nothing by losing content."""

import math
from collections.abc import Iterable

from msgspec import Struct

from uxgauge.model.scores import CellScore, Defect

FORFEIT = 3.0
"""What is lost forfeits this many times the gains of its defects. Mending many at once yields more than their sum."""


class ReferenceCell(Struct, frozen=True):
    cell: CellScore
    cells: int
    """How many cells the reference has, among which its gains are shared."""

    def forfeits(self, lost: Iterable[Defect]) -> dict[str, float]:
        """For each lost item's defect, by id, the share of the reward that deleting its own defects would have won."""
        own = [each for result in self.cell.categories for each in result.defects if each.gain]
        found = {}
        for item in lost:
            gain = math.fsum(each.gain for each in own if _is_on(each, item))
            own = [each for each in own if not _is_on(each, item)]
            found[item.id] = FORFEIT * gain * self.cells / max(self.cell.reward, 1.0)
        return found


def _is_on(defect: Defect, item: Defect) -> bool:
    if defect.key == item.key or defect.locator == item.locator:
        return True
    if defect.state:
        return bool(item.state and defect.state.label.startswith(item.state.label))
    return bool(defect.box and item.box and max(defect.box.share_in(item.box), item.box.share_in(defect.box)) > 0.5)
