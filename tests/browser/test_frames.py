"""Frames that run no scripts, are out of sight or do not answer keep no page from being measured."""

import asyncio
from html import escape

import pytest
from playwright.async_api import Error

from audits import HEAD, audit, audit_config, cell_of, ids_with
from uxgauge.capture.web.browser.guard import WriteGuard
from uxgauge.capture.web.browser.launch import launch
from uxgauge.capture.web.browser.protocol import answers
from uxgauge.capture.web.browser.protocol.tab import open_tab
from uxgauge.capture.web.page.scripts import Script
from uxgauge.config.plan import Plan, Setup
from uxgauge.model.devices import Device

INNER = (
    f'{HEAD}<p id="pale" style="color: #ccc">Pale text</p><a href="#end">End</a><p id="end" style="margin: 400px 0">.'
)
SANDBOXED = {"Content-Security-Policy": "sandbox"}


def test_sandboxed_frames_and_pages_are_measured_at_every_width(site, tmp_path):
    site["/inner"], site["/forbidden"] = INNER, (200, SANDBOXED, INNER)
    nested = escape('<iframe title="Inner" src="/inner"></iframe>')
    frames = ["sandbox", f'sandbox srcdoc="{nested}"', 'sandbox="allow-same-origin" src="/inner"', 'src="/forbidden"']
    frames += ['style="margin-top: 2000px" sandbox="allow-scripts" src="/inner"']
    site["/frames"] = f"{HEAD}<h1>Previews</h1>" + "".join(
        f'<iframe title="Preview {number}" {each}></iframe>' for number, each in enumerate(frames)
    )
    site["/page"] = (200, SANDBOXED, f'{INNER}<div style="width: 500px; height: 900px">Wide</div>')
    run = audit(site.url("/frames"), site.url("/page"), out=tmp_path, widths=(320, 600))
    assert run.report.errors == ()
    for name in ("frames", "page"):
        cell = cell_of(run, name)
        assert (ids_with(cell, "low-contrast"), cell.swept, cell.notes) == ({"pale"}, (320, 600), ()), name
        assert "invisible-focus" not in cell.not_checked
    assert not [finding for finding in run.findings.items if finding.check == "console-errors"]


def test_a_step_reaches_into_a_frame_without_scripts(site, tmp_path):
    site["/inner"] = f"{HEAD}<details><summary>More</summary>The rest</details>"
    site["/"] = f'{HEAD}<h1>Preview</h1><iframe title="Mail" sandbox src="/inner"></iframe>'
    scenario = '[scenarios.open]\nsteps = [{ tap = "More" }]\nexpect = ["The rest"]'
    assert audit_config(tmp_path, f'[app]\nurl = "{site.url()}"\n{scenario}').report.errors == ()


def test_a_silent_frame_is_asked_once_and_a_busy_one_is_waited_for(site, tmp_path, monkeypatch):
    monkeypatch.setattr(answers, "IDLE_SECONDS", 2)
    site["/"] = f'{HEAD}<iframe srcdoc="Inner"></iframe>'
    (file := tmp_path / "probe.js").write_text("""({
        async work() { for (const end = Date.now() + 3000; window !== top && Date.now() < end; ); return "done" },
        stall: () => (window === top ? "page" : new Promise(() => {})),
    })""")
    script, asked = Script(file), []

    async def stall(frame):
        asked.append(frame.url)
        return await frame.evaluate("window === top ? 'page' : new Promise(() => {})")

    async def ask():
        setup, plan = Setup(Device("Small", 320, 240, 1, False)), Plan(scenarios=(), setups=())
        async with (
            launch() as browser,
            open_tab(browser, setup, plan, [site.url()], WriteGuard(), state=None, intercepts=False) as tab,
        ):
            await tab.page.goto(site.url())
            page, inner = await tab.worlds()
            assert await tab.in_every_frame(script, "work") == ["done", "done"]
            assert await asyncio.gather(tab.in_every_frame(script, "stall"), tab.ask_frames(stall)) == [["page"]] * 2
            assert (await tab.worlds(), await tab.ask_frames(stall)) == ([page], ["page"])
            with pytest.raises(Error, match="does not answer"):
                await inner.call(script, "work")

    asyncio.run(ask())
    assert asked.count("about:srcdoc") == 1
