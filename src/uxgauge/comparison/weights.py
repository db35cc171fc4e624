"""The weights of a stored reward."""

from collections.abc import Mapping
from statistics import fmean

from msgspec.structs import replace

from uxgauge.model.scores import CellScore, Reward
from uxgauge.model.weights import weighted_mean


def weights_of(report: Reward) -> dict[str, float]:
    return {each.name: each.weight for cell in report.cells[:1] for each in cell.categories}


def with_weights(report: Reward, weights: Mapping[str, float]) -> Reward:
    """For a bare ``reward.json``, which cannot be scored again. Its defects keep the gains that they had."""

    def weighed(cell: CellScore) -> CellScore:
        results = tuple(replace(each, weight=weights.get(each.name, each.weight)) for each in cell.categories)
        mean = round(weighted_mean(results), 4)
        known = None if cell.weighted_mean is None else mean
        return replace(cell, categories=results, weighted_mean=known, reward=round(mean * cell.intact, 4))

    cells = tuple(map(weighed, report.cells))
    reward = round(fmean(cell.reward for cell in cells), 4)
    mean = None if report.weighted_mean is None else round(fmean(cell.weighted_mean or 0.0 for cell in cells), 4)
    means = {name: replace(each, weight=weights.get(name, each.weight)) for name, each in report.by_category.items()}
    return replace(report, cells=cells, reward=reward, weighted_mean=mean, by_category=means)
