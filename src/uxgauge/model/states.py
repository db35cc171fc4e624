"""What a page was put under, and what came of it."""

from collections.abc import Sequence
from typing import Any, Literal

from msgspec import Struct, field

from uxgauge.model.keyboard import Dialog, Picture, Target

Outcome = Literal["seen", "opened", "changed", "left", "asked", "held", "threw", "idle", "nothing"]
"""``seen`` is for a state that no control leads to. ``docs/states.md`` says what the others mean."""
WHOLE_PAGE = "Use the page"
"""The label under which all of a page's controls are not tried."""
SHARED = "It is tried on another page."
"""Why a control of the site's header or navigation is not tried."""

VARIANTS = ("data", "text", "theme")
"""The kinds of state that no control leads to."""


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
    """The class, the attribute or the stored setting that turns the page's own theme on, such as ``html.dark``."""
    longer_text: bool = False
    replies: tuple[ReplyChange, ...] = ()


class Thrown(Struct, frozen=True, omit_defaults=True):
    """An error that the page did not catch."""

    text: str
    place: str = ""
    """The file and the line, after source maps."""
    is_minified: bool = False
    """The place is in a minified script, and no source map leads on from it."""

    @property
    def hint(self) -> str:
        """A sentence to follow a fix."""
        return " That script is minified: build it with source maps to get your own line." * self.is_minified

    @property
    def sentence(self) -> str:
        return f'It throws "{self.text}"{f" at {self.place}" * bool(self.place)}.'


class Use(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """What was seen of a control as it was used, apart from the page that it led to."""

    picture: Picture | None = None
    """Of the control before it was used."""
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

    @property
    def way_there(self) -> str:
        """The start of its label, which says what its control is in. Empty for a control of the page at rest."""
        return self.state.label.rpartition(", then ")[0]

    @property
    def is_a_use(self) -> bool:
        return self.control is not None and self.state.kind == "opened"


def tries_of(record: StateRecord, own: Sequence[StateRecord], others: Sequence[StateRecord]) -> list[StateRecord]:
    """The tries of the same control in another run: by its words and the way there, else by its place."""
    assert record.control
    uses = [(each, each.control) for each in others if each.is_a_use and each.control]
    same = [each for each, control in uses if (control.key, each.way_there) == (record.control.key, record.way_there)]
    known = {each.control.key for each in own if each.control} - {record.control.key}
    return same or [
        each for each, control in uses if control.locator == record.control.locator and control.key not in known
    ]
