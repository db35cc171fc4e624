"""What covers the page or pans on purpose, and the accidents that look like it."""

import pytest
from msgspec.structs import replace

from uxgauge.measure.dialog import in_front
from uxgauge.model.element import Scroll
from uxgauge.model.geometry import Box
from uxgauge.rules.clipping import clipped_text, horizontal_overflow
from uxgauge.rules.contrast import low_contrast
from uxgauge.rules.example_screens import BLACK, WHITE, button, on, surface, text
from uxgauge.rules.overlap import overlap, under_chrome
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
