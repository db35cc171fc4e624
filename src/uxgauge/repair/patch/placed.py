"""A part of a repair that has found its place."""

from msgspec import Struct

from uxgauge.repair.changes import Change
from uxgauge.repair.origins.edit import Edit
from uxgauge.repair.tree import Node


class Placed(Struct, frozen=True):
    edits: tuple[Edit, ...]
    changes: tuple[Change, ...] = ()
    """CSS that does the same. Where there is none, stand-ins are made for ``nodes``."""
    nodes: tuple[Node, ...] = ()
    """Those that it reaches."""
    name: str = ""
    """Its selector as the author wrote it."""
