"""What makes a control slow to use, or hard for a thumb to reach."""

from collections.abc import Iterator

from uxgauge.measure.controls import usable_controls
from uxgauge.measure.curves import excess, ramp
from uxgauge.measure.klm import MENTAL, scrolling_seconds, seconds_lost_to_size
from uxgauge.measure.main_action import main_action
from uxgauge.measure.targets import hit_box
from uxgauge.measure.thumb import comfort, scrolled_toward_thumb
from uxgauge.model.screen import Screen
from uxgauge.model.wording import counted
from uxgauge.rules.example_screens import button, on, paragraph
from uxgauge.rules.facts import TOUCH
from uxgauge.rules.rule import Fact, Hit, Threshold, rule
from uxgauge.rules.semantics import has_junk_name
from uxgauge.rules.targets import FINGER_SIDE, LEAST_SIDE, judged_targets, required_side
from uxgauge.rules.wording import named

GUESSING = Threshold(MENTAL / 2, "The seconds that it takes to guess what a control does: half of a decision")
AT_EASE = Threshold(0.6, "The comfort, from 0 to 1, from which a place is in reach", "after Hoober, 2013")
HANDY = Threshold(0.9, "The comfort, from 0 to 1, that the place of a main action should have", "after Hoober, 2013")
MAIN_ACTION: Fact[Screen] = Fact("a known main action", lambda screen: main_action(screen) is not None)
MOVE_IT = "Move it into the lower half of the first screen, or into a bar at the bottom that covers nothing."


@rule(
    "slow-to-hit",
    "advice",
    listed=False,
    thresholds=[FINGER_SIDE, LEAST_SIDE],
    fix="Enlarge the controls that small-target names.",
    fires={"A button of 16 x 16 pt": lambda: on(button(width=16, height=16))},
    passes={"A button of 44 x 44 pt": lambda: on(button(width=44, height=44))},
)
def slow_to_hit(screen: Screen) -> Iterator[Hit]:
    """A control takes longer to aim at than one of the recommended size.

    The extent is in seconds, by Fitts's law, with the repeats after a miss.
    """
    for element, box in judged_targets(screen):
        lost = seconds_lost_to_size(box, required_side(screen.viewport), screen.viewport)
        yield Hit(element, f"{named(element)} takes {lost:.2f} s longer to hit than one of full size.", lost)


@rule(
    "unlabelled-control",
    "advice",
    listed=False,
    thresholds=[GUESSING],
    fix="Give it a visible label, or at least an accessible name.",
    fires={"An icon button with no name": lambda: on(button(""))},
    passes={"An icon button that is named Send": lambda: on(button("Send", label=""))},
)
def unlabelled_control(screen: Screen) -> Iterator[Hit]:
    """A control has no visible label and no useful name, so the user has to guess what it does."""
    for element, control in usable_controls(screen):
        no_name = element.name == "" or (element.name is None and element.exposed is False)
        if (no_name or has_junk_name(element, control)) and not any(map(str.isalnum, control.label)):
            yield Hit(element, f"{named(element)} has no visible label and no accessible name.", GUESSING)


@rule(
    "far-control",
    "advice",
    needs=[MAIN_ACTION],
    fix="Bring it onto the first screen.",
    follows="hard-to-reach",
    fires={"The main action is two screens down": lambda: on(button(y=1600), height=2000, primary="Go")},
    passes={
        "It is two screens down, at the end of a text": lambda: on(
            paragraph(y=1500), button(y=1600), height=2000, primary="Go"
        )
    },
)
def far_control(screen: Screen) -> Iterator[Hit]:
    """The main action has to be scrolled to, and ends no form or text.

    The main action is the scenario's `primary`, else the control that the flows use most, else the one submit button of
    the screen's form. It is never guessed.
    """
    if (action := main_action(screen)) and not action.ends_content:
        seconds = scrolling_seconds(action.scroll, screen.viewport)
        message = f"The main action, {named(action.element)}, takes {seconds:.1f} s of scrolling to find."
        yield Hit(action.element, message, seconds)


@rule(
    "hard-to-reach",
    "advice",
    needs=[TOUCH, MAIN_ACTION],
    thresholds=[HANDY],
    fix=MOVE_IT,
    fires={"The main action is at the top of a phone": lambda: on(button(y=16), primary="Go")},
    passes={
        "It is in the lower half": lambda: on(button(y=640), primary="Go"),
        "It is near the top, at the end of its form": lambda: on(
            button(y=16, kind="field"), button(y=80, submits=True)
        ),
    },
)
def hard_to_reach(screen: Screen) -> Iterator[Hit]:
    """The main action is far from the thumb, and ends no form or text."""
    if (action := main_action(screen)) and not action.ends_content:
        view, box = screen.viewport.box, hit_box(action.control)
        place = f"sits {(box.centre[1] - view.y) / view.height:.0%} of the way down the screen"
        place = f"is {action.scroll:.0f} pt of scrolling away" if action.scroll else place
        message = f"The main action, {named(action.element)}, {place}; thumbs are at ease in the lower half."
        yield Hit(action.element, message, ramp(comfort(box, action.scroll, screen.viewport), HANDY, 0))


@rule(
    "controls-out-of-reach",
    "advice",
    listed=False,
    needs=[TOUCH],
    thresholds=[AT_EASE],
    fix="Keep the top of a phone's screen for what is seldom used.",
    fires={"Five buttons along the top of a phone": lambda: on(*(button(x=70 * n, y=8) for n in range(5)))},
    passes={"Five buttons along its bottom": lambda: on(*(button(x=70 * n) for n in range(5)))},
)
def controls_out_of_reach(screen: Screen) -> Iterator[Hit]:
    """On a screen with no known main action, controls lie where no scrolling brings them near the thumb.

    All controls count evenly. A component has no place on the screen yet, and is exempt.
    """
    if main_action(screen) is None and screen.kind != "component":
        view = screen.viewport
        boxes = (scrolled_toward_thumb(hit_box(control), view) for _, control in usable_controls(screen))
        strains = [strain for box in boxes if (strain := ramp(comfort(box, 0, view), AT_EASE, 0))]
        message = f"{counted(len(strains), 'control')} near the top of the screen cannot be brought near the thumb."
        yield Hit(None, message, excess(sum(strains), 0, half=3))
