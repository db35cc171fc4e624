"""Draws 100 defects at random from the real apps, each with its crop, to be judged by eye."""

import random
import textwrap
from collections.abc import Mapping
from io import BytesIO
from pathlib import Path

from PIL import Image, ImageDraw, ImageOps

import uxgauge
from uxgauge.model.scores import CellScore, Defect
from uxgauge.readers.run import read_manifest, read_screen
from uxgauge.report.html.album import Album, Pictures
from uxgauge.report.html.screens import crop_of, shots_of
from uxgauge.runfolder import RunFolder

DRAWN, SEED, COLUMNS, ROWS = 100, 1, 5, 5
CROP, CAPTION = (360, 180), 76


def _crop(folder: RunFolder, cell: CellScore, defect: Defect) -> Image.Image:
    """Around the defect; the whole first screen for one without a place."""
    stored = next(each for each in read_manifest(folder).cells if each.cell.id == cell.id)
    shots = shots_of(cell, [defect], Pictures(folder.read, lambda _: read_screen(folder, stored).layout), Album())
    picture, window, box = crop_of(defect, shots) or (shots[0].picture, None, None)
    image = Image.open(BytesIO(picture.load())).convert("RGB")
    if window and box:
        scale = image.width / picture.box.width
        outline, frame = (
            [side * scale for side in (each.x, each.y, each.right, each.bottom)] for each in (box.grown(2, 2), window)
        )
        ImageDraw.Draw(image).rectangle(outline, outline="red", width=round(scale))
        image = image.crop(frame)
    return ImageOps.contain(image, CROP)


def alarms(pages: Mapping[str, Path], work: Path) -> bool:
    """The judging is not automatic, so this cannot fail by itself."""
    found = []
    for app, page in pages.items():
        if app not in ("demo", "flawed"):
            run = uxgauge.audit(
                page, out=work / "alarms" / app, devices=["iPhone 17", "Desktop"], perf=False, offline=True
            )
            cells = {cell.id: cell for cell in run.report.cells}
            found += [(app, RunFolder(run.folder), cells[each.cells[0]], each) for each in run.report.defects]
    drawn = random.Random(SEED).sample(found, DRAWN)
    for start in range(0, DRAWN, COLUMNS * ROWS):
        sheet = Image.new("RGB", (COLUMNS * (CROP[0] + 10), ROWS * (CROP[1] + CAPTION)), "#ddd")
        for at, (app, folder, cell, defect) in enumerate(drawn[start : start + COLUMNS * ROWS]):
            x, y = at % COLUMNS * (CROP[0] + 10), at // COLUMNS * (CROP[1] + CAPTION)
            sheet.paste(_crop(folder, cell, defect), (x, y))
            caption = textwrap.wrap(f"{start + at + 1}. {app}, {cell.device}, {defect.rule}: {defect.message}", 56)
            ImageDraw.Draw(sheet).multiline_text(
                (x, y + CROP[1]), "\n".join(caption[:4]), "black", font_size=13, spacing=2
            )
        sheet.save(path := work / f"alarms-{start + 1}.png")
        print(f"{len(found)} defects; see {path}")
    return True
