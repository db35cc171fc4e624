"""The run that pages are held to, with ``reference=``."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec import Struct

from uxgauge import runfolder
from uxgauge.comparison.pairing import paired_cells, plain_counterparts
from uxgauge.config.targets import Target
from uxgauge.model.errors import InputError
from uxgauge.model.scores import LOST_CONTENT, Amounts, CellScore, Reward
from uxgauge.model.screen import Cell
from uxgauge.model.wording import shortened
from uxgauge.readers.run import read_reward
from uxgauge.reward.reference import ReferenceCell
from uxgauge.runfolder import RunFolder

if TYPE_CHECKING:
    from uxgauge.reward.discovery import Scorer


class Reference(Struct, frozen=True):
    name: str
    cells: tuple[CellScore, ...]

    @classmethod
    def of(cls, given: Referable | None, scorers: Sequence[Scorer]) -> Reference | None:
        """A run folder is scored in memory, so that one from any release will do, and is left as it is."""
        from uxgauge.api.results import evaluate

        if given is None or isinstance(given, Reference):
            return given
        if not any(rule.id == LOST_CONTENT for scorer in scorers for rule in scorer.rules):
            raise InputError("A reference needs the built-in content_safety, which a scorer of your own replaces.")
        if isinstance(given, Reward):
            name, report = "The reference", given
        else:
            name, path = f"The reference {given}", Path(given)
            root = path if path.is_file() else RunFolder.open(given).root
            is_bare = root.is_dir() and not runfolder.is_run(root) and (root / runfolder.REWARD).is_file()
            file = root / runfolder.REWARD if is_bare else root
            report = read_reward(file) if file.is_file() else evaluate(RunFolder(root), scorers)[0]
        if not report.cells:
            raise InputError(f"{name} has no cell that could be measured.")
        if any(cell.content is None for cell in report.cells):
            raise InputError(f"{name} does not record its content. Give its run folder, or make it again.")
        return cls(name, report.cells)

    def matched(
        self, cells: Iterable[Cell], files: Mapping[Cell, str | None] | None = None
    ) -> dict[str, ReferenceCell]:
        """The counterpart of each cell that has one, by the cell's id. They pair as in a comparison.

        What is left is held to its screen in the reference's locale and text size.
        """
        own = [_unscored(cell, (files or {}).get(cell)) for cell in cells]
        pairs = plain_counterparts(self.cells, own) + paired_cells(self.cells, own)  # the later ones count
        if own and not pairs:
            theirs = shortened(", ".join(cell.id for cell in self.cells), 200)
            raise InputError(
                f"{self.name} has no cell that matches {own[0].id} or any other of this run. It has {theirs}. "
                "Capture both on the same devices, with the same scenarios."
            )
        return {mine.id: ReferenceCell(theirs, len(self.cells)) for theirs, mine in pairs}


Referable = Target | Reward | Reference


def _unscored(cell: Cell, file: str | None) -> CellScore:
    return CellScore(
        id=cell.id,
        device=cell.device,
        scenario=cell.scenario,
        content_size=cell.content_size,
        theme=cell.theme,
        shot="",
        file=file,
        reward=0.0,
        amounts=Amounts(characters=0, controls=0),
        categories=(),
    )
