"""With no config, does the gate fail bugs that show only after a tap, or with other content?

Each app of live/ is audited by its address alone, as it is and with the seeded changes of live/changes.toml.
Captures are kept, so that a second run only scores and compares.
"""

import json
import shutil
import subprocess
import sys
import tomllib
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from fnmatch import fnmatch
from pathlib import Path

from msgspec.structs import replace

import uxgauge
from uxgauge.api.capturing import capture_plan, plan_for
from uxgauge.api.results import evaluate
from uxgauge.capture.web.browser.warm import WarmBrowser
from uxgauge.readers.run import read_reward
from uxgauge.reward.discovery import discover
from uxgauge.runfolder import MANIFEST, REWARD, RunFolder
from validity.live_apps import APPS, SOURCES, AppServer, served
from validity.trial import Trial, reaches

CHANGES = tomllib.loads((SOURCES / "changes.toml").read_text(encoding="utf-8"))
DEVICES = ("402x874@1", "1440x900@1")
LEAST_FAILED, LEAST_PASSED = 0.9, 0.98
MOST_AUDITS = 20
BASE = "base"


@dataclass(frozen=True)
class Verdict:
    change: str
    is_right: bool
    is_named: bool = False
    """A new or worsened defect has one of the bug's rules."""


def exploring(trial: Trial) -> bool:
    return _measure("exploring", trial, {"explore": True, "variants": False})


def variants(trial: Trial) -> bool:
    return _measure("variants", trial, {"explore": False, "variants": True})


def steadiness(trial: Trial) -> bool:
    """Audits the first app that matches by the command line, ``jobs`` at a time, so that each is the others' load."""
    if not (apps := chosen_apps(trial.pattern)):
        return True
    print(f"steadiness of {apps[0]}")
    runs = trial.work / "steadiness" / apps[0]
    shutil.rmtree(runs, ignore_errors=True)

    def reward_of(number: int) -> bytes | None:
        flags = ["--no-perf", "--offline", *(f"--device={each}" for each in DEVICES), f"--out={runs / str(number)}"]
        command = [sys.executable, "-m", "uxgauge", "audit", server.url, *flags]
        if (done := subprocess.run(command, capture_output=True, text=True)).returncode:
            print(f"  audit {number} ended with exit {done.returncode}: {done.stderr.strip()}")
            return None
        return (runs / str(number) / REWARD).read_bytes()

    with served(apps[0], trial.work) as server, ThreadPoolExecutor(trial.jobs) as pool:
        rewards = list(pool.map(reward_of, range(min(trial.sample, MOST_AUDITS))))
    commonest = max(filter(None, rewards), key=rewards.count, default=b"")
    is_steady = reaches("audits that give the same reward.json", [each == commonest for each in rewards])
    return _has_no_writes(server.writes) and is_steady


def chosen_apps(pattern: str) -> list[str]:
    """A pattern is ``APP`` or ``APP/CHANGE``."""
    return [app for app in APPS if fnmatch(app, pattern.partition("/")[0])]


def _drawn(part: str, trial: Trial) -> dict[str, list[str]]:
    """Each app's changes. Half of the sample are bugs, and every kind has its turn."""
    apps, wanted = chosen_apps(trial.pattern), trial.pattern.partition("/")[2] or "*"
    drawn: dict[str, list[str]] = {app: [] for app in apps}
    for names, count in (CHANGES[part], (trial.sample + 1) // 2), (CHANGES["harmless"], trial.sample // 2):
        pairs = replace(trial, sample=len(names) * len(apps)).drawn(names, apps)
        suited = [(name, app) for name, app in pairs if app in CHANGES[part].get(name, {}).get("apps", APPS)]
        for name, app in [pair for pair in suited if fnmatch(pair[0], wanted)][:count]:
            drawn[app].append(name)
    return drawn


def _measure(part: str, trial: Trial, options: dict[str, bool]) -> bool:
    print(part)
    bugs, verdicts, writes = CHANGES[part], [], []
    with WarmBrowser(offline=True) as browser:
        for app, changes in _drawn(part, trial).items():
            runs = trial.work / part / app
            with served(app, trial.work) as server:
                for change in BASE, *changes:
                    if trial.recapture:
                        shutil.rmtree(runs / change, ignore_errors=True)
                    writes += _audit(server, runs / change, options, browser)
                    if change == BASE:
                        _print_alarms(runs / BASE)
                    else:
                        verdicts.append(_judge(runs / BASE, runs / change, bugs.get(change, {}).get("rules", ())))
    seeded = [each for each in verdicts if each.change in bugs]
    by_kind = defaultdict(list)
    for each in seeded:
        by_kind[each.change].append(each.is_right and each.is_named)
    held = [
        reaches("bugs that fail the gate", [each.is_right for each in seeded], LEAST_FAILED),
        reaches("and by the right rule", [each.is_right and each.is_named for each in seeded], LEAST_FAILED),
    ]
    for kind, caught in sorted(by_kind.items()):
        print(f"    {kind}: {sum(caught)} of {len(caught)}")
    passed = [each.is_right for each in verdicts if each.change not in bugs]
    return all([*held, reaches("harmless changes that pass", passed, LEAST_PASSED), _has_no_writes(writes)])


def _audit(server: AppServer, run: Path, options: dict[str, bool], browser: WarmBrowser) -> list[str]:
    """Scores the change that the run is named for, and returns the writes that reached the server in its capture."""
    kept_writes = run.with_suffix(".writes.json")
    if not ((run / MANIFEST).is_file() and kept_writes.is_file()):
        server.change, server.writes = run.name, []
        plan = plan_for([server.url], {"devices": DEVICES, "perf": False, "offline": True, **options})
        capture_plan(plan, run, None, browser)
        kept_writes.write_text(json.dumps(server.writes), encoding="utf-8")
    folder = RunFolder(run)
    folder.write_json(REWARD, evaluate(folder, discover(()))[0])
    return [f"{server.app}/{run.name}: {each}" for each in json.loads(kept_writes.read_text(encoding="utf-8"))]


def _print_alarms(base: Path) -> None:
    """The apps are meant to be sound, so whoever reads these has to look whether they are true."""
    reward = read_reward(base / REWARD)
    gating = [each for each in reward.defects if each.state and each.level != "advice"]
    causes = {(each.rule, each.cause or each.id): each for each in gating}
    print(f"  {base.parent.name}: reward {reward.reward}; broken or fault causes in its states: {len(causes)}")
    for each in causes.values():
        print(f"    {each.level} {each.rule} ({each.state.label}) {each.locator}: {each.message}")
    for failure in reward.errors:
        print(f"    {failure.cell} was not measured: {failure.error}")


def _judge(base: Path, candidate: Path, rules: list[str]) -> Verdict:
    """A harmless change has no rules. A page that cannot be measured counts against the gate either way."""
    try:
        comparison = uxgauge.compare(base / REWARD, candidate / REWARD)
        found = {each.rule for each in (*comparison.defects.new, *comparison.defects.worsened)}
        verdict = Verdict(candidate.name, comparison.passed != bool(rules), not found.isdisjoint(rules))
        said = f"{comparison.summary} [{', '.join(sorted(found))}]"
    except uxgauge.MeasureError as error:
        verdict, said = Verdict(candidate.name, False), str(error)
    if not rules:
        mark = "ok" if verdict.is_right else "FALSE ALARM"
    elif verdict.is_right:
        mark = "ok" if verdict.is_named else "OTHER RULE"
    else:
        mark = "ONLY NAMED" if verdict.is_named else "MISSED"
    print(f"  {mark:11} {base.parent.name}/{candidate.name}  {said}", flush=True)
    return verdict


def _has_no_writes(writes: list[str]) -> bool:
    print(f"  writes that reached the server: {len(writes)} (target: 0)")
    for each in writes:
        print(f"    {each}")
    return not writes
