"""An untidy page from its capture to its proven repairs. An element's id names its rule, or says that it is kept."""

import shutil

import pytest
from PIL import Image

import uxgauge
from audits import PAGES
from uxgauge.rules.catalog import all_rules

RULES = {each.id for each in all_rules() if ".tidiness." in each.check.__module__}
EXPECTED = {
    *((rule, f"#{rule}") for rule in ("unlike-boxes", "misaligned", "unlike-text", "uneven-gaps", "weak-heading")),
    *((rule, f"#{rule}") for rule in ("detached-heading", "stretched-picture")),
    ("unlike-boxes", "#unlike-boxes-field"),
    ("mixed-alignment", "section > p:nth-of-type(2)"),
}


@pytest.fixture(scope="module")
def fixed(tmp_path_factory):
    shutil.copytree(PAGES / "untidy", app := tmp_path_factory.mktemp("project") / "app")
    Image.radial_gradient("L").save(app / "yard.png")
    quick = {"perf": False, "keyboard": False, "explore": False, "variants": False}
    return uxgauge.fix(app / "index.html", out=tmp_path_factory.mktemp("run"), devices=["1000x800@1"], **quick)


def untidy(run):
    return [each for each in run.audit.report.defects if each.rule in RULES]


def test_each_slip_is_found_and_nothing_that_has_a_reason(fixed):
    assert {(each.rule, each.locator) for each in untidy(fixed)} == EXPECTED


def test_each_names_the_declaration_that_sets_it_apart(fixed):
    lines = {each.locator: (each.sources[0].file.rpartition("/")[2], each.sources[0].line) for each in untidy(fixed)}
    assert lines["#misaligned"] == ("site.css", 8)
    assert lines["#unlike-boxes"] == ("site.css", 9)
    assert lines["#uneven-gaps"] == ("site.css", 10)
    assert lines["#unlike-text"] == ("index.html", 22)


def test_fix_proves_a_repair_for_each_that_one_declaration_sets_apart(fixed):
    mended = {name for each in fixed.fixes.fixes for name in each.defects}
    left = {each.locator for each in untidy(fixed) if each.id not in mended}
    assert left == {"#detached-heading", "#stretched-picture", "#unlike-boxes-field"}
    assert "+.col:nth-child(3) { margin-top: 0 }" in (fixed.folder / "fixes.patch").read_text()


def test_the_report_marks_the_peers(fixed):
    assert (fixed.folder / "report.html").read_text(encoding="utf-8").count('class="mark same"') >= 3
