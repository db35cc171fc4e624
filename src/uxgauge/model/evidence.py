"""What other tools observed: axe-core's violations, accessibility snapshots and the console's messages."""

from collections.abc import Mapping
from typing import Any

from msgspec import Struct

from uxgauge.model.findings import Severity
from uxgauge.model.geometry import Box

AXE_SEVERITY: dict[str, Severity] = {"critical": "critical", "serious": "high"}
"""The rubric's severity for those of axe's impacts that are findings."""


class Violation(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """One node that fails one axe rule."""

    rule: str
    impact: str
    target: str
    """axe's selector. The steps into frames and shadow roots are joined with `` > ``."""
    help: str = ""
    advice: str = ""
    locator: str = ""
    """With ``key`` and ``box``, the node as the screen's own elements would name it, where capture could tell."""
    key: str = ""
    box: Box | None = None


class AxeResult(Struct, frozen=True):
    """One violated rule, as one file reports it."""

    path: str
    nodes: tuple[Violation, ...]
    raw: Mapping[str, Any]
    shot: str | None = None
    """A screenshot of the same route."""


class Snapshot(Struct, frozen=True, kw_only=True):
    """What one accessibility snapshot of another harness says of its screen."""

    path: str
    heading: str
    """The primary heading outside any dialog; failing that, the first words."""
    texts: tuple[str, ...]
    """The headings, and then the other texts."""
    headings: int
    route: str = ""
    only_dialog: bool = False
    shot: str | None = None


class ConsoleMessage(Struct, frozen=True, kw_only=True):
    path: str
    line: int
    level: str
    """The console's own type, such as ``error`` or ``warning``, or ``pageerror`` for an uncaught error."""
    text: str
    url: str = ""
    stack: str = ""
    cell: str = ""
    """The id of the cell, or the name of the flow, in a log that uxgauge wrote."""
