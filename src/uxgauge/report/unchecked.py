"""The rules that did not run, and why."""

import re
from collections import Counter, defaultdict

from uxgauge.model.scores import CellScore, Reward
from uxgauge.model.states import VARIANTS
from uxgauge.model.wording import counted, in_words, one_line
from uxgauge.report.controls import not_tried
from uxgauge.rules.catalog import find_rule


def not_checked(report: Reward) -> list[str]:
    """A sentence for each thing that was missing."""
    lacking = [one_line(f"Without {what}: {in_words(rules)}.") for what, rules in _gaps(report).items()]
    return lacking + not_tried(report) + _variants_not_tried(report)


def _variants_not_tried(report: Reward) -> list[str]:
    states = ((cell.scenario, each) for cell in report.cells for each in cell.states if each.not_tried)
    left_out = {(name, each.state.label): each.not_tried for name, each in states if each.state.kind in VARIANTS}
    reasons = Counter(left_out.values()).most_common()
    return [f"Not tried, for {counted(count, 'variant')}: {why}" for why, count in reasons]


def main_gaps(report: Reward) -> str:
    """One sentence on the unchecked rules that could have found something broken, or a fault."""
    grave = {
        what: found
        for what, rules in _gaps(report).items()
        if not what.startswith(_optional_facts()) and (found := list(filter(_can_gate, rules)))
    }
    count = len({rule for rules in grave.values() for rule in rules})
    return one_line(f"{counted(count, 'rule')} could not run without {in_words(list(grave))}.") if grave else ""


def _optional_facts() -> tuple[str, ...]:
    """A user knows whether a run has these, so their absence is no news."""
    from uxgauge.rules.data_states import OTHER_DATA
    from uxgauge.rules.effort import MAIN_ACTION  # it imports numpy, which `check` and `--help` do without
    from uxgauge.rules.facts import FLOWS, SOURCE, TOUCH
    from uxgauge.rules.links import CRAWL
    from uxgauge.rules.lost_content import REFERENCE

    return tuple(fact.name for fact in (CRAWL, FLOWS, MAIN_ACTION, OTHER_DATA, REFERENCE, SOURCE, TOUCH))


def _can_gate(name: str) -> bool:
    return (rule := find_rule(name)) is not None and rule.level != "advice"


def _gaps(report: Reward) -> dict[str, list[str]]:
    """The keyboard and the widths are probed once a scenario, so a rule that ran in one of its cells is checked."""
    by_scenario: dict[str, list[CellScore]] = defaultdict(list)
    for cell in report.cells:
        by_scenario[cell.scenario].append(cell)
    rules: dict[str, dict[str, None]] = defaultdict(dict)
    scenarios: dict[str, set[str]] = defaultdict(set)
    for scenario, own in by_scenario.items():
        for rule, fact in own[0].not_checked.items():
            if all(rule in cell.not_checked for cell in own):
                kind = re.sub(r" \w+_\w+$", "s", fact)  # "the timing first_frame_ms" is one of "the timings"
                rules[kind][rule] = None
                scenarios[kind].add(scenario)
    return {
        fact + f" in {counted(len(where), 'scenario')}" * (len(where) < len(by_scenario)): list(rules[fact])
        for fact, where in scenarios.items()
    }
