"""A new kind of state is one module."""

import sys

import pytest

import uxgauge
from audits import HEAD, audit
from uxgauge.capture.web import measuring, states
from uxgauge.model.states import Condition

MODULE = """
from uxgauge.capture.web.probes.probe import Phase
from uxgauge.capture.web.states.judging import try_state
from uxgauge.capture.web.states.state import State, storing
from uxgauge.model.states import Condition
from uxgauge.rules import clipping, semantics


async def _gather(subject):
    await subject.tab.page.evaluate("more.open = true")
    rules = [clipping.clipped_text, semantics.missing_name]
    tried = await try_state(subject, Condition("opened", "With More open"), rules)
    await subject.tab.page.evaluate("more.open = false")
    return [tried]


STATE = State(phase=Phase.OPERATES, gather=_gather, store=storing("opened"))
"""
CUT = '<p id="{}" style="width: 90px; overflow: hidden; white-space: nowrap">Your parcel leaves on Monday</p>'
SOUND = "<p>Your parcel leaves on Monday</p>"


@pytest.fixture
def opened(tmp_path, monkeypatch):
    (folder := tmp_path / "states").mkdir()
    (folder / "unfolded.py").write_text(MODULE)
    monkeypatch.setattr(states, "__path__", [*states.__path__, str(folder)])
    measuring._defined_in.cache_clear()
    yield
    measuring._defined_in.cache_clear()
    del sys.modules[f"{states.__name__}.unfolded"]


def test_its_new_defects_are_stored_pictured_and_reported_and_a_sound_one_is_free(opened, site, tmp_path):
    page = f'{HEAD}<main><h1>Parcels</h1>{CUT.format("old")}<details id="more"><summary>More</summary>'
    site["/"], site["/sound"] = page + CUT.format("new").replace("Monday", "Friday"), page + SOUND
    run = audit(site.url(), site.url("/sound"), out=tmp_path / "run", keyboard=False)
    cut = {each.locator: each for each in run.report.defects if each.rule == "clipped-text"}
    assert (cut.keys(), cut["#new"].state) == ({"#old", "#new"}, Condition("opened", "With More open"))
    assert (bool(cut["#old"].state), (run.folder / cut["#new"].picture).is_file()) == (False, True)
    assert 0 < cut["#new"].points < cut["#old"].points
    assert cut["#new"].gain < 0.75 * cut["#old"].gain
    faulty, sound = run.report.cells
    assert faulty.reward < sound.reward
    assert uxgauge.score(run.folder).report == run.report
    assert "With More open" in (run.folder / "report.html").read_text()
