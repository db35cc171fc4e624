"""The static server and a site that was built for a base path."""

import http.client
from urllib.parse import urlsplit

import pytest

from uxgauge.capture.web.server import Site, serve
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
