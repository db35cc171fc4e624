"""Short ways to score the screens that ``uxgauge.testing`` builds."""

from uxgauge import Context
from uxgauge.reward.aggregate import Subject, aggregate
from uxgauge.reward.discovery import discover
from uxgauge.rules.example_screens import WORDS as WORDS
from uxgauge.rules.example_screens import article as article
from uxgauge.rules.example_screens import grey as grey
from uxgauge.rules.example_screens import uses as uses
from uxgauge.testing import score, screen

SCORERS = {scorer.name: scorer for scorer in discover()}


def scored(name, elements, **options):
    return score(name, screen(elements, **options))


def rules(name, elements, **options):
    return {defect.rule for defect in scored(name, elements, **options).defects}


def reward_of(*screens, scorers=None):
    return aggregate([Subject(Context.of(each), "shot.png") for each in screens], scorers or list(SCORERS.values()))
