"""The figures and names that every format shows alike."""

import re
from collections.abc import Iterable, Sequence

from uxgauge.model.scores import GROUPS, LEVELS, CellRef, CellScore, Defect, Level, Reward
from uxgauge.model.screen import Cell
from uxgauge.model.wording import counted, one_line
from uxgauge.report.causes import Cause, by_cause, places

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


def by_level(defects: Iterable[Defect]) -> dict[Level, list[Cause]]:
    """Their causes, each at the level of its gravest defect, without what is waived."""
    causes = by_cause(defects)
    return {level: [each for each in causes if each.level == level] for level in LEVELS}


def level_count(level: Level, causes: Sequence[Cause]) -> str:
    """Such as ``2 faults``. It counts causes."""
    return counted(len(causes), level) if level == "fault" else f"{len(causes)} {level}"


def level_amount(level: Level, causes: Sequence[Cause]) -> str:
    """Such as ``2 faults in 14 places``."""
    return level_count(level, causes) + places(causes)


def waived_amount(defects: Iterable[Defect]) -> str:
    """Such as ``1 waived in 3 places``. Empty where nothing is."""
    causes = by_cause((each for each in defects if each.waived), with_waived=True)
    return f"{len(causes)} waived{places(causes)}" if causes else ""


def level_summary(defects: Sequence[Defect]) -> str:
    """Such as ``1 broken, 2 faults in 14 places, 0 advice``."""
    amounts = [level_amount(*each) for each in by_level(defects).items()]
    return ", ".join(filter(None, (*amounts, waived_amount(defects))))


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
