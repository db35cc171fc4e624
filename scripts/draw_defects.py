"""Draws the defects of a run on its screenshots, to see whether a designer would agree with them.

python scripts/draw_defects.py RUN OUT_FOLDER [RULE...]

The rule `elements` outlines what was found on a screenshot: controls in cyan, texts in green, graphics in yellow and
surfaces in blue.
"""

import sys
from pathlib import Path

import msgspec
from PIL import Image, ImageDraw

from uxgauge import Reward
from uxgauge.model.scores import CellScore
from uxgauge.model.screen import Screen
from uxgauge.readers.run import read_manifest, read_screen
from uxgauge.runfolder import REWARD, RunFolder

COLORS = {"contrast": "red", "touch_targets": "blue", "content_safety": "darkorange", "accessibility": "green"}


def drawn(screen: Screen, cell: CellScore, rules: list[str]) -> Image.Image:
    """The screen's views side by side, from the top of the page down."""
    views = sorted(screen.layout.views, key=lambda view: view.box.y)
    width, height = round(screen.viewport.box.width), round(screen.viewport.box.height)
    sheet = Image.new("RGB", ((width + 8) * len(views), height), "grey")
    for at, view in enumerate(views):
        image = Image.fromarray(screen.picture(view.image)).resize((round(view.box.width), round(view.box.height)))
        pen = ImageDraw.Draw(image)
        for each in screen.elements[1:] if "elements" in rules else ():
            color = "cyan" if each.control else "lime" if each.text else "yellow" if each.media else "blue"
            pen.rectangle((each.box.x, each.box.y, each.box.right, each.box.bottom), outline=color)
        for defect in (defect for result in cell.categories for defect in result.defects):
            if defect.box and (defect.rule in rules or not (rules or defect.rule.startswith("axe-"))):
                box, color = defect.box.moved(-view.box.x, -view.box.y), COLORS.get(defect.scorer, "magenta")
                pen.rectangle((box.x, box.y, box.right, box.bottom), outline=color)
                pen.text((box.x, box.bottom), defect.rule, fill=color, stroke_width=1, stroke_fill="white")
        sheet.paste(image, ((width + 8) * at, 0))
    return sheet


def main(run: str, out: str, *rules: str) -> None:
    folder = RunFolder.open(run)
    cells = {cell.id: cell for cell in msgspec.json.decode(folder.read(REWARD), type=Reward).cells}
    Path(out).mkdir(parents=True, exist_ok=True)
    for stored in read_manifest(folder).cells:
        path = Path(out, Path(stored.shot).name)
        drawn(read_screen(folder, stored), cells[stored.cell.id], list(rules)).save(path)
        print(path)


if __name__ == "__main__":
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    main(*sys.argv[1:])
