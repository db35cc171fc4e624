"""What a repair does to a box, for which screens it holds, and by which selector."""

import pytest

from style_trees import Page, css_for, el, found, run_of, style_tree, words
from uxgauge.model.locations import SourceLocation
from uxgauge.repair.manual import manual_fixes
from uxgauge.repair.selectors import selectors_for
from uxgauge.rules.catalog import all_rules, remedy_for
from uxgauge.rules.traits import Remedy

OVERFLOW = found("horizontal-overflow")
ON_A_PHONE = "@media (max-width: 440px) {{ {} }}".format
CHIPS = [words("div.chip", box=(150 * at, 0, 150, 20), word=60) for at in range(3)]
ROW = {".row": "display: flex", ".chip": "width: 150px"}
CASES = {
    "a wide picture": (
        {},
        [el("img.hero", box=(0, 0, 600, 300))],
        OVERFLOW,
        [".hero { max-width: 100%; height: auto; }"],
    ),
    "a wide picture that its height keeps small": (
        {".hero": "height: 80px; object-fit: fill"},
        [el("img.hero", box=(0, 0, 600, 80))],
        OVERFLOW,
        ["html .hero { max-width: 100%; object-fit: contain; }"],
    ),
    "a wide picture that its height attribute keeps small": (
        {},
        [el("img.hero", box=(0, 0, 600, 80), is_held_by_height=True)],
        OVERFLOW,
        [".hero { max-width: 100%; }"],
    ),
    "a fixed width": (
        {".card": "width: 600px"},
        [el("div.card", box=(0, 0, 600, 50))],
        OVERFLOW,
        [".card { max-width: 100%; }"],
    ),
    "padding outside the width": (
        {".card": "width: 100%; box-sizing: content-box; padding-left: 10px; padding-right: 10px"},
        [el("div.card", box=(0, 0, 420, 50))],
        OVERFLOW,
        [".card { max-width: calc(100% - 20px); }"],
    ),
    "a least width": (
        {".card": "min-width: 600px"},
        [el("div.card", box=(0, 0, 600, 50))],
        OVERFLOW,
        [ON_A_PHONE("html .card { min-width: min(600px, 100%); }")],
    ),
    "a row": (ROW, [el("div.row", *CHIPS, box=(0, 0, 400, 20))], OVERFLOW, [ON_A_PHONE(".row { flex-wrap: wrap; }")]),
    "a grid": (
        {".row": "display: grid"},
        [el("div.row", *CHIPS, box=(0, 0, 400, 20))],
        OVERFLOW,
        [ON_A_PHONE(".row { grid-template-columns: minmax(0, 1fr); }")],
    ),
    "a table with links": (
        {},
        [el("table.fees", el("a", focusable=True), box=(0, 0, 600, 200))],
        OVERFLOW,
        [ON_A_PHONE(".fees { display: block; max-width: 100%; overflow-x: auto; }")],
    ),
    "a table that the keyboard could not scroll": (
        {},
        [el("table.fees", box=(0, 0, 600, 200))],
        OVERFLOW,
        [ON_A_PHONE(".fees { width: 100%; min-width: 0; overflow-wrap: anywhere; }")],
    ),
    "a box that scrolls already": (
        {".pane": "overflow-x: auto"},
        [el("div.pane", el("img", box=(0, 0, 600, 100)), box=(0, 0, 400, 100))],
        OVERFLOW,
        [],
    ),
    "a long address": (
        {},
        [el("p.url", box=(0, 0, 400, 20), text=(0, 0, 500, 20), word=500)],
        OVERFLOW,
        [".url { overflow-wrap: anywhere; }"],
    ),
    "a large title": (  # its word fits at 48 px x 400 / 500 = 38.4 px, which is 9.6vw
        {"h1": "font-size: 48px"},
        [el("h1#a", box=(0, 0, 400, 60), text=(0, 0, 500, 60), word=500)],
        found("broken-words", "#a"),
        [ON_A_PHONE("#a { font-size: min(3rem, 9.5vw); }")],
    ),
    "a line that may not wrap": (
        {".name": "text-wrap-mode: nowrap"},
        [el("p.name#a", box=(0, 0, 400, 20), text=(0, 0, 500, 20), word=60)],
        found("clipped-text", "#a"),
        ["html .name { white-space: normal; }"],
    ),
    "code keeps its line breaks": (
        {"pre": "text-wrap-mode: nowrap; white-space-collapse: preserve"},
        [el("pre.code#a", box=(0, 0, 400, 20), text=(0, 0, 500, 20), word=60)],
        found("clipped-text", "#a"),
        [".code { white-space: pre-wrap; }"],
    ),
    "a fixed height": (
        {".card": "height: 40px"},
        [el("div.card", words("p#a"), is_taller=True)],
        found("spilled-content", "#a"),
        ["html .card { height: auto; min-height: 40px; }"],
    ),
    "a height that is meant to scroll": (
        {".card": "height: 40px; overflow-y: auto"},
        [el("div.card", words("p#a"), is_taller=True)],
        found("clipped-text", "#a"),
        [],
    ),
    "a control whose label is off the screen": (
        {},
        [el("a#a", el("p.label", box=(0, 0, 400, 20), text=(0, 0, 500, 20), word=500), box=(0, 0, 400, 20))],
        found("off-screen", "#a"),
        [".label { overflow-wrap: anywhere; }"],
    ),
    "a height that wider spacing outgrows": (
        {".tag": "height: 20px; overflow-x: hidden"},
        [words("p.tag#a")],
        found("text-spacing", "#a"),
        ["html .tag { height: auto; min-height: 20px; }"],
    ),
    "lines that collide": (
        {"p": "line-height: 8px"},
        [words("p.lead#a")],
        found("overlap", "#a"),
        [ON_A_PHONE(".lead { line-height: 1.2; }")],
    ),
    "a fixed bar": (
        {"header": "position: fixed"},
        [el("header.top", box=(0, 0, 400, 80)), words("h1#a", box=(0, 10, 400, 40))],
        found("under-chrome", "#a"),
        [ON_A_PHONE(".top { position: sticky; }")],
    ),
    "focus under a bar": (
        {"header": "position: sticky"},
        [el("header", box=(0, 0, 400, 63.5)), el("a#a")],
        found("obscured-focus", "#a"),
        ["html { scroll-padding-top: 64px; }"],
    ),
    "a ring that a rule removes": (
        {".btn": "outline-style: none"},
        [el("button.btn#a")],
        found("invisible-focus", "#a", cause="indicator"),
        [".btn:focus-visible { outline: revert; }"],
    ),
    "a ring that is cut off": (
        {},
        [el("button#a")],
        found("invisible-focus", "#a", cause="indicator"),
        ["#a:focus-visible { outline: revert; outline-offset: -2px; }"],
    ),
    "focus out of sight": ({}, [el("button#a")], found("invisible-focus", "#a", cause="out of sight"), []),
    "a small link": (
        {"a": "display: inline; box-sizing: content-box; padding-top: 2px; padding-bottom: 2px"},
        [words("a.tab#a", box=(0, 0, 60, 20))],
        found("small-target", "#a"),
        [".tab { display: inline-block; min-height: 20px; align-content: center; }"],
    ),
    "long centred lines": (
        {"p": "text-align: center"},
        [words("p.lead#a")],
        found("long-line", "#a"),
        [".lead { max-width: 70ch; margin-left: auto; margin-right: auto; }"],
    ),
    "long lines in a banner": ({"p": "background-color: #eeeeee"}, [words("p#a")], found("long-line", "#a"), []),
    "tight lines": ({}, [words("p.lead#a")], found("tight-lines", "#a"), [".lead { line-height: 1.5; }"]),
    "advice that gains next to nothing": ({}, [words("p#a")], found("tight-lines", "#a", points=1), []),
}


@pytest.mark.parametrize(("sheet", "elements", "defect", "wanted"), CASES.values(), ids=CASES)
def test_the_repair(sheet, elements, defect, wanted):
    assert css_for(Page(style_tree(sheet, *elements), [defect])) == wanted


def test_each_remedy_that_a_rule_names_is_tested():
    tested = {remedy_for(defect.rule) for _, _, defect, wanted in CASES.values() if wanted}
    tested |= {Remedy.LIKE_PEERS, Remedy.RESTYLE, Remedy.ATTACH}  # in tests/browser/test_tidiness.py
    assert set(Remedy) - tested == {Remedy.TEXT_COLOR, Remedy.CONTROL_COLOR, Remedy.UNDERLINE}  # with the colours
    assert set(Remedy) - {rule.repair for rule in all_rules() if isinstance(rule.repair, Remedy)} == set()


def row(width):
    return style_tree(ROW, el("div.row#row", *CHIPS, box=(0, 0, width, 20)), width=width)


def test_what_fails_only_with_enlarged_text_is_repaired_only_there():
    """14em is 448 px at twice the text size, and 224 px otherwise."""
    pages = Page(row(400)), Page(row(400), [OVERFLOW], size="enlarged")
    assert css_for(*pages) == ["@media (max-width: 14em) { .row { flex-wrap: wrap; } }"]


def test_one_rule_serves_both_text_sizes_of_a_phone():
    pages = Page(row(400), [OVERFLOW]), Page(row(400), [OVERFLOW], size="enlarged"), Page(row(1280))
    assert css_for(*pages) == [ON_A_PHONE(".row { flex-wrap: wrap; }")]


@pytest.mark.parametrize(
    ("widths", "media"), [((320, 449), "(max-width: 449px)"), ((400, 449), "(min-width: 400px) and (max-width: 449px)")]
)
def test_a_sweep_gives_the_widths_and_a_sound_phone_below_them_is_left_alone(widths, media):
    desktop = Page(row(1280), [found("horizontal-overflow", "#row", widths=widths)], swept=(row(420),))
    assert css_for(Page(row(375)), desktop) == [f"@media {media} {{ .row {{ flex-wrap: wrap; }} }}"]


def test_a_target_gets_a_fingers_size_only_on_a_touch_screen():
    tree = style_tree({}, words("button.close#a", box=(0, 0, 20, 50)))
    [css] = css_for(Page(tree, [found("small-target", "#a")], touch=True))
    assert css == ".close { min-width: 24px; } @media (pointer: coarse) { .close { min-width: 44px; } }"


def test_a_checkbox_does_not_grow_to_a_fingers_size():
    tree = style_tree({}, el("input.tick#a", box=(0, 0, 13, 13)))
    [css] = css_for(Page(tree, [found("axe-target-size", "#a")], touch=True))
    assert css == ".tick { min-height: 24px; min-width: 24px; }"


@pytest.mark.parametrize(
    ("rival", "wanted"),
    [
        ({"p": "line-height: 1"}, ".lead { line-height: 1.5; }"),
        ({".lead": "line-height: 1"}, "html .lead { line-height: 1.5; }"),
        ({"p.lead": "line-height: 1"}, ":root .lead { line-height: 1.5; }"),
        ({"#a": "line-height: 1"}, ".lead { line-height: 1.5 !important; }"),
        ({"#a": "line-height: 1 !important"}, ".lead:not(#_):not(#_) { line-height: 1.5 !important; }"),
    ],
)
def test_a_new_rule_is_just_strong_enough_to_win(rival, wanted):
    assert css_for(Page(style_tree(rival, words("p.lead#a")), [found("tight-lines", "#a")])) == [wanted]


@pytest.mark.parametrize(
    ("elements", "wanted"),
    [
        ([el("p.lead#a"), el("p.lead#b"), el("p")], [".lead"]),
        ([el("p.mt-2.active.lead#a"), el("p.lead#b")], [".lead"]),
        ([el("p.lead#a"), el("p.lead")], ["#a"]),
        ([el("nav.menu", el("p#a"), el("p#b")), el("p")], [".menu p"]),
        ([el("p.lead#a"), el("h2.title#b")], [".lead", ".title"]),
    ],
)
def test_the_selector_says_what_the_targets_are_and_reaches_no_other(elements, wanted):
    [tree] = run_of(Page(style_tree({}, *elements))).trees
    targets = [node for node in tree.nodes if node.facts.id]
    assert list(map(str, selectors_for(targets, [tree], lambda _: False))) == wanted


def test_an_element_without_a_name_is_counted_from_the_nearest_one_that_has_a_name():
    [tree] = run_of(Page(style_tree({}, el("ul.steps", el("li"), el("li"))))).trees
    assert list(map(str, selectors_for(tree.nodes[-1:], [tree], lambda _: False))) == [".steps > li:nth-of-type(2)"]


def test_what_gates_and_is_not_mended_is_left_to_a_person():
    stated = [found("missing-name", "#a"), found("small-target", "#b"), found("long-line", "#c")]
    defects = run_of(Page(style_tree({}, words("p#c")), stated)).report.defects
    mended = [each.id for each in defects if each.rule == "small-target"]
    assert [(each.rules, each.locators) for each in manual_fixes(defects, mended)] == [(("missing-name",), ("#a",))]


@pytest.mark.parametrize(("height", "is_mended"), [("100%", False), ("40px", True)])
def test_a_box_keeps_the_height_that_a_child_fills_at_any_width(height, is_mended):
    def tree(width, panel):
        text = words("p#a", box=(0, 0, 200, 90))
        return style_tree(sheet, el("div.split", text, el(panel), box=(0, 0, 200, 40), is_taller=True), width=width)

    sheet = {".split": "height: 40px", ".panel": f"height: {height}", ".off": "visibility: hidden"}
    pages = Page(tree(400, "aside.panel.off"), [found("clipped-text", "#a")]), Page(tree(1280, "aside.panel"))
    assert any("min-height: 40px" in each for each in css_for(*pages)) == is_mended


@pytest.mark.parametrize(("known", "line"), [(4, 2), (1, 1)])
def test_what_is_left_names_the_variable_to_change_and_none_that_is_only_handed_on(known, line):
    chain = [("color", "var(--ink)", ""), ("$ink", "#aaa", ""), ("--rgb", "#{$value}", ""), ("--opacity", "1", "pale")]
    sources = tuple(
        SourceLocation(kind="style", file="a.scss", line=at, decides="color", property=name, value=value, utility=own)
        for at, (name, value, own) in enumerate(chain[:known], 1)
    )
    [left] = manual_fixes([found("low-contrast", "#a", sources=sources)], ())
    assert [each.line for each in left.sources] == [line]
