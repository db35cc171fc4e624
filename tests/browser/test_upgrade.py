"""What a release wrote still serves as the baseline of a fresh audit of the same app."""

import json
import shutil

import pytest

import uxgauge
from releases import RELEASE_0_1, RELEASE_0_2, lasting_ids
from uxgauge.batch import Settings, run_batch

BASELINES = [RELEASE_0_1 / "run", RELEASE_0_1 / "run" / "reward.json"]


def audited(app, out):
    return uxgauge.audit(app / "uxgauge.toml", perf=False, out=out, baseline=BASELINES[1])


@pytest.fixture(scope="module")
def fresh(tmp_path_factory):
    return audited(RELEASE_0_1 / "app", tmp_path_factory.mktemp("fresh"))


def test_its_config_gives_the_same_cell_and_defect_ids(fresh):
    assert [cell.id for cell in fresh.report.cells] == ["360x560@1/parcels/default/light"]
    assert lasting_ids(fresh.folder) == lasting_ids(RELEASE_0_1 / "run")
    assert (fresh.report.by_category["contrast"].weight, fresh.report.waivers[0].matched) == (0.2, 1)


def test_a_waiver_for_a_rule_that_is_gone_is_a_warning(fresh):
    assert (fresh.gate.exit_code, ["no-anchor" in each for each in fresh.gate.warnings]) == (0, [True])


@pytest.mark.parametrize("baseline", BASELINES)
def test_the_unchanged_app_passes(fresh, baseline):
    comparison = uxgauge.compare(baseline, fresh.folder)
    assert (comparison.verdict, comparison.defects.new, comparison.defects.fixed) == ("unchanged", (), ())
    assert set().union(*lasting_ids(fresh.folder).values()) <= {each.id for each in comparison.defects.unchanged}


def test_a_damaged_app_fails(tmp_path):
    page = shutil.copytree(RELEASE_0_1 / "app", tmp_path / "app") / "index.html"
    page.write_bytes(page.read_bytes().replace(b'id="news"', b'id="news" style="color: #bbb"'))
    run = audited(page.parent, tmp_path / "run")
    for baseline in BASELINES:
        assert {each.locator for each in uxgauge.compare(baseline, run.folder).failing} == {"#news"}


def test_pages_that_the_first_release_numbered_pair_with_their_new_names(tmp_path):
    tabs = [f"{RELEASE_0_1 / 'app' / 'index.html'}?tab={each}" for each in ("sent", "due")]
    options = {"devices": ["360x560@1"], "text_sizes": ["default"], "themes": ["light"], "perf": False}
    run = uxgauge.audit(*tabs, out=tmp_path, baseline=RELEASE_0_1 / "reward-of-tabs.json", **options)
    pairs = {each.base_id.split("/")[1]: each.id.split("/")[1] for each in run.comparison.cells}
    assert (run.gate.passed, pairs) == (True, {"index": "index-tab-sent", "index-2": "index-tab-due"})


def test_the_second_releases_crawl_is_the_baseline_of_a_fresh_one(tmp_path):
    stored = RELEASE_0_2 / "crawl"
    run = uxgauge.audit(RELEASE_0_2 / "app" / "uxgauge.toml", crawl=True, perf=False, out=tmp_path, baseline=stored)
    assert lasting_ids(run.folder) == lasting_ids(stored)
    for each in (run.comparison, uxgauge.compare(stored / "reward.json", run.folder)):
        assert (each.passed, len(each.cells), each.defects.new, each.defects.fixed) == (True, 2, (), ())


def test_a_batch_goes_on_from_its_results(tmp_path):
    shutil.copy(RELEASE_0_1 / "results.jsonl", tmp_path)
    done = run_batch(RELEASE_0_1 / "app", out=tmp_path, jobs=1, settings=Settings(devices=("360x560@1",)))
    assert [json.loads(line)["input"] for line in done.results.read_bytes().splitlines()] == ["index.html"]
    assert (done.errors, done.unfinished) == (0, {})
