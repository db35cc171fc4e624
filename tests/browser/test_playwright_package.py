"""The npm package, packed and installed into a fresh project, whose tests then run in Playwright Test."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from uxgauge.capture.web.browser.launch import installed_browser

ROOT = Path(__file__).parents[2]
TOOLS = json.loads((ROOT / "package.json").read_text(encoding="utf-8"))["devDependencies"]
STAYS, LOSES = "desktop: a page that stays", "desktop: a page that loses its button"
NOTES_ITS_START = "open('started', 'a').write('.'); from uxgauge.cli import main; main()"


def call(folder, program, *arguments, **options):
    return subprocess.run([shutil.which(program), *arguments], cwd=folder, capture_output=True, text=True, **options)


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    folder = shutil.copytree(Path(__file__).with_name("playwright_project"), tmp_path_factory.mktemp("npm") / "a shop")
    (folder / "package.json").write_text("{}", encoding="utf-8")
    tarball = call(folder, "npm", "pack", "--silent", ROOT / "packages" / "playwright", check=True).stdout.strip()
    others = (f"{name}@{TOOLS[name]}" for name in ("@playwright/test", "@types/node"))
    call(folder, "npm", "install", "--prefer-offline", "--no-audit", "--no-fund", f"./{tarball}", *others, check=True)
    return folder


def played(project, *flags, **variables):
    """Each test's record, by its project and its title."""
    variables["UX_COMMAND"] = json.dumps([sys.executable, "-c", NOTES_ITS_START])
    variables |= {"UX_BROWSER": path} if (path := installed_browser()) else {}
    (project / "started").write_text("", encoding="utf-8")
    call(project, "node", "node_modules/@playwright/test/cli.js", "test", *flags, env=os.environ | variables)
    results = json.loads((project / "results.json").read_text(encoding="utf-8"))
    assert results["errors"] == []
    specs = [spec for file in results["suites"] for spec in file["specs"]]
    return {f"{test['projectName']}: {spec['title']}": test for spec in specs for test in spec["tests"]}


def statuses(tests):
    return {name: [each["status"] for each in test["results"]] for name, test in tests.items()}


def said(test):
    return test["results"][0]["errors"][0]["message"]


def test_its_types_hold_in_a_strict_project(project):
    files = [each.name for each in project.glob("*ts")]
    options = ["--noEmit", "--strict", "--module", "nodenext", "--types", "node"]
    assert call(project, ROOT / "node_modules" / ".bin" / "tsc", *options, *files).stdout == ""


def test_checks_with_workers_retries_and_projects(project):
    tests = played(project, "checks", "elsewhere", "--workers=2")
    assert statuses(tests) == {
        "desktop: a sound page passes, and is left as it was": ["passed"],
        "desktop: options reach the judge, and wrong ones are refused": ["passed"],
        "desktop: a fault fails until the retry mends it": ["failed", "passed"],
        "firefox: another browser is skipped": ["skipped"],
        "firefox: another browser still fails the test's own assertion": ["failed"],
        "bare: uxgauge is not installed": ["failed"],
    }
    assert (project / "started").read_text(encoding="utf-8") == "..", "one for three tests, and one for the retry"
    faulty = tests["desktop: a fault fails until the retry mends it"]
    assert "- fault low-contrast on p.note" in said(faulty)
    report = next(each for each in faulty["results"][0]["attachments"] if each["contentType"] == "text/html")
    assert "low-contrast" in Path(report["path"]).read_text(encoding="utf-8")
    assert "this one is in firefox" in tests["firefox: another browser is skipped"]["annotations"][0]["description"]
    assert "`pip install .` in the clone" in said(tests["bare: uxgauge is not installed"])


def test_baselines_follow_each_mode_of_update_snapshots(project):
    def stored():
        return {each.name: each.read_bytes() for each in project.glob("*-snapshots/*")}

    def run(*flags, **variables):
        return played(project, "baselines", "--workers=1", *flags, **variables)

    one = ("--project=desktop", "--grep=stays")
    assert (statuses(run(*one, "--update-snapshots=none")), stored()) == ({STAYS: ["failed"]}, {})
    assert statuses(run(*one, "--retries=1")) == {STAYS: ["failed"]}, "a retry must not pass on what was just written"
    (stays,) = stored()
    tests = run("--update-snapshots=missing", "--workers=2")
    assert (set(map(tuple, statuses(tests).values())), len(stored())) == ({("passed",)}, 3)

    file = next(project.glob(f"*-snapshots/{stays}"))
    file.write_bytes((fresh := file.read_bytes()) + b"\n")
    before = stored()
    tests = run("--project=desktop", WITHOUT_BUTTON="1")
    assert (statuses(tests), stored()) == ({STAYS: ["passed"], LOSES: ["failed"]}, before)
    assert 'lost-content on button: The base shows the button "Track them"' in said(tests[LOSES])

    tests = run("--project=desktop", "--update-snapshots", WITHOUT_BUTTON="1")
    assert statuses(tests) == {STAYS: ["passed"], LOSES: ["passed"]}
    assert ["loses-its-button-paid" in name for name, now in stored().items() if now != before[name]] == [True]
    assert (statuses(run(*one, "--update-snapshots=all")), file.read_bytes()) == ({STAYS: ["passed"]}, fresh)
