"""Other data, longer text and the dark theme, which an audit derives from the page itself."""

import json

import msgspec
import pytest

from audits import HEAD, audit, audit_config, stored_text
from uxgauge.cli.app import run as command

JSON = {"Content-Type": "application/json"}
TOKEN = "tk9Qw7Lm2Zx8Rb4Vn6Hs"
ORDERS = {
    "items": [{"id": 1, "customer": "Ada Byron", "cost": 30}, {"id": 2, "customer": "Alan Kay", "cost": 10}],
    "total": 2,
    "token": TOKEN,
}
STYLE = "<style>body { font: 16px sans-serif } button { min-height: 44px } li { overflow: hidden; white-space: nowrap }"
PAGE = '{}</style><main id="app"><h1>Orders</h1><p id="note">Loading…</p><ul id="rows"></ul></main>'
PAGE += '<script src="{}"></script>'
DRAW = "rows.innerHTML = items.map((each) => `<li>${each.customer} ordered for ${each.cost}</li>`).join('');"
SOUND = f"""fetch("/api/orders").then((reply) => (reply.ok ? reply.json() : Promise.reject(new Error("HTTP 500"))))
.then(({{ items }}) => {{ {DRAW} note.innerHTML = (items.length ? "" : "No orders yet ") + "<button>Add</button>" }})
.catch((error) => {{ console.error(error); note.textContent = "The orders could not be loaded." }})"""
CRASHING = f"""fetch("/api/orders").then((reply) => reply.json()).then(({{ items }}) => {{
  app.hidden = true;
  note.textContent = "The latest is number " + items[0].id;
  {DRAW} app.hidden = false }})"""
CARELESS = f"""const request = new XMLHttpRequest();
request.open("POST", "/graphql");
request.onload = () => {{ const items = JSON.parse(request.responseText).data?.orders.items;
  if (items) {{ {DRAW}
    note.textContent = "Average: " + items.reduce((sum, each) => sum + each.cost, 0) / items.length }} }};
request.send(JSON.stringify({{ query: "query Orders {{ orders {{ total }} }}" }}))"""


def in_states(run, scenario):
    cell = next(each for each in run.report.cells if each.scenario == scenario)
    found = (each for result in cell.categories for each in result.defects if each.state)
    return {(" ".join(each.state.label.split()[:2]), each.rule): each for each in found}


@pytest.fixture
def shop(site):
    site["/api/orders"] = (200, JSON, json.dumps(ORDERS))
    site["/graphql"] = (200, JSON, json.dumps({"data": {"orders": ORDERS}}))
    for name, script in {"sound": SOUND, "crashing": CRASHING, "careless": CARELESS}.items():
        site[f"/{name}"] = (
            HEAD + STYLE + PAGE.format("li { text-overflow: ellipsis }" * (name != "careless"), f"{name}.js")
        )
        site[f"/{name}.js"] = (200, {"Content-Type": "text/javascript; charset=utf-8"}, script)
    return site


def test_other_data_finds_its_bugs_from_the_first_replies_and_each_can_be_made_again(shop, tmp_path):
    pages = map(shop.url, ("/sound", "/crashing", "/careless"))
    run = audit(*pages, out=tmp_path / "first", keyboard=False, variants=True)
    assert not in_states(run, "sound")
    assert [each.outcome for each in run.report.cells[0].states if each.state.kind == "data"] == ["seen"] * 3
    crashing, careless = in_states(run, "crashing"), in_states(run, "careless")
    assert {name: each.level for name, each in crashing.items()} == {
        ("With no", "blank-state"): "broken",
        ("When GET", "blank-state"): "broken",
    }
    assert all(each.message.endswith("at crashing.js:3.") for each in crashing.values())
    assert {("With no", "leaked-value"), ("With long", "clipped-text"), ("When the", "silent-failure")} < set(careless)
    assert ("With no", "no-start") in careless
    assert (shop.seen.count("127.0.0.1/api/orders"), shop.seen.count("127.0.0.1/graphql")) == (2, 1)
    assert TOKEN not in stored_text(run)
    assert "4 variants on iPhone SE" in (run.folder / "report.html").read_text(encoding="utf-8")
    assert not [each for each in run.report.findings if each.check == "console-errors"]

    (change,) = msgspec.to_builtins(careless["With no", "leaked-value"].state)["replies"]
    assert change["set"] == {"data.orders.items": [], "data.orders.total": 0}
    table = ", ".join(f'"{place}" = {value}' for place, value in change.pop("set").items())
    lines = [f"{key} = {json.dumps(value)}" for key, value in change.items()]
    config = f'[app]\nurl = "{shop.url()}"\n[scenarios.again]\npath = "/careless"\n[[scenarios.again.replies]]\n'
    again = audit_config(tmp_path, config + "\n".join([*lines, f"set = {{ {table} }}"]), keyboard=False)
    assert careless["With no", "leaked-value"].key in {each.key for each in again.report.defects}


def test_a_mocked_failure_is_no_finding_and_a_scenario_that_goes_blank_fails_the_gate(shop, tmp_path, capsys):
    config = (
        f'[app]\nurl = "{shop.url("/sound")}"\n[scenarios.down]\nmocks = {{ "**/api/orders" = {{ status = 500 }} }}'
    )
    base = audit_config(tmp_path, config, keyboard=False)
    assert not [each for each in base.report.findings if each.check == "console-errors"]
    shop["/sound.js"] = (200, {}, "fetch('/api/orders').then((reply) => {\n app.remove(); reply.items.length })")
    head = audit(tmp_path / "uxgauge.toml", out=tmp_path / "head", keyboard=False, baseline=base.folder)
    (failure,) = head.gate.failures
    assert (head.gate.exit_code, failure.rule) == (1, "broken-page")
    assert "(reading 'length')\" at sound.js:2." in failure.message
    assert command(["compare", str(base.folder), str(head.folder)]) == 1
    assert "sound.js:2" in capsys.readouterr().err


DARK = "{0} body {{ background: #111; color: #eee }} #dim {{ color: #333 }}"
WORDS = '<main><h1>Parcels</h1><p id="dim">Your parcel leaves on Monday</p>{}</main>'
TIGHT = '<p id="tight" style="width: 4.5em; overflow: hidden; white-space: nowrap" {}>Settings</p>'
THEMED = {
    "media": f"<style>@media (prefers-color-scheme: dark) {{ {DARK.format('')} }}</style>"
    + WORDS.format(TIGHT.format("")),
    "once": f"<style>{DARK.format('.night')}</style><link rel=alternate hreflang=de href=de.html>"
    "<script>if (matchMedia('(prefers-color-scheme: dark)').matches) document.documentElement.className = 'night'"
    "</script>" + WORDS.format(TIGHT.format("")),
    "switch": f"<style>{DARK.format('[data-look=dark]')}</style>"
    + WORDS.format('<button style="height: 44px">Dark mode</button><p id="from"></p>' + TIGHT.format("translate=no"))
    + "<script>fetch('sender.json').then((reply) => reply.json())"
    ".then(({ name }) => (from.textContent = name))</script>",
    "stored": "<style>#dim { color: #333 }</style>"
    + WORDS.format("<script>if (localStorage.getItem('theme')) document.body.style.background = '#111'</script>"),
    "unused": f"<style>{DARK.format('[data-look=dark]')}</style><script>document.title = 'Settings'</script>"
    + f"<header>{TIGHT.format('')}</header>"  # the app's name is not translated
    + WORDS.format(""),
}


def test_longer_text_and_each_kind_of_dark_theme_in_a_folder(tmp_path):
    for name, page in THEMED.items():
        (tmp_path / f"{name}.html").write_text(HEAD + page, encoding="utf-8")
    (tmp_path / "sender.json").write_text('{"name": "Ada Byron"}')
    pages = (tmp_path / f"{name}.html" for name in THEMED)
    run = audit(*pages, out=tmp_path / "run", keyboard=False, variants=True)
    found = {name: in_states(run, name) for name in THEMED}
    dark = {name: each.state for name in THEMED for (label, _), each in found[name].items() if label == "In the"}
    assert {name: each.theme or each.switch for name, each in dark.items()} == {
        "media": "dark",
        "once": "dark",
        "switch": 'html[data-look="dark"]',
        "stored": 'localStorage[theme="dark"]',
    }
    cut = {name: own["With longer", "clipped-text"].level for name, own in found.items() if name in ("media", "once")}
    assert (cut, found["unused"]) == ({"media": "advice", "once": "broken"}, {})
    assert [name for name in found["switch"] if name[0] != "In the"] == [("When GET", "silent-failure")]

    config = f"[app]\nfolder = '.'\n[scenarios.dark]\npath = 'switch.html'\nswitch = '{dark['switch'].switch}'\n"
    again = audit_config(
        tmp_path, config + "[scenarios.longer]\npath = 'media.html'\nlonger_text = true", keyboard=False
    )
    made = {(each.rule, each.locator) for each in again.report.defects if each.level != "advice"}
    assert {locator for _, locator in made} == {"#dim", "#tight"}


def test_fix_mends_the_dark_theme_and_leaves_the_light_one_alone(tmp_path):
    (page := tmp_path / "index.html").write_text(HEAD + THEMED["media"].replace("4.5em", "20em"), encoding="utf-8")
    flags = ["--device=320x240@1", "--no-perf", "--no-keyboard", "--no-explore", f"--out={tmp_path / 'run'}"]
    assert command(["fix", str(page), *flags]) == 0
    assert "@media (prefers-color-scheme: dark)" in (tmp_path / "run" / "fixes.css").read_text()
