"""Contact sheets, for what must be judged by eye."""

import shutil
import textwrap
from collections.abc import Sequence
from pathlib import Path

from PIL import Image, ImageDraw, ImageOps

from uxgauge.model.geometry import Box
from uxgauge.model.scores import CellScore, Defect
from uxgauge.readers.run import read_layout, read_manifest
from uxgauge.report.html.album import Pictures
from uxgauge.report.html.screens import CellPictures
from uxgauge.runfolder import RunFolder
from validity.captures import Outcome

CROP, CROP_GRID = (360, 180), (4, 4)
SCREEN, SCREEN_GRID = (640, 400), (2, 2)
PAIR, PAIR_GRID = (480, 380), (4, 4)
CLOSE_UP, CLOSE_UP_GRID = (780, 380), (2, 3)
NEAR = Box(0, 0, 400, 280)
"""The least that a close-up shows around a defect, in points."""
NEAR_PIXELS, MARGIN = 540, 40
GAP, FONT_SIZE, CHARACTER_WIDTH, CAPTION_LINES = 10, 13, 6.5, 4


def draw_defects(defects: Sequence[tuple[str, Path, CellScore, Defect]], out: Path) -> None:
    """Each is a caption, a run folder, a cell and a defect of that cell."""
    tiles = [(caption, _crop(RunFolder(run), cell, defect)) for caption, run, cell, defect in defects]
    _draw(tiles, CROP, CROP_GRID, out)


def draw_changes(changes: Sequence[tuple[str, str, Outcome, Outcome]], out: Path) -> None:
    """Each is a caption, a device, and the outcomes before and after, whose first screens go side by side."""
    tiles = [
        (text, Image.open(run.folder / run.cells[device].shot))
        for caption, device, before, after in changes
        for text, run in (("Before", before), (caption, after))
    ]
    _draw(tiles, SCREEN, SCREEN_GRID, out)


def draw_pairs(pairs: Sequence[tuple[str, Path, Path]], out: Path) -> None:
    """Each is a caption, and the pictures before and after."""
    tiles = [
        (text, Image.open(shot)) for caption, *shots in pairs for text, shot in zip(("", caption), shots, strict=True)
    ]
    _draw(tiles, PAIR, PAIR_GRID, out)


def draw_screens(screens: Sequence[tuple[str, Path]], out: Path) -> None:
    """Each is a caption and a screenshot."""
    _draw([(caption, Image.open(shot)) for caption, shot in screens], SCREEN, (2, 3), out)


def draw_close_ups(tiles: Sequence[tuple[str, Image.Image]], out: Path) -> None:
    """Each is a caption and what ``close_up`` drew."""
    _draw(tiles, CLOSE_UP, CLOSE_UP_GRID, out)


def close_up(run: Path, cell: CellScore, defect: Defect) -> tuple[Image.Image, Path, str]:
    """The defect with what is near it, beside the whole screen; the file of that screen; and which screen it is."""
    pictures = _pictures(RunFolder(run), cell)
    spot = pictures.of_defect(defect)
    picture = spot.picture if spot else pictures.first
    image = picture.source.open(picture.path)
    if not spot:
        return image, run / picture.path, "no picture shows its place" if defect.box else "the whole screen"
    frame, box, scale = picture.box, spot.box, image.width / picture.box.width
    width = min(frame.width, max(NEAR.width, box.width + 2 * MARGIN))
    height = min(frame.height, max(NEAR.height, box.height + 2 * MARGIN))
    x = min(max(box.centre[0] - width / 2, 0), frame.width - width)
    y = min(max(box.centre[1] - height / 2, 0), frame.height - height)
    # The outline stands off, so that it hides neither a focus ring nor a cut letter.
    outline = box.grown(6, 6) & Box(0, 0, frame.width, frame.height) or box
    tile = Image.new("RGB", CLOSE_UP, "#ddd")
    for window, left, room in (
        (Box(x, y, width, height), 0, NEAR_PIXELS),
        (Box(0, 0, frame.width, frame.height), NEAR_PIXELS + GAP, CLOSE_UP[0] - NEAR_PIXELS - GAP),
    ):
        part = ImageOps.contain(image.crop(_sides(window, scale)), (room, CLOSE_UP[1]), Image.Resampling.LANCZOS)
        sides = _sides(outline.moved(-window.x, -window.y), part.width / window.width)
        ImageDraw.Draw(part).rectangle(sides, outline="magenta", width=2)
        tile.paste(part, (left, 0))
    return tile, run / picture.path, picture.caption.lower()


def _sides(box: Box, scale: float) -> list[float]:
    return [side * scale for side in (box.x, box.y, box.right, box.bottom)]


def _pictures(folder: RunFolder, cell: CellScore) -> CellPictures:
    stored = next(each for each in read_manifest(folder).cells if each.cell.id == cell.id)
    return CellPictures(Pictures(folder.read, lambda _: read_layout(folder, stored.screen)), cell)


def _crop(folder: RunFolder, cell: CellScore, defect: Defect) -> Image.Image:
    """Around the defect; the whole first screen for one without a place."""
    pictures = _pictures(folder, cell)
    spot = pictures.of_defect(defect)
    image = pictures.first.source.open((spot.picture if spot else pictures.first).path)
    if spot:
        scale = image.width / spot.picture.box.width
        outline, frame = _sides(spot.box.grown(2, 2), scale), _sides(spot.crop, scale)
        for peer in spot.peers:
            ImageDraw.Draw(image).rectangle(_sides(peer.grown(2, 2), scale), outline="blue", width=round(scale))
        ImageDraw.Draw(image).rectangle(outline, outline="red", width=round(scale))
        image = image.crop(frame)
    return ImageOps.contain(image, CROP)


def _draw(tiles: Sequence[tuple[str, Image.Image]], size: tuple[int, int], grid: tuple[int, int], out: Path) -> None:
    shutil.rmtree(out, ignore_errors=True)
    out.mkdir(parents=True)
    (columns, rows), width, height = grid, size[0] + GAP, size[1] + CAPTION_LINES * FONT_SIZE + 2 * GAP
    for start in range(0, len(tiles), columns * rows):
        sheet = Image.new("RGB", (columns * width, rows * height), "#ddd")
        for at, (caption, image) in enumerate(tiles[start : start + columns * rows]):
            x, y = at % columns * width, at // columns * height
            sheet.paste(ImageOps.contain(image.convert("RGB"), size), (x, y))
            lines = textwrap.wrap(" ".join(caption.split()), int(size[0] / CHARACTER_WIDTH), max_lines=CAPTION_LINES)
            ImageDraw.Draw(sheet).text((x, y + size[1]), "\n".join(lines), "black", font_size=FONT_SIZE, spacing=2)
        sheet.save(out / f"{start + 1:03}.png")
    if tiles:
        print(f"  see {out}")
