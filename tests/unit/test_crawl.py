import asyncio
import base64
import gzip
import shutil
from pathlib import Path

import pytest

from uxgauge.api.capturing import plan_for
from uxgauge.capture.web.crawl.fetcher import Answer
from uxgauge.capture.web.crawl.frontier import Frontier, Template
from uxgauge.capture.web.crawl.listings import AGENT, _addresses, html_files, robots_of
from uxgauge.config.crawl import CrawlPlan
from uxgauge.config.names import page_name
from uxgauge.model import addresses
from uxgauge.model.addresses import identity
from uxgauge.model.errors import InputError
from uxgauge.readers.sitemap import read_sitemap
from uxgauge.readers.storybook import read_stories

ORIGIN = "http://127.0.0.1:8000"


@pytest.mark.parametrize(
    ("url", "address"),
    [
        (f"{ORIGIN}/a?utm_source=x&b=1#top", "/a?b=1"),
        (f"{ORIGIN}/#/users/3", "/#/users/3"),
        (f"{ORIGIN}//elsewhere.test/a", "/elsewhere.test/a"),
        (f"{ORIGIN}/\\elsewhere.test/é", "/%5Celsewhere.test/%C3%A9"),
        ("http://127.0.0.1:8001/a", None),
        (f"{ORIGIN}@elsewhere.test/", None),
        ("http://[broken/", None),
    ],
)
def test_an_address_stays_on_the_origin(url, address):
    assert addresses.address_of(url, ORIGIN) == address


def test_spellings_of_one_page_are_one_page():
    same = ["/docs?a=1&b=2", "/docs/?b=2&a=1", "/docs/index.html?a=1&b=2", "/docs/?a=1&b=2#/"]
    assert len(set(map(identity, same))) == 1
    assert identity("/#/docs") != identity("/docs")


@pytest.mark.parametrize(
    ("pattern", "matching", "other"),
    [
        ("/admin", ["/admin", "/admin/users", "/admin?x=1"], ["/administrators", "/x/admin"]),
        ("/blog/*", ["/blog/a/b"], ["/blogs/a"]),
        ("drafts/", ["/drafts", "/en/drafts/a"], ["/old-drafts"]),
        ("*?page=*", ["/list?page=2"], ["/listxpage=2"]),
        ("/café", ["/caf%C3%A9/menu"], ["/cafe"]),
    ],
)
def test_patterns(pattern, matching, other):
    assert [each for each in matching + other if CrawlPlan(exclude=(pattern,)).leaves_out(each)] == matching
    assert [each for each in matching + other if CrawlPlan(include=(pattern,)).leaves_out(each)] == other


@pytest.mark.parametrize("order", [list, reversed])
def test_the_choice_stands_for_most_of_the_site_in_whatever_order_it_was_found(order):
    frontier, chosen = Frontier(CrawlPlan(max_pages=4)), []
    for address in order(["/about", "/extra/note", "/library/_part", "/library/os", "/library/re"]):
        page = frontier.add(address, holder="" if "_" in address else "/")
        frontier.count_fetch(page)
        frontier.sort_by_structure(page, frozenset({"article"}))
    while page := next(iter(frontier.to_measure()), None):
        page.close("measured")
        frontier.count_rendering(page)
        chosen.append(page.address)
    assert chosen == ["/about", "/library/os", "/extra/note", "/library/re"]


@pytest.mark.parametrize(("limits", "measured"), [({}, 120), ({"max_pages": 50}, 50), ({"per_template": 3}, 6)])
def test_only_a_limit_that_the_user_gave_leaves_stories_out(limits, measured, tmp_path):
    keys = "".join(f"{name} = {value}\n" for name, value in limits.items())
    (config := tmp_path / "uxgauge.toml").write_text(f"app.url = '{ORIGIN}'\n[crawl]\n{keys}")
    frontier, components = Frontier(plan_for([config], {}).crawl), [Template("Button"), Template("Card")]
    for number in range(120):
        story = frontier.add(f"/iframe.html?id=story-{number}")
        story.fetched, story.kind, story.template = True, "component", components[number % 2]
    assert frontier.make_room_for_stories(0) == measured
    while story := next(iter(frontier.to_measure()), None):
        story.close("measured")
        frontier.count_rendering(story)
    crawl = frontier.record("/", [])
    assert (crawl.measured, [f"left out {120 - measured} of" in each for each in crawl.notes]) == (
        measured,
        [True] * bool(limits),
    )
    assert frontier.get("/iframe?id=story-1") is frontier.get("/iframe.html?id=story-1")


def test_a_parameter_that_twice_changed_nothing_makes_no_pages():
    frontier = Frontier(CrawlPlan())
    (guide := frontier.add("/#/guide")).close("measured")
    one, two, *_ = map(frontier.add, ["/#/guide?id=one", "/#/guide?id=two", "/#/faq?id=one", "/#/guide?tab=api"])
    frontier.close_as_copy(one, guide)
    assert len(frontier) == 5
    frontier.close_as_copy(two, guide)
    frontier.add("/#/faq?id=two")
    assert [each.address for each in frontier.record("/", []).pages] == ["/#/guide", "/#/faq", "/#/guide?tab=api"]


ROBOTS = """User-agent: other
Disallow: /

User-agent: *

Disallow: /shop  # the longer rule wins, wherever it stands
Allow: /shop/help
Disallow: /*?sort=
Disallow: /?
Disallow: //[x
Crawl-delay: 2
Sitemap: https://example.test/map.xml

User-agent: *
Disallow: /*.php$"""


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_robots(encoding):
    class Server:
        async def file(self, address, most_bytes):
            return Answer(200, data=base64.b64encode(ROBOTS.replace("\n", "\r\n").encode(encoding)).decode())

    robots = asyncio.run(robots_of(Server()))
    asked = ["/", "/?a=1", "/shop/1", "/shop/help/returns", "/list?sort=name", "/list?page=2", "/a.php", "/a.php?x=1"]
    forbidden = [each for each in asked if not robots.can_fetch(ORIGIN + each, AGENT)]
    assert forbidden == ["/?a=1", "/shop/1", "/list?sort=name", "/a.php"]
    assert (list(robots.sitemaps), robots.crawl_delay(AGENT)) == (["https://example.test/map.xml"], 2)


SITEMAP = """
<?xml version="1.0"?><urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9" xmlns:image="urn:image">
<url><image:image><image:loc>https://a.test/1.png</image:loc></image:image>
<loc> https://a.test/?a=1&amp;b=2 </loc></url>
</urlset>"""


@pytest.mark.parametrize(
    "data",
    [SITEMAP.encode(), SITEMAP.encode("utf-16"), gzip.compress(SITEMAP.encode()), b"https://a.test/?a=1&b=2\r\n"],
)
def test_a_sitemap_in_each_form(data):
    assert read_sitemap(data, "map").pages == ("https://a.test/?a=1&b=2",)


def test_what_is_no_sitemap():
    assert read_sitemap(b"<!doctype html><div id=app><br></div>", "map").pages == ()
    with pytest.raises(InputError, match="map declares XML entities"):
        read_sitemap(b'<!DOCTYPE a [<!ENTITY e "x">]><urlset>&e;</urlset>', "map")
    with pytest.raises(InputError, match="map is larger"):
        read_sitemap(gzip.compress(bytes(51 * 2**20), 1), "map")


def test_a_local_builds_sitemap_names_its_published_host():
    listed = ["https://a.test/project/", "https://a.test/project/guide/", "https://b.test/"]
    assert _addresses(listed, ORIGIN, "/") == ["/", "/guide/"]
    assert _addresses([listed[1], "https://a.test/project/faq/"], ORIGIN, "/") == [
        "/project/guide/",
        "/project/faq/",
    ]
    assert _addresses([*listed, f"{ORIGIN}/own"], ORIGIN, "/") == ["/own"]
    assert _addresses(listed, "https://staging.test", "/") == []


def test_only_a_storybooks_stories_are_read():
    index = b"""{"v": 5, "entries": {"a--docs": {"id": "a--docs", "title": "A", "type": "docs"},
        "a--one": {"id": "a--one", "title": "A", "type": "story"}}}"""
    assert [each.id for each in read_stories(index)] == ["a--one"]
    assert read_stories(b'[{"title": "A search index"}]') == read_stories(b"<!doctype html>") == []


def test_a_pages_name_follows_from_its_address():
    names = [page_name(each, ()) for each in ("/", "/docs/intro.html", "/#/users/3", "/list?page=2")]
    assert names == ["index", "docs-intro", "users-3", "list-page-2"]
    assert page_name("/docs-intro", {"docs-intro"}) not in ("docs-intro", page_name("/docs/intro", {"docs-intro"}))


def test_flags_and_the_config(tmp_path):
    (config := tmp_path / "uxgauge.toml").write_text(
        f"app.url = '{ORIGIN}'\n[crawl]\nmax_pages = 9\ninclude = '/a'\nexclude = ['/b']"
    )
    assert plan_for([config], {}).crawl == CrawlPlan(max_pages=9, include=("/a",), exclude=("/b",))
    flags = {"max_pages": 2, "include": ["/c"], "exclude": "/d"}
    assert plan_for([config], flags).crawl == CrawlPlan(max_pages=2, include=("/c",), exclude=("/b", "/d"))
    assert plan_for([config], {"crawl": False}).crawl is plan_for([ORIGIN], {}).crawl is None


@pytest.mark.parametrize(
    ("targets", "options", "message"),
    [
        ([ORIGIN], {"max_pages": 0}, "whole number from 1"),
        ([ORIGIN], {"max_pages": 300}, "1,200 cells"),
        ([ORIGIN], {"exclude": [f"{ORIGIN}/a"]}, "without the host"),
        ([ORIGIN], {"crawl": False, "max_pages": 3}, "--no-crawl"),
        ([ORIGIN, "http://127.0.0.1:8001"], {"crawl": True}, "one site"),
    ],
)
def test_a_bad_crawl_is_refused(targets, options, message):
    with pytest.raises(InputError, match=message):
        plan_for(targets, options)


def test_a_run_within_a_sites_folder_is_none_of_its_pages(tmp_path):
    shutil.copytree(Path(__file__).parents[1] / "data/release-0.1/run", tmp_path / "before")
    (tmp_path / "app").mkdir()
    for name in ("index.html", "before/report.html", "app/index.html", "app/manifest.json"):
        (tmp_path / name).write_text('{"name": "Parcels"}')
    assert list(html_files(tmp_path)) == ["/", "/app/"]
