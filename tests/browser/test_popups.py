"""What is closed is not judged, what is open and cut is, and a page behind a modal menu is left alone."""

import pytest

from audits import HEAD, PAGES, audit, cell_of, defects_of, ids_in, ids_with

MODAL_MENU = """<body style="overflow: hidden; pointer-events: none; font: 1rem/1.5 sans-serif">
<main aria-hidden="true"><h1>Orders</h1><button style="height: 48px">Actions</button>
<p><a href="#a">Track the parcel</a></p><p style="margin-top: 900px">Far below</p></main>
<div style="position: fixed; top: 130px; left: 8px; pointer-events: auto">
<div role="menu" aria-label="Actions" style="background: #fff; border: 1px solid">
<div id="pale" role="menuitem" tabindex="-1" style="padding: 12px; color: #bbb">Download</div>
<div role="menuitem" tabindex="-1" style="padding: 12px">Delete</div></div></div>"""
GUARD = '<span tabindex="0" style="position: absolute; width: 1px; height: 1px"></span>'
WIDE_DIALOG = f"""<body style="overflow: hidden; font: 1rem/1.5 sans-serif"><main><h1>Orders</h1></main>
<div style="position: fixed; inset: 0; display: flex; justify-content: center; align-items: center; background: #0008">
<div role="dialog" aria-label="Order" style="flex: none; width: 500px; background: #fff; transform: scale(1)">
{GUARD}<h2 id="cut">Add an order</h2><p style="text-align: center">It leaves today.</p>{GUARD}</div></div>"""


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    folder = tmp_path_factory.mktemp("popups")
    (folder / "modal.html").write_text(HEAD + MODAL_MENU, encoding="utf-8")
    (folder / "wide.html").write_text(HEAD + WIDE_DIALOG, encoding="utf-8")
    pages = PAGES / "popups.html", folder / "modal.html", folder / "wide.html"
    return audit(*pages, out=folder / "run", devices=["iPhone 17"], keyboard=False)


def scenario(run, name):
    return cell_of(run, next(each.scenario for each in run.report.cells if name in each.scenario.split("/")[-1]))


@pytest.mark.parametrize(
    ("rules", "prefix"),
    [
        (["clipped-text"], "clipped"),
        (["truncated-text"], "truncated"),
        (["overlap"], "overlap"),
        (["broken-words"], "squeezed"),
        (["under-chrome", "off-screen", "small-target", "invisible-text"], "none"),
    ],
)
def test_what_is_closed_is_told_from_what_is_cut(run, rules, prefix):
    assert ids_with(scenario(run, "popups"), *rules) == ids_in("popups", prefix)


def test_only_a_modal_menu_itself_is_judged(run):
    found = {(each.rule, each.locator) for each in defects_of(scenario(run, "modal")) if each.level != "advice"}
    assert found == {("low-contrast", "#pale")}


def test_a_dialog_whose_focus_guards_lie_past_the_screen_is_no_carousel(run):
    assert [(each.locator, each.level) for each in defects_of(scenario(run, "wide"), "clipped-text")] == [
        ("#cut", "broken")
    ]
