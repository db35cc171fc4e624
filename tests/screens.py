"""Ready-made parts for the screens that ``uxgauge.testing`` builds."""

from uxgauge.model.styles import StyleUse
from uxgauge.reward.discovery import discover
from uxgauge.testing import button, score, screen, text

SCORERS = {scorer.name: scorer for scorer in discover()}
WORDS = [first + second for first in "abcdefghijklmnopqrst" for second in ("one", "two", "three", "four", "five")]


def grey(level):
    return (level, level, level, 1.0)


def article(**style):
    """A heading, a page of text and a button at the bottom: a screen with nothing wrong."""
    lines = [text(" ".join(WORDS[5 * row : 5 * row + 5]), y=96 + 35.2 * row, width=340, **style) for row in range(16)]
    return [text("A title", y=41.6, size=32, weight=700), *lines, button(width=368, y=720)]


def uses(kind, values, times=2):
    return [StyleUse(kind, value, times > 1, "somewhere") for value in values for _ in range(times)]


def scored(name, elements, **options):
    return score(name, screen(elements, **options))


def rules(name, elements, **options):
    return {defect.rule for defect in scored(name, elements, **options).defects}
