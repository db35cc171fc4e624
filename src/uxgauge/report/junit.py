"""JUnit XML. A run has a test for each cell, finding and scorer; a comparison has one for each failure of its gate."""

import re
from collections import Counter
from collections.abc import Sequence
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from uxgauge.model.comparison import Comparison
from uxgauge.model.findings import Findings
from uxgauge.model.scores import Reward
from uxgauge.model.wording import counted, one_line, unbroken
from uxgauge.report import figures, sources, story
from uxgauge.report.causes import Cause, by_cause
from uxgauge.report.unchecked import not_checked

PASS_MARK = 90
MOST_CAUSES = 20
_COUNTED = {"tests": "testcase", "failures": "failure", "errors": "error", "skipped": "skipped"}


def as_junit(report: Reward, findings: Findings) -> str:
    """A finding fails, and so does a scorer with a broken defect, or under 90 with any.

    What is waived, not measured or not checked is skipped.
    """
    root = Element("testsuites", name="uxgauge")
    capture, rubric, scorers = (
        SubElement(root, "testsuite", name=f"uxgauge.{name}") for name in ("capture", "rubric", "reward")
    )
    properties = SubElement(scorers, "properties")
    for name in ("reward", "weighted_mean", "intact") if report.reward is not None else ():
        if (value := getattr(report, name)) is not None:
            SubElement(properties, "property", name=name, value=f"{value:g}")
    for cell in report.cells:
        _case(capture, cell.id)
    for failure in report.errors:
        _case(capture, failure.cell, "error", failure.error)
    advice = {each.fingerprint: [each.description, each.recommendation] for each in findings.items}
    for each in report.findings:
        outcome, said = ("skipped", f"Waived: {each.waived}") if each.waived else ("failure", each.title)
        _case(rubric, f"{each.check_id} {each.locator}", outcome, said, advice.get(each.fingerprint, []))
    for check in (check for check in findings.applied if all(each.check != check for each in report.findings)):
        _case(rubric, check)
    for check, reason in findings.skipped.items():
        _case(rubric, check, "skipped", reason)
    for name in report.scorer_versions:
        own = [each for each in report.defects if each.scorer == name]
        causes = by_cause(own)
        if (mean := report.by_category.get(name)) is None:
            _case(scorers, name, "skipped", "Not measured")
        elif causes and (causes[0].level == "broken" or mean.mean < PASS_MARK):
            mark = f"; {PASS_MARK} passes" * (mean.mean < PASS_MARK)
            said = (
                f"{causes[0].defects[0].message} {name} is {mean.mean:.1f}{mark}. It has {figures.level_summary(own)}."
            )
            _case(scorers, name, "failure", said, _lines(causes))
        else:
            _case(scorers, name)
    for gap in not_checked(report):
        _case(scorers, gap.partition(": ")[0], "skipped", f"Not checked. {gap}")
    return _written(root)


def comparison_as_junit(comparison: Comparison) -> str:
    """Only the gate's own failures fail. What it let through is skipped, and what is fixed passes."""
    root = Element("testsuites", name="uxgauge")
    suite = SubElement(root, "testsuite", name="uxgauge.gate")
    known = {each.id: each for each in comparison.failing}
    for each in comparison.failures:
        causes = by_cause(known[name] for name in each.defects if name in known)
        lines = [*_lines(causes), each.next_step, *each.waiver.splitlines()]
        _case(suite, each.rule, "failure", figures.sentence(each.message), lines)
    if comparison.passed:
        _case(suite, "gate")
    for section in (each for each in story.sections(comparison) if each.key != "failing"):
        outcome = "" if section.key == "fixed" else "skipped"
        for finding in section.findings:
            _case(suite, f"{section.title}: {finding.title}", outcome, finding.waived or section.title)
        for cause in section.causes:
            first = cause.defects[0]
            _case(suite, f"{section.title}: {first.rule} {first.locator}", outcome, first.message, _lines([cause]))
    said = (comparison.summary, *story.gone_pages(comparison), story.base_account(comparison), *comparison.notes)
    SubElement(suite, "system-out").text = "\n".join(map(_legal, (*said, story.reward_change(comparison))))
    return _written(root)


def _written(root: Element) -> str:
    """GitLab shows only the first of the tests that have one name, so the others get a number."""
    for suite in root:
        seen = Counter[str]()
        for case in suite.iter("testcase"):
            seen[name := case.get("name", "")] += 1
            case.set("name", name + f" ({seen[name]})" * (seen[name] > 1))
    for each in (root, *root):
        for attribute, tag in _COUNTED.items():
            each.set(attribute, str(sum(1 for _ in each.iter(tag))))
    indent(root)
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{tostring(root, encoding="unicode")}\n'


def _lines(causes: Sequence[Cause]) -> list[str]:
    more = [f"And {len(causes) - MOST_CAUSES} more."] * (len(causes) > MOST_CAUSES)
    return [*map(_line, causes[:MOST_CAUSES]), *more]


def _line(cause: Cause) -> str:
    first, source = cause.defects[0], sources.to_change(cause)
    origin = story.origin(cause) or (f"Source: {sources.said(source)}." if source else "")
    step = f"Waived: {first.waived}" if first.waived else first.fix
    facts = f"{cause.level}, {first.rule}, {counted(len(cause.places), 'place')}"
    return " ".join(filter(None, (f"{first.locator}: {first.message}", origin, step, f"({facts})")))


def _legal(text: str) -> str:
    return re.sub("[\ufffe\uffff]", " ", unbroken(text))


def _case(suite: Element, name: str, outcome: str = "", message: str = "", lines: Sequence[str] = ()) -> None:
    """GitLab shows the body and never the attribute, so the body begins with the message."""
    case = SubElement(suite, "testcase", classname=suite.get("name", ""), name=_legal(one_line(name)))
    if outcome:
        said = _legal(one_line(message))
        SubElement(case, outcome, message=said).text = "\n".join((said, *map(_legal, lines)))
