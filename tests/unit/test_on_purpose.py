"""What covers the page or pans on purpose, and the accidents that look like it."""

import pytest
from msgspec.structs import replace

from uxgauge.measure.dialog import in_front
from uxgauge.model.assets import Missing
from uxgauge.model.element import Scroll
from uxgauge.model.geometry import Box
from uxgauge.model.keyboard import Keyboard, Loop, Target
from uxgauge.reward.pricing import FAULT_OVER_ADVICE
from uxgauge.rules.assets import broken_image
from uxgauge.rules.clipping import clipped_text, horizontal_overflow
from uxgauge.rules.contrast import invisible_text, low_contrast
from uxgauge.rules.example_screens import BLACK, WHITE, button, on, surface, text
from uxgauge.rules.keyboard import keyboard_trap
from uxgauge.rules.leaks import leaked_value
from uxgauge.rules.marks import invisible_control
from uxgauge.rules.overlap import overlap, under_chrome
from uxgauge.rules.semantics import hidden_from_tree, missing_role
from uxgauge.rules.spill import off_screen
from uxgauge.rules.targets import crowded_target, small_target

DIM = (0, 0, 0, 0.4)


def faults(rule, screen):
    return [hit.where.locator for hit in rule.hits(screen) if hit.level != "advice"]


def test_a_dialog_may_hold_its_own_backdrop():
    screen = on(
        text("Behind"),
        surface(0, 0, 400, 800, role="dialog", solid=False, pin="fixed", anchor=2, layer=1),
        surface(0, 0, 400, 800, fill=DIM, pin="fixed", anchor=3, parent=2, layer=2),
        surface(20, 200, 360, 300, fill=WHITE, anchor=2, parent=2, layer=3),
        text("In front", x=40, y=220, anchor=2, parent=4, layer=3),
    )
    assert [each.text.content for each in in_front(screen.layout).elements if each.text] == ["In front"]


def test_a_scroll_lock_does_not_excuse_a_cut_in_the_modal():
    sheet = surface(0, 0, 400, 800, fill=DIM, pin="fixed", anchor=3, layer=1)
    screen = on(
        text(), text(y=900, visible=None), sheet, text("Lost", y=950, visible=None, anchor=3, parent=3, layer=2)
    )
    assert faults(clipped_text, screen) == ["text-16-950"]


HELD = {"parent": 1, "scroller": 1}
DRAWING = surface(0, 0, 3000, 3000, media="picture", **HELD)


@pytest.mark.parametrize(
    ("content", "overflows"),
    [
        ([DRAWING, text(parent=2, scroller=1)], False),
        ([text(x=900, in_table=True, **HELD)], False),
        ([text("12", width=12, **HELD), text(x=40, width=900, kind="code", **HELD)], False),
        ([text(in_flow=False, **HELD), text(x=900, in_flow=False, **HELD)], False),
        ([DRAWING, text("A title", **HELD)], True),
        ([text("A title", **HELD), text(x=900, in_table=True, **HELD)], True),
        ([text(width=3000, **HELD)], True),
    ],
)
def test_only_content_of_two_dimensions_may_pan(content, overflows):
    scroller = surface(0, 0, 400, 800, scroll=Scroll(Box(0, 0, 400, 800), Box(0, 0, 3000, 3000)))
    assert bool(faults(horizontal_overflow, on(scroller, *content))) == overflows


def panel(height=120, **more):
    frame = surface(100, 10, 200, height, **{"fill": WHITE, "border": BLACK, "in_flow": False, "layer": 2, **more})
    return [frame, text("Help", x=240, y=14, width=40, parent=1, layer=2)]


@pytest.mark.parametrize(
    ("change", "collides"), [({}, False), ({"height": 28}, True), ({"shifted": True}, True), ({"border": None}, True)]
)
def test_only_a_floating_panel_may_cover_text(change, collides):
    assert bool(faults(overlap, on(*panel(**change), text()))) == collides


def test_cards_of_one_look_collide():
    card = surface(0, 0, 220, 120, fill=WHITE, border=BLACK)
    assert faults(overlap, on(*panel(), card, text(parent=3))) == ["text-16-16"]


@pytest.mark.parametrize("rule", [small_target, crowded_target])
def test_an_open_menu_does_not_crowd_what_it_covers(rule):
    item = button(x=100, y=100, width=200, height=26, fill=None, parent=1, layer=2)
    under = button(x=150, y=116, width=20, height=20)
    assert not faults(rule, on(*panel(), item, under, touch=False))
    assert faults(rule, on(*panel(), item, under, button(x=171, y=116, width=20, height=20), touch=False))


@pytest.mark.parametrize(("role", "collides"), [("menuitem", False), (None, True)])
def test_a_menu_is_known_by_its_items(role, collides):
    box = surface(100, 10, 200, 100, fill=(240, 236, 246, 1.0), in_flow=False, layer=2)
    screen = on(text(), box, text("Rename", x=100, y=60, role=role, parent=2, layer=2))
    assert bool(faults(overlap, screen)) == collides


@pytest.mark.parametrize(("label", "is_broken"), [("", False), ("Home", True)])
def test_a_drawers_handle_may_lie_under_the_app_bar(label, is_broken):
    drawer = surface(0, 0, 64, 400, fill=WHITE, pin="fixed", anchor=1, layer=1)
    bar = surface(0, 0, 400, 64, fill=BLACK, pin="fixed", anchor=3, layer=2)
    screen = on(drawer, button("Go", x=8, y=8, label=label, parent=1, anchor=1, layer=1), bar)
    assert bool(faults(under_chrome, screen)) == is_broken


@pytest.mark.parametrize(("locator", "is_fault"), [("a.site-logo", False), ("a.logout", True), ("div.logo p", True)])
def test_a_pale_logotype_is_no_fault(locator, is_fault):
    assert bool(faults(low_contrast, on(replace(text(color=(170, 170, 170, 1.0)), locator=locator)))) == is_fault


@pytest.mark.parametrize(
    ("rule", "pinned"), [(under_chrome, {"pin": "fixed", "anchor": 2}), (overlap, {"in_flow": False})]
)
def test_a_layer_over_the_whole_screen_is_meant_if_words_show_on_it(rule, pinned):
    behind = [text(), surface(0, 0, 400, 800, fill=BLACK, layer=1, **pinned)]
    assert faults(rule, on(*behind))
    assert not faults(rule, on(*behind, text("Remove this member?", y=300, color=WHITE, layer=2)))


def levels(rule, screen):
    return {rule.defect(hit, screen).level for hit in rule.hits(screen)}


def test_hidden_content_is_broken_only_where_a_screen_reader_finds_next_to_nothing():
    words, go = text("Words that are all there is to read", exposed=False), button(exposed=False)
    assert levels(hidden_from_tree, on(words, go)) == {"broken"}
    assert levels(hidden_from_tree, on(words, go, text("Hi", y=90))) == {"broken"}
    assert levels(hidden_from_tree, on(words, button("Send"))) == {"fault"}
    assert levels(hidden_from_tree, on(text(), go)) == {"fault"}


def test_a_hidden_control_costs_its_scorer_as_much_as_when_it_is_broken():
    (hit,) = hidden_from_tree.hits(on(text(), button(exposed=False)))
    assert hit.weight == FAULT_OVER_ADVICE


@pytest.mark.parametrize(("in_flow", "level"), [(False, "advice"), (True, "fault")])
def test_a_page_may_be_hidden_behind_a_floating_box(in_flow, level):
    box = surface(100, 300, 200, 100, fill=WHITE, in_flow=in_flow)
    screen = on(box, button("Cut", x=110, y=310, parent=1), text(exposed=False), button(exposed=False))
    assert levels(hidden_from_tree, screen) == {level}


@pytest.mark.parametrize("rule", [hidden_from_tree, missing_role])
@pytest.mark.parametrize(("width", "level"), [(180, "advice"), (120, "fault")])
def test_the_slides_beside_the_current_one_may_be_hidden_and_take_clicks(rule, width, level):
    slide = {"y": 0, "height": 100, "fill": None, "semantic": False, "label": ""}
    screen = on(
        button(x=0, width=180, **slide),
        button(x=200, width=width, exposed=False, **slide),
        text("Now", width=100, parent=1),
        text("What comes next", x=210, width=100, exposed=False, parent=2),
    )
    assert levels(rule, screen) == {level}


def test_a_bare_box_may_place_a_menu_that_another_paints():
    pinned = {"anchor": 3, "layer": 2}
    screen = on(
        button(x=100, y=12),
        text(y=80),
        surface(100, 60, 112, 60, pin="fixed", in_flow=False, **pinned),
        surface(100, 60, 112, 60, fill=WHITE, shadow="0 1px 3px", in_flow=True, parent=3, **pinned),
        button("Print", x=100, y=66, width=112, parent=4, **pinned),
    )
    assert not under_chrome.hits(screen)


@pytest.mark.parametrize(
    ("box", "names", "level"),
    [
        (surface(0, 720, 400, 80), ["Close"], "advice"),
        (surface(0, 720, 400, 80), ["Home", "Search"], "broken"),
        (surface(8, 600, 200, 180), ["Cut", "Copy"], "advice"),
        (surface(8, 600, 200, 180), ["Cut"], "broken"),
        (surface(0, 0, 280, 800, shadow="0 0 8px"), ["Home", "Search"], "advice"),
        (surface(0, 0, 280, 800), ["Home", "Search"], "broken"),
    ],
)
def test_a_fixed_box_that_was_opened_or_can_be_closed_is_advice(box, names, level):
    pinned = {"anchor": 2, "layer": 2}
    cover = replace(box, style=replace(box.style, fill=BLACK), pin="fixed", in_flow=False, **pinned)
    held = (button(name, x=100 + 50 * at, y=725, parent=2, **pinned) for at, name in enumerate(names))
    assert levels(under_chrome, on(button(y=725), cover, *held)) == {level}


@pytest.mark.parametrize(
    ("x", "has_words", "level"), [(8, True, "advice"), (8, False, "broken"), (100, True, "broken")]
)
def test_a_pane_with_content_may_hide_a_whole_text(x, has_words, level):
    pane = surface(x, 8, 290, 100, fill=(240, 240, 240, 1.0), in_flow=False, layer=2)
    screen = on(text(), pane, *[text("Loading", x=110, y=70, width=80, parent=2, layer=2)] * has_words)
    assert levels(overlap, screen) == {level}


@pytest.mark.parametrize(("radius", "level"), [(20, "advice"), (4, "broken")])
def test_avatars_may_lie_on_each_others_initials(radius, level):
    first, second = (surface(x, 8, 40, 40, fill=BLACK, radius=radius, layer=x) for x in (8, 22))
    assert levels(overlap, on(first, text("AO", width=24, parent=1, layer=8), second)) == {level}


def test_a_text_that_is_wholly_cut_is_broken_only_if_the_cut_shows_or_the_page_ends():
    gone, sliced = text("Gone", y=60, visible=None), text(visible=Box(16, 16, 200, 9))
    assert levels(clipped_text, on(gone)) == {"advice"}
    assert levels(clipped_text, on(sliced, gone)) == {"broken"}
    assert levels(clipped_text, on(text(y=900, visible=None))) == {"broken"}


def test_the_caret_scrolls_what_a_user_edits():
    assert levels(clipped_text, on(text(visible=Box(16, 16, 100, 19.2), kind="typed"))) == {"advice"}


@pytest.mark.parametrize(("role", "level"), [("tab", "advice"), ("button", "broken")])
def test_a_row_of_tabs_may_go_on_past_the_screen(role, level):
    assert levels(off_screen, on(button(x=390, role=role, off_screen=True, in_flow=True))) == {level}


def test_text_may_be_transparent_or_lie_under_its_copy():
    assert levels(invisible_text, on(text(color=(0, 0, 0, 0)))) == {"advice"}
    assert levels(invisible_text, on(text(color=WHITE), text())) == {"advice"}
    assert levels(invisible_text, on(text(color=WHITE))) == {"broken"}


@pytest.mark.parametrize(
    ("around", "level"),
    [
        (surface(0, 0, 400, 800, role="cell"), "advice"),
        (surface(4, 620, 390, 170, border=BLACK), "advice"),
        (surface(0, 0, 400, 800, border=BLACK), "broken"),
    ],
)
def test_a_cell_or_a_low_box_shows_where_a_bare_field_is(around, level):
    field = button("Tag", width=100, kind="field", label="", fill=WHITE, in_flow=True, parent=1)
    assert levels(invisible_control, on(around, field)) == {level}


@pytest.mark.parametrize(("name", "level"), [("", "advice"), ("Our shop", "broken")])
def test_an_image_without_a_source_shows_only_if_it_has_a_name(name, level):
    image = surface(16, 16, 90, 90, media="picture", name=name, missing=(Missing("image", ""),))
    assert levels(broken_image, on(image, blocked=())) == {level}


@pytest.mark.parametrize(
    ("words", "in_table", "level"), [("null", True, "advice"), ("null", False, "broken"), ("undefined", True, "broken")]
)
def test_null_may_be_a_tables_data(words, in_table, level):
    assert levels(leaked_value, on(text(words, in_table=in_table))) == {level}


@pytest.mark.parametrize(("name", "level"), [("Close", "advice"), ("Save", "broken")])
def test_a_loop_with_a_close_button_has_a_way_out(name, level):
    loop = Loop(targets=(Target("#note"), Target("#last", name=name)), controls_outside=3)
    assert levels(keyboard_trap, on(keyboard=Keyboard(loops=(loop,)))) == {level}
