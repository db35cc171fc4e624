import pytest

from uxgauge.config.targets import scenarios_for
from uxgauge.upgrade.scenarios import former_names


def names(*targets):
    return [each.name for each in scenarios_for([f"http://a.test/{target}" for target in targets])]


def test_a_query_tells_pages_apart_in_any_order():
    assert names("app?tab=a", "app?tab=b", "app") == ["app-tab-a", "app-tab-b", "app"]
    assert names("app?tab=b&page=2", "app?page=2&tab=a") == ["app-page-2-tab-b", "app-page-2-tab-a"]
    assert names("#/list?view=cards", "#/list?view=table") == ["list-view-cards", "list-view-table"]
    assert names("app?tab=a") == ["app"]


def test_a_name_holds_no_secret_and_outlives_a_new_one():
    assert names("?tab=a&token=letmein&s=9f8e7d6c5b", "?tab=b&token=other&s=9f8e7d6c5b") == [
        "index-tab-a",
        "index-tab-b",
    ]
    first, second = names("?share=9f8e7d6c5b4a", "?share=1a2b3c4d5e6f")
    assert (first != second, "9f8e7d" in first, names("?share=0", "?share=9f8e7d6c5b4a")[1]) == (True, False, first)


def test_long_names_differ_within_what_a_file_keeps_of_them():
    for ends in (("?tab=a", "?tab=b"), ("?key=1", "?key=2")):
        assert len({name[:60] for name in names(*("section/" * 9 + end for end in ends))}) == 2


def test_a_renamed_scenario_knows_its_name_in_the_first_release():
    scenarios = scenarios_for(["http://a.test/app?tab=b", "http://a.test/app?tab=a", "http://a.test/other"])
    assert former_names(scenarios) == {"app-tab-b": "app", "app-tab-a": "app-2"}


@pytest.mark.parametrize("as_url", [False, True])
@pytest.mark.parametrize(("end", "name"), [("#/settings", "c-1-settings"), ("?tab=a#top", "c-1"), ("", "c-1")])
def test_a_file_keeps_its_query_and_route(tmp_path, as_url, end, name):
    (file := tmp_path / "c#1.html").touch()
    (scenario,) = scenarios_for([(file.as_uri() if as_url else str(file)) + end])
    assert (scenario.source, scenario.path, scenario.name) == (file, end, name)
