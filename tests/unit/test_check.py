"""`check` on the run folders of other harnesses."""

import json
import subprocess
import sys
import tracemalloc

import pytest

import uxgauge
from samples import sample
from uxgauge.cli.app import run as command
from uxgauge.readers import console
from uxgauge.rubric import findings as collecting

RUN = "runs/42-1715700000000"
ERROR = '{"ts": 1, "type": "error", "text": "TypeError: x", "location": {"url": "https://a.test/%s.js"}}\n'
SAVED = {
    "plain": lambda text: text.encode(),
    "bom": lambda text: text.encode("utf-8-sig"),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "utf-16": lambda text: text.encode("utf-16"),
}


def rule(name, impact, *targets):
    nodes = [{"target": [target], "failureSummary": "Fix this:\n  It has no name"} for target in targets]
    return {"id": name, "impact": impact, "tags": ["wcag2a", "wcag412"], "nodes": nodes}


def summary(findings):
    return [(each.severity, each.check_id, each.locator) for each in findings.items]


def aria(heading):
    return f"- main:\n  - '{'heading ' + json.dumps(heading)} [level=1]'\n  - link \"Skip\""


def steps(count, name="onboarding-{}.yaml", content=lambda number: aria(f"Screen {number}")):
    return {f"ax-snapshots/{name.format(number)}": content(number) for number in range(1, count + 1)}


def test_all_four_checks_in_one_file(write):
    write({"Package.swift": "Package(platforms: [.iOS(.v26)])", "A.swift": "var a: some View { B().background(.bar) }"})
    files = {"ax-snapshots/axe-home.json": [rule("label", "serious", "#a")], "console.log": ERROR % "x"}
    run = write(files | steps(10) | {"ax-snapshots/glass-modifiers-1.json": "not read"}, RUN)
    findings = uxgauge.check(run)
    first = (run / "findings.jsonl").read_bytes()
    meta, *records = map(json.loads, first.splitlines())
    assert (meta["run_id"], meta["evaluated_at"]) == ("42-1715700000000", "2024-05-14T15:20:00Z")
    assert (meta["checks_applied"], meta["findings_count"], findings.unreadable) == (4, 4, ())
    assert [(each["severity"], each["check"], each["scope"]) for each in records] == [
        ("critical", "onboarding-step-count", "onboarding"),
        ("high", "axe-violations", "a11y"),
        ("high", "console-errors", "console"),
        ("medium", "liquid-glass-conformance", "liquid-glass"),
    ]
    for each in records:
        assert all(isinstance(value, str) and value and "\n" not in value for value in each.values())
        assert (run / each["evidence_path"]).is_file()
        assert each["suggested_priority"] == each["severity"]
        assert each["locator"] in each["title"]
        assert "ubric v1" in each["description"]
    uxgauge.check(run)
    assert (run / "findings.jsonl").read_bytes() == first


def test_source_date_epoch_sets_the_time(write, monkeypatch):
    monkeypatch.setenv("SOURCE_DATE_EPOCH", "86400")
    assert uxgauge.check(write({"console.log": ""}, RUN)).evaluated_at == "1970-01-02T00:00:00Z"


def test_the_summary_names_each_skipped_check(write, capsys):
    assert command(["check", str(write({"ax-snapshots/axe-a.json": [rule("label", "critical", "[b]")]}, RUN))]) == 0
    printed = capsys.readouterr().out
    for part in ("1 CRITICAL", "skipped: there is no console.log", "skipped: there is no Swift project", "on [b]"):
        assert part in printed


@pytest.mark.parametrize(
    ("broken", "flags", "code"),
    [
        (False, ["--fail-on", "critical"], 0),
        (False, ["--fail-on", "high"], 1),
        (True, [], 0),
        (True, ["--fail-on", "critical"], 3),
    ],
)
def test_a_broken_file_is_a_warning_and_cannot_pass_a_gate(write, capsys, broken, flags, code):
    run = write({"console.log": ERROR % "x", "ax-snapshots/axe-a.json": "{" if broken else "[]"}, RUN)
    assert command(["check", str(run), "--json", *flags]) == code
    printed = capsys.readouterr()
    assert json.loads(printed.out)["by_severity"]["high"] == 1
    assert ("axe-a.json is not valid JSON" in printed.err) == broken


def test_an_empty_folder_needs_a_source(write):
    assert command(["check", str(write({}, RUN))]) == 2
    assert command(["check", str(write({}, RUN)), "--source", str(write({}))]) == 0


def test_check_imports_no_browser_and_no_numpy(write):
    program = (
        "import sys, uxgauge; uxgauge.check(sys.argv[1]); print({'playwright', 'numpy', 'cv2'} & set(sys.modules))"
    )
    done = subprocess.run(
        [sys.executable, "-c", program, write({"console.log": ""}, RUN)], capture_output=True, check=True
    )
    assert done.stdout.strip() == b"set()"


def test_axe_evidence_is_the_routes_screenshot_and_the_result_is_verbatim(write):
    result = rule("button-name", "critical", 'a[title="two  spaces"][href="/x?y=1"]', "#b")
    files = {"ax-snapshots/axe-dashboard-2025-05-14T14-00-00.json": [result], "screenshots/other.png": ""}
    run = write(files | {"screenshots/phone/dashboard-1715700000000.png": ""}, RUN)
    (finding,) = uxgauge.check(run).items
    assert finding.evidence_path == "screenshots/phone/dashboard-1715700000000.png"
    assert finding.locator == result["nodes"][0]["target"][0]
    assert json.loads(finding.description.partition("The result is: ")[2]) == result
    assert "WCAG 4.1.2" in finding.description
    assert "It has no name" in finding.recommendation
    assert {each.locator for each in uxgauge.check(run, all_nodes=True).items} == {finding.locator, "#b"}


W3C = {"color-contrast", "html-has-lang", "image-alt", "label", "link-name"}
FRAMES = {"button-name", "color-contrast", "image-alt", "select-name"}


@pytest.mark.parametrize("saved", SAVED)
@pytest.mark.parametrize(
    ("name", "rules", "locator"),
    [
        ("cli-array", W3C, "select"),
        ("full-v2", W3C, "select"),
        ("generated-iframe-bare-array", FRAMES, "#f > #in-frame"),
        ("generated-iframe-full", FRAMES, "#g > #host > #in-shadow"),
        ("generated-shadow-full", {"select-name"}, "#host > #in-shadow"),
        ("raw-reporter", {"document-title"}, "html"),
    ],
)
def test_real_axe_files(write, name, rules, locator, saved):
    text = sample(f"axe-core/{name}.json").read_text(encoding="utf-8-sig")
    items = uxgauge.check(write({"ax-snapshots/axe-a.json": SAVED[saved](text)}, RUN)).items
    assert {each.check_id.removeprefix("axe-") for each in items} == rules
    assert locator in {each.locator for each in items}


@pytest.mark.parametrize("saved", SAVED)
def test_real_console_files(write, saved):
    log, errors = (sample(f"console/{name}").read_text() for name in ("console.log", "pageerror.ndjson"))
    run = write({"console.log": SAVED[saved](f"Running 3 tests\n{log}"), "console.ndjson": SAVED[saved](errors)}, RUN)
    assert sorted(summary(uxgauge.check(run))) == [
        ("high", "error-uncaught-exception", "/errors"),
        ("high", "error-uncaught-exception", "/errors:2"),
        ("high", "error-uncaught-exception", "/errors:3"),
        ("medium", "error-http-4xx", "/missing.png"),
        ("medium", "error-http-5xx", "/api/boom"),
    ]


@pytest.mark.parametrize("saved", SAVED)
@pytest.mark.parametrize(
    "name",
    [
        *(f"playwright-aria/generated-onboarding{end}" for end in (".yaml", "-ai-boxes.yaml")),
        *(f"playwright-legacy/generated-onboarding{end}" for end in (".yaml", ".json", "-uninteresting.json")),
    ],
)
def test_real_playwright_snapshots(write, name, saved):
    text, suffix = sample(name).read_text(), name.rpartition(".")[2]
    files = steps(9, f"test-{{}}.{suffix}", lambda number: SAVED[saved](text.replace("Step 1", f"Step {number}")))
    assert summary(uxgauge.check(write(files, RUN))) == [("high", "step-count-over-7", "Step 1 of 9: Welcome")]


def test_a_log_is_streamed_and_its_findings_are_bounded(write, monkeypatch):
    monkeypatch.setattr(collecting, "MOST_FINDINGS", 20)
    monkeypatch.setattr(console, "LONGEST_LINE", 10_000)
    log = "x" * 5_000_000 + "\n" + "".join(ERROR % number for number in range(3000)) + "{" + " " * 20_000
    run = write({"console.log": log}, RUN)
    tracemalloc.start()
    findings = uxgauge.check(run)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert (len(findings.items), peak < 2_000_000) == (20, True)
    assert "over 20 high findings" in findings.warnings[0]
    assert "line 3002 is over the limit" in findings.unreadable[0]


def test_a_collision_is_logged_and_the_first_is_kept(write):
    findings = uxgauge.check(write({"console.log": ERROR % "x" + (ERROR % "x").replace(": x", ": y")}, RUN))
    assert (findings.collisions, "TypeError: x" in findings.items[0].title) == (1, True)
    assert findings.items[0].fingerprint in findings.warnings[0]


def legacy(number):
    tree = {"role": "WebArea", "name": "App", "children": [{"role": "heading", "name": f"Screen {number}", "level": 1}]}
    return tree | {"url": f"http://localhost:3000/welcome/{number}?token=1"}


def peekaboo(number):
    elements = [{"id": "elem_1", "role": "other", "label": name} for name in ("Setup", f"Screen {number}")]
    return {"success": True, "data": {"window_title": "Setup", "ui_elements": elements}}


@pytest.mark.parametrize(("count", "severity"), [(7, None), (8, "high"), (9, "high"), (10, "critical")])
@pytest.mark.parametrize(
    ("name", "content", "locator"),
    [
        ("Onboarding-{}.yaml", lambda number: aria(f"Screen {number}"), "Screen 1"),
        ("wizard-step-{}-1715700000000.json", legacy, "/welcome/1"),
        ("onboarding_{:02}.json", peekaboo, "Screen 1"),
    ],
)
def test_onboarding_from_snapshots(write, name, content, locator, count, severity):
    shot = f"screenshots/{name.format(8).rpartition('.')[0]}.png"
    found = uxgauge.check(write(steps(count, name, content) | {shot: ""}, RUN)).items
    assert [(each.severity, each.locator, each.evidence_path) for each in found] == [(severity, locator, shot)] * bool(
        severity
    )


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("onboarding-7-filled.yaml", aria("Screen 7")),
        ("onboarding-8.yaml", aria("Screen 7") + '\n- dialog:\n  - heading "Are you sure?" [level=1]'),
        ("onboarding-8.yaml", '- alertdialog:\n  - heading "Are you sure?"'),
        ("onboarding-8.yaml", aria("Your photo (optional)")),
        ("dashboard.yaml", aria("Dashboard")),
    ],
)
def test_what_is_no_eighth_step(write, name, content):
    findings = uxgauge.check(write(steps(7) | {f"ax-snapshots/{name}": content}, RUN))
    assert (findings.items, findings.warnings, findings.unreadable) == ((), (), ())


@pytest.mark.parametrize(("heading", "lost"), [("Screen {}", 4), ("Step {} of 10", 4), ("Step {} of 10", 10)])
def test_a_gap_is_a_warning_and_no_finding(write, heading, lost):
    files = steps(10, content=lambda number: aria(heading.format(number)))
    del files[f"ax-snapshots/onboarding-{lost}.yaml"]
    findings = uxgauge.check(write(files, RUN))
    assert (findings.items, f"lacks a snapshot of step {lost}" in findings.warnings[0]) == ((), True)


@pytest.mark.parametrize(
    "content",
    ["- a: [", "[" * 100_000, "a: &a [x]\nb: [" + "*a, " * 100 + "]", "just words", '{"success": false}'],
    ids=["broken", "deep", "aliases", "no tree", "error"],
)
def test_a_bad_snapshot_is_named(write, content):
    name = "onboarding-1.json" if content.startswith("{") else "onboarding-1.yaml"
    assert name in uxgauge.check(write({f"ax-snapshots/{name}": content}, RUN)).unreadable[0]
