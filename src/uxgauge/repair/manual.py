"""What is left for a person to write: the broken and faulty elements that no kept repair mends."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator

from uxgauge.comparison.failures import gating
from uxgauge.model.fixes import ManualFix
from uxgauge.model.scores import Defect
from uxgauge.report.causes import by_cause
from uxgauge.report.sources import main_sources
from uxgauge.rules.catalog import remedy_for


def manual_fixes(defects: Iterable[Defect], mended: Collection[str]) -> Iterator[ManualFix]:
    for cause in by_cause(gating(each for each in defects if each.id not in mended)):
        first = cause.defects[0]
        kind = "style" if remedy_for(first.rule) else "markup"
        shown = map(main_sources, cause.places)
        own = ([each for each in sources if each.kind == kind][-1:] or sources for sources in shown)
        yield ManualFix(
            summary=first.fix,
            level=cause.level,
            rules=tuple(dict.fromkeys(each.rule for each in cause.defects)),
            defects=tuple(each.id for each in cause.defects),
            locators=tuple(each.locator for each in cause.places),
            sources=tuple(dict.fromkeys(each[0] for each in own if each)),
        )
