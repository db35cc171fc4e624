"""Which colour a repair chooses, and where it writes it."""

import re

import pytest

from style_trees import Page, css_for, el, found, run_of, style_tree, words
from uxgauge.measure.color import oklch, ratio
from uxgauge.repair.candidates import candidates
from uxgauge.repair.stylesheet import stylesheet

WHITE = (255, 255, 255)
GREY = "#757575"
"""The lightest grey that has 1% more than 4.5:1 on white."""
NOTE, PALE = words("p.note#a"), {".note": "color: #aaaaaa"}
BY_VARIABLE = {":root": "--muted: #aaaaaa", ".note": "color: var(--muted)"}


def page(sheet, *children, **more):
    return Page(style_tree(sheet, *children or [NOTE]), **more)


def color_in(css):
    return tuple(bytes.fromhex(re.search(r"#([0-9a-f]{6});", css)[1]))


@pytest.mark.parametrize(("with_focus", "is_mended"), [("#9cb9ff", False), ("#1d4ed8", True)])
def test_a_border_is_never_made_stronger_than_it_is_with_focus(with_focus, is_mended):
    rest = "background-color: #eeeeee; border-color: #eeeeee; border-bottom-color: #eeeeee; border-bottom-width: 1px"
    sheet = {".reply": rest, ".reply:focus": f"border-color: {with_focus}"}
    assert bool(css_for(page(sheet, el("textarea.reply#b", box=(16, 200, 300, 48))))) == is_mended


def test_a_sound_page_gets_no_repair():
    assert css_for(page({".note": "color: #767676"})) == []


@pytest.mark.parametrize(("size", "wanted"), [(16, GREY), (24, "#949494")])
def test_a_grey_becomes_the_nearest_grey_that_passes_at_its_size(size, wanted):
    assert css_for(page({".note": f"color: #aaaaaa; font-size: {size}px"})) == [f".note {{ color: {wanted}; }}"]


@pytest.mark.parametrize("old", ["#4da3ff", "#ff6b6b", "#2ecc71"])
def test_a_colour_keeps_its_hue_and_moves_no_further_than_it_must(old):
    [css] = css_for(page({".note": f"color: {old}"}))
    assert 4.5 < ratio(color_in(css), WHITE) < 4.65
    assert oklch(color_in(css))[2] == pytest.approx(oklch(color_in(f"{old};"))[2], abs=3)


def test_a_pale_red_becomes_a_red_and_no_brown():
    [css] = css_for(page({".note": "color: #fecaca"}))
    assert oklch(color_in(css))[1] > 0.15


def test_one_colour_passes_on_every_background_that_it_meets():
    card = el("div.card", words("p.note#b"), box=(0, 100, 400, 100))
    [css] = css_for(page(PALE | {".card": "background-color: #eeeeee"}, NOTE, card))
    assert css == ".note { color: #6b6b6b; }"  # 4.59:1 on the card, and #6c6c6c has 4.53:1


def test_a_translucent_colour_gets_denser():
    assert css_for(page({".note": "color: rgba(0, 0, 0, 0.3)"})) == [".note { color: rgba(0, 0, 0, 0.55); }"]


def test_faded_text_gets_more_opacity_and_keeps_its_colour():
    assert css_for(page({".note": "opacity: 0.3"})) == ["html .note { opacity: 0.55; }"]


@pytest.mark.parametrize(
    ("token", "wanted"), [("#6b6b6b", "var(--soft)"), ("#222222", GREY), ("#808080", GREY), ("#1a6fd0", GREY)]
)
def test_a_variable_of_the_page_is_taken_if_it_passes_is_near_and_has_the_hue(token, wanted):
    assert css_for(page({":root": f"--soft: {token}"} | PALE)) == [f".note {{ color: {wanted}; }}"]


def test_the_deepest_variable_is_changed_once_for_all_its_users():
    sheet = {":root": "--grey: #aaaaaa; --muted: var(--grey)", ".note": "color: var(--muted)"}
    [repair] = candidates(run_of(page(sheet | {".hint": "color: var(--grey)"}, NOTE, words("p.hint#b"))))
    assert (repair.summary, len(repair.defects)) == (f"Change --grey from #aaaaaa to {GREY}.", 2)


def test_a_variable_of_bare_channels_stays_so():
    sheet = {":root": "--muted: 170, 170, 170", ".note": "color: rgb(var(--muted))"}
    assert css_for(page(sheet)) == [":root { --muted: 117, 117, 117; }"]


def test_a_variable_stays_if_its_new_colour_would_fail_elsewhere():
    sheet = BY_VARIABLE | {".footer": "background-color: #222222; color: var(--muted)"}
    assert css_for(page(sheet, NOTE, words("p.footer#b"))) == [f".note {{ color: {GREY}; }}"]


@pytest.mark.parametrize(("old", "changed"), [("#aaaaaa", ".note { color"), ("#888888", ":root { --muted")])
def test_a_variable_with_another_use_moves_only_a_little(old, changed):
    sheet = BY_VARIABLE | {":root": f"--muted: {old}", "hr": "border-top-color: var(--muted)"}
    assert css_for(page(sheet, NOTE, el("hr"))) == [f"{changed}: {GREY}; }}"]


def test_what_is_waived_keeps_its_colour():
    built = page(BY_VARIABLE | {".logo": "color: var(--muted)"}, NOTE, words("p.logo#b"))
    assert css_for(built) == [f":root {{ --muted: {GREY}; }}"]
    assert css_for(built, waived=["#b"]) == [f".note {{ color: {GREY}; }}"]
    assert css_for(built, waived=["#a", "#b"]) == []


def test_a_later_round_edits_no_declaration():
    assert css_for(page(BY_VARIABLE), may_edit=False) == [f"html .note {{ color: {GREY}; }}"]


def test_only_important_beats_a_style_attribute():
    assert css_for(page({}, words("p.note#a", style="color: #aaaaaa"))) == [f".note {{ color: {GREY} !important; }}"]


def test_a_declaration_that_both_themes_share_gets_a_rule_for_the_failing_theme():
    light, dark = page(PALE), page(PALE | {"body": "background-color: #111111"}, theme="dark")
    assert css_for(light, dark) == [f"@media (prefers-color-scheme: light) {{ html .note {{ color: {GREY}; }} }}"]


def test_the_variable_of_the_failing_theme_is_changed_and_the_other_stays():
    dark = page(BY_VARIABLE | {":root": "--muted: #555555", "body": "background-color: #000000"}, theme="dark")
    [repair] = candidates(run_of(page(BY_VARIABLE | {":root": "--muted: #444444"}), dark))
    assert repair.summary == "Change --muted from #555555 to #757575."


def test_a_fill_that_nearly_passes_gets_darker_and_its_white_text_stays():
    [css] = css_for(page({".note": "color: #ffffff; background-color: #3b82f6"}))
    assert css.startswith(".note { background-color: #")
    assert 4.5 < ratio(color_in(css), WHITE) < 4.7


def test_a_fill_that_is_far_too_light_stays_and_its_text_turns_dark():
    assert css_for(page({".note": "color: #ffffff; background-color: #ffd54f"})) == ["html .note { color: #000000; }"]


def test_only_the_failing_stop_of_a_gradient_moves():
    style = "color: #ffffff; background-color: #888888; background-image: linear-gradient(#888888, #333333)"
    assert css_for(page({".note": style})) == [f"html .note {{ background-image: linear-gradient({GREY}, #333333); }}"]


def test_a_picture_gets_the_lightest_overlay_that_passes():
    """15% of black makes #888888 into #747474, and 10% only into #7a7a7a."""
    [css] = css_for(page({".note": "color: #ffffff; background-color: #888888; background-image: url(sea.jpg)"}))
    assert css == ".note { box-shadow: inset 0 0 0 100vmax rgba(0, 0, 0, 0.15); }"


@pytest.mark.parametrize(
    ("border", "wanted"),
    [
        ("border-bottom-width: 1px", ".reply { border-color: #8d8d8d; }"),
        ("border-bottom-width: 0px", "html .reply { border: 1px solid #8d8d8d; }"),
    ],
)
def test_a_pale_field_gets_a_border_of_a_tenth_more_than_three_to_one(border, wanted):
    sheet = {".reply": f"background-color: #eeeeee; border-color: #eeeeee; border-bottom-color: #eeeeee; {border}"}
    assert css_for(page(sheet, NOTE, el("textarea.reply#b", box=(16, 200, 300, 48)))) == [wanted]


def test_a_link_that_only_its_colour_shows_is_underlined():
    built = page({}, words("a.more#a"), defects=[found("axe-link-in-text-block", "#a")])
    assert css_for(built) == [".more { text-decoration-line: underline; }"]


def test_a_rule_that_won_by_its_order_is_repeated_after_the_changed_one():
    run = run_of(page(PALE | {".error": "color: #aa0000"}, NOTE, words("p.note.error#b")))
    written = re.sub(r"/\*.*\*/", "", stylesheet(candidates(run), run.trees))
    assert " ".join(written.split()) == f".note {{ color: {GREY}; }} .error {{ color: #aa0000; }}"
