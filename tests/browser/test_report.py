"""The report and the comparison in each format, of a page whose words, selectors and console are full of markup."""

import json
import re
import shlex
import subprocess
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO
from pathlib import Path
from xml.etree import ElementTree

import jsonschema
import pytest
from PIL import Image, ImageChops
from playwright.sync_api import expect, sync_playwright

import uxgauge
from audits import HEAD, audit_config, defects_of
from uxgauge.capture.web.browser.launch import installed_browser
from uxgauge.cli.app import run as command
from uxgauge.report.html import page as report_page

MARKUP = "<img src=x onerror=alert(1)>|[a](b)"
LONG_ID = "-".join(["parcel"] * 4)
NESTED = "".join(f'<div class="{LONG_ID}"><p>Step</p></div><div class="{LONG_ID}">' for _ in range(4))
STEP = '<p style="color: #999">Step</p>'
PAGE = f"""{HEAD}<main><h1>Offers</h1>{{notice}}<p style="color: #bbb">{MARKUP.replace("<", "&lt;")}</p>
<p class="note"><span class="first brand" style="color: #e88">Our own red</span></p>
{NESTED}{STEP}{"</div>" * 4}<a href="#a" style="font-size: 9px"><span style="color: #aaa">Top</span></a>
<div style="margin-top: 1200px"><p style="color: {{color}}">Delivery is free</p>
<p style="color: {{color}}">So are returns</p>
<p style="border-bottom: 4px solid {{rule}}">Ask the driver</p><p style="height: 100px">Sign here</p>{{picture}}</div>
<button title="Go" onclick="this.after('Sent')">@all {{{{0}}}}</button></main>
<script>console.error('Error: <' + '/svg>{MARKUP} \uffff')</script>"""
PICTURE = '<svg role="img" aria-label="Map" width="200" height="80"><rect width="200" height="80" fill="teal"/></svg>'
BEFORE = PAGE.format(notice="", color="#222", rule="navy", picture=PICTURE)
AFTER = PAGE.format(notice='<p style="height: 57.3px">Closed on Sunday</p>', color="#ccc", rule="gold", picture="")
AFTER += "<style>button:focus { outline: none } @media (768px <= width <= 800px) { h1 { width: 900px } }</style>"
CONFIG = f"""app.folder = "."
flows.send = {{ steps = [{{ tap = "css=button" }}], expect = "Sent" }}
weights.contrast = 0.3
waive = [
  {{ rule = "low-contrast", locator = ".brand", reason = "{MARKUP}" }},
  {{ rule = "overlap", reason = "Long gone" }},
]"""
FOCUS_LABELS = ["Before, with keyboard focus", "After, with keyboard focus", "After, without focus"]
PHONE, DESKTOP = {"width": 375, "height": 667}, {"width": 1440, "height": 900}


def audited(folder, page, **options):
    folder.mkdir()
    (folder / "index.html").write_text(page, encoding="utf-8")
    return audit_config(folder, CONFIG, devices=["iPhone SE", "Desktop"], widths=(740, 830), explore=True, **options)


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    return audited(tmp_path_factory.mktemp("base") / "shop", BEFORE)


@pytest.fixture(scope="module")
def changed(run, tmp_path_factory):
    return audited(tmp_path_factory.mktemp("candidate") / "branch", AFTER, baseline=run.folder)


@pytest.fixture
def opened():
    """Opens a file in a browser, and at the end holds it to no request, no dialog and no error."""
    events, addresses = [], []

    def open_(path, viewport):
        page = browser.new_context(viewport=viewport, permissions=["clipboard-read", "clipboard-write"]).new_page()
        for event in ("dialog", "console", "pageerror", "request"):
            page.on(event, lambda each: events.append(getattr(each, "url", each)))
        addresses.append(path.as_uri())
        page.goto(addresses[-1])
        return page

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=installed_browser())
        yield open_
    assert [each for each in events if not str(each).startswith(("data:", "blob:"))] == addresses


def test_the_configs_weights_and_waivers_apply(run, capsys):
    assert run.report.by_category["contrast"].weight == 0.3
    assert {each.rule for each in run.report.defects if each.waived} == {"low-contrast"}
    assert [each.matched for each in run.report.waivers] == [1, 0]
    command(["score", str(run.folder), "--out", str(run.folder.with_name("third"))])
    assert "The waiver of overlap matches nothing" in capsys.readouterr().err


def test_the_first_screen_answers_on_a_phone(run, opened):
    page = opened(run.folder / "report.html", PHONE)
    assert page.locator("h1:visible").inner_text() == "shop"
    assert re.fullmatch(r"\d+ \w+ 20\d\d, \d\d:\d\d UTC", page.locator("time").inner_text())
    expect(page.get_by_text("Something is broken")).to_be_in_viewport()
    expect(page.locator(".top a").first).to_be_in_viewport()
    assert "could not run" not in page.locator(".overview").inner_text(), "a full audit of a web page lacks nothing"
    assert page.locator("img").count() == 0
    assert MARKUP in page.locator("#waivers").inner_text()
    assert re.search(r"1\. Tap “css=button”\s+[\d.]+ s: .*\d s to scroll", page.locator("#flows").inner_text())
    for view in ("report", "cell-1", "cell-2"):
        page.evaluate(f"location.hash = '{view}'; document.querySelectorAll('details').forEach(d => d.open = true)")
        expect(page.locator(f"#{view}")).to_be_visible()
        assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
    scales = page.locator("#cell-2 .crop").evaluate_all("all => all.map(each => each.getScreenCTM().a)")
    assert sorted(scales)[len(scales) // 2] > 0.7, "a desktop's defects can be read on a phone"


def test_the_focus_is_seen_and_returns(run, opened):
    page = opened(run.folder / "report.html", DESKTOP)
    action = page.locator(".action")
    plain = page.screenshot()
    action.focus()
    assert page.screenshot() != plain
    trail = [action, page.locator(".tile a").last, page.locator("#cell-2 .back")]
    for link, heading in zip(trail, ("All fixes", "index on Desktop", "Screens"), strict=True):
        link.press("Enter")
        expect(page.locator(":focus")).to_have_text(heading)
    for link in reversed(trail):
        page.go_back()
        expect(link).to_be_focused()
        expect(link).to_be_in_viewport()


FREE_POINT = """outline => {
  const box = outline.getBoundingClientRect();
  for (let y = Math.ceil(box.top); y < box.bottom; y++)
    for (let x = Math.ceil(box.left); x < box.right; x++)
      if (document.elementFromPoint(x, y) === outline) return [x, y];
}"""


@pytest.mark.parametrize(("viewport", "plain_share"), [(DESKTOP, 1), (PHONE, 0)], ids=["plain", "compressed"])
def test_a_cell_lists_every_defect_and_links_it_to_its_outline(run, opened, viewport, plain_share, monkeypatch):
    monkeypatch.setattr(report_page, "PLAIN_SHARE", plain_share)
    (path := run.folder.with_name("again.html")).write_text(uxgauge.render(run.folder), encoding="utf-8")
    page, defects = opened(path, viewport), defects_of(run.report.cells[0])
    page.locator(".tile a").first.click()
    rows, outlines = page.locator("[data-rule]:visible"), page.locator(".outline:visible")
    expect(rows).to_have_count(len(defects))
    for outline in outlines.all():
        outline.evaluate("each => each.scrollIntoView({ block: 'center' })")
        page.mouse.click(*outline.evaluate(FREE_POINT))
        expect(
            page.locator(f"[data-outline='{outline.get_attribute('id')}'][open] > summary:focus")
        ).to_be_in_viewport()

    page.get_by_role("combobox", name="Level").select_option("fault")
    faults = [each for each in defects if each.level == "fault" and not each.waived]
    expect(rows).to_have_count(len(faults))
    page.get_by_role("combobox", name="Rule").select_option("low-contrast")
    pale = [each for each in faults if each.rule == "low-contrast"]
    assert (rows.count(), outlines.count()) == (len(pale), len(pale))
    expect(page.get_by_role("status")).to_have_text(f"Showing {len(pale)} of {len(defects)} defects.")

    longest = max((each.locator for each in pale), key=len)
    row = rows.filter(has_text=longest)
    row.get_by_role("button", name="Copy").click()
    assert (len(longest) > 160, page.evaluate("navigator.clipboard.readText()")) == (True, longest)
    row.get_by_role("link", name="Show it on the page").click()
    expect(page.locator(f"#{row.get_attribute('data-outline')}.selected")).to_be_in_viewport()
    expect(page.locator(":focus")).to_have_text("Back to low-contrast in the list")
    page.keyboard.press("Enter")
    expect(row.locator("summary")).to_be_focused()


def test_the_comparison_shows_what_changed_and_not_what_shifted(changed, opened):
    page = opened(changed.folder / "report.html", DESKTOP)
    assert page.locator(".runs dd b:first-child").all_inner_texts()[::2] == ["shop/run", "branch/run"]
    expect(page.get_by_role("heading", name="The gate fails", exact=True)).to_be_in_viewport()
    for cell in page.locator("#changed details").all():
        assert cell.locator(".change > p").all_text_contents() == [
            "Added: “Closed on Sunday”.",
            "Changed in text colour: “Delivery is free” and “So are returns”.",
            "It looks different.",
            "Removed: “Map”.",
        ]
    assert page.locator("#changed details").count() == 2

    failing = page.locator("#failing .change", has_text="low-contrast")
    assert failing.locator(".crop .mark").count() == 2
    words = re.search('"(.+?)"', failing.inner_text())[1]
    failing.get_by_role("link", name="See it on the page").click()
    expect(page.locator(":focus")).to_contain_text(words)
    page.go_back()
    failing.get_by_role("link", name="Also").click()
    expect(page.locator(":focus")).to_contain_text(({"Delivery is free", "So are returns"} - {words}).pop())
    page.go_back()

    page.get_by_text("The waiver").first.click()
    page.get_by_role("button", name="Copy the waiver").first.click()
    assert page.evaluate("navigator.clipboard.readText()") == changed.comparison.failures[0].waiver.strip()
    assert not re.search(r"[-+]0\.0+\b", page.locator("#reward-change").inner_text())


@pytest.mark.parametrize(
    ("rule", "labels", "caption", "where"),
    [
        ("horizontal-overflow", ["After"], "Desktop: In a window 768 px wide", "index, from 768 to 800 px"),
        ("invisible-focus", FOCUS_LABELS, "Desktop: While the keyboard was tried", "and 1 other cell"),
    ],
)
def test_a_defect_of_the_sweep_or_the_keyboard_shows_its_own_picture(changed, opened, rule, labels, caption, where):
    page = opened(changed.folder / "report.html", PHONE)
    failing = page.locator("#failing .change", has_text=rule)
    assert failing.locator("figcaption").all_inner_texts() == labels
    assert failing.locator(".origin").inner_text() == caption
    assert where in failing.inner_text()
    picture = failing.locator(".crop use").last.get_attribute("href")
    frame = next(each.picture_box for each in changed.report.defects if each.rule == rule)
    assert float(page.locator(f"image{picture}").get_attribute("width")) == frame.width
    failing.get_by_role("link", name="See it on the page").click()
    expect(page.locator(f"[data-rule={rule}][open] .crop use").first).to_have_attribute("href", picture)
    page.locator(f"[data-rule={rule}][open]").get_by_role("link", name="Show it on the page").click()
    expect(page.locator("figure:has(.outline.selected) figcaption")).to_have_text(caption)


def pixels(crop):
    return Image.open(BytesIO(crop.screenshot())).convert("RGB")


def differ(one, other):
    """By more than compression does."""
    return max(high for _, high in ImageChops.difference(pixels(one), pixels(other)).getextrema()) > 100


def test_a_missing_ring_is_shown_beside_the_bases_and_no_mark_looks_like_one(changed, opened):
    page = opened(changed.folder / "report.html", DESKTOP)
    failing = page.locator("#failing .change", has_text="invisible-focus")
    assert (failing.locator(".mark").count(), failing.locator(".arrow").count()) == (0, 3)
    page.add_style_tag(content=".pair { display: block } .pair figure { height: 240px }")
    before, focused, unfocused = failing.locator(".crop").all()
    assert (differ(before, focused), differ(focused, unfocused)) == (True, False)
    failing.get_by_role("link", name="See it on the page").click()
    row = page.locator("[data-rule=invisible-focus][open]")
    expect(row.locator("figcaption")).to_have_text(["With keyboard focus", "Without focus"])
    expect(page.locator(f"#{row.get_attribute('data-outline')}")).to_have_css("stroke", "none")
    page.get_by_role("link", name="Comparison", exact=True).click()
    expect(page.get_by_role("heading", name="The gate fails", exact=True)).to_be_in_viewport()


def test_what_is_gone_is_pictured_at_the_same_place(changed, opened):
    page = opened(changed.folder / "report.html", DESKTOP)
    gone = page.locator(":is(#failing, #removals) .change", has_text='"Map"')
    offsets = gone.locator(".crop").evaluate_all(
        "all => all.map(crop => ['x', 'y'].map(at => crop.lastChild[at].baseVal.value - crop.viewBox.baseVal[at]))"
    )
    assert len(offsets) == 2 and offsets[0] == pytest.approx(offsets[1], abs=0.1)


def test_back_returns_to_the_same_place_in_the_picture_and_hover_is_no_selection(run, opened):
    page = opened(run.folder / "report.html", PHONE)
    page.locator(".tile a").first.click()
    first, last = page.locator(".outline:visible").first, page.locator(".outline:visible").last
    last.evaluate("each => each.scrollIntoView({ block: 'center' })")
    top = "each => each.ownerSVGElement.getBoundingClientRect().top"
    place = last.evaluate(top)
    page.mouse.click(*last.evaluate(FREE_POINT))
    expect(page.locator("[data-rule][open] > summary:focus")).to_be_in_viewport()
    expect(page.locator(".way-back:visible")).to_be_in_viewport()
    page.go_back()
    expect(last).to_be_in_viewport()
    assert last.evaluate(top) == pytest.approx(place, abs=1)
    first.evaluate("each => each.scrollIntoView({ block: 'center' })")
    look = "each => [getComputedStyle(each).fill, getComputedStyle(each).strokeWidth].join()"
    page.mouse.move(0, 0)
    plain = first.evaluate(look)
    page.mouse.move(*first.evaluate(FREE_POINT))
    assert len({plain, first.evaluate(look), last.evaluate(look)}) == 3


def test_a_fault_between_two_widths_names_them_and_no_cell(changed, opened):
    page = opened(changed.folder / "report.html", PHONE)
    title = page.locator("#fixes summary", has_text="horizontal-overflow").text_content()
    assert "· from 768 to 800 px" in title and "cell" not in title


TO_FIX = f"""{HEAD}<link rel="stylesheet" href="app.css"><main><h1>Offers</h1><p class="wide">Members save more</p>
<button aria-expanded="false" onclick="this.ariaExpanded = !(more.hidden = !more.hidden)">Terms</button>
<div id="more" hidden><p>Until the end of May</p></div></main>"""
SHEET = """button { min-height: 44px; outline: none }
#more p { color: #ddd }
@media (768px <= width <= 800px) { .wide { width: 900px; background: #333; color: #fff } }
"""


def test_each_proven_fix_is_pictured_where_it_shows_and_has_one_gain(opened, tmp_path):
    subprocess.run(["git", "init", "--quiet"], cwd=tmp_path, check=True)
    (root := tmp_path / "it's").mkdir()
    for name, content in (("index.html", TO_FIX), ("app.css", SHEET)):
        (root / name).write_text(content, encoding="utf-8")
    options = {"devices": ["1000x500@1"], "widths": (740, 830), "perf": False, "variants": False}
    run = in_a_thread(lambda: uxgauge.fix(root, out=root / "run", **options))
    page = opened(run.folder / "report.html", DESKTOP)
    page.evaluate("document.querySelectorAll('details').forEach(each => each.open = true)")
    page.add_style_tag(content=".pair { display: block } .pair figure { height: 240px } .mark { display: none }")
    for rule, origin in (
        ("horizontal-overflow", "768 px wide"),
        ("low-contrast", "Terms"),
        ("invisible-focus", "keyboard"),
    ):
        row = page.locator("#proven details", has_text=rule)
        assert differ(*row.locator(".crop").all()), rule
        assert origin in row.locator(".origin").inner_text() and re.search(r"app\.css:\d", row.inner_text())
        listed = page.locator("#fixes [data-rank]", has_text=rule)
        assert listed.locator(".gain").inner_text() == row.locator(".gain").inner_text()
    assert "your repository's folder it's," in page.locator("#apply").inner_text()
    subprocess.run(shlex.split(page.locator("#apply pre").inner_text()), cwd=root, check=True)
    lines = (root / "app.css").read_text(encoding="utf-8").splitlines()
    added = [place for each in run.fixes.fixes for place in each.added]
    assert added and all(lines[each.line - 1].strip().startswith(each.selector) for each in added)


def in_a_thread(work):
    """This thread's event loop belongs to the test's own browser."""
    with ThreadPoolExecutor(1) as pool:
        return pool.submit(work).result()


def test_uxgauge_finds_no_fault_in_its_own_pages(changed, site, tmp_path):
    site["/"] = (changed.folder / "report.html").read_text(encoding="utf-8")
    views = ("comparison", "report", "cell-1-defect-1")
    scenarios = "".join(f'scenarios.{name}.path = "/#{name}"\n' for name in views)
    for device, theme in (("iPhone SE", "light"), ("Desktop", "dark")):
        own = audit_config(tmp_path, f'app.url = "{site.url()}"\n{scenarios}', devices=[device], themes=[theme])
        assert [(each.rule, each.message) for each in own.report.defects if each.level != "advice"] == []
        assert (own.report.reward >= 85, own.findings.items) == (True, ())


def test_markdown(run):
    text = uxgauge.render(run.folder, "markdown")
    assert r"&lt;img src=x onerror=alert(1)&gt;\|\[a\](b)" in text
    assert not re.search(r"<|@all", text)
    assert "The waiver of overlap matches nothing." in text


def test_a_comparison_as_markdown_leads_with_what_fails(run, changed, capsys):
    assert command(["compare", str(run.folder), str(changed.folder), "--format", "markdown"]) == 1
    text = capsys.readouterr().out
    assert re.findall("^#+ (.*?)(?:: \\d.*)?$", text, re.MULTILINE)[:2] == [
        "uxgauge: the gate fails",
        "What fails the gate",
    ]
    assert re.search(r"\| Base \| shop/run \| shop, .* UTC \|", text)
    assert "  - Where: `h1`, in index, from 768 to 800 px\n" in text
    assert re.search(r"Its factors: weighted mean [\d.]+ to [\d.]+, intact 0\.\d\d to 0\.\d\d\.", text)
    assert not re.search(r"<|@all", text)


def test_a_comparison_as_junit_and_sarif(run, changed, capsys):
    compare = ["compare", str(run.folder), str(changed.folder), "--format"]
    assert command([*compare, "junit"]) == 1
    first = next(ElementTree.fromstring(capsys.readouterr().out).iter("failure")).text
    assert "horizontal-overflow" in first and first.endswith(changed.comparison.failures[0].waiver.strip())
    assert command([*compare, "sarif"]) == 1
    first = json.loads(capsys.readouterr().out)["runs"][0]["results"][0]
    assert (first["level"], first["baselineState"]) == ("error", "new")


def test_sarif(run):
    log = json.loads(uxgauge.render(run.folder, "sarif"))
    jsonschema.validate(
        log, json.loads((Path(__file__).parents[1] / "data" / "sarif-2.1.0.json").read_text(encoding="utf-8"))
    )
    results = log["runs"][0]["results"]
    assert {"error-uncaught-exception", "low-contrast"} <= {each["ruleId"] for each in results}
    assert sum("suppressions" in each for each in results) == 1
    files = {each["locations"][0]["physicalLocation"]["artifactLocation"]["uri"] for each in results}
    assert {each for each in files if not (run.folder / each).is_file()} == {"index.html"}  # the project's own file
    assert any("{{0}}" in each["message"]["text"] for each in results)


def test_junit(run, tmp_path):
    assert command(["report", str(run.folder), "--format", "junit", "--out", str(tmp_path / "junit.xml")]) == 0
    root = ElementTree.parse(tmp_path / "junit.xml").getroot()
    failures = [each.get("message") for each in root.iter("failure")]
    assert int(root.get("failures")) == len(failures)
    assert any(MARKUP in message for message in failures)
