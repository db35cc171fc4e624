import json
import tomllib
from pathlib import Path

import jsonschema
import pytest

from uxgauge import InputError, demo
from uxgauge.config.load import load_plan
from uxgauge.config.schema import json_schema
from uxgauge.config.starter import starter

APP = '[app]\nurl = "http://127.0.0.1:8000"\n'
WHOLE = (
    APP
    + """serve = "npm run preview"
[matrix]
devices = ["iPhone 17", "Desktop"]
themes = ["light", "dark"]
text_sizes = ["default", "accessibility-large"]
[login]
path = "/login"
steps = [{ fill = "Password", with = "${DEMO_PASSWORD}" }, { tap = "Log in" }]
[scenarios.empty]
path = "/boîte"
mocks = { "**/api/messages" = "fixtures/none.json" }
expect = ["Costs $${PRICE}"]
[flows.send]
scenario = "empty"
steps = [{ fill = "Message", with = "Hello" }, { tap = "Send" }]
weight = 10
[[waive]]
rule = "low-contrast"
locator = ".brand"
reason = "Approved"
"""
)


@pytest.fixture
def load(tmp_path, monkeypatch):
    monkeypatch.setenv("DEMO_PASSWORD", "open sesame")
    (tmp_path / "fixtures").mkdir()
    (tmp_path / "fixtures" / "none.json").write_text("[]")

    def load(text, encoding="utf-8", **choices):
        (tmp_path / "uxgauge.toml").write_bytes(text.encode(encoding))
        return load_plan(tmp_path / "uxgauge.toml", **choices)

    return load


def test_a_whole_config(load, tmp_path):
    plan = load(WHOLE)
    (scenario,), (flow,) = plan.scenarios, plan.flows
    assert (len(plan.setups), len(plan.flow_setups)) == (8, 2)
    assert (scenario.kind, scenario.expect) == ("empty", ("Costs ${PRICE}",))
    assert (scenario.mocks[0].file, plan.serve.folder) == (tmp_path / "fixtures" / "none.json", tmp_path)
    assert (flow.start, flow.weight) == (scenario, 10)
    assert plan.login.form.steps[0].value == "open sesame"
    assert plan.secrets == ("open sesame",)


def test_a_flag_replaces_its_own_part_of_the_matrix(load):
    assert {(each.device.name, each.theme) for each in load(WHOLE, devices=["iPhone SE"]).setups} == {
        ("iPhone SE", "light"),
        ("iPhone SE", "dark"),
    }


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be"])
def test_it_reads_alike_however_it_was_saved(load, encoding):
    assert load(WHOLE.replace("\n", "\r\n"), encoding) == load(WHOLE)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("[app", "not valid TOML"),
        ("", "app: this is missing"),
        ("[app]", "app: give either url or folder"),
        ('[app]\nurl = "localhost"', "app.url: this must be a URL"),
        ('[app]\nfolder = "gone"', "app.folder: .*gone is not a folder"),
        (APP + "[senarios.a]", "senarios: there is no such key. Did you mean 'scenarios'"),
        (APP + '[matrix]\ndevices = ["iPhone 71"]', "matrix.devices: Unknown device .* Did you mean"),
        (APP + '[scenarios.a]\nkind = "emtpy"', "scenarios.a.kind: .* Did you mean 'empty'"),
        (APP + "[scenarios.a]\npath = 3", "scenarios.a.path: expected `str`"),
        (APP + '[scenarios.a]\nclock = "noon"', "scenarios.a.clock: this is not a time"),
        (APP + '[scenarios.a]\nmocks = { "**/x" = "no.json" }', "there is no file .*no.json"),
        (APP + "[scenarios.a]\n[scenarios.A]", "too like 'a'"),
        (APP + '[flows.f]\nsteps = [{ tap = "A" }, { tpa = "B" }]', r"flows.f.steps\[2\].tpa: .* Did you mean 'tap'"),
        (APP + '[flows.f]\nsteps = [{ fill = "A" }]', r"steps\[1\]: fill needs `with`"),
        (APP + '[flows.f]\nsteps = [{ tap = "A", press = "B" }]', "exactly one of"),
        (APP + "[flows.f]\nsteps = [{ wait = 1 }]", "needs a step that the user takes"),
        (APP + '[flows.f]\nsteps = [{ tap = "A" }]\nweight = nan', "flows.f.weight"),
        (APP + '[scenarios.home]\n[flows.f]\nscenario = "hom"\nsteps = [{ tap = "A" }]', "Did you mean 'home'"),
        (APP + '[login]\nheaders = { A = "${NOT_SET_AT_ALL}" }', "login.headers.A: .*NOT_SET_AT_ALL is not set"),
        (APP + '[login]\nheaders = { A = "x\\ny" }', "not a valid header"),
        (APP + '[[waive]]\nrule = "overlap"', r"waive\[1\].reason: this is missing"),
    ],
)
def test_an_error_names_the_file_and_the_key(load, text, said):
    with pytest.raises(InputError, match=rf"uxgauge\.toml: .*{said}"):
        load(text)


def test_the_json_schema_agrees_with_the_loader():
    schema = json.loads(json.dumps(json_schema()))
    files = [demo.config(), demo.config(flawed=True), *Path(__file__).parents[2].glob("examples/*/uxgauge.toml")]
    for text in (WHOLE, *(file.read_text(encoding="utf-8") for file in files)):
        jsonschema.validate(tomllib.loads(text), schema)
    with pytest.raises(jsonschema.ValidationError, match="senarios"):
        jsonschema.validate(tomllib.loads(APP + "[senarios.a]"), schema)


@pytest.mark.parametrize(
    ("file", "content", "app"),
    [
        ("dist/index.html", "", {"folder": "dist"}),
        ("package.json", '{"scripts": {"dev": "vite"}}', {"url": "http://localhost:5173", "serve": "npm run dev"}),
        ("package.json", "{broken", {"url": "http://localhost:3000"}),
    ],
)
def test_the_starter_fits_the_project(load, tmp_path, file, content, app):
    (tmp_path / file).parent.mkdir(exist_ok=True)
    (tmp_path / file).write_text(content)
    text = starter(tmp_path, None)
    assert tomllib.loads(text)["app"] == app
    assert [scenario.name for scenario in load(text).scenarios] == ["home"]
