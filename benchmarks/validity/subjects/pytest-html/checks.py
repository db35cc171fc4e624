"""Something to report on."""

import pytest


@pytest.mark.parametrize("title", ["Middlemarch", "Kindred"])
def test_lending(title):
    print(f"Lent {title}")
    assert title.istitle()


@pytest.mark.xfail(reason="Fees are not charged yet")
def test_fees():
    raise NotImplementedError
