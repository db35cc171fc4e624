"""Finds scorer modules: the built-in ones, and those in the user's folders."""

import importlib
import inspect
import math
import pkgutil
from collections.abc import Callable, Iterable, Mapping, Sequence
from difflib import get_close_matches
from numbers import Real
from os import PathLike
from pathlib import Path
from types import ModuleType
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from uxgauge.model.errors import InputError
from uxgauge.model.scores import NOISY, SPREAD, CategoryScore
from uxgauge.reward import scorers as built_in
from uxgauge.reward.context import Context
from uxgauge.reward.drop_ins import modules_in
from uxgauge.reward.pricing import Scorecard
from uxgauge.rules.rule import Rule

MOST_SPREAD = 0.1
"""The weight of the spread between cells, against that of the scorers that always measure, up to which a better cell
never lowers the total."""
_MAY_BE_MISSING = (NOISY, "reachability", "accessibility")


class Scorer(Struct, frozen=True, kw_only=True):
    name: str
    category: str
    weight: float
    version: str
    method: str
    across_cells: bool
    timed: bool = False
    is_built_in: bool = False
    rules: tuple[Rule[Any], ...] = ()
    """Those that a built-in scorer prices."""
    score: Callable[[Context], CategoryScore]

    @property
    def prices_sweep(self) -> bool:
        """Whether it is the built-in scorer of the spread between cells and of the widths between them."""
        return self.name == SPREAD and bool(self.rules)


def discover(folders: Iterable[str | PathLike[str]] = ()) -> tuple[Scorer, ...]:
    """The scorers by group, the heaviest of each first. One of the user's replaces a built-in one of its name."""
    names = (f"{built_in.__name__}.{module.name}" for module in pkgutil.iter_modules(built_in.__path__))
    found = {scorer.name: scorer for scorer in map(as_scorer, map(importlib.import_module, names))}
    files: dict[str, str | None] = {}
    for module in (module for folder in dict.fromkeys(map(Path, folders)) for module in modules_in(folder)):
        scorer = as_scorer(module)
        if scorer.name in files:
            raise InputError(
                f"{module.__file__}: there is already a scorer named {scorer.name!r}, in {files[scorer.name]}. "
                "Choose another NAME."
            )
        files[scorer.name] = module.__file__
        # Its version must differ from the built-in one's, or a comparison would take the two for one method.
        found[scorer.name] = replace(scorer, version=f"own {scorer.version}") if scorer.name in found else scorer
    return tuple(sorted(found.values(), key=lambda scorer: (scorer.category, -scorer.weight, scorer.name)))


def reweighted(scorers: Sequence[Scorer], weights: Mapping[str, float]) -> tuple[Scorer, ...]:
    """With the config's weights in place of their own."""
    names = [scorer.name for scorer in scorers]
    for name in (name for name in weights if name not in names):
        close = get_close_matches(name, names, n=1)
        hint = f"Did you mean {close[0]!r}?" if close else "If it is your own, give --scorers."
        raise InputError(f"The config's weights.{name} names no scorer. {hint}")
    chosen = tuple(replace(scorer, weight=weights.get(scorer.name, scorer.weight)) for scorer in scorers)
    certain = math.fsum(scorer.weight for scorer in chosen if scorer.name not in (SPREAD, *_MAY_BE_MISSING))
    if not certain:
        raise InputError("The config's weights leave no scorer that can measure every screen.")
    if any(scorer.prices_sweep and scorer.weight > MOST_SPREAD * certain for scorer in chosen):
        raise InputError(
            f"With the config's weights, {SPREAD} may weigh at most {math.floor(1e4 * MOST_SPREAD * certain) / 1e4:g}. "
            "Above that, making the best cell worse would raise the reward."
        )
    return chosen


def as_scorer(module: ModuleType) -> Scorer:
    name, category, weight, score = (getattr(module, part, None) for part in ("NAME", "CATEGORY", "WEIGHT", "score"))
    if not (isinstance(name, str) and name.strip() and isinstance(category, str) and category.strip()):
        raise InputError(f"{module.__file__} is not a scorer: NAME and CATEGORY must be strings that are not empty.")
    if isinstance(weight, bool) or not isinstance(weight, Real) or not 0 <= float(weight) < math.inf:
        raise InputError(f"{module.__file__} is not a scorer: WEIGHT must be a number of at least 0, not {weight!r}.")
    if not callable(score):
        raise InputError(f"{module.__file__} is not a scorer: it has no function score(ctx).")
    return Scorer(
        name=name,
        category=category,
        weight=float(weight),
        version=str(getattr(module, "VERSION", 1)),
        method=inspect.getdoc(module) or "",
        across_cells=bool(getattr(module, "ACROSS_CELLS", False)),
        timed=bool(getattr(module, "TIMED", False)),
        is_built_in=module.__package__ == built_in.__name__,
        rules=card.rules if isinstance(card := getattr(module, "CARD", None), Scorecard) else (),
        score=score,
    )
