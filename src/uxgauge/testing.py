"""Builds Screens without a browser, and runs a scorer on them, for the tests of a scorer.

Texts have only their declared colours. Fills are painted into the pixels. Lengths are points, on a screen of 400 x 800.
"""

from collections.abc import Iterable
from os import PathLike
from types import ModuleType

from uxgauge.model.element import RGBA
from uxgauge.model.scores import CategoryScore
from uxgauge.model.screen import Screen
from uxgauge.reward.context import Context
from uxgauge.reward.discovery import as_scorer, discover
from uxgauge.reward.run_scorer import run_scorer
from uxgauge.rules.example_screens import BLACK, GREEN, WHITE, button, paragraph, screen, surface, text

__all__ = ["BLACK", "GREEN", "RGBA", "WHITE", "button", "paragraph", "score", "screen", "surface", "text"]


def score(scorer: str | ModuleType, built: Screen, folders: Iterable[str | PathLike[str]] = ()) -> CategoryScore:
    """Runs a scorer, given as its module or by its name, and holds its result to the contract as an audit does."""
    chosen = {each.name: each for each in discover(folders)}[scorer] if isinstance(scorer, str) else as_scorer(scorer)
    return run_scorer(chosen, Context.of(built))
