"""How the CPU time, the memory and ``reward.json`` grow with a table that has faults in every row.

python benchmarks/table.py [ROWS...]
"""

import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import psutil

from processes import held

ROWS = (500, 5000)
HEAD = """<!doctype html><html lang=en><title>Parcels</title><meta name=viewport content="width=device-width">
<style>body { font: 14px sans-serif } td { padding: 4px; border-bottom: 1px solid #ddd } .note { color: #aaa }</style>
<main><h1>Parcels</h1><table><tr><th>Number<th>Customer<th>State<th>Price<th>Action"""


def table(rows: int) -> str:
    return HEAD + "".join(
        f"<tr><td>{row}<td><a href='#{row}'>Customer {row}</a><td class=note>In transit<td>{row % 90}.50"
        "<td><button>Track</button>"
        for row in range(rows)
    )


def audit(rows: int, scratch: Path) -> tuple[float, float]:
    """The CPU seconds of all processes together, and the megabytes of the largest one."""
    (page := scratch / "table.html").write_text(table(rows))
    flags = ["--device", "iPhone 17", "--no-perf", "--no-explore", "--no-variants", "--out", str(scratch / "run")]
    process = psutil.Popen([sys.executable, "-m", "uxgauge", "audit", page, *flags], stdout=subprocess.DEVNULL)
    seconds: dict[int, float] = {}
    megabytes: dict[int, float] = {}
    while process.poll() is None:
        with suppress(psutil.Error):
            for each in (process, *process.children(recursive=True)):
                seconds[each.pid] = sum(each.cpu_times()[:2])
                megabytes[each.pid] = max(megabytes.get(each.pid, 0), each.memory_info().rss / 2**20)
        time.sleep(0.2)
    if process.returncode:
        sys.exit(f"The audit of {rows} rows ended with {process.returncode}.")
    print(
        f"{rows} rows: {sum(seconds.values()):.1f} CPU seconds, {seconds[process.pid]:.1f} of them in Python;",
        f"{max(megabytes.values()):.0f} MB in the largest process, {megabytes[process.pid]:.0f} MB in Python;",
        f"reward.json has {(scratch / 'run' / 'reward.json').stat().st_size / 1e6:.1f} MB",
    )
    return sum(seconds.values()), max(megabytes.values())


def main(sizes: list[int]) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        costs = [audit(rows, Path(scratch)) for rows in sizes]
    growth = sizes[-1] / sizes[0]
    checks = [
        held("the most rows against the fewest, in time", costs[-1][0] / costs[0][0], growth),
        held("in memory", costs[-1][1] / costs[0][1], growth),
        held("the largest process, in MB", costs[-1][1], 1000),
    ]
    sys.exit(not all(checks))


if __name__ == "__main__":
    main([int(rows) for rows in sys.argv[1:]] or list(ROWS))
