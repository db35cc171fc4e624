"""What the reports make of results, without a browser. ``tests/browser/test_report.py`` clicks through the pages."""

import json
import re
import shutil
from pathlib import Path
from types import SimpleNamespace
from xml.etree import ElementTree

import msgspec
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace
from PIL import Image
from rich.console import Console

import uxgauge
from drawn import LINES, phone, png, saved
from screens import grey
from uxgauge import Box, CategoryScore, Defect, Findings, InputError
from uxgauge.api.reporting import shown_run
from uxgauge.api.repository import from_its_root
from uxgauge.api.results import Results
from uxgauge.cli.app import run as command
from uxgauge.model.comparison import GateFailure, GateResult
from uxgauge.model.element import Scroll
from uxgauge.model.evidence import Violation
from uxgauge.model.locations import SourceLocation
from uxgauge.model.scores import FAILED_REQUEST
from uxgauge.model.screen import View
from uxgauge.report import markdown, reasons, terminal
from uxgauge.report.brief import as_json, brief_of
from uxgauge.report.causes import by_cause
from uxgauge.report.html import album, page
from uxgauge.report.html.album import Album, Picture, Pictures
from uxgauge.report.html.comparison import ComparedCell
from uxgauge.report.html.diff.elements import Pairing
from uxgauge.report.html.diff.regions import Area, Region, changed_regions
from uxgauge.report.html.outlines import stacked
from uxgauge.report.html.panels import before_and_after
from uxgauge.report.html.quotes import said
from uxgauge.report.html.run import ShownRun
from uxgauge.report.html.screens import CellPictures, Spot
from uxgauge.reward.pricing import Curve, Part, Scorecard
from uxgauge.runfolder import RunFolder
from uxgauge.testing import button, score, screen, surface, text

STORED = Path(__file__).parents[1] / "data" / "run-1"
SETUP = {"device": "phone", "content_size": "default", "theme": "light"}
NO_FINDINGS = Findings(run_id="", evaluated_at="", items=(), applied=(), skipped={})


@pytest.fixture(scope="module")
def scored(tmp_path_factory):
    return uxgauge.score(STORED, out=tmp_path_factory.mktemp("scored") / "run")


def defect(rule, level="advice", **more):
    return Defect(
        **{"id": rule, "rule": rule, "level": level, "message": f"{rule} is there.", "fix": "Mend it."} | more
    )


def with_defects(report, *defects):
    """The report with only these defects, all of the first scorer in the first cell."""
    first = report.cells[0]
    own = tuple(replace(each, cells=(first.id,), scorer=first.categories[0].name) for each in defects)
    results = [replace(each, defects=() if at else own) for at, each in enumerate(first.categories)]
    return replace(report, defects=own, cells=(replace(first, categories=tuple(results)),), worst_cell=None)


def every_format(report, folder):
    """Each format's text, with the report stored in a copy of the run."""
    run = shutil.copytree(STORED, folder / "run")
    (run / "reward.json").write_bytes(msgspec.json.encode(replace(report, worst_cell=report.cells[0])))
    console = Console(width=300)
    with console.capture() as capture:
        console.print(terminal.summary(report, NO_FINDINGS))
    return {form: uxgauge.render(run, form) for form in ("html", "markdown", "sarif", "junit")} | {
        "text": capture.get()
    }


def test_fixes_are_listed_by_level_then_by_gain_in_every_format(scored, tmp_path):
    found = defect("tidy", gain=9.0), defect("pale", "fault", gain=2.0), defect("cut", "broken", gain=0.1)
    found += (defect("paler", "fault", gain=3.0), defect("pale", "fault", id="waived", waived="Brand"))
    assert [each.defects[0].rule for each in by_cause(found)] == ["cut", "paler", "pale", "tidy"]
    texts = every_format(with_defects(scored.report, *found), tmp_path)
    for form in ("html", "markdown", "junit", "text"):
        assert texts[form].index("cut is there") < texts[form].index("paler is") < texts[form].index("pale is")
        assert "1 broken" in texts[form]
    assert "Something is broken" in texts["html"]
    levels = {each["ruleId"]: each["level"] for each in json.loads(texts["sarif"])["runs"][0]["results"]}
    assert [levels[rule] for rule in ("cut", "pale", "tidy")] == ["error", "warning", "note"]
    assert any("1 broken" in each.get("message") for each in ElementTree.fromstring(texts["junit"]).iter("failure"))


def test_every_format_shows_the_weighted_mean_and_intact_where_something_is_broken(scored, tmp_path):
    figures = {"reward": 41.2, "weighted_mean": 82.4, "intact": 0.5}
    report = replace(with_defects(scored.report), **figures)
    texts = every_format(replace(report, cells=(replace(report.cells[0], **figures),)), tmp_path)
    assert all("weighted mean 82.4, intact 0.50" in texts[form] for form in ("html", "markdown", "text"))
    assert json.loads(texts["sarif"])["runs"][0]["properties"] == figures
    assert {
        each.get("name"): float(each.get("value")) for each in ElementTree.fromstring(texts["junit"]).iter("property")
    } == figures
    sound = replace(report, intact=1.0, cells=(replace(report.cells[0], intact=1.0),))
    assert "intact" not in every_format(sound, tmp_path / "sound")["markdown"]


def test_the_formats_name_a_defects_sources_as_text(scored, tmp_path):
    style = SourceLocation(kind="style", file="src/a b.css", line=7, decides="color", property="color")
    sources = (
        replace(style, value="var(--x)"),
        replace(style, file="src/theme.css", line=2, property="--x", value="<b>[red]#aaa"),
        replace(style, file="node_modules/kit/kit.css", decides="background-color"),
        SourceLocation(kind="markup", file="src/Card.jsx", line=12, component="Card"),
    )
    report = with_defects(scored.report, defect("pale", "fault", locator="p", sources=sources))
    texts = every_format(report, tmp_path)
    assert "Source: src/theme.css:2 (--x: <b>[red]#aaa)" in texts["text"]
    for form in ("markdown", "html"):
        assert all(place in texts[form] for place in ("src/a b.css:7", "src/theme.css:2", "src/Card.jsx:12"))
        assert "<b>[red]" not in texts[form]
    result = next(each for each in json.loads(texts["sarif"])["runs"][0]["results"] if each["ruleId"] == "pale")
    places = [each["physicalLocation"] for each in (*result["locations"], *result["relatedLocations"])]
    assert [(each["artifactLocation"]["uri"], each["region"]["startLine"]) for each in places] == [
        ("src/a%20b.css", 7),
        ("src/theme.css", 2),
        ("src/Card.jsx", 12),
    ]
    assert brief_of(report, GateResult()).defects[0].sources == (
        "src/a b.css:7 (color: var(--x))",
        "src/theme.css:2 (--x: <b>[red]#aaa)",
        "src/Card.jsx:12 (the element in Card)",
    )


def test_every_format_says_what_was_not_checked(scored, tmp_path):
    report = with_defects(scored.report)
    lacking = replace(report.cells[0], not_checked={"overlap": "the layers", "low-contrast": "the layers"})
    texts = every_format(replace(report, cells=(lacking,)), tmp_path)
    assert "2 rules could not run without the layers." in texts.pop("text")
    assert all("Without the layers: overlap and low-contrast." in text for text in texts.values())


def test_the_page_does_not_say_that_the_gate_passes_where_a_limit_fails_it(scored, tmp_path):
    run = uxgauge.score(STORED, out=tmp_path / "run", baseline=scored.folder, fail_on="fault")
    html = (run.folder / "report.html").read_text(encoding="utf-8")
    assert (run.comparison.passed, "The gate fails" in html, "The gate passes" in html) == (True, True, False)


def test_the_verdict_comes_first_and_both_pages_of_a_folder_have_the_last_one(scored, tmp_path, capsys):
    run = str(shutil.copytree(scored.folder, tmp_path / "run"))
    assert command(["compare", str(scored.folder), run]) == 0
    capsys.readouterr()
    assert command(["score", run, "--baseline", str(scored.folder), "--min", "100"]) == 1
    assert capsys.readouterr().out.startswith("The gate fails: ")
    pages = [Path(run, name).read_text(encoding="utf-8") for name in ("report.html", "comparison.html")]
    assert ["The gate passes" in each for each in pages] == [False, False]


def test_a_cell_counts_the_defects_that_have_no_outline(scored, tmp_path):
    report = with_defects(scored.report, defect("whole"), defect("far", locator="p", box=Box(0, 90_000, 10, 10)))
    html = " ".join(every_format(report, tmp_path)["html"].split())
    assert "1 with no single place, and 1 outside the captured pictures." in html


def test_a_flow_shows_every_step_with_its_seconds(scored, tmp_path):
    steps = [
        {"action": "tap", "target": f"Key {n}", "seconds": 1.9, "deciding": 1.4, "pointing": 0.5} for n in range(40)
    ]
    evidence = {"flows": [{"name": "dial", "seconds": 76.0, "steps": steps}]}
    cell = scored.report.cells[0]
    results = tuple(
        replace(each, evidence=evidence) if each.name == "interaction_cost" else each for each in cell.categories
    )
    report = replace(scored.report, defects=(), cells=(replace(cell, categories=results),))
    html = every_format(report, tmp_path)["html"]
    assert "40. Tap <samp>“Key 39”</samp>" in html
    assert html.count("1.9 s: 1.4 s to decide and 0.5 s to aim and press.") == 40


def test_evidence_is_shown_as_sentences_or_else_with_units():
    evidence = {"first_frame_ms": 1234.567, "content_share": 0.316, "seconds": 2.724, "tells": [], "ok": True}
    result = CategoryScore("own", "A", 1, 50, evidence, defects=(defect("slow"),))
    assert reasons.reasons(result) == ["slow is there."]
    assert dict(reasons.facts(result)) == {
        "First frame": "1,234.57 ms",
        "Content share": "32%",
        "Time": "2.72 s",
        "Ok": "yes",
    }
    told = replace(result, evidence=evidence | {"reasons": ["It starts after 1.2 s."]})
    assert (reasons.reasons(told), reasons.facts(told)) == (["It starts after 1.2 s."], [])


def test_a_defect_with_its_own_picture_is_shown_in_it(scored):
    run = shown_run(Results(scored.report, RunFolder(scored.folder), scored.folder))
    wide = defect("wide", box=Box(700, 2100, 208, 40), picture="views/768.png", picture_box=Box(0, 2000, 768, 500))
    spot = CellPictures(run.pictures, scored.report.cells[0]).of_defect(replace(wide, widths=(768, 991)))
    assert (spot.picture.path, spot.box) == ("views/768.png", Box(700, 100, 68, 40))
    assert spot.picture.caption == "In a window 768 px wide"
    assert Spot(spot.picture, Box(8, 100, 760, 40)).crop.width == 768
    spaced = CellPictures(run.pictures, scored.report.cells[0]).of_defect(replace(wide, rule="text-spacing"))
    assert spaced.picture.caption == "With wider text spacing"


BOXES = st.builds(Box, st.integers(0, 100), st.integers(0, 100), st.integers(1, 60), st.integers(1, 60))


@given(st.lists(BOXES, max_size=40))
def test_every_outline_can_be_clicked_and_every_box_has_one(boxes):
    outlines, top = stacked(boxes, Box(0, 0, 160, 160)), np.full((160, 160), -1)
    for number, (box, members) in enumerate(outlines):
        top[int(box.y) : int(box.bottom), int(box.x) : int(box.right)] = number
        assert all(box.gap_to(boxes[at]) <= 2 for at in members)
    assert sorted(at for _, members in outlines for at in members) == list(range(len(boxes)))
    assert all((top == number).sum() >= 9 for number in range(len(outlines)))


@given(BOXES, st.sampled_from([160, 402, 1440]))
def test_a_crop_lies_in_its_picture_and_holds_a_small_defect(box, width):
    crop = Spot(Picture(None, "", frame := Box(0, 0, width, 900)), box).crop
    assert frame.holds(crop) and crop.holds(box) and crop.width <= 402


def test_pictures_that_do_not_compress_keep_to_their_budget():
    noise = png(Image.fromarray(np.random.default_rng(1).integers(0, 256, (600, 400, 3), np.uint8)))
    source, noisy = Pictures(lambda path: noise if path != "lost" else b"", None), Album()
    for path in ("a", "lost", "b", "c"):
        noisy.id_of(Picture(source, path, Box(0, 0, 400, 600)))
    sizes = [len(each.text) for _, _, each in noisy.embedded(120_000)]
    assert (len(sizes), 60_000 < sum(sizes) <= 120_000) == (3, True)


def test_a_report_takes_from_an_earlier_one_just_the_pictures_that_are_the_same(scored, monkeypatch):
    run = shown_run(Results(scored.report, RunFolder(scored.folder), scored.folder))
    earlier, encode, encoded = page.render(run, NO_FINDINGS, {}), album._encoded, []
    monkeypatch.setattr(album, "_encoded", lambda *given: encoded.append(given) or encode(*given))
    assert (page.render(run, NO_FINDINGS, {}, earlier=earlier.encode()), encoded) == (earlier, [])
    red = ShownRun(run.report, Pictures(lambda _: png(Image.new("RGB", (9, 9), "red")), run.pictures.layout), run.label)
    assert page.render(red, NO_FINDINGS, {}, earlier=earlier.encode()) == page.render(red, NO_FINDINGS, {}) != earlier


@pytest.mark.parametrize(("is_reduced", "share", "suits"), [(0, 99, 0), (0, 900, 1), (1, 150, 1), (1, 900, 0)])
def test_an_earlier_picture_must_fit_its_share_and_not_be_far_worse_than_that_allows(is_reduced, share, suits):
    assert album.Encoded("", bytes(100), is_reduced).suits(share) == suits


def test_twenty_cells_with_hundreds_of_defects_each_stay_under_five_megabytes(scored):
    run = shown_run(Results(scored.report, RunFolder(scored.folder), scored.folder))
    many = (defect("pale", id=str(n), locator=f"#row-{n}" + " > div" * 60, cause="grey") for n in range(400))
    report = with_defects(scored.report, *many)
    cells = tuple(replace(report.cells[0], id=f"cell {n}") for n in range(20))
    pictures = Pictures(run.pictures.read, lambda _: run.pictures.layout(scored.report.cells[0].id))
    html = page.render(ShownRun(replace(report, cells=cells), pictures, run.label), NO_FINDINGS, {})
    assert (len(html.encode()) < 5_000_000, html.count("data-packed=")) == (True, 20)


def test_a_comment_fits_github_whatever_the_page_says(scored):
    noisy = [defect(f"rule-{n}", "broken", message="&" * 999, fix="@" * 999, locator="<" * 999) for n in range(50)]
    comparison = uxgauge.compare(scored.folder, scored.folder)
    failure = GateFailure("new-defect", "much is new.", tuple(each.id for each in noisy))
    defects = replace(comparison.defects, new=tuple(noisy), fixed=tuple(noisy))
    text = markdown.comparison_as_markdown(replace(comparison, failures=(failure,), defects=defects), scored.report)
    assert 40_000 < len(text) < 65_536
    assert text.endswith("The HTML report has the rest.\n")


@pytest.mark.parametrize(
    ("after", "heights"),
    [
        ({}, []),
        ({"lines": [*LINES[:3], "Something else is held up", *LINES[4:]]}, [362]),
        ({"lines": ["A notice comes first", *LINES]}, [194]),
    ],
    ids=["the same", "reworded", "shifted by a new line"],
)
def test_two_screenshots_differ_only_where_they_changed(after, heights, tmp_path):
    sides = []
    for name, options in (("before", {}), ("after", after)):
        run = uxgauge.score(saved(tmp_path / f"{name}.png", phone(**options)[0]), out=tmp_path / name)
        source = shown_run(Results(run.report, RunFolder(run.folder), run.folder)).pictures
        sides.append(CellPictures(source, run.report.cells[0]))
    pairing = Pairing(*(each.layout.elements for each in sides))
    found = [each.places(pairing)[1].box for each in changed_regions(*sides, pairing)]
    assert [box.centre[1] for box in found] == pytest.approx(heights, abs=12)


def in_place(locator, element):
    return replace(element, locator=locator, key=repr(element))


@pytest.mark.parametrize(
    ("before", "after", "said"),
    [
        (
            [button("Save", x=300, width=80)],
            [button("Save all", x=260, width=120)],
            "Reworded: “Save” to “Save all”.",
        ),
        ([text("Due")], [text("Due", size=30, color=grey(90))], "Changed in text colour and text size: “Due”."),
        (
            [],
            [text("Ada", y=100, size=40, width=80), text("$420", x=300, y=116, size=12, width=40)],
            "Added: “Ada” and “$420”.",
        ),
    ],
    ids=["reworded at the right", "restyled", "a row whose cells differ in height"],
)
def test_a_changed_place_says_what_happened_there(before, after, said):
    assert described(before, after) == [said]


def described(before, after):
    source = Pictures(lambda path: b"", lambda elements: screen([in_place("p", each) for each in elements]).layout)
    sides = [CellPictures(source, SimpleNamespace(id=each, shot="", **SETUP)) for each in (before, after)]
    pairing = Pairing(*(each.layout.elements for each in sides))
    return [each.description for each in changed_regions(*sides, pairing)]


def test_a_low_scorer_names_the_rules_of_axe_that_fail():
    nodes = [
        Violation(rule="label", impact="critical", help="Fields need labels", target=name, key=name) for name in "ab"
    ]
    said = " ".join(reasons.reasons(score("accessibility", screen([text("Due")], violations=nodes))))
    assert ("Fields need labels (2 places)." in said, "image-alt" in said) == (True, False)


def test_axes_defects_name_their_element_and_say_what_is_wrong():
    send = replace(button("Send"), key="send")
    nodes = [
        Violation(rule="nested-interactive", impact="serious", target="button", key="send"),
        Violation(rule="image-alt", impact="critical", target="main > img", help="Images must have alternative text"),
        Violation(
            rule="aria-valid-attr", impact="critical", target="#menu", advice="Invalid ARIA attribute: aria-lable"
        ),
    ]
    assert [
        each.message for each in score("accessibility", screen([text("Due", y=300), send], violations=nodes)).defects
    ] == [
        '"Send" is a control with another control inside it, which a screen reader may skip.',
        "The element main > img has no text alternative, so a screen reader cannot say what it shows.",
        "The element #menu fails a check of accessibility: Invalid ARIA attribute: aria-lable.",
    ]


@given(st.lists(st.floats(0, 1), max_size=8))
def test_a_scorers_reasons_add_up_to_what_it_lost(shares):
    result = Scorecard("own", "A", 1, [Curve([], lambda _: [Part(each, "So.") for each in shares])]).graded(None)
    costs = re.findall(r"takes ([\d.]+) points", " ".join(reasons.reasons(result)))
    assert sum(map(float, costs)) == pytest.approx(100 - round(result.value, 1))


def test_a_text_that_loses_a_line_to_its_box_is_cut_off_and_not_moved():
    whole = text("Due on Monday")
    (line,) = whole.text.lines
    half = replace(line, visible=Box(line.box.x, line.box.y, line.box.width, line.box.height / 2))
    cut = replace(whole, text=replace(whole.text, lines=(half,)))
    assert (described([whole], [cut]), described([cut], [whole])) == (
        ["Cut off: “Due on Monday”."],
        ["No longer cut off: “Due on Monday”."],
    )


@given(BOXES, st.integers(-100, 700), st.integers(0, 700))
def test_two_crops_of_one_place_show_the_same_surroundings(box, one, other):
    picture = Picture(None, "", Box(0, 0, 375, 667))
    panels = before_and_after(
        Spot(picture, box.moved(0, other % 500)), Spot(picture, box.moved(0, one)), ("defect", "same")
    )
    old, new = (each.window.moved(-each.spot.box.x, -each.spot.box.y) for each in panels)
    assert old == new and panels[0].window.holds(panels[0].spot.box, 1)


def test_two_crops_show_a_move_to_the_side():
    picture = Picture(None, "", Box(0, 0, 1440, 900))
    old, new = before_and_after(
        Spot(picture, Box(500, 300, 80, 40)), Spot(picture, Box(560, 300, 80, 40)), ("same",) * 2
    )
    assert old.window == new.window and all(each.window.holds(each.spot.box) for each in (old, new))


def test_what_was_under_a_picture_that_shrank_is_looked_for_under_it():
    before, after = (replace(surface(16, 100, 300, tall, media="picture"), key="map") for tall in (400, 100))
    pairing = Pairing([text("Depot"), before, gone := text("Directions", y=516)], [text("Depot"), after])
    assert Region(Area(gone.box, gone), None).places(pairing)[1].box.y == 216


def test_what_was_last_in_a_scrolling_pane_is_shown_under_what_is_now_last():
    def pictures(*words):
        window = Box(0, 0, 400, 800)
        pane = replace(surface(0, 0, 400, 800), scroll=Scroll(window, Box(0, 0, 400, 1540 + 50 * len(words))))
        lines = [text(each, y=1560 + 50 * at) for at, each in enumerate(words)]
        own = [replace(each, text=replace(each.text, lines=(replace(each.text.lines[0], view=1),))) for each in lines]
        elements = (pane, *(replace(each, key=each.text.content, scroller=0, shown=None) for each in own))
        views = (View(box=window, image="top"), View(box=window.moved(0, 740 + 50 * len(words)), image="end"))
        layout = replace(screen([]).layout, elements=elements, views=views)
        return CellPictures(Pictures(lambda path: b"", lambda _: layout), SimpleNamespace(id="", shot="top", **SETUP))

    ((_, panels),) = ComparedCell(None, pictures("Terms", "Send"), pictures("Terms")).shown_regions
    assert [each.spot.picture.path for each in panels] == ["end", "end"]
    assert len({each.window.y + each.spot.picture.box.y for each in panels}) == 1


def test_what_a_message_quotes_is_marked_and_stays_text():
    assert said('"<b>$NaN" is <i>, so use --allow-removal on “a” or "cut off', 200) == (
        "<samp>&#34;&lt;b&gt;$NaN&#34;</samp> is &lt;i&gt;, so use <code>--allow-removal</code> on <samp>“a”</samp> or "
        "<samp>&#34;cut off</samp>"
    )


def uris(sarif):
    results = json.loads(sarif)["runs"][0]["results"]
    return {each["ruleId"]: each["locations"][0]["physicalLocation"]["artifactLocation"]["uri"] for each in results}


def test_sarif_for_github_names_files_from_the_root_and_leaves_out_what_is_waived(scored, tmp_path, write, capsys):
    root = write({".git/HEAD": "", "apps/ios/Views/Home.swift": "", "docs/Home.swift": ""})
    found = defect("fixed", locator="Views/Home.swift:12"), defect("pale"), defect("brand", waived="Approved")
    texts = every_format(replace(with_defects(scored.report, *found), findings=()), root / "apps" / "web")
    run, shot = root / "apps" / "web" / "run", scored.report.cells[0].shot
    assert uris(texts["sarif"]) == {"fixed": "apps/ios/Views/Home.swift", "pale": f"apps/web/run/{shot}"}
    assert uris(uxgauge.render(run, "sarif-full")) == {"fixed": "Views/Home.swift", "pale": shot, "brand": shot}
    assert uris(uxgauge.render(run / "reward.json", "sarif"))["pale"] == "apps/web/run/reward.json"
    assert command(["report", str(run), "--format", "sarif", "--root", str(root / "apps")]) == 0
    assert uris(capsys.readouterr().out) == {"fixed": "ios/Views/Home.swift", "pale": f"web/run/{shot}"}
    with pytest.raises(InputError, match="nowhere is not a folder"):
        uxgauge.render(run, "sarif", root=tmp_path / "nowhere")


def test_sarif_finds_a_source_in_the_project_that_the_run_names(scored, write, monkeypatch):
    root = write({".git/HEAD": "", "app.css": "", "apps/web/app.css": "", "apps/admin/app.css": ""})
    pale = defect("pale", sources=(SourceLocation(kind="style", file="app.css", line=3),))
    every_format(replace(with_defects(scored.report, pale), findings=()), root)
    monkeypatch.chdir(root)
    manifest = json.loads((path := root / "run" / "manifest.json").read_bytes())
    path.write_text(json.dumps(manifest | {"project": from_its_root(root / "apps" / "web")}), encoding="utf-8")
    assert uris(uxgauge.render(root / "run", "sarif")) == {"pale": "apps/web/app.css"}


def test_every_report_leads_with_the_failed_requests(scored, tmp_path):
    notes = tuple(f"{FAILED_REQUEST}GET /api/<i>{number} was refused." for number in range(5))
    report = replace(scored.report, cells=tuple(replace(cell, notes=notes) for cell in scored.report.cells))
    texts, run = every_format(report, tmp_path), str(tmp_path / "run")
    for form in ("markdown", "html"):
        command(["compare", run, run, "--format", form, "--out", str(tmp_path / form)])
    for document in (texts["markdown"], (tmp_path / "markdown").read_text(encoding="utf-8")):
        lines = document.split("\n\n")
        assert (lines[1], lines[4]) == (
            "**Failed request:** GET /api/&lt;i&gt;0 was refused.",
            "And 2 more failed requests.",
        )
    for document in (texts["html"], (tmp_path / "html").read_text(encoding="utf-8")):
        assert (
            "Failed request:</b> GET /api/&lt;i&gt;0 was refused."
            in document.partition("<main>")[2].partition("<h2")[0]
        )
    assert as_json(brief_of(report, GateResult())).startswith('{"failed_requests":["GET /api/<i>0 was refused.",')
