import json

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

import uxgauge
from drawn import phone, saved
from screens import SCORERS, article
from uxgauge import Context, Defect, GateResult
from uxgauge.cli.app import run as command
from uxgauge.comparison.verdict import compare_rewards
from uxgauge.model.comparison import DefectChanges, GateFailure
from uxgauge.model.scores import FAILED_REQUEST, FindingRef
from uxgauge.report.brief import as_json, brief_of
from uxgauge.reward.aggregate import Subject, aggregate
from uxgauge.testing import screen

PLAIN = replace(aggregate([Subject(Context.of(screen(article())), "shot.png")], list(SCORERS.values())), defects=())


def defect(name, level="advice", gain=1.0, **more):
    fields = {"id": name, "rule": name, "locator": name, "message": name, "fix": name, "cells": (name,)}
    return Defect(**fields | more, level=level, gain=gain)


def listed(result):
    return [each.id for each in result.defects]


def test_it_lists_by_level_then_gain_with_one_entry_a_cause():
    pale = [defect(name, "fault", rule="pale", cause="#aaa") for name in ("a", "b")]
    others = [
        defect("hint", gain=9, points=9),
        defect("trifle", gain=0.01, points=0.1),
        defect("cut", "broken", 0.1),
        defect("small", "fault"),
    ]
    result = brief_of(replace(PLAIN, defects=(*pale, *others, defect("old", "broken", waived="Known"))), GateResult())
    assert (listed(result), result.defects[1].elements) == (["cut", "a", "small", "hint"], 2)
    assert result.counts == {"cells": 1, "findings": 0, "broken": 1, "fault": 3, "advice": 2}
    assert "verdict" not in json.loads(as_json(result))


def test_against_a_baseline_it_lists_only_what_changed():
    known, new, worse = defect("known", "broken"), defect("new"), defect("worse", "fault")
    changes = DefectChanges(unchanged=(known,), new=(new,), worsened=(worse,))
    comparison = replace(compare_rewards(PLAIN, PLAIN), defects=changes)
    result = brief_of(replace(PLAIN, defects=(known, new, worse)), GateResult(), comparison)
    assert [(each.id, each.change) for each in result.defects] == [("worse", "worsened"), ("new", "new")]


@settings(max_examples=15)
@example("a", 2000)
@given(st.text('"\\\n\x00é漢😀a', min_size=1, max_size=4), st.integers(1, 2000))
def test_it_fits_and_has_a_defect_whatever_the_page(piece, times):
    words = piece * times
    defects = tuple(defect(f"{number}{words}") for number in range(50))
    finding = FindingRef(fingerprint="", severity="high", check="", check_id="", locator="", title=words)
    gate = GateResult(failures=(GateFailure("min", words),) * 9, errors=(words,) * 9)
    changes = {"defects": DefectChanges(new=defects), "findings": DefectChanges(new=(finding,) * 9)}
    comparison = replace(compare_rewards(PLAIN, PLAIN), notes=(words,) * 9, **changes)
    cells = (replace(PLAIN.cells[0], notes=tuple(f"{FAILED_REQUEST}{number}{words}" for number in range(9))),)
    report = replace(PLAIN, defects=defects, cells=cells)
    printed = as_json(brief_of(report, gate, comparison, words, held_back=1000)).encode()
    read = json.loads(printed)
    assert (len(printed) <= 4000, len(read["defects"]) + read["omitted"], read["omitted"] < 50) == (True, 50, True)


@pytest.mark.parametrize(
    ("arguments", "code", "verdict"),
    [
        (["score", "pale"], 0, None),
        (["score", "pale", "--min", "100", "--json"], 1, None),
        (["score", "pale.png", "--baseline", "good"], 1, "worse"),
        (["compare", "pale", "good"], 0, "better"),
    ],
)
def test_the_flag_prints_it_alone(tmp_path, monkeypatch, capsys, arguments, code, verdict):
    monkeypatch.chdir(tmp_path)
    for name, ink in (("good", "#222222"), ("pale", "#bbbbbb")):
        uxgauge.score(saved(tmp_path / f"{name}.png", phone(ink=ink, scale=1)[0]), out=name)
    assert command([*arguments, "--brief"]) == code
    read = json.loads(capsys.readouterr().out)
    assert (read.get("verdict"), read["passed"], 0 < read["reward"] < 100) == (verdict, not code, True)


@pytest.mark.parametrize("arguments", [["score", "run"], ["compare", "run", "run"]])
def test_it_counts_the_writes_that_were_held_back(tmp_path, monkeypatch, capsys, arguments):
    monkeypatch.chdir(tmp_path)
    manifest = uxgauge.score(saved(tmp_path / "a.png", phone(scale=1)[0]), out="run").folder / "manifest.json"
    manifest.write_text(json.dumps(json.loads(manifest.read_bytes()) | {"held_back": 3}), encoding="utf-8")
    command([*arguments, "--brief"])
    assert json.loads(capsys.readouterr().out)["counts"]["writes_held_back"] == 3
