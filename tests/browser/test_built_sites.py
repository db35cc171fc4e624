"""A folder that was built for a base path is measured as it will be published."""

import uxgauge
from audits import HEAD, audit, cell_of, ids_with
from uxgauge.runfolder import RunFolder

SMALL = {"devices": ["320x240@1"], "keyboard": False}
SHEET = '<link rel="stylesheet" href="/team/project/assets/site.css">'
PALE = '<p id="pale">Pale text</p>'


def built(folder, files):
    for name, text in {"assets/site.css": "#pale {\n  color: #ccc;\n}\n", **files}.items():
        RunFolder(folder).write(name, text.encode())
    return folder


def test_a_crawl_measures_each_page_once_with_its_styles(tmp_path):
    links = "".join(f'<a href="/team/project/{each}">Link</a> ' for each in ("", "about/", "docs", "gone/"))
    files = {
        "index.html": f"{HEAD}{SHEET}<h1>Home</h1>{PALE}{links}",
        "about/index.html": f"{HEAD}{SHEET}{SHEET.replace('assets/site', 'gone')}<h2>Us</h2>{PALE}{links}",
        "docs/index.html": f'{HEAD}<link rel="stylesheet" href="docs.css"><main><h3>Docs</h3>{PALE}</main>',
        "docs/docs.css": "#pale { color: #ccc }",
    }
    run = audit(built(tmp_path / "site", files), out=tmp_path / "run", crawl=True, **SMALL)
    pages = {each.address: each.status for each in run.report.crawl.pages}
    assert pages == {"/": "measured", "/about/": "measured", "/docs/": "measured", "/gone/": "dead"}
    assert {cell.scenario: ids_with(cell, "low-contrast") for cell in run.report.cells} == {
        name: {"pale"} for name in ("index", "about", "docs")
    }
    assert [each.locator for each in run.findings.items if each.check == "console-errors"] == ["/team/project/gone.css"]
    files = {each.sources[0].file for each in run.report.defects if each.rule == "low-contrast"}
    assert "assets/site.css" in files


def test_an_app_is_opened_at_the_base_of_its_router_although_it_asks_for_a_password(tmp_path):
    form = f'{PALE}<input type="password" aria-label="Password">'
    files = {
        "index.html": f'{HEAD}{SHEET}<body><script src="/team/project/app.js"></script>',
        "app.js": f"if (location.pathname === '/team/project/') document.body.innerHTML = '{form}'",
    }
    folder = built(tmp_path / "dist", files)
    assert ids_with(cell_of(audit(folder, out=tmp_path / "run", **SMALL), "index"), "low-contrast") == {"pale"}
    with uxgauge.Gauge(devices=SMALL["devices"], sealed=True) as gauge:
        assert ids_with(gauge.score(folder / "index.html").cells[0], "low-contrast") == {"pale"}


def test_a_single_page_deep_in_the_site_has_its_styles(tmp_path):
    folder = built(tmp_path / "dist", {"docs/guide/intro.html": f"{HEAD}{SHEET}<h1>Intro</h1>{PALE}"})
    run = audit(folder / "docs" / "guide" / "intro.html", out=tmp_path / "run", **SMALL)
    assert ids_with(cell_of(run, "intro"), "low-contrast") == {"pale"}
