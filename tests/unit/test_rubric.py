import json

import pytest

from uxgauge import InputError
from uxgauge.model.evidence import ConsoleMessage
from uxgauge.readers.axe import read_axe
from uxgauge.readers.console import read_console
from uxgauge.rubric import axe_violations, console_errors
from uxgauge.rubric.findings import as_jsonl, collect
from uxgauge.rubric.fingerprint import cut_locator, fingerprint
from uxgauge.runfolder import RunFolder

FIELDS = "run_id rubric_version severity check fingerprint evidence_path suggested_priority"
FIELDS += " scope checkId locator title description recommendation"


def violation(rule, impact, *targets):
    return {
        "id": rule,
        "impact": impact,
        "help": "Help\nme",
        "nodes": [{"target": target, "html": "<b>"} for target in targets],
    }


def axe_findings(folder, *reports):
    run = RunFolder(folder)
    results = [
        each for n, report in enumerate(reports) for each in read_axe(run, run.write_json(f"axe-{n}.json", report))
    ]
    return collect({"axe-violations": axe_violations.check(results)}, {}, "run", "2026-01-01T00:00:00Z")


def console(text, level="error", **more):
    message = ConsoleMessage(path="console.log", line=1, level=level, text=text, **more)
    return [(each.severity, each.check_id, each.locator) for each in console_errors.check([message])]


@pytest.mark.parametrize(
    ("parts", "expected"),
    [
        (("onboarding", "step-count-over-7", "/onboarding/start"), "d0438f2dcbaffc07"),
        (("a11y", "axe-button-name", "#submit-btn"), "af9e9379efac8884"),
        (("console", "error-uncaught-exception", "src/components/InvoiceTable.tsx:87"), "1f4252a1569ab171"),
        (("liquid-glass", "missing-glassEffect", "DashboardScreen.headerBlurFrame"), "f94a4c7d28ea7116"),
        (("a11y", "axe-image-alt", "x" * 300), "4d49166311bf100f"),
        (("a11y", "axe-image-alt", "\U0001f600" * 200), "5259f05cf449a13e"),
    ],
)
def test_fingerprints(parts, expected):
    assert fingerprint(*parts) == expected


def test_a_locator_is_never_cut_inside_a_pair():
    assert cut_locator("x" + "\U0001f600" * 200) == "x" + "\U0001f600" * 127


def test_axe_gives_one_finding_for_the_first_node_of_each_grave_rule(tmp_path):
    report = {
        "violations": [
            violation("color-contrast", "serious", ["#frame", "#a"], ["#b"]),
            violation("region", "moderate", ["#c"]),
            violation("image-alt", "critical", [["#host", "img"]]),
        ],
        "passes": [violation("label", "critical", ["#d"])],
    }
    findings = axe_findings(tmp_path, report, report["violations"])
    assert [(each.severity, each.check_id, each.locator) for each in findings.items] == [
        ("critical", "axe-image-alt", "#host > img"),
        ("high", "axe-color-contrast", "#frame > #a"),
    ]
    assert findings.collisions == 0
    assert json.loads(findings.items[0].description.partition("The result is: ")[2]) == report["violations"][2]


def test_two_faults_with_one_fingerprint_collide(tmp_path):
    findings = axe_findings(tmp_path, *([violation("label", "critical", ["x" * 300 + end])] for end in "ab"))
    assert (len(findings.items), findings.collisions) == (1, 1)


def test_the_file_has_the_metadata_and_exactly_the_specified_fields(tmp_path):
    many = violation("label", "critical", *([f"#field-{n}"] for n in range(500)))
    meta, finding = map(json.loads, as_jsonl(axe_findings(tmp_path, [many])).splitlines())
    assert meta == {
        "_meta": True,
        "rubric_version": "v1",
        "run_id": "run",
        "evaluated_at": "2026-01-01T00:00:00Z",
        "checks_applied": 1,
        "findings_count": 1,
        "collisions": 0,
    }
    assert list(finding) == FIELDS.split()
    assert all(value and "\n" not in value and len(value) < 5000 for value in finding.values())


@pytest.mark.parametrize("content", [b"", b"{", b"[1]", b'{"url": "x"}', b"null"])
def test_a_broken_axe_file_is_named(tmp_path, content):
    folder = RunFolder(tmp_path)
    with pytest.raises(InputError, match=r"axe-x\.json"):
        list(read_axe(folder, folder.write("axe-x.json", content)))


@pytest.mark.parametrize(
    "text",
    [
        "ERROR in x",
        "uncaught y",
        "Unhandled z",
        "TypeError: a",
        "referenceerror: b",
        "node: UnhandledPromiseRejection",
        "[app] UnhandledRejection",
        "TypeError: store.hydrate is not a function",
        "TypeError: resourceMap is undefined",
        "Error: no slot at 10:30",
    ],
)
def test_each_prefix_is_an_uncaught_exception(text):
    assert console(text) == [("high", "error-uncaught-exception", "unknown")]


@pytest.mark.parametrize(
    ("text", "more"),
    [
        ("Error: Hydration failed because the initial UI does not match", {}),
        ("Error [Vue warn]: Hydration node mismatch", {}),
        ("Error: There was an error while hydrating", {}),
        ("Error [HMR] update failed", {}),
        ("Error [extension] failed", {}),
        ("Error: DevTools failed to load source map", {}),
        ("Uncaught x", {"url": "chrome-extension://abc/x.js"}),
        ("Error [Violation] handler took 300 ms", {}),
        ("Failed to load resource: the server responded with a status of 404", {"url": "http://a.test/app.js.map"}),
        ("Failed to load resource: the server responded with a status of 404", {"url": "http://a.test/favicon.ico"}),
        ("Failed to load resource: net::ERR_BLOCKED_BY_CLIENT", {}),
        ("something went wrong", {}),
        ("TypeError: only a warning", {"level": "warning"}),
    ],
)
def test_noise_is_no_finding(text, more):
    assert console(text, **more) == []


@pytest.mark.parametrize(
    ("more", "locator"),
    [
        ({"url": "https://me:pw@a.test/x.js?v=1#top"}, "https://a.test/x.js"),
        ({"url": "http://localhost:5173/src/x.js?t=2"}, "/src/x.js"),
        ({"stack": "Error: x\n    at run (http://127.0.0.1:80/a.js?v=1:12:5)\n    at b.js:1:1"}, "/a.js:12"),
        ({"stack": "run@https://a.test/a.js:3:9"}, "https://a.test/a.js:3"),
        ({"stack": "TypeError: x at Table (src/Table.tsx:87:3)"}, "src/Table.tsx:87"),
    ],
)
def test_console_locators(more, locator):
    assert console("anything", level="pageerror", **more)[0][2] == locator


def test_failed_requests_are_medium():
    assert console("the server responded with a status of 404 ()", url="/a") == [("medium", "error-http-4xx", "/a")]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
def test_the_log_reads_alike_however_it_was_saved(tmp_path, encoding):
    lines = ['{"type": "error", "text": "Error: é"}', "Running 1 test", "", "{broken", '{"type": 1}', "[1]"]
    folder = RunFolder(tmp_path)
    path = folder.write("console.log", "\r\n".join(lines).encode(encoding))
    assert [(each.line, each.text) for each in read_console(folder, path)] == [(1, "Error: é")]
