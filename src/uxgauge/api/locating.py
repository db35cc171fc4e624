"""Gives each defect the sources that capture looked up. It comes after scoring, so it can move no score."""

from collections.abc import Mapping

from msgspec.structs import replace

from uxgauge.model.content import packed
from uxgauge.model.locations import ANY_RULE, CellSources, SourceLocation
from uxgauge.model.scores import TWINS, CellScore, Defect, Reward
from uxgauge.model.screen import Cell
from uxgauge.rules.catalog import find_rule
from uxgauge.rules.traits import Sources

_Key = tuple[str, str, str, tuple[int, int] | str | None]
"""A cell's id or a scenario, a rule, a locator, and the sweep's range or a state's label."""


def with_sources(report: Reward, stored: Mapping[Cell, CellSources]) -> Reward:
    found: dict[_Key, tuple[SourceLocation, ...]] = {}
    for cell, sources in stored.items():
        for lookup in sources.lookups:
            own = tuple(each for at in lookup.locations if (each := sources.locations[at]).file)
            where = cell.scenario if lookup.widths or lookup.whole_scenario else cell.id
            found[where, lookup.rule, lookup.locator, lookup.state or lookup.widths] = own
            markup = tuple(each for each in own if each.kind == "markup")
            found.setdefault((where, ANY_RULE, lookup.locator, lookup.state or None), markup)

    def sources_of(defect: Defect, cell: CellScore) -> tuple[SourceLocation, ...]:
        state = defect.state.label if defect.state else None
        rules = (TWINS.get(defect.rule, defect.rule), state or defect.widths), (ANY_RULE, state)
        keys = ((where, rule, defect.locator, widths) for rule, widths in rules for where in (cell.id, cell.scenario))
        own = next((found[key] for key in keys if key in found), ())
        rule = find_rule(defect.rule)
        first = rule.sources.first(defect.cause) if rule and isinstance(rule.sources, Sources) else ""
        return tuple(sorted(own, key=lambda each: not each.decides.startswith(first)))

    seen: dict[tuple[str, str, str], tuple[SourceLocation, ...]] = {}

    def located(defect: Defect, cell: CellScore) -> Defect:
        seen[defect.id, cell.id, defect.message] = own = sources_of(defect, cell)
        return replace(defect, sources=own)

    cells = tuple(
        replace(
            cell,
            categories=tuple(
                replace(result, defects=tuple(located(each, cell) for each in result.defects))
                for result in cell.categories
            ),
        )
        for cell in report.cells
    )
    merged = tuple(replace(each, sources=seen[each.id, each.cells[0], each.message]) for each in report.defects)
    declared = list(dict.fromkeys(each for sources in stored.values() for each in sources.declarations or ()))
    return replace(report, cells=cells, defects=merged, declarations=packed(declared) if declared else "")
