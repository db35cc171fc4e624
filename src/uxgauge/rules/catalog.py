"""Every built-in rule. One is found by being defined in a module of this package."""

import importlib
import pkgutil
from collections.abc import Mapping
from fnmatch import fnmatchcase
from functools import cache
from typing import Any

from uxgauge import rules
from uxgauge.model.screen import Screen
from uxgauge.rules.rule import Rule
from uxgauge.rules.traits import Quality, Remedy


@cache
def all_rules() -> tuple[Rule[Any], ...]:
    """By id."""
    names = (each.name for each in pkgutil.walk_packages(rules.__path__, f"{rules.__name__}."))
    found = {each for name in names for each in vars(importlib.import_module(name)).values() if isinstance(each, Rule)}
    return tuple(sorted(found, key=lambda each: each.id))


@cache
def find_rule(id: str) -> Rule[Any] | None:
    """The rule with this id, or the family that it belongs to, as ``axe-image-alt`` does to ``axe-*``."""
    return next((each for each in all_rules() if each.id == id or ("*" in each.id and fnmatchcase(id, each.id))), None)


def remedy_for(id: str) -> Remedy | None:
    """The repair that ``fix`` tries on a defect of this rule."""
    rule = find_rule(id)
    repair = rule.repair if rule else None
    if rule and isinstance(repair, Mapping):
        return repair.get(id.removeprefix(rule.id.removesuffix("*")))
    return repair if isinstance(repair, Remedy) else None


def swept_rules() -> list[Rule[Screen]]:
    """Those that the sweep of widths runs."""
    return [each for each in all_rules() if each.trouble_spot]


def state_rules() -> list[Rule[Screen]]:
    """Those that a state is held to."""
    return [each for each in all_rules() if each.level != "advice" or each.in_states]


def rules_judging(*qualities: Quality) -> list[Rule[Screen]]:
    return [each for each in all_rules() if set(each.judges) & set(qualities)]
