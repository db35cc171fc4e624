"""axe-core's results: a report, the command line's array of reports, a bare array of rules, or the raw reporter's."""

from collections.abc import Iterator, Mapping
from pathlib import PurePosixPath
from typing import Any

from uxgauge import runfolder
from uxgauge.model.errors import InputError
from uxgauge.model.evidence import AxeResult, Violation
from uxgauge.model.wording import one_line
from uxgauge.readers.text import loose_json
from uxgauge.runfolder import RunFolder


def is_axe_file(path: str) -> bool:
    name = PurePosixPath(path.lower())
    return name.suffix == ".json" and (name.stem == "axe" or name.stem.startswith(("axe-", "axe_")))


def axe_files(folder: RunFolder) -> list[str]:
    return list(filter(is_axe_file, folder.files(runfolder.SNAPSHOTS, ".json")))


def read_axe(folder: RunFolder, path: str) -> Iterator[AxeResult]:
    """The violated rules. What passed, or could not be decided, is left out."""
    report = loose_json(folder.read(path), folder.root / path)
    try:
        for entry in report if isinstance(report, list) else [report]:
            for result in _violated(entry):
                yield AxeResult(path, violations_in(result), result)
    except (LookupError, TypeError, AttributeError, RecursionError) as error:
        problem = "it needs violations, each with an id and with nodes that have a target"
        raise InputError(f"{folder.root / path} is not an axe-core result: {problem}.") from error


def _violated(entry: Mapping[str, Any]) -> list[Mapping[str, Any]]:
    if "nodes" in entry:
        return [entry]
    if "id" not in entry or "result" not in entry:
        return list(entry["violations"][:])  # the slice refuses a mapping
    nodes = [
        {"target": node["node"]["selector"], "html": node["node"].get("source", "")}
        | {key: value for key, value in node.items() if key not in ("node", "result")}
        for node in entry["violations"]
    ]
    lists = ("inapplicable", "passes", "incomplete", "violations")
    return [{key: value for key, value in entry.items() if key not in lists} | {"nodes": nodes}]


def violations_in(result: Mapping[str, Any]) -> tuple[Violation, ...]:
    return tuple(
        Violation(
            rule=one_line(result["id"]),
            impact=(node.get("impact") or result.get("impact") or "").lower(),
            target=_joined(node["target"]),
            help=one_line(result.get("help") or ""),
            advice=_advice(node),
        )
        for node in result["nodes"]
    )


def _joined(target: Any) -> str:
    """A target nests one list for frames and another for shadow roots."""
    return target if isinstance(target, str) else " > ".join(map(_joined, target))


def _advice(node: Mapping[str, Any]) -> str:
    """What axe found wrong: all of the checks that must pass, and the first of those where any one would do."""
    checks = [*(node.get("all") or ()), *(node.get("none") or ()), *(node.get("any") or ())[:1]]
    said = [check["message"] for check in checks if check.get("message")] or [node.get("failureSummary") or ""]
    return ". ".join(one_line(message).rstrip(".") for message in said)
