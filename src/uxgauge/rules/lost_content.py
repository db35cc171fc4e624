"""What a reference shows, and this screen lacks."""

from collections.abc import Iterator

from uxgauge.measure.counterparts import FEW_ROWS, SHRUNK, lost_items
from uxgauge.measure.inventory import inventory
from uxgauge.measure.text_damage import harms_against_reference, marks
from uxgauge.model.element import Element
from uxgauge.model.scores import Level
from uxgauge.model.screen import Screen
from uxgauge.model.states import tries_of
from uxgauge.rules.example_screens import WHITE, button, on, text
from uxgauge.rules.rule import Fact, Hit, Location, Threshold, rule
from uxgauge.rules.traits import NEEDS_MARKUP, Loss, NoneBecause

REFERENCE: Fact[Screen] = Fact("a reference", lambda screen: screen.reference is not None)
LEAST_KEPT = Threshold(SHRUNK, "A long text or a picture that shrinks to under this share of itself is lost")
MOST_ROWS = Threshold(FEW_ROWS, "The rows that a list may lose, up to half of them; a long list may lose a quarter")


def _instead(*elements: Element) -> Screen:
    return on(*elements, reference=inventory(on(text(), button("Send"))))


@rule(
    "lost-content",
    "broken",
    needs=[REFERENCE],
    thresholds=[LEAST_KEPT, MOST_ROWS],
    fix="Bring it back. If it is meant to go, make a new reference.",
    sources=NoneBecause("Its element is no longer on the page."),
    repair=NEEDS_MARKUP,
    intact=Loss(0.04),
    fires={
        "The button is gone": lambda: _instead(text()),
        "The text has its background's colour": lambda: _instead(text(color=WHITE), button("Send")),
    },
    passes={
        "The button is reworded": lambda: _instead(text(), button("Submit")),
        "The button has moved": lambda: _instead(text(), button("Send", y=300)),
    },
)
def lost_content(screen: Screen) -> Iterator[Hit]:
    """A control, heading, picture, chart or passage of the reference has no counterpart here, or a state is gone.

    It costs more than its own defects did in the reference, so that deleting a faulty thing never pays. Its box is
    where it stood in the reference. What only the segmentation of a screenshot misses is advice, unless a line is gone
    from a screen that is otherwise the same. What larger or translated text may have pushed below a screenshot is not
    lost.
    """
    harms = harms_against_reference(screen)
    for harm in (each for each in harms if each.kind == "lost"):
        place, message = Location(harm.item.locator, harm.item.key), harm.described("The reference", "this screen")
        yield Hit(place, message, cause="passage", box=harm.item.box)
    for item in lost_items(screen.reference or (), inventory(screen) + marks(screen)):
        if item.estimated and any(item.box & harm.item.box for harm in harms):
            continue
        message = f"The reference shows {item.named}, and this screen does not."
        level: Level | None = "advice" if item.estimated else None
        yield Hit(Location(item.locator, item.key), message, cause=item.kind, box=item.box, level=level)
    yield from _lost_states(screen)


def _lost_states(screen: Screen) -> Iterator[Hit]:
    """A control that has gone from the page at rest is lost already."""
    before, after = screen.reference_states, [each.record for each in screen.layout.states]
    reached = {each.state.label for each in after if each.outcome == "opened"}
    for old in (each for each in before if each.outcome == "opened" and each.is_a_use and each.control):
        now = tries_of(old, before, after)
        if all(each.outcome in ("idle", "nothing") for each in now) and (now or old.way_there in reached):
            assert old.control
            message = f"{old.state.label}: This opens something in the reference, and nothing here."
            yield Hit(Location(old.control.locator, old.control.key), message, cause="state", state=old.state)
