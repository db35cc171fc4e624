"""axe-core's results."""

import re
from collections.abc import Mapping
from typing import Any

from uxgauge import runfolder
from uxgauge.model.errors import InputError
from uxgauge.model.evidence import AxeResult, Violation
from uxgauge.model.urls import with_public_urls, without_loopback
from uxgauge.model.wording import one_line
from uxgauge.readers.text import decode_json
from uxgauge.runfolder import RunFolder

_QUERY_IN_SELECTOR = re.compile(r'\[(href|src|action)="([^"?]*)\?[^"]*"\]')


def axe_files(folder: RunFolder) -> list[str]:
    return sorted(f"{runfolder.SNAPSHOTS}/{path.name}" for path in folder.path(runfolder.SNAPSHOTS).glob("axe-*.json"))


def read_axe(folder: RunFolder, path: str) -> list[AxeResult]:
    """The violated rules in a report of axe's, or in a bare array of its results."""
    report = decode_json(folder.read(path), object, folder.root / path)
    try:
        results: Any = report["violations"] if isinstance(report, dict) else report
        return [AxeResult(path, violations_in(result), result) for result in results]
    except (KeyError, TypeError, AttributeError) as error:
        raise InputError(f"{folder.root / path} is not an axe-core result: it has no list of violations.") from error


def violations_in(result: Mapping[str, Any]) -> tuple[Violation, ...]:
    return tuple(
        Violation(
            rule=one_line(result["id"]),
            impact=node.get("impact") or result.get("impact") or "",
            target=_joined(node["target"]),
            help=one_line(result.get("help", "")),
            advice=_advice(node),
        )
        for node in result["nodes"]
    )


def _joined(target: object) -> str:
    """A target nests one list for frames and another for shadow roots."""
    if isinstance(target, list):
        return " > ".join(map(_joined, target))
    return one_line(without_loopback(with_public_urls(_QUERY_IN_SELECTOR.sub(r'[\1^="\2"]', str(target)))))


def _advice(node: Mapping[str, Any]) -> str:
    """What axe found wrong: all of the checks that must pass, and the first of those where any one would do."""
    checks = [*node.get("all", ()), *node.get("none", ()), *node.get("any", ())[:1]]
    return ". ".join(one_line(check["message"]).rstrip(".") for check in checks if check.get("message"))
