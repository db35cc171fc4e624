"""Scores real screenshots as they are, as JPEG files, and with one line damaged.

python benchmarks/screenshots.py FOLDER... [--seeds N] [--no-jpeg] [--lossy-damage] [--keep FOLDER]

Each damaged copy is compared with its original, and counts only if the gate fails with a defect on the damaged line.
"""

import argparse
import random
import shutil
from collections import Counter
from collections.abc import Iterator
from itertools import cycle, islice
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from PIL import Image

import uxgauge
from damaged_text import EDITS, is_plain
from uxgauge import Box, Comparison, Defect, Reward
from uxgauge.capture.stills import Still
from uxgauge.readers.gallery import IMAGE_SUFFIXES
from uxgauge.readers.image import read_image
from uxgauge.readers.pixels.canvas import Canvas
from uxgauge.readers.pixels.layout import find_elements
from uxgauge.readers.pixels.lines import find_lines
from uxgauge.readers.pixels.writing import Line
from uxgauge.runfolder import REWARD

JPEG_QUALITY = 90


def scored(image: Path, out: Path) -> Reward:
    shutil.rmtree(out, ignore_errors=True)
    return uxgauge.score(image, out=out).report


def compared(copy: Path, work: Path) -> tuple[Reward, Comparison]:
    """With the original, which was scored last."""
    report = scored(copy, work / "copy")
    return report, uxgauge.compare(work / "base" / REWARD, work / "copy" / REWARD)


def judged_lines(canvas: Canvas, still: Still) -> list[Line]:
    """Not in the status bar, on the keyboard or behind a sheet."""
    texts = [each.box for each in find_elements(canvas, still.viewport).elements if each.text]
    lines = (line for line in find_lines(canvas) if is_plain(line, canvas.scale))
    return [line for line in lines if any(canvas.box(line.rect).share_in(box) > 0.7 for box in texts)]


def is_on(defects: tuple[Defect, ...], box: Box) -> bool:
    rules = ("overlap", "clipped-text", "lost-content")
    return any(each.rule in rules and each.level != "advice" and each.box and each.box & box for each in defects)


def seeded(file: Path, edits: list[str], work: Path, keep: Path | None, suffix: str) -> Iterator[tuple[str, str]]:
    """Each edit with "seeded", with "gated" if the gate caught it, and with "alone" if no original was needed."""
    still = Still.of(read_image(file.read_bytes(), file), None)
    canvas, chance = Canvas(still.picture.pixels, still.device.scale, lossy=False), random.Random(file.name)
    lines = [] if still.picture.lossy else judged_lines(canvas, still)
    for edit in edits if lines else ():
        pixels = canvas.pixels.copy()
        box = canvas.box(EDITS[edit](pixels, chance.choice(lines), lines, chance)).grown(4, 4)
        Image.fromarray(pixels).save(copy := work / f"{file.stem}{suffix}", compress_level=0, quality=JPEG_QUALITY)
        damaged, comparison = compared(copy, work)
        yield edit, "seeded"
        if is_on(damaged.defects, box):
            yield edit, "alone"
        if not comparison.passed and is_on(comparison.defects.new + comparison.lost_content, box):
            yield edit, "gated"
        else:
            print(f"  missed: {edit} at {box.x:.0f},{box.y:.0f}; the gate {'passes' if comparison.passed else 'fails'}")
            if keep:
                Image.fromarray(pixels).save(keep / f"{file.stem} {edit} {box.x:.0f} {box.y:.0f}.png", compress_level=1)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="+", type=Path)
    parser.add_argument("--seeds", type=int, default=len(EDITS), help="damaged copies of each screenshot")
    parser.add_argument("--no-jpeg", action="store_true")
    parser.add_argument("--keep", type=Path, help="where to save the copies that were missed")
    parser.add_argument("--lossy-damage", action="store_true", help="save the damaged copies as JPEG too")
    options = parser.parse_args()
    suffix = ".jpg" if options.lossy_damage else ".png"
    files = [each for path in options.folders for each in sorted(path.iterdir()) if each.suffix in IMAGE_SUFFIXES]
    rewards, moves, edits = [], [], cycle(EDITS)
    counts: Counter[tuple[str, str]] = Counter()
    with TemporaryDirectory() as scratch:
        work = Path(scratch)
        for file in files:
            base = scored(file, work / "base")
            rewards.append(base.reward or 0.0)
            print(f"{rewards[-1]:5.1f} {file.name}", dict(Counter(each.level for each in base.defects)))
            if not options.no_jpeg:
                picture = Image.fromarray(read_image(file.read_bytes(), file).pixels)
                picture.save(copy := work / f"{file.stem}.jpg", quality=JPEG_QUALITY)
                comparison = compared(copy, work)[1]
                moves.append(abs(comparison.delta))
                if moves[-1] > 1 or not comparison.passed:
                    changes = {name: round(each.delta) for name, each in comparison.by_category.items()}
                    print(f"  JPEG: {comparison.summary}", {name: each for name, each in changes.items() if each})
            if options.seeds:
                counts.update(seeded(file, list(islice(edits, options.seeds)), work, options.keep, suffix))
    print(f"{len(files)} screenshots: median {median(rewards):.1f}, lowest {min(rewards):.1f}")
    if moves:
        within = sum(move <= 1 for move in moves)
        print(
            f"JPEG moves the reward by {median(moves):.2f} in the median, {max(moves):.2f} at most; {within} within 1"
        )
    for edit in EDITS if counts else ():
        print(f"{edit}: {counts[edit, 'gated']} of {counts[edit, 'seeded']} gated, {counts[edit, 'alone']} seen alone")


if __name__ == "__main__":
    main()
