"""Marks the defects and findings that the config has accepted, and writes the waivers that would accept others."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence

from msgspec.structs import replace

from uxgauge.model.findings import Finding
from uxgauge.model.scores import TWINS, Defect, FindingRef, Reward, Waiver, axe_rule_of
from uxgauge.model.variables import verbatim

_CLASS_OR_ID = re.compile(r"[.#][A-Za-z][\w-]*")


def with_waivers(report: Reward, waivers: Sequence[Waiver], selected: Mapping[str, Collection[str]]) -> Reward:
    """``selected`` has, for a waiver's selector, the locators of what it selected in the browser.

    The waivers that the report has already stay in force.
    """
    known = {(each.rule, each.locator) for each in report.waivers}
    added = {(each.rule, each.locator): each for each in reversed(waivers)}
    if not (
        waivers := [each for each in waivers if added[name := (each.rule, each.locator)] is each and name not in known]
    ):
        return report
    counts: Counter[int] = Counter()

    def reason(names: Collection[str], locator: str) -> str:
        found = [at for at, each in enumerate(waivers) if _is_rule(each, names) and _is_place(each, locator, selected)]
        counts.update(found)
        return waivers[found[0]].reason if found else ""

    def finding_reason(finding: FindingRef) -> str:
        """An axe finding stands for all the nodes of its rule, so each of them must be waived."""
        if nodes := [each for each in defects if axe_rule_of(each) == finding.check_id]:
            return nodes[0].waived if all(each.waived for each in nodes) else ""
        return reason((finding.check_id, finding.check), finding.locator) or finding.waived

    defects = tuple(
        replace(each, waived=reason((each.rule, each.scorer), each.locator) or each.waived) for each in report.defects
    )
    findings = tuple(replace(each, waived=finding_reason(each)) for each in report.findings)
    reasons = {each.id: each.waived for each in defects}

    def marked(own: tuple[Defect, ...]) -> tuple[Defect, ...]:
        return tuple(replace(each, waived=reasons[each.id]) for each in own)

    return replace(
        report,
        defects=defects,
        findings=findings,
        waivers=(*report.waivers, *(replace(each, matched=counts[at]) for at, each in enumerate(waivers))),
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
    if waiver.locator is None or locator in selected.get(waiver.locator, ()) or _lies_within(locator, waiver.locator):
        return True
    return bool(re.fullmatch(".*".join(map(re.escape, waiver.locator.split("*"))), locator, re.DOTALL))


def _lies_within(locator: str, selector: str) -> bool:
    """As far as a locator tells, for a selector that no browser has matched: ``.card`` holds ``div.card > p``."""
    if _CLASS_OR_ID.fullmatch(selector):
        return re.search(rf"{re.escape(selector)}(?![\w-])", locator) is not None and "/" not in locator
    return locator.startswith(f"{selector} ")


class WaiverWriter:
    """Writes tables for ``uxgauge.toml``. It leaves out what it has written before."""

    def __init__(self, report: Reward) -> None:
        self._locators = {each.id: each.locator for each in report.defects}
        """Cells may differ in a defect's locator, and a waiver is matched with this one."""
        self._written: set[tuple[str, str]] = set()

    def of_defects(self, defects: Iterable[Defect]) -> str:
        places = ((TWINS.get(each.rule, each.rule), self._locators.get(each.id, each.locator)) for each in defects)
        return self._tables(places)

    def of_findings(self, findings: Iterable[Finding | FindingRef]) -> str:
        return self._tables((each.check_id, each.locator) for each in findings)

    def _tables(self, places: Iterable[tuple[str, str]]) -> str:
        by_rule: dict[str, list[str]] = defaultdict(list)
        for rule, locator in (each for each in places if each not in self._written):
            self._written.add((rule, locator))
            by_rule[rule].append(_quoted(locator or "*"))
        return "\n\n".join(
            f'[[waive]]\nrule = {_quoted(rule)}\nlocator = {_listed(own)}\nreason = "Say why this is accepted"'
            for rule, own in by_rule.items()
        )


def _listed(values: Sequence[str]) -> str:
    return values[0] if len(values) == 1 else "[\n" + "".join(f"  {each},\n" for each in values) + "]"


def _quoted(text: str) -> str:
    """A TOML string that is safe to show anywhere."""
    escaped = "".join(map(_escaped, verbatim(text)))
    return f'"{escaped}"'


def _escaped(character: str) -> str:
    if "\ud800" <= character <= "\udfff":
        return "*"  # no file can hold half a surrogate pair
    if character in '"\\':
        return f"\\{character}"
    return character if character.isprintable() and character != "`" else f"\\U{ord(character):08X}"
