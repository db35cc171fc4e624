"""Scenarios and flows, from a config."""

import json
import os
import sys
from pathlib import Path

import pytest

from audits import HEAD, audit, audit_config, cell_of, flows_of, free_port, ids_with, stored_text
from uxgauge import InputError, demo
from uxgauge.cli.app import run as command

INBOX = f"""{HEAD}<h1>Inbox</h1><ul></ul><time></time><button onclick="this.after('Opened')">Open</button>
<p id="advert" style="color: #ccc">Buy</p><p id="pale" style="color: #ccc">Pale</p>
<div id="banner" style="position: fixed; inset: 0; background: #000; color: #333">Cookies</div><script>
document.querySelector('time').append(new Date().toISOString())
fetch('/api/messages?page=1').then(answer => answer.ok ? answer.json() : [answer.status])
  .then(list => document.querySelector('ul').innerHTML = `<li>${{list.join() || 'No messages'}}`)</script>"""
FORM = f"""{HEAD}<label>Name <input></label><label>Size <select><option>S<option>M</select></label>
<button style="display: block; margin-top: 1500px; width: 120px; height: 50px" onclick="save()">Save</button><script>
const value = name => document.querySelector(name).value
function save() {{ document.body.append(`Saved ${{value('input')}} ${{value('select')}}`); missing() }}
onkeydown = event => event.key === 'Escape' && document.body.append('Left')</script>"""


def test_scenarios(site, tmp_path):
    site["/"], site["/api/messages"] = INBOX, '["Live"]'
    (tmp_path / "none.json").write_text("[]", encoding="utf-8-sig")
    request = {"method": "GET", "url": site.url("/api/messages?page=1"), "headers": []}
    response = {"status": 200, "headers": [], "content": {"text": '["Recorded"]'}}
    (tmp_path / "a.har").write_text(json.dumps({"log": {"entries": [{"request": request, "response": response}]}}))
    config = f"""app = {{ url = "{site.url()}", hide = ["#banner"] }}
    [scenarios]
    live = {{ expect = "Live", ignore = "#advert" }}
    empty = {{ mocks = {{ "**/api/messages" = "none.json" }}, expect = "No messages" }}
    down = {{ mocks = {{ "**/api/messages" = {{ status = 503 }} }}, expect = "503" }}
    recorded = {{ har = "a.har", expect = "Recorded" }}
    timed = {{ clock = 2020-02-03T04:05:06Z, expect = "2020-02-03T04:05:06" }}
    opened = {{ steps = [{{ tap = "Open" }}], expect = "Opened" }}
    absent = {{ expect = "Cookies" }}"""
    run = audit_config(tmp_path, config, timeout=3)
    assert [(each.cell.split("/")[1], 'expected "Cookies"' in each.error) for each in run.report.errors] == [
        ("absent", True)
    ]
    assert ids_with(cell_of(run, "live"), "low-contrast", "axe-color-contrast") == {"pale"}
    assert ids_with(cell_of(run, "empty"), "low-contrast") == {"pale", "advert"}


def test_a_bad_selector_is_bad_input(site, tmp_path):
    site["/"] = INBOX
    with pytest.raises(InputError, match="not a valid CSS selector"):
        audit_config(tmp_path, f'app = {{ url = "{site.url()}", hide = ["#a["] }}')


def test_flows(tmp_path):
    (tmp_path / "index.html").write_text(FORM)
    (tmp_path / "usage.csv").write_text("event,count\nsave,6\nleave,1\nbroken,1")
    config = """app.folder = "."
    usage.log = "usage.csv"
    [flows.save]
    steps = [{ fill = "Name", with = "Ada" }, { select = "Size", with = "M" }, { tap = "Save" }]
    expect = "Saved Ada M"
    [flows.leave]
    steps = [{ tap = "Nothing", optional = true }, { scroll = 300 }, { press = "Escape" }, { wait = "Left" }]
    [flows.broken]
    steps = [{ tap = "css=input" }, { tap = "Delete" }]"""
    run = audit_config(tmp_path, config, timeout=2)
    save, leave, broken = flows_of(run.report.cells[0]).values()
    assert [flow["share"] for flow in (save, leave, broken)] == [0.75, 0.125, 0.125]
    assert save["steps"][2]["box"][2:] == [120, 50]
    assert [step["scrolling"] > 1 for step in save["steps"]] == [False, False, True]
    assert [(step["action"], step["seconds"] > 0) for step in leave["steps"]] == [
        ("scroll", True),
        ("press", True),
        ("wait", False),
    ]
    assert broken["error"].startswith('step 2 (tap "Delete")')
    assert (run.folder / broken["shot"]).is_file()
    assert any("missing is not defined" in finding.title for finding in run.findings.items)


def test_each_scenario_of_the_flawed_demo_can_be_measured(tmp_path):
    config = f"app.folder = '{demo.config().parent}'\n"
    config += "".join(f"scenarios.{name}.path = '/flawed/{name}.html'\n" for name in ("short", "tool", "long", "code"))
    report = audit_config(tmp_path, config, devices=["320x480@1"], keyboard=False).report
    assert (len(report.cells), report.errors) == (4, ())


def test_the_flawed_demos_onboarding_has_nine_steps(tmp_path):
    text = demo.config(flawed=True).read_text(encoding="utf-8")
    config = f"app.folder = '{demo.config().parent}'\nscenarios.a.path = '/flawed/empty.html'\n"
    run = audit_config(tmp_path, config + text[text.index("[flows.onboarding]") :])
    (finding,) = [each for each in run.findings.items if each.scope == "onboarding"]
    assert (finding.severity, finding.locator, "9 steps" in finding.title) == ("high", "/flawed/welcome.html", True)
    assert (run.folder / finding.evidence_path).is_file()
    assert len(list(run.folder.glob("ax-snapshots/onboarding*"))) == len(list(run.folder.glob("screenshots/onb*"))) > 9


def test_init_writes_a_config_that_works(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "index.html").write_text(FORM)
    assert [command(["init"]), command(["init"])] == [0, 2]
    assert audit(out="run").report.reward > 0


def test_the_django_admin_example(tmp_path, monkeypatch):
    config = Path(__file__).parents[2] / "examples" / "django-admin" / "uxgauge.toml"
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
    monkeypatch.setenv("PORT", str(free_port()))
    monkeypatch.setenv("ADMIN_PASSWORD", "a-long-pass-phrase")
    run = audit(config, out=tmp_path, devices=[])
    assert (run.report.errors, len(run.report.cells)) == ((), 4)
    assert [flows_of(cell)["add_user"]["error"] for cell in run.report.cells] == [None] * 4
    assert "a-long-pass-phrase" not in stored_text(run)
    assert "correct-horse-9" not in stored_text(run)


def test_a_tap_finds_a_dropdown_that_holds_its_closed_menu(tmp_path):
    (tmp_path / "index.html").write_text(
        f'{HEAD}<div onclick="menu.hidden = false">\n  "All" actions <i></i><div id=menu hidden>Export</div></div>'
    )
    scenario = """scenarios.menu = { steps = [{ tap = '"All" actions' }], expect = ["Export"] }"""
    done = audit_config(tmp_path, f'app.folder = "."\n{scenario}', devices=["600x600@1"], keyboard=False)
    assert (len(done.report.cells), done.report.errors) == (1, ())
