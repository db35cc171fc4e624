"""What a page was put under, and what came of it."""

from typing import Any, Literal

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


class ReplyChange(Struct, frozen=True, omit_defaults=True):
    """What is done to a reply before the page gets it, as ``uxgauge.toml`` has it. It holds nothing of the reply."""

    request: str
    """A path, in which a star stands for any one step."""
    method: str = "GET"
    operation: str = ""
    """The name of a GraphQL query, or its first field."""
    status: int = 0
    """The request fails with this."""
    set: dict[str, Any] = {}
    """New values by their places, such as ``items.0.name``."""
    clear: tuple[str, ...] = ()
    """The places that become null."""

    def __hash__(self) -> int:
        return hash(self.name)

    @property
    def name(self) -> str:
        return f"the query {self.operation}" if self.operation else f"{self.method} {self.request}"


class Condition(Struct, frozen=True, omit_defaults=True):
    """What a page was put under, and what makes that again as a scenario."""

    kind: str
    label: str
    """In plain words, such as 'Tap "Invite member", then "Send invite"'."""
    steps: tuple[StateStep, ...] = ()
    theme: str = ""
    switch: str = ""
    """The class or the attribute that turns the page's own theme on, such as ``html.dark``."""
    longer_text: bool = False
    replies: tuple[ReplyChange, ...] = ()


class Thrown(Struct, frozen=True, omit_defaults=True):
    """An error that the page did not catch."""

    text: str
    place: str = ""
    """The file and the line, after source maps."""

    @property
    def sentence(self) -> str:
        return f'It throws "{self.text}"{f" at {self.place}" * bool(self.place)}.'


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


Left = Literal["nothing", "frame", "headings", "little", "most"]
"""``frame`` is the header and the navigation. ``little`` is under half of the content's text."""
Says = Literal["nothing", "loading", "no data", "failure", "crash", "other"]
"""``crash`` is a program's own error, such as a TypeError."""


class Aftermath(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """What became of a page whose lists were empty, or whose request failed."""

    left: Left
    says: Says
    """What it has shown that the page at rest does not."""
    error: Thrown | None = None
    error_is_ours: bool = False
    """The error only passes on the failure that we injected."""


class StateRecord(Struct, frozen=True, omit_defaults=True):
    """A state as a cell of ``reward.json`` lists it. It has either an outcome or a reason why it was not tried."""

    state: Condition
    outcome: Outcome | None = None
    not_tried: str = ""
    control: Target | None = None
    picture: str = ""
