"""Times the audit of one cell against the floor, as whole processes in turns, and takes its peak memory.

python benchmarks/one_cell.py PAGE [ROUNDS]
"""

import statistics
import subprocess
import sys
import tempfile
import time
from importlib.resources import files
from pathlib import Path

from uxgauge.capture.web.browser import installed_browser
from uxgauge.capture.web.server import serve

MOST_RATIO, MOST_MEGABYTES = 2.0, 400

# The peak of the Python process alone: the operating system's figure for a child includes the browser.
AUDIT = """
import resource, sys
from uxgauge.cli.app import run
code = run(sys.argv[1:])
print(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10))
sys.exit(code)
"""


def timed(*arguments: str) -> tuple[float, str]:
    began = time.perf_counter()
    done = subprocess.run([sys.executable, *arguments], capture_output=True, text=True, check=False)
    if done.returncode:
        sys.exit(done.stderr)
    return time.perf_counter() - began, done.stdout


def main(page: str, rounds: str = "7") -> None:
    axe = str(files("uxgauge").joinpath("vendor", "axe-core", "axe.min.js"))
    floors, audits, peaks = [], [], []
    with serve(Path(page).resolve()) as url, tempfile.TemporaryDirectory() as out:
        for _ in range(int(rounds) + 1):
            floors.append(timed(str(Path(__file__).with_name("floor.py")), installed_browser() or "", axe, url)[0])
            seconds, printed = timed(
                "-c", AUDIT, "audit", url, "--device=iPhone 17", "--no-perf", "--offline", "--out", out
            )
            audits.append(seconds)
            peaks.append(float(printed.split()[-1]))
    floor, audit = statistics.median(floors[1:]), statistics.median(audits[1:])  # the first round only warms the caches
    print(f"floor   {floor:.2f} s  ({min(floors[1:]):.2f} to {max(floors[1:]):.2f})")
    print(f"audit   {audit:.2f} s  ({min(audits[1:]):.2f} to {max(audits[1:]):.2f})")
    print(f"ratio   {audit / floor:.2f}    (target: at most {MOST_RATIO:g})")
    print(f"memory  {max(peaks):.0f} MB  (target: under {MOST_MEGABYTES})")
    sys.exit(audit / floor > MOST_RATIO or max(peaks) >= MOST_MEGABYTES)


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    main(*sys.argv[1:])
