"""Marks the defects and findings that the config has accepted."""

import re
from collections import Counter
from collections.abc import Collection, Mapping, Sequence

from msgspec.structs import replace

from uxgauge.model.scores import TWINS, Defect, FindingRef, Reward, Waiver, axe_rule_of


def with_waivers(report: Reward, waivers: Sequence[Waiver], selected: Mapping[str, Collection[str]]) -> Reward:
    """``selected`` has, for a waiver's selector, the locators of what it selected in the browser."""
    counts: Counter[int] = Counter()

    def reason(names: Collection[str], locator: str) -> str:
        found = [at for at, each in enumerate(waivers) if _is_rule(each, names) and _is_place(each, locator, selected)]
        counts.update(found)
        return waivers[found[0]].reason if found else ""

    def finding_reason(finding: FindingRef) -> str:
        """An axe finding stands for all the nodes of its rule, so each of them must be waived."""
        if nodes := [each for each in defects if axe_rule_of(each) == finding.check_id]:
            return nodes[0].waived if all(each.waived for each in nodes) else ""
        return reason((finding.check_id, finding.check), finding.locator)

    defects = tuple(replace(each, waived=reason((each.rule, each.scorer), each.locator)) for each in report.defects)
    findings = tuple(replace(each, waived=finding_reason(each)) for each in report.findings)
    reasons = {each.id: each.waived for each in defects}

    def marked(own: tuple[Defect, ...]) -> tuple[Defect, ...]:
        return tuple(replace(each, waived=reasons[each.id]) for each in own)

    return replace(
        report,
        defects=defects,
        findings=findings,
        waivers=tuple(replace(each, matched=counts[at]) for at, each in enumerate(waivers)),
        cells=tuple(
            replace(cell, categories=tuple(replace(each, defects=marked(each.defects)) for each in cell.categories))
            for cell in report.cells
        ),
    )


def waived(defect: Defect, waivers: Sequence[Waiver]) -> Defect:
    """For a defect whose element is gone, so that only the text of its locator can be matched."""
    found = (each for each in waivers if _is_rule(each, (defect.rule,)) and _is_place(each, defect.locator, {}))
    return replace(defect, waived=next((each.reason for each in found), ""))


def _is_rule(waiver: Waiver, names: Collection[str]) -> bool:
    rule = waiver.rule.strip().lower()
    return TWINS.get(rule, rule) in {TWINS.get(name, name).lower() for name in names}


def _is_place(waiver: Waiver, locator: str, selected: Mapping[str, Collection[str]]) -> bool:
    """By what the browser selected, or by the locator's text, in which ``*`` stands for anything."""
    if waiver.locator is None or locator in selected.get(waiver.locator, ()):
        return True
    return bool(re.fullmatch(".*".join(map(re.escape, waiver.locator.split("*"))), locator, re.DOTALL))
