"""No defect and no repair rests on a file that --offline blocked, and to name such a file hides no fault."""

import pytest

import uxgauge
from audits import HEAD, audit, cell_of, defects_of, ids_with

CDN = "https://cdn.invalid"
STYLE = """<style>body { font: 16px/1.5 sans-serif; margin: 16px; color: #222 } button { font: inherit }
.tool { display: inline-flex; align-items: center; justify-content: center; width: 48px; height: 48px; overflow: hidden;
  border: 0; background: none; color: #888 }
.pale { color: #aaa } .cut { width: 120px; overflow: hidden; white-space: nowrap }</style>"""
TEXT = "<h1>Orders</h1><p>These are the orders that your customers placed during the last seven days.</p>"
NAMES = ("shopping_cart", "notifications_active", "account_circle")
TOOLS = "".join(f"<button class=tool aria-label=Open{n}><span class=material-icons>{n}</span></button>" for n in NAMES)
ROW = (
    "<p style='white-space: nowrap'>" + "<span class=material-icons>settings_input_component</span>" * 4 + " Ports</p>"
)
ICON_SHEET = "<link rel=stylesheet href='https://fonts.invalid/icon?family=Material+Icons'>"
FONT_SHEET = "<link rel=stylesheet href='https://fonts.invalid/css2?family=Oswald'>"
FAULTS = (
    "<p id=pale class=pale>Prices include tax.</p><p id=cut class=cut>This sentence is far too long for its box</p>"
)
GRID = "<div class=container><div class=row><a class='col-md-6 btn btn-primary' href=#a>Go</a></div></div>"
SOUND = {
    "sheet": ICON_SHEET + TOOLS + ROW,
    "face": f"""<style>@font-face {{ font-family: "Material Icons"; src: url({CDN}/a.woff2) }}
        .material-icons, .more::after {{ font: 24px/1 "Material Icons" }} .more {{ white-space: nowrap }}
        .more::after {{ content: "keyboard_double_arrow_down_and_further_down_still" }}</style>
        {TOOLS}{ROW}<p class=more>More</p>""",
    "script": f"""<script src={CDN}/feather.min.js></script>
        <a href=#a aria-label=Home style="display: inline-block; padding: 10px"><i data-feather=home></i></a>""",
    "font": FONT_SHEET
    + """<p style="font: 20px Oswald, monospace; width: 198px; overflow: hidden; white-space: nowrap">
        Orders of the week</p>
        <p style="font: 20px Oswald, monospace; white-space: nowrap">All the orders of this long week</p>""",
    "photo": f"""<div style="background: linear-gradient(#0002, #0002), url({CDN}/a.jpg); color: #fff; padding: 40px">
        <h2>Summer sale</h2></div><div style="position: relative"><img src={CDN}/b.jpg alt="" style="width: 100%">
        <p style="position: absolute; top: 0; color: #fff">New this week</p></div>
        <p style="margin-top: 80px">End</p>""",
    "widget": f"""<link rel=stylesheet href={CDN}/swiper-bundle.min.css><div class=swiper><div class=swiper-slide
        style="width: 900px; color: #fff">Slide</div></div>""",
}
FAULTY = {
    "tracker": f"<script src={CDN}/analytics.js></script>",
    "google": FONT_SHEET + "<style>p { font-family: Oswald, sans-serif }</style>",
    "icons": ICON_SHEET + TOOLS,
    "unused": f"<link rel=stylesheet href={CDN}/bootstrap.min.css><script src={CDN}/tailwindcss></script>",
    "texture": f"<style>body {{ background: #fff url({CDN}/paper.png) }}</style>",
}


def written(folder, name, body):
    (path := folder / f"{name}.html").write_text(f"{HEAD}{STYLE}<main>{TEXT}{body}</main>")
    return path


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    folder = tmp_path_factory.mktemp("blocked")
    pages = SOUND | {name: body + FAULTS for name, body in FAULTY.items()}
    pages["forgotten"] = FAULTY["tracker"] + FONT_SHEET + "<p id=icon><span class=material-icons>home</span></p>"
    targets = [written(folder, *each) for each in pages.items()]
    return audit(*targets, out=folder / "run", offline=True, keyboard=False, widths="320-480")


@pytest.mark.parametrize("name", SOUND)
def test_a_sound_page_has_no_fault(run, name):
    assert [each.message for each in defects_of(cell_of(run, name)) if each.level != "advice"] == []


@pytest.mark.parametrize("name", FAULTY)
def test_true_faults_stay(run, name):
    cell = cell_of(run, name)
    assert (ids_with(cell, "low-contrast"), ids_with(cell, "clipped-text")) == ({"pale"}, {"cut"})


def test_no_tracker_and_no_text_font_excuses_a_missing_icon_font(run):
    assert ids_with(cell_of(run, "forgotten"), "broken-font") == {"icon"}


def test_axe_finds_only_the_true_fault(run):
    assert [each.locator for each in run.report.findings] == ["#pale"]


@pytest.mark.parametrize(
    "body",
    [
        f"<link rel=stylesheet href={CDN}/bootstrap.min.css>{GRID}",
        f"<script src={CDN}/tailwindcss></script><p class='flex p-4 bg-black text-white'>Sale</p>",
        f"<style>@import url({CDN}/a1b2.css);</style>" + "<p class=teaser>News</p>" * 10,
    ],
    ids=["bootstrap", "tailwind", "own sheet"],
)
def test_a_page_whose_layout_was_blocked_is_not_measured(tmp_path, body):
    report = audit(written(tmp_path, "index", body), out=tmp_path / "run", offline=True).report
    assert (report.reward, report.defects) == (None, ())
    assert f"layout rests on {CDN}/" in report.errors[0].error


def test_fix_leaves_a_page_with_a_blocked_icon_font_alone(tmp_path):
    page = written(tmp_path, "index", SOUND["sheet"])
    run = uxgauge.fix(page, out=tmp_path / "run", devices=["iPhone SE"], perf=False, offline=True)
    assert (run.fixes.fixes, (run.folder / "fixes.patch").read_text()) == ((), "")
