"""uxgauge's plugin for pytest.

pytest imports it in every run, so it lies outside the package ``uxgauge``, and imports that only for its fixture.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

import pytest

from pytest_uxgauge.options import BASELINES, UPDATE

if TYPE_CHECKING:
    from pytest_uxgauge.checks import PageChecks


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.getgroup("uxgauge").addoption(
        UPDATE, action="store_true", help="Store each page that is checked against a baseline as its new baseline."
    )
    parser.addini(BASELINES, "The folder of uxgauge's baselines, from each test file's own.", default="ux-baselines")


@pytest.fixture
def ux(request: pytest.FixtureRequest, tmp_path_factory: pytest.TempPathFactory) -> PageChecks:
    """Checks the Playwright page that the test has open: ``ux.check(page)`` or ``ux.check(page, baseline=True)``."""
    from pytest_uxgauge.checks import PageChecks

    chain = request.node.listchain()  # pytest-xdist may add a group's name to the node's id
    return PageChecks(
        test="::".join(each.name for each in chain[chain.index(request.node.getparent(pytest.File)) + 1 :]),
        baselines=request.path.parent / request.config.getini(BASELINES) / request.path.stem,
        update=request.config.getoption(UPDATE),
        new_folder=lambda: tmp_path_factory.mktemp("uxgauge"),
    )
