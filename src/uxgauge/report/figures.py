"""The figures and names that every format shows alike."""

from collections.abc import Iterator, Mapping
from typing import Any

from uxgauge.model.scores import GROUPS, CellRef, Reward
from uxgauge.model.wording import one_line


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


def setup_name(cell: CellRef) -> str:
    extras = [name for name in (cell.content_size, cell.theme) if name not in ("default", "light")]
    return one_line(" ".join([cell.device, *extras]))


def cell_name(cell: CellRef) -> str:
    return f"{one_line(cell.scenario)} on {setup_name(cell)}"


def flows_in(report: Reward) -> Iterator[tuple[str, Mapping[str, Any]]]:
    """Each flow's evidence, once for each device, with that device."""
    for device, cell in {cell.device: cell for cell in report.cells}.items():
        for result in (each for each in cell.categories if each.name == "interaction_cost"):
            yield from ((device, flow) for flow in result.evidence.get("flows", ()))


def stale_waivers(report: Reward) -> list[str]:
    stale = (each for each in report.waivers if not each.matched)
    return [
        f"The waiver of {each.rule}{f' on {each.locator}' if each.locator else ''} matches nothing." for each in stale
    ]
