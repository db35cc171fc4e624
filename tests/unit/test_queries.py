import pytest

from uxgauge.capture.web.browser.fetched import has_plain_query

PLAIN = [
    "/rows?page=2&sort=name",
    "/site.css?v=9f8e7d6c5b4a3210",
    "/icons.woff2?dd67030699838ea613ee6dbda90effa6",
    "/css?family=Nunito:200,200i,400&display=swap",
    "/css2?family=IBM+Plex+Sans:ital,wght@0,100..700;1,400",
]
PRIVATE = [
    "/rows?key=abc",
    "/rows?who=ada.l7%40example.com",
    "/rows?account=81234567",
    "/rows?dd67030699838ea613ee6dbd",
]


@pytest.mark.parametrize("address", [*PLAIN, *PRIVATE, "/rows?to=ada%40example.com"])
def test_only_a_plain_query_may_be_stored(address):
    assert has_plain_query(f"https://shop.example{address}") == (address in PLAIN)
