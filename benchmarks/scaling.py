"""What scoring a stored screenshot costs, and how time and memory grow with nodes, cells, files and a batch's pages.

python benchmarks/scaling.py [screenshot] [nodes] [cells] [folder] [batch]
"""

import shutil
import statistics
import subprocess
import sys
import tempfile
import time
import timeit
from contextlib import suppress
from pathlib import Path

import psutil
from PIL import Image

from processes import held, uxgauge
from uxgauge import demo
from uxgauge.api.results import evaluate
from uxgauge.reward.discovery import discover
from uxgauge.runfolder import SCREENSHOTS, RunFolder

PAGES = 500
FLAT = 1.25


def listing(path: Path, rows: int, number: int = 0) -> str:
    """A page with four elements a row."""
    items = "".join(
        f"<li><b>Parcel {number}-{row}</b> <span>left on day {row}</span> <a href='#{row}'>Track</a></li>"
        for row in range(rows)
    )
    path.write_text(f"<!doctype html><meta name=viewport content='width=device-width'><h1>Parcels</h1><ul>{items}</ul>")
    return str(path)


def audit(page: str, scratch: Path, *devices: str) -> tuple[float, float]:
    return uxgauge(
        "audit",
        page,
        "--no-perf",
        "--no-explore",
        "--no-variants",
        "--out",
        f"{scratch}/run",
        *(f"--device={each}" for each in devices),
    )


def screenshot(scratch: Path) -> list[bool]:
    audit(str(Path(demo.__file__).with_name("good") / "tool.html"), scratch, "iPhone 17")
    with Image.open(next((scratch / "run" / SCREENSHOTS).glob("*.png"))) as image:
        image.save(shot := scratch / "shot.png")
    _, megabytes = uxgauge("score", str(shot), "--out", f"{scratch}/stored")
    scorers, folder = discover(), RunFolder(scratch / "stored")
    works = (lambda: Image.open(shot).load(), lambda: evaluate(folder, scorers))
    decode, score = map(
        statistics.median, zip(*([timeit.timeit(w, number=1) for w in works] for _ in range(15)), strict=True)
    )
    print(f"decoding {decode * 1000:.0f} ms, scoring {score * 1000:.0f} ms")
    return [held("scoring, in decodes", score / decode, 6), held("segmenting and scoring, in MB", megabytes, 200)]


def nodes(scratch: Path) -> list[bool]:
    few, many = (audit(listing(scratch / "page.html", rows), scratch, "iPhone 17")[0] for rows in (250, 2500))
    return [held("10,000 elements against 1,000, in time", many / few, 12)]


def cells(scratch: Path) -> list[bool]:
    page = listing(scratch / "page.html", 50)
    few, many = (audit(page, scratch, *(f"{380 + at}x874@3" for at in range(count))) for count in (2, 20))
    return [held("20 cells against 2, in time", many[0] / few[0], 12), held("in memory", many[1] / few[1], FLAT)]


def folder(scratch: Path) -> list[bool]:
    audit(str(Path(demo.__file__).with_name("good") / "tool.html"), scratch, "iPhone SE")
    shot, peaks = next((scratch / "run" / SCREENSHOTS).glob("*.png")), []
    for count in (PAGES // 10, PAGES):
        (shots := scratch / f"{count}" / "en-US").mkdir(parents=True)
        for number in range(count):
            shutil.copy(shot, shots / f"iPhone SE-Screen {number}.png")
        peaks.append(uxgauge("score", str(shots.parent), "--out", f"{scratch}/scored")[1])
    print(f"{PAGES // 10} screenshots take {peaks[0]:.0f} MB, and {PAGES} take {peaks[1]:.0f} MB")
    return [held("ten times the screenshots, in memory", peaks[1] / peaks[0], FLAT)]


def batch(scratch: Path) -> list[bool]:
    for number in range(PAGES):
        listing(scratch / f"{number}.html", 20, number)
    began, samples = time.perf_counter(), []
    process = psutil.Popen(
        [sys.executable, "-m", "uxgauge", "batch", scratch, "--out", scratch / "out"], stderr=subprocess.DEVNULL
    )
    while process.poll() is None:
        time.sleep(2)
        with suppress(psutil.Error):
            samples.append(sum(each.memory_info().rss for each in (process, *process.children(recursive=True))) / 2**20)
    fifth = len(samples) // 5
    early, late = statistics.median(samples[fifth : 2 * fifth]), statistics.median(samples[-fifth:])
    print(
        f"{PAGES / (time.perf_counter() - began):.2f} pages a second; all processes {early:.0f} MB, then {late:.0f} MB"
    )
    return [process.returncode == 0, held("memory late in the batch against early", late / early, FLAT)]


def main(*names: str) -> None:
    checks = []
    for part in (screenshot, nodes, cells, folder, batch):
        if part.__name__ in names or not names:
            with tempfile.TemporaryDirectory() as scratch:
                checks += part(Path(scratch))
    sys.exit(not all(checks))


if __name__ == "__main__":
    main(*sys.argv[1:])
