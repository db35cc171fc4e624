"""Turns what the checks observe into findings, and those into ``findings.jsonl``."""

from collections.abc import Iterable, Mapping

import msgspec
from msgspec import Struct

from uxgauge.model.findings import RUBRIC_VERSION, SEVERITIES, Finding, Findings, Severity
from uxgauge.model.wording import one_line
from uxgauge.rubric.fingerprint import cut_locator, fingerprint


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


def collect(
    observed: Mapping[str, Iterable[Observation]], skipped: Mapping[str, str], run_id: str, evaluated_at: str
) -> Findings:
    """One finding for each fingerprint, from what each check that ran has observed."""
    findings: dict[str, Finding] = {}
    faults = set()
    for check, observations in observed.items():
        for seen in observations:
            identity = fingerprint(seen.scope, seen.check_id, seen.locator)
            faults.add((identity, hash((seen.locator, seen.detail))))
            known = findings.get(identity)
            if known is None or SEVERITIES.index(seen.severity) < SEVERITIES.index(known.severity):
                findings[identity] = _finding(seen, check, identity, run_id)
    items = sorted(findings.values(), key=lambda each: (SEVERITIES.index(each.severity), each.check, each.fingerprint))
    return Findings(
        run_id=run_id,
        evaluated_at=evaluated_at,
        items=tuple(items),
        applied=tuple(observed),
        skipped=dict(skipped),
        collisions=len(faults) - len(findings),
    )


def _finding(seen: Observation, check: str, identity: str, run_id: str) -> Finding:
    return Finding(
        run_id=one_line(run_id),
        rubric_version=RUBRIC_VERSION,
        severity=seen.severity,
        check=check,
        fingerprint=identity,
        evidence_path=seen.evidence_path,
        suggested_priority=seen.severity,
        scope=seen.scope,
        check_id=seen.check_id,
        locator=cut_locator(seen.locator),
        title=one_line(seen.title),
        description=one_line(seen.description),
        recommendation=one_line(seen.recommendation),
    )


def as_jsonl(findings: Findings) -> bytes:
    meta = {
        "_meta": True,
        "rubric_version": RUBRIC_VERSION,
        "run_id": findings.run_id,
        "evaluated_at": findings.evaluated_at,
        "checks_applied": len(findings.applied),
        "findings_count": len(findings.items),
        "collisions": findings.collisions,
    }
    return msgspec.json.Encoder().encode_lines([meta, *findings.items])
