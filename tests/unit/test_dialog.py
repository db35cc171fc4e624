"""An open modal dialog is the screen."""

from uxgauge.measure.dialog import in_front
from uxgauge.model.evidence import Violation
from uxgauge.model.geometry import Box
from uxgauge.rules.example_screens import WHITE, button, on, surface, text

PANEL = Box(20, 200, 360, 300)


def page(*, backdrop=True, role="dialog", exposed=True, **options):
    return on(
        text("Behind", key="behind", exposed=exposed),
        surface(0, 0, 400, 800 if backdrop else 1, fill=(0, 0, 0, 0.5), pin="fixed", anchor=2, layer=1),
        surface(20, 200, 360, 300, fill=WHITE, pin="fixed", anchor=3, layer=2, role=role),
        text("In front", x=40, y=220, key="front", parent=3, anchor=3, layer=2),
        button(x=40, y=420, parent=3, anchor=3, layer=2),
        height=2000,
        **options,
    ).layout


def words(layout):
    return [each.text.content for each in layout.elements if each.text]


def test_only_the_dialog_is_left():
    nodes = [Violation(rule="any", impact="serious", target=key, key=key) for key in ("behind", "front", "")]
    layout = in_front(page(violations=nodes))
    assert words(layout) == ["In front"]
    assert [node.key for node in layout.violations] == ["front", ""]
    assert (layout.viewport.content, layout.viewport.page.height) == (PANEL, 800)
    assert layout.elements[layout.elements[-1].parent].box == PANEL
    assert in_front(layout) == layout


def test_a_backdrop_or_an_inert_page_makes_it_modal_whatever_its_role():
    assert words(in_front(page(role=None))) == ["In front"]
    assert words(in_front(page(backdrop=False, exposed=False))) == ["In front"]
    assert words(in_front(page(backdrop=False))) == ["Behind", "In front"]


def test_a_box_within_its_backdrop_is_a_dialog():
    backdrop = surface(0, 0, 400, 800, fill=(0, 0, 0, 0.5), pin="fixed", anchor=2, layer=1)
    panel = surface(20, 200, 360, 300, fill=WHITE, parent=2, anchor=2, layer=1)
    layout = on(text("Behind"), backdrop, panel, button(x=40, y=420, parent=3, anchor=2, layer=1)).layout
    assert in_front(layout).viewport.dialog == PANEL


def test_a_backdrop_need_not_be_fixed_but_a_tint_under_a_headline_is_none():
    def layout(layer):
        tint = surface(0, 0, 400, 800, fill=(0, 0, 0, 0.5), in_flow=False, layer=1)
        panel = surface(20, 200, 360, 300, fill=WHITE, layer=3, role="dialog")
        own = text("In front", x=40, y=220, parent=3, layer=3)
        return on(text("Headline", layer=layer, exposed=True), tint, panel, own).layout

    assert words(in_front(layout(0))) == ["In front"]
    assert words(in_front(layout(2))) == ["Headline", "In front"]


def test_a_popover_in_a_fixed_app_frame_is_not_modal():
    frame = surface(0, 0, 400, 800, fill=WHITE, pin="fixed", anchor=1, layer=1)
    rows = [text(y=30 * row, parent=1, anchor=1, layer=1) for row in range(4)]
    popover = surface(20, 200, 360, 300, fill=WHITE, parent=1, anchor=1, layer=2, role="dialog")
    layout = on(frame, *rows, popover, text(y=220, x=30, parent=6, anchor=1, layer=2)).layout
    assert in_front(layout) is layout
