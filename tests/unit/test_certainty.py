"""Cases that look like a defect and are none, each beside the defect that it looks like."""

import pytest
from msgspec.structs import replace

from uxgauge.measure.dialog import in_front
from uxgauge.measure.words import is_shortcut
from uxgauge.model.element import TextLine
from uxgauge.model.evidence import Violation
from uxgauge.model.geometry import Box
from uxgauge.model.keyboard import Keyboard, Target, Unreached
from uxgauge.model.screen import View
from uxgauge.rules.axe import axe_violation
from uxgauge.rules.clipping import horizontal_overflow
from uxgauge.rules.contrast import low_contrast
from uxgauge.rules.example_screens import BLACK, GREEN, WHITE, button, grey, on, surface, text
from uxgauge.rules.keyboard import unreachable_control
from uxgauge.rules.overlap import overlap
from uxgauge.rules.semantics import missing_name
from uxgauge.rules.space import heavy_chrome


def levels(rule, screen):
    return [hit.level or rule.level for hit in rule.hits(screen)]


@pytest.mark.parametrize(
    ("is_popup", "width", "words", "level"),
    [(True, 172, 90, "advice"), (False, 172, 90, "fault"), (True, 172, 160, "broken"), (False, 300, 90, "broken")],
)
def test_overflow_is_broken_if_words_or_more_than_a_gutter_stick_out(is_popup, width, words, level):
    screen = on(
        surface(250, 100, width, 40, fill=WHITE, popup=is_popup),
        button("Delete", x=250, y=100, width=width, height=40, fill=None, parent=1),
        text("Delete", x=260, y=110, width=words, parent=2),
        page=Box(0, 0, 250 + width, 800),
    )
    assert levels(horizontal_overflow, screen) == [level]


@pytest.mark.parametrize(("labels", "level"), [(["10", "20", "30"], "advice"), (["Kale", "Leek", "Peas"], "broken")])
def test_a_marker_may_lie_on_a_scale(labels, level):
    ticks = (text(each, x=20 + 60 * at, y=100, width=30, parent=1) for at, each in enumerate(labels))
    screen = on(surface(0, 96, 300, 30, media="icon"), *ticks, surface(130, 98, 36, 24, fill=BLACK, layer=1))
    assert levels(overlap, screen) == [level]


@pytest.mark.parametrize(
    ("in_flow", "others", "found"),
    [(True, [], {"advice"}), (False, [], {"broken"}), (True, [text("Sliced in two", x=100, y=200)], {"broken"})],
)
def test_a_pane_may_hide_a_closed_panel_but_not_slice_the_page(in_flow, others, found):
    pane = surface(200, 0, 200, 800, fill=WHITE, in_flow=in_flow, shifted=not in_flow, layer=2)
    own = text("Settings", x=220, width=100, parent=1, layer=2)
    assert set(levels(overlap, on(pane, own, text("Smoothed", x=220, y=100, width=100), *others))) == found


@pytest.mark.parametrize(("height", "front"), [(800, ["Print"]), (3000, ["Name", "Save", "Print"])])
def test_a_backdrop_need_not_be_fixed_on_a_page_that_does_not_scroll(height, front):
    screen = on(
        text("Name"),
        button("Save"),
        surface(0, 0, 400, 800, fill=(0, 0, 0, 0.4), in_flow=False, layer=1),
        surface(70, 150, 260, 96, fill=WHITE, in_flow=False, layer=2),
        button("Print", x=70, y=150, width=260, parent=4, layer=3),
        height=height,
    )
    kept = in_front(screen.layout).elements
    assert [each.name or each.text.content for each in kept if each.text or each.control] == front


@pytest.mark.parametrize(
    ("color", "drawn", "found"),
    [(BLACK, (0, 225), ["advice"]), (BLACK, (225, 225), ["fault"] * 2), (grey(225), (225, 225), ["fault"] * 2)],
)
def test_text_that_fades_out_beside_its_like_is_advice(color, drawn, found):
    ticks = [text("35", x=x, width=20, color=color) for x in (20, 80)]
    ticks = [replace(each, text=replace(each.text, lines=(TextLine(each.box, each.box, 0),))) for each in ticks]
    screen = on(*ticks, views=(View(box=Box(0, 0, 400, 800), image="drawn", bare="bare"),))
    pictures = {"bare": screen.picture("").copy(), "drawn": screen.picture("").copy()}
    for x, level in zip((20, 80), drawn, strict=True):
        pictures["drawn"][20:30, x : x + 20 : 3] = level
    assert levels(low_contrast, on(*ticks, views=screen.layout.views, picture=pictures.get)) == found


@pytest.mark.parametrize(
    ("role", "attribute", "level"),
    [
        ("menuitem", "aria-selected", "advice"),
        ("button", "aria-level", "advice"),
        ("generic", "aria-level", "fault"),
        ("button", "aria-selected", "fault"),
        ("menuitem", "aria-checked", "fault"),
    ],
)
def test_a_stray_attribute_is_a_fault_only_if_a_state_is_lost(role, attribute, level):
    advice = f'ARIA attribute is not allowed: {attribute}="true"'
    node = Violation(rule="aria-allowed-attr", impact="critical", target="div", key="own", advice=advice)
    assert levels(axe_violation, on(button(role=role, key="own"), violations=[node])) == [level]


@pytest.mark.parametrize(("name", "found"), [("Rich text", []), ("", ["fault"])])
def test_an_editable_document_has_the_name_of_its_frame(name, found):
    frame = surface(0, 600, 400, 200, role="Iframe", name=name)
    assert levels(missing_name, on(frame, button("", kind="field", role="generic", parent=1))) == found


@pytest.mark.parametrize(("role", "level"), [("application", "advice"), ("main", "fault")])
def test_an_application_may_have_a_key_for_its_menu_bar(role, level):
    item = button("File", role="menuitem", parent=1)
    keyboard = Keyboard(unreached=(Unreached(Target(item.locator), "group"),))
    assert levels(unreachable_control, on(surface(0, 600, 400, 200, role=role), item, keyboard=keyboard)) == [level]


@pytest.mark.parametrize(("width", "found"), [(1440, []), (1100, ["advice"])])
def test_sidebars_count_only_where_they_crowd_the_content(width, found):
    sides = (
        surface(x, 0, 320, 800, fill=GREEN, pin="fixed", anchor=at, layer=1) for at, x in ((1, 0), (2, width - 320))
    )
    assert levels(heavy_chrome, on(*sides, width=width, touch=False)) == found


def test_shortcuts():
    assert all(map(is_shortcut, ["Ctrl+Z", "Ctrl", "Ctrl K", "(Ctrl+Shift+Del)", "Alt+F10", "\u2318K"]))
    assert not any(map(is_shortcut, ["Shift", "Shift plan", "Alto", "Metal", "Alt text", "Undo Ctrl+Z", ""]))
