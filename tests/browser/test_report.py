"""The report in each format, of a page whose words, selectors and console are full of markup."""

import json
import re
from pathlib import Path
from xml.etree import ElementTree

import jsonschema
import pytest
from playwright.sync_api import sync_playwright

import uxgauge
from audits import HEAD, audit, audit_config
from uxgauge.capture.web.browser import installed_browser
from uxgauge.cli.app import run as command

MARKUP = "<img src=x onerror=alert(1)>|[a](b)"
PAGE = f"""{HEAD}<main><h1>Offers</h1><p style="color: #bbb">{MARKUP.replace("<", "&lt;")}</p>
<p class="note"><span class="first brand" style="color: #e88">Our own red</span></p>
<button title="Go" style="margin-top: 1200px" onclick="this.after('Sent')">@all {{0}}</button></main>
<script>console.error('Error: <' + '/svg>{MARKUP} \uffff')</script>"""
CONFIG = f"""app.folder = "."
flows.send = {{ steps = [{{ tap = "css=button" }}], expect = "Sent" }}
weights.contrast = 0.3
waive = [
  {{ rule = "low-contrast", locator = ".brand", reason = "{MARKUP}" }},
  {{ rule = "overlap", reason = "Long gone" }},
]"""


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    folder = tmp_path_factory.mktemp("app")
    (folder / "index.html").write_text(PAGE, encoding="utf-8")
    base = audit_config(folder, CONFIG, devices=["iPhone SE", "Desktop"])
    return uxgauge.score(base.folder, baseline=base.folder, out=folder / "again")


def test_the_configs_weights_and_waivers_apply(run, capsys):
    assert run.report.by_category["contrast"].weight == 0.3
    assert {each.rule for each in run.report.defects if each.waived} == {"low-contrast", "axe-color-contrast"}
    assert [each.matched for each in run.report.waivers] == [2, 0]
    command(["score", str(run.folder), "--out", str(run.folder.with_name("third"))])
    assert "The waiver of overlap matches nothing" in capsys.readouterr().err


def test_the_html_works_offline_and_by_keyboard(run):
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=installed_browser()).new_page(
            viewport={"width": 375, "height": 667}
        )
        events = []
        for event in ("dialog", "console", "pageerror", "request"):
            page.on(event, lambda each: events.append(getattr(each, "url", each)))
        page.goto(address := (run.folder / "report.html").as_uri())
        assert [each for each in events if not str(each).startswith("data:")] == [address]
        assert page.locator("img").count() == 0
        assert MARKUP in page.locator("#waivers").inner_text()
        assert page.locator(".top a").first.bounding_box()["y"] < 667
        assert [page.locator(part).count() for part in (".groups li", ".tile", ".pair", "#flows .frame")] == [
            6,
            2,
            2,
            4,
        ]

        page.keyboard.press("Tab")
        page.keyboard.press("Enter")
        outline = page.locator("details[open] .shot a", has_text="low-contrast").first
        outline.focus()
        page.keyboard.press("Enter")
        row = page.locator(f"{outline.get_attribute('href')}[open]")
        assert "<img src=x" in row.inner_text()
        assert row.locator(".crop").is_visible()
        page.evaluate("document.querySelectorAll('details').forEach(each => each.open = true)")
        assert page.evaluate("document.documentElement.scrollWidth") == 375


def test_uxgauge_rates_its_own_report(run, tmp_path):
    own = audit(run.folder / "report.html", out=tmp_path, devices=["iPhone 17", "Desktop"], themes=["light", "dark"])
    assert (own.report.reward >= 90, own.findings.items) == (True, ())


def test_markdown(run):
    text = uxgauge.render(run.folder, "markdown")
    assert r"&lt;img src=x onerror=alert(1)&gt;\|\[a\](b)" in text
    assert not re.search(r"<|@all", text)
    assert "The waiver of overlap matches nothing." in text


def test_sarif(run):
    log = json.loads(uxgauge.render(run.folder, "sarif"))
    jsonschema.validate(
        log, json.loads((Path(__file__).parents[1] / "data" / "sarif-2.1.0.json").read_text(encoding="utf-8"))
    )
    results = log["runs"][0]["results"]
    assert {"error-uncaught-exception", "low-contrast"} <= {each["ruleId"] for each in results}
    assert sum("suppressions" in each for each in results) == 2
    assert all(
        (run.folder / each["locations"][0]["physicalLocation"]["artifactLocation"]["uri"]).is_file() for each in results
    )
    assert any("{{0}}" in each["message"]["text"] for each in results)


def test_junit(run, tmp_path):
    assert command(["report", str(run.folder), "--format", "junit", "--out", str(tmp_path / "junit.xml")]) == 0
    root = ElementTree.parse(tmp_path / "junit.xml").getroot()
    failures = [each.get("message") for each in root.iter("failure")]
    assert int(root.get("failures")) == len(failures)
    assert any(MARKUP in message for message in failures)
