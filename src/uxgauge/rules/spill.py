"""Content that has left its place: out of its box, or off the screen."""

from collections.abc import Iterator

from uxgauge.measure.curves import ramp
from uxgauge.measure.scrolling import is_fixed
from uxgauge.measure.spill import Spill, spills
from uxgauge.measure.texts import is_decoration, is_language
from uxgauge.model.geometry import Box
from uxgauge.model.screen import Screen, ancestors
from uxgauge.rules.clipping import damage_extent
from uxgauge.rules.example_screens import BLACK, button, on, surface, text
from uxgauge.rules.rule import Fact, Hit, Threshold, rule
from uxgauge.rules.traits import USUAL_LOSS, Loss, Remedy, Sources
from uxgauge.rules.wording import named

LEAST_SPILL = Threshold(3, "Content may stick out of its box by this many px")
PLAIN_SPILL = Threshold(8, "A spill of up to this many px is advice, not broken")

PLACES: Fact[Screen] = Fact(
    "how the page places its boxes", lambda screen: any(each.in_flow is not None for each in screen.elements)
)


def _in_a_card(width: float, *, in_flow: bool = True, border: bool = True) -> Screen:
    card = surface(8, 8, 160, 40, border=BLACK if border else None, in_flow=True)
    return on(card, text(width=width, parent=1, in_flow=in_flow))


@rule(
    "spilled-content",
    "broken",
    needs=[PLACES],
    thresholds=[LEAST_SPILL, PLAIN_SPILL],
    fix="Let the box grow with its content, or let the content wrap and shrink.",
    sources=Sources("spilled"),
    repair=Remedy.FIT_ELEMENT,
    intact=USUAL_LOSS,
    trouble_spot="spill",
    judges=["fit"],
    fires={"A line runs 48 px out of its card": lambda: _in_a_card(200)},
    passes={
        "A line ends at the edge of its card": lambda: _in_a_card(152),
        "A badge is positioned over the card's edge": lambda: _in_a_card(200, in_flow=False),
        "The box that it runs out of does not show": lambda: _in_a_card(200, border=False),
    },
)
def spilled_content(screen: Screen) -> Iterator[Hit]:
    """A text, a control or a picture runs out of the card, button or bar that holds it.

    Only a box whose edge shows counts, and it has one defect, for what sticks out farthest. What a position, a
    transform or a negative margin moved is taken to be there on purpose. What runs past a box that fills a sideways
    scroller is advice.
    """
    zoom = screen.viewport.zoom
    for spill in spills(screen):
        if (reach := spill.reach / zoom) <= LEAST_SPILL:
            continue
        holder = "its own box" if spill.frame is spill.element else spill.frame.locator
        if spill.side == "bottom":
            fix = f"Let {holder} grow: give it a min-height in place of its height."
        else:
            fix = f"Let it wrap or shrink (overflow-wrap: anywhere, max-width: 100%), or widen {holder}."
        is_mild = reach <= PLAIN_SPILL or zoom < 1 or is_decoration(spill.element) or _is_scrolled_to(screen, spill)
        yield Hit(
            spill.element,
            f"{named(spill.element)} runs {reach:.0f} px past the {spill.side} edge of {holder}.",
            damage_extent(ramp(reach, 0, 10 * PLAIN_SPILL)),
            cause=f"{spill.side} {spill.frame.box.width:.0f}",
            fix=fix,
            box=spill.box,
            level="advice" if is_mild else None,
        )


def _is_scrolled_to(screen: Screen, spill: Spill) -> bool:
    """The box fills the width of its scroller, so what runs past it is what the user scrolls sideways for."""
    scroll = None if spill.frame.scroller is None else screen.elements[spill.frame.scroller].scroll
    return bool(scroll and spill.side != "bottom" and spill.frame.box.width >= scroll.window.width - 4 * PLAIN_SPILL)


@rule(
    "off-screen",
    "broken",
    needs=[PLACES],
    fix="Let its row wrap or its box scroll, and drop the fixed width or offset that puts it there.",
    sources=Sources("too-wide"),
    repair=Remedy.FIT_LONGEST_WORD,
    intact=Loss(0.08),
    trouble_spot="cut",
    judges=["fit"],
    fires={"The last button of a bar is past the edge": lambda: on(button(x=390, off_screen=True, in_flow=True))},
    passes={"The button of a closed drawer": lambda: on(button(x=-200, in_flow=True))},
)
def off_screen(screen: Screen) -> Iterator[Hit]:
    """Most of a control, or a whole text, lies past the edge of the screen, where no scrolling leads.

    A closed drawer, a waiting slide or pane, a ticker and a skip link are there on purpose. A tab is advice, since
    arrows or a swipe often move its row.
    """
    page, zoom = screen.viewport.page, screen.viewport.zoom
    for element in screen.elements:
        if not element.off_screen or any(outer.off_screen for outer in ancestors(screen.elements, element)):
            continue
        if element.control or (element.text and is_language(screen, element, element.text)):
            lines = () if element.control or not element.text else element.text.lines
            box = Box.around(line.box for line in lines) if lines else element.box
            side, reach = _farthest_past(box, screen.viewport.box if is_fixed(screen.elements, element) else page)
            if reach <= 0:  # the page is that large, but forbids scrolling
                side, reach = _farthest_past(box, screen.viewport.box)
            message = f"{named(element)} ends {reach / zoom:.0f} px past the {side} edge of the screen, out of reach."
            yield Hit(element, message, cause=side, box=box, level="advice" if element.role == "tab" else None)


def _farthest_past(box: Box, bounds: Box) -> tuple[str, float]:
    reaches = {
        "right": box.right - bounds.right,
        "left": bounds.x - box.x,
        "bottom": box.bottom - bounds.bottom,
        "top": bounds.y - box.y,
    }
    side = max(reaches, key=lambda name: reaches[name])
    return side, reaches[side]
