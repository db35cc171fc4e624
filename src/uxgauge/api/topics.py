"""What each scorer, rule and check says about its own method."""

import inspect
from collections.abc import Iterable
from difflib import get_close_matches
from fnmatch import fnmatchcase

from msgspec import Struct

from uxgauge.config.targets import Target
from uxgauge.model.errors import InputError
from uxgauge.model.scores import GROUPS, LEVELS, Level
from uxgauge.rubric import axe_violations, console_errors, liquid_glass, onboarding_steps


class Topic(Struct, frozen=True):
    name: str
    kind: str
    method: str


def topics(scorers: Iterable[Target] = ()) -> list[Topic]:
    """The scorers, with those in the given folders, and then the checks."""
    from uxgauge.reward.discovery import discover

    found = []
    for scorer in discover(scorers):
        group = f"{scorer.category} {GROUPS.get(scorer.category, '')}".strip()
        found.append(Topic(scorer.name, f"scorer, group {group}, weight {scorer.weight:g}", scorer.method))
    checks = (onboarding_steps, axe_violations, console_errors, liquid_glass)
    return [*found, *(Topic(check.NAME, "check of rubric v1", inspect.getdoc(check) or "") for check in checks)]


class ThresholdTopic(Struct, frozen=True):
    meaning: str
    value: float
    source: str


class RuleTopic(Struct, frozen=True, kw_only=True):
    id: str
    level: Level
    """The highest that its defects can have."""
    scorer: str
    summary: str
    standard: str
    method: str
    needs: tuple[str, ...]
    thresholds: tuple[ThresholdTopic, ...]
    fix: str
    repair: str
    """What ``uxgauge fix`` tries. Empty if it has no one repair for this rule."""
    listed: bool
    """Whether it names defects. If not, its scorer's evidence gives the reason."""
    fires_on: tuple[str, ...]
    passes: tuple[str, ...]

    def details(self) -> list[tuple[str, str]]:
        """All but the summary and the method, as labelled lines."""
        lines = [("Standard", self.standard), ("Needs", "; ".join(self.needs))]
        lines += [("Threshold", f"{each.meaning}: {each.value:.4g} ({each.source})") for each in self.thresholds]
        lines += [("Fires on", each) for each in self.fires_on] + [("Passes", each) for each in self.passes]
        lines += [("Fix", self.fix), ("With `uxgauge fix`", self.repair)]
        lines += [("Not on the fix list", "" if self.listed else "Its scorer's evidence names it.")]
        return [(label, line) for label, line in lines if line]


def rule_topics() -> list[RuleTopic]:
    """The built-in rules, by level. One that several scorers price is listed with the heaviest of them."""
    from uxgauge.reward.discovery import discover
    from uxgauge.rules.catalog import all_rules, remedy_for

    scorers = {rule: each.name for each in sorted(discover(), key=lambda each: each.weight) for rule in each.rules}
    return [
        RuleTopic(
            id=rule.id,
            level=rule.level,
            scorer=scorers[rule],
            summary=rule.summary,
            standard=rule.standard,
            method=rule.method,
            needs=tuple(fact.name for fact in rule.needs),
            thresholds=tuple(ThresholdTopic(each.meaning, float(each), each.source) for each in rule.thresholds),
            fix=rule.fix,
            repair=remedy.value if (remedy := remedy_for(rule.id)) else "",
            listed=rule.listed,
            fires_on=tuple(rule.fires),
            passes=tuple(rule.passes),
        )
        for rule in sorted(all_rules(), key=lambda rule: LEVELS.index(rule.level))
    ]


def find_topic(name: str, scorers: Iterable[Target] = ()) -> Topic | RuleTopic:
    """The scorer, check or rule of this name, in any letter case and with either hyphens or underscores."""

    def folded(words: str) -> str:
        return words.lower().replace("_", "-")

    methods, rules = {each.name: each for each in topics(scorers)}, {each.id: each for each in rule_topics()}
    known: list[tuple[str, Topic | RuleTopic]] = [*methods.items(), *rules.items()]
    if found := next((topic for own, topic in known if fnmatchcase(folded(name), folded(own))), None):
        return found
    spellings = {folded(own): own for own, _ in known}
    close = get_close_matches(folded(name), spellings, n=1)
    hint = f"Did you mean {spellings[close[0]]}?" if close else "`uxgauge explain` and its --rules list them."
    raise InputError(f"There is no scorer, rule or check named {name!r}. {hint}")
