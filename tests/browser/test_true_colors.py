"""Text is measured as it looks when the user has scrolled to it, and the pixels outrank the computed styles."""

import json
from io import BytesIO

import pytest
from PIL import Image

from audits import HEAD, audit, cell_of, defects_of, ids_with, result_of
from uxgauge.capture.web.browser.protocol.tab import Tab

GAP = '<div style="height: 900px"></div>'
REVEALS = f"""<style>
  @keyframes appear {{ from {{ opacity: 0.1 }} to {{ opacity: 1 }} }}
  @keyframes leave {{ to {{ opacity: 0 }} }}
  .view {{ opacity: 0; animation: appear linear both; animation-timeline: view(); animation-range: entry 0% cover 30% }}
  @keyframes darken {{ from {{ color: #eee }} }} @keyframes slide {{ from {{ translate: -120% }} }}
  .slow {{ animation: linear both; animation-timeline: view() }}
  .colored:not(.on) {{ color: transparent !important }} .filled:not(.on) p {{ display: none }}
  .root {{ animation: appear linear both; animation-timeline: scroll() }}
  #ok-leaves {{ animation: leave linear both; animation-timeline: scroll(); animation-range: 0 200px }}
  .toggled {{ opacity: 0; translate: 0 20px; transition: 0.4s 0.2s }} .toggled.on {{ opacity: 1; translate: none }}
</style>
<h1 id="ok-leaves">Fades as the page scrolls</h1>
<p id="ok-entering" class="view" style="position: absolute; top: 620px">Half revealed at the screen's edge</p>{GAP}
<p id="ok-view" class="view">Dark once revealed</p><p id="bad-view" class="view" style="color: #ccc">Pale at best</p>
<p id="ok-darkens" class="slow" style="animation-name: darken">Dark at the top of the screen</p>
<p id="bad-slides" class="slow" style="animation-name: slide; color: #ccc">Pale</p>
<p id="ok-root" class="root">Dark at the page's end</p>{GAP}
<div class="toggled"><p id="bad-observed" style="color: #ccc">Pale in sight</p><p id="ok-observed">Dark</p></div>
<p id="ok-colored" class="colored">Transparent out of sight</p>
<div class="filled" style="height: 60px"><p id="bad-displayed" style="color: #ccc">Displayed in sight</p></div>{GAP}
<p id="bad-scripted" style="color: #ccc; opacity: 0">Revealed by a scroll handler</p>
<p id="bad-animated" style="color: #ccc; opacity: 0">Faded in and out by a script</p>
<p id="ok-tooltip" style="color: #ccc; opacity: 0">Never revealed</p>{GAP}
<script>
  const scripted = document.getElementById("bad-scripted");
  for (const box of document.querySelectorAll(".toggled, .colored, .filled"))
    new IntersectionObserver(([entry]) => box.classList.toggle("on", entry.isIntersecting)).observe(box);
  new IntersectionObserver(([{{ target, isIntersecting }}]) =>
    target.animate([{{ opacity: +isIntersecting }}], {{ duration: 300, fill: "forwards" }}),
  ).observe(document.getElementById("bad-animated"));
  onscroll = () => (scripted.style.opacity = +(scripted.getBoundingClientRect().top < innerHeight));
</script>"""
SLIDE = '<section style="height: 130vh; scroll-snap-align: start; background: linear-gradient(#fff, #eef)">'
PAGES = {
    "reveals": REVEALS,
    "snapping": f"""<html style="scroll-snap-type: y mandatory"><h1>Slides</h1>
        <header style="position: sticky; top: 0; height: 50px; background: #fff">Shop</header>
        {SLIDE}One</section>{SLIDE}<p id="bad-snapped" style="color: #ddd">Faint</p></section>{SLIDE}Three</section>""",
    "recolored": """<p id="ok-darkened" style="color: #aaa; filter: brightness(0.3)">Darkened <span>by a filter</span>
        <p id="bad-plain" style="color: #aaa">Pale, as declared 🎉</p>
        <div style="filter: invert(1); font-size: 12px"><p id="ok-inverted" style="color: #8f8f8f">Grey, inverted</p>
        <p id="bad-inverted" style="color: #808080">Too pale once inverted</p></div>
        <div style="position: relative; z-index: 0"><p id="ok-canvas" style="color: #eee">Over a dark canvas</p>
        <canvas id="c" style="position: absolute; inset: 0; width: 100%; height: 100%; z-index: -1"></canvas></div>
        <script>c.getContext("2d").fillRect(0, 0, 300, 150)</script>""",
    "blended": """<body style="background: #fff"><p id="ok-blended" style="color: #222">Light on black</p>
        <p id="bad-blended" style="color: #ddd">Dark on black</p>
        <div style="position: fixed; inset: 0; pointer-events: none; backdrop-filter: invert(1)"></div>""",
    "panned": f"""<h1 style="width: 900px">Too wide for the phone</h1>
        <div style="background: linear-gradient(#fff, #eef)">
        {GAP}<p id="ok-panned">Dark</p>{GAP}<p id="bad-panned" style="color: #ccc">Pale</p></div>""",
    "sideways": """<h1>Cards</h1><div tabindex="0" style="overflow: auto; white-space: nowrap">
        <p style="margin-left: 900px; width: 200px; background: linear-gradient(#fff, #eee)">Far aside</p></div>""",
}


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    folder = tmp_path_factory.mktemp("colors")
    for name, page in PAGES.items():
        (folder / f"{name}.html").write_text(f'{HEAD}<meta charset="utf-8">{page}', encoding="utf-8")
    run = audit(*(folder / f"{name}.html" for name in PAGES), out=folder / "run")
    assert not run.report.errors
    return run


@pytest.mark.parametrize(
    ("page", "pale"),
    [
        ("reveals", {"bad-view", "bad-slides", "bad-observed", "bad-displayed", "bad-scripted", "bad-animated"}),
        ("snapping", {"bad-snapped"}),
        ("recolored", {"bad-plain", "bad-inverted"}),
        ("blended", {"bad-blended"}),
        ("panned", {"bad-panned"}),
    ],
)
def test_exactly_the_pale_texts_are_found(run, page, pale):
    cell = cell_of(run, page)
    assert ids_with(cell, "low-contrast", "invisible-text") == pale
    assert result_of(cell, "contrast").evidence["undecided"] == 0
    assert cell.notes == ()


def test_axe_nodes_whose_pixels_pass_are_kept_apart_with_the_reason(run):
    (path,) = (run.folder / "ax-snapshots").glob("axe-recolored_*")
    report = json.loads(path.read_text(encoding="utf-8"))
    (failing,) = [result["nodes"] for result in report["violations"] if result["id"] == "color-contrast"]
    reasons = {node["target"][0]: node["reason"] for node in report["overruled"][0]["nodes"]}
    assert {node["target"][0] for node in failing} == {"#bad-plain", "#bad-inverted"}
    assert reasons.keys() == {"#ok-darkened", "span", "#ok-inverted"}
    assert reasons["#ok-darkened"] == "The rendered pixels pass: 12.63:1, #333333 on #ffffff."
    assert ids_with(cell_of(run, "recolored"), "axe-color-contrast") == set(), "low-contrast has them"


def test_text_that_stays_undecided_is_noted(run):
    cell = cell_of(run, "sideways")
    assert result_of(cell, "contrast").evidence["undecided"] == 1
    assert "The contrast of 1 text is undecided" in " ".join(cell.notes)


@pytest.mark.parametrize("blank", [{1}, {2}, {1, 2}], ids=["with text", "without text", "both"])
def test_a_view_that_was_not_yet_painted_is_taken_again(site, tmp_path, monkeypatch, blank):
    real, scrolled = Tab.quick_screenshot, []

    async def sometimes_white(tab, *scale):
        box, png = await real(tab, *scale)
        scrolled.extend([box] if box.y else [])
        if box.y and len(scrolled) in blank:
            Image.new("RGB", Image.open(BytesIO(png)).size, "white").save(white := BytesIO(), "PNG")
            png = white.getvalue()
        return box, png

    monkeypatch.setattr(Tab, "quick_screenshot", sometimes_white)
    avatar = "width: 32px; line-height: 32px; text-align: center; border-radius: 50%; color: #fff; background: #a21"
    site["/"] = f'{HEAD}<h1>Team</h1>{GAP}<p style="{avatar}">AB</p>'
    cell = audit(site.url(), out=tmp_path).report.cells[0]
    assert not defects_of(cell, "low-contrast", "invisible-text")
    assert result_of(cell, "contrast").evidence["from_pixels"] == 2
