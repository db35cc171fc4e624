"""The findings and the defects as SARIF 2.1.0, for code scanning."""

import json
import re
from collections.abc import Iterator
from typing import Any, Protocol
from urllib.parse import quote

from msgspec.structs import replace

from uxgauge.model.comparison import Comparison
from uxgauge.model.findings import Findings
from uxgauge.model.locations import SourceLocation
from uxgauge.model.scores import Defect, Reward
from uxgauge.model.wording import one_line
from uxgauge.report import sources, story
from uxgauge.report.causes import by_cause
from uxgauge.report.unchecked import not_checked
from uxgauge.rules.catalog import find_rule

SCHEMA = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
BY_SEVERITY = {"critical": "error", "high": "error", "medium": "warning", "low": "note"}
BY_LEVEL = {"broken": "error", "fault": "warning", "advice": "note"}
IDENTITY = "uxgauge/v1"
MOST_RESULTS = 25_000
"""GitHub refuses a run with more."""
_IN_SOURCE = re.compile(r"(?:At )?(.+?\.swift):(\d+)(?:,|$)")

Json = dict[str, Any]


class Paths(Protocol):
    """Gives a file's path from the repository's root."""

    def evidence(self, path: str) -> str: ...

    def source(self, path: str) -> str: ...


def as_sarif(
    report: Reward,
    findings: Findings,
    version: str,
    repository: Paths | None = None,
    comparison: Comparison | None = None,
) -> str:
    """With a repository it is for GitHub, which ignores suppressions, so what is waived is left out.

    With a comparison, what fails the gate comes first, and each result says how it stands to the base.
    """
    shown = _shown(story.with_changes(report, comparison), comparison, with_absent=repository is None)
    found = [*_findings(report, findings, repository), *_defects(shown, repository)]
    notices = [("error", f"{each.cell}: {each.error}") for each in report.errors]
    if comparison:
        found, notices = _against_the_base(found, comparison), [*_verdict(comparison), *notices]
    notices += [("note", f"Not checked: {each}") for each in not_checked(report)]
    if repository:
        found = [(rule, result) for rule, result in found if "suppressions" not in result]
        if len(found) > MOST_RESULTS:
            notices.append(("warning", f"These are the gravest {MOST_RESULTS:,} of {len(found):,} results."))
            found = sorted(found, key=lambda each: [*BY_LEVEL.values()].index(each[1]["level"]))[:MOST_RESULTS]
    rules = {rule["id"]: rule for rule, _ in found}
    invocation = {
        "executionSuccessful": not report.errors,
        "toolExecutionNotifications": [{"level": level, "message": _text(said)} for level, said in notices],
    }
    run: Json = {
        "tool": {"driver": {"name": "uxgauge", "version": version, "rules": list(rules.values())}},
        "invocations": [invocation],
        "results": [result for _, result in found],
        "properties": {"reward": report.reward, "weighted_mean": report.weighted_mean, "intact": report.intact},
    }
    if comparison:
        waiver = story.waiver_of(comparison.failures)
        run["properties"] = {**run["properties"], "passed": comparison.passed, "waiver": waiver}
    return json.dumps({"$schema": SCHEMA, "version": "2.1.0", "runs": [run]}, indent=2, ensure_ascii=False) + "\n"


def _shown(report: Reward, comparison: Comparison | None, *, with_absent: bool) -> Reward:
    """The run's defects, and those that only the comparison has. GitHub would open an alert for an absent one."""
    if comparison is None:
        return report
    changes = comparison.defects
    gone = (*changes.fixed, *changes.removed) if with_absent else ()
    every = (*comparison.lost_content, *changes.new, *changes.worsened, *gone)
    known = {each.id for each in report.defects}
    return replace(report, defects=(*report.defects, *(each for each in every if each.id not in known)))


def _against_the_base(found: list[tuple[Json, Json]], comparison: Comparison) -> list[tuple[Json, Json]]:
    """What the base was not checked for has no state."""
    defects, findings = comparison.defects, comparison.findings
    groups = {
        "absent": (*defects.fixed, *defects.removed),
        "unchanged": defects.unchanged,
        "updated": defects.worsened,
        "new": (*defects.new, *comparison.lost_content),
    }
    states = {each.id: state for state, group in groups.items() for each in group}
    states |= {each.fingerprint: state for state in ("new", "unchanged") for each in getattr(findings, state)}
    failing = {each.id for each in comparison.failing}
    for _, result in found:
        if state := states.get(result["partialFingerprints"][IDENTITY]):
            result["baselineState"] = state
    ranks = ["new", "updated", None, "unchanged", "absent"]

    def rank(result: Json) -> tuple[bool, int]:
        return result["partialFingerprints"][IDENTITY] not in failing, ranks.index(result.get("baselineState"))

    return sorted(found, key=lambda each: rank(each[1]))


def _verdict(comparison: Comparison) -> Iterator[tuple[str, str]]:
    yield from (("error", f"The gate fails: {each.message} {each.next_step}") for each in comparison.failures)
    yield from [("note", comparison.summary)] * comparison.passed
    for section in story.sections(comparison):
        yield "note", f"{section.title}: {section.amount}."
        if section.key in ("waived", "allowed", "removals"):
            yield from (("note", f"{section.title}: {cause.defects[0].message}") for cause in section.causes)
    yield from (("note", each) for each in (*story.gone_pages(comparison), story.base_account(comparison)))


def _findings(report: Reward, findings: Findings, repository: Paths | None) -> Iterator[tuple[Json, Json]]:
    """Each rule and result. An axe finding is left out where the defects list each of its nodes."""
    whole = {each.fingerprint: each for each in findings.items}
    for ref in story.beyond_defects(report.findings, report.defects):
        full = whole.get(ref.fingerprint)
        described, evidence = (full.description, full.evidence_path) if full else ("", "findings.jsonl")
        said = f"{ref.title}. {full.recommendation}" if full else ref.title
        place = _location(_swift_line(described), evidence, ref.locator, repository)
        yield (
            _rule(ref.check_id, f"The check {ref.check} of rubric v1.", ref.check),
            _result(ref.check_id, BY_SEVERITY[ref.severity], said, place, ref.fingerprint, ref.waived),
        )


def _defects(report: Reward, repository: Paths | None) -> Iterator[tuple[Json, Json]]:
    shots = {cell.id: cell.shot for cell in report.cells}
    rules = {rule: _rule_of(each) for rule, each in {each.rule: each for each in report.defects}.items()}
    causes = by_cause(report.defects) + by_cause((each for each in report.defects if each.waived), with_waived=True)
    about = [(cause, len(cause.places), story.origin(cause)) for cause in causes]
    for cause, places, origin, each in ((*own, defect) for own in about for defect in own[0].defects):
        evidence = each.picture or shots.get(next(iter(each.cells), ""), "reward.json")
        own = sources.in_repository(each)
        line = (own[0].file, own[0].line or 1) if own else _swift_line(each.locator)
        place = _location(line, evidence, each.locator, repository)
        level = BY_SEVERITY[each.severity] if each.severity else BY_LEVEL[each.level]
        said = f"{each.message} {origin} {each.fix}" + f" Its cause shows in {places} places." * (places > 1)
        result = _result(each.rule, level, said, place, each.id, each.waived)
        if related := own[1:]:
            result["relatedLocations"] = [_related(*numbered, repository) for numbered in enumerate(related)]
        properties = {"gain": each.gain, "cells": each.cells, "estimated": each.estimated, "level": each.level}
        properties |= {"cause": cause.defects[0].id, "places": places}
        properties |= {"widths": each.widths} if each.widths else {}
        yield rules[each.rule], result | {"properties": properties}


def _rule_of(defect: Defect) -> Json:
    if rule := find_rule(defect.rule):
        return _rule(defect.rule, rule.summary.replace("`", ""), defect.rule, rule.standard)
    return _rule(defect.rule, f"{defect.rule}, from the scorer {defect.scorer}.", defect.scorer)


def _rule(rule: str, summary: str, topic: str, standard: str = "") -> Json:
    """SARIF needs only the id, but GitHub's code scanning asks for all three texts."""
    return {
        "id": rule,
        "shortDescription": _text(summary.removesuffix(".")),
        "fullDescription": _text(f"{summary} Standard: {standard}." if standard else summary),
        "help": _text(f"`uxgauge explain {topic}` prints the method."),
    }


def _text(text: str) -> dict[str, str]:
    """In SARIF's plain text, braces make a placeholder and square brackets a link."""
    return {"text": re.sub(r"[\[\]]", r"\\\g<0>", re.sub(r"[{}]", r"\g<0>\g<0>", one_line(text)))}


def _swift_line(said: str) -> tuple[str, int] | None:
    return (match[1], int(match[2])) if (match := _IN_SOURCE.match(said)) else None


def _location(source: tuple[str, int] | None, evidence: str, locator: str, repository: Paths | None) -> Json:
    """A line of the source if there is one, else the evidence in the run folder, as a whole file."""
    file, region = (source[0], {"region": {"startLine": max(1, source[1])}}) if source else (evidence, {})
    if repository:
        file = repository.source(file) if source else repository.evidence(file)
    return {
        "physicalLocation": {"artifactLocation": {"uri": quote(file)}, **region},
        "logicalLocations": [{"fullyQualifiedName": locator, "kind": "element"}],
    }


def _related(number: int, source: SourceLocation, repository: Paths | None) -> Json:
    place = _location((source.file, source.line or 1), "", "", repository)["physicalLocation"]
    return {"id": number, "physicalLocation": place, "message": _text(sources.what(source))}


def _result(rule: str, level: str, said: str, place: Json, identity: str, waived: str) -> Json:
    """GitHub tracks an alert by its line's hash. Its upload computes that for a line, and warns of any other value."""
    own_hash = {} if "region" in place["physicalLocation"] else {"primaryLocationLineHash": identity}
    suppression = {"suppressions": [{"kind": "external", "justification": waived}]} if waived else {}
    return {
        "ruleId": rule,
        "level": level,
        "message": _text(said),
        "locations": [place],
        "partialFingerprints": {IDENTITY: identity, **own_hash},
        **suppression,
    }
