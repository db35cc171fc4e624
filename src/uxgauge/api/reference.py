"""The run that pages are held to, with ``reference=``."""

from collections.abc import Iterable, Mapping

from msgspec import Struct

from uxgauge.comparison.pairing import paired_cells, plain_counterparts
from uxgauge.model.errors import InputError
from uxgauge.model.scores import Amounts, CellScore
from uxgauge.model.screen import Cell
from uxgauge.model.wording import shortened
from uxgauge.reward.reference import ReferenceCell


class Reference(Struct, frozen=True):
    name: str
    cells: tuple[CellScore, ...]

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
