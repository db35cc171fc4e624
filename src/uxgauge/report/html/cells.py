"""One cell as the report shows it: all of its defects, and its pictures with their outlines."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

from uxgauge.model.geometry import Box
from uxgauge.model.scores import LEVELS, CellScore, Defect, Level
from uxgauge.report.causes import Cause
from uxgauge.report.figures import by_level, defects_of
from uxgauge.report.html.album import Picture, Pictures
from uxgauge.report.html.outlines import stacked
from uxgauge.report.html.screens import CellPictures, Spot


@dataclass
class Row:
    anchor: str
    defect: Defect
    spot: Spot | None
    outline: "Outline | None" = None

    @property
    def level(self) -> str:
        return "waived" if self.defect.waived else self.defect.level


@dataclass
class Outline:
    anchor: str
    box: Box
    rows: list[Row] = field(repr=False)
    """The defects of one place, the gravest first."""

    @property
    def arrow(self) -> list[tuple[float, float]]:
        """It takes the outline's place where all of them are about focus."""
        spots = [each.spot for each in self.rows if each.spot and each.spot.pointed]
        return spots[0].arrow if len(spots) == len(self.rows) else []


@dataclass(frozen=True)
class CellView:
    anchor: str
    cell: CellScore
    rows: dict[str, Row]
    """By the defect's id, in the order of the list."""
    shots: dict[Picture, list[Outline]]
    """The first screen, and each other picture that shows a defect."""
    opened: list[Picture]
    variants: list[Picture]

    @property
    def first(self) -> Picture | None:
        return next(iter(self.shots), None)

    @property
    def levels(self) -> Counter[str]:
        return Counter(row.level for row in self.rows.values())

    @cached_property
    def causes(self) -> dict[Level, list[Cause]]:
        return by_level(row.defect for row in self.rows.values())

    @property
    def rules(self) -> Counter[str]:
        return Counter(row.defect.rule for row in self.rows.values())


def cell_view(anchor: str, cell: CellScore, source: Pictures | None, ranks: Mapping[str, int]) -> CellView:
    """``ranks`` has the place of each defect's cause in the list of fixes."""
    pictures = CellPictures(source, cell) if source else None
    defects = sorted(
        defects_of(cell), key=lambda each: (bool(each.waived), LEVELS.index(each.level), ranks.get(each.id, 0))
    )
    rows = [
        Row(f"{anchor}-defect-{number}", each, pictures.of_defect(each) if pictures else None)
        for number, each in enumerate(defects, 1)
    ]
    placed: dict[Picture, list[tuple[Row, Box]]] = defaultdict(list)
    for row in rows:
        if row.spot:
            placed[row.spot.picture].append((row, row.spot.box))
    shots: dict[Picture, list[Outline]] = {pictures.first: []} if pictures else {}
    for picture in sorted(placed, key=lambda each: (each.own, each.box.y)):
        shots[picture] = []
        for box, members in stacked([box for _, box in placed[picture]], picture.box):
            own = [placed[picture][at][0] for at in members]
            shots[picture].append(outline := Outline(own[0].anchor.replace("-defect-", "-outline-"), box, own))
            for row in own:
                row.outline = outline
    opened, variants = (pictures.opened(), pictures.variants()) if pictures else ([], [])
    return CellView(anchor, cell, {row.defect.id: row for row in rows}, shots, opened, variants)
