"""Controls and charts that are too pale to see."""

import math
from collections.abc import Iterator

from msgspec.structs import replace

from uxgauge.measure.color import hex_of, nearest_passing
from uxgauge.measure.contrast import readings
from uxgauge.measure.marks import Mark, is_blank, marks, patch_at
from uxgauge.model.element import RGBA, Element, Style
from uxgauge.model.screen import Screen, ancestors, lineage
from uxgauge.rules.example_screens import WHITE, button, grey, on, surface, text
from uxgauge.rules.rule import Hit, Threshold, rule
from uxgauge.rules.spill import PLACES
from uxgauge.rules.traits import Loss, Question, Remedy, Sources
from uxgauge.rules.wording import named

NON_TEXT_CONTRAST = "WCAG 2.2, 1.4.11 Non-text Contrast"
LEAST_RATIO = Threshold(3, "The least contrast of what shows a control or a chart's data", NON_TEXT_CONTRAST)
NO_EDGE = Threshold(1.05, "A field whose edge has less contrast than this is drawn without one")
_PARTS = {"field": "edge", "toggle": "box", "icon": "icon", "chart": "strongest mark"}
_ROWS_OF_TAGS = 4


def _field(fill: RGBA) -> Screen:
    return on(button("Postcode", width=300, kind="field", label="", fill=fill, in_flow=True))


def _icon_button(color: RGBA, name: str = "Close", *, enabled: bool = True) -> Screen:
    bare = replace(button(name, label="", enabled=enabled, in_flow=True), style=Style())
    return on(bare, surface(32, 716, 16, 16, fill=color, media="icon", parent=1))


def _symbol_button(symbol: str, color: RGBA) -> Screen:
    bare = replace(button("Remove", label=symbol, in_flow=True), style=Style())
    return on(bare, text(symbol, x=32, y=714, width=12, color=color, background=WHITE[:3], parent=1))


def _edges_and_icons(screen: Screen) -> Iterator[Question]:
    for element in screen.elements:
        if control := element.control:
            has_edge = control.kind in ("field", "toggle") or element.role in ("checkbox", "radio", "switch")
            if has_edge or len(control.label) <= 1:
                aspect = ("edge" if has_edge else "icon", element.locator, "")
                yield Question(element.locator, (aspect,), f"{control.kind} {element.style}")


@rule(
    "low-contrast-control",
    "fault",
    standard=NON_TEXT_CONTRAST,
    needs=[PLACES],
    thresholds=[LEAST_RATIO, NO_EDGE],
    fix="Make it darker or lighter.",
    sources=Sources(likely=_edges_and_icons),
    repair=Remedy.CONTROL_COLOR,
    judges=["contrast"],
    fires={
        "An empty field of #eeeeee on white, with no border": lambda: _field(grey(238)),
        "An icon button of #969696 on white, which has 2.95:1": lambda: _icon_button(grey(150)),
        "A pale X is all that a button shows": lambda: _symbol_button("X", grey(200)),
    },
    passes={
        "An icon button of #949494 on white, which has 3.03:1": lambda: _icon_button(grey(148)),
        "An X of #949494 on white": lambda: _symbol_button("X", grey(148)),
        "An emoji, whose colours are its own": lambda: _symbol_button("\N{WASTEBASKET}", grey(200)),
        "A pale logo that is a link": lambda: _icon_button(grey(220), "Acme logo"),
        "A disabled icon button": lambda: _icon_button(grey(220), enabled=False),
    },
)
def low_contrast_control(screen: Screen) -> Iterator[Hit]:
    """A field's edge, a checkbox, an icon button or the marks of a chart have too little contrast.

    Each is measured in the pixels, by the strongest part that shows it: a field's border, underline or fill, and a
    chart's strongest mark. A character that is all that a button shows, such as X for Close, counts as its icon. A
    button with words needs no edge, and logos are exempt.

    The pale border of an empty text field is a fault, with or without a placeholder. It is advice for a select, for a
    field that shows a value, and for a field without a border that shows a placeholder or an icon.
    """
    for mark in marks(screen):
        if mark.blank or mark.best_ratio >= LEAST_RATIO or _needs_no_edge(mark):
            continue
        part, color, background = _PARTS[mark.kind], hex_of(mark.foreground), hex_of(mark.background)
        subject = "the chart" if mark.kind == "chart" and not mark.element.name else named(mark.element)
        better = nearest_passing(mark.foreground, mark.background, LEAST_RATIO)
        change = "Give it a border of {}." if mark.kind == "field" else f"Change its colour from {color} to {{}}."
        yield Hit(
            mark.element,
            f"The {part} of {subject} has a contrast of {math.floor(mark.ratio * 100) / 100:.2f}:1, "
            f"{color} on {background}; it needs {LEAST_RATIO:g}:1.",
            0.25 + 0.75 * math.log(LEAST_RATIO / mark.ratio) / math.log(LEAST_RATIO),
            weight=3 if mark.kind == "chart" else 0.25 if mark.has_content else 1,
            cause=f"{mark.kind} {color}",
            fix=change.format(hex_of(better)) if better else "",
            box=mark.box,
            level="advice" if mark.has_content and not mark.is_empty_outline else None,
        )


def _needs_no_edge(mark: Mark) -> bool:
    """A field without any edge is shown by what is in it."""
    return mark.kind == "field" and mark.ratio < NO_EDGE


@rule(
    "invisible-control",
    "broken",
    needs=[PLACES],
    fix="Give it a border, a fill or an icon that shows against its background.",
    sources=Sources(likely=_edges_and_icons),
    repair=Remedy.CONTROL_COLOR,
    intact=Loss(0.1),
    judges=["contrast", "control size"],
    fires={
        "An empty white field on white, with no border": lambda: _field(WHITE),
        "A white icon on white": lambda: _icon_button(WHITE),
    },
    passes={"A pale icon, which is low-contrast-control": lambda: _icon_button(grey(220))},
)
def invisible_control(screen: Screen) -> Iterator[Hit]:
    """A field, a checkbox or a button takes clicks, but the pixels in its place show nothing at all.

    A clear link over a card or a picture is in order, and so is a button that only appears under the pointer. An
    empty field is advice in a table, and within a low box that has a border, as where tags are typed.
    """
    blank = [(mark.element, mark.box) for mark in marks(screen) if mark.blank]
    for element, box in (*blank, *((each, each.box) for each in _blank_buttons(screen))):
        message = f"{named(element)} takes clicks, but nothing shows in its place."
        yield Hit(
            element, message, cause="blank", box=box, level="advice" if _is_edited_in_place(screen, element) else None
        )


def _is_edited_in_place(screen: Screen, element: Element) -> bool:
    """A cell, or a bordered box that is little larger than the field, shows where to type."""
    if not (element.control and element.control.kind == "field"):
        return False
    return any(
        outer.role in ("cell", "gridcell")
        or (outer.style.border and outer.box.height <= _ROWS_OF_TAGS * element.box.height)
        for outer in ancestors(screen.elements, element)
    )


def _blank_buttons(screen: Screen) -> list[Element]:
    """Those with words, where neither the words nor the box show."""
    unseen = (screen.elements[at] for at, reading in readings(screen).items() if reading.state == "blank")
    buttons = {
        id(outer): outer
        for each in unseen
        for outer in lineage(screen.elements, each)
        if outer.control and outer.control.enabled and outer.control.kind == "button" and not outer.cover
    }
    return [each for each in buttons.values() if is_blank(patch_at(screen, each, each.box.grown(2, 2)))]
