"""Keeps what the scorers gave for each cell, so that a later audit need not score an unchanged page again."""

from __future__ import annotations

import hashlib
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import TYPE_CHECKING

import msgspec

from uxgauge import runfolder
from uxgauge.config.plan import slug
from uxgauge.model.errors import InputError
from uxgauge.runfolder import RunFolder, StoredCell

if TYPE_CHECKING:
    from uxgauge.reward.aggregate import Scored
    from uxgauge.reward.discovery import Scorer


@dataclass(frozen=True)
class KeptScores:
    """For a run that this very process has captured. A page's record then stands for its files and for our code."""

    folder: RunFolder
    earlier: RunFolder | None

    def scored(self, cell: StoredCell, scorers: Sequence[Scorer], given: object, score: Callable[[], Scored]) -> Scored:
        """``given`` is all else that the scorers see. A user's own scorer may have changed, so then all run."""
        from uxgauge.reward.aggregate import Scored

        record = runfolder.page_record(slug(cell.cell.scenario))
        if not (self.folder.path(record).is_file() and all(each.is_built_in for each in scorers)):
            return score()
        inputs = msgspec.json.encode((cell, given, [(each.name, each.weight) for each in scorers]), order="sorted")
        name = hashlib.sha256(self.folder.read(record) + inputs).hexdigest()[:32]
        path, found = f"{runfolder.SCORES}/{name}.json", None
        with suppress(InputError, msgspec.MsgspecError):
            found = self.earlier and msgspec.json.decode(self.earlier.read(path), type=Scored)
        self.folder.write(path, msgspec.json.encode(found := found or score()))
        return found
