"""Takes the peak memory of checking a console log of 200 MB, in which every error has an address of its own."""

import json
import sys
import tempfile
from itertools import count
from pathlib import Path

from processes import PEAK, timed

SIZE, MOST_MEGABYTES = 200_000_000, 150
CHECK = PEAK + "import uxgauge; uxgauge.check(sys.argv[1])"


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
        seconds, printed = timed(sys.executable, "-c", CHECK, run)
    peak = float(printed)
    print(f"time    {seconds:.1f} s")
    print(f"memory  {peak:.0f} MB  (target: under {MOST_MEGABYTES})")
    sys.exit(peak >= MOST_MEGABYTES)


if __name__ == "__main__":
    main()
