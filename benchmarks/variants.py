"""What all variants of a page with three data requests and a dark theme add to one cell, in bare captures of CPU time.

python benchmarks/variants.py [ROUNDS]
"""

import json
import sys
import tempfile
from functools import partial
from pathlib import Path

import bare_capture
from processes import held, wall_and_cpu
from speed import AXE, medians
from uxgauge.capture.web.browser.launch import installed_browser
from uxgauge.capture.web.browser.server import serve

MOST = 2
PEOPLE = ["Ada Byron", "Alan Kay", "Grace Hopper", "Edsger Dijkstra", "Barbara Liskov", "Niklaus Wirth"]
REPLIES = {
    name: {"items": [{"id": at, "name": f"{each} {mark}"} for at, each in enumerate(PEOPLE)], "total": len(PEOPLE)}
    for name, mark in (("orders", "Ltd"), ("customers", "Jr"), ("invoices", "Inc"))
}
PAGE = """<!doctype html><html lang="en"><meta name="viewport" content="width=device-width, initial-scale=1">
<title>Shop</title><style>:root { color-scheme: light dark; font: 16px/1.5 sans-serif } a { padding: 14px }</style>
<nav><a href="#orders">Orders</a><a href="#customers">Customers</a></nav><main><h1>Your shop today</h1></main>
<script>for (const name of ["orders", "customers", "invoices"]) {
  const part = document.querySelector("main").appendChild(document.createElement("section"));
  const rows = ({ items }) => items.map((each) => `<li>${each.name}</li>`).join("") || "<li>Nothing yet</li>";
  fetch(`${name}.json`).then((reply) => reply.json()).then(rows).catch(() => "<li>This could not be loaded.</li>")
    .then((list) => (part.innerHTML = `<h2 id="${name}">Latest ${name}</h2><ul>${list}</ul>`));
}</script>"""


def main() -> int:
    with tempfile.TemporaryDirectory() as scratch:
        (site := Path(scratch, "site")).mkdir()
        (site / "index.html").write_text(PAGE, encoding="utf-8")
        for name, reply in REPLIES.items():
            (site / f"{name}.json").write_text(json.dumps(reply), encoding="utf-8")
        with serve(site) as url:
            audit = [sys.executable, "-m", "uxgauge", "audit", url, "--out", f"{scratch}/run", "--no-explore"]
            audit += ["--device=iPhone 17", "--no-perf"]
            commands = {
                "bare": [sys.executable, bare_capture.__file__, installed_browser() or "", AXE, url],
                "without": [*audit, "--no-variants"],
                "with": audit,
            }
            works = {name: partial(wall_and_cpu, *command) for name, command in commands.items()}
            cpu = {name: cost[1] for name, cost in medians(works, int(sys.argv[1]) if sys.argv[1:] else 3).items()}
    print(", ".join(f"{name} {seconds:.2f} s" for name, seconds in cpu.items()))
    return not held("added bare captures", (cpu["with"] - cpu["without"]) / cpu["bare"], MOST)


if __name__ == "__main__":
    sys.exit(main())
