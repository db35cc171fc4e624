"""The static server and a site that was built for a base path."""

import http.client
from urllib.parse import urlsplit

import pytest

from uxgauge.capture.web.browser.server import Site, serve
from uxgauge.runfolder import RunFolder

FILES = ("assets/app.css", "style.css", "app.js", "about/index.html", "faq.html", "docs/index.html", "docs/intro.html")
SHEET = '<link rel="stylesheet" href="{}assets/app.css">'


def built(folder, markup, **pages):
    for name in FILES:
        RunFolder(folder).write(name, markup.encode() if name.endswith(".html") else b"asset")
    for name, page in {"index": markup, **pages}.items():
        (folder / f"{name}.html").write_text(page, encoding="utf-8")
    return folder


def ask(url, path, destination="document"):
    """The status, or where it redirects to."""
    connection = http.client.HTTPConnection(urlsplit(url).netloc)
    connection.request("GET", path, headers={"Sec-Fetch-Dest": destination})
    answer = connection.getresponse()
    connection.close()
    return answer.headers["Location"] or answer.status


@pytest.mark.parametrize(
    ("markup", "base"),
    [
        (SHEET.format("/project/"), "/project/"),
        (SHEET.format("/team/project/v2/"), "/team/project/v2/"),
        (SHEET.format("/my%20site/"), "/my site/"),
        (SHEET.format("/docs/"), "/docs/"),
        (SHEET.format("/static/"), "/static/"),
        ("<link rel=stylesheet href=/blog/style.css?v=2>", "/blog/"),
        ("<base href='/app/'><script defer src='app.js'></script>", "/app/"),
        ('<a href="/project/about/">A</a><a href="/project/faq">B</a>', "/project/"),
        (SHEET.format("/project/") + '<link href="/project/gone.css"><a href="/faq.html">A</a>', "/project/"),
        (SHEET.format("/"), "/"),
        (SHEET.format("https://cdn.example/project/"), "/"),
        (f"<!-- {SHEET.format('/project/')} -->", "/"),
        ('<link rel="stylesheet" href="/css/style.css">', "/"),
        ('<link rel="stylesheet" href="/theme/style.css"><script src="/app.js"></script>', "/"),
        ('<a href="/old/faq.html">A</a><a href="/gone/">B</a><a href="//[x">C</a>', "/"),
    ],
)
def test_the_base_path_is_read_from_the_markup(tmp_path, markup, base):
    assert Site(built(tmp_path, markup)).base == Site(tmp_path / "index.html", sealed=True).base == base


def test_pages_are_opened_at_their_base_and_with_the_slash_that_their_links_need(tmp_path):
    (tmp_path / "outside.css").touch()
    with serve(built(tmp_path / "site", SHEET.format("/project/"))) as url:
        answers = {
            "/?tab=2": "/project/?tab=2",
            "/orders/7": "/project/orders/7",
            "/project": "/project/",
            "/project/orders/7": 200,
            "/project/docs?a=1": "/project/docs/?a=1",
            "/project/docs/": 200,
            "/project/docs/index.html": 200,
            "/project/faq/": "/project/faq",
        }
        assert {path: ask(url, path) for path in answers} == answers
        assert ask(url, "/project/assets/app.css", "style") == ask(url, "/about/", "empty") == 200
        for path in (
            "/project/gone.css",
            "/other/assets/app.css",
            "/project/../outside.css",
            "/project/%2e%2e/outside.css",
        ):
            assert ask(url, path, "style") == 404, path
    with serve(tmp_path / "site" / "index.html") as url:
        assert (ask(url, "/index.html"), ask(url, "/project/")) == ("/project/", 200)


@pytest.mark.parametrize("base", ["", "/static/"])
def test_pages_that_need_no_base_stay_where_they_are(tmp_path, base):
    with serve(built(tmp_path, SHEET.format(base), **{"404": SHEET.format("/project/")})) as url:
        assert [ask(url, path) for path in ("/", "/some/route", "/docs")] == [200, 200, "/docs/"]
        assert ask(url, f"{base or '/project/'}assets/app.css", "style") == 200


def test_each_page_has_one_address_even_in_a_folder_named_like_the_base(tmp_path):
    site = Site(built(tmp_path, SHEET.format("/docs/")))
    addresses = {"/docs/": "/", "/docs/about/?a#/b": "/about/?a#/b", "/docs/docs/intro": "/docs/intro"}
    addresses |= {"/docs/route": "/route"} | {each: each for each in ("/docs/intro", "/docs/docs/", "/docsify", "/faq")}
    assert {each: site.without_base(each) for each in addresses} == addresses


def deep_page(site, markup, name="docs/guide/page.html"):
    for each in ("assets/app.css", "assets/my font.woff2", "assets/.key.js", "assets/data.json", "index.html"):
        RunFolder(site).write(each, b"asset")
    RunFolder(site).write(name, markup.encode())
    return site / name


@pytest.mark.parametrize("base", ["/", "/project/", "/site/", "/team/project/"])
def test_a_deep_page_is_opened_at_its_address_and_gets_only_assets_from_above(tmp_path, base):
    (tmp_path / "outside.css").touch()
    page = deep_page(tmp_path / "site", SHEET.format(base))
    for name in ("app.css.map", "places.map"):
        (tmp_path / "site/assets" / name).write_text("{}")
    with serve(page) as url:
        assert ask(url, urlsplit(url).path) == (200 if base == "/" else f"{base}docs/guide/page.html")
        assert ask(url, f"{base}docs/guide/page.html") == ask(url, f"{base}assets/app.css", "style") == 200
        assert [ask(url, f"{base}assets/{name}", "empty") for name in ("app.css.map", "places.map")] == [200, 404]
        for path in ("assets/.key.js", "assets/data.json", "index.html", "outside.css", "docs/guide/assets/app.css"):
            assert ask(url, base + path, "style") == 404, path
    assert Site(page, sealed=True).find(f"{base}assets/app.css", is_navigation=False) is None


@pytest.mark.parametrize(
    ("markup", "start"),
    [
        ("<style>@import url(/assets/app.css)</style>", "/docs/guide/page.html"),
        ('<link rel="preload" href="/assets/my font.woff2?v=1">', "/docs/guide/page.html"),
        ('<link rel="stylesheet" href="own.css">', "/docs/guide/page.html"),
        ('<base href="/">' + SHEET.format(""), "/docs/guide/page.html"),
        (SHEET.format(""), "/page.html"),
        (SHEET.format("https://cdn.example/"), "/page.html"),
        (SHEET.format("//cdn.example/"), "/page.html"),
        (f"<!-- {SHEET.format('/')} -->", "/page.html"),
        ('<a href="/index.html">A</a><script src="/assets/.key.js"></script>', "/page.html"),
        ('<link rel="stylesheet" href="/own.css">' + SHEET.format("/"), "/page.html"),
    ],
)
def test_the_site_begins_where_the_absolute_paths_lead_to_files(tmp_path, markup, start):
    page = deep_page(tmp_path, markup)
    page.with_name("own.css").write_text("@font-face { src: url(/assets/my%20font.woff2) }", encoding="utf-8")
    assert Site(page).start == start


def test_a_build_is_preferred_to_its_source_and_no_site_begins_above_a_repository_or_at_home(tmp_path, monkeypatch):
    deep_page(tmp_path / "project", "")
    page = deep_page(tmp_path / "project" / "dist", SHEET.format("/project/"))
    assert Site(page).find("/project/assets/app.css", is_navigation=False) == page.parents[2] / "assets" / "app.css"
    monkeypatch.setenv("HOME", str(page.parents[2]))
    assert Site(page).start == "/page.html"
    monkeypatch.undo()
    (page.parents[1] / ".git").mkdir()
    assert Site(page).start == "/page.html"
