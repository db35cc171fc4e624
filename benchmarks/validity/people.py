"""How well groups C and F agree with people's ratings of 100 sites' appeal."""

import csv
import random
import shutil
from collections.abc import Mapping, Sequence
from itertools import product
from pathlib import Path
from unittest.mock import patch

import numpy as np
from PIL import Image, ImageFilter

import uxgauge
from uxgauge.model.scores import CellScore
from uxgauge.readers.run import read_manifest, read_screen
from uxgauge.reward.discovery import discover
from uxgauge.reward.scorers import simplicity, visual_hierarchy
from uxgauge.runfolder import RunFolder
from validity.samples import samples

TARGET, FOLDS, REPEATS = 0.45, 5, 20
BLURRED, RADII = 20, (1, 2, 4)
# The constants that were set with these ratings in view, and the values that each fold chooses among.
TUNED = (
    (visual_hierarchy, "ANCHOR_COST", (0, 0.2, 0.4, 0.6)),
    (visual_hierarchy, "PICTURE_PULL", (0, 4, 8)),
    (simplicity, "CROWDING_COST", (0, 0.2, 0.4, 0.6)),
)


def spearman(one: Sequence[float], other: Sequence[float]) -> float:
    ranks = [
        [(values < each).sum() + (values == each).sum() / 2 for each in values]
        for values in map(np.array, (one, other))
    ]
    return float(np.corrcoef(ranks)[0, 1])


def craft(cell: CellScore) -> float:
    return float(np.mean([each.value for each in cell.categories if each.category in "CF"]))


def _under_each_setting(folder: RunFolder) -> np.ndarray:
    """The mean of C and F, as settings x pages."""
    scorers = [each for each in discover() if each.category in "CF"]
    pages = []
    for stored in read_manifest(folder).cells:
        context, means = uxgauge.Context.of(read_screen(folder, stored)), []
        for values in product(*(choices for *_, choices in TUNED)):
            patches = [
                patch.object(module, name, value) for (module, name, _), value in zip(TUNED, values, strict=True)
            ]
            for each in patches:
                each.start()
            means.append(np.mean([scorer.score(context).value for scorer in scorers]))
            patch.stopall()
        pages.append(means)
    return np.array(pages).T


def _cross_validated(table: np.ndarray, ratings: np.ndarray) -> float:
    """The mean correlation on held-out folds, each under the setting that did best on the other pages."""
    chance, found = random.Random(1), []
    for _ in range(REPEATS):
        order = chance.sample(range(len(ratings)), len(ratings))
        for held in (order[fold::FOLDS] for fold in range(FOLDS)):
            rest = [at for at in order if at not in held]
            best = max(table, key=lambda means: spearman(means[rest], ratings[rest]))
            found.append(spearman(best[held], ratings[held]))
    return float(np.mean(found))


def people(pages: Mapping[str, Path], work: Path) -> bool:
    if not (source := samples("rated-pages")):
        return True
    with (source / "ratings.csv").open(encoding="utf-8") as file:
        by_name = {Path(row["file"]).stem: float(row["rating"]) for row in csv.DictReader(file)}
    run = uxgauge.score(source, out=work / "people")
    cells = run.report.cells
    ratings = np.array([by_name[cell.scenario] for cell in cells])
    held_out = _cross_validated(_under_each_setting(RunFolder(run.folder)), ratings)
    overall = spearman([cell.reward for cell in cells], ratings)
    print(f"people: C and F {spearman([craft(cell) for cell in cells], ratings):.2f} as shipped")
    print(f"  cross-validated {held_out:.2f} (target: {TARGET}); the reward {overall:.2f} (target: above 0)")
    changes = [_blur(source, cells[:BLURRED], radius, work) for radius in RADII]
    return held_out >= TARGET and overall > 0 and max(changes) <= 0


def _blur(source: Path, cells: Sequence[CellScore], radius: float, work: Path) -> float:
    shutil.rmtree(folder := work / "blurred", ignore_errors=True)
    folder.mkdir()
    for cell in cells:
        with Image.open(next(source.glob(f"{cell.scenario}.*"))) as image:
            image.convert("RGB").filter(ImageFilter.GaussianBlur(radius)).save(
                folder / f"{cell.scenario}.png", compress_level=1
            )
    blurred = {cell.scenario: cell for cell in uxgauge.score(folder, out=work / "people-blurred").report.cells}
    changes = [craft(blurred[cell.scenario]) - craft(cell) for cell in cells]
    rises = sum(each > 0 for each in changes)
    print(f"  a blur of {radius} px: C and F move by {np.mean(changes):+.1f}, and rise on {rises} of {len(cells)}")
    return float(np.mean(changes))
