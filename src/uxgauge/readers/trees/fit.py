"""Brings a tree into its screenshot's points, or says why the two do not belong together."""

from collections.abc import Sequence

from msgspec.structs import replace

from uxgauge.model.element import Element
from uxgauge.model.errors import InputError
from uxgauge.model.geometry import Box
from uxgauge.model.tree import Tree, TreeNode

SLACK = 1.5
"""In points."""
LEAST_MATCH, LEAST_TEXTS = 0.25, 5


def extent(tree: Tree) -> Box:
    """The screen or the window, as the tree gives it."""
    sized = [node for node in tree.nodes if node.box.area > 0]
    frame = next((node for node in sized if node.role in ("application", "window")), None)
    return (
        frame.box if frame else Box.around(node.box for node in sized if tree.units == "desktop" or _is_top(tree, node))
    )


def _is_top(tree: Tree, node: TreeNode) -> bool:
    while node.parent is not None:
        if (node := tree.nodes[node.parent]).box.area > 0:
            return False
    return True


def scale_for(tree: Tree, width: int, height: int) -> float | None:
    """The screenshot's scale, where the tree's points show it: its sides must agree on a scale that screens have."""
    frame = extent(tree)
    if tree.units == "desktop":
        return 2 if min(width / frame.width, height / frame.height) >= 1.98 else 1
    for scale in (1, 2, 3) if tree.units == "points" else ():
        if max(abs(frame.width - width / scale), abs(frame.height - height / scale)) <= SLACK:
            return scale
    return None


def fitted(tree: Tree, page: Box, scale: float, name: object) -> list[TreeNode]:
    """An Android tree may be smaller than the screen: a dialog's is, and most leave out the system's bars."""
    frame = extent(tree)
    factor = 1 / scale if tree.units == "pixels" else 1.0
    placed = Box(frame.x * factor, frame.y * factor, frame.width * factor, frame.height * factor)
    has_window = any(node.role == "window" for node in tree.nodes)
    moves = tree.units == "desktop" and (has_window or not page.holds(placed, SLACK))
    dx, dy = (-placed.x, -placed.y) if moves else (0, 0)
    placed = placed.moved(dx, dy)
    if tree.units == "points":
        fits = max(abs(placed.width - page.width), abs(placed.height - page.height)) <= SLACK
    elif tree.units == "pixels":  # a window from the left edge spans the screen, and a dialog is centred
        fits = page.holds(placed, SLACK) and abs(placed.centre[0] - page.centre[0]) <= 0.04 * page.width
    else:
        fits = placed.width <= page.width + SLACK and (placed.height <= page.height + SLACK or not has_window)
    if not fits:
        unit, per_unit = ("px", scale) if tree.units == "pixels" else ("pt", 1.0)
        raise InputError(
            f"{name} does not fit its screenshot: it spans {frame.width:.0f} x {frame.height:.0f} {unit}, and the "
            f"screenshot is {page.width * per_unit:.0f} x {page.height * per_unit:.0f} {unit}."
        )
    return [
        replace(node, box=Box(b.x * factor + dx, b.y * factor + dy, b.width * factor, b.height * factor).rounded())
        for node in tree.nodes
        for b in [node.box]
    ]


def check_content(nodes: Sequence[TreeNode], elements: Sequence[Element], page: Box, name: object) -> None:
    """Refuses the tree of another screen of the same size: its words are not where the screenshot has any."""
    texts = [(each.box, len(each.text.content)) for each in elements if each.text]
    worded = [
        node
        for node in nodes
        if len(node.name) > 3 and not node.hidden and page.holds(node.box) and node.box.area < 0.2 * page.area
        if node.role in ("text", "heading") or (node.control and node.box.width > 3 * node.box.height)
    ]
    found = sum(
        0.4 * min(len(node.name), 20) <= sum(length for box, length in texts if box.share_in(node.box) > 0.6)
        for node in worded
    )
    if min(len(worded), len(texts)) >= LEAST_TEXTS and found < LEAST_MATCH * len(worded):
        raise InputError(
            f"{name} does not fit its screenshot: only {found} of its {len(worded)} texts are where the screenshot has "
            "text. Take both from the same screen, at the same scroll position."
        )
