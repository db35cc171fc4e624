"""Screenshots in the folders that fastlane, snapshot tests and Xcode leave."""

import json
from pathlib import Path

import pytest

import uxgauge
from drawn import phone, png
from releases import RELEASE_0_1
from uxgauge import InputError
from uxgauge.cli.app import run as command
from uxgauge.readers.shot_folders import find_shots

UUID = "3786C799-8298-4259-8A6D-177E8352B813"


def lay_out(root, *paths, data=b""):
    for path in paths:
        (root / path).parent.mkdir(parents=True, exist_ok=True)
        (root / path).write_bytes(data)
    return root


def names(*inputs, **options):
    found = (each.name for each in find_shots(inputs, **options))
    return ["|".join(filter(None, (each.scenario, each.device, each.theme))) for each in found]


@pytest.mark.parametrize(
    ("path", "name"),
    [
        ("screenshots/en-US/iPhone 16 Plus-MainScreen.png", "MainScreen (en-US)|iPhone 16 Plus"),
        (
            "darkmode/zh-Hans/iPhone SE (3rd generation)-Bill List.PNG",
            "Bill List (zh-Hans)|iPhone SE (3rd generation)|dark",
        ),
        ("ja/iPad Pro (12.9-inch) (6th generation)-01-home.png", "01-home (ja)|iPad Pro (12.9-inch) (6th generation)"),
        ("de-DE/iPad Pro 13-inch (M4)-Home-dark_framed.png", "Home (de-DE)|iPad Pro 13-inch (M4)|dark"),
        ("Dark/en-GB/iPhone 16-Traffic Light.png", "Traffic Light (en-GB)|iPhone 16|dark"),
        ("en-GB/iPhone 16-Dark Sky.png", "Dark Sky (en-GB)|iPhone 16"),
        ("__Snapshots__/SendTests/testDefault.1.png", "SendTests.testDefault.1"),
        (
            "__Snapshots__/HomeTests/testHome.iPhone-13-mini-dark-pt_BR.png",
            "HomeTests.testHome (pt-BR)|iPhone 13 mini|dark",
        ),
        ("__Snapshots__/HomeTests/testHomeDarkMode.de.png", "HomeTests.testHome (de)|dark"),
        ("__Snapshots__/HomeTests/testHighlight.iPhone-3.png", "HomeTests.testHighlight.iPhone-3"),
        (f"iPhone 15 (18.2)/fr.lproj/Basket_0_{UUID}.png", "Basket (fr)|iPhone 15"),
        ("metadata/android/en-US/images/phoneScreenshots/home_1690000000123.png", "android.home (en-US)"),
        ("en-US/APP_IPAD_PRO_3GEN_129-Home.png", "Home (en-US)"),
        ("onboarding/step-1.png", "onboarding.step-1"),
        ("settings-dark.png", "settings-dark"),
    ],
)
def test_a_path_names_the_screen_the_locale_the_device_and_the_theme(tmp_path, path, name):
    assert names(lay_out(tmp_path, path)) == [name]


def test_a_name_gives_apples_text_size(tmp_path):
    (found,) = find_shots([lay_out(tmp_path, "__Snapshots__/A/testRow.accessibilityExtraExtraLarge.png")])
    assert (found.name.scenario, found.name.content_size) == ("A.testRow", "accessibility-extra-extra-large")


@pytest.mark.parametrize("path", ["shots/dark/de-DE/iPhone 16-Home.png", "shots/__Snapshots__/HomeTests/testA.1.png"])
def test_a_tools_file_has_one_name_whichever_folder_is_given(tmp_path, path):
    file = lay_out(tmp_path, path) / path
    assert len({names(given)[0] for given in (file, *file.parents[:3])}) == 1


def test_subfolders_are_read_on_request_and_a_note_says_so(tmp_path):
    lay_out(tmp_path, "home.png", "more/list.png", ".git/a.png", "App.xcassets/b.imageset/b.png", "Pods/c.png")
    assert "--recursive" in find_shots([tmp_path])[0].note
    assert (names(tmp_path), names(tmp_path, recursive=True)) == (["home"], ["home", "more.list"])


def test_what_frameit_adds_is_left_out(tmp_path):
    own = ("Framefile.json", "background.jpg", "it/iPhone 16-A.png", "it/iPhone 16-A_framed.png")
    assert [each.image.name for each in find_shots([lay_out(tmp_path, *own)])] == ["iPhone 16-A.png"]


def test_files_of_one_name_are_told_apart_by_their_folders(tmp_path):
    lay_out(tmp_path, "en/home.png", "de/home.png")
    assert names(tmp_path / "en", tmp_path / "de/home.png") == ["home (en)", "home (de)"]


def test_xcodes_bundle_is_refused_with_the_way_to_export_it(tmp_path):
    with pytest.raises(InputError, match="xcresulttool export attachments"):
        find_shots([lay_out(tmp_path, "Tests.xcresult/Data/data.0") / "Tests.xcresult"])


@pytest.fixture(scope="module")
def pale():
    return png(phone(ink="#bbbbbb", scale=3, lines=["Two arrive on Thursday morning"])[0])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_an_export_of_attachments_is_named_by_its_manifest(tmp_path, pale, encoding):
    attachment = {
        "exportedFileName": f"{UUID}.png",
        "suggestedHumanReadableName": f"Basket_0_{UUID}.png",
        "deviceName": "Clone 2 of iPhone 17 Pro",
        "configurationName": "Dark",
    }
    log = {"exportedFileName": "../log.txt", "suggestedHumanReadableName": "log.txt"}
    manifest = json.dumps([{"testIdentifier": "ShopTests/testBuy()", "attachments": [log, attachment]}])
    export = lay_out(tmp_path / "export", f"{UUID}.png", data=pale)
    (export / "manifest.json").write_text(manifest, encoding=encoding)
    (cell,) = uxgauge.score(export, out=tmp_path / "run").report.cells
    assert cell.id == "iPhone 17 Pro/ShopTests.testBuy.Basket/default/dark"


def test_screens_share_no_defect_and_pair_across_runs_locales_and_releases(tmp_path, pale):
    files = [f"{locale}/iPhone 17-{screen}.png" for locale in ("en-US", "de-DE") for screen in ("Home", "List")]
    shots = lay_out(tmp_path / "shots", "logo.txt", *files, data=pale)
    assert command(["score", str(shots), "--recursive", "--out", str(tmp_path / "all")]) == 0
    whole = json.loads((tmp_path / "all" / "reward.json").read_text())
    assert len(whole["cells"]) == 4
    assert {len(each["cells"]) for each in whole["defects"]} == {1}

    english = uxgauge.score(shots / "en-US", out=tmp_path / "en")
    assert {each.id for each in english.report.defects} < {each["id"] for each in whole["defects"]}
    german = uxgauge.score(shots / "de-DE", baseline=english.folder, out=tmp_path / "de")
    assert (german.gate.passed, len(german.comparison.cells)) == (True, 2)
    held = uxgauge.score(tmp_path / "all", reference=english.folder).report
    assert [cell.notes for cell in held.cells] == [()] * 4

    released = uxgauge.compare(RELEASE_0_1 / "reward-of-screenshots.json", english.folder)
    assert [each.base_id.split("/")[1] for each in released.cells] == ["iPhone 17-Home", "iPhone 17-List"]
    rows = [{"shot": str(shots / file), "scenario": Path(file).stem} for file in files[:2]]
    (tmp_path / "old.json").write_text(json.dumps(rows))  # the first release's names
    old = uxgauge.score(matrix=tmp_path / "old.json", out=tmp_path / "old")
    comparison = uxgauge.compare(old.folder, english.folder)
    assert (comparison.passed, len(comparison.cells), comparison.defects.new) == (True, 2, ())
