"""``--attach`` measures a tab of the user's own browser, and leaves that browser as it was."""

import json
import signal
import subprocess
import sys

import pytest

import uxgauge
from audits import HEAD
from own_browser import users_browser
from sites import serving
from uxgauge import InputError, MeasureError

SECRETS = {
    "cookie": "c00kieZq81LmPw7Tt",
    "stored": "st0redHh42XxQq9Rr",
    "query": "qu3ryVv55NnBb1Kk",
    "password": "hunter2hunter2",
    "endpoint": "3ndp0intGg77YyUu4",
}
LISTENS = """<script>
heard = [];
for (const type of ["resize", "keydown", "click", "pointerdown", "focusin", "focusout", "input", "animationend"])
  addEventListener(type, () => heard.push(type), true);
for (const query of ["(min-width: 30em)", "(prefers-reduced-motion)", "(prefers-color-scheme: dark)"])
  matchMedia(query).onchange = () => heard.push(query);
document.onscroll = () => heard.push("scroll");
</script>"""
PAGE = f"""{HEAD}<link rel="stylesheet" href="/site.css">
<main><h1>Your orders</h1><p class="pale">Two arrive today</p><div style="height: 300px"></div>
<label>Note <input id="note"></label> <label>Password <input id="secret" type="password"></label>
<p>Your key is {SECRETS["stored"]}, and your session is {SECRETS["cookie"]}.</p>
<div id="log" tabindex="0" style="height: 90px; overflow: auto">{"<p>A line of the log</p>" * 9}</div>
<p class="toast">Saved</p><p class="ticker">News</p><div style="height: 500px"></div>
<section class="lazy"><p class="over">Pale over a gradient</p></section></main>
<div id="flDebug" style="color: #eee">A development tool</div>{LISTENS}"""
CSS = """.pale { color: #bbb }
.lazy { content-visibility: auto }
.over { color: #ccc; background: linear-gradient(#fff, #eee) }
.toast { animation: slide 1000s } .ticker { animation: slide 1000s infinite } .held { animation-play-state: paused }
@keyframes slide { to { margin-left: 9px } }"""
STATE = """() => ({
  heard, markup: document.documentElement.outerHTML, sheets: document.adoptedStyleSheets.length,
  scrolled: [scrollY, document.querySelector("#log")?.scrollTop], window: [innerWidth, innerHeight, devicePixelRatio],
  focus: [document.activeElement.id, document.activeElement.selectionStart, document.activeElement.selectionEnd],
  typed: [...document.querySelectorAll("input")].map((each) => each.value), loaded: performance.timeOrigin,
  animations: document.getAnimations().map((each) => [each.playState, each.playbackRate, each.currentTime < 9e5]),
})"""


@pytest.fixture(scope="module")
def user(tmp_path_factory):
    """Logged in on a sharp screen, halfway through a form, with another tab open."""
    profile = tmp_path_factory.mktemp("profile")
    with serving() as site, users_browser(profile, "--force-device-scale-factor=2") as (context, port, path):
        site["/orders"] = (200, {"Set-Cookie": f"sid={SECRETS['cookie']}; HttpOnly"}, PAGE)
        site["/site.css"] = (200, {"Content-Type": "text/css"}, CSS)
        site["/mail"] = f"{HEAD}<h1>Mail</h1>{LISTENS}"
        (other := context.pages[0]).goto(site.url("/mail"))
        (page := context.new_page()).goto(site.url(f"/orders?token={SECRETS['query']}"))
        page.evaluate("value => localStorage.setItem('token', value)", SECRETS["stored"])
        page.fill("#secret", SECRETS["password"])
        page.fill("#note", "Leave it at the door")
        page.evaluate("note.setSelectionRange(6, 8); log.scrollTop = 40; scrollTo(0, 250)")
        page.wait_for_function("heard.includes('scroll')")
        yield site, page, other, port, path


def test_the_tab_is_measured_and_all_is_left_as_it_was(user, tmp_path, monkeypatch):
    site, page, other, port, path = user
    monkeypatch.chdir(tmp_path)
    (tmp_path / "package.json").write_text("{}", encoding="utf-8")
    (tmp_path / "site.css").write_text(CSS, encoding="utf-8")
    before, asked = [each.evaluate(STATE) for each in (page, other)], len(site.seen)
    run = uxgauge.audit(attach=f"ws://127.0.0.1:{port}{path}?token={SECRETS['endpoint']}", out="run")

    assert [each.evaluate(STATE) for each in (page, other)] == before
    assert (set(site.seen[asked:]) - {"127.0.0.1/site.css"}, site.writes) == (set(), [])
    page.evaluate("document.querySelector('.ticker').classList.add('held')")
    assert page.evaluate("document.getAnimations()[1].playState") == "paused", "CSS still decides that"
    width, height, _ = before[0]["window"]
    assert [each.id for each in run.report.cells] == [f"{width}x{height}/orders/default/light"]
    pale = {each.locator: each for each in run.report.defects if each.rule == "low-contrast"}
    assert sorted(pale) == ["p.over", "p.pale"]
    assert (pale["p.pale"].sources[0].file, pale["p.pale"].sources[0].line) == ("site.css", 1)
    top = page.evaluate("document.querySelector('.pale').getBoundingClientRect().top + scrollY")
    assert pale["p.pale"].box.y == pytest.approx(top, abs=5), "in CSS pixels, whatever the screen's"
    stored = b"".join(str(each).encode() + each.read_bytes() for each in run.folder.rglob("*") if each.is_file())
    assert [each for each in (*SECRETS.values(), path) if each.encode() in stored] == []


def test_a_target_picks_the_tab_and_the_project_waives(user, tmp_path):
    site, _, _, port, _ = user
    (tmp_path / "uxgauge.toml").write_text('waive = [{ rule = "axe-region", reason = "Ours" }]', encoding="utf-8")
    command = [sys.executable, "-m", "uxgauge", "audit", "--attach", port, site.url("/mail"), "--json"]
    said = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert [each["scenario"] for each in json.loads(said.stdout)["cells"]] == ["mail"]
    assert [each["reason"] for each in json.loads(said.stdout)["waivers"]] == ["Ours"]
    with pytest.raises(InputError, match="No tab of that browser is at"):
        uxgauge.audit(site.url("/order"), attach=port, out=tmp_path / "run")


def test_an_interrupted_audit_puts_the_page_back(user, tmp_path):
    _, page, _, port, _ = user
    before = page.evaluate(STATE)
    audit = subprocess.Popen([sys.executable, "-m", "uxgauge", "audit", "--attach", port], cwd=tmp_path)
    page.wait_for_function("scrollY !== 250", timeout=120_000)
    audit.send_signal(signal.SIGTERM)
    assert (audit.wait(), page.evaluate(STATE)) == (130, before)


def test_what_would_change_the_browser_is_refused_before_it_is_reached(site, tmp_path):
    endpoint = site.url(f"/{SECRETS['endpoint']}")
    for options in ({"devices": ["iPhone 17"]}, {"widths": "320-400"}, {"explore": True}, {"crawl": True}):
        with pytest.raises(InputError, match="is measured as it stands"):
            uxgauge.audit(attach=endpoint, **options)
    for key, value in (("steps", '[{ tap = "Pay" }]'), ("mocks", '{ "/api" = { status = 500 } }')):
        (config := tmp_path / "uxgauge.toml").write_text(f'app.url = "{site.url()}"\nscenarios.a.{key} = {value}')
        with pytest.raises(InputError, match=rf"scenarios\.a\.{key} does not go with it"):
            uxgauge.audit(config, attach=endpoint)
    with pytest.raises(InputError, match="an attached tab is left alone"):
        uxgauge.fix(attach=endpoint)
    with pytest.raises(InputError, match="takes a DevTools address"):
        uxgauge.audit(attach="my browser")
    assert site.seen == []
    for address in (endpoint, endpoint.replace("http", "ws")):
        with pytest.raises(MeasureError, match="No Chromium answers at") as error:
            uxgauge.audit(attach=address, out=tmp_path / "run")
        assert SECRETS["endpoint"] not in str(error.value)
