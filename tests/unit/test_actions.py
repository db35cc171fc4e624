"""Which links a crawl leaves alone, and which requests the guard takes for writes."""

import base64
import json
import random
import string

import pytest

from uxgauge.capture.web.browser.protocol.network import Paused
from uxgauge.capture.web.browser.writes import is_write
from uxgauge.capture.web.crawl import links
from uxgauge.capture.web.crawl.links import PageLinks, why_never_followed
from uxgauge.capture.web.crawl.survey import Link
from uxgauge.config.targets import scenarios_for
from uxgauge.model.addresses import without_session
from uxgauge.model.sensitive import tokens_in
from uxgauge.model.urls import public_url


def link(address, label="", **more):
    return address, Link(f"http://a.test{address}", label, **more)


def button(address, label):
    return link(address, label, is_button=True)


def rows(*each_row, ids=(1, 2)):
    return [link(at.format(id), label.format(id), row=id) for id in ids for at, label in each_row]


def skipped(*found, holder="/"):
    page = PageLinks(holder, found)
    return [each.address for each in page.links if page.verdict(each).reason]


@pytest.mark.parametrize(
    "found",
    [
        *map(link, ["/accounts/logout/", "/users/sign_out", "/deleteUser.php?id=3", "/login?logout", "/#/logout"]),
        *map(link, ["/index.php?action=delete&id=3", "/mail/5/archive", "/posts/2/publish", "/todos/4/toggle"]),
        *map(link, ["/notifications/mark-all-read", "/cart/add/5", "/cart/add?product_id=5", "/list?archive=5"]),
        *map(link, ["/users/ann/unfollow", "/cache/flush", "/products/delete-all", "/blog/first-post/publish"]),
        *map(link, ["/viestit/5/arkistoi", "/#/viestit/5/arkistoi", "/orders/2024/peruuta", "/l/5/siirra/7"]),
        *map(link, ["/a/550e8400-e29b-41d4-a716-446655440000/hyvaksy", "/x.php?do=poista&id=3", "/t/INV-204/maksa"]),
        link("/s/9", "Log out (ann)"),
        link("/s/9", "Abmelden"),
        link("/s/9", "Mark as read"),
        link("/s/9", acts=True),
        link("/viestit/5/arkistoi", "Arkistoi", place="menu"),
        link("/arkistoi/5", "Arkistoi"),
        link("/lista?poista=5", "Poista"),
        link("/cache/flush", "Flush cache", place="title"),
        button("/tyhjenna-kori", "Tyhjennä"),
        button("/x/7", "Aktivoi"),
        button("/bulk/user/state/", "Give all the chosen users another state"),
        button("/x?n=7", "Aktivoi"),
    ],
    ids=lambda found: f"{found[0]} {found[1].label}",
)
def test_a_link_that_may_act_is_skipped(found):
    assert skipped(found) == [found[0]]


@pytest.mark.parametrize(
    "found",
    [
        link("/blog/how-to-delete-a-branch-in-git", "How to delete a branch in Git"),
        link("/2024/05/17/hello", "Hello"),
        link("/blog/2024/kevat", "Kevät"),
        link("/archive", "Archive"),
        link("/blog/archive", "Archive"),
        link("/archive/2024", "2024"),
        link("/blog/page/2", "2", is_button=True),
        link("/authors/12", "Mark Twain"),
        link("/catalog/outdoor", "Delivery"),
        link("/products/toggle-switch", "Toggle switch"),
        link("/products/12", "Trash can"),
        link("/questions/123/why-does-my-loop-never-end", "Why does my loop never end?"),
        link("/products/12/shirt", "Shirt", place="title"),
        link("/docs/publish", "Publish"),
        link("/docs/cli/delete", "delete", place="menu"),
        link("/3/library/os.html", "os"),
        link("/search?q=delete", "Search"),
        link("/orders?status=archived&start=20", "Archived"),
        link("/projects/5/issues", "Issues"),
        link("/projects/5/settings", "Settings"),
        link("/admin/polls/vote/3/change/", "Delete me"),
        link("/admin/auth/user/1/history/", "History", is_button=True),
        link("/admin/auth/user/?is_staff__exact=1", "Yes"),
        link("/admin/snippets/shop/mark/edit/4/", "Publish"),
        button("/admin/auth/user/add/", "Add user"),
        button("/docs/intro", "Aloita"),
        button("/pricing", "Katso hinnat"),
        button("/products/3", "View product"),
        button("/tags/python", "python"),
        button("/?o=", "Remove from sorting"),
        button("/admin/auth/user/add/?_changelist_filters=o%3D1", "Add user"),
        button("/admin/documents/usage/1/", "Used 2 times"),
    ],
    ids=lambda found: f"{found[0]} {found[1].label}",
)
def test_a_page_is_followed(found):
    assert skipped(found) == []


def test_a_rows_actions_are_skipped_and_its_pages_are_not():
    pages = [("/laskut/{}", "Lasku {}"), ("/laskut/{}/edit", "Muokkaa"), ("/p/view?id={}", "Näytä")]
    actions = [("/m/{}", "Maksa"), ("/laskut?x={}", "✕"), ("/k/{}", "")]
    for ids in ((1, 2), (1,)):
        assert skipped(*rows(*pages, *actions, ids=ids)) == [at for at, _ in rows(*actions, ids=ids)]
    by_name = rows(("/jutut/{}", "Juttu {}"), ("/jutut/{}/julkaise", "Julkaise"), ids=("eka", "toka"))
    assert skipped(*by_name) == ["/jutut/eka/julkaise", "/jutut/toka/julkaise"]


def test_the_same_label_on_each_record_of_a_list_leads_to_pages():
    assert skipped(*rows(("/jutut/{}", "Lue lisää"), ids=("eka", "toka"))) == []
    assert skipped(*rows(("/laskut/{}", "Näytä")), holder="/laskut") == []


def test_a_word_after_an_id_is_a_name_if_each_record_has_its_own():
    products = [link(f"/p/{at}/{name}", name) for at, name in enumerate(["paita", "hattu", "lock"])]
    assert skipped(*products[:2], link("/p/7/takki", "Takki"), link("/p/8/red-lock", "Red lock")) == []
    assert len(skipped(*products[:2])) == 2
    assert len(skipped(*(link(f"/p/{at}/osta") for at in range(3)))) == 3


def test_a_label_of_a_place_within_a_page_says_nothing_of_that_page():
    assert skipped(("/lists", Link("http://a.test/lists#remove", "remove()"))) == []


@pytest.mark.parametrize(
    ("address", "reason"),
    [
        ("/report.PDF", links.DOWNLOADS),
        ("/orders/export?as=csv", links.DOWNLOADS),
        ("/confirm?token=4f9a81c2d7e3", links.HAS_SECRET),
        ("/download.html", ""),
        ("/tags/node.js", ""),
        ("/docs/frameworks/next.js?tab=app", ""),
        ("/packages/normalize.css", ""),
        ("/dump.sql?from=app.js", links.DOWNLOADS),
        ("/posts?author=alexandra", ""),
    ],
)
def test_what_is_never_followed(address, reason):
    assert why_never_followed(address) == reason


UUID = "550e8400-e29b-41d4-a716-446655440000"


@pytest.mark.parametrize(
    ("address", "token"),
    [
        ("/x/{}/y", "Qm8fZ2kLp0Xa7Rw2Hn5Yb8"),
        ("/x/{}", "9f86d081884c7d659a2feaa0c55ad015"),
        ("/reset/MQ/{}/", "c5x8ab-9f86d081884c7d659a2feaa0c55ad015"),
        ("/invite/{}", UUID),
        ("/invitations/{}/open", "k3j9x0qp"),
        ("/x/{}", "eyJhbGciOiJIUzI1NiJ9.eyJzdWIiOiJhIn0.abc"),
        ("/orders;jsessionid={}", "7F3A9C1E5B8D2046"),
        ("/orders;s={}/open", "7F3A9C1E5B8D2046A1C3"),
        ("/a?page=2&t={}", "9fK2xQ7pLm3a"),
        ("/a?ref={}", UUID),
        ("/a?{}", "9f86d081884c7d659a2f"),
        ("/a?next=%2Finvite%2F{}", "k3j9x0qp"),
        ("/#/x/{}", "Qm8fZ2kLp0Xa7Rw2Hn5Yb8"),
        ("/#access={}", "Qm8fZ2kLp0Xa7Rw2Hn5Yb8"),
    ],
)
def test_a_token_is_known_wherever_it_stands(address, token):
    url = "http://a.test" + address.format(token)
    assert any(token in each for each in tokens_in(url))
    assert token.lower()[:8] not in (public_url(url) + scenarios_for([url])[0].name).lower()


@pytest.mark.parametrize(
    "address",
    [
        f"/orders/{UUID}?user_id={UUID}",
        "/orders/507f1f77bcf86cd799439011",
        "/products/iphone-15-pro-max-256gb",
        "/products/Galaxy-S24-Ultra-5G-128GB",
        "/api/WebGL2RenderingContext/getElementsByTagNameNS",
        "/assets/index-Qm8fZ2kLp0Xa7Rw2.js",
        "/reset/password?from=2024-05-01T10:00:00Z&q=running+shoes",
    ],
)
def test_an_id_or_a_name_is_no_token(address):
    assert tokens_in(address) == []


@pytest.mark.parametrize(("length", "least"), [(22, 0.97), (32, 0.99)])
def test_nearly_all_random_tokens_are_known(length, least):
    chance, signs = random.Random(length), string.ascii_letters + string.digits + "-_"
    found = [tokens_in("/x/" + "".join(chance.choices(signs, k=length))) for _ in range(2000)]
    assert sum(map(bool, found)) >= least * len(found)


def test_a_link_loses_its_session_and_keeps_its_other_parameters():
    assert without_session("/cars;color=red;jsessionid=7F3A9C1E5B8D2046?a=1") == "/cars;color=red?a=1"


def request(method, address, body=None):
    sent = {"method": method, "url": f"http://a.test{address}", "headers": {}}
    sent["postDataEntries"] = [{"bytes": base64.b64encode(json.dumps(body).encode()).decode()}] * (body is not None)
    return Paused(None, {"requestId": "1", "resourceType": "XHR", "request": sent})


BOTH = "query A { a } mutation B { b }"


@pytest.mark.parametrize(
    ("sent", "writes"),
    [
        (request("POST", "/graphql", {"query": '# mutation\n{ a(b: "mutation") }', "variables": {}}), False),
        (request("POST", "/graphql", [{"query": "{ a }"}, {"query": BOTH, "operationName": "A"}]), False),
        (request("POST", "/graphql", [{"query": "{ a }"}, {"query": BOTH, "operationName": "B"}]), True),
        (request("POST", "/graphql", {"query": BOTH}), True),
        (request("POST", "/graphql", {"extensions": {"persistedQuery": {}}}), True),
        (request("POST", "/searches", {"name": "Mine", "query": "{ a }"}), True),
        (request("POST", "/sql", {"query": "DELETE FROM notes"}), True),
        (request("POST", "/graphql", []), True),
        (request("PUT", "/graphql", {"query": "{ a }"}), True),
        (request("GET", "/graphql?query=mutation%7Ba%7D"), True),
        (request("GET", "/api/notes/5/delete.json"), True),
        (request("HEAD", "/notes/5?_method=DELETE"), True),
        (request("GET", "/api/users/5/avatar"), False),
        (request("GET", "/icons/delete.svg"), False),
        (request("OPTIONS", "/notes/5/delete"), False),
    ],
)
def test_what_counts_as_a_write(sent, writes):
    assert is_write(sent) == writes
