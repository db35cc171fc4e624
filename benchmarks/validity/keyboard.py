"""Seeds one keyboard fault at a time into the corpus's good pages, and looks for it on the right element."""

import json
import random
import shutil
from pathlib import Path

from msgspec.structs import replace

from uxgauge.api.capturing import capture_plan, plan_for
from uxgauge.api.results import evaluate
from uxgauge.capture.web.browser.server import LOOPBACK
from uxgauge.capture.web.browser.warm import WarmBrowser
from uxgauge.config.plan import Step
from uxgauge.reward.discovery import discover
from uxgauge.runfolder import RunFolder
from validity.corpus import DESKTOP
from validity.trial import AT_REST, Trial, reaches

FAULTS = Path(__file__).with_name("keyboard_faults.js").read_text(encoding="utf-8")
RULES = ("invisible-focus", "obscured-focus", "keyboard-trap", "unreachable-control", "focus-order", "dialog-focus")
UNSUITED = b"No element suits this fault."
TARGET = 0.9


def keyboard(trial: Trial) -> bool:
    """A page with an open dialog is left out, since most of its controls are shut off."""
    print("Keyboard faults, seeded")
    pages = [page for page in trial.pages if page.desktop.label == "good" and page.kind != "dialog"]
    results: dict[str, list[bool]] = {rule: [] for rule in RULES}
    with WarmBrowser(only_hosts=[LOOPBACK]) as browser:
        for rule, page in trial.drawn(RULES, pages):
            seed = random.Random(f"{trial.seed} {rule} {page.name}").random()
            out = trial.work / "keyboard" / f"{page.name}-{rule}"
            if (found := _is_found(page.path(trial.work), rule, seed, out, browser)) is not None:
                results[rule].append(found)
            if found is False:
                print(f"  missed {rule} in {page.name}: {out}")
            else:
                shutil.rmtree(out)
    for rule, own in results.items():
        print(f"  {rule}: {sum(own)} of {len(own)}")
    return reaches("found on the right element", [found for own in results.values() for found in own], TARGET)


def _is_found(page: Path, rule: str, seed: float, out: Path, browser: WarmBrowser) -> bool | None:
    """None if the page has no element that could have this fault."""
    copy = page.with_name(f"{page.stem}-{rule}.html")
    script = f"<script>addEventListener('load', () => {{{FAULTS}(...{json.dumps([rule, seed])})}})</script>"
    copy.write_bytes(page.read_bytes() + script.encode())
    try:
        plan = plan_for([copy], {"devices": [DESKTOP], **AT_REST})
        steps = (Step("tap", "css=#opener"),) if rule == "dialog-focus" else ()
        capture_plan(replace(plan, scenarios=(replace(plan.scenarios[0], steps=steps),)), out, None, browser)
    finally:
        copy.unlink()
    if any(UNSUITED in file.read_bytes() for file in out.glob("ax-snapshots/tree-*.json")):
        return None
    report = evaluate(RunFolder(out), discover())[0]
    return any(each.rule == rule and each.locator.endswith("#seeded") for each in report.defects)
