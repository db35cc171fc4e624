"""Takes the peak memory of checking a console log of 200 MB, in which every error has an address of its own."""

import json
import subprocess
import sys
import tempfile
import time
from itertools import count
from pathlib import Path

SIZE, MOST_MEGABYTES = 200_000_000, 150
CHECK = """
import resource, sys, uxgauge
uxgauge.check(sys.argv[1])
print(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10))
"""


def main() -> None:
    with tempfile.TemporaryDirectory() as run:
        with Path(run, "console.log").open("w") as log:
            written = 0
            for number in count():
                text = ("TypeError: x is null", "the server responded with a status of 404", "rendered")[number % 3]
                level = "log" if text == "rendered" else "error"
                record = {
                    "type": level,
                    "text": text,
                    "location": {"url": f"/{number}"},
                }
                if (written := written + log.write(f"[worker] test {number} passed\n{json.dumps(record)}\n")) > SIZE:
                    break
        began = time.perf_counter()
        peak = float(subprocess.run([sys.executable, "-c", CHECK, run], capture_output=True, check=True).stdout)
    print(f"time    {time.perf_counter() - began:.1f} s")
    print(f"memory  {peak:.0f} MB  (target: under {MOST_MEGABYTES})")
    sys.exit(peak >= MOST_MEGABYTES)


if __name__ == "__main__":
    main()
