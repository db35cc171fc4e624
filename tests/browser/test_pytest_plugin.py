"""The fixture ``ux``, in a pytest of its own and on its own."""

import asyncio
import os
import subprocess
import sys
from functools import partial

import pytest
from playwright.async_api import async_playwright
from playwright.sync_api import sync_playwright

from audits import HEAD
from pytest_uxgauge.checks import PageChecks, file_name
from uxgauge import InputError
from uxgauge.capture.web.browser.launch import installed_browser

PAGE = HEAD + '<main><h1>Your parcels</h1><p class="note" style="color: #999">Two arrive today</p>'
BUTTON = '<button style="padding: 16px">Track them</button>'
SMALL = {"viewport": {"width": 320, "height": 240}}
TESTS = f"""
import os, sys
import pytest

def test_without_the_fixture():
    assert "pytest_uxgauge" in sys.modules and "uxgauge" not in sys.modules

def test_parcels(ux):
    from playwright.sync_api import sync_playwright
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path={installed_browser()!r}).new_page(**{SMALL})
        page.set_content(os.environ["PAGE"])
        ux.check(page, baseline=True)
"""


def checks(folder, update=False):
    return PageChecks("test_it", folder / "baselines", update, partial(folder.joinpath, "run"))


def test_a_baseline_is_stored_by_the_flag_and_then_held(tmp_path):
    (tmp_path / "test_shop.py").write_text(TESTS, encoding="utf-8")

    def tested(page, *flags):
        command = [sys.executable, "-m", "pytest", "-p", "no:hypothesispytest", "--basetemp=temp", *flags]
        return subprocess.run(command, cwd=tmp_path, env=os.environ | {"PAGE": page}, capture_output=True, text=True)

    assert "2 passed" in tested(PAGE + BUTTON, "--uxgauge-update").stdout
    stored = (file := tmp_path / "ux-baselines" / "test_shop" / "test_parcels.json").read_bytes()
    said = tested(PAGE).stdout
    assert "1 failed, 1 passed" in said
    assert 'lost-content on button: The base shows the button "Track them"' in said
    assert "low-contrast" not in said, "the baseline has that fault too"
    assert (file.read_bytes() == stored, len(list(tmp_path.glob("temp/uxgauge0/report.html")))) == (True, 1)


def test_without_a_baseline_a_fault_fails_unless_it_is_waived(tmp_path):
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=installed_browser()).new_page(**SMALL)
        page.set_content(PAGE + BUTTON)
        with pytest.raises(pytest.fail.Exception, match=r"(?s)fault low-contrast on p.*Fix: Change.*report\.html"):
            checks(tmp_path).check(page)
        waiver = {"rule": "low-contrast", "locator": ["h1", "main .note"], "reason": "Ours"}
        assert checks(tmp_path).check(page, waive=[waiver])
        with pytest.raises(InputError, match="missing required field `reason`"):
            checks(tmp_path).check(page, waive=[{"rule": "low-contrast"}])
        with pytest.raises(pytest.fail.Exception, match=r"There is no baseline at .*test_it\.paid\.json"):
            checks(tmp_path).check(page, baseline="paid")

        page.set_content("")
        renewing = checks(tmp_path, update=True)
        with pytest.raises(pytest.fail.Exception, match="The page is blank"):
            renewing.check(page, baseline=True)
        assert not (tmp_path / "baselines").exists()
        with pytest.raises(InputError, match="Give each a name"):
            renewing.check(page, baseline=True)


def test_an_asynchronous_page_and_another_level(tmp_path):
    async def checked():
        async with async_playwright() as playwright:
            page = await (await playwright.chromium.launch(executable_path=installed_browser())).new_page(**SMALL)
            await page.set_content(PAGE + BUTTON)
            return await checks(tmp_path).check_async(page, fail_on="broken")

    assert "low-contrast" in {each.rule for each in asyncio.run(checked()).report.defects}


class TestShop:
    @pytest.mark.parametrize("user", ["ada@example.com"])
    def test_a_group_of_xdists_is_no_part_of_the_name(self, request, monkeypatch, user):
        with monkeypatch.context() as patch:
            patch.setattr(pytest.Function, "nodeid", f"{request.node.nodeid}@shop")
            ux = request.getfixturevalue("ux")
        assert ux.test == f"TestShop::test_a_group_of_xdists_is_no_part_of_the_name[{user}]"


def test_each_test_has_a_file_of_its_own():
    tests = ["test_a", "test_A", "test_a[x/y]", "test_a[x:y]", "Shop::test_a", "t" * 300, "t" * 301, "test_a[../..]"]
    names = set(map(file_name, tests))
    assert len(names) == len(tests)
    assert all(name == name.lower() and len(name) < 120 and not set(name) & set("/:[") for name in names)
