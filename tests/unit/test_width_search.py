"""The search over widths, on pages that are only a function of the width."""

import asyncio
import random

import pytest

from uxgauge.capture.web.states.trouble_spots import TroubleSpot
from uxgauge.capture.web.states.widths.search import STEP, Budget, Failing, Scan, WidthSearch
from uxgauge.model.geometry import Box

BOX = Box(0, 0, 10, 10)


def searched(failing, signed, *, breakpoints=(), state=lambda width: "", mild=lambda width: False):
    async def scan(width):
        amount = 1 + failing(width)
        return Scan({"one": TroubleSpot("cut", amount, BOX)} if signed(width) else {}, state(width))

    async def read(width):
        return {("clipped-text", "key"): Failing(1, BOX, mild(width))} if failing(width) else {}

    async def run():
        await search.survey()
        return [(each.first, each.last) for each in await search.ranges()]

    search = WidthSearch(scan, read, (320, 1440), breakpoints, Budget())
    return asyncio.run(run()), search


def within(*ranges):
    return lambda width: any(first <= width <= last for first, last in ranges)


@pytest.mark.parametrize("seed", range(40))
def test_the_rule_decides_the_ends_where_its_sign_is_off(seed):
    chance = random.Random(seed)
    first = chance.randint(320, 1100)
    last = chance.randint(first + 2 * STEP, 1440)
    signed = within((first + chance.randint(-40, 9), last + chance.randint(-9, 40)))
    assert searched(within((first, last)), signed)[0] == [(first, last)]


def test_a_failure_without_any_sign_is_still_narrowed_from_the_narrowest_width():
    assert searched(within((320, 417)), within())[0] == [(320, 417)]


def test_a_mild_stretch_belongs_to_the_range_of_a_worse_one_and_makes_none_itself():
    failing = within((320, 500), (900, 1100))
    assert searched(failing, failing, mild=lambda width: width > 480)[0] == [(320, 500)]


def test_two_ranges_of_one_failure_stay_apart_and_one_width_is_enough():
    failing = within((500, 500), (768, 991))
    found, search = searched(failing, failing, breakpoints=(500, 501, 768, 992))
    assert found == [(500, 500), (768, 991)]
    assert len(search.readings) <= 4


def test_a_container_query_is_found_between_two_steps():
    failing = within((1001, 1003))
    assert searched(failing, failing)[0] == []
    assert searched(failing, failing, state=lambda width: str((width > 1000) + (width > 1003)))[0] == [(1001, 1003)]


def test_200_breakpoints_stay_within_the_budget_and_the_rest_is_counted():
    failing = within(*((start, start + 4) for start in range(330, 1330, 10)))
    found, search = searched(failing, failing, breakpoints=range(330, 1330, 5))
    assert len(search.scans) <= Budget().scans + Budget().readings
    assert len(search.readings) <= Budget().readings
    assert search.left_out.breakpoints == 100
    assert search.left_out.spots
    assert found
    assert all(failing(first) and failing(last) for first, last in found)


def test_widths_at_which_nothing_moves_are_passed_over_and_no_others():
    def scans(heights):
        async def scan(width):
            return Scan({}, "", heights(width))

        async def read(width):
            return {}

        search = WidthSearch(scan, read, (320, 1440), (), Budget())
        asyncio.run(search.survey())
        asyncio.run(search.ranges())
        return set(search.scans)

    every, calm_when_wide = scans(lambda width: width), scans(lambda width: min(width, 800))
    assert {each for each in every if each <= 800} <= calm_when_wide < every
    assert len(scans(lambda width: 1)) < len(every) / 2
