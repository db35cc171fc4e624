"""Seeds faults into real apps at some widths only, and asks the sweep for the element and the range.

The right answer comes from the query that was seeded, or from a plain browser's own measurements.
"""

import json
import random
from collections import defaultdict
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from fnmatch import fnmatchcase
from itertools import cycle, islice, product
from pathlib import Path
from typing import Any

from msgspec import Struct
from playwright.sync_api import Page, sync_playwright

import uxgauge
from uxgauge.capture.web.browser.launch import installed_browser
from uxgauge.capture.web.browser.server import LOOPBACK, serve
from validity.apps import installed
from validity.trial import Trial, reaches

TOLERANCE = 2
TRIES = 60
BUILT_ON = ("sb-admin-2",)
BLOCK = "display: block; flex: none; padding: 0; max-width: none; min-width: 0"
DAMAGE = {
    "horizontal-overflow": f"{BLOCK}; width: calc(100vw + 140px); background: #8882; position: relative; margin: 0",
    "clipped-text": f"{BLOCK}; width: 50px; overflow: hidden; white-space: nowrap; text-overflow: clip",
    "overlap": f"{BLOCK}; width: min-content; line-height: 0.35; white-space: normal; overflow: visible; padding: 1em",
    "spilled-content": f"{BLOCK}; width: 50px; white-space: nowrap; overflow: visible; border: 1px solid red",
}
KINDS = [*product(DAMAGE, ("media", "narrow media", "container", "script")), ("horizontal-overflow", "fixed width")]
SCRIPT = """<script>let timer; addEventListener("resize", () => { clearTimeout(timer); timer = setTimeout(() =>
  document.documentElement.toggleAttribute("data-seeded", innerWidth >= %d && innerWidth <= %d), 200) })</script>"""


class Fault(Struct, frozen=True):
    path: str
    widths: tuple[int, int]
    markup: str


class Oracle:
    """The unchanged app in a plain browser."""

    def __init__(self, page: Page) -> None:
        self._page = page
        page.evaluate(Path(__file__).with_name("width_faults.js").read_text(encoding="utf-8"))

    def ask(self, width: int, function: str, *arguments: str, css: str = "") -> Any:
        self._page.set_viewport_size({"width": width, "height": 900})
        style = self._page.add_style_tag(content="* { transition: none !important }" + css)
        answer = self._page.evaluate(f"values => faults.{function}(...values)", arguments)
        style.evaluate("style => style.remove()")
        return answer

    def fault(self, rule: str, how: str, chance: random.Random) -> Fault | None:
        """None where the draw gives no plain fault, as in an element that is hidden at one end of the range."""
        first = chance.randint(330, 1200)
        last = first + {"narrow media": chance.randint(0, 10), "container": chance.randint(3, 40)}.get(
            how, chance.randint(70, 230)
        )
        if not (paths := self.ask(first, "candidates")):
            return None
        path = chance.choice(paths)
        style = f"{path} {{ {DAMAGE[rule].replace(';', ' !important;')} !important }}"
        if how == "fixed width":
            style = style.replace("calc(100vw + 140px)", f"{last}px")
            last = self._last_overflow(first, style)
        for width in (first, (first + last) // 2, last):
            overflows = self.ask(width, "overflow") <= 0 < self.ask(width, "overflow", css=style)
            if not self.ask(width, "isReadable", path) or (rule == "horizontal-overflow" and not overflows):
                return None
        if how == "script":
            return Fault(path, (first, last), f"<style>[data-seeded] {style}</style>{SCRIPT % (first, last)}")
        query = f"@media (min-width: {first}px)" + ("" if how == "fixed width" else f" and (max-width: {last}px)")
        if how == "container":
            container = f"{path.rpartition(' > ')[0]} {{ container-type: inline-size }}"
            css = f"{container} @container (min-width: 0) {{ {style} }}"
            rooms = [self.ask(width, "roomOf", path, css=css) for width in (first - 1, first, last, last + 1)]
            if not 0 < rooms[0] < rooms[1] < rooms[2] < rooms[3]:
                return None
            query = f"{container} @container ({(rooms[0] + rooms[1]) / 2}px <= width <= {(rooms[2] + rooms[3]) / 2}px)"
        return Fault(path, (first, last), f"<style>{query} {{ {style} }}</style>")

    def _last_overflow(self, first: int, style: str) -> int:
        """Small steps, since the element may fit for a few px just before a breakpoint moves it out again."""
        inside = first
        for step in (4, 1):
            while inside + step <= 1440 and self.ask(inside + step, "overflow", css=style) > 0:
                inside += step
        return inside


@contextmanager
def _oracles(apps: dict[str, Path]) -> Iterator[dict[str, Oracle]]:
    only_loopback = f"--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE {LOOPBACK}"
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=installed_browser(), args=[only_loopback])
        oracles = {}
        for name, file in apps.items():
            with serve(file) as url:
                (page := browser.new_page()).goto(url, wait_until="networkidle")
            oracles[name] = Oracle(page)
        yield oracles


def _swept(gauge: uxgauge.Gauge, file: Path, fault: Fault, number: str) -> list[uxgauge.Defect]:
    copy = file.with_name(f"seeded-{number}.html")
    copy.write_text(file.read_text(encoding="utf-8") + fault.markup, encoding="utf-8")
    try:
        return [each for each in gauge.score(copy).defects if each.widths]
    finally:
        copy.unlink()


def widths(trial: Trial) -> bool:
    apps = {name: file for name, file in installed(trial.work).items() if name not in BUILT_ON}
    if not any(fnmatchcase(name, trial.pattern) for name in apps):
        print(f"widths: skipped, since none of its apps matches {trial.pattern}")
        return True
    chance, results = random.Random(trial.seed), defaultdict(list)
    with (
        _oracles(apps) as oracles,
        uxgauge.Gauge(devices=["Desktop"], widths=True, keyboard=False, offline=True) as gauge,
        ThreadPoolExecutor(1) as pool,  # uxgauge and the oracle each need a thread's event loop
    ):
        for number, (rule, how) in enumerate(islice(cycle(KINDS), trial.sample)):
            draws = ((name, oracles[name].fault(rule, how, chance)) for name in chance.choices(list(apps), k=TRIES))
            name, fault = next((name, fault) for name, fault in draws if fault)
            if not fnmatchcase(name, trial.pattern):  # after the draw, so that a page gets the same faults alone
                continue
            found = pool.submit(_swept, gauge, apps[name], fault, f"{trial.seed}-{number}").result()
            is_right = any(
                each.rule == rule
                and all(abs(a - b) <= TOLERANCE for a, b in zip(each.widths, fault.widths, strict=True))
                and oracles[name].ask(fault.widths[0], "isSame", fault.path, each.locator)
                for each in found
            )
            results[how].append(is_right)
            if not is_right:
                seen = [(each.widths, each.locator) for each in found if each.rule == rule]
                print(
                    f"  missed in {name}, {rule} at {fault.widths}: {json.dumps(fault.markup)}; found {seen}",
                    flush=True,
                )
    print("Faults at some widths only: " + ", ".join(f"{how} {sum(r)} of {len(r)}" for how, r in results.items()))
    return reaches("found with their element and range", [each for r in results.values() for each in r], 0.9)
