"""Accepting a change: the waivers that failures give, and the project's settings."""

import tomllib

import pytest
from msgspec.structs import replace

from uxgauge import InputError, Reward
from uxgauge.comparison.waivers import WaiverWriter, with_waivers
from uxgauge.config.load import project_settings
from uxgauge.model.scores import Defect, Waiver

WAIVER = '[[waive]]\nrule = "overlap"\nreason = "Known"\n'


@pytest.fixture
def config(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path / "uxgauge.toml"


def report_with(*locators):
    defects = (Defect(id=str(at), rule="overlap", locator=each, message="", fix="") for at, each in enumerate(locators))
    return replace(Reward.empty(()), defects=tuple(defects))


@pytest.mark.parametrize(
    "locator",
    [
        'Button "Say \\"hi\\""',
        "a\nb\r\t\x00\x7f\x1b[31m",
        "/${HOME}/$${X}.js",
        "'''```\"\"\"",
        "😀 \u202e \ud83d",
        "*",
        "",
    ],
)
def test_a_written_waiver_matches_its_defect_whatever_the_page_says(config, locator):
    report = report_with(locator, "p.other")
    for chosen in (report.defects[:1], report.defects):
        written = WaiverWriter(report).of_defects(chosen)
        assert all(each.isprintable() for each in written.split("\n")) and "`" not in written
        config.write_text(written, encoding="utf-8")
        waived = with_waivers(report, project_settings().waivers, {})
        assert all(each.waived for each in waived.defects[: len(chosen)])
        assert len(tomllib.loads(written)["waive"]) == 1


@pytest.mark.parametrize(
    ("selector", "expected"),
    [(".card", [True, True, False, False]), ("div.card", [True, True, False, False]), ("#main", [False] * 3 + [True])],
)
def test_a_selector_that_no_browser_matched_goes_by_the_locator(selector, expected):
    report = report_with("div.card", "div.card > p", "div.card-title", "#main a")
    waived = with_waivers(report, [Waiver(rule="overlap", locator=selector, reason="Known")], {})
    assert [bool(each.waived) for each in waived.defects] == expected


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_the_rest_of_the_config_is_not_needed_for_its_waivers(config, encoding):
    config.write_text(f'[app]\nurl = "${{NOT_SET}}"\n{WAIVER}', encoding=encoding, newline="\r\n")
    assert project_settings().notes == ("Applied 1 waiver from ./uxgauge.toml.",)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (WAIVER.replace("waive", "waiver"), "Did you mean 'waive'"),
        ("[[waive]", "not valid TOML"),
        (f"{WAIVER}locator = []", "locator"),
    ],
)
def test_a_faulty_file_is_refused_and_not_passed_over(config, text, said):
    config.write_text(text, encoding="utf-8")
    with pytest.raises(InputError, match=f"uxgauge.toml.*{said}"):
        project_settings()
