"""A run or a comparison as JSON that is small enough for a coding agent to read whole, whatever the page."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import asdict, replace

from uxgauge.model.comparison import Comparison, GateResult, Verdict
from uxgauge.model.scores import LEVELS, Defect, FindingRef, Level, Reward
from uxgauge.model.tried import controls_in
from uxgauge.model.wording import one_line
from uxgauge.report import figures, sources, story
from uxgauge.report.causes import Cause, by_cause, fix_first
from uxgauge.report.requests import failed_requests
from uxgauge.rules.causes import places_of

MOST_BYTES = 4000
"""With the line break that ends it. There is always room for one defect: the other texts are cut shorter for it."""
SENTENCE, NAME = 220, 60
"""The bytes that one text may take in the JSON."""
MOST_REASONS, LONGEST_WAIVER = 2, 800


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
    changed: str = ""
    """The declaration whose change made it new or worse."""


class Brief(Struct, frozen=True, kw_only=True, omit_defaults=True):
    failed_requests: tuple[str, ...] = ()
    verdict: Verdict | None = None
    passed: bool
    failures: tuple[str, ...] = ()
    next_steps: tuple[str, ...] = ()
    waiver: str = ""
    """Tables for ``uxgauge.toml`` that accept the failures, or as many of the first as fit. None is cut."""
    why_passed: str = ""
    reward: float | None
    weighted_mean: float | None = None
    intact: float | None = None
    """These two are given where something is broken."""
    base: float | None = None
    steady_delta: float | None = None
    unjudged: str = ""
    errors: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()
    causes: dict[str, int] = {}
    places: dict[str, int] = {}
    """Both by level; with a comparison, by its sections too. What has none is left out."""
    base_causes: dict[str, int] = {}
    counts: dict[str, int]
    waived: tuple[str, ...] = ()
    removals: tuple[str, ...] = ()
    """These two say what a comparison let through."""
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
    report = story.with_changes(report, comparison)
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
        notes=_reasons(gate.notes),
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
    sections = {each.key: each for each in story.sections(comparison)} if comparison else {}
    lists: dict[str, list[Cause]] = {level: own for level, own in figures.by_level(report.defects).items() if own}
    lists |= {key: each.causes for key, each in sections.items() if each.causes}
    places = {key: len(places_of(each for cause in own for each in cause.defects)) for key, own in lists.items()}
    result = replace(result, causes={key: len(own) for key, own in lists.items()}, places=places)
    titles = _reasons(each.title for each in story.beyond_defects(findings, report.defects) if not each.waived)
    failing = list(dict.fromkeys(each for failure in gate.failures for each in failure.defects))
    order = {name: at for at, name in enumerate(failing)}
    causes = sorted(
        by_cause(defects) if comparison else fix_first(by_cause(defects)),
        key=lambda cause: _rank(cause.defects, order),
    )
    result = replace(result, findings=titles, omitted=len(causes))
    entries = (_entry(cause, changes) for cause in causes)
    if first := next(entries, None):
        result = replace(result, defects=(first,), omitted=result.omitted - 1)
        result = result if _fits(result) else replace(result, defects=(replace(first, sources=(), changed=""),))
    result = result if _fits(result) else _terser(result)
    for extra in _extras(gate, comparison, sections):
        result = longer if _fits(longer := replace(result, **extra)) else result
    for entry in entries:
        if not _fits(longer := replace(result, defects=(*result.defects, entry), omitted=result.omitted - 1)):
            break
        result = longer
    return result


def _fits(result: Brief) -> bool:
    return len(as_json(result).encode()) <= MOST_BYTES


def _extras(
    gate: GateResult, comparison: Comparison | None, sections: Mapping[str, story.Section]
) -> Iterator[dict[str, Any]]:
    """What is added while there is room, in this order. A longer waiver replaces a shorter one."""
    yield {"next_steps": _reasons(dict.fromkeys(each.next_step for each in gate.failures if each.next_step))}
    for count in range(1, len(gate.failures) + 1):
        if len(waiver := story.waiver_of(gate.failures[:count])) <= LONGEST_WAIVER:
            yield {"waiver": waiver}
    if comparison and gate.passed:
        yield {"why_passed": _clipped(comparison.why_passed, SENTENCE)}
    for name, keys in (("waived", ("waived",)), ("removals", ("allowed", "removals"))):
        own = [sections[key] for key in keys if key in sections]
        said = [f"{cause.defects[0].rule}: {cause.defects[0].message}" for each in own for cause in each.causes]
        yield {name: _reasons(said + [finding.title for each in own for finding in each.findings])}


def as_json(result: Brief) -> str:
    return msgspec.json.encode(result).decode() + "\n"


def _terser(result: Brief) -> Brief:
    lists = {name: getattr(result, name) for name in ("failed_requests", "failures", "errors", "notes", "findings")}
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
        base_causes={name: count for name, count in asdict(comparison.base_causes).items() if count},
        counts=result.counts | counts,
    )


def _rank(defects: Sequence[Defect], order: Mapping[str, int]) -> tuple[int, int]:
    """``order`` numbers the defects that fail a gate."""
    return min(order.get(each.id, len(order)) for each in defects), min(LEVELS.index(each.level) for each in defects)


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
        changed=_clipped(first.changed.named, SENTENCE) if first.changed else "",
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
