"""Gathers what the template shows, and fills it in. Whatever comes from a page is escaped there."""

import base64
import hashlib
from collections.abc import Mapping, Sequence
from functools import cache
from importlib.resources import files

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from uxgauge.model.comparison import Comparison
from uxgauge.model.findings import Findings
from uxgauge.model.geometry import Box
from uxgauge.model.scores import WHOLE_SCREEN, CellScore, Defect, Reward
from uxgauge.model.wording import counted, shortened
from uxgauge.report import changes, figures
from uxgauge.report.causes import Cause, by_cause
from uxgauge.report.html.album import Album, Pictures
from uxgauge.report.html.screens import Shot, crop_of, shots_of

MOST_CAUSES, MOST_PLACES, MOST_FINDINGS, MOST_STEPS = 100, 12, 100, 24
FILM_SHARPNESS = 0.7


def render(
    report: Reward,
    findings: Findings,
    methods: Mapping[str, str],
    pictures: Pictures | None,
    comparison: Comparison | None = None,
    base_pictures: Pictures | None = None,
    base: Reward | None = None,
) -> str:
    album, causes = Album(), by_cause(report.defects)
    rows = {defect.id: number for number, cause in enumerate(causes[:MOST_CAUSES], 1) for defect in cause.defects}
    shots = {cell.id: shots_of(cell, _outlined(cell, rows), pictures, album) for cell in report.cells if pictures}
    before = _before(comparison, base, base_pictures, album) if comparison and base and base_pictures else {}
    sizes = {cell.device: shots[cell.id][0].picture.box for cell in report.cells if cell.id in shots}

    def film(device: str, path: str) -> object:
        frame = sizes.get(device)
        return (
            pictures
            and path
            and frame
            and album.add(pictures, path, Box(0, 0, frame.width, frame.height), FILM_SHARPNESS)
        )

    flows = [
        (
            device,
            flow,
            [(step, film(device, step["shot"])) for step in flow["steps"][:MOST_STEPS]],
            film(device, flow["shot"]),
        )
        for device, flow in figures.flows_in(report)
    ]
    script = _asset("report.js")
    return (
        _environment()
        .get_template("report.html")
        .render(
            report=report,
            findings=findings,
            whole={each.fingerprint: each for each in findings.items},
            methods=methods,
            comparison=comparison,
            causes=[(cause, _crop(cause, shots)) for cause in causes[:MOST_CAUSES]],
            more_causes=max(0, len(causes) - MOST_CAUSES),
            rows=rows,
            shots=shots,
            before=before,
            flows=flows,
            numbers={cell.id: number for number, cell in enumerate(report.cells, 1)},
            pictures=album.embedded(len(report.cells)),
            style=_asset("report.css"),
            script=script,
            script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
        )
    )


def _outlined(cell: CellScore, rows: Mapping[str, int]) -> list[Defect]:
    """One outline for each element and row, in the order of the rows."""
    own = [each for result in cell.categories for each in result.defects if each.id in rows]
    first: dict[tuple[int, str], Defect] = {}
    for each in sorted(own, key=lambda each: (rows[each.id], each.rule.startswith("axe-"), -each.points)):
        first.setdefault((rows[each.id], each.locator), each)
    # Each row gets its first outline before any gets its second, so that every row can have a crop.
    leading = {row: each for (row, _), each in reversed(first.items())}
    return sorted(first.values(), key=lambda each: leading[rows[each.id]] is not each)


def _before(comparison: Comparison, base: Reward, pictures: Pictures, album: Album) -> dict[str, Shot]:
    cells = {cell.id: cell for cell in base.cells}
    return {each.id: shots_of(cells[each.base_id], (), pictures, album)[0] for each in comparison.cells}


def _crop(cause: Cause, shots: Mapping[str, Sequence[Shot]]) -> object:
    crops = (crop_of(each, shots.get(cell, ())) for each in cause.places[:MOST_PLACES] for cell in each.cells)
    return next(filter(None, crops), None)


def _evidence(facts: Mapping[str, object]) -> str:
    def shown(value: object) -> str:
        if isinstance(value, dict):
            return ", ".join(f"{key} {shown(each)}" for key, each in value.items())
        if isinstance(value, list):
            return ", ".join(map(shown, value))
        return f"{value:.4g}" if isinstance(value, float) else str(value)

    said = (
        f"{name.replace('_', ' ')}: {shown(value)}"
        for name, value in facts.items()
        if name != "flows" and value not in (None, [], {})
    )
    return shortened("; ".join(said), 400)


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
        "evidence": _evidence,
        "grade": lambda value: "good" if value >= 90 else "fair" if value >= 50 else "poor",
    }
    environment.globals |= {
        "figures": figures,
        "changes": changes,
        "by_cause": by_cause,
        "counted": counted,
        "WHOLE_SCREEN": WHOLE_SCREEN,
        "MOST_PLACES": MOST_PLACES,
        "MOST_FINDINGS": MOST_FINDINGS,
    }
    return environment
