"""Critical and serious accessibility violations, as axe-core rates them.

A critical violation is a critical finding and a serious one is a high finding. Moderate and minor ones are left to
the accessibility scorer. Each rule gives one finding, on its first node, or with `--all-nodes` one on each. The same
node in several cells is one finding. The description ends in axe's own result, cut down where it is over 4,000
characters.
"""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from uxgauge.model.evidence import AXE_SEVERITY, AxeResult
from uxgauge.model.wording import counted, shortened
from uxgauge.rubric.findings import Observation

NAME = "axe-violations"
EMBEDDED_LIMIT = 4000


def check(results: Iterable[AxeResult], *, all_nodes: bool = False) -> Iterator[Observation]:
    for result in results:
        rated = str(result.raw.get("impact") or "").lower()
        for at, node in enumerate(result.nodes if all_nodes else result.nodes[:1]):
            # The rule's impact is that of its worst node. The first node keeps it, so that --all-nodes only adds.
            if (impact := (node.impact if at else rated) or node.impact) in AXE_SEVERITY:
                raw = {**result.raw, "nodes": [result.raw["nodes"][at]]} if all_nodes else result.raw
                yield _observation(result, at, impact, _embedded(raw))


def _observation(result: AxeResult, at: int, impact: str, embedded: str) -> Observation:
    node = result.nodes[at]
    where, others = shortened(node.target, 120), len(result.nodes) - 1
    rule, summary = shortened(node.rule, 80), shortened(node.help, 160).rstrip(".")
    guide = shortened(str(result.raw.get("helpUrl") or "").partition("?")[0], 200)
    tags = re.findall(r"'wcag(\d)(\d)(\d\d?)'", str(result.raw.get("tags")))
    criteria = f", against WCAG {', '.join('.'.join(tag) for tag in tags[:5])}" if tags else ""
    advice = shortened(node.advice, 600) or summary or f"it breaks the rule {rule}"
    return Observation(
        severity=AXE_SEVERITY[impact],
        scope="a11y",
        check_id=f"axe-{node.rule}",
        locator=node.target,
        evidence_path=result.shot or result.path,
        title=f"axe-core {impact}: {rule} on {where}" + (f" ({summary})" if summary else ""),
        description=(
            f"In {result.path}, axe-core reports a {impact} violation of its {rule} rule on {where}"
            f"{' and ' + counted(others, 'other node') if others else ''}{criteria}. Rubric v1, check 2, flags "
            f"critical and serious violations. The result is: {embedded}"
        ),
        recommendation=f"Fix {where}: {advice}." + (f" See {guide}" if guide else ""),
    )


def _embedded(result: Mapping[str, Any]) -> str:
    """The result as JSON. A long one keeps its first node alone, and then only that node's essentials."""
    first = result["nodes"][0]
    for form in (result, {**result, "nodes": [first]}):
        if len(text := json.dumps(form, separators=(",", ":"))) <= EMBEDDED_LIMIT:
            return text
    brief = {name: shortened(str(first[name]), 400) for name in ("html", "failureSummary") if name in first}
    target = {"target": first["target"]} if len(str(first["target"])) <= 400 else {}
    essentials = {name: shortened(str(result[name]), 200) for name in ("id", "impact", "help") if name in result}
    return json.dumps({**essentials, "nodes": [target | brief]}, separators=(",", ":"), ensure_ascii=False)
