"""Screenshots whose text is overprinted, cut or gone, alone and against their originals."""

import json
from pathlib import Path

import pytest
from PIL import Image, ImageDraw, ImageFont

import uxgauge
from drawn import LINES, phone, saved
from samples import sample

SCALE, ROW = 3, 250
"""The middle of the second line of the drawn screen, in points."""


def painted_over(image, left, top, right, bottom):
    ImageDraw.Draw(image).rectangle([side * SCALE for side in (left, top, right, bottom)], "#ffffff")
    return image


def overprinted(image):
    font = ImageFont.load_default(17 * SCALE)
    ImageDraw.Draw(image).text((40 * SCALE, (ROW + 3) * SCALE), LINES[3], "#222222", font, "lm")
    return image


@pytest.fixture
def compared(tmp_path):
    def compared(original, copy, suffix=".png", **options):
        base = uxgauge.score(saved(tmp_path / "home.png", original), out=tmp_path / "base")
        candidate = uxgauge.score(saved(tmp_path / f"home{suffix}", copy, **options), out=tmp_path / "candidate")
        return uxgauge.compare(base.folder, candidate.folder)

    return compared


@pytest.mark.parametrize(
    ("damage", "rule"),
    [
        (overprinted, "overlap"),
        (lambda image: painted_over(image, 170, ROW - 12, 402, ROW + 12), "clipped-text"),
        (lambda image: painted_over(image, 0, ROW + 1, 402, ROW + 12), "clipped-text"),
        (lambda image: painted_over(image, 0, ROW - 12, 402, ROW), "clipped-text"),
        (lambda image: painted_over(image, 0, ROW - 12, 402, ROW + 12), "lost-content"),
    ],
    ids=["overprinted", "cut at its side", "cut from below", "cut from above", "erased"],
)
@pytest.mark.parametrize("suffix", [".png", ".jpg"])
def test_a_damaged_line_fails_the_gate(compared, damage, rule, suffix):
    comparison = compared(phone()[0], damage(phone()[0]), suffix)
    found = [each for each in comparison.defects.new + comparison.lost_content if each.level != "advice"]
    assert not comparison.passed
    assert {each.rule for each in found} == {rule}
    assert all(abs(each.box.centre[1] - ROW) < 12 for each in found)


def test_the_last_row_of_a_list_may_go_but_not_be_sliced(compared):
    last = ROW + 4 * 56
    assert compared(phone()[0], phone(lines=LINES[:-1])[0]).lost_content == ()
    sliced = compared(phone()[0], painted_over(phone()[0], 0, last + 1, 402, last + 12))
    assert [each.rule for each in sliced.defects.new if each.level == "broken"] == ["clipped-text"]


@pytest.mark.parametrize(
    "other",
    [{"lines": [LINES[0], "Three come on Friday at noon", *LINES[2:]]}, {"top": 190}, {"title": "Your post"}],
    ids=["reworded", "moved", "retitled"],
)
def test_a_sound_change_is_no_damage(compared, other):
    comparison = compared(phone()[0], phone(**other)[0])
    assert [each.rule for each in comparison.defects.new + comparison.lost_content if each.level != "advice"] == []


@pytest.mark.parametrize("name", ["light-settings-top.png", "dark-frameworks-1.png", "light-weather.png"])
def test_a_jpeg_of_a_real_screen_is_the_same_screen(compared, name):
    with Image.open(sample(f"ios-screenshots/{name}")) as image:
        comparison = compared(image.convert("RGB"), image.convert("RGB"), ".jpg", quality=90)
    assert (comparison.passed, abs(comparison.delta) <= 1) == (True, True)


@pytest.mark.parametrize(("suffix", "quality"), [(".jpg", 75), (".jpg", 90), (".webp", 80)])
@pytest.mark.parametrize("has_a_clock", [False, True])
def test_a_lossy_copy_is_unchanged_in_both_directions(compared, tmp_path, suffix, quality, has_a_clock):
    with Image.open(Path(__file__).parents[2] / "docs" / "report.png") as file:
        original, copy = file.convert("RGB"), file.convert("RGB")
    if has_a_clock:
        ImageDraw.Draw(copy).text((1240, 4), "9:41", "#222222")
    there = compared(original, copy, suffix, quality=quality)
    back = uxgauge.compare(tmp_path / "candidate" / "reward.json", tmp_path / "base" / "reward.json")
    assert [each.summary for each in (there, back) if each.verdict != "unchanged"] == []


@pytest.mark.parametrize(
    ("ink", "rules"), [("#727272", set()), ("#808080", {"low-contrast"}), ("#999999", {"low-contrast"})]
)
def test_a_lossy_copy_fails_only_for_a_real_fall_in_contrast(compared, ink, rules):
    original, copy = (phone(ink=each, background="#fffbe6")[0] for each in ("#727272", ink))
    comparison = compared(original, copy, ".jpg", quality=75)
    assert ({each.rule for each in comparison.failing}, comparison.passed) == (rules, not rules)


def test_a_reference_prices_a_line_that_a_screenshot_has_lost(tmp_path):
    whole = uxgauge.score(saved(tmp_path / "home.png", phone()[0]), out=tmp_path / "whole")
    saved(tmp_path / "home.png", painted_over(phone()[0], 0, ROW - 12, 402, ROW + 12))
    report = uxgauge.score(tmp_path / "home.png", out=tmp_path / "less", reference=whole.folder).report
    assert "lost-content" in {each.rule for each in report.defects}
    assert report.reward < whole.report.reward - 1


def test_a_known_fault_stays_known_when_segmentation_names_it_otherwise(tmp_path):
    base = uxgauge.score(saved(tmp_path / "home.png", phone(ink="#999999")[0]), out=tmp_path / "base")
    renamed = json.loads((base.folder / "reward.json").read_text(encoding="utf-8"))
    in_cell = [each for result in renamed["cells"][0]["categories"] for each in result["defects"]]
    assert in_cell
    for each in renamed["defects"] + in_cell:
        each |= {name: f"other {each[name]}" for name in ("id", "key", "locator", "cause")}
    (tmp_path / "reward.json").write_text(json.dumps(renamed), encoding="utf-8")
    comparison = uxgauge.compare(base.folder / "reward.json", tmp_path / "reward.json")
    assert (comparison.defects.new, comparison.passed) == ((), True)
