"""Critical and serious accessibility violations, as axe-core rates them.

A critical violation is a critical finding and a serious one is a high finding. Moderate and minor ones are left to
the accessibility scorer. Each rule gives one finding, on its first node; the same node in several cells is one finding.
"""

import json
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from uxgauge.model.evidence import AxeResult
from uxgauge.model.findings import Severity
from uxgauge.model.wording import counted, shortened
from uxgauge.rubric.findings import Observation

NAME = "axe-violations"
EMBEDDED_LIMIT = 4000
_SEVERITY: dict[str, Severity] = {"critical": "critical", "serious": "high"}


def check(results: Iterable[AxeResult]) -> Iterator[Observation]:
    for result in results:
        impact = str(result.raw.get("impact") or next((node.impact for node in result.nodes), ""))
        if not result.nodes or impact not in _SEVERITY:
            continue
        node = result.nodes[0]
        where, nodes = shortened(node.target, 120), counted(len(result.nodes), "node")
        guide = str(result.raw.get("helpUrl", "")).partition("?")[0]
        yield Observation(
            severity=_SEVERITY[impact],
            scope="a11y",
            check_id=f"axe-{node.rule}",
            locator=node.target,
            evidence_path=result.path,
            title=f"axe-core {impact}: {node.rule} on {where} ({node.help or 'no summary'})",
            description=(
                f"axe-core reports a {impact} violation of its {node.rule} rule on {nodes} "
                f"in {result.path}, the first of which is {where}. Rubric v1, check 2, flags critical and serious "
                f"violations. The result is: {_embedded(result.raw)}"
            ),
            recommendation=" ".join(
                filter(None, (f"Fix {where}: {node.advice or node.help or node.rule}.", guide and f"See {guide}"))
            ),
        )


def _embedded(result: Mapping[str, Any]) -> str:
    """The result as JSON. A long one keeps its first node alone, and then only that node's essentials."""
    first = result["nodes"][0]
    brief = {name: shortened(str(first[name]), 500) for name in ("html", "target", "failureSummary") if name in first}
    essentials = {name: shortened(str(result[name]), 300) for name in ("id", "impact", "help") if name in result}
    for form in (result, {**result, "nodes": [first]}, {**result, "nodes": [brief]}):
        if len(text := json.dumps(form, separators=(",", ":"))) <= EMBEDDED_LIMIT:
            return text
    return json.dumps({**essentials, "nodes": [brief]}, separators=(",", ":"), ensure_ascii=False)
