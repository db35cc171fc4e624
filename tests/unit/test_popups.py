"""Open popups, toasts, and what scrolling frees."""

import pytest
from msgspec.structs import replace

from uxgauge.measure.dialog import in_front
from uxgauge.model.element import Scroll
from uxgauge.model.evidence import Violation
from uxgauge.model.geometry import Box
from uxgauge.rules.clipping import clipped_text
from uxgauge.rules.distortion import broken_words
from uxgauge.rules.example_screens import BLACK, WHITE, button, on, paragraph, surface, text
from uxgauge.rules.overlap import overlap, under_chrome
from uxgauge.rules.spill import off_screen

MENU = Box(16, 68, 200, 200)


def menu(at, *, role="menu", layer=2, x=16, name="Item", **more):
    """A popup with one item, for a screen in which it has this index."""
    frame = surface(x, 68, 200, 200, fill=WHITE, border=BLACK, role=role, in_flow=False, layer=layer, **more)
    item = button(name, x=x, y=68, width=200, fill=None, parent=at, layer=layer)
    return [frame, item, text(name, x=x + 8, y=80, width=60, parent=at + 1, layer=layer)]


def page(*, exposed, opener_exposed=None):
    return [
        button("Actions", y=16, exposed=exposed if opener_exposed is None else opener_exposed),
        text("Behind", y=400, exposed=exposed, layer=3),
        button("Continue", exposed=exposed),
    ]


def words(screen):
    return [each.text.content for each in in_front(screen.layout).elements if each.text]


def clear_backdrop(at):
    return surface(0, 0, 400, 800, pin="fixed", anchor=at, layer=1)


def levels(rule, screen):
    return [hit.level or rule.level for hit in rule.hits(screen)]


@pytest.mark.parametrize("role", ["menu", "listbox", "dialog", None])
@pytest.mark.parametrize("opener_exposed", [False, True])
def test_a_page_that_is_hidden_for_a_popup_is_left_out(role, opener_exposed):
    screen = on(*page(exposed=False, opener_exposed=opener_exposed), *menu(4, role=role))
    assert words(screen) == ["Item"]
    assert in_front(screen.layout).viewport.dialog == MENU


def test_a_submenu_is_in_front_with_its_menu():
    assert words(on(*page(exposed=False), *menu(4), *menu(7, x=190, name="More", layer=4))) == ["Item", "More"]


def test_a_popup_that_leaves_the_page_in_reach_is_not_modal():
    decoration = [text("x", y=500 + 20 * row, exposed=False) for row in range(5)]
    assert words(on(*page(exposed=True), *menu(4), *decoration))[:2] == ["Behind", "Item"]


def test_a_menu_in_the_flow_or_in_a_sidebar_does_not_excuse_a_hidden_page():
    frame, *items = menu(4)
    sidebar = Box(0, 0, 200, 800)
    assert "Behind" in words(on(*page(exposed=False), replace(frame, in_flow=True), *items))
    assert "Behind" in words(on(*page(exposed=False), replace(frame, box=sidebar, visible=sidebar), *items))


def test_a_clear_backdrop_belongs_to_its_popup_and_is_broken_without_one():
    behind = [button("Actions", y=16), text("Behind", y=400), clear_backdrop(3)]
    assert words(on(*behind, *menu(4, role=None))) == ["Item"]
    assert words(on(*behind)) == ["Behind"]
    assert levels(under_chrome, on(*behind)) == ["broken"]


def test_a_menu_in_a_dialog_leaves_the_dialog_in_front():
    dim = surface(0, 0, 400, 800, fill=(0, 0, 0, 0.5), pin="fixed", anchor=2, layer=1)
    dialog = surface(8, 8, 380, 500, fill=WHITE, role="dialog", layer=2)
    screen = on(text("Behind"), dim, dialog, text("Title", y=400, parent=3, layer=2), *menu(5, layer=3))
    assert words(screen) == ["Title", "Item"]
    assert in_front(screen.layout).viewport.dialog == dialog.box


def test_the_outline_of_a_hidden_page_is_not_judged():
    nodes = [Violation(rule=rule, impact="serious", target="html") for rule in ("landmark-one-main", "html-has-lang")]
    layout = in_front(on(*page(exposed=False), *menu(4), violations=nodes).layout)
    assert [each.rule for each in layout.violations] == ["html-has-lang"]


@pytest.mark.parametrize(("opener_y", "found"), [(16, []), (600, ["advice"])])
def test_a_list_that_hangs_at_a_control_may_cover_text(opener_y, found):
    assert levels(overlap, on(button(y=opener_y), text(y=200), *menu(3, role=None))) == found


@pytest.mark.parametrize(("role", "opener_y", "found"), [("listbox", 600, 1), (None, 16, 1), (None, 600, 0)])
def test_a_popup_that_has_lost_items_is_clipped(role, opener_y, found):
    frame, *items = menu(2, role=role)
    screen = on(button(y=opener_y), replace(frame, visible=Box(16, 68, 200, 48)), *items)
    assert len(clipped_text.hits(screen)) == found


def test_the_track_of_a_wheel_is_no_popup():
    track = replace(surface(16, 68, 200, 600, role="listbox", in_flow=False), visible=Box(16, 68, 200, 48))
    assert not clipped_text.hits(on(track, text(y=80, parent=1)))


@pytest.mark.parametrize(
    ("inset", "live", "name", "found"),
    [
        (8, True, "Undo", []),
        (8, False, "Dismiss", []),
        (0, True, "Close", []),
        (0, True, "Retry", []),
        (0, True, "Help", ["advice"]),
        (8, False, "Pay", ["broken"]),
        (0, False, "Close", ["broken"]),
    ],
)
def test_a_toast_is_told_from_a_bar(inset, live, name, found):
    pinned = {"anchor": 2, "layer": 2, "live": live}
    bar = surface(inset, 720, 400 - 2 * inset, 80 - inset, fill=BLACK, pin="fixed", **pinned)
    message = text("Saved", y=740, color=WHITE, parent=2, **pinned)
    own = button(name, x=300, y=730, parent=2, kind="link" if name == "Help" else "button", **pinned)
    screen = on(button(y=740), bar, message, own)
    assert levels(under_chrome, screen) == found


@pytest.mark.parametrize(("content_width", "found"), [(520, []), (400, ["broken"])])
def test_scrolling_sideways_frees_a_text_from_a_pane(content_width, found):
    scroller = surface(0, 0, 400, 200, scroll=Scroll(Box(0, 0, 400, 200), Box(0, 0, content_width, 600)))
    pane = surface(300, 0, 100, 200, fill=BLACK, layer=1)
    assert levels(under_chrome, on(scroller, text(x=290, width=100, parent=1, scroller=1), pane)) == found


@pytest.mark.parametrize(
    ("options", "found"),
    [({}, ["broken"]), ({"in_table": True}, []), ({"size": 28}, []), ({"width": 140}, []), ({"lines": 4}, [])],
)
def test_only_running_text_is_squeezed(options, found):
    assert levels(broken_words, on(paragraph(**{"lines": 16, "width": 80, **options}))) == found


def test_what_lies_below_a_locked_page_is_past_the_bottom_of_the_screen():
    (hit,) = off_screen.hits(on(button(y=900, off_screen=True, in_flow=True), height=2000))
    assert "148 px past the bottom edge" in hit.message
