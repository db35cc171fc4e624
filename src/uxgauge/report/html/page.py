"""Gathers what the templates show, and fills them in. Whatever comes from a page is escaped there."""

import base64
import hashlib
import zlib
from collections.abc import Iterator, Mapping, Sequence
from functools import cache, partial
from importlib.resources import files
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from uxgauge.model.comparison import Comparison
from uxgauge.model.findings import Findings
from uxgauge.model.geometry import Box
from uxgauge.model.scores import LEVELS, WHOLE_SCREEN, CategoryScore, Defect, Reward
from uxgauge.model.wording import counted, shortened, unbroken
from uxgauge.report import controls, figures, pages, reasons, sources, story
from uxgauge.report import fixes as fix_words
from uxgauge.report.causes import Cause, by_cause, fix_first
from uxgauge.report.flows import flows_in
from uxgauge.report.html import panels
from uxgauge.report.html.album import Album, Picture
from uxgauge.report.html.cells import CellView, cell_view
from uxgauge.report.html.proven import ProvenView, ShownFixes
from uxgauge.report.html.quotes import said
from uxgauge.report.html.run import ShownRun
from uxgauge.report.html.screens import Spot
from uxgauge.report.requests import MOST_REQUESTS, failed_requests
from uxgauge.report.unchecked import main_gaps, not_checked
from uxgauge.rules.catalog import find_rule

LARGEST, LARGEST_CELLS = 4_800_000, 20
"""The bytes of a report of up to that many cells."""
PLAIN_SHARE = 0.4
"""Where the cells' markup would take more of the report than this, it is compressed."""
MOST_CAUSES, MOST_PLACES, MOST_FINDINGS, MOST_FAILING = 100, 6, 100, 30
FLOW_SHARPNESS = 0.7
MOST_IN_A_STRIP = 6


def render(
    run: ShownRun,
    findings: Findings,
    methods: Mapping[str, str],
    comparison: Comparison | None = None,
    base: ShownRun | None = None,
    fixes: ShownFixes | None = None,
    earlier: bytes = b"",
) -> str:
    """With a comparison and its base, the page opens on what changed. ``earlier`` is the base's own report."""
    report = story.with_changes(run.report, comparison)
    album, causes = Album(earlier), by_cause(report.defects)
    largest = LARGEST * max(1.0, len(report.cells) / LARGEST_CELLS)
    ranks = {defect.id: rank for rank, cause in enumerate(causes) for defect in cause.defects}
    cells = {
        cell.id: cell_view(f"cell-{number}", cell, run.pictures, ranks) for number, cell in enumerate(report.cells, 1)
    }
    proven = fixes and ProvenView(fixes, report, cells)
    to_fix = proven.with_measured_gains(fix_first(causes)) if proven else fix_first(causes)
    shared = {"report": report, "label": run.label, "album": album, "comparison": comparison}
    cell_pages = {view.anchor: _filled("cell.html", view=view, **shared) for view in cells.values()}
    views = _filled(
        "views.html",
        findings=findings,
        whole={each.fingerprint: each for each in findings.items},
        failed_requests=failed_requests(report),
        main_gaps=main_gaps(report),
        unchecked=not_checked(report),
        methods=methods,
        fixes=[(cause, _example(cause, cells)) for cause in to_fix[:MOST_CAUSES]],
        cause_count=len(to_fix),
        slight_count=len(causes) - len(to_fix),
        proven=proven,
        pages_of=partial(_pages_of, report=report, cells=cells),
        home_of=partial(_home_of, cells=cells),
        cells=cells,
        cell_pages=_packed(cell_pages, PLAIN_SHARE * largest),
        scenarios=list(dict.fromkeys(cell.scenario for cell in report.cells)),
        lowest=_lowest(list(cells.values())),
        flows=list(flows_in(report)),
        flow_picture=partial(_flow_picture, {view.cell.device: view.first for view in cells.values()}),
        **_compared(comparison, base, run, cells),
        **shared,
    )
    script = _asset("report.js")
    return str(
        _filled(
            "report.html",
            views=views,
            pictures=album.embedded(largest - len(views.encode())),
            style=_asset("report.css"),
            script=script,
            script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
            **shared,
        )
    )


def _compared(
    comparison: Comparison | None, base: ShownRun | None, candidate: ShownRun, cells: Mapping[str, CellView]
) -> dict[str, Any]:
    if not (comparison and base):
        return {}
    from uxgauge.report.html.comparison import ComparisonView  # it loads OpenCV

    compared = ComparisonView(comparison, base, candidate, cells)
    return {"compared": compared, "base": base, "candidate": candidate}


def _home_of(defect: Defect, cells: Mapping[str, CellView]) -> CellView | None:
    """The cell in which to show a defect: where it costs most, among those that have a picture of it."""
    views = [cells[each] for each in defect.cells if each in cells and defect.id in cells[each].rows]
    return min(views, key=lambda view: view.rows[defect.id].spot is None, default=None)


def _example(cause: Cause, cells: Mapping[str, CellView]) -> Spot | None:
    """A picture of the defect whose words stand for the cause."""
    view = _home_of(cause.defects[0], cells)
    return view.rows[cause.defects[0].id].spot if view else None


def _pages_of(cause: Cause, report: Reward, cells: Mapping[str, CellView]) -> list[tuple[str, str]]:
    """The address of each page that has it, and the anchor of its defect there."""
    anchors: dict[str, str] = {}
    for defect in cause.defects:
        for view in (cells[each] for each in defect.cells if each in cells and defect.id in cells[each].rows):
            anchors.setdefault(view.cell.scenario, view.rows[defect.id].anchor)
    addresses = pages.addresses(report)
    return sorted((addresses.get(name, name), anchor) for name, anchor in anchors.items())


def _lowest(cells: Sequence[CellView]) -> dict[str, tuple[CellView, CategoryScore]]:
    """For each scorer, its lowest result and the cell that has it."""
    lowest: dict[str, tuple[CellView, CategoryScore]] = {}
    for view in cells:
        for result in view.cell.categories:
            known = lowest.setdefault(result.name, (view, result))[1]
            if result.available and (not known.available or result.value < known.value):
                lowest[result.name] = view, result
    return lowest


def _flow_picture(screens: Mapping[str, Picture | None], device: str, path: str) -> Picture | None:
    """It has the size of the device's first screen."""
    if not (path and (first := screens.get(device))):
        return None
    return Picture(first.source, path, Box(0, 0, first.box.width, first.box.height), sharpness=FLOW_SHARPNESS)


def _packed(cell_pages: Mapping[str, Markup], most_plain: float) -> Iterator[tuple[str, str, str]]:
    """Each page's anchor, and either its markup or the same compressed, which the script unpacks."""
    plain = sum(map(len, cell_pages.values())) <= most_plain
    for anchor, markup in cell_pages.items():
        yield (anchor, markup, "") if plain else (anchor, "", base64.b64encode(zlib.compress(markup.encode())).decode())


def _filled(template: str, **values: Any) -> Markup:
    return Markup(_environment().get_template(template).render(**values))


def _asset(name: str) -> Markup:
    return Markup(files(__package__).joinpath("templates", name).read_text(encoding="utf-8"))


def compile_templates() -> None:
    """Optional: ``render`` compiles what it lacks."""
    for name in _environment().list_templates(extensions=["html"]):
        _environment().get_template(name)


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader(__package__),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {
        "cut": shortened,
        "said": said,
        "unbroken": unbroken,
        "grade": figures.grade,
        "sentence": figures.sentence,
    }
    environment.globals |= {
        "figures": figures,
        "reasons": reasons,
        "sources": sources,
        "fix_words": fix_words,
        "story": story,
        "controls": controls,
        "pages": pages,
        "panels": panels,
        "find_rule": find_rule,
        "counted": counted,
        "LEVELS": LEVELS,
        "WHOLE_SCREEN": WHOLE_SCREEN,
        "MOST_CAUSES": MOST_CAUSES,
        "MOST_FAILING": MOST_FAILING,
        "MOST_REQUESTS": MOST_REQUESTS,
        "MOST_PLACES": MOST_PLACES,
        "MOST_IN_A_STRIP": MOST_IN_A_STRIP,
        "MOST_FINDINGS": MOST_FINDINGS,
    }
    return environment
