"""The way from a locator back to its element."""

from audits import HEAD
from tabs import in_tabs
from uxgauge.capture.web.page.scripts import DOM, Script

PAGE = """<p class=note id=hidden hidden>A</p><p class=note id=shown>B</p><i id=one>C</i><i id=two>D</i>
<x-card id=host><template shadowrootmode=open><b id=inner>E</b></template></x-card>
<iframe id=frame srcdoc="<u id=framed>F</u>"></iframe>"""
SCRIPT = """({ resolve: (names) => names.map(locators.resolve).map(({ element, pseudo, path, isUnique }) =>
  [element?.id ?? null, pseudo, path.map((each) => each.id), isUnique]) })"""
EXPECTED = {
    "p.note": ["shown", "", ["shown"], True],
    "#hidden": ["hidden", "", ["hidden"], True],
    "p.note::before": ["shown", "::before", ["shown"], True],
    "i": ["one", "", ["one"], False],
    "x-card >> b": ["inner", "", ["host", "inner"], True],
    "iframe >> u": ["framed", "", ["frame", "framed"], True],
    "x-card >> u": [None, "", ["host"], False],
    "#one >> b": [None, "", ["one"], False],
    "https://example.com/a.js": [None, "", [], False],
}


def test_a_locator_leads_to_the_element_that_is_displayed(site, tmp_path):
    site["/"] = HEAD + PAGE
    (file := tmp_path / "resolve.js").write_text(SCRIPT)
    script = Script(file, (DOM.with_name("locators.js"),))
    (found,) = in_tabs([site.url()], lambda tab: tab.call(script, "resolve", list(EXPECTED)))
    assert dict(zip(EXPECTED, found, strict=True)) == EXPECTED
