"""Which changes are made to a page's replies, and what is made of the page that they lead to."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from uxgauge.capture.web.browser.changed_replies import ReplyChanges, matches
from uxgauge.capture.web.browser.protocol.network import Reply
from uxgauge.capture.web.browser.recording import Exchange, Recording
from uxgauge.capture.web.states.data import long
from uxgauge.capture.web.states.data.aftermath import aftermath
from uxgauge.capture.web.states.data.empty import emptied
from uxgauge.capture.web.states.data.failing import failures
from uxgauge.capture.web.states.data.shown import Shown, ShownText
from uxgauge.capture.web.states.replies import replies_in, strings_in, values_in
from uxgauge.config.load import load_plan
from uxgauge.model.errors import InputError
from uxgauge.model.states import ReplyChange

ROWS = [{"id": 1, "name": "Ada Byron"}, {"id": 2, "name": "Alan Kay"}]


def fetched(bodies):
    """The replies, and a page that shows every string in them."""
    replies = {url: Reply(200, (), json.dumps(body).encode()) for url, body in bodies.items()}
    exchanges = [Exchange("GET", url, b"", False, False, reply=each, is_whole=True) for url, each in replies.items()]
    texts = tuple(map(ShownText, strings_in(values_in(list(bodies.values())))))
    return replies_in(Recording(exchanges)), Shown(texts)


def places(changes):
    return {each.request: each.set | dict.fromkeys(each.clear) for each in changes}


def test_an_empty_list_has_totals_to_match_in_every_reply():
    page = {"results": ROWS, "meta": {"total": 40, "per_page": 2, "hasNext": True, "next": "/api/users?page=2"}}
    changes = emptied(*fetched({"/api/users": page, "/api/overview": {"userCount": 40, "orderCount": 7}}))
    assert places(changes) == {
        "/api/users": {"results": [], "meta.total": 0, "meta.hasNext": False, "meta.next": None},
        "/api/overview": {"userCount": 0},
    }


@pytest.mark.parametrize(
    "bodies",
    [
        {"/api/table": {"columns": ROWS}},
        {"/api/config": {"stores": ROWS}},
        {"/locales/de.json": {"greetings": ["Guten Tag", "Hallo"]}},
        {"/api/forecast": {"weather": ROWS[:1]}},
        {"/api/report": {"trees": [{"title": name, "rows": [[1, 2]]} for name in ("Income", "Costs")]}},
        {"/api/members": ROWS, "/api/me": ROWS[0]},
        {"/api/projects": ROWS, "/api/today": {"projectId": 2}},
        {"/api/inbox": {"ada@example.com": ROWS}},
    ],
)
def test_a_list_stays_if_no_server_would_send_it_empty(bodies):
    assert emptied(*fetched(bodies)) == ()


def test_a_board_keeps_its_columns_and_a_menu_its_items():
    replies, shown = fetched({"/api/board": {"columns": [{"title": "To do", "cards": ROWS}]}})
    assert places(emptied(replies, shown)) == {"/api/board": {"columns.*.cards": []}}
    assert emptied(replies, Shown(tuple(ShownText(each.text, is_choice=True) for each in shown.texts))) == ()


def test_only_free_text_gets_long_and_in_one_row():
    fixed = {
        "id": "Ord 7",
        "status": "On hold",
        "created": "2026-01-15",
        "photo": "a.png",
        "role": {"name": "A boss"},
    }
    order = {"title": "Two lamps", "customer": {"name": "Ada Byron", "email": "ada@example.com"}, **fixed}
    changes = long.lengthened(*fetched({"/api/orders/7": [order, order], "/i18n/en": {"title": "Your orders"}}))
    wanted = {"0.title": long.TITLE, "0.customer.name": long.PERSON, "0.customer.email": long.EMAIL}
    assert (places(changes), len(long.EMAIL)) == ({"/api/orders/*": wanted}, 60)


def test_a_name_that_is_used_as_a_key_stays():
    assert long.lengthened(*fetched({"/api/teams": {"rows": ROWS[:1], "scores": {"Ada Byron": 3}}})) == ()


def test_only_drawn_data_fails_and_no_token_is_in_its_name():
    spared = dict.fromkeys(("/api/me", "/api/auth/status", "/api/settings", "/options", "/static/de-DE.json"), ROWS)
    replies, shown = fetched({**spared, "/s/k9Qw7Lm2Zx8Rb4Vn/orders?key=1": ROWS, "/api/ping": {"load": 0.25}})
    assert failures(replies, shown) == [ReplyChange("/s/*/orders", status=500)]


KEYS = st.sampled_from(["id", "name", "items", "total", "next", "title", "a.b", "*", "0", "meta"])
LEAVES = st.none() | st.booleans() | st.integers() | st.floats() | st.sampled_from(["Ada Byron", "Alan Kay", ""])
JSON = st.recursive(LEAVES, lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner, max_size=4))


@given(JSON)
def test_each_derived_change_applies_to_its_reply_and_holds_nothing_of_it(body):
    replies, shown = fetched({"/api/things": body})
    for change in (*emptied(replies, shown), *long.lengthened(replies, shown), *failures(replies, shown)):
        changes = ReplyChanges([change])
        changes.changed("/api/things", [change], Reply(200, (), json.dumps(body).encode()))
        assert (changes.made, "Ada" in repr(change)) == ({change}, False)


def test_graphql_queries_at_one_address_are_told_apart():
    change = ReplyChange("/graphql", "POST", "orders", status=500)
    queries = ("{ orders { id } }", "query orders($n: Int) { all }", "query ($n: Int) { orders }", "{ users { id } }")
    bodies = (json.dumps({"query": each}).encode() for each in queries)
    assert [matches(change, "POST", "http://x/graphql", each) for each in bodies] == [True, True, True, False]


@pytest.mark.parametrize(
    ("texts", "passing", "says"),
    [
        (["0 orders"], [], "nothing"),
        (["No orders yet"], [], "no data"),
        (["No failed orders"], [], "no data"),
        (["We couldn\u2019t get your orders"], [], "failure"),
        ([], ["Loading…", "Ein Fehler ist aufgetreten"], "failure"),
        (["TypeError: rows.map is not a function"], [], "crash"),
        (["Bitte später wiederkommen"], [], "other"),
    ],
)
def test_what_a_page_says_is_what_it_did_not_say_at_rest(texts, passing, says):
    rest = Shown((ShownText("2 orders"), ShownText("Ada Byron")))
    assert aftermath(rest, Shown(tuple(map(ShownText, texts))), passing, None, has_failed=True).says == says


def test_an_empty_state_may_be_sorry_without_being_an_error():
    said = ("Something went wrong", "Sorry, we couldn't find any orders. Try again later.")
    found = (aftermath(Shown(()), Shown((ShownText(each),)), (), None, has_failed=False).says for each in said)
    assert list(found) == ["failure", "no data"]


@pytest.mark.parametrize(
    "line", ['replies = [{ request = "/a" }]', 'replies = [{ request = "a", status = 500 }]', 'switch = "div.dark"']
)
def test_a_variant_that_cannot_be_made_is_refused(line, tmp_path):
    (config := tmp_path / "uxgauge.toml").write_text(f'[app]\nfolder = "."\n[scenarios.one]\n{line}')
    with pytest.raises(InputError, match=r"scenarios\.one\.(replies|switch)"):
        load_plan(config)
