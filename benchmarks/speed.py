"""Times audits against the bare capture, in turns, in wall and CPU time. Lighthouse joins in if it is on the PATH.

python benchmarks/speed.py PAGE... [--rounds 3] [--long-rounds 3] [--earlier SRC]
"""

import argparse
import compileall
import os
import shutil
import statistics
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable
from functools import partial
from importlib.resources import files
from pathlib import Path

from playwright.sync_api import sync_playwright

import bare_capture
import uxgauge
from added_cost import cpu_seconds
from processes import held, wall_and_cpu
from uxgauge.capture.web.browser.launch import installed_browser
from uxgauge.capture.web.browser.server import LOOPBACK, serve

Cost = tuple[float, float]
"""Seconds on the clock, and of CPU time in all processes."""
Work = Callable[[], Cost]

AXE = str(files("uxgauge").joinpath("vendor", "axe-core", "axe.min.js"))
AT_REST, WHOLE, UNCHANGED = "the default matrix at rest", "the default audit", "an unchanged page"
LIMITS = [
    ("one cell at rest", "bare capture", 2),
    (AT_REST, "bare capture", 5.5),
    (AT_REST, "Lighthouse", 1),
    (WHOLE, "bare capture", 12),
    (UNCHANGED, "bare capture", 1.5),
    ("warm Gauge", "warm bare capture", 2),
]
LONG = (WHOLE, f"{WHOLE}, earlier")


def medians(works: dict[str, Work], rounds: int, long_rounds: int = 0) -> dict[str, Cost]:
    costs: dict[str, list[Cost]] = defaultdict(list)
    for turn in range(max(rounds, long_rounds)):
        for name, work in works.items():
            if turn < (long_rounds if name in LONG else rounds):
                costs[name].append(work())
    return {name: tuple(map(statistics.median, zip(*each, strict=True))) for name, each in costs.items()}


def cold(page: Path, url: str, options: argparse.Namespace) -> dict[str, Cost]:
    """Whole processes, each with its own browser. An audit is given the file, so that it looks up sources."""
    browser = installed_browser() or ""
    with tempfile.TemporaryDirectory() as scratch:
        audit = [sys.executable, "-m", "uxgauge", "audit", str(page), "--offline"]
        at_rest = [*audit, "--no-explore", "--no-variants", f"--out={scratch}/run"]
        commands = {
            "one cell at rest": [*at_rest, "--device=iPhone 17", "--no-perf"],
            AT_REST: at_rest,
            WHOLE: [*audit, f"--out={scratch}/base"],
        }
        for name, command in list(commands.items()) if options.earlier else ():
            own = [each.replace("/base", "/run") for each in command]
            commands[f"{name}, earlier"] = ["env", f"PYTHONPATH={options.earlier}", *own]
        commands[UNCHANGED] = [*audit, f"--baseline={scratch}/base", f"--out={scratch}/run"]
        commands["bare capture"] = [sys.executable, bare_capture.__file__, browser, AXE, url]
        if lighthouse := shutil.which("lighthouse"):
            os.environ["CHROME_PATH"] = browser
            flags = f'--headless --no-sandbox --host-resolver-rules="MAP * ~NOTFOUND, EXCLUDE {LOOPBACK}"'
            quiet = ["--quiet", "--no-enable-error-reporting", "--output=json"]
            commands["Lighthouse"] = [lighthouse, url, *quiet, f"--chrome-flags={flags}"]
        works = {name: partial(wall_and_cpu, *command) for name, command in commands.items()}
        return medians(works, options.rounds, options.long_rounds)


def cost_of(work: Callable[[], object]) -> Cost:
    began, cpu = time.perf_counter(), cpu_seconds()
    work()
    return time.perf_counter() - began, cpu_seconds() - cpu


def warm(page: Path, url: str, rounds: int) -> dict[str, Cost]:
    """One further page, in a browser that has measured one already."""

    def score(gauge: uxgauge.Gauge) -> None:
        if errors := gauge.score(page).errors:
            sys.exit(errors[0].error)

    with (
        uxgauge.Gauge(offline=True) as gauge,
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=installed_browser()) as browser,
    ):
        works = {
            "warm bare capture": partial(cost_of, partial(bare_capture.bare_capture, browser, AXE, url)),
            "warm Gauge": partial(cost_of, partial(score, gauge)),
        }
        medians(works, 1)
        return medians(works, rounds)


def report(page: Path, costs: dict[str, Cost]) -> bool:
    print(f"\n{page}\n{'':36}{'wall':>8}{'CPU':>8}   times the bare capture")
    for name, (wall, cpu) in costs.items():
        bare = costs["warm bare capture" if name.startswith("warm") else "bare capture"]
        print(f"{name:36}{wall:8.2f}{cpu:8.2f}{wall / bare[0]:8.2f}{cpu / bare[1]:8.2f}")
    due = [(work, other, most) for work, other, most in LIMITS if {work, other} <= costs.keys()]
    checks = [held(f"{work} / {other}", costs[work][0] / costs[other][0], most) for work, other, most in due]
    return all(checks)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pages", nargs="+", metavar="PAGE")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--long-rounds", type=int, default=3, help="of the default audit, at least 1")
    parser.add_argument("--earlier", metavar="SRC", type=Path, help="the src folder of another version of uxgauge")
    options, results = parser.parse_args(), []
    for package in (Path(uxgauge.__file__).parent, *filter(None, [options.earlier])):
        compileall.compile_dir(package, quiet=1)  # as an installer does
    for page in (Path(each).resolve() for each in options.pages):
        with serve(page) as url:
            results.append(report(page, cold(page, url, options) | warm(page, url, options.rounds)))
    return int(not all(results))


if __name__ == "__main__":
    sys.exit(main())
