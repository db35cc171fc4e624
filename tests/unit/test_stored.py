"""What users stored with an earlier release still opens. Never write its files in ``data`` again."""

import json
import re
import shutil
from pathlib import Path

import msgspec
import pytest

import uxgauge
from releases import RELEASE_0_1, RELEASE_0_2, lasting_ids
from uxgauge import InputError
from uxgauge.api.results import Results
from uxgauge.batch import Line
from uxgauge.model.omitted import cut
from uxgauge.readers.own_files import all_files, own_files
from uxgauge.readers.run import read_fixes, read_keyboard, read_layout, read_manifest, read_reward, read_sources
from uxgauge.runfolder import RunFolder


@pytest.fixture
def run(tmp_path):
    return shutil.copytree(Path(__file__).parents[1] / "data" / "run-1", tmp_path / "run")


def edit(path, change):
    change(content := json.loads(path.read_text(encoding="utf-8")))
    path.write_text(json.dumps(content), encoding="utf-8")


def test_its_results_open_as_they_are(run):
    assert uxgauge.compare(run / "reward.json", run / "reward.json").steady_delta == 0
    for form in ("html", "markdown", "sarif", "junit"):
        assert "Clear" in uxgauge.render(run, form)


def test_it_is_scored_again_with_all_that_it_holds(run, tmp_path):
    again = uxgauge.score(run, out=tmp_path / "again", baseline=run)
    report = again.report
    assert (report.errors, again.comparison.steady_delta, len(report.by_category)) == ((), 0, 16)
    assert {"low-contrast", "small-target", "axe-image-alt"} <= {each.rule for each in report.defects}
    assert {each.check for each in report.findings} == {"axe-violations", "console-errors"}
    assert (report.by_category["contrast"].weight, report.waivers[0].matched) == (0.2, 1)
    assert report.cells[0].categories[3].evidence["flows"][0]["name"] == "track"


def test_the_rules_whose_facts_it_lacks_are_not_checked(run, tmp_path):
    again = uxgauge.score(run, out=tmp_path / "again")
    lacking = {"leaked-value", "broken-image", "broken-font", "placeholder-label", "spilled-content", "off-screen"}
    lacking |= {"invisible-control", "low-contrast-control", "hard-to-read"}
    assert lacking <= again.report.cells[0].not_checked.keys()
    for form in ("html", "markdown"):
        assert all(rule in uxgauge.render(again.folder, form) for rule in lacking)


def test_its_config_still_loads(run):
    plan = uxgauge.api.capturing.plan_for([run / "app" / "uxgauge.toml"], {})
    assert (len(plan.setups), plan.flows[0].name, plan.waivers[0].locator) == (2, "track", ".fine")


@pytest.mark.parametrize("name", ["manifest.json", "reward.json"])
def test_a_newer_format_is_refused(run, name):
    edit(run / name, lambda content: content.update(format=2))
    with pytest.raises(InputError, match=f"{name} has format 2, and this uxgauge reads up to 1"):
        uxgauge.render(run, "html")


def test_an_element_within_itself_is_refused(run):
    edit(next(run.glob("screens/*")), lambda content: content["elements"][1].update(parent=1))
    with pytest.raises(InputError, match="lies within itself"):
        uxgauge.score(run)


@pytest.fixture
def released(tmp_path):
    return shutil.copytree(RELEASE_0_1 / "run", tmp_path / "released")


def is_within(stored, read):
    """Whether every stored value is there, whatever has been added."""
    if isinstance(stored, dict):
        return all(key in read and is_within(value, read[key]) for key, value in stored.items())
    if isinstance(stored, list) and len(stored) == len(read) - 1 and read[-1] == "":  # a row has got one more field
        read = read[:-1]
    if isinstance(stored, list):
        return len(stored) == len(read) and all(map(is_within, stored, read))
    return stored == read


@pytest.mark.parametrize("name", ["", "reward.json"])
def test_the_first_releases_values_are_read_as_stored_and_rendered(released, name):
    stored = json.loads((released / "reward.json").read_text(encoding="utf-8"))
    assert is_within(stored, msgspec.json.decode(msgspec.json.encode(Results.stored(released / name, ()).report)))
    for form in ("html", "markdown", "sarif", "junit"):
        assert "#more" in uxgauge.render(released / name, form)
    assert "79.1" in uxgauge.render(released / name, "markdown")


def test_the_first_releases_defects_get_their_rules_levels(released):
    report = Results.stored(released / "reward.json", ()).report
    levels = {each.rule: each.level for result in report.cells[0].categories for each in result.defects}
    assert levels == {each.rule: each.level for each in report.defects}
    assert [levels[rule] for rule in ("clipped-text", "axe-image-alt", "thin-content")] == ["broken", "fault", "advice"]


def test_the_first_releases_run_keeps_its_defect_ids_when_scored_again(released, tmp_path):
    again = uxgauge.score(released, out=tmp_path / "again", baseline=released / "reward.json")
    assert lasting_ids(again.folder) == lasting_ids(RELEASE_0_1 / "run")
    assert (again.gate.passed, again.comparison.defects.worsened) == (True, ())


def test_a_report_of_the_first_release_names_the_rules_that_came_later(released, tmp_path):
    assert re.search(r"\(an earlier release scored this run\): [^.]*leaked-value", uxgauge.render(released))
    assert "an earlier release" not in uxgauge.render(uxgauge.score(released, out=tmp_path / "again").folder)


@pytest.mark.parametrize("name", ["crawl", "fix", "fix/fixed"])
def test_every_file_of_the_second_release_is_read_as_stored(name):
    folder = RunFolder(RELEASE_0_2 / name)
    manifest = read_manifest(folder)
    read = {"manifest.json": manifest, "reward.json": cut(read_reward(folder.root / "reward.json"))}
    for each in manifest.cells:
        read[each.screen] = read_layout(folder, each.screen)
        read |= {each.keyboard: read_keyboard(folder, each.keyboard)} if each.keyboard else {}
        read |= {each.sources: read_sources(folder, each)} if each.sources else {}
    read |= {"fixes.json": read_fixes(folder)} if name == "fix" else {}
    for file, value in read.items():
        assert is_within(json.loads(folder.read(file)), json.loads(msgspec.json.encode(value))), file


@pytest.mark.parametrize(("name", "said"), [("crawl", "/gone.html"), ("fix", "#757575")])
def test_the_second_releases_crawl_and_fixes_are_rendered(name, said):
    assert said in uxgauge.render(RELEASE_0_2 / name, "html")
    assert all(".pale" in uxgauge.render(RELEASE_0_2 / name, form) for form in ("markdown", "sarif", "junit"))


@pytest.mark.parametrize("name", ["crawl", "fix"])
@pytest.mark.parametrize("file", ["", "reward.json"])
def test_the_second_releases_runs_are_baselines_of_themselves_scored_again(name, file, tmp_path):
    stored = shutil.copytree(RELEASE_0_2 / name, tmp_path / name)
    again = uxgauge.score(stored, out=tmp_path / "again", baseline=stored / file)
    assert lasting_ids(again.folder) == lasting_ids(stored)
    assert (again.gate.passed, len(again.comparison.cells)) == (True, len(again.report.cells))


@pytest.mark.parametrize("stored", [RELEASE_0_1 / "run", RELEASE_0_2 / "crawl", RELEASE_0_2 / "fix"])
def test_a_releases_files_are_told_from_the_users(stored, tmp_path):
    run = shutil.copytree(stored, tmp_path / "run")
    (run / "screenshots" / "mine.png").write_bytes(b"")
    assert sorted(own_files(run)) == all_files(stored)


@pytest.mark.parametrize("release", [RELEASE_0_1, RELEASE_0_2])
def test_a_releases_batch_results_are_read_as_stored(release):
    text = (release / "results.jsonl").read_bytes().splitlines()[0]
    assert is_within(json.loads(text), msgspec.to_builtins(msgspec.json.decode(text, type=Line)))
