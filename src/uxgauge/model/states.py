"""What a page was put under, and what came of it."""

from typing import Literal

from msgspec import Struct, field

from uxgauge.model.geometry import Box
from uxgauge.model.keyboard import Dialog, Target

Outcome = Literal["seen", "opened", "changed", "left", "asked", "held", "threw", "idle", "nothing"]
"""``seen`` is for a state that no control leads to. ``docs/states.md`` says what the others mean."""


class StateStep(Struct, frozen=True, omit_defaults=True):
    """A step as ``uxgauge.toml`` has it."""

    tap: str = ""
    hover: str = ""
    fill: str = ""
    select: str = ""
    value: str | None = field(name="with", default=None)


class Condition(Struct, frozen=True, omit_defaults=True):
    """What a page was put under, and what makes that again as a scenario."""

    kind: str
    label: str
    """In plain words, such as 'Tap "Invite member", then "Send invite"'."""
    steps: tuple[StateStep, ...] = ()
    theme: str = ""


class Thrown(Struct, frozen=True, omit_defaults=True):
    """An error that the page did not catch."""

    text: str
    place: str = ""
    """The file and the line, after source maps."""


class Use(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """What was seen of a control as it was used, apart from the page that it led to."""

    box: Box
    error: Thrown | None = None
    blanked: bool = False
    keys_fail: Literal["control", "items"] | None = None
    """No key does what a click on the control does, or none reaches the items that it opens."""
    dialog: Dialog | None = None
    told_of_failure: bool | None = None
    """For a form whose write was answered with a failure, whether the page then said anything."""


class StateRecord(Struct, frozen=True, omit_defaults=True):
    """A state as a cell of ``reward.json`` lists it. It has either an outcome or a reason why it was not tried."""

    state: Condition
    outcome: Outcome | None = None
    not_tried: str = ""
    control: Target | None = None
    picture: str = ""
