import pytest

from sites import serving


@pytest.fixture
def site():
    with serving() as own:
        yield own


@pytest.fixture
def other_site():
    with serving() as own:
        yield own
