"""A run or a comparison as JSON that is small enough for a coding agent to read whole, whatever the page."""

from collections.abc import Iterable, Sequence

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from uxgauge.model.comparison import Comparison, GateResult, Verdict
from uxgauge.model.scores import LEVELS, Defect, FindingRef, Level, Reward
from uxgauge.model.tried import controls_in
from uxgauge.model.wording import one_line
from uxgauge.report import sources
from uxgauge.report.causes import Cause, by_cause, fix_first
from uxgauge.report.requests import failed_requests

MOST_BYTES = 4000
"""With the line break that ends it. There is always room for one defect: the other texts are cut shorter for it."""
SENTENCE, NAME = 220, 60
"""The bytes that one text may take in the JSON."""
MOST_REASONS = 2


class BriefDefect(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """The first of the defects that one change fixes."""

    id: str
    rule: str
    level: Level
    locator: str
    cell: str
    message: str
    fix: str
    elements: int
    """How many elements have it."""
    pages: int = 1
    sources: tuple[str, ...] = ()
    """Its declaration, the variable behind that, and its element, each as ``file:line (what stands there)``."""
    widths: tuple[int, int] | None = None
    change: str = ""


class Brief(Struct, frozen=True, kw_only=True, omit_defaults=True):
    failed_requests: tuple[str, ...] = ()
    verdict: Verdict | None = None
    passed: bool
    reward: float | None
    weighted_mean: float | None = None
    intact: float | None = None
    """These two are given where something is broken."""
    base: float | None = None
    steady_delta: float | None = None
    unjudged: str = ""
    failures: tuple[str, ...] = ()
    errors: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()
    counts: dict[str, int]
    findings: tuple[str, ...] = ()
    """The titles of the first findings that are no defects, such as errors in the console."""
    defects: tuple[BriefDefect, ...]
    omitted: int
    """The causes for which there was no room."""
    run: str = ""


def brief_of(
    report: Reward, gate: GateResult, comparison: Comparison | None = None, run: str = "", *, held_back: int = 0
) -> Brief:
    """With a comparison, it lists only what is new, worse or lost. ``run`` names the folder that has the rest."""
    defects = [each for each in report.defects if not each.waived]
    counts: dict[str, int] = {level: sum(each.level == level for each in defects) for level in LEVELS}
    counts |= {"writes_held_back": held_back} if held_back else {}
    tally = controls_in(report.cells)
    counts |= {name: n for name, n in (("controls_tried", tally.tried), ("controls_not_tried", tally.not_tried)) if n}
    findings: Sequence[FindingRef] = [each for each in report.findings if not each.waived]
    result = Brief(
        failed_requests=_reasons(failed_requests(report)),
        passed=gate.passed,
        reward=None if report.reward is None else round(report.reward, 2),
        failures=_reasons(each.message for each in gate.failures),
        errors=_reasons(gate.errors),
        counts={"cells": len(report.cells), "findings": len(findings), **counts},
        defects=(),
        omitted=0,
        run=_clipped(run, SENTENCE),
    )
    if report.intact < 1 and report.weighted_mean is not None:
        result = replace(result, weighted_mean=round(report.weighted_mean, 2), intact=round(report.intact, 3))
    if crawl := report.crawl:
        own = {f"pages_{name}": getattr(crawl, name) for name in ("found", "measured", "skipped", "failed")}
        result = replace(result, counts=result.counts | own | {"dead_links": crawl.dead})
    changes = {}
    if comparison:
        groups = {"new": comparison.defects.new, "worsened": comparison.defects.worsened}
        groups["lost"] = comparison.lost_content
        changes = {each.id: change for change, group in groups.items() for each in group}
        defects, findings = [each for group in groups.values() for each in group], comparison.findings.new
        result = _compared(result, comparison)
    rules = {each.rule for each in report.defects}
    titles = _reasons(each.title for each in findings if not each.waived and each.check_id not in rules)
    failing = {each for failure in gate.failures for each in failure.defects}
    causes = sorted(
        by_cause(defects) if comparison else fix_first(by_cause(defects)),
        key=lambda cause: _rank(cause.defects, failing),
    )
    result = replace(result, findings=titles, omitted=len(causes))
    for cause in causes:
        entry = _entry(cause, changes)
        longer = replace(result, defects=(*result.defects, entry), omitted=result.omitted - 1)
        if len(as_json(longer).encode()) > MOST_BYTES and not result.defects:
            longer = replace(longer, defects=(replace(entry, sources=()),))
            longer = _terser(longer) if len(as_json(longer).encode()) > MOST_BYTES else longer
        if len(as_json(longer).encode()) > MOST_BYTES:
            break
        result = longer
    return result


def as_json(result: Brief) -> str:
    return msgspec.json.encode(result).decode() + "\n"


def _terser(result: Brief) -> Brief:
    lists = {name: getattr(result, name) for name in ("failures", "errors", "notes", "findings")}
    return replace(result, **{name: tuple(_clipped(each, SENTENCE // 2) for each in lists[name]) for name in lists})


def _compared(result: Brief, comparison: Comparison) -> Brief:
    counts = {"lost": len(comparison.lost_content)}
    for state in ("new", "worsened", "fixed", "removed", "newly_checked"):
        counts[state] = len(getattr(comparison.defects, state))
    return replace(
        result,
        verdict=comparison.verdict,
        base=round(comparison.base, 2),
        steady_delta=round(comparison.steady_delta, 2),
        unjudged=comparison.unjudged,
        notes=_reasons(comparison.notes),
        counts=result.counts | counts,
    )


def _rank(defects: Sequence[Defect], failing: set[str]) -> tuple[bool, int]:
    return failing.isdisjoint(each.id for each in defects), min(LEVELS.index(each.level) for each in defects)


def _entry(cause: Cause, changes: dict[str, str]) -> BriefDefect:
    first = cause.defects[0]
    return BriefDefect(
        id=_clipped(first.id, NAME),
        rule=_clipped(first.rule, NAME),
        level=first.level,
        locator=_clipped(first.locator, SENTENCE),
        cell=_clipped(first.cells[0] if first.cells else "", 2 * NAME),
        message=_clipped(first.message, SENTENCE),
        fix=_clipped(first.fix, SENTENCE),
        elements=len(cause.places),
        pages=cause.pages,
        sources=tuple(_clipped(sources.said(each), SENTENCE) for each in sources.of_cause(cause)),
        widths=first.widths,
        change=changes.get(first.id, ""),
    )


def _reasons(texts: Iterable[str]) -> tuple[str, ...]:
    found = [_clipped(each, SENTENCE) for each in texts]
    more = len(found) - MOST_REASONS
    return (*found[:MOST_REASONS], f"And {more} more.") if more > 0 else tuple(found)


def _clipped(text: str, most: int) -> str:
    """On one line, and cut to that many bytes of JSON, in which a quotation mark takes two and an emoji four."""
    whole = one_line(text)
    line = whole[:most]
    while len(msgspec.json.encode(line)) > most:
        line = line[:-1]
    return line if line == whole else line[:-3] + "..."
