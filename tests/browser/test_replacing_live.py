"""What ``fix``, ``audit`` and a ``Gauge`` leave of an earlier run at their ``out``."""

import json
import shutil

import pytest

import uxgauge
from audits import AT_REST, HEAD
from uxgauge.model.errors import BrowserLost
from uxgauge.readers.own_files import all_files, own_files

PAGE = HEAD + "<style>p { color: #999 }</style><main><h1>Inbox</h1><p>No new mail has come today.</p></main>"
SMALL = {"devices": ["320x480@1"], "perf": False, "keyboard": False, **AT_REST}


def contents(folder):
    return {name: (folder / name).read_bytes() for name in own_files(folder)}


@pytest.fixture(scope="module")
def fixed(tmp_path_factory):
    home = tmp_path_factory.mktemp("fixed")
    (home / "index.html").write_text(PAGE)
    run = uxgauge.fix(home / "index.html", out=home / "out", **SMALL)
    assert run.fixes.patched
    assert sorted(own_files(run.folder)) == all_files(run.folder)
    return home


@pytest.fixture
def app(fixed, tmp_path):
    shutil.copytree(fixed, tmp_path, dirs_exist_ok=True)
    return tmp_path / "index.html", tmp_path / "out", contents(tmp_path / "out")


def test_a_trial_that_is_cut_short_costs_no_patch(app, monkeypatch):
    page, out, before = app

    def stop(*_, **__):
        raise error

    monkeypatch.setattr("uxgauge.api.trying.Audited.try_css", stop)
    with pytest.raises(error := KeyboardInterrupt):
        uxgauge.fix(page, out=out, **SMALL)
    assert contents(out) == before
    with pytest.raises(error := BrowserLost, match="The earlier run is kept"):
        uxgauge.fix(page, out=out, **SMALL)
    assert (contents(out / "earlier"), (out / "fixes.patch").exists()) == (before, False)
    assert json.loads((out / "reward.json").read_text())["cells"]


def test_an_app_without_its_patch_does_not_replace_the_fixed_run(app):
    page, out, before = app
    run = uxgauge.fix(page, out=out, baseline=out / "fixed", **SMALL)
    assert (run.gate.exit_code, run.folder, contents(out)) == (1, out / "candidate", before)
    assert run.fixes.patched


def test_a_gauge_keeps_its_reference(app):
    page, out, before = app
    with uxgauge.Gauge(devices=SMALL["devices"], keyboard=False, reference=out) as gauge:
        reward = gauge.score(page, out=out).reward
    assert (contents(out), json.loads((out / "candidate" / "reward.json").read_text())["reward"]) == (before, reward)
