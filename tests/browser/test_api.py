"""A warm Gauge, and the page of a caller's own Playwright."""

import asyncio

import psutil
import pytest
from playwright.async_api import async_playwright
from playwright.sync_api import sync_playwright

import uxgauge
from audits import HEAD
from uxgauge.capture.web.browser.launch import installed_browser

PAGE = (
    HEAD + '<main><h1>Your parcels this week</h1><p style="color: #bbb">Two arrive today</p><input aria-label="Code">'
)
PHONE = {"viewport": {"width": 375, "height": 667}, "is_mobile": True, "has_touch": True}


@pytest.fixture(scope="module")
def gauge():
    with uxgauge.Gauge(devices=["375x667@1"], timeout=2) as gauge:
        yield gauge


def test_a_string_and_a_url_score_alike_and_expect_is_held(gauge, site, tmp_path):
    site["/"] = PAGE
    assert gauge.score(html=PAGE, expect="parcels").reward == gauge.score(site.url(), out=tmp_path).reward > 0
    assert (tmp_path / "report.html").is_file()
    gutted = gauge.score(html=HEAD + "<h1>Hello</h1>", expect=["parcels"])
    assert (gutted.reward, 'expected "parcels"' in gutted.errors[0].error) == (None, True)


def test_a_string_reaches_no_network(gauge, site):
    url = site.url("/any")
    script = f"fetch('{url}'); new WebSocket('{url.replace('http', 'ws')}'); navigator.sendBeacon('{url}')"
    page = f'{PAGE}<img alt="" src="{url}"><link rel="prefetch" href="{url}"><script>{script}</script>'
    assert gauge.score(html=page).reward > 0
    assert site.seen == []


def test_a_killed_browser_is_started_again(gauge):
    before = gauge.score(html=PAGE).reward
    for child in psutil.Process().children(recursive=True):
        if "--remote-debugging-pipe" in child.cmdline() and not any("--type" in part for part in child.cmdline()):
            child.kill()
    assert gauge.score(html=PAGE).reward == before


def test_asynchronous_code_and_its_own_page(gauge):
    async def both():
        async with async_playwright() as playwright:
            page = await (await playwright.chromium.launch(executable_path=installed_browser())).new_page(**PHONE)
            await page.set_content(PAGE)
            return await asyncio.gather(uxgauge.score_page_async(page), gauge.score_async(html=PAGE))

    own, warm = asyncio.run(both())
    assert own.reward == warm.reward


def test_a_tests_own_page_is_scored_as_it_stands_and_left_so():
    emulated = {"color_scheme": "dark", "reduced_motion": "reduce", "device_scale_factor": 2}
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=installed_browser()).new_page(**PHONE, **emulated)
        page.set_content(PAGE + "<style>html { background: #fff }</style>")  # else about:blank turns dark
        page.evaluate("document.querySelector('p').style.color = '#ddd'")
        before = page.screenshot(), page.content()
        report = uxgauge.score_page(page)
        assert (page.screenshot(), page.content()) == before
        still = "matchMedia('(prefers-color-scheme: dark) and (prefers-reduced-motion) and (resolution: 2x)').matches"
        assert page.evaluate(still)
    assert any("#dddddd" in each.message for each in report.defects)
    assert report.cells[0].id == "375x667/page/default/dark"
