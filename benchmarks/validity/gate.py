"""Does the gate fail harmful changes, and pass harmless ones?

Each page gets seeded changes from changes.js, half of each kind, and is compared with its own bare reward.json.
Captures are kept, so that a second run only scores and compares.
"""

import hashlib
import json
import math
import random
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from playwright.sync_api import sync_playwright

import uxgauge
from uxgauge.api.capturing import capture_plan, plan_for
from uxgauge.api.results import evaluate
from uxgauge.capture.web.browser.launch import installed_browser
from uxgauge.capture.web.browser.server import LOOPBACK, serve
from uxgauge.capture.web.browser.warm import WarmBrowser
from uxgauge.reward.discovery import discover
from uxgauge.runfolder import MANIFEST, REWARD, RunFolder
from validity.packages import from_npm
from validity.sites import ASSETS, BUILDERS, site_of
from validity.trial import AT_REST, Trial, reaches

CHANGES = Path(__file__).with_name("changes.js").read_text(encoding="utf-8")
SNEAT = "sneat-bootstrap-html-admin-template-free"
TUNING = {
    "sb-admin": ("startbootstrap-sb-admin-2", "index.html"),
    "sb-admin-tables": ("startbootstrap-sb-admin-2", "tables.html"),
    "agency": ("startbootstrap-agency", "dist/index.html"),
    "adminlte-invoice": ("admin-lte", "pages/examples/invoice.html"),
    "gentelella-project": ("gentelella", "production/project_detail.html"),
    "bootstrap-checkout": ("bootstrap", "checkout.html"),
    "govuk-fees": ("govuk", "fees.html"),
    "primer-settings": ("primer", "settings.html"),
    "sneat-dashboard": (SNEAT, "html/index.html"),
    "material-dashboard": ("material-dashboard", "pages/dashboard.html"),
    "sneat-account": (SNEAT, "html/pages-account-settings-account.html"),
    "clean-blog": ("startbootstrap-clean-blog", "dist/post.html"),
    "tabler-invoice": ("tabler", "invoice.html"),
    "django-groups": ("django", "groups.html"),
    "mkdocs-restore": ("mkdocs", "slate/restore.html"),
    "bulma-contact": ("bulma", "contact.html"),
}
"""Each page's design system or package, and its file there."""
HELD_OUT = {
    "nhs-details": ("nhs", "details.html"),
    "business-pricing": ("startbootstrap-modern-business", "dist/pricing.html"),
    "pico-table": ("pico", "table.html"),
    "uswds-address": ("uswds", "address.html"),
    "shop": ("startbootstrap-shop-homepage", "dist/index.html"),
    "uswds-permits": ("uswds", "permits.html"),
    "pico-sign-up": ("pico", "sign-up.html"),
    "business-item": ("startbootstrap-modern-business", "dist/portfolio-item.html"),
}
LEAST_FAILED, LEAST_PASSED = 0.95, 0.98
CONFIG = """
[app]
folder = {folder}

[matrix]
devices = ["402x874@1", "1440x900@1"]
widths = true

[scenarios.page]
path = {path}
mocks = {{ "**/seeded-change.js" = {script} }}
expect = ["css=html[data-changed] body"]
"""


@dataclass(frozen=True)
class Change:
    name: str = "change nothing"
    element: str = "body"
    harmful: bool = False


@dataclass(frozen=True)
class Page:
    name: str
    root: Path
    path: str
    """That of a copy which also loads the change, so that every capture has the same address."""
    runs: Path

    @classmethod
    def prepared(cls, name: str, source: str, path: str, work: Path) -> "Page":
        root = site_of(source, work) if source in ASSETS | BUILDERS else from_npm(source, work)
        copy = (root / path).with_name(f"{name}-changed.html")
        copy.write_bytes((root / path).read_bytes() + b'<script src="seeded-change.js"></script>')
        (runs := work / "gate" / name).mkdir(parents=True, exist_ok=True)
        return cls(name, root.resolve(), f"/{copy.relative_to(root).as_posix()}", runs.resolve())

    def suited(self) -> dict[str, dict[str, list[str]]]:
        """The elements that each change suits. The browser finds them, so that uxgauge has no say in the choice."""
        if not (kept := self.runs / "suited.json").is_file():
            with serve(self.root) as url, sync_playwright() as playwright:
                browser = playwright.chromium.launch(executable_path=installed_browser())
                tab = browser.new_page(viewport={"width": 1440, "height": 900})
                tab.route(lambda address: f"//{LOOPBACK}:" not in address, lambda route: route.abort())
                tab.goto(url.rstrip("/") + self.path, wait_until="networkidle")
                kept.write_text(json.dumps(tab.evaluate(f"{CHANGES}.suited()")), encoding="utf-8")
                browser.close()
        return json.loads(kept.read_text(encoding="utf-8"))

    def scored(self, change: Change, browser: WarmBrowser, stem: str = "") -> Path:
        digest = hashlib.sha256(change.element.encode()).hexdigest()[:6]
        run = self.runs / (stem or "-".join([*change.name.replace("'", "").split(), digest]))
        if not (run / MANIFEST).is_file():
            script, config = self.runs / "change.js", self.runs / "uxgauge.toml"
            script.write_text(f"{CHANGES}.make(...{json.dumps([change.name, change.element])})", encoding="utf-8")
            texts = {"folder": self.root, "path": self.path, "script": script}
            config.write_text(CONFIG.format(**{key: json.dumps(str(each)) for key, each in texts.items()}), "utf-8")
            capture_plan(plan_for([config], AT_REST), run, None, browser)
        folder = RunFolder(run)
        return run / folder.write_json(REWARD, evaluate(folder, discover(()))[0])


def seeded_changes(pages: list[Page], trial: Trial) -> Iterator[tuple[Page, list[Change]]]:
    """Each page gets the changes that suit it and have been used least, so that every kind has its turn."""
    chance, used = random.Random(trial.seed), Counter[str]()
    share = math.ceil(trial.sample / len(pages) / 2)
    for page in pages:
        changes = []
        for kind, suited in page.suited().items():
            names = sorted((name for name in suited if suited[name]), key=lambda name: (used[name], chance.random()))
            used.update(names[:share])
            changes += [Change(name, chance.choice(suited[name]), kind == "harmful") for name in names[:share]]
        yield page, changes


def is_judged_right(change: Change, base: Path, candidate: Path) -> bool:
    """A page that cannot be measured counts against the gate either way."""
    try:
        comparison = uxgauge.compare(base, candidate)
        is_right, said = comparison.passed != change.harmful, comparison.summary
    except uxgauge.MeasureError as error:
        is_right, said = False, str(error)
    mark = "ok" if is_right else "MISSED" if change.harmful else "FALSE ALARM"
    print(f"  {mark:11} {'/'.join(candidate.parts[-3:-1])}  {said}", flush=True)
    return is_right


def gate(trial: Trial) -> bool:
    print("gate")
    apps = HELD_OUT if trial.held_out else TUNING
    pages = [Page.prepared(name, *source, trial.work) for name, source in apps.items()]
    right: dict[bool, list[bool]] = {True: [], False: []}
    with WarmBrowser(offline=True) as browser:
        for page, changes in seeded_changes(pages, trial):
            base = page.scored(Change(), browser, "base")
            for change in changes:
                right[change.harmful].append(is_judged_right(change, base, page.scored(change, browser)))
    failed = reaches("harmful changes that fail", right[True], LEAST_FAILED)
    return reaches("harmless changes that pass", right[False], LEAST_PASSED) and failed
