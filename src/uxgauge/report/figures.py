"""The figures and names that every format shows alike."""

import re
from collections import Counter
from collections.abc import Iterable

from uxgauge.model.scores import GROUPS, LEVELS, CellRef, CellScore, Defect, Level, Reward
from uxgauge.model.screen import Cell
from uxgauge.model.wording import counted, one_line

GOOD, FAIR = 90, 50
"""The values from which a score is shown in green and in amber."""


def group_means(report: Reward) -> dict[str, float | None]:
    """The weighted mean of each group by its letter; None where none of its scorers measured."""
    means: dict[str, float | None] = {}
    for letter in dict.fromkeys(each.category for cell in report.cells[:1] for each in cell.categories):
        members = [mean for mean in report.by_category.values() if mean.category == letter]
        weight = sum(mean.weight for mean in members)
        means[letter] = sum(mean.weight * mean.mean for mean in members) / weight if weight else None
    return means


def group_name(letter: str) -> str:
    return GROUPS.get(letter, one_line(letter))


def setup_name(cell: CellRef | Cell) -> str:
    extras = [name for name in (cell.content_size, cell.theme) if name not in ("default", "light")]
    return one_line(" ".join([cell.device, *extras]))


def cell_name(cell: CellRef) -> str:
    return f"{one_line(cell.scenario)} on {setup_name(cell)}"


def defects_of(cell: CellScore) -> list[Defect]:
    return [each for result in cell.categories for each in result.defects]


def level_counts(defects: Iterable[Defect]) -> dict[Level, int]:
    """Without what is waived."""
    counts = Counter(each.level for each in defects if not each.waived)
    return {level: counts[level] for level in LEVELS}


def level_count(level: Level, count: int) -> str:
    return counted(count, level) if level == "fault" else f"{count} {level}"


def level_summary(defects: Iterable[Defect]) -> str:
    """Such as ``2 broken, 14 faults, 0 advice``."""
    return ", ".join(level_count(level, count) for level, count in level_counts(defects).items())


def intact(share: float) -> str:
    """What is under 1 never reads as 1."""
    return f"{min(share, 0.99):.2f}" if share < 1 else "1"


def factors(score: Reward | CellScore) -> str:
    """The two figures whose product is the reward; nothing where that is the weighted mean itself."""
    if score.intact >= 1 or score.weighted_mean is None:
        return ""
    return f"weighted mean {score.weighted_mean:.1f}, intact {intact(score.intact)}"


def worst_cell(report: Reward) -> CellScore | None:
    return next((cell for cell in report.cells if report.worst_cell and cell.id == report.worst_cell.id), None)


def grade(value: float) -> str:
    return "good" if value >= GOOD else "fair" if value >= FAIR else "poor"


def gain(points: float) -> str:
    """Nothing where it would read as zero."""
    return f"{points:+.1f}" if round(points, 1) else ""


def sentence(message: str) -> str:
    """It keeps the case of a name that starts it, such as ``iPhone``, ``low-contrast`` or a cell's id."""
    return message[:1].upper() + message[1:] if re.match(r"[a-z]+[ ,]", message) else message
