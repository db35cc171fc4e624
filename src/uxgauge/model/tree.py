"""A native app's accessibility tree, whichever tool dumped it."""

from typing import Literal

from msgspec import Struct

from uxgauge.model.element import ControlKind
from uxgauge.model.geometry import Box


class TreeNode(Struct, frozen=True, kw_only=True):
    role: str
    """In lower case, such as ``button``, ``text``, ``heading`` or ``image``."""
    box: Box
    name: str = ""
    identifier: str = ""
    handle: str = ""
    """What the tool itself calls the node, for acting on it."""
    control: ControlKind | None = None
    enabled: bool = True
    hidden: bool = False
    scrolls: bool = False
    secure: bool = False
    parent: int | None = None


class Tree(Struct, frozen=True, kw_only=True):
    nodes: tuple[TreeNode, ...]
    """Each after its parent."""
    units: Literal["points", "pixels", "desktop"]
    """``desktop`` is points from the corner of the display, not of the window."""
    snapshot: str = ""
    is_whole: bool = True
    """False where the tool may have stopped at a limit, so that what the tree lacks may still be exposed."""
