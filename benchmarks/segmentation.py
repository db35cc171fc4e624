"""Segments the bare screenshots of web runs, and compares the result with what their DOM says.

python benchmarks/segmentation.py RUN... [--draw FOLDER]

A true line is a row of the DOM's text that a reader sees as one: pieces less than an em apart, whole on the first
screen. A line counts as found when lines from the pixels cover 70% of its width, and a found line as true when true
ones cover 70% of its. Lines that are cut off, and text in pictures and form fields, count for neither side.
"""

import sys
from collections import Counter
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace
from PIL import Image, ImageDraw

from uxgauge import Box, Screen
from uxgauge.measure.contrast import readings
from uxgauge.measure.controls import usable_controls
from uxgauge.measure.occlusion import core
from uxgauge.measure.texts import texts
from uxgauge.readers.pixels.canvas import Canvas
from uxgauge.readers.pixels.layout import arranged, find_elements
from uxgauge.readers.run import read_manifest, read_screen
from uxgauge.rules.contrast import required_ratio
from uxgauge.runfolder import RunFolder

TARGET = 0.9


class Row(Struct):
    box: Box
    passes: bool


def rows_of(screen: Screen) -> tuple[list[Row], list[Box]]:
    """The lines on the first screen, and the places that do not count."""
    pieces, unsure = [], [each.shown for each in screen.elements if each.media == "picture" and each.shown]
    ratios = {id(screen.elements[at]): reading.ratio for at, reading in readings(screen).items()}
    for element, text in texts(screen):
        for line in text.lines:
            band = core(line.box, text.size)
            whole = line.visible and element.shown and all(box.holds(band, 2) for box in (line.visible, element.shown))
            if text.in_field or not whole:
                unsure.append(line.box)
            else:
                pieces.append((band, text.size, ratios[id(element)] >= required_ratio(text)))
    rows: list[Row] = []
    for band, size, passes in sorted(pieces, key=lambda piece: piece[0].x):
        row = next((row for row in rows if level(row.box, band) and band.x - row.box.right < 0.8 * size), None)
        if row:
            row.box, row.passes = Box.around((row.box, band)), row.passes and passes
        else:
            rows.append(Row(band, passes))
    return rows, unsure


def level(one: Box, other: Box) -> bool:
    return min(one.bottom, other.bottom) - max(one.y, other.y) > 0.5 * max(one.height, other.height)


def matches(row: Row, others: list[Row]) -> list[Row]:
    found = [other for other in others if level(row.box, other.box) and row.box & other.box]
    return found if sum((row.box & other.box).width for other in found) >= 0.7 * row.box.width else []


def controls_of(screen: Screen) -> list[Box]:
    return [each.shown for each, control in usable_controls(screen) if each.shown and not control.in_sentence]


def meet(one: Box, other: Box) -> bool:
    return max(one.share_in(other), other.share_in(one)) > 0.6


def compare(truth: Screen, draw: Path | None) -> Counter[str]:
    view = truth.viewport.box
    viewport = replace(truth.viewport, box=Box(0, 0, view.width, view.height), zoom=1.0)
    viewport = replace(viewport, page=viewport.box)
    canvas = Canvas(truth.pixels, viewport.scale, lossy=False)
    layout = arranged(find_elements(canvas, viewport), viewport, truth.shot)
    seen = Screen(cell=truth.cell, layout=layout, shot=truth.shot, picture=truth.picture)
    (true, unsure), (found, _) = rows_of(truth), rows_of(seen)
    found = [row for row in found if matches(row, true) or not any(row.box.share_in(box) > 0.5 for box in unsure)]
    hits = [(row, matched) for row in true if (matched := matches(row, found))]
    real, guessed = controls_of(truth), controls_of(seen)
    if draw:
        image = Image.fromarray(truth.pixels).resize((round(view.width), round(view.height)))
        marks = [(box, "cyan") for box in guessed] + [
            (row.box, "green" if matches(row, true) else "red") for row in found
        ]
        marks += [(row.box, "orange") for row in true if not matches(row, found)]
        marks += [(row.box, "magenta") for row, matched in hits if row.passes != all(each.passes for each in matched)]
        for box, color in marks:
            ImageDraw.Draw(image).rectangle((box.x - 2, box.y - 2, box.right + 2, box.bottom + 2), outline=color)
        image.save(draw)
    return Counter(
        true=len(true),
        found=len(found),
        recalled=len(hits),
        precise=sum(bool(matches(row, true)) for row in found),
        agreed=sum(row.passes == all(each.passes for each in matched) for row, matched in hits),
        real=len(real),
        guessed=len(guessed),
        met=sum(any(meet(box, other) for other in guessed) for box in real),
        right=sum(any(meet(box, other) for other in real) for box in guessed),
    )


def report(name: str, counts: Counter[str]) -> list[float]:
    pairs = (("precise", "found"), ("recalled", "true"), ("agreed", "recalled"), ("right", "guessed"), ("met", "real"))
    shares = [counts[part] / max(1, counts[whole]) for part, whole in pairs]
    print(f"{name:44}{counts['true']:6}" + "".join(f"{share:10.2f}" for share in shares))
    return shares


def main(*runs: str) -> None:
    out = Path(runs[-1]) if "--draw" in runs else None
    print(f"{'':44} lines precision    recall        AA  controls: precision, recall")
    total: Counter[str] = Counter()
    for run in runs[:-2] if out else runs:
        folder = RunFolder.open(run)
        for stored in read_manifest(folder).cells:
            name = f"{folder.root.name}-{Path(stored.shot).stem}"
            counts = compare(read_screen(folder, stored), out and out / f"{name}.png")
            report(name, counts)
            total += counts
    sys.exit(min(report("all", total)[:3]) < TARGET)


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    main(*sys.argv[1:])
