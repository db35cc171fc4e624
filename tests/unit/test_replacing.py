"""A new run costs the user no run and no file."""

import json
import shutil
from pathlib import Path

import pytest
from PIL import Image, ImageDraw

import uxgauge
from uxgauge import InputError, MeasureError, runfolder, transaction
from uxgauge.api import scoring
from uxgauge.api.claim import claimed_draft
from uxgauge.batch import run_batch
from uxgauge.cli.app import run as command
from uxgauge.readers.own_files import all_files, own_files
from uxgauge.runfolder import RunFolder

DATA = Path(__file__).parents[1] / "data"
RELEASED = [DATA / "run-1", DATA / "release-0.1" / "run"]
OUT = Path("out")
AXE = json.dumps({"violations": [{"id": "mine", "impact": "critical", "nodes": [{"target": ["p"]}]}]})


def contents(folder, *without):
    names = (name for name in all_files(folder) if not name.startswith((runfolder.ASIDE, *without)))
    return {name: (folder / name).read_bytes() for name in names}


def draw(path, color):
    image = Image.new("RGB", (320, 480), "white")
    for line in range(5):
        ImageDraw.Draw(image).text((24, 80 + 40 * line), "Your parcel is on its way", fill=color, font_size=18)
    path.parent.mkdir(exist_ok=True)
    image.save(path)


def fill(folder, text, *names, failures=()):
    manifest = {"uxgauge": "1", "format": 1, "run_id": text, "captured_at": "", "cells": [], "failures": failures}
    folder.write_json("manifest.json", manifest)
    for name in names:
        folder.write(name, text.encode())


def make(text, *names, out=OUT, **options):
    with claimed_draft(out) as draft:
        fill(draft.folder, text, *names, **options)


@pytest.fixture(scope="module")
def drawn(tmp_path_factory):
    home = tmp_path_factory.mktemp("drawn")
    draw(home / "good" / "home.png", "#111")
    draw(home / "pale" / "home.png", "#ccc")
    uxgauge.score(home / "good", out=home / OUT)
    return home


@pytest.fixture(autouse=True)
def _here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def earlier(drawn, tmp_path):
    """The contents of the run of ``good`` that lies at ``out``."""
    shutil.copytree(drawn, tmp_path, dirs_exist_ok=True)
    return contents(OUT)


@pytest.mark.parametrize("baseline", ["out", "out/reward.json", "good/../out/", "link", "link.json", "out/fixed"])
def test_a_failing_run_does_not_replace_its_baseline(earlier, capsys, baseline):
    Path("link").symlink_to("out")
    Path("link.json").symlink_to("out/reward.json")
    shutil.copytree(shutil.copytree(OUT, "copy"), OUT / "fixed")
    before = contents(OUT)
    for _ in range(2):
        assert command(["score", "pale", "--baseline", baseline, "--out", "out"]) == 1
        assert f"The new run is in {OUT / 'candidate'}." in capsys.readouterr().err
    assert contents(OUT, "candidate/") == before
    assert uxgauge.compare(OUT, OUT / "candidate").verdict == "worse"


def test_a_passing_run_replaces_its_baseline_and_the_failed_candidate(earlier):
    failed = uxgauge.score("pale", baseline=OUT, out=OUT)
    assert failed.folder == Path(failed.comparison.candidate_name) == OUT / "candidate"
    assert uxgauge.score("good", baseline=OUT, out=OUT).folder == OUT
    assert contents(OUT).keys() == earlier.keys()
    assert contents(OUT)["manifest.json"] != earlier["manifest.json"]


def test_a_candidate_can_be_accepted(earlier):
    failed = uxgauge.score("pale", baseline=OUT, out=OUT)
    assert uxgauge.score(failed.folder, out=OUT).report.reward == failed.report.reward
    assert contents(OUT).keys() == earlier.keys()


def test_a_reference_is_never_replaced(earlier):
    first = uxgauge.score("good", reference=OUT, out=OUT)
    assert (first.gate.passed, first.folder, contents(OUT, "candidate/")) == (True, OUT / "candidate", earlier)
    held_to = contents(first.folder)
    assert uxgauge.score("pale", baseline=OUT, reference=first.folder, out=OUT).folder == OUT / "candidate-2"
    assert uxgauge.score("good", reference=first.folder, out=OUT).folder == OUT
    assert contents(first.folder) == held_to


def test_scoring_in_place_keeps_the_reward_that_it_fails_against(earlier):
    uxgauge.score("pale", out="worse")
    shutil.copy(OUT / "reward.json", "worse")
    before = contents(Path("worse"))
    assert [command(["score", "worse", "--baseline", "worse"]) for _ in range(2)] == [1, 1]
    assert contents(Path("worse"), "candidate/") == before


@pytest.mark.parametrize("source", [None, *RELEASED])
def test_the_users_files_stay_and_no_stale_one_does(earlier, source):
    if source:
        shutil.rmtree(OUT)
        shutil.copytree(source, OUT, ignore=shutil.ignore_patterns("app"))
    shutil.copytree(shutil.copytree(OUT, "copy"), OUT / "fixed")
    (OUT / "fixes.json").write_text("{}")
    if not source:
        manifest = json.loads((OUT / "manifest.json").read_text())
        RunFolder(OUT).write_json("manifest.json", manifest | {"files": [*manifest["files"], "fixes.json"]})
    stem = next(OUT.glob("screens/*")).stem
    mine = ["notes.txt", "screenshots/mine.png", f"screenshots/{stem} copy.png", f"views/{stem}/a/b.png"]
    mine += ["ax-snapshots/axe-mine.json", "fixed/notes.txt", "fixed/screenshots/mine.png", "source-excerpts/a.txt"]
    for name in mine:
        RunFolder(OUT).write(name, AXE.encode())
    RunFolder(OUT).write(log := "pageerrors.jsonl", b'{"type": "pageerror", "text": "TypeError: mine"}')
    alone, run = (uxgauge.score("pale", scenario="other", out=out) for out in ("alone", OUT))
    assert set(all_files(OUT)) == {*all_files(alone.folder), *mine, log}
    assert run.report == uxgauge.score(OUT).report == alone.report
    assert not uxgauge.check(OUT).items
    assert all_files(uxgauge.score(OUT, out="again").folder) == all_files(alone.folder)


def test_the_files_of_failed_cells_and_flows_are_known_without_a_list():
    names = ["views/cart_iphone-se_default_dark/at-320-0-bare.png", "screenshots/flow_pay_iphone-se_01.png"]
    failures = [{"cell": cell, "error": ""} for cell in ("iPhone SE/Cart/default/dark", "iPhone SE/flows.pay")]
    fill(RunFolder(OUT), "old", *names, "screenshots/flow_mine_iphone-se_01.png", "fixes.css", failures=failures)
    assert set(own_files(OUT)) == {"manifest.json", *names}


def test_what_has_the_name_of_a_new_file_is_renamed(tmp_path):
    make("old", "console.log")
    RunFolder(OUT).write("screenshots/a.png", b"mine")
    RunFolder(OUT).write("screenshots/a.kept.png", b"mine too")
    RunFolder(OUT).write("fixed", b"a file")
    RunFolder(tmp_path).write("elsewhere/a.png", b"linked")
    (OUT / "views").symlink_to(tmp_path / "elsewhere")
    make("new", "screenshots/a.png", "fixed/a.png", "views/a.png")
    expected = {"screenshots/a.kept-2.png": b"mine", "screenshots/a.kept.png": b"mine too", "fixed.kept": b"a file"}
    expected |= {"views.kept/a.png": b"linked", "screenshots/a.png": b"new", "views/a.png": b"new"}
    assert {name: (OUT / name).read_bytes() for name in expected} == expected


@pytest.mark.parametrize("name", ["candidate", "earlier", "fixed"])
def test_a_run_that_the_user_made_within_another_stays(name):
    make("old")
    make("mine", "console.log", out=OUT / name)
    mine = contents(OUT / name)
    make("failed", failures=[{"cell": "a", "error": "b"}])
    make("new")
    assert contents(OUT / name) == mine


@pytest.mark.parametrize("step", ["evaluate", "apply_gates", "html_of"])
def test_an_interrupt_leaves_the_earlier_run_as_it_was(earlier, monkeypatch, step):
    def interrupt(*_, **__):
        raise KeyboardInterrupt

    monkeypatch.setattr(scoring, step, interrupt)
    assert (command(["score", "pale", "--out", "out"]), contents(OUT)) == (130, earlier)
    assert (command(["score", "pale", "--out", "first"]), runfolder.is_run(Path("first"))) == (130, True)


def test_an_unmeasured_run_takes_the_place_and_keeps_the_earlier_one(earlier, capsys):
    Image.new("RGB", (320, 480), "white").save("blank.png")
    for _ in range(2):
        assert command(["score", "good/home.png", "blank.png", "--out", "out"]) == 3
        assert f"The earlier run is kept in {OUT / 'earlier'}." in capsys.readouterr().err
    stored = json.loads((OUT / "reward.json").read_text())
    assert (stored["reward"], len(stored["cells"]), contents(OUT / "earlier")) == (None, 1, earlier)
    assert uxgauge.score(OUT / "earlier", out=OUT).gate.passed
    assert contents(OUT).keys() == earlier.keys()
    before = contents(OUT)
    assert command(["score", "blank.png", "--baseline", "out", "--out", "out"]) == 3
    assert contents(OUT, "candidate/") == before


def test_a_failure_before_any_cell_leaves_no_stale_reward(earlier):
    (OUT / "notes.txt").write_text("mine")
    for _ in range(2):
        with pytest.raises(MeasureError, match=r"No browser\.\nThe earlier run is kept in"), claimed_draft(OUT):
            raise MeasureError("No browser.")
    assert (contents(OUT, "earlier/"), contents(OUT / "earlier")) == ({"notes.txt": b"mine"}, earlier)
    make("new")
    assert all_files(OUT) == ["manifest.json", "notes.txt"]


@pytest.mark.parametrize("failures", [(), [{"cell": "a", "error": "b"}]])
def test_a_kill_at_any_rename_leaves_the_earlier_run_whole(tmp_path, monkeypatch, failures):
    make("old", "console.log", "screenshots/a.png", "fixes.patch")
    RunFolder(OUT).write("views", b"mine")
    before, kills, rename = contents(OUT), [], Path.rename

    def watched(path, target):
        kills.append(shutil.copytree(OUT, tmp_path / f"killed-{len(kills)}"))
        if target == OUT / "manifest.json" and path.parent.name == "run":
            raise KeyboardInterrupt  # so that the renames which undo the others are watched too
        return rename(path, target)

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(Path, "rename", watched)
        make("new", "console.log", "screenshots/a.png", "views/b.png", failures=failures)
    assert (contents(OUT), len(kills) > 15) == (before, True)
    for killed in kills:
        assert contents(RunFolder.open(shutil.copytree(killed, f"{killed}-read")).root, runfolder.STAGING) == before
        with pytest.raises(KeyboardInterrupt), claimed_draft(killed):
            raise KeyboardInterrupt
        assert contents(killed) == before


@pytest.mark.parametrize("line", ['["../taken", "console.log"]', '["taken", "../mine"]', "[1]", "no"])
def test_a_journal_moves_nothing_outside_its_folder(line):
    make("old", "console.log")
    Path("mine").write_text("mine")
    (OUT / transaction.JOURNAL).write_text(f"{line}\n")
    with pytest.raises(InputError, match="is damaged"):
        RunFolder.open(OUT)
    assert (Path("mine").exists(), (OUT / "console.log").exists()) == (True, True)


@pytest.mark.parametrize(
    "arguments",
    [
        ["report", "out", "--out", "out/reward.json"],
        ["report", "base.json", "--format", "sarif", "--out", "base.json"],
        ["compare", "base.json", "out", "--out", "base.json"],
        ["compare", "base.json", "base.json", "--out", "out/manifest.json"],
    ],
)
def test_a_document_does_not_overwrite_a_run(earlier, arguments):
    shutil.copy(OUT / "reward.json", "base.json")
    assert (command(arguments), contents(OUT), Path("base.json").read_bytes()) == (2, earlier, earlier["reward.json"])
    assert command(["report", "out", "--out", "out/report.html"]) == 0


def test_the_files_of_other_tools_are_not_overwritten():
    theirs = ["harness/findings.jsonl", "harness/report.html", "uxgauge.schema.json"]
    for name in (*theirs, "harness/console.log"):
        RunFolder(Path()).write(name, b"theirs")
    for _ in range(2):
        Path("uxgauge.toml").unlink(missing_ok=True)
        assert [command(each) for each in (["check", "harness"], ["report", "harness"], ["init"])] == [0, 0, 0]
    assert [path.read_bytes() for path in Path().rglob("*.kept*")] == [b"theirs"] * len(theirs)


def test_a_batch_keeps_the_lines_of_other_batches(earlier):
    def lines(name):
        return Path("results", name).read_text()

    run_batch("good", out="results", jobs=1)
    good = lines("results.jsonl")
    run_batch("pale", out="results", jobs=1)
    pale = lines("results.jsonl")
    assert lines("superseded.jsonl") == good != pale
    assert run_batch("good", out="results", jobs=1).resumed == 1
    assert (lines("results.jsonl"), lines("superseded.jsonl")) == (good, pale)


@pytest.mark.parametrize("end", ["", "\n"])
def test_a_batch_leaves_a_data_set_alone(earlier, end):
    Path("results.jsonl").write_text(text := '{"input": "2 + 2", "output": "4"}' + end)
    with pytest.raises(InputError, match="not from an earlier batch"):
        run_batch("good", out=".")
    assert Path("results.jsonl").read_text() == text
