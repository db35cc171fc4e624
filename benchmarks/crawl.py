"""What a crawl costs: for each further page, with one page changed, and in memory as the pages grow in number.

python benchmarks/crawl.py cost FOLDER [PAGES]
python benchmarks/crawl.py change FOLDER [FLAG...]
python benchmarks/crawl.py memory [PAGES]
"""

import json
import shutil
import statistics
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

import psutil

import uxgauge
from processes import held, wall_and_cpu
from scaling import FLAT
from uxgauge.api.capturing import capture_plan, plan_for
from uxgauge.api.scoring import finish
from uxgauge.capture.web.browser.server import Site
from uxgauge.capture.web.browser.warm import WarmBrowser
from uxgauge.reward.discovery import discover
from uxgauge.runfolder import RunFolder

AT_REST = {"perf": False, "explore": False, "variants": False}
DEVICE = "iPhone 17"


def of_all_processes(measure) -> float:
    total, own = 0.0, psutil.Process()
    for process in (own, *own.children(recursive=True)):
        with suppress(psutil.Error):
            total += measure(process)
    return total


def cpu_seconds() -> float:
    """A renderer that has ended counts with its parent."""
    return of_all_processes(lambda process: sum(process.cpu_times()[:4]))


def cost(scratch: Path, folder: str, pages: str = "50") -> bool:
    """A crawl's cost includes the pages that it fetched and skipped, and its report. A warm cell has neither."""

    def crawled(most: int) -> tuple[float, list[str]]:
        began = cpu_seconds()
        plan = plan_for([folder], {"devices": [DEVICE], "offline": True, "max_pages": most, **AT_REST})
        run = finish(RunFolder(capture_plan(plan, scratch / "run", None, browser)), scorers, None, None)
        return cpu_seconds() - began, [each.address for each in run.report.crawl.with_status("measured")]

    scorers = discover()
    with WarmBrowser(offline=True) as browser:
        crawled(1)
        (first, _), (whole, addresses) = crawled(1), crawled(int(pages))
    files = [Path(folder, address[1:], "index.html" * address.endswith("/")) for address in addresses]
    with uxgauge.Gauge(devices=[DEVICE], offline=True) as gauge:
        gauge.score(files[0], root=folder)
        began = cpu_seconds()
        for file in files[1:]:
            gauge.score(file, root=folder)
        warm = cpu_seconds() - began
    further = len(files) - 1
    print(f"{further} further pages: {(whole - first) / further:.2f} CPU seconds each; {warm / further:.2f} warm")
    return held("a further page, in warm cells", (whole - first) / warm, 1.2)


def change(scratch: Path, folder: str, *flags: str) -> bool:
    """A whole crawl in one process and in several, and then again with a comment added to its last page."""
    site = shutil.copytree(folder, scratch / "site")

    def crawled(name: str, *more: str) -> float:
        audit = [sys.executable, "-m", "uxgauge", "audit", str(site), "--crawl", "--offline", "--no-perf", *flags]
        wall, cpu = wall_and_cpu(*audit, f"--out={scratch / name}", *more)
        manifest = json.loads((scratch / name / "manifest.json").read_bytes())
        pages, reused = manifest["crawl"]["measured"], len(manifest["reused"])
        print(f"{name:8}{wall:8.1f} s{cpu:8.1f} CPU seconds  {pages} pages, {reused} reused")
        return wall

    crawled("single", "--jobs=1")
    whole = crawled("whole")
    single, several = ((scratch / each / "reward.json").read_bytes() for each in ("single", "whole"))
    print(f"reward.json is {'the same' if single == several else 'NOT the same'} from one process and from several")
    pages = [each["address"] for each in json.loads(several)["crawl"]["pages"] if each["status"] == "measured"]
    file = Site(site).find(pages[-1], is_navigation=True)
    file.write_text(file.read_text(encoding="utf-8").replace("</body>", "<!-- changed --></body>"), encoding="utf-8")
    again = crawled("again", f"--baseline={scratch / 'whole'}")
    return held("with one page changed, in whole crawls", again / whole, 0.2) and single == several


def memory(scratch: Path, pages: str = "500") -> bool:
    """Small pages, on a small screen and without the keyboard, so that it takes only minutes."""
    count, samples = int(pages), {"Capturing": [], "Scoring": []}
    (site := scratch / "site").mkdir()
    for number in range(count):
        (site / f"{number or 'index'}.html").write_text(
            f"<!doctype html><html lang=en><meta name=viewport content='width=device-width'><title>Parcel</title>"
            f"<main><h1>Parcel {number}</h1><p>It has left.</p><a href='/{number % (count - 1) + 1}.html'>Next</a>"
        )
    config = scratch / "uxgauge.toml"
    config.write_text(f"app.folder = 'site'\ncrawl = {{ max_pages = {count}, per_template = {count} }}")

    def megabytes(stage: str, *_: object) -> None:
        samples[stage].append(of_all_processes(lambda process: process.memory_info().rss / 2**20))

    options = {"devices": ["320x240@1"], "keyboard": False, "progress": megabytes, **AT_REST}
    run = uxgauge.audit(config, out=scratch / "run", **options)
    fifth = count // 5
    early, late = (statistics.median(samples["Capturing"][at : at + fifth]) for at in (fifth, count - fifth))
    print(f"{run.report.crawl.measured} pages measured; all processes {early:.0f} MB, then {late:.0f} MB")
    print(f"with the results and the report, {psutil.Process().memory_info().rss / 2**20:.0f} MB and no browser")
    return run.report.crawl.measured == count and held("memory late in the crawl against early", late / early, FLAT)


if __name__ == "__main__":
    if not (part := {"cost": cost, "change": change, "memory": memory}.get("".join(sys.argv[1:2]))):
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as temporary:
        sys.exit(not part(Path(temporary), *sys.argv[2:]))
