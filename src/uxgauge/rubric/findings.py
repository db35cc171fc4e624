"""Turns what the checks observe into findings, and those into ``findings.jsonl``."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping

import msgspec
from msgspec import Struct

from uxgauge.model.findings import RUBRIC_VERSION, SEVERITIES, Finding, Findings, Severity
from uxgauge.model.wording import one_line, unbroken
from uxgauge.rubric.fingerprint import cut_locator, fingerprint

MOST_FINDINGS = 10_000
"""For each check and severity. With the next limit, it bounds the memory that a log of any size can take."""
MOST_COLLISIONS = 100_000


class Skipped(Exception):
    """Why a check does not apply to a run."""


class Observation(Struct, frozen=True, kw_only=True):
    """A finding before it has an identity."""

    severity: Severity
    scope: str
    check_id: str
    locator: str
    evidence_path: str
    title: str
    description: str
    recommendation: str
    detail: str = ""
    """Tells apart two faults that share a locator. The same fault, seen again, is no collision."""
    cell: str = ""


def collect(
    observed: Mapping[str, Iterable[Observation]], skipped: Mapping[str, str], run_id: str, evaluated_at: str
) -> Findings:
    """One finding for each fingerprint, from what each check that ran has observed."""
    findings: dict[str, Finding] = {}
    faults: set[tuple[str, int]] = set()
    counts: Counter[tuple[str, str]] = Counter()
    cells: dict[str, set[str]] = defaultdict(set)
    for check, observations in observed.items():
        for seen in observations:
            identity = fingerprint(seen.scope, seen.check_id, seen.locator)
            known = findings.get(identity)
            counts[check, seen.severity] += known is None
            if known is None and counts[check, seen.severity] > MOST_FINDINGS:
                continue
            if seen.cell and len(cells[identity]) < MOST_FINDINGS:
                cells[identity].add(seen.cell)
            if known is None or len(faults) - len(findings) < MOST_COLLISIONS:
                faults.add((identity, hash((seen.locator, seen.detail))))
            if known is None or SEVERITIES.index(seen.severity) < SEVERITIES.index(known.severity):
                findings[identity] = _finding(seen, check, identity, run_id)
    items = sorted(findings.values(), key=lambda each: (SEVERITIES.index(each.severity), each.check, each.fingerprint))
    shared = Counter(identity for identity, _ in faults)
    warnings = [
        f"{check} has over {MOST_FINDINGS:,} {severity} findings; the first of them are reported."
        for (check, severity), count in counts.items()
        if count > MOST_FINDINGS
    ]
    warnings += [
        f"Collision: {shared[each.fingerprint]} different faults at {each.locator} have the fingerprint "
        f"{each.fingerprint}; the first is reported."
        for each in items
        if shared[each.fingerprint] > 1
    ]
    return Findings(
        run_id=one_line(run_id),
        evaluated_at=evaluated_at,
        items=tuple(items),
        applied=tuple(observed),
        skipped=dict(skipped),
        collisions=len(faults) - len(findings),
        warnings=tuple(warnings),
        cells={identity: tuple(sorted(own)) for identity, own in cells.items()},
    )


def _finding(seen: Observation, check: str, identity: str, run_id: str) -> Finding:
    return Finding(
        run_id=one_line(run_id),
        rubric_version=RUBRIC_VERSION,
        severity=seen.severity,
        check=check,
        fingerprint=identity,
        evidence_path=unbroken(seen.evidence_path),
        suggested_priority=seen.severity,
        scope=seen.scope,
        check_id=seen.check_id,
        locator=cut_locator(seen.locator),
        title=one_line(seen.title),
        description=unbroken(seen.description),
        recommendation=one_line(seen.recommendation),
    )


def metadata(findings: Findings) -> dict[str, object]:
    return {
        "rubric_version": RUBRIC_VERSION,
        "run_id": findings.run_id,
        "evaluated_at": findings.evaluated_at,
        "checks_applied": len(findings.applied),
        "findings_count": len(findings.items),
        "collisions": findings.collisions,
    }


def as_jsonl(findings: Findings) -> bytes:
    return msgspec.json.Encoder().encode_lines([{"_meta": True, **metadata(findings)}, *findings.items])
