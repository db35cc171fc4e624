"""What is a control, what is one target, and which claims of axe hold. An element's id says what is right for it."""

import json

import pytest

from audits import PAGES, audit, defects_of, ids_in, ids_with


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    return audit(PAGES / "controls.html", out=tmp_path_factory.mktemp("controls"), keyboard=False)


@pytest.fixture
def cell(run):
    return run.report.cells[0]


def test_a_listener_alone_makes_no_control(cell):
    assert ids_with(cell, "missing-role") == ids_in("controls", "bare")


def test_a_missing_role_is_a_fault_only_where_it_is_nearly_certain(cell):
    faults = {each.locator for each in defects_of(cell, "missing-role") if each.level == "fault"}
    assert faults == {"#bare-attribute", "#bare-label", "#bare-certain", "#bare-sorting"}


def test_a_backdrop_is_no_control_although_a_box_around_it_is_the_fixed_one(site, tmp_path):
    site["/"] = """<!doctype html><meta name="viewport" content="width=device-width">
    <div style="position: fixed; inset: 0; cursor: default">
      <div style="position: absolute; inset: 0; background: #0003; cursor: pointer" onclick=""></div>
      <div id="bare" style="position: absolute; padding: 16px; background: #fff" onclick="void 0">Close</div>
    </div>"""
    (cell,) = audit(site.url(), out=tmp_path, keyboard=False).report.cells
    assert ids_with(cell, "missing-role") == {"bare"}


def test_the_parts_of_a_control_are_not_judged_on_their_own(cell):
    parts = {f"fine-{name}" for name in ("spacer", "track", "face", "trim", "field")}
    assert ids_with(cell, "small-target", "crowded-target", "missing-name").isdisjoint(parts)


def test_what_is_styled_as_disabled_may_be_pale(cell):
    assert ids_with(cell, "low-contrast") == ids_in("controls", "pale")


def test_several_boxes_for_one_action_are_one_target(cell):
    faults = {each.locator for each in defects_of(cell, "small-target") if each.level == "fault"}
    assert faults == {f"#{name}" for name in ids_in("controls", "small")}
    assert ids_with(cell, "small-target", "crowded-target").isdisjoint({"fine-part", "fine-may", "fine-icon"})


def test_a_hidden_control_is_told_what_really_hides_it(cell):
    found = {each.locator: each for each in defects_of(cell, "hidden-from-tree")}
    assert found.keys() == {"#hidden-input", "#hidden-button"}
    assert "visibility" in found["#hidden-input"].fix
    assert "aria-hidden" not in found["#hidden-input"].fix
    assert "aria-hidden" in found["#hidden-button"].fix
    assert "inert" not in found["#hidden-button"].fix


def test_axe_is_held_against_the_browsers_own_tree(run, cell):
    faults = {each.locator for each in defects_of(cell) if each.rule.startswith("axe-") and each.level == "fault"}
    assert faults == {f"#{name}" for name in ids_in("controls", "false")}
    report = json.loads(next(run.folder.glob("ax-snapshots/axe-*.json")).read_text(encoding="utf-8"))
    overruled = {node["target"][0] for result in report["overruled"] for node in result["nodes"]}
    names = ("switch", "tabs", "tab", "named", "menu", "frame", "guard", "option", "divided", "keys", "popup")
    assert overruled == {f"#fine-{name}" for name in (*names, "hint", "class", "refusing", "faded")}
    (scroller,) = defects_of(cell, "axe-scrollable-region-focusable")
    assert (scroller.locator, scroller.level) == ("#advice-scroller", "advice")
    assert "#fine-" not in (run.folder / "findings.jsonl").read_text(encoding="utf-8")
