"""Times audits against the floor, as whole processes in turns. Lighthouse and pa11y join in if they are on the PATH.

python benchmarks/speed.py PAGE [ROUNDS]
"""

import json
import os
import shutil
import statistics
import sys
import tempfile
from collections.abc import Callable
from functools import partial
from importlib.resources import files
from pathlib import Path

from processes import held, timed, uxgauge
from uxgauge.capture.web.browser import installed_browser
from uxgauge.capture.web.server import LOOPBACK, serve

Work = Callable[[], tuple[float, object]]


def peers(url: str, browser: str, scratch: Path) -> dict[str, Work]:
    flags = ["--no-sandbox", f"--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE {LOOPBACK}"]
    os.environ["CHROME_PATH"] = browser
    config = scratch / "pa11y.json"
    config.write_text(json.dumps({"level": "none", "chromeLaunchConfig": {"executablePath": browser, "args": flags}}))
    quoted = f'--chrome-flags=--headless {flags[0]} --host-resolver-rules="{flags[1].partition("=")[2]}"'
    commands = {
        "lighthouse": ["--quiet", "--no-enable-error-reporting", "--output=json", quoted],
        "pa11y": ["--config", str(config)],
    }
    return {name: partial(timed, path, url, *more) for name, more in commands.items() if (path := shutil.which(name))}


def main(page: str, rounds: str = "5") -> None:
    axe = str(files("uxgauge").joinpath("vendor", "axe-core", "axe.min.js"))
    browser, floor = installed_browser() or "", str(Path(__file__).with_name("floor.py"))
    with serve(Path(page).resolve()) as url, tempfile.TemporaryDirectory() as scratch:
        audit = partial(uxgauge, "audit", url, "--offline", "--out", f"{scratch}/run")
        works: dict[str, Work] = {
            "floor": partial(timed, sys.executable, floor, browser, axe, url),
            "one cell": partial(audit, "--device=iPhone 17", "--no-perf"),
            "four cells": audit,
            **peers(url, browser, Path(scratch)),
        }
        works["one cell"]()  # warms the caches
        results = [{name: work() for name, work in works.items()} for _ in range(int(rounds))]
    median = {}
    for name in works:
        seconds = [each[name][0] for each in results]
        median[name] = statistics.median(seconds)
        print(f"{name:12}{median[name]:6.2f} s  ({min(seconds):.2f} to {max(seconds):.2f})")
    checks = [
        held("one cell without perf, in floors", median["one cell"] / median["floor"], 1.5),
        held("its peak memory, in MB", max(each["one cell"][1] for each in results), 400),
        held("four cells with perf, in floors", median["four cells"] / median["floor"], 3.5),
    ]
    if "lighthouse" in median:
        checks.append(held("four cells with perf, in Lighthouse runs", median["four cells"] / median["lighthouse"], 1))
    sys.exit(not all(checks))


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    main(*sys.argv[1:])
